//! The contents of each kind of attribute.

use std::sync::Arc;

use super::Attr;
use crate::dialect_body::{is_same_text, text_hash};
use crate::interner::{hash_of, keep_slice, keep_str};
use crate::shared::Lifetime;
use crate::{ApFloat, ApInt, DenseArray, DenseElements, Name, Shared, Type};

/// What an [`Attr`] is. It borrows its lists, so looking up a known attribute allocates nothing.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's example shows its fields")]
pub enum AttrKind<'a> {
    /// `unit`
    Unit,
    /// `7 : i32`, and `true`, which is an `i1`. The value is as wide as the type.
    Integer { ty: Type, value: ApInt },
    /// `0.5 : f32`. The value has the type's format.
    Float { ty: Type, value: ApFloat },
    /// `"text"`, or rarely `"text" : !some.type`. It need not be UTF-8.
    String {
        bytes: Shared<'a, [u8]>,
        ty: Option<Type>,
    },
    /// `tensor<f32>`
    Type(Type),
    /// `[1, "two"]`
    Array(Shared<'a, [Attr]>),
    /// `{a = 1, b}`, sorted by name.
    Dictionary(Shared<'a, [(Name, Attr)]>),
    /// `array<i64: 1, 2>`
    DenseArray(DenseArray<'a>),
    /// `dense<[1, 2]> : tensor<2xi32>`
    Dense(DenseElements<'a>),
    /// `dense<["a", "b"]> : tensor<2x!some.string>`. A splat holds one string.
    DenseStrings { ty: Type, strings: Arc<[Box<[u8]>]> },
    /// `dense_resource<key> : tensor<2xi32>`
    DenseResource { ty: Type, key: Name },
    /// `sparse<[[0, 1]], [5]> : tensor<2x2xi32>`. Both parts are dense attributes.
    Sparse {
        ty: Type,
        indices: Attr,
        values: Attr,
    },
    /// `dense<7> : !some.tensor<4xi32>`, as the text before the colon. Only the type's dialect knows
    /// its shape and its elements.
    ForeignElements { ty: Type, text: Shared<'a, str> },
    /// `@root::@nested`
    SymbolRef { root: Name, nested: &'a [Name] },
    /// `affine_map<(d0) -> (d0)>`, as the text between the angle brackets.
    AffineMap(&'a str),
    /// `affine_set<(d0) : (d0 >= 0)>`, as the text between the angle brackets.
    IntegerSet(&'a str),
    /// `strided<[4, 1], offset: ?>`, where `?` is [`DYNAMIC`](crate::DYNAMIC).
    Strided { strides: &'a [i64], offset: i64 },
    /// `loc("file":1:2)`, as the text between the parentheses.
    Location(Shared<'a, str>),
    /// `distinct[0]<"referenced">`
    Distinct { id: u64, referenced: Attr },
    /// `#arith.fastmath<fast>`, where the body is `fastmath<fast>`, and in `#vendor<mode on>` it
    /// is `mode on`.
    Dialect {
        dialect: Name,
        body: &'a str,
        ty: Option<Type>,
    },
}

macro_rules! classes {
    ($($class:ident)*) => {
        /// Which [`AttrKind`] an attribute has. The handle itself says so.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum AttrClass {
            $(#[doc = concat!("[`AttrKind::", stringify!($class), "`]")] $class,)*
        }

        impl AttrClass {
            pub(super) const ALL: &[Self] = &[$(Self::$class),*];
        }

        impl AttrKind<'_> {
            pub(super) fn class(&self) -> AttrClass {
                match self { $(Self::$class { .. } => AttrClass::$class,)* }
            }
        }
    };
}

classes! {
    Unit Integer Float String Type Array Dictionary DenseArray Dense DenseStrings DenseResource Sparse
    ForeignElements SymbolRef AffineMap IntegerSet Strided Location Distinct Dialect
}

impl AttrKind<'_> {
    pub(super) fn identity_hash(&self) -> u64 {
        match *self {
            Self::Dialect { dialect, body, ty } => hash_of((dialect, text_hash(body), ty)),
            _ => hash_of(self),
        }
    }

    /// Equality, but for the spacing of a dialect's text.
    pub(super) fn is_same(&self, other: &AttrKind<'_>) -> bool {
        match (self, other) {
            (
                Self::Dialect { dialect, body, ty },
                AttrKind::Dialect {
                    dialect: other_dialect,
                    body: other_body,
                    ty: other_ty,
                },
            ) => (dialect, ty) == (other_dialect, other_ty) && is_same_text(body, other_body),
            _ => self == other,
        }
    }

    /// The bytes of its own list or text, or `None` if it is structure, which like a type is never freed.
    pub(super) fn data_size(&self) -> Option<usize> {
        Some(match self {
            Self::Integer { value, .. } => size_of_val(value.words()),
            Self::Float { .. } | Self::Sparse { .. } | Self::Distinct { .. } => 0,
            Self::String { bytes, .. } => bytes.len(),
            Self::Array(items) => size_of_val(&**items),
            Self::Dictionary(entries) => size_of_val(&**entries),
            Self::DenseArray(array) => array.data().len(),
            Self::Dense(elements) => elements.data().len(),
            Self::DenseStrings { strings, .. } => strings.iter().map(|string| string.len()).sum(),
            Self::Location(text) | Self::ForeignElements { text, .. } => text.len(),
            _ => return None,
        })
    }

    /// Calls `visit` for each attribute directly inside this one.
    pub(super) fn for_each_part(&self, mut visit: impl FnMut(Attr)) {
        match self {
            Self::Array(items) => items.iter().copied().for_each(visit),
            Self::Dictionary(entries) => entries.iter().for_each(|entry| visit(entry.1)),
            Self::Sparse {
                indices, values, ..
            } => [*indices, *values].into_iter().for_each(visit),
            Self::Distinct { referenced, .. } => visit(*referenced),
            _ => {}
        }
    }

    /// A copy that borrows nothing from the caller.
    pub(super) fn store(&self, lifetime: Lifetime) -> AttrKind<'static> {
        use AttrKind::*;
        match *self {
            Unit => Unit,
            Integer { ty, ref value } => Integer {
                ty,
                value: value.clone(),
            },
            Float { ty, value } => Float { ty, value },
            String { ref bytes, ty } => String {
                bytes: bytes.store(lifetime),
                ty,
            },
            Type(ty) => Type(ty),
            Array(ref items) => Array(items.store(lifetime)),
            Dictionary(ref entries) => Dictionary(entries.store(lifetime)),
            DenseArray(crate::DenseArray { element, ref data }) => DenseArray(crate::DenseArray {
                element,
                data: data.store(lifetime),
            }),
            Dense(DenseElements { ty, ref data }) => Dense(DenseElements {
                ty,
                data: data.store(lifetime),
            }),
            DenseStrings { ty, ref strings } => DenseStrings {
                ty,
                strings: Arc::clone(strings),
            },
            DenseResource { ty, key } => DenseResource { ty, key },
            Sparse {
                ty,
                indices,
                values,
            } => Sparse {
                ty,
                indices,
                values,
            },
            ForeignElements { ty, ref text } => ForeignElements {
                ty,
                text: text.store(lifetime),
            },
            SymbolRef { root, nested } => SymbolRef {
                root,
                nested: keep_slice(nested),
            },
            AffineMap(text) => AffineMap(keep_str(text)),
            IntegerSet(text) => IntegerSet(keep_str(text)),
            Strided { strides, offset } => Strided {
                strides: keep_slice(strides),
                offset,
            },
            Location(ref text) => Location(text.store(lifetime)),
            Distinct { id, referenced } => Distinct { id, referenced },
            Dialect { dialect, body, ty } => Dialect {
                dialect,
                body: keep_str(body),
                ty,
            },
        }
    }
}
