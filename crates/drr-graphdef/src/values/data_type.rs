//! TensorFlow's `DataType`, as MLIR's element types.

use std::cell::Cell;
use std::sync::LazyLock;

use drr_runtime::{FloatKind, Signedness, Type};

/// The dialect of the types and attributes that MLIR has no builtin for.
pub(crate) const DIALECT: &str = "tf_type";

/// A `DataType` that has an element type. Reference types have none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct DataType(u8);

/// Each type by its number less one, with its name in a [`Signature`](crate::ops::Signature).
static TYPES: LazyLock<[(&str, Type); 33]> = LazyLock::new(|| {
    let signed = Type::integer;
    let unsigned = |width| Type::integer_with(width, Signedness::Unsigned);
    let own = |name| (name, Type::dialect(DIALECT, name));
    [
        ("float", Type::f32()),
        ("double", Type::f64()),
        ("int32", signed(32)),
        ("uint8", unsigned(8)),
        ("int16", signed(16)),
        ("int8", signed(8)),
        own("string"),
        ("complex64", Type::complex(Type::f32())),
        ("int64", signed(64)),
        ("bool", Type::bool()),
        own("qint8"),
        own("quint8"),
        own("qint32"),
        ("bfloat16", Type::float(FloatKind::BF16)),
        own("qint16"),
        own("quint16"),
        ("uint16", unsigned(16)),
        ("complex128", Type::complex(Type::f64())),
        ("half", Type::float(FloatKind::F16)),
        own("resource"),
        own("variant"),
        ("uint32", unsigned(32)),
        ("uint64", unsigned(64)),
        ("float8_e5m2", Type::float(FloatKind::F8E5M2)),
        ("float8_e4m3fn", Type::float(FloatKind::F8E4M3FN)),
        ("float8_e4m3fnuz", Type::float(FloatKind::F8E4M3FNUZ)),
        ("float8_e4m3b11fnuz", Type::float(FloatKind::F8E4M3B11FNUZ)),
        ("float8_e5m2fnuz", Type::float(FloatKind::F8E5M2FNUZ)),
        ("int4", signed(4)),
        ("uint4", unsigned(4)),
        ("int2", signed(2)),
        ("uint2", unsigned(2)),
        ("float4_e2m1fn", Type::float(FloatKind::F4E2M1FN)),
    ]
});

impl DataType {
    pub const STRING: Self = Self(7);
    pub const RESOURCE: Self = Self(20);
    pub const VARIANT: Self = Self(21);

    pub fn from_number(number: u64) -> Option<Self> {
        (1..=TYPES.len() as u64)
            .contains(&number)
            .then_some(Self(number as u8))
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::find(|entry| entry.0 == name)
    }

    /// The data type of a tensor type or an element type. A resource's subtype does not count.
    pub fn of(ty: Type) -> Option<Self> {
        type Entry = Cell<Option<(Type, Option<DataType>)>>;
        thread_local! {
            // Every value asks several times, and a graph has few types.
            static RECENT: [Entry; 256] = const { [const { Cell::new(None) }; 256] };
        }
        RECENT.with(|recent| {
            let entry = &recent[ty.index() % recent.len()];
            let known = entry.get().filter(|known| known.0 == ty);
            let known = known.unwrap_or_else(|| (ty, Self::look_up(ty)));
            entry.set(Some(known));
            known.1
        })
    }

    fn look_up(ty: Type) -> Option<Self> {
        let element = ty.element_type_or_self();
        Self::find(|entry| entry.1 == element).or_else(|| match element.dialect_mnemonic()? {
            (DIALECT, name) => Self::from_name(name),
            _ => None,
        })
    }

    pub fn number(self) -> u64 {
        self.0.into()
    }

    pub fn name(self) -> &'static str {
        TYPES[usize::from(self.0) - 1].0
    }

    pub fn element_type(self) -> Type {
        TYPES[usize::from(self.0) - 1].1
    }

    fn find(predicate: impl Fn(&(&str, Type)) -> bool) -> Option<Self> {
        TYPES
            .iter()
            .position(predicate)
            .map(|index| Self(index as u8 + 1))
    }
}

/// The element type of a handle to a variable of type `content`.
pub(crate) fn handle_type(content: Type) -> Type {
    Type::dialect(DIALECT, &format!("resource<{content}>"))
}
