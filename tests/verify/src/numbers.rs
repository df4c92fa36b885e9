//! What the snippets of `rules/numbers.td` call.

use drr_runtime::{ApInt, Attr, Type};

/// The scalar or splat `value` of type `ty`. Integers take only whole numbers.
pub fn number(ty: Type, value: f64) -> Option<Attr> {
    let element = ty.element_type_or_self();
    match element.float_kind() {
        Some(_) => like(ty, Attr::float(element, value)),
        None => like(ty, Attr::integer(element, value as i64)).filter(|_| value.fract() == 0.0),
    }
}

pub fn width(ty: Type) -> Option<u32> {
    ty.element_type_or_self().bit_width()
}

pub fn splat(constant: Attr) -> Option<ApInt> {
    match constant.as_dense() {
        Some(dense) => dense.integer(0).filter(|_| dense.is_splat()),
        None => constant.as_apint(),
    }
}

pub fn map(a: Attr, b: Attr, function: fn(ApInt, ApInt) -> ApInt) -> Option<Attr> {
    let ty = a.ty()?;
    like(
        ty,
        Attr::of_apint(ty.element_type_or_self(), function(splat(a)?, splat(b)?)),
    )
}

fn like(ty: Type, element: Attr) -> Option<Attr> {
    match ty.element_type() {
        Some(_) => Attr::dense_from_attributes(ty, &[element]),
        None => Some(element),
    }
}
