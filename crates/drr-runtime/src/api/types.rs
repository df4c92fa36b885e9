//! Builtin types, apart from their shapes.

use super::{List, class_tests, collect};
use crate::{FloatKind, Name, Signedness, Type, TypeKind};

/// The widest integer type that MLIR has.
pub(super) const MAX_INTEGER_WIDTH: u32 = (1 << 24) - 1;

class_tests! { Type.kind():
    is_integer => TypeKind::Integer { .. },
    is_signless => TypeKind::Integer { signedness: Signedness::Signless, .. },
    is_signed => TypeKind::Integer { signedness: Signedness::Signed, .. },
    is_unsigned => TypeKind::Integer { signedness: Signedness::Unsigned, .. },
    is_index => TypeKind::Index,
    is_float => TypeKind::Float(_),
    is_none => TypeKind::None,
    is_complex => TypeKind::Complex(_),
    is_tuple => TypeKind::Tuple(_),
    is_function => TypeKind::Function { .. },

}

#[inline]
pub fn is_integer_of_width(ty: Type, wanted: u32) -> bool {
    matches!(*ty.kind(), TypeKind::Integer { width, .. } if width == wanted)
}

#[inline]
pub fn is_signless_of_width(ty: Type, wanted: u32) -> bool {
    matches!(*ty.kind(), TypeKind::Integer { width, signedness: Signedness::Signless } if width == wanted)
}

pub fn is_opaque_type(ty: Type, dialect_name: &str, text: &str) -> bool {
    matches!(*ty.kind(), TypeKind::Dialect { dialect, body } if dialect.as_str() == dialect_name && body == text)
}

#[inline]
pub fn bit_width(ty: Type) -> Option<u32> {
    match *ty.kind() {
        TypeKind::Integer { width, .. } => Some(width),
        TypeKind::Float(kind) => Some(kind.width()),
        _ => None,
    }
}

/// A name that two types share exactly if their C++ class is the same.
pub fn type_class(ty: Type) -> Name {
    match (ty.kind(), ty.dialect_mnemonic()) {
        _ if super::is_quantized_per_tensor(ty) => Name::new("per tensor"),
        _ if super::is_quantized_per_axis(ty) => Name::new("per axis"),
        (_, Some((dialect, mnemonic))) => Name::new(&format!("{dialect}.{mnemonic}")),
        (TypeKind::Float(kind), _) => Name::new(kind.name()),
        (kind, _) => Name::new(&format!("{:?}", std::mem::discriminant(kind))),
    }
}

pub fn signless_type(width: u32) -> Option<Type> {
    integer_type(width, 0)
}

/// `signedness` is the number of MLIR's `SignednessSemantics`.
pub fn integer_type(width: u32, signedness: u32) -> Option<Type> {
    let signedness = *[
        Signedness::Signless,
        Signedness::Signed,
        Signedness::Unsigned,
    ]
    .get(signedness as usize)?;
    (width <= MAX_INTEGER_WIDTH).then(|| Type::integer_with(width, signedness))
}

pub fn float_type(name: &str) -> Option<Type> {
    FloatKind::from_name(name).map(Type::float)
}

pub fn index_type() -> Type {
    Type::index_type()
}

pub fn none_type() -> Type {
    Type::none()
}

pub fn opaque_type(dialect: &str, body: &str) -> Type {
    Type::dialect(dialect, body)
}

pub fn complex_type(element: Type) -> Option<Type> {
    bit_width(element).map(|_| Type::complex(element))
}

pub fn tuple_type(types: impl IntoIterator<Item = Type>) -> Option<Type> {
    Some(Type::tuple(&collect(types)?))
}

pub fn tuple_types(ty: Type) -> Option<impl DoubleEndedIterator<Item = Type>> {
    let TypeKind::Tuple(types) = *ty.kind() else {
        return None;
    };
    Some(types.iter().copied())
}

pub fn flattened_types(tuple: Type) -> Option<List<Type>> {
    let mut pending: List<Type> = tuple_types(tuple)?.rev().collect();
    collect(std::iter::from_fn(|| {
        loop {
            let ty = pending.pop()?;
            match tuple_types(ty) {
                Some(inner) => pending.extend(inner.rev()),
                None => return Some(ty),
            }
        }
    }))
}

pub fn function_type(
    inputs: impl IntoIterator<Item = Type>,
    results: impl IntoIterator<Item = Type>,
) -> Option<Type> {
    Some(Type::function(&collect(inputs)?, &collect(results)?))
}

pub fn function_inputs(ty: Type) -> Option<impl Iterator<Item = Type>> {
    let TypeKind::Function { inputs, .. } = *ty.kind() else {
        return None;
    };
    Some(inputs.iter().copied())
}

pub fn function_results(ty: Type) -> Option<impl Iterator<Item = Type>> {
    let TypeKind::Function { results, .. } = *ty.kind() else {
        return None;
    };
    Some(results.iter().copied())
}
