//! What the generated views and builders of ops are made of.

use crate::{Attr, AttrSlot, Enum, Ir, OpDefinition, Type, Values};

/// The handles that a view holds. `()` has none, and stands in where only an op's `NAME` is wanted.
pub trait Handles {
    /// An op.
    type Op;
    /// A value.
    type Value;
}

impl Handles for () {
    type Op = ();
    type Value = ();
}

impl<I: Ir> Handles for I {
    type Op = I::Op;
    type Value = I::Value;
}

/// Reads the slots of an op that fits its definition.
pub struct Reader<'a, I: Ir> {
    definition: &'static OpDefinition,
    ir: &'a I,
    op: I::Op,
}

impl<'a, I: Ir> Reader<'a, I> {
    /// `None` for an op of another name, or with the wrong number of operands or results.
    #[inline]
    pub fn new(definition: &'static OpDefinition, ir: &'a I, op: I::Op) -> Option<Self> {
        let fits = ir.name(op) == definition.name.get() && definition.fits(ir, op);
        fits.then_some(Self { definition, ir, op })
    }

    /// The value in a slot that holds one.
    pub fn operand(&self, slot: usize) -> I::Value {
        let range = self.definition.operand_range(self.ir, self.op, slot);
        self.ir.operand(self.op, range.start)
    }

    /// The value in an optional slot.
    pub fn optional_operand(&self, slot: usize) -> Option<I::Value> {
        self.operands(slot).first().copied()
    }

    /// The values in a variadic slot.
    pub fn operands(&self, slot: usize) -> Values<I> {
        self.definition.operand_values(self.ir, self.op, slot)
    }

    /// The value in a slot that holds one.
    pub fn result(&self, slot: usize) -> I::Value {
        let range = self.definition.result_range(self.ir, self.op, slot);
        self.ir.result(self.op, range.start)
    }

    /// The value in an optional slot.
    pub fn optional_result(&self, slot: usize) -> Option<I::Value> {
        self.results(slot).first().copied()
    }

    /// The values in a variadic slot.
    pub fn results(&self, slot: usize) -> Values<I> {
        self.definition.result_values(self.ir, self.op, slot)
    }

    /// An attribute or its default. `None` if it is absent or of another kind.
    pub fn attribute<T: FromAttr>(&self, slot: usize) -> Option<T> {
        self.optional_attribute(slot)?
    }

    /// An attribute that may be absent. `None` if it is of another kind.
    pub fn optional_attribute<T: FromAttr>(&self, slot: usize) -> Option<Option<T>> {
        let slot = &self.definition.attributes[slot];
        let found = self.ir.attribute(self.op, slot.name.get());
        match found.or_else(|| slot.default?()) {
            Some(attribute) => T::from_slot(slot, attribute).map(Some),
            None => Some(None),
        }
    }

    /// Whether a unit attribute is there.
    pub fn flag(&self, slot: usize) -> bool {
        let name = self.definition.attributes[slot].name.get();
        self.ir.attribute(self.op, name).is_some()
    }
}

/// What a builder puts into a slot: the value, or else the default. `None` if the slot cannot hold the value.
#[inline]
pub fn stored(slot: &AttrSlot, value: Option<impl IntoAttr>) -> Option<Option<Attr>> {
    match value {
        Some(value) => value.into_slot(slot).map(Some),
        None => Some(slot.default.and_then(|build| build())),
    }
}

/// A Rust value that can be read out of an attribute.
pub trait FromAttr: Sized {
    /// `None` if the attribute is of another kind.
    fn from_slot(slot: &AttrSlot, attribute: Attr) -> Option<Self>;
}

/// A Rust value that an attribute can hold.
pub trait IntoAttr {
    /// `None` if the slot cannot hold it.
    fn into_slot(self, slot: &AttrSlot) -> Option<Attr>;
}

macro_rules! plain_values {
    ($($owned:ty, $given:ty: $read:expr, $build:expr;)*) => {$(
        impl FromAttr for $owned {
            #[inline]
            fn from_slot(_: &AttrSlot, attribute: Attr) -> Option<Self> {
                $read(attribute)
            }
        }

        impl IntoAttr for $given {
            #[inline]
            fn into_slot(self, _: &AttrSlot) -> Option<Attr> {
                Some($build(self))
            }
        }
    )*};
}

plain_values! {
    Attr, Attr: Some, std::convert::identity;
    Type, Type: Attr::as_type, Attr::of_type;
    bool, bool: Attr::as_bool, Attr::bool;
    i32, i32: |it: Attr| it.as_i64()?.try_into().ok(), Attr::i32;
    i64, i64: Attr::as_i64, Attr::i64;
    f32, f32: |it: Attr| it.as_f64().map(|wide| wide as f32), |it: f32| Attr::float(Type::f32(), it.into());
    f64, f64: Attr::as_f64, |it| Attr::float(Type::f64(), it);
    &'static str, &str: Attr::as_str, Attr::string;
}

impl<E: Enum> FromAttr for E {
    fn from_slot(slot: &AttrSlot, attribute: Attr) -> Option<Self> {
        E::from_number(slot.enumeration?.read(attribute)?)
    }
}

impl<E: Enum> IntoAttr for E {
    fn into_slot(self, slot: &AttrSlot) -> Option<Attr> {
        slot.enumeration?.build(self.number())
    }
}

/// Gives a generated flag set, a tuple struct of one `u64`, its methods and operators.
#[doc(hidden)]
#[macro_export]
macro_rules! flag_set {
    ($name:ident) => {
        impl $name {
            /// Whether every flag of `other` is set.
            pub const fn contains(self, other: Self) -> bool {
                self.0 & other.0 == other.0
            }

            /// Whether no flag is set.
            pub const fn is_empty(self) -> bool {
                self.0 == 0
            }
        }

        $crate::flag_set!($name: BitOr, bitor, |left, right| left | right);
        $crate::flag_set!($name: BitAnd, bitand, |left, right| left & right);
        $crate::flag_set!($name: BitXor, bitxor, |left, right| left ^ right);
        $crate::flag_set!($name: Sub, sub, |left, right| left & !right);

        impl ::core::fmt::Debug for $name {
            fn fmt(&self, out: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                out.write_str(&$crate::Enum::text(*self))
            }
        }
    };
    ($name:ident: $operator:ident, $method:ident, |$left:ident, $right:ident| $bits:expr) => {
        impl ::core::ops::$operator for $name {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                let ($left, $right) = (self.0, other.0);
                Self($bits)
            }
        }
    };
}
