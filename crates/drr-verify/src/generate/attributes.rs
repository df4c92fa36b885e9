//! Values for an op's attribute slots.

use drr_meaning::Number;
use drr_meaning::circuit::Sort;
use drr_meaning::tensor::{constant_of, count};
use drr_runtime::api::number_attr;
use drr_runtime::{Attr, AttrSlot, EnumAttr, Type};
use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::Draw;
use super::numbers::{Hints, bits_of};
use super::sketch::static_type;

/// A constraint is only a test, so it is given this many values to find one that it takes.
const TRIES: usize = 24;

#[rustfmt::skip]
const NUMBER_TYPES: [&str; 20] = [
    "i64", "i32", "i16", "i8", "i1", "index", "si64", "si32", "si16", "si8", "ui64", "ui32", "ui16", "ui8",
    "f32", "f64", "f16", "tensor<2xi64>", "tensor<2xi32>", "tensor<2xf32>",
];

/// A family of attributes.
#[derive(Clone, Copy)]
enum Kind {
    /// A scalar or dense elements.
    Numbers(Type),
    Unit,
    Text,
    Symbol,
    Type(Type),
    Array(Type),
    DenseArray(Type),
}

/// The first kind that each slot takes, on an op of each type.
#[derive(Default)]
pub(super) struct Kinds(FxHashMap<(*const AttrSlot, Type), Option<Kind>>);

/// What is known when an attribute is chosen.
pub(super) struct Setting<'a> {
    pub slot: &'static AttrSlot,
    /// The number that the rule looks for.
    pub number: Option<i64>,
    /// The type of the op's first result or operand.
    pub ty: Type,
    pub hints: &'a Hints,
    pub strings: &'a [&'static str],
}

impl Kinds {
    /// A value that the slot takes, if one can be found.
    pub fn draw(&mut self, draw: &mut impl Draw, setting: &Setting<'_>) -> Option<Attr> {
        if let Some(enumeration) = setting.slot.enumeration {
            let wanted = setting
                .number
                .and_then(|number| enumeration.build(number.cast_unsigned()));
            return wanted.or_else(|| case(draw, enumeration));
        }
        let kind = self.0.entry((setting.slot, setting.ty)).or_insert_with(|| {
            let own = [
                static_type(setting.ty, 2),
                setting.ty.element_type_or_self(),
            ];
            let numbers = own
                .into_iter()
                .chain(NUMBER_TYPES.iter().flat_map(|name| name.parse()));
            let items = [Type::integer(64), Type::integer(32), Type::f32()];
            let mut kinds = (numbers.map(Kind::Numbers))
                .chain([
                    Kind::Unit,
                    Kind::Text,
                    Kind::Symbol,
                    Kind::Type(own[0]),
                    Kind::Type(own[1]),
                ])
                .chain(items.map(Kind::Array))
                .chain(items.map(Kind::DenseArray));
            kinds.find(|&kind| setting.accepted(&mut Rng::with_seed(0), kind).is_some())
        });
        let wanted = match ((*kind)?, setting.number) {
            (Kind::Numbers(ty), Some(number)) => number_attr(ty, number),
            _ => None,
        };
        (wanted.filter(|value| setting.accepts(value))).or_else(|| setting.accepted(draw, (*kind)?))
    }
}

fn case(draw: &mut impl Draw, enumeration: &EnumAttr) -> Option<Attr> {
    let cases: Vec<_> = enumeration
        .definition
        .cases
        .iter()
        .map(|&(_, value)| value)
        .collect();
    let mut value = draw.pick_if_any(&cases)?;
    if enumeration.definition.flags.is_some() {
        for _ in 0..draw.pick(&[0, 0, 1, 2, 4]) {
            value |= draw.pick(&cases);
        }
    }
    enumeration.build(value)
}

impl Setting<'_> {
    fn accepts(&self, &value: &Attr) -> bool {
        (self.slot.accepts).is_none_or(|accepts| accepts(value) == Some(true))
    }

    fn accepted(&self, draw: &mut impl Draw, kind: Kind) -> Option<Attr> {
        (0..TRIES).find_map(|_| self.value(draw, kind).filter(|value| self.accepts(value)))
    }

    fn value(&self, draw: &mut impl Draw, kind: Kind) -> Option<Attr> {
        Some(match kind {
            Kind::Numbers(ty) => {
                let elements = count(ty.shape().unwrap_or_default());
                let count = if draw.one_in(3) { elements } else { 1 };
                constant_of(ty, &self.numbers(draw, ty.element_type_or_self(), count)?)?
            }
            Kind::Unit => Attr::unit(),
            Kind::Text => {
                // A constraint that lists its strings has them in its summary.
                let words = self
                    .slot
                    .summary
                    .split([' ', ','])
                    .filter(|word| !word.is_empty());
                let options: Vec<_> = match draw.one_in(2) {
                    false => ["a", "b"]
                        .into_iter()
                        .chain(self.strings.iter().copied())
                        .collect(),
                    true => words.collect(),
                };
                Attr::string(draw.pick_if_any(&options)?)
            }
            Kind::Symbol => Attr::symbol(draw.pick(&["a", "b"])),
            Kind::Type(ty) => Attr::of_type(ty),
            Kind::Array(item) | Kind::DenseArray(item) => {
                let count = draw.pick(&[1, 2, 0, 2, 3, 4]);
                let numbers = self.numbers(draw, item, count)?;
                if let Kind::Array(_) = kind {
                    let items = numbers.iter().map(|number| number.to_attr(item));
                    return Some(Attr::array(&items.collect::<Option<Vec<_>>>()?));
                }
                let bytes = numbers
                    .iter()
                    .flat_map(|number| bits_of(number).le_bytes().collect::<Vec<_>>());
                Attr::dense_array(item, &bytes.collect::<Vec<_>>())?
            }
        })
    }

    fn numbers(&self, draw: &mut impl Draw, element: Type, count: usize) -> Option<Vec<Number>> {
        let sort = Sort::of(element)?;
        let own = Sort::of(self.ty.element_type_or_self());
        let number = |_| match (own, sort) {
            // A wide attribute mostly holds a number of the op's own width.
            (Some(Sort::Integer(narrow)), Sort::Integer(width))
                if narrow < width && !draw.one_in(4) =>
            {
                let value = self.hints.integer(draw, narrow);
                Number::Integer(if draw.one_in(3) {
                    value.zext(width)
                } else {
                    value.sext(width)
                })
            }
            _ => self.hints.constant(draw, sort),
        };
        Some((0..count).map(number).collect())
    }
}
