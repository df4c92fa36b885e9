//! Builtin attributes, apart from dense ones.

use super::floats::float_of;
use super::{Indexed, class_tests, collect, float_to_f64, int_signed, is_ranked_tensor, is_vector};
use crate::{ApFloat, ApInt, Attr, AttrClass, AttrKind, Name, Type, TypeKind};

class_tests! { Attr.class():
    is_unit_attr => AttrClass::Unit,
    is_integer_attr => AttrClass::Integer,
    is_float_attr => AttrClass::Float,
    is_string_attr => AttrClass::String,
    is_type_attr => AttrClass::Type,
    is_array_attr => AttrClass::Array,
    is_dictionary_attr => AttrClass::Dictionary,
    is_symbol_attr => AttrClass::SymbolRef,
    is_affine_map_attr => AttrClass::AffineMap,
    is_integer_set_attr => AttrClass::IntegerSet,
    is_strided_attr => AttrClass::Strided,
    is_location_attr => AttrClass::Location,
    is_distinct_attr => AttrClass::Distinct,
}

#[inline]
pub fn is_flat_symbol_attr(attr: Attr) -> bool {
    matches!(attr.kind(), AttrKind::SymbolRef { nested: [], .. })
}

#[inline]
pub fn has_written_type(attr: Attr) -> bool {
    attr.ty().is_some()
}

#[inline]
pub fn is_bool_attr(attr: Attr) -> bool {
    attr.as_bool().is_some()
}

/// A dialect's attribute leaves the type `none` unwritten.
#[inline]
pub fn attr_type(attr: Attr) -> Option<Type> {
    attr.ty()
        .or_else(|| (attr.class() == AttrClass::Dialect).then(Type::none))
}

pub fn unit_attr() -> Attr {
    Attr::unit()
}

#[inline]
pub fn bool_attr(value: bool) -> Attr {
    Attr::bool(value)
}

#[inline]
pub fn bool_value(attr: Attr) -> Option<bool> {
    attr.as_bool()
}

#[inline]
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

#[inline]
pub fn integer_attr_exact(ty: Type, value: ApInt) -> Option<Attr> {
    (ty.integer_layout()?.0 == value.width()).then(|| Attr::of_apint(ty, value))
}

#[inline]
pub fn integer_value(attr: Attr) -> Option<ApInt> {
    attr.as_apint().filter(|value| value.width() > 0)
}

#[inline]
pub fn integer_value_signed(attr: Attr) -> Option<i64> {
    int_signed(attr.as_apint()?)
}

#[inline]
pub fn integer_bits(attr: Attr) -> Option<u64> {
    attr.as_apint()?.to_u64()
}

pub fn float_attr(ty: Type, value: f64) -> Option<Attr> {
    Some(Attr::of_apfloat(ty, float_of(ty.float_kind()?, value)?))
}

pub fn float_attr_exact(ty: Type, value: ApFloat) -> Option<Attr> {
    (ty.float_kind()? == value.kind()).then(|| Attr::of_apfloat(ty, value))
}

#[inline]
pub fn float_value(attr: Attr) -> Option<ApFloat> {
    attr.as_apfloat()
}

#[inline]
pub fn float_value_f64(attr: Attr) -> Option<f64> {
    attr.as_apfloat().map(float_to_f64)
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
    Some(attr.as_array()?.into_iter())
}

pub fn dictionary_attr(entries: impl IntoIterator<Item = (Name, Attr)>) -> Option<Attr> {
    let entries = collect(entries)?;
    let dictionary = Attr::dictionary(&entries);
    (dictionary.as_dictionary()?.len() == entries.len()).then_some(dictionary)
}

pub fn dictionary_entries(attr: Attr) -> Option<impl Iterator<Item = (Name, Attr)>> {
    Some(attr.as_dictionary()?.into_iter())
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
    Some(Attr::string(nested.last().unwrap_or(&root).as_str()))
}

/// A number or a splat of `value`, or null for any other type.
pub fn filled_attr(ty: Type, value: i32) -> Option<Option<Attr>> {
    match ty.kind() {
        TypeKind::Float(_) => float_attr(ty, value.into()).map(Some),
        TypeKind::Integer { width: 0, .. } if value != 0 => None,
        _ if is_ranked_tensor(ty) || is_vector(ty) => match filled_attr(ty.element_type()?, value)?
        {
            Some(element) => Attr::dense_from_attributes(ty, &[element]).map(Some),
            None => Some(None),
        },
        _ => Some(integer_attr(ty, value.into())),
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
        .map(|items| items.len())
        .or_else(|| Some(attr.as_dense_array()?.len()))?;
    Some(Indexed::new(length, move |index| match attr.as_array() {
        Some(items) => items.get(index).copied(),
        None => attr.as_dense_array()?.attribute(index),
    }))
}
