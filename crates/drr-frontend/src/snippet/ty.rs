//! The types that snippets take and give.

use std::fmt;

/// What a snippet's value is at run time. C++ classes within one of these, such as `IntegerAttr`, are tracked apart.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Ty {
    /// `void`.
    Unit,
    /// `bool` and `LogicalResult`.
    Bool,
    /// A C++ integer. Enums are `U64`.
    Int(IntTy),
    /// `float` or `double`.
    Float(FloatTy),
    /// `StringRef` and `std::string`.
    Str,
    /// The interned name of an op or attribute.
    Name,
    /// `APInt`.
    ApInt,
    /// `APFloat`.
    ApFloat,
    /// Any type.
    Type,
    /// Any attribute.
    Attr,
    /// An SSA value.
    Value,
    /// An operation.
    Op,
    /// A source location.
    Location,
    /// Any range or container.
    List(Box<Ty>),
    /// A handle that may be null, or a `std::optional`.
    Nullable(Box<Ty>),
    /// Several results, or a pair.
    Tuple(Vec<Ty>),
    /// Facts from the records, held in the runtime's struct of this name.
    Table(&'static str),
}

/// The width and sign of an integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[expect(missing_docs, reason = "the variants are Rust's integer types")]
pub enum IntTy {
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    I128,
}

/// The width of a native float.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum FloatTy {
    /// `float`.
    F32,
    /// `double`.
    F64,
}

impl Ty {
    pub(super) const I64: Ty = Ty::Int(IntTy::I64);
    pub(super) const U64: Ty = Ty::Int(IntTy::U64);

    /// A list of this type.
    pub fn list(self) -> Ty {
        Ty::List(Box::new(self))
    }

    /// This type, or null.
    pub fn nullable(self) -> Ty {
        match self {
            Ty::Nullable(_) => self,
            _ => Ty::Nullable(Box::new(self)),
        }
    }

    /// This type, known not to be null.
    pub fn non_null(&self) -> &Ty {
        match self {
            Ty::Nullable(inner) => inner,
            _ => self,
        }
    }

    /// Whether this type or a part of it passes `test`.
    pub fn contains(&self, test: fn(&Ty) -> bool) -> bool {
        test(self)
            || match self {
                Ty::List(inner) | Ty::Nullable(inner) => inner.contains(test),
                Ty::Tuple(items) => items.iter().any(|item| item.contains(test)),
                _ => false,
            }
    }

    /// Whether the Rust type depends on the IR.
    pub fn is_in_ir(&self) -> bool {
        self.contains(|ty| matches!(ty, Ty::Value | Ty::Op | Ty::Location))
    }

    pub(super) fn is_nullable(&self) -> bool {
        matches!(self, Ty::Nullable(_))
    }

    pub(super) fn is_number(&self) -> bool {
        matches!(self, Ty::Bool | Ty::Int(_) | Ty::Float(_))
    }

    /// Whether the C++ type has a null state of its own.
    pub(super) fn is_handle(&self) -> bool {
        matches!(self, Ty::Type | Ty::Attr | Ty::Value | Ty::Op)
    }

    /// The type of the items, if this is a list.
    pub fn item(&self) -> Option<&Ty> {
        match self {
            Ty::List(item) => Some(item),
            _ => None,
        }
    }

    pub(super) fn named_attribute() -> Ty {
        Ty::Tuple(vec![Ty::Name, Ty::Attr])
    }

    /// The type of a C++ name that has no subclasses.
    pub(super) fn of_plain_cpp(name: &str) -> Option<Ty> {
        use IntTy::{I8, I16, I32, I64, U8, U16, U32, U64};
        Some(match name {
            "void" => Ty::Unit,
            "bool" | "LogicalResult" => Ty::Bool,
            "int8_t" | "char" | "signed char" => Ty::Int(I8),
            "uint8_t" | "unsigned char" => Ty::Int(U8),
            "int16_t" | "short" => Ty::Int(I16),
            "uint16_t" | "unsigned short" => Ty::Int(U16),
            "int32_t" | "int" | "signed" => Ty::Int(I32),
            "uint32_t" | "unsigned" | "unsigned int" => Ty::Int(U32),
            "int64_t" | "long" | "long int" | "long long" | "ptrdiff_t" | "ssize_t" => Ty::Int(I64),
            "uint64_t" | "size_t" | "unsigned long" | "unsigned long long" => Ty::Int(U64),
            "float" => Ty::Float(FloatTy::F32),
            "double" => Ty::Float(FloatTy::F64),
            "StringRef" | "string" | "StringLiteral" | "Twine" | "string_view" => Ty::Str,
            "OperationName" | "Name" => Ty::Name,
            "APInt" => Ty::ApInt,
            "APFloat" => Ty::ApFloat,
            "Location" => Ty::Location,
            "NamedAttribute" => Ty::named_attribute(),
            "Region" => Ty::region(),
            "ValueRange" | "OperandRange" | "ResultRange" => Ty::Value.list(),
            "TypeRange" => Ty::Type.list(),
            "NamedAttrList" => Ty::named_attribute().list(),
            _ => return None,
        })
    }

    /// An op, and the index of one of its regions.
    pub(super) fn region() -> Ty {
        Ty::Tuple(vec![Ty::Op, Ty::Int(IntTy::U32)])
    }

    /// A word for this type in identifiers.
    pub(super) fn word(&self) -> String {
        match self {
            Ty::Unit => "unit".into(),
            Ty::Bool => "bool".into(),
            Ty::Int(ty) => ty.name().into(),
            Ty::Float(ty) => ty.name().into(),
            Ty::Str => "text".into(),
            Ty::Name => "name".into(),
            Ty::ApInt => "integer".into(),
            Ty::ApFloat => "float".into(),
            Ty::Type => "type".into(),
            Ty::Attr => "attr".into(),
            Ty::Value => "value".into(),
            Ty::Op => "op".into(),
            Ty::Location => "location".into(),
            Ty::List(item) => item.word() + "s",
            Ty::Nullable(inner) => format!("optional_{}", inner.word()),
            Ty::Tuple(items) => items.iter().map(Ty::word).collect::<Vec<_>>().join("_"),
            Ty::Table(_) => "table".into(),
        }
    }
}

impl fmt::Display for Ty {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Ty::Unit => out.write_str("nothing"),
            Ty::Bool => out.write_str("a boolean"),
            Ty::Int(_) => out.write_str("an integer"),
            Ty::Float(_) => out.write_str("a float"),
            Ty::ApInt => out.write_str("an `APInt`"),
            Ty::ApFloat => out.write_str("an `APFloat`"),
            Ty::Str => out.write_str("a string"),
            Ty::Attr => out.write_str("an attribute"),
            Ty::Op => out.write_str("an op"),
            Ty::List(item) => write!(out, "a list whose items are each {item}"),
            Ty::Nullable(inner) => write!(out, "{inner} or null"),
            Ty::Tuple(items) => write!(out, "{} results", items.len()),
            Ty::Name | Ty::Type | Ty::Value | Ty::Location | Ty::Table(_) => {
                write!(out, "a {}", self.word())
            }
        }
    }
}

impl IntTy {
    /// Rust's name for the type.
    pub fn name(self) -> &'static str {
        ["i8", "u8", "i16", "u16", "i32", "u32", "i64", "u64", "i128"][self as usize]
    }

    pub(super) fn bits(self) -> u32 {
        8 << (self as u32 / 2)
    }

    pub(super) fn is_signed(self) -> bool {
        (self as u32).is_multiple_of(2)
    }

    pub(super) fn largest(self) -> i128 {
        i128::MAX >> (128 - self.bits() - u32::from(!self.is_signed()))
    }

    /// The value after conversion to this type.
    pub(super) fn wrap(self, value: i128) -> i128 {
        let spare = 128 - self.bits();
        if self.is_signed() {
            value << spare >> spare
        } else {
            value & self.largest()
        }
    }
}

impl FloatTy {
    /// Rust's name for the type.
    pub fn name(self) -> &'static str {
        match self {
            FloatTy::F32 => "f32",
            FloatTy::F64 => "f64",
        }
    }
}
