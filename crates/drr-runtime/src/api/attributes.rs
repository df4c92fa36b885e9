//! Builtin attributes, apart from dense ones.

use super::{Indexed, class_tests, collect, has_value_semantics, int_signed};
use crate::{ApFloat, ApInt, Attr, AttrKind, Name, Type, TypeKind};

class_tests! { Attr:
    is_unit_attr => AttrKind::Unit,
    is_integer_attr => AttrKind::Integer { .. },
    is_float_attr => AttrKind::Float { .. },
    is_string_attr => AttrKind::String { .. },
    is_type_attr => AttrKind::Type(_),
    is_array_attr => AttrKind::Array(_),
    is_dictionary_attr => AttrKind::Dictionary(_),
    is_symbol_attr => AttrKind::SymbolRef { .. },
    is_flat_symbol_attr => AttrKind::SymbolRef { nested: [], .. },
    is_affine_map_attr => AttrKind::AffineMap(_),
    is_integer_set_attr => AttrKind::IntegerSet(_),
    is_strided_attr => AttrKind::Strided { .. },
    is_location_attr => AttrKind::Location(_),
    is_distinct_attr => AttrKind::Distinct { .. },
}

#[inline]
pub fn is_typed_attr(attr: Attr) -> bool {
    attr.ty().is_some()
}

#[inline]
pub fn is_bool_attr(attr: Attr) -> bool {
    attr.as_bool().is_some()
}

#[inline]
pub fn attr_type(attr: Attr) -> Option<Type> {
    attr.ty()
}

pub fn unit_attr() -> Attr {
    Attr::unit()
}

pub fn bool_attr(value: bool) -> Attr {
    Attr::bool(value)
}

#[inline]
pub fn bool_value(attr: Attr) -> Option<bool> {
    attr.as_bool()
}

pub fn integer_attr(ty: Type, value: i64) -> Option<Attr> {
    let width = ty.integer_layout()?.0;
    // Only a signed type extends the sign past 64 bits.
    let value = if super::is_signed(ty) {
        ApInt::from_i64(width, value)
    } else {
        ApInt::from_u64(width, value as u64)
    };
    integer_attr_exact(ty, value)
}

pub fn integer_attr_exact(ty: Type, value: ApInt) -> Option<Attr> {
    (ty.integer_layout()?.0 == value.width()).then(|| Attr::new(AttrKind::Integer { ty, value }))
}

#[inline]
pub fn integer_value(attr: Attr) -> Option<ApInt> {
    attr.as_apint().cloned()
}

#[inline]
pub fn integer_value_signed(attr: Attr) -> Option<i64> {
    int_signed(attr.as_apint()?.clone())
}

#[inline]
pub fn integer_bits(attr: Attr) -> Option<u64> {
    attr.as_apint()?.to_u64()
}

pub fn float_attr(ty: Type, value: f64) -> Option<Attr> {
    ty.float_kind().map(|_| Attr::float(ty, value))
}

pub fn float_attr_exact(ty: Type, value: ApFloat) -> Option<Attr> {
    (ty.float_kind()? == value.kind()).then(|| Attr::new(AttrKind::Float { ty, value }))
}

#[inline]
pub fn float_value(attr: Attr) -> Option<ApFloat> {
    attr.as_apfloat()
}

#[inline]
pub fn float_value_f64(attr: Attr) -> Option<f64> {
    attr.as_f64()
}

pub fn string_attr(text: &str) -> Attr {
    Attr::string(text)
}

#[inline]
pub fn string_value(attr: Attr) -> Option<&'static str> {
    attr.as_str()
}

pub fn type_attr(ty: Type) -> Attr {
    Attr::of_type(ty)
}

#[inline]
pub fn type_value(attr: Attr) -> Option<Type> {
    attr.as_type()
}

pub fn array_attr(items: impl IntoIterator<Item = Attr>) -> Option<Attr> {
    Some(Attr::array(&collect(items)?))
}

#[inline]
pub fn array_items(attr: Attr) -> Option<impl Iterator<Item = Attr>> {
    Some(attr.as_array()?.iter().copied())
}

pub fn dictionary_attr(entries: impl IntoIterator<Item = (Name, Attr)>) -> Option<Attr> {
    Some(Attr::dictionary(&collect(entries)?))
}

pub fn dictionary_entries(attr: Attr) -> Option<impl Iterator<Item = (Name, Attr)>> {
    Some(attr.as_dictionary()?.iter().copied())
}

pub fn dictionary_get(attr: Attr, name: Name) -> Option<Option<Attr>> {
    Some(dictionary_entries(attr)?.find_map(|(key, value)| (key == name).then_some(value)))
}

pub fn symbol_attr(name: &str) -> Attr {
    Attr::symbol(name)
}

pub fn symbol_root(attr: Attr) -> Option<Attr> {
    let AttrKind::SymbolRef { root, .. } = attr.kind() else {
        return None;
    };
    Some(Attr::string(root.as_str()))
}

pub fn symbol_leaf(attr: Attr) -> Option<Attr> {
    let AttrKind::SymbolRef { root, nested } = attr.kind() else {
        return None;
    };
    Some(Attr::string(nested.last().unwrap_or(root).as_str()))
}

/// A number or a splat of `value`, or null for any other type.
pub fn filled_attr(ty: Type, value: i32) -> Option<Attr> {
    let scalar = |ty: Type| match ty.kind() {
        TypeKind::Float(_) => float_attr(ty, value.into()),
        _ => integer_attr(ty, value.into()),
    };
    if has_value_semantics(ty) {
        Attr::dense_from_attributes(ty, &[scalar(ty.element_type()?)?])
    } else {
        scalar(ty)
    }
}

/// The attribute of a `UnitProp`.
pub fn unit_property(is_set: bool) -> Attr {
    if is_set {
        Attr::unit()
    } else {
        Attr::bool(false)
    }
}

/// The value of a `UnitProp` or a `BoolProp`.
pub fn property_flag(attr: Attr) -> Option<bool> {
    if is_unit_attr(attr) {
        Some(true)
    } else {
        attr.as_bool()
    }
}

/// The items of an array property, which is stored as either kind of array.
pub fn property_items(attr: Attr) -> Option<impl Iterator<Item = Attr>> {
    let length = attr
        .as_array()
        .map(<[Attr]>::len)
        .or_else(|| Some(attr.as_dense_array()?.len()))?;
    Some(Indexed::new(length, move |index| match attr.as_array() {
        Some(items) => items.get(index).copied(),
        None => attr.as_dense_array()?.attribute(index),
    }))
}
