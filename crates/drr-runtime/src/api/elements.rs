//! Dense elements and dense arrays, read and written as C++ values.

use super::{Indexed, List, bounded, class_tests, collect, is_complex, is_float};
use crate::{ApFloat, ApInt, Attr, AttrClass, AttrKind, FloatKind, Type};

class_tests! { Attr.class():
    is_elements_attr => AttrClass::Dense | AttrClass::DenseStrings | AttrClass::DenseResource | AttrClass::Sparse,
    is_dense_attr => AttrClass::Dense | AttrClass::DenseStrings,
    is_dense_numbers_attr => AttrClass::Dense,
    is_sparse_attr => AttrClass::Sparse,
    is_resource_attr => AttrClass::DenseResource,
    is_dense_array_attr => AttrClass::DenseArray,
}

#[inline]
pub fn is_dense_integers_attr(attr: Attr) -> bool {
    attr.as_dense()
        .is_some_and(|dense| dense.element_type().integer_layout().is_some())
}

#[inline]
pub fn is_dense_floats_attr(attr: Attr) -> bool {
    attr.as_dense()
        .is_some_and(|dense| is_float(dense.element_type()))
}

#[inline]
pub fn is_splat(attr: Attr) -> bool {
    match attr.kind() {
        AttrKind::Dense(dense) => dense.is_splat(),
        AttrKind::DenseStrings { strings, .. } => strings.len() == 1,
        _ => false,
    }
}

#[inline]
pub fn dense_element_type(attr: Attr) -> Option<Type> {
    match attr.as_dense_array() {
        Some(array) => Some(array.element_type()),
        None => attr.ty()?.element_type(),
    }
}

#[inline]
pub fn dense_count(attr: Attr) -> Option<i64> {
    match attr.as_dense_array() {
        Some(array) => Some(array.len() as i64),
        None => attr.ty()?.element_count(),
    }
}

/// A C++ type that elements can be read and written as.
pub trait Element: Sized {
    /// Whether elements of type `element` can be viewed as this type.
    fn suits(element: Type) -> bool;

    /// Element `index` of a dense attribute that suits this type.
    fn read(attr: Attr, element: Type, index: usize) -> Option<Self>;

    /// Dense elements of type `ty`, whose element type suits this type. One value makes a splat.
    fn build(ty: Type, values: &[Self]) -> Option<Attr>;
}

/// An element that is a fixed number of bytes in C++.
pub trait NativeElement: Element + Copy {
    /// The element type of a dense array of these.
    fn element_type() -> Type;

    fn pack(values: &[Self]) -> Vec<u8>;
}

#[inline]
fn read_bytes<T>(attr: Attr, index: usize, read: impl FnOnce(&[u8]) -> Option<T>) -> Option<T> {
    match attr.as_dense() {
        Some(dense) => read(dense.element_bytes(index)?),
        None => read(attr.as_dense_array()?.element_bytes(index)?),
    }
}

macro_rules! native_elements {
    ($($native:ty: $own:expr, $element:ident => $suits:expr;)*) => {$(
        impl Element for $native {
            #[inline]
            fn suits($element: Type) -> bool {
                $suits
            }

            #[inline]
            fn read(attr: Attr, _: Type, index: usize) -> Option<Self> {
                read_bytes(attr, index, |bytes| Some(Self::from_le_bytes(bytes.try_into().ok()?)))
            }

            fn build(ty: Type, values: &[Self]) -> Option<Attr> {
                Attr::dense(ty, &Self::pack(values))
            }
        }

        impl NativeElement for $native {
            fn element_type() -> Type {
                $own
            }

            fn pack(values: &[Self]) -> Vec<u8> {
                values.iter().flat_map(|value| value.to_le_bytes()).collect()
            }
        }
    )*};
    ($($integer:ty),*) => {
        native_elements! {$(
            $integer: Type::integer(Self::BITS), element => element.integer_layout().is_some_and(|(width, _)| width == Self::BITS);
        )*}
    };
}

native_elements!(i8, u8, i16, u16, i32, u32, i64, u64);
native_elements! {
    f32: Type::f32(), element => element.float_kind() == Some(FloatKind::F32);
    f64: Type::f64(), element => element.float_kind() == Some(FloatKind::F64);
}

impl Element for bool {
    fn suits(element: Type) -> bool {
        super::is_integer_of_width(element, 1)
    }

    fn read(attr: Attr, _: Type, index: usize) -> Option<Self> {
        read_bytes(attr, index, |bytes| Some(bytes != [0]))
    }

    fn build(ty: Type, values: &[Self]) -> Option<Attr> {
        Attr::dense(ty, &Self::pack(values))
    }
}

impl NativeElement for bool {
    fn element_type() -> Type {
        Type::bool()
    }

    fn pack(values: &[Self]) -> Vec<u8> {
        values.iter().copied().map(u8::from).collect()
    }
}

impl Element for ApInt {
    fn suits(element: Type) -> bool {
        element.integer_layout().is_some()
    }

    #[inline]
    fn read(attr: Attr, element: Type, index: usize) -> Option<Self> {
        read_bytes(attr, index, |bytes| {
            Some(ApInt::from_le_bytes(element.integer_layout()?.0, bytes))
        })
    }

    /// The elements may also be floats, of which these are the bits.
    fn build(ty: Type, values: &[Self]) -> Option<Attr> {
        let element = ty.element_type()?;
        let width =
            super::bit_width(element).or(element.integer_layout().map(|(width, _)| width))?;
        let bytes: Vec<u8> = values.iter().flat_map(ApInt::le_bytes).collect();
        values
            .iter()
            .all(|value| value.width() == width)
            .then(|| Attr::dense(ty, &bytes))?
    }
}

impl Element for ApFloat {
    fn suits(element: Type) -> bool {
        is_float(element)
    }

    #[inline]
    fn read(attr: Attr, element: Type, index: usize) -> Option<Self> {
        read_bytes(attr, index, |bytes| {
            Some(ApFloat::from_le_bytes(element.float_kind()?, bytes))
        })
    }

    fn build(ty: Type, values: &[Self]) -> Option<Attr> {
        let kind = ty.element_type()?.float_kind()?;
        let bytes: Vec<u8> = values.iter().flat_map(|value| value.le_bytes()).collect();
        values
            .iter()
            .all(|value| value.kind() == kind)
            .then(|| Attr::dense(ty, &bytes))?
    }
}

impl Element for Attr {
    fn suits(_: Type) -> bool {
        true
    }

    fn read(attr: Attr, element: Type, index: usize) -> Option<Self> {
        match attr.as_dense() {
            Some(dense) => dense.attribute(index),
            None => string_element(attr, element, index),
        }
    }

    fn build(ty: Type, values: &[Self]) -> Option<Attr> {
        Attr::dense_from_attributes(ty, values)
    }
}

impl Element for &'static str {
    fn suits(element: Type) -> bool {
        !(ApInt::suits(element) || is_float(element) || is_complex(element))
    }

    fn read(attr: Attr, element: Type, index: usize) -> Option<Self> {
        string_element(attr, element, index)?.as_str()
    }

    fn build(ty: Type, values: &[Self]) -> Option<Attr> {
        Attr::dense_strings(
            ty,
            &values
                .iter()
                .map(|text| text.as_bytes())
                .collect::<List<_>>(),
        )
    }
}

fn string_element(attr: Attr, element: Type, index: usize) -> Option<Attr> {
    let AttrKind::DenseStrings { strings, .. } = attr.kind() else {
        return None;
    };
    let string = strings.get(if strings.len() == 1 { 0 } else { index })?;
    Some(Attr::new(AttrKind::String {
        bytes: string[..].into(),
        ty: Some(element),
    }))
}

/// The elements, read on demand, so that a huge splat costs nothing.
#[inline]
pub fn dense_values<T: Element>(attr: Attr) -> Option<impl Iterator<Item = T>> {
    let element = dense_element_type(attr).filter(|&element| T::suits(element))?;
    let count = usize::try_from(dense_count(attr)?).ok()?;
    (is_dense_attr(attr) || is_dense_array_attr(attr))
        .then(|| Indexed::new(count, move |index| T::read(attr, element, index)))
}

#[inline]
pub fn splat_value<T: Element>(attr: Attr) -> Option<T> {
    let element = dense_element_type(attr).filter(|&element| T::suits(element))?;
    is_splat(attr).then(|| T::read(attr, element, 0))?
}

pub fn dense_elements<T: Element>(ty: Type, values: impl IntoIterator<Item = T>) -> Option<Attr> {
    T::suits(ty.element_type()?).then(|| T::build(ty, &collect(values)?))?
}

pub fn dense_array<T: NativeElement>(values: impl IntoIterator<Item = T>) -> Option<Attr> {
    Attr::dense_array(T::element_type(), &T::pack(&collect(values)?))
}

pub fn map_dense_values<T: Element>(
    attr: Attr,
    element: Type,
    change: impl FnMut(T) -> Option<ApInt>,
) -> Option<Attr> {
    let stored = dense_values(attr)?.take(if is_splat(attr) { 1 } else { usize::MAX });
    let changed: Vec<ApInt> = bounded(stored)?.map(change).collect::<Option<_>>()?;
    ApInt::build(attr.ty()?.with_element_type(element)?, &changed)
}

pub fn reshape(attr: Attr, ty: Type) -> Option<Attr> {
    let old = attr.ty()?;
    if old.element_type() != ty.element_type() || old.element_count() != ty.element_count() {
        return None;
    }
    match attr.kind() {
        AttrKind::DenseStrings { strings, .. } => {
            Some(Attr::new(AttrKind::DenseStrings { ty, strings }))
        }
        _ => Attr::dense(ty, attr.as_dense()?.data()),
    }
}

pub fn bitcast(attr: Attr, element: Type) -> Option<Attr> {
    let dense = attr
        .as_dense()
        .filter(|dense| dense.element_type().bit_width() == element.bit_width())?;
    Attr::dense(dense.ty().with_element_type(element)?, dense.data())
}

/// An integer or a splat of one, or else null.
#[inline]
pub fn constant_integer(attr: Attr) -> Option<ApInt> {
    attr.as_apint().or_else(|| splat_value(attr))
}

/// A float or a splat of one, or else null.
#[inline]
pub fn constant_float(attr: Attr) -> Option<ApFloat> {
    attr.as_apfloat().or_else(|| splat_value(attr))
}
