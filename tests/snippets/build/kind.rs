//! The kinds of a probe's inputs, which are spelled as the types in the API table are.

use drr_frontend::snippet::{FloatTy, IntTy, Ty};

/// Kinds that are reached from an input of another kind, and how, where `$` is that input.
const VIEWS: &[(&str, &str, &str)] = &[
    ("LogicalResult", "bool", "success($)"),
    ("OpOperand", "Value", "(*$.use_begin())"),
    ("OperationName", "Operation", "$->getName()"),
    ("Semantics", "FloatType", "$.getFloatSemantics()"),
    ("std::string", "StringRef", "$.str()"),
];

/// The kind of the input that a parameter of `kind` is made from, and the C++ that makes it from `placeholder`.
pub fn view<'a>(kind: &'a str, placeholder: &str) -> (&'a str, String) {
    match VIEWS.iter().find(|(name, ..)| *name == kind) {
        Some((_, input, code)) => (input, code.replace('$', placeholder)),
        None => (kind, placeholder.to_owned()),
    }
}

fn item(kind: &str) -> Option<&str> {
    kind.strip_prefix("List<")?.strip_suffix('>')
}

/// The kind with `change` applied to what its lists and optionals hold.
pub fn map_core(kind: &str, change: &dyn Fn(&str) -> String) -> String {
    match (kind.strip_suffix('?'), item(kind)) {
        (Some(inner), _) => map_core(inner, change) + "?",
        (_, Some(inner)) => format!("List<{}>", map_core(inner, change)),
        _ => change(kind),
    }
}

pub fn is_number(kind: &str) -> bool {
    matches!(ty(kind), Ty::Int(_) | Ty::Float(_))
}

pub fn ty(kind: &str) -> Ty {
    if let Some(inner) = kind.strip_suffix('?') {
        return ty(inner).nullable();
    }
    if let Some(inner) = item(kind) {
        return ty(inner).list();
    }
    match kind {
        "bool" => Ty::Bool,
        "int8_t" | "char" => Ty::Int(IntTy::I8),
        "uint8_t" => Ty::Int(IntTy::U8),
        "int16_t" => Ty::Int(IntTy::I16),
        "uint16_t" => Ty::Int(IntTy::U16),
        "int32_t" | "int" => Ty::Int(IntTy::I32),
        "uint32_t" | "unsigned" => Ty::Int(IntTy::U32),
        "int64_t" => Ty::Int(IntTy::I64),
        "uint64_t" | "size_t" => Ty::Int(IntTy::U64),
        "float" => Ty::Float(FloatTy::F32),
        "double" => Ty::Float(FloatTy::F64),
        "StringRef" | "Name" => Ty::Str,
        "APInt" => Ty::ApInt,
        "APFloat" => Ty::ApFloat,
        "Location" => Ty::Location,
        "NamedAttribute" => Ty::Tuple(vec![Ty::Name, Ty::Attr]),
        "Value" | "OpResult" | "BlockArgument" => Ty::Value,
        _ if kind == "Operation" || kind.ends_with("Op") => Ty::Op,
        _ if kind.ends_with("Type") => Ty::Type,
        _ => Ty::Attr,
    }
}

/// The C++ class of the handle that the kind is or holds.
pub fn class(kind: &str) -> Option<&str> {
    match (kind.strip_suffix('?').or(item(kind)), ty(kind)) {
        (Some(inner), _) => class(inner),
        (_, Ty::Type | Ty::Attr | Ty::Value | Ty::Op) => Some(kind),
        _ => None,
    }
}

pub fn cpp_type(kind: &str) -> String {
    match (kind.strip_suffix('?'), item(kind), kind) {
        (Some(inner), ..) if item(inner).is_none() && class(inner).is_some() => cpp_type(inner),
        (Some(inner), ..) => format!("std::optional<{}>", cpp_type(inner)),
        (_, Some("Value"), _) => "ValueRange".to_owned(),
        (_, Some(inner), _) => format!("ArrayRef<{}>", cpp_type(inner)),
        (.., "Name") => "StringRef".to_owned(),
        (.., "Operation") => "Operation *".to_owned(),
        _ => class(kind).unwrap_or(kind).to_owned(),
    }
}
