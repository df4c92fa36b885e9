//! MLIR's builtin attributes, interned.

use std::num::NonZeroU32;
use std::sync::LazyLock;

use smallvec::SmallVec;

use crate::interner::{Interner, hash_of, index_of, keep_slice, keep_str};
use crate::{ApFloat, ApInt, DenseArray, DenseElements, Name, Signedness, Type, TypeKind};

static ATTRIBUTES: Interner<AttrKind<'static>> = Interner::new();

/// An interned attribute. Equal attributes have equal handles, and `Display` gives MLIR text.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Attr(NonZeroU32);

/// What an [`Attr`] is. It borrows its lists, so looking up a known attribute allocates nothing.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each variant's example shows its fields")]
pub enum AttrKind<'a> {
    /// `unit`
    Unit,
    /// `7 : i32`, and `true`, which is an `i1`. The value is as wide as the type.
    Integer { ty: Type, value: ApInt },
    /// `0.5 : f32`. The value has the type's format.
    Float { ty: Type, value: ApFloat },
    /// `"text"`, or rarely `"text" : !some.type`. It need not be UTF-8.
    String { bytes: &'a [u8], ty: Option<Type> },
    /// `tensor<f32>`
    Type(Type),
    /// `[1, "two"]`
    Array(&'a [Attr]),
    /// `{a = 1, b}`, sorted by name.
    Dictionary(&'a [(Name, Attr)]),
    /// `array<i64: 1, 2>`
    DenseArray(DenseArray<'a>),
    /// `dense<[1, 2]> : tensor<2xi32>`
    Dense(DenseElements<'a>),
    /// `dense<["a", "b"]> : tensor<2x!some.string>`. A splat holds one string.
    DenseStrings { ty: Type, strings: &'a [&'a [u8]] },
    /// `dense_resource<key> : tensor<2xi32>`
    DenseResource { ty: Type, key: Name },
    /// `sparse<[[0, 1]], [5]> : tensor<2x2xi32>`. Both parts are dense attributes.
    Sparse {
        ty: Type,
        indices: Attr,
        values: Attr,
    },
    /// `@root::@nested`
    SymbolRef { root: Name, nested: &'a [Name] },
    /// `affine_map<(d0) -> (d0)>`, as the text between the angle brackets.
    AffineMap(&'a str),
    /// `affine_set<(d0) : (d0 >= 0)>`, as the text between the angle brackets.
    IntegerSet(&'a str),
    /// `strided<[4, 1], offset: ?>`, where `?` is [`DYNAMIC`](crate::DYNAMIC).
    Strided { strides: &'a [i64], offset: i64 },
    /// `loc("file":1:2)`, as the text between the parentheses.
    Location(&'a str),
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

impl Attr {
    /// Interns `kind`, after sorting a dictionary and reducing equal strings to a splat. Of two
    /// dictionary entries with one name, the first stays.
    pub fn new(kind: AttrKind<'_>) -> Self {
        match kind {
            AttrKind::Dictionary(entries) if !entries.is_sorted_by(|a, b| a.0 < b.0) => {
                let mut sorted: SmallVec<[(Name, Attr); 8]> = entries.into();
                sorted.sort_by_key(|entry| entry.0);
                sorted.dedup_by_key(|entry| entry.0);
                Self::intern(&AttrKind::Dictionary(&sorted))
            }
            AttrKind::DenseStrings {
                ty,
                strings: all @ [first, ..],
            } if all.iter().all(|string| string == first) => {
                Self::intern(&AttrKind::DenseStrings {
                    ty,
                    strings: &all[..1],
                })
            }
            _ => Self::intern(&kind),
        }
    }

    fn intern(kind: &AttrKind<'_>) -> Self {
        Self(ATTRIBUTES.intern(hash_of(kind), |known| known == kind, || kind.keep()))
    }

    /// Interns dense elements that `data` holds, keeping `data` itself if they are new.
    pub(crate) fn adopt_dense(ty: Type, data: impl AsRef<[u8]> + 'static) -> Self {
        // The closure that looks and the closure that keeps must share the buffer.
        let data = std::rc::Rc::new(data);
        let kind = AttrKind::Dense(DenseElements {
            ty,
            data: (*data).as_ref(),
        });
        let keep = || {
            let kept = Box::leak(Box::new(data.clone()));
            AttrKind::Dense(DenseElements {
                ty,
                data: (**kept).as_ref(),
            })
        };
        Self(ATTRIBUTES.intern(hash_of(&kind), |known| *known == kind, keep))
    }

    /// What this attribute is.
    #[inline]
    pub fn kind(self) -> &'static AttrKind<'static> {
        ATTRIBUTES.get(self.0)
    }

    /// A small number unique to this attribute, for side tables. It varies from run to run.
    #[inline]
    pub fn index(self) -> usize {
        index_of(self.0)
    }

    /// `unit`
    pub fn unit() -> Self {
        Self::intern(&AttrKind::Unit)
    }

    /// `true` or `false`
    #[inline]
    pub fn bool(value: bool) -> Self {
        static BOTH: LazyLock<[Attr; 2]> =
            LazyLock::new(|| [0, 1].map(|value| Attr::integer(Type::bool(), value)));
        BOTH[usize::from(value)]
    }

    /// `value` wrapped to the width of `ty`, which should be an integer type or `index`.
    pub fn integer(ty: Type, value: i64) -> Self {
        let width = ty.bit_width().unwrap_or(64);
        Self::intern(&AttrKind::Integer {
            ty,
            value: ApInt::from_i64(width, value),
        })
    }

    /// `value : i64`
    pub fn i64(value: i64) -> Self {
        Self::integer(Type::integer(64), value)
    }

    /// `value : i32`
    pub fn i32(value: i32) -> Self {
        Self::integer(Type::integer(32), value.into())
    }

    /// `value` rounded to `ty`, which should be a float type.
    pub fn float(ty: Type, value: f64) -> Self {
        let kind = ty.float_kind().unwrap_or(crate::FloatKind::F64);
        Self::intern(&AttrKind::Float {
            ty,
            value: ApFloat::from_f64(kind, value),
        })
    }

    /// A string, from text or bytes.
    pub fn string(text: impl AsRef<[u8]>) -> Self {
        Self::intern(&AttrKind::String {
            bytes: text.as_ref(),
            ty: None,
        })
    }

    /// A type as an attribute.
    pub fn of_type(ty: Type) -> Self {
        Self::intern(&AttrKind::Type(ty))
    }

    /// `[items]`
    pub fn array(items: &[Attr]) -> Self {
        Self::intern(&AttrKind::Array(items))
    }

    /// `{entries}`, given in any order.
    pub fn dictionary(entries: &[(Name, Attr)]) -> Self {
        Self::new(AttrKind::Dictionary(entries))
    }

    /// `@name`
    pub fn symbol(name: &str) -> Self {
        Self::intern(&AttrKind::SymbolRef {
            root: Name::new(name),
            nested: &[],
        })
    }

    /// `#dialect.body`, or `#dialect<body>` if the body needs the brackets.
    pub fn dialect(dialect: &str, body: &str) -> Self {
        Self::intern(&AttrKind::Dialect {
            dialect: Name::new(dialect),
            body,
            ty: None,
        })
    }

    /// The type of an attribute that has one. That of a plain string is `none`.
    pub fn ty(self) -> Option<Type> {
        match *self.kind() {
            AttrKind::Integer { ty, .. }
            | AttrKind::Float { ty, .. }
            | AttrKind::Dense(DenseElements { ty, .. })
            | AttrKind::DenseStrings { ty, .. }
            | AttrKind::DenseResource { ty, .. }
            | AttrKind::Sparse { ty, .. } => Some(ty),
            AttrKind::String { ty, .. } => Some(ty.unwrap_or_else(Type::none)),
            AttrKind::Dialect { ty, .. } => ty,
            _ => None,
        }
    }

    /// The value of an `i1`.
    #[inline]
    pub fn as_bool(self) -> Option<bool> {
        const I1: TypeKind<'_> = TypeKind::Integer {
            width: 1,
            signedness: Signedness::Signless,
        };
        match self.kind() {
            AttrKind::Integer { ty, value } if *ty.kind() == I1 => Some(!value.is_zero()),
            _ => None,
        }
    }

    /// The bits of an integer.
    #[inline]
    pub fn as_apint(self) -> Option<&'static ApInt> {
        match self.kind() {
            AttrKind::Integer { value, .. } => Some(value),
            _ => None,
        }
    }

    /// The value of an integer, if it fits. Unsigned types and `i1` are never negative.
    #[inline]
    pub fn as_i64(self) -> Option<i64> {
        match self.kind() {
            AttrKind::Integer { ty, value } => value.to_i64_as(*ty),
            _ => None,
        }
    }

    /// The value of a float.
    #[inline]
    pub fn as_apfloat(self) -> Option<ApFloat> {
        match *self.kind() {
            AttrKind::Float { value, .. } => Some(value),
            _ => None,
        }
    }

    /// The value of a float, as the nearest `f64`.
    pub fn as_f64(self) -> Option<f64> {
        self.as_apfloat().map(ApFloat::to_f64)
    }

    /// The bytes of a string.
    #[inline]
    pub fn as_bytes(self) -> Option<&'static [u8]> {
        match *self.kind() {
            AttrKind::String { bytes, .. } => Some(bytes),
            _ => None,
        }
    }

    /// The text of a string, if it is UTF-8.
    pub fn as_str(self) -> Option<&'static str> {
        str::from_utf8(self.as_bytes()?).ok()
    }

    /// The type that a type attribute holds.
    #[inline]
    pub fn as_type(self) -> Option<Type> {
        match *self.kind() {
            AttrKind::Type(ty) => Some(ty),
            _ => None,
        }
    }

    /// The items of an array.
    #[inline]
    pub fn as_array(self) -> Option<&'static [Attr]> {
        match *self.kind() {
            AttrKind::Array(items) => Some(items),
            _ => None,
        }
    }

    /// The entries of a dictionary, sorted by name.
    pub fn as_dictionary(self) -> Option<&'static [(Name, Attr)]> {
        match *self.kind() {
            AttrKind::Dictionary(entries) => Some(entries),
            _ => None,
        }
    }

    /// The numbers of a `dense<…>`.
    #[inline]
    pub fn as_dense(self) -> Option<DenseElements<'static>> {
        match *self.kind() {
            AttrKind::Dense(elements) => Some(elements),
            _ => None,
        }
    }

    /// The numbers of an `array<…>`.
    #[inline]
    pub fn as_dense_array(self) -> Option<DenseArray<'static>> {
        match *self.kind() {
            AttrKind::DenseArray(array) => Some(array),
            _ => None,
        }
    }
}

impl AttrKind<'_> {
    fn keep(&self) -> AttrKind<'static> {
        use AttrKind::*;
        match *self {
            Unit => Unit,
            Integer { ty, ref value } => Integer {
                ty,
                value: value.clone(),
            },
            Float { ty, value } => Float { ty, value },
            String { bytes, ty } => String {
                bytes: keep_slice(bytes),
                ty,
            },
            Type(ty) => Type(ty),
            Array(items) => Array(keep_slice(items)),
            Dictionary(entries) => Dictionary(keep_slice(entries)),
            DenseArray(crate::DenseArray { element, data }) => DenseArray(crate::DenseArray {
                element,
                data: keep_slice(data),
            }),
            Dense(DenseElements { ty, data }) => Dense(DenseElements {
                ty,
                data: keep_slice(data),
            }),
            DenseStrings { ty, strings } => {
                let strings: Vec<_> = strings.iter().map(|string| keep_slice(string)).collect();
                DenseStrings {
                    ty,
                    strings: strings.leak(),
                }
            }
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
            Location(text) => Location(keep_str(text)),
            Distinct { id, referenced } => Distinct { id, referenced },
            Dialect { dialect, body, ty } => Dialect {
                dialect,
                body: keep_str(body),
                ty,
            },
        }
    }
}
