//! MLIR's builtin types, interned.

use std::num::NonZeroU32;

use crate::dialect_body::{is_same_text, text_hash};
use crate::interner::{Interner, hash_of, index_of, keep_slice, keep_str};
use crate::{Attr, FloatKind, Name};

static TYPES: Interner<TypeKind<'static>> = Interner::new();

/// Integers of up to this width are among the [`SCALARS`].
const WIDEST_SCALAR: u32 = 128;
const FIRST_FLOAT: usize = 3 * (WIDEST_SCALAR as usize + 1);
const INDEX: usize = FIRST_FLOAT + FloatKind::ALL.len();
const NONE: usize = INDEX + 1;

/// The types with fixed handles, which take no search to make. The interned ones follow them.
static SCALARS: [TypeKind<'static>; NONE + 1] = {
    let mut kinds = [TypeKind::None; NONE + 1];
    let mut index = 0;
    while index < INDEX {
        kinds[index] = match index.checked_sub(FIRST_FLOAT) {
            Some(float) => TypeKind::Float(FloatKind::ALL[float]),
            None => TypeKind::Integer {
                width: index as u32 / 3,
                signedness: [
                    Signedness::Signless,
                    Signedness::Signed,
                    Signedness::Unsigned,
                ][index % 3],
            },
        };
        index += 1;
    }
    kinds[INDEX] = TypeKind::Index;
    kinds
};

/// The size of a dimension written `?`.
pub const DYNAMIC: i64 = i64::MIN;

/// An interned type. Equal types have equal handles, `parse` reads MLIR text and `Display` gives it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Type(NonZeroU32);

/// How an integer type reads its top bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signedness {
    /// `i32`
    Signless,
    /// `si32`
    Signed,
    /// `ui32`
    Unsigned,
}

/// What a [`Type`] is. It borrows its lists, so looking up a known type allocates nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's example shows its fields")]
pub enum TypeKind<'a> {
    /// `i32`, `si8`, `ui64`
    Integer { width: u32, signedness: Signedness },
    /// `f32`, `bf16`
    Float(FloatKind),
    /// `index`
    Index,
    /// `none`
    None,
    /// `complex<f32>`
    Complex(Type),
    /// `tuple<i32, f32>`
    Tuple(&'a [Type]),
    /// `(i32, i32) -> f32`
    Function {
        inputs: &'a [Type],
        results: &'a [Type],
    },
    /// `tensor<2x?xf32, #encoding>`
    RankedTensor {
        shape: &'a [i64],
        element: Type,
        encoding: Option<Attr>,
    },
    /// `tensor<*xf32>`
    UnrankedTensor { element: Type },
    /// `vector<2x[4]xf32>`. `scalable` has a flag for each dimension, or is empty if none is set.
    Vector {
        shape: &'a [i64],
        scalable: &'a [bool],
        element: Type,
    },
    /// `memref<2x?xf32, #layout, #memory_space>`
    MemRef {
        shape: &'a [i64],
        element: Type,
        layout: Option<Attr>,
        memory_space: Option<Attr>,
    },
    /// `memref<*xf32, #memory_space>`
    UnrankedMemRef {
        element: Type,
        memory_space: Option<Attr>,
    },
    /// `!quant.uniform<i8:f32, 0.5>`, where the body is `uniform<i8:f32, 0.5>`.
    Dialect { dialect: Name, body: &'a str },
}

impl Type {
    /// Interns `kind`.
    pub fn new(mut kind: TypeKind<'_>) -> Self {
        match &mut kind {
            &mut TypeKind::Integer { width, signedness } => {
                return Self::integer_with(width, signedness);
            }
            &mut TypeKind::Float(kind) => return Self::float(kind),
            TypeKind::Index => return Self::index_type(),
            TypeKind::None => return Self::none(),
            TypeKind::Vector { scalable, .. } if !scalable.contains(&true) => *scalable = &[],
            &mut TypeKind::Dialect { dialect, body } => {
                let is_same = |known: &TypeKind<'_>| {
                    matches!(*known, TypeKind::Dialect { dialect: other, body: text }
                        if other == dialect && is_same_text(text, body))
                };
                return Self::intern(kind, hash_of((dialect, text_hash(body))), is_same);
            }
            _ => {}
        }
        Self::intern(kind, hash_of(kind), |known| *known == kind)
    }

    #[inline]
    fn intern(kind: TypeKind<'_>, hash: u64, is_same: impl Fn(&TypeKind<'static>) -> bool) -> Self {
        Self(
            TYPES
                .intern(hash, is_same, || kind.keep())
                .saturating_add(SCALARS.len() as u32),
        )
    }

    #[inline]
    const fn scalar(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    #[inline]
    pub(crate) fn id(self) -> u32 {
        self.0.get()
    }

    #[inline]
    pub(crate) fn from_id(id: u32) -> Self {
        Self(NonZeroU32::new(id).unwrap_or(NonZeroU32::MIN))
    }

    /// What this type is.
    #[inline]
    pub fn kind(self) -> &'static TypeKind<'static> {
        match NonZeroU32::new(self.0.get().saturating_sub(SCALARS.len() as u32)) {
            Some(id) => TYPES.get(id),
            None => &SCALARS[self.index()],
        }
    }

    /// A small number unique to this type, for side tables. It varies from run to run.
    #[inline]
    pub fn index(self) -> usize {
        index_of(self.0)
    }

    /// The signless integer type `iN`.
    #[inline]
    pub fn integer(width: u32) -> Self {
        Self::integer_with(width, Signedness::Signless)
    }

    /// `iN`, `siN` or `uiN`.
    #[inline]
    pub fn integer_with(width: u32, signedness: Signedness) -> Self {
        if width <= WIDEST_SCALAR {
            return Self::scalar(3 * width as usize + signedness as usize);
        }
        let kind = TypeKind::Integer { width, signedness };
        Self::intern(kind, hash_of(kind), |known| *known == kind)
    }

    /// `i1`
    #[inline]
    pub fn bool() -> Self {
        Self::integer(1)
    }

    /// A float type.
    #[inline]
    pub fn float(kind: FloatKind) -> Self {
        Self::scalar(FIRST_FLOAT + kind as usize)
    }

    /// `f32`
    #[inline]
    pub fn f32() -> Self {
        Self::float(FloatKind::F32)
    }

    /// `f64`
    #[inline]
    pub fn f64() -> Self {
        Self::float(FloatKind::F64)
    }

    /// `index`
    #[inline]
    pub fn index_type() -> Self {
        Self::scalar(INDEX)
    }

    /// `none`
    #[inline]
    pub fn none() -> Self {
        Self::scalar(NONE)
    }

    /// `complex<element>`
    pub fn complex(element: Type) -> Self {
        Self::new(TypeKind::Complex(element))
    }

    /// `tuple<types>`
    pub fn tuple(types: &[Type]) -> Self {
        Self::new(TypeKind::Tuple(types))
    }

    /// `(inputs) -> (results)`
    pub fn function(inputs: &[Type], results: &[Type]) -> Self {
        Self::new(TypeKind::Function { inputs, results })
    }

    /// A ranked tensor without an encoding.
    pub fn tensor(shape: &[i64], element: Type) -> Self {
        Self::new(TypeKind::RankedTensor {
            shape,
            element,
            encoding: None,
        })
    }

    /// `tensor<*xelement>`
    pub fn unranked_tensor(element: Type) -> Self {
        Self::new(TypeKind::UnrankedTensor { element })
    }

    /// A vector of fixed size.
    pub fn vector(shape: &[i64], element: Type) -> Self {
        Self::new(TypeKind::Vector {
            shape,
            scalable: &[],
            element,
        })
    }

    /// `!dialect.body`. The spacing of `body` does not tell two types apart.
    pub fn dialect(dialect: &str, body: &str) -> Self {
        Self::new(TypeKind::Dialect {
            dialect: Name::new(dialect),
            body,
        })
    }

    /// The element type of a tensor, vector or memref.
    #[inline]
    pub fn element_type(self) -> Option<Type> {
        match *self.kind() {
            TypeKind::RankedTensor { element, .. }
            | TypeKind::UnrankedTensor { element }
            | TypeKind::Vector { element, .. }
            | TypeKind::MemRef { element, .. }
            | TypeKind::UnrankedMemRef { element, .. } => Some(element),
            _ => None,
        }
    }

    /// The element type of a shaped type, and any other type itself.
    #[inline]
    pub fn element_type_or_self(self) -> Type {
        self.element_type().unwrap_or(self)
    }

    /// The dimensions of a ranked tensor, vector or memref. An unknown one is [`DYNAMIC`].
    #[inline]
    pub fn shape(self) -> Option<&'static [i64]> {
        match *self.kind() {
            TypeKind::RankedTensor { shape, .. }
            | TypeKind::Vector { shape, .. }
            | TypeKind::MemRef { shape, .. } => Some(shape),
            _ => None,
        }
    }

    /// The number of elements, if the shape is static and the product fits.
    pub fn element_count(self) -> Option<i64> {
        let multiply = |count: i64, &size: &i64| count.checked_mul((size >= 0).then_some(size)?);
        self.shape()?.iter().try_fold(1, multiply)
    }

    /// The same shaped type with other elements.
    pub fn with_element_type(self, new_element: Type) -> Option<Type> {
        let mut kind = *self.kind();
        match &mut kind {
            TypeKind::RankedTensor { element, .. }
            | TypeKind::UnrankedTensor { element }
            | TypeKind::Vector { element, .. }
            | TypeKind::MemRef { element, .. }
            | TypeKind::UnrankedMemRef { element, .. } => *element = new_element,
            _ => return None,
        }
        Some(Self::new(kind))
    }

    /// Whether this is a ranked or an unranked tensor.
    #[inline]
    pub fn is_tensor(self) -> bool {
        matches!(
            self.kind(),
            TypeKind::RankedTensor { .. } | TypeKind::UnrankedTensor { .. }
        )
    }

    /// The width and signedness of an integer type. `index` counts as `i64`, which stores it.
    #[inline]
    pub fn integer_layout(self) -> Option<(u32, Signedness)> {
        match *SCALARS
            .get(self.index())
            .unwrap_or_else(|| self.interned_kind())
        {
            TypeKind::Integer { width, signedness } => Some((width, signedness)),
            TypeKind::Index => Some((64, Signedness::Signless)),
            _ => None,
        }
    }

    /// Keeps the table's lookup out of code that mostly meets scalars.
    #[inline(never)]
    fn interned_kind(self) -> &'static TypeKind<'static> {
        self.kind()
    }

    /// The width of `index`, or of an integer type that is known to be among the [`SCALARS`].
    #[inline]
    pub(crate) fn narrow_width(self) -> u32 {
        if self.index() == INDEX {
            64
        } else {
            self.index() as u32 / 3
        }
    }

    /// The format of a float type.
    #[inline]
    pub fn float_kind(self) -> Option<FloatKind> {
        FloatKind::ALL
            .get(self.index().wrapping_sub(FIRST_FLOAT))
            .copied()
    }

    /// The width of an integer or float type, and 64 for `index`.
    #[inline]
    pub fn bit_width(self) -> Option<u32> {
        let integer = self.integer_layout().map(|(width, _)| width);
        integer.or_else(|| self.float_kind().map(FloatKind::width))
    }
}

impl TypeKind<'_> {
    fn keep(self) -> TypeKind<'static> {
        use TypeKind::*;
        match self {
            Integer { width, signedness } => Integer { width, signedness },
            Float(kind) => Float(kind),
            Index => Index,
            None => None,
            Complex(element) => Complex(element),
            Tuple(types) => Tuple(keep_slice(types)),
            Function { inputs, results } => Function {
                inputs: keep_slice(inputs),
                results: keep_slice(results),
            },
            RankedTensor {
                shape,
                element,
                encoding,
            } => RankedTensor {
                shape: keep_slice(shape),
                element,
                encoding: encoding.map(Attr::keep),
            },
            UnrankedTensor { element } => UnrankedTensor { element },
            Vector {
                shape,
                scalable,
                element,
            } => Vector {
                shape: keep_slice(shape),
                scalable: keep_slice(scalable),
                element,
            },
            MemRef {
                shape,
                element,
                layout,
                memory_space,
            } => MemRef {
                shape: keep_slice(shape),
                element,
                layout: layout.map(Attr::keep),
                memory_space: memory_space.map(Attr::keep),
            },
            UnrankedMemRef {
                element,
                memory_space,
            } => UnrankedMemRef {
                element,
                memory_space: memory_space.map(Attr::keep),
            },
            Dialect { dialect, body } => Dialect {
                dialect,
                body: keep_str(body),
            },
        }
    }
}
