//! Dense elements and dense arrays, read and written as C++ values.

use rustc_hash::FxHashMap;

use super::{Indexed, List, bounded, class_tests, collect, is_complex, is_float};
use crate::{ApFloat, ApInt, Attr, AttrClass, AttrKind, FloatKind, Signedness, Type};

class_tests! { Attr.class():
    is_elements_attr => AttrClass::Dense | AttrClass::DenseStrings | AttrClass::DenseResource | AttrClass::Sparse | AttrClass::ForeignElements,
    is_dense_attr => AttrClass::Dense | AttrClass::DenseStrings | AttrClass::ForeignElements,
    is_sparse_attr => AttrClass::Sparse,
    is_resource_attr => AttrClass::DenseResource,
    is_dense_array_attr => AttrClass::DenseArray,
}

/// Fails on elements of a dialect's type, whose C++ knows what they are.
#[inline]
fn known(attr: Attr) -> Option<Attr> {
    (attr.class() != AttrClass::ForeignElements).then_some(attr)
}

#[inline]
pub fn is_dense_numbers_attr(attr: Attr) -> Option<bool> {
    Some(known(attr)?.class() == AttrClass::Dense)
}

#[inline]
pub fn is_dense_integers_attr(attr: Attr) -> Option<bool> {
    let dense = known(attr)?.as_dense();
    Some(dense.is_some_and(|dense| dense.element_type().integer_layout().is_some()))
}

#[inline]
pub fn is_dense_floats_attr(attr: Attr) -> Option<bool> {
    Some(
        known(attr)?
            .as_dense()
            .is_some_and(|dense| is_float(dense.element_type())),
    )
}

#[inline]
pub fn is_dense_splat(attr: Attr) -> Option<bool> {
    Some(known(attr)?.is_splat() || is_one_string(attr))
}

fn is_one_string(attr: Attr) -> bool {
    matches!(attr.kind(), AttrKind::DenseStrings { strings, .. } if strings.len() == 1)
}

/// Elements that are not dense are a splat only if there is one.
#[inline]
pub fn is_splat(attr: Attr) -> Option<bool> {
    match is_dense_attr(attr) {
        true => is_dense_splat(attr),
        false => Some(dense_count(attr)? == 1),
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

/// Most constants that rules build are splats, which need no allocation.
type Bytes = smallvec::SmallVec<[u8; 16]>;

/// A C++ type that elements can be read and written as.
pub trait Element: Sized {
    /// Whether elements of type `element` can be viewed as this type.
    fn suits(element: Type) -> bool;

    /// The signedness that elements must not have, to be read as this type.
    const MISREADS: Option<Signedness> = None;

    /// Element `index` of a dense attribute that suits this type.
    fn read(attr: Attr, element: Type, index: usize) -> Option<Self>;

    /// Dense elements of type `ty`, whose element type suits this type. One value makes a splat.
    fn build(ty: Type, values: &[Self]) -> Option<Attr>;
}

/// An element that is a fixed number of bytes in C++.
pub trait NativeElement: Element + Copy {
    /// The element type of a dense array of these.
    fn element_type() -> Type;

    fn pack(values: &[Self]) -> Bytes;
}

#[inline]
fn read_bytes<T>(attr: Attr, index: usize, read: impl FnOnce(&[u8]) -> Option<T>) -> Option<T> {
    match attr.as_dense() {
        Some(dense) => read(dense.element_bytes(index)?),
        None => read(attr.as_dense_array()?.element_bytes(index)?),
    }
}

macro_rules! native_elements {
    ($($native:ty: $own:expr, $misreads:expr, $element:ident => $suits:expr;)*) => {$(
        impl Element for $native {
            const MISREADS: Option<Signedness> = $misreads;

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

            fn pack(values: &[Self]) -> Bytes {
                values.iter().flat_map(|value| value.to_le_bytes()).collect()
            }
        }
    )*};
    ($($integer:ty),*) => {
        native_elements! {$(
            $integer: Type::integer(Self::BITS), Some(if Self::MIN == 0 { Signedness::Signed } else { Signedness::Unsigned }), element => element.integer_layout().is_some_and(|(width, _)| width == Self::BITS);
        )*}
    };
}

native_elements!(i8, u8, i16, u16, i32, u32, i64, u64);
native_elements! {
    f32: Type::f32(), None, element => element.float_kind() == Some(FloatKind::F32);
    f64: Type::f64(), None, element => element.float_kind() == Some(FloatKind::F64);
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

    fn pack(values: &[Self]) -> Bytes {
        values.iter().copied().map(u8::from).collect()
    }
}

impl Element for ApInt {
    fn suits(element: Type) -> bool {
        element.integer_layout().is_some_and(|(width, _)| width > 0)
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
        let bytes: Bytes = values.iter().flat_map(ApInt::le_bytes).collect();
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
        if attr.is_splat() {
            return attr.as_float();
        }
        read_bytes(attr, index, |bytes| {
            Some(ApFloat::from_le_bytes(element.float_kind()?, bytes))
        })
    }

    fn build(ty: Type, values: &[Self]) -> Option<Attr> {
        let kind = ty.element_type()?.float_kind()?;
        let bytes: Bytes = values.iter().flat_map(|value| value.le_bytes()).collect();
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
        !(element.integer_layout().is_some() || is_float(element) || is_complex(element))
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

/// The stored elements of a sparse attribute, and the zero that stands for the others.
struct Sparse {
    /// For each flat index that is stored, its first position in `values`.
    positions: FxHashMap<i64, usize>,
    values: Attr,
    zero: Attr,
}

impl Sparse {
    #[cold]
    fn new(attr: Attr) -> Option<Self> {
        let AttrKind::Sparse {
            ty,
            indices,
            values,
        } = attr.kind()
        else {
            return None;
        };
        let (shape, element, indices) = (ty.shape()?, ty.element_type()?, indices.as_dense()?);
        let count = usize::try_from(*indices.ty().shape()?.first()?).ok()?;
        let mut positions = FxHashMap::default();
        for position in 0..if indices.is_splat() { 1 } else { count } {
            let mut axes = shape.iter().enumerate();
            let flat = axes.try_fold(0_i64, |flat, (axis, size)| {
                flat.checked_mul(*size)?
                    .checked_add(indices.i64(position * shape.len() + axis)?)
            });
            positions.entry(flat?).or_insert(position);
        }
        let scalar = Type::tensor(&[], element);
        let zero = match element.storage_size() {
            Some(size) => Attr::dense(scalar, &vec![0; size]),
            None => Attr::dense_strings(scalar, &[b""]),
        };
        Some(Sparse {
            positions,
            values,
            zero: zero?,
        })
    }

    /// The dense attribute that holds element `index`, and its place there.
    fn find(&self, index: usize) -> (Attr, usize) {
        match self.positions.get(&(index as i64)) {
            Some(&position) => (self.values, position),
            None => (self.zero, 0),
        }
    }
}

/// The elements, read on demand, so that a huge splat costs nothing.
#[inline]
pub fn dense_values<T: Element>(attr: Attr) -> Option<impl Iterator<Item = T>> {
    let element = dense_element_type(attr).filter(|&element| is_readable::<T>(element))?;
    let count = usize::try_from(dense_count(attr)?).ok()?;
    let is_stored = is_dense_attr(attr) || is_dense_array_attr(attr);
    let sparse = if is_stored {
        None
    } else {
        Some(Sparse::new(attr)?)
    };
    let read = move |index| {
        let (attr, index) = sparse
            .as_ref()
            .map_or((attr, index), |sparse| sparse.find(index));
        T::read(attr, element, index)
    };
    Some(Indexed::new(count, read))
}

#[inline]
fn is_readable<T: Element>(element: Type) -> bool {
    let is_misread = |wrong| {
        element
            .integer_layout()
            .is_some_and(|(_, own)| own == wrong)
    };
    T::suits(element) && !T::MISREADS.is_some_and(is_misread)
}

#[inline]
pub fn splat_value<T: Element>(attr: Attr) -> Option<T> {
    if !attr.is_splat() {
        return is_splat(attr)?.then(|| dense_values(attr)?.next())?;
    }
    let (ty, element) = attr.ty().and_then(|ty| Some((ty, ty.element_type()?)))?;
    (ty.element_count()? > 0 && is_readable::<T>(element)).then(|| T::read(attr, element, 0))?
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
    let stored = dense_values(attr)?.take(if is_splat(attr)? { 1 } else { usize::MAX });
    let changed: Vec<ApInt> = bounded(stored)?.map(change).collect::<Option<_>>()?;
    ApInt::build(attr.ty()?.with_element_type(element)?, &changed)
}

pub fn reshape(attr: Attr, ty: Type) -> Option<Attr> {
    let old = attr.ty()?;
    if old.element_type() != ty.element_type() || old.element_count() != ty.element_count() {
        return None;
    }
    with_same_data(attr, ty)
}

pub fn resize_splat(attr: Attr, ty: Type) -> Option<Attr> {
    (is_splat(attr)? && attr.ty()?.element_type() == ty.element_type())
        .then(|| with_same_data(attr, ty))?
}

pub fn bitcast(attr: Attr, element: Type) -> Option<Attr> {
    let bits = |ty: Type| {
        ty.bit_width()
            .map(u64::from)
            .or_else(|| Some(8 * ty.storage_size()? as u64))
    };
    let old = attr.ty()?;
    (bits(old.element_type()?) == bits(element))
        .then(|| with_same_data(attr, old.with_element_type(element)?))?
}

/// MLIR cannot give strings another type.
fn with_same_data(attr: Attr, ty: Type) -> Option<Attr> {
    match attr.ty() == Some(ty) {
        true => Some(attr),
        false => Attr::dense(ty, attr.as_dense()?.data()),
    }
}

#[inline]
pub fn constant_integer(attr: Attr) -> Option<ApInt> {
    attr.as_int()
}

#[inline]
pub fn constant_float(attr: Attr) -> Option<ApFloat> {
    attr.as_float()
}
