//! Bare numbers in rules, the results of Rust snippets, and the sums of `drr/Constants.td`.

use super::{bit_width, has_value_semantics};
use crate::{ApFloat, ApInt, Attr, FloatKind, Signedness, Type};

/// Whether the attribute is this number, or a splat of it.
#[inline]
pub fn is_number(attr: Attr, number: i64) -> bool {
    let element = || Some(attr.ty()?.element_type_or_self());
    match attr.as_int() {
        // The type's signedness matters only to a number that reaches the sign bit.
        Some(value) => {
            value == number
                && (!value.is_negative()
                    || element().and_then(|ty| integer_of(ty, number)).is_some())
        }
        None => attr
            .as_float()
            .is_some_and(|value| float_of(value.kind(), number) == Some(value)),
    }
}

/// The number as an attribute of this type, if it fits exactly. A tensor or a vector gives a splat.
#[inline]
pub fn number_attr(ty: Type, number: i64) -> Option<Attr> {
    let element = ty.element_type_or_self();
    let scalar = match element.float_kind() {
        Some(kind) => Attr::of_apfloat(element, float_of(kind, number)?),
        None => Attr::of_apint(element, integer_of(element, number)?),
    };
    spread(ty, scalar)
}

#[inline]
fn integer_of(ty: Type, number: i64) -> Option<ApInt> {
    let (width, signedness) = ty.integer_layout()?;
    ApInt::fitting(width, number).filter(|value| match signedness {
        Signedness::Signless => true,
        Signedness::Signed => value.is_negative() == (number < 0),
        Signedness::Unsigned => number >= 0,
    })
}

fn float_of(kind: FloatKind, number: i64) -> Option<ApFloat> {
    let whole = ApInt::from_i64(64, number);
    let value = ApFloat::from_int(kind, &whole, true);
    (value.is_integer() && value.to_int(64, true) == Some(whole)).then_some(value)
}

#[inline]
fn spread(ty: Type, scalar: Attr) -> Option<Attr> {
    match has_value_semantics(ty) {
        true => Attr::dense_from_attributes(ty, &[scalar]),
        false => Some(scalar),
    }
}

/// What a Rust snippet may give for an attribute.
#[diagnostic::on_unimplemented(
    message = "a snippet cannot give `{Self}` for an attribute",
    note = "give an `Attr`, an `Option<Attr>`, an `ApInt`, an `ApFloat`, a native number, a `bool` or a `&str`"
)]
pub trait IntoAttr {
    /// `place` is the type that the attribute's place needs, if the rule tells it. `Some(None)` leaves it absent.
    fn into_attr(self, place: Option<Type>) -> Option<Option<Attr>>;
}

macro_rules! into_attr {
    ($($ty:ty: |$value:ident, $place:pat_param| $attr:expr;)*) => {$(
        impl IntoAttr for $ty {
            #[inline]
            fn into_attr(self, $place: Option<Type>) -> Option<Option<Attr>> {
                let $value = self;
                Some($attr.into())
            }
        }
    )*};
    ($($integer:ty),*) => {
        into_attr! {$(
            $integer: |number, place| match (i64::try_from(number), place.unwrap_or_else(|| Type::integer(64))) {
                (Ok(number), ty) => number_attr(ty, number)?,
                (Err(_), ty) => past_i64(ty, number as u64)?,
            };
        )*}
    };
}

into_attr!(i32, u32, i64, u64, usize);
into_attr! {
    Attr: |attr, _| attr;
    Option<Attr>: |attr, _| attr;
    &str: |text, _| Attr::string(text);
    bool: |flag, place| number_attr(place.unwrap_or_else(Type::bool), flag.into())?;
    f64: |value, place| {
        let ty = place.unwrap_or_else(Type::f64);
        let element = ty.element_type_or_self();
        spread(ty, Attr::of_apfloat(element, ApFloat::from_f64(element.float_kind()?, value)))?
    };
    ApInt: |value, place| {
        let holds = |ty: &Type| ty.element_type_or_self().integer_layout().is_some_and(|(width, _)| width == value.width());
        let ty = place.filter(holds).unwrap_or_else(|| Type::integer(value.width()));
        spread(ty, Attr::of_apint(ty.element_type_or_self(), value))?
    };
    ApFloat: |value, place| {
        let element = Type::float(value.kind());
        let ty = place.filter(|ty| ty.element_type_or_self() == element).unwrap_or(element);
        spread(ty, Attr::of_apfloat(element, value))?
    };
}

fn past_i64(ty: Type, number: u64) -> Option<Attr> {
    let element = ty.element_type_or_self();
    let (width, signedness) = element.integer_layout()?;
    let needed = u64::BITS + u32::from(signedness == Signedness::Signed);
    (width >= needed)
        .then(|| spread(ty, Attr::of_apint(element, ApInt::from_u64(width, number))))?
}

/// An argument of the tests and sums on constants: an integer or a splat, an `ApInt`, or a bare `i64`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is no integer constant",
    note = "pass a constant's attribute, not its op"
)]
pub trait Integer: Sized {
    /// What a sum on it gives: an `i64` for a bare number, and else an `ApInt`.
    type Sum: Integer;
    /// What a sum on it and another gives: an `i64` only if both are bare.
    type SumWith<Other: Integer>: Integer;

    /// Its own bits, or `Err` with a bare number.
    fn bits(self) -> Option<Result<ApInt, i64>>;

    /// The result of a sum.
    fn from_bits(bits: ApInt) -> Option<Self>;
}

/// Bare numbers are summed at this width, where two of them cannot overflow.
const BARE_WIDTH: u32 = 128;

impl Integer for i64 {
    type Sum = i64;
    type SumWith<Other: Integer> = Other::Sum;

    #[inline]
    fn bits(self) -> Option<Result<ApInt, i64>> {
        Some(Err(self))
    }

    #[inline]
    fn from_bits(bits: ApInt) -> Option<Self> {
        bits.to_i64()
    }
}

macro_rules! sized_integers {
    ($($ty:ty: |$value:ident| $read:expr, |$bits:ident| $made:expr;)*) => {$(
        impl Integer for $ty {
            type Sum = ApInt;
            type SumWith<Other: Integer> = ApInt;

            #[inline]
            fn bits(self) -> Option<Result<ApInt, i64>> {
                let $value = self;
                Some(Ok($read))
            }

            #[inline]
            fn from_bits($bits: ApInt) -> Option<Self> {
                Some($made)
            }
        }
    )*};
}

sized_integers! {
    ApInt: |value| value, |bits| bits;
    Attr: |attr| attr.as_int()?, |bits| bits.into_attr(None)??;
    Option<Attr>: |attr| attr?.as_int()?, |bits| bits.into_attr(None)?;
}

/// The bits of a constant.
#[inline]
pub fn bits_of(value: impl Integer) -> Option<ApInt> {
    Some(
        value
            .bits()?
            .unwrap_or_else(|bare| ApInt::from_i64(BARE_WIDTH, bare)),
    )
}

/// The bits of two constants of one width. A bare number takes the other's, if it fits.
#[inline]
pub fn bits_of_both(left: impl Integer, right: impl Integer) -> Option<(ApInt, ApInt)> {
    Some(match (left.bits()?, right.bits()?) {
        (Ok(left), Ok(right)) => (left.width() == right.width()).then_some((left, right))?,
        (Err(left), Ok(right)) => (ApInt::fitting(right.width(), left)?, right),
        (Ok(left), Err(right)) => {
            let right = ApInt::fitting(left.width(), right)?;
            (left, right)
        }
        (Err(left), Err(right)) => (bits_of(left)?, bits_of(right)?),
    })
}

#[inline]
pub fn sum_of_one<T: Integer>(
    value: T,
    sum: impl FnOnce(ApInt) -> Option<ApInt>,
) -> Option<T::Sum> {
    Integer::from_bits(sum(bits_of(value)?)?)
}

#[inline]
pub fn sum_of_two<Left: Integer, Right: Integer>(
    left: Left,
    right: Right,
    sum: impl FnOnce(ApInt, ApInt) -> Option<ApInt>,
) -> Option<Left::SumWith<Right>> {
    let (left, right) = bits_of_both(left, right)?;
    Integer::from_bits(sum(left, right)?)
}

/// Fails unless the count is below the width, which for a bare number is 64.
#[inline]
pub fn shifted<T: Integer>(
    value: T,
    count: impl Integer,
    shift: fn(&ApInt, u32) -> ApInt,
) -> Option<T::Sum> {
    let count = u32::try_from(bits_of(count)?.to_u64()?).ok()?;
    let (width, bits) = match value.bits()? {
        Ok(bits) => (bits.width(), bits),
        Err(bare) => (u64::BITS, bits_of(bare)?),
    };
    (count < width).then(|| Integer::from_bits(shift(&bits, count)))?
}

/// The width of an integer or a float, or of a shaped type's elements.
#[inline]
pub fn element_width(ty: Type) -> Option<u32> {
    bit_width(ty.element_type_or_self())
}
