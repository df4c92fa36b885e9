//! What the rules need to know of the `tf_type` dialect.

use std::cell::RefCell;

use drr_runtime::{Type, TypeKind};
use rustc_hash::FxHashMap;

/// The element type of a tensor, with a reference type such as `f32ref` read as the plain type.
pub(super) fn element_type(tensor: Type) -> Option<Type> {
    let element = tensor.element_type()?;
    let referenced = tf_type_body(element).and_then(|body| body.strip_suffix("ref"));
    let Some(name) = referenced else {
        return Some(element);
    };
    let spelling = match name {
        "bool" => "i1".to_owned(),
        "half" => "f16".to_owned(),
        "bfloat16" => "bf16".to_owned(),
        "complex64" => "complex<f32>".to_owned(),
        "complex128" => "complex<f64>".to_owned(),
        "f32" | "f64" => name.to_owned(),
        _ if name.starts_with("int") || name.starts_with("uint") => name.replace("int", "i"),
        _ => return Some(Type::dialect("tf_type", name)),
    };
    drr_ir::parse_type(&spelling).ok()
}

/// The type of the variable behind a handle, if the handle's type states it.
pub(super) fn variable_type(handle: Type) -> Option<Type> {
    thread_local! {
        // A dialect type is stored as text, and a program has few shapes but many reads.
        static PARSED: RefCell<FxHashMap<Type, Option<Type>>> = RefCell::default();
    }
    PARSED.with_borrow_mut(|parsed| {
        *parsed.entry(handle).or_insert_with(|| {
            let body = tf_type_body(handle.element_type()?)?;
            let subtype = body.strip_prefix("resource<")?.strip_suffix('>')?;
            drr_ir::parse_type(subtype).ok()
        })
    })
}

pub(super) fn is_handle(tensor: Type) -> bool {
    has_elements_of(tensor, "resource")
}

pub(super) fn is_variant(tensor: Type) -> bool {
    has_elements_of(tensor, "variant")
}

fn has_elements_of(tensor: Type, mnemonic: &str) -> bool {
    (tensor.element_type().and_then(tf_type_body)).is_some_and(|body| body.starts_with(mnemonic))
}

fn tf_type_body(ty: Type) -> Option<&'static str> {
    match *ty.kind() {
        TypeKind::Dialect { dialect, body } if dialect.as_str() == "tf_type" => Some(body),
        _ => None,
    }
}
