//! The built-in meanings, one element at a time: MLIR's `arith`, and the ops of `drr/Meaning.td`.

mod float;
mod integer;
mod validity;

use drr_runtime::Name;

pub use self::validity::fault;
use crate::circuit::{Sort, Term};
use crate::encode::Encoder;
use crate::tensor::Lane;
use crate::{Number, Operation};

const OTHERS: [&str; 6] = [
    "arith.bitcast",
    "arith.select",
    "drr.poison_if",
    "drr.trap_if",
    "drr.undefined_if",
    "ub.poison",
];

/// Whether the op with this name has a built-in meaning. Constants are known by their trait.
pub fn is_built_in(name: Name) -> bool {
    let name = name.as_str();
    let is_listed = |name| integer::NAMES.contains(&name) || float::NAMES.contains(&name);
    OTHERS.contains(&name) || name.strip_prefix("arith.").is_some_and(is_listed)
}

/// One element of each result, or `None` if the op makes no sense on these sorts.
pub(crate) fn evaluate<'c>(
    encoder: &mut Encoder<'c, '_>,
    op: &Operation,
    operands: &[Lane<'c>],
    results: &[Sort],
) -> Option<Vec<Lane<'c>>> {
    let never = encoder.circuit.bool(false);
    let poison = operands.iter().fold(never, |any, lane| any | lane.poison);
    let is_set =
        |lane: Lane<'c>| (lane.value.sort() == Sort::Integer(1)).then(|| !lane.value.is_zero());
    let lane = match (op.name.as_str(), operands) {
        ("ub.poison", []) => Lane {
            value: encoder.circuit.constant(Number::zero(*results.first()?)),
            poison: !never,
        },
        ("arith.select", &[condition, a, b]) if a.value.sort() == b.value.sort() => Lane {
            value: is_set(condition)?.select(a.value, b.value),
            poison: condition.poison | is_set(condition)?.select(a.poison, b.poison),
        },
        ("arith.bitcast", &[operand]) => Lane {
            value: bitcast(encoder, op, operand, *results.first()?)?,
            poison,
        },
        ("drr.poison_if", &[condition, operand]) => Lane {
            poison: poison | is_set(condition)?,
            ..operand
        },
        ("drr.undefined_if", &[condition, operand]) => {
            encoder.undefined_if(condition.poison | is_set(condition)?);
            operand
        }
        ("drr.trap_if", &[condition, operand]) => {
            let code = op.attribute("code").and_then(|code| code.as_i64());
            let code = f64::from(code.unwrap_or(0) as u32) + 1.0;
            let (code, none) = (encoder.trap.like(code), encoder.trap.like(0.0));
            encoder.undefined_if(condition.poison);
            encoder.trap_with(is_set(condition)?.select(code, none));
            operand
        }
        (name, _) => {
            let name = name.strip_prefix("arith.")?;
            let mut element = Element {
                encoder,
                op,
                poison,
            };
            let values = match integer::NAMES.contains(&name) {
                true => element.integer(name, operands, *results.first()?)?,
                false => vec![element.float(name, operands, *results.first()?)?],
            };
            let poison = element.poison;
            return Some(
                values
                    .into_iter()
                    .map(|value| Lane { value, poison })
                    .collect(),
            );
        }
    };
    Some(vec![lane])
}

/// The evaluation of an op whose results are poison if an operand is.
struct Element<'e, 'c, 'm> {
    encoder: &'e mut Encoder<'c, 'm>,
    op: &'e Operation,
    poison: Term<'c>,
}

impl<'c> Element<'_, 'c, '_> {
    fn poison_if(&mut self, condition: Term<'c>) {
        self.poison = self.poison | condition;
    }

    /// The words in an attribute such as `#arith.overflow<nsw, nuw>`.
    fn flags(&self, attribute: &str) -> Vec<String> {
        let text = self.op.attribute(attribute).map(|flags| flags.to_string());
        let words = text
            .iter()
            .flat_map(|text| text.split(|mark: char| !mark.is_alphanumeric()));
        words.map(str::to_owned).collect()
    }
}

fn bitcast<'c>(
    encoder: &mut Encoder<'c, '_>,
    op: &Operation,
    operand: Lane<'c>,
    result: Sort,
) -> Option<Term<'c>> {
    let bits = match operand.value.sort() {
        sort if sort.width() != result.width() => return None,
        sort if sort == result => return Some(operand.value),
        Sort::Float(_) => {
            let (bits, is_unspecified) = operand.value.encode();
            encoder
                .unknowns
                .push((op.name, is_unspecified & !operand.poison));
            encoder.leaves_floats = true;
            bits
        }
        _ => operand.value,
    };
    Some(match result {
        Sort::Float(kind) => bits.decode(kind),
        _ => bits,
    })
}
