//! A circuit as SMT-LIB. It holds only numbers and names of our own making.

use std::fmt::Write;

use drr_builtin::{ApFloat, FloatKind, Rounding};
use drr_meaning::Number;
use drr_meaning::circuit::{Circuit, Node, NodeId, Primitive, Sign, Sort};

use crate::generate::numbers::bits_of;

/// The commands that define `n0`, `n1` and so on, for `roots` and all that they need.
///
/// `None` if the circuit calls Rust, or has a float format that is not IEEE 754's.
pub(crate) fn definitions(circuit: &Circuit<'_>, roots: &[NodeId]) -> Option<String> {
    let nodes = circuit.nodes();
    let needed = circuit.needed_by(roots);
    let has_floats = needed
        .iter()
        .any(|&id| matches!(nodes[id].1, Sort::Float(_)));
    let mut text = format!("(set-logic QF_BV{})\n", if has_floats { "FP" } else { "" });
    for id in needed {
        let (node, sort) = &nodes[id];
        let declared = sort_name(*sort)?;
        _ = match *node {
            Node::Input => writeln!(text, "(declare-const n{id} {declared})"),
            Node::Constant(ref number) => writeln!(
                text,
                "(define-fun n{id} () {declared} {})",
                literal(number)?
            ),
            // The standard has no such function, since NaN has many encodings.
            Node::Apply(Primitive::ToBits, [float, ..]) => {
                let decode = to_float(nodes[float].1)?;
                writeln!(
                    text,
                    "(declare-const n{id} {declared})\n(assert (= ({decode} n{id}) n{float}))"
                )
            }
            Node::Apply(primitive, operands) => {
                let value = application(primitive, nodes[operands[0]].1, *sort, operands)?;
                writeln!(text, "(define-fun n{id} () {declared} {value})")
            }
            Node::Call(_) | Node::Output(_) => return None,
        };
    }
    Some(text)
}

fn application(
    primitive: Primitive,
    from: Sort,
    to: Sort,
    operands: [NodeId; 3],
) -> Option<String> {
    use Primitive::*;
    use Sign::{Signed, Unsigned};
    let [a, b, c] = operands.map(|id| format!("n{id}"));
    let (old, new) = (from.width(), to.width());
    let function = match (primitive, from) {
        (Select, _) => return Some(format!("(ite {a} {b} {c})")),
        (Same, _) => "=",
        (Not, Sort::Bool) => "not",
        (And, Sort::Bool) => "and",
        (Or, Sort::Bool) => "or",
        (Xor, Sort::Bool) => "xor",
        (Add, Sort::Float(_)) => "fp.add RNE",
        (Sub, Sort::Float(_)) => "fp.sub RNE",
        (Mul, Sort::Float(_)) => "fp.mul RNE",
        (Div(_), Sort::Float(_)) => "fp.div RNE",
        (Less(_), Sort::Float(_)) => "fp.lt",
        // `fp.rem` rounds the quotient to the nearest integer, and not toward zero.
        (Rem(_), Sort::Float(_)) => {
            return Some(format!(
                "(let ((r (fp.rem (fp.abs {a}) (fp.abs {b})))) \
                 (let ((m (ite (fp.isNegative r) (fp.add RNE r (fp.abs {b})) r))) \
                 (ite (fp.isNegative {a}) (fp.neg m) m)))"
            ));
        }
        (Not, _) => "bvnot",
        (And, _) => "bvand",
        (Or, _) => "bvor",
        (Xor, _) => "bvxor",
        (Add, _) => "bvadd",
        (Sub, _) => "bvsub",
        (Mul, _) => "bvmul",
        (Div(Signed), _) => "bvsdiv",
        (Div(Unsigned), _) => "bvudiv",
        (Rem(Signed), _) => "bvsrem",
        (Rem(Unsigned), _) => "bvurem",
        (ShiftLeft, _) => "bvshl",
        (ShiftRight(Signed), _) => "bvashr",
        (ShiftRight(Unsigned), _) => "bvlshr",
        (Less(Signed), _) => "bvslt",
        (Less(Unsigned), _) => "bvult",
        (Resize(_), _) if new < old => &format!("(_ extract {} 0)", new - 1),
        (Resize(Signed), _) => &format!("(_ sign_extend {})", new - old),
        (Resize(Unsigned), _) => &format!("(_ zero_extend {})", new - old),
        (Negate, _) => "fp.neg",
        (Equal, _) => "fp.eq",
        (IsNan, _) => "fp.isNaN",
        (IsInfinite, _) => "fp.isInfinite",
        (Convert(rounding), _) => &format!("{} {}", to_float(to)?, mode(rounding)),
        (FromInteger(Signed), _) => &format!("{} RNE", to_float(to)?),
        (FromInteger(Unsigned), _) => &format!("(_ to_fp_unsigned {}) RNE", format_of(to)?),
        (ToInteger(Signed), _) => &format!("(_ fp.to_sbv {new}) RTZ"),
        (ToInteger(Unsigned), _) => &format!("(_ fp.to_ubv {new}) RTZ"),
        (FromBits, _) => &to_float(to)?,
        (Fits(sign, width), Sort::Float(kind)) => return fits(&a, kind, sign, width),
        (Fits(..) | ToBits, _) => return None,
    };
    let is_unary = matches!(
        primitive,
        Not | Resize(_)
            | Negate
            | IsNan
            | IsInfinite
            | Convert(_)
            | FromInteger(_)
            | ToInteger(_)
            | FromBits
    );
    Some(if is_unary {
        format!("({function} {a})")
    } else {
        format!("({function} {a} {b})")
    })
}

/// A bound that is too large for the format is an infinity, and so allows every finite value.
fn fits(value: &str, kind: FloatKind, sign: Sign, width: u32) -> Option<String> {
    let bound = |bound: f64| literal(&Number::Float(ApFloat::from_f64(kind, bound)));
    let limit = 2_f64.powi(width as i32 - i32::from(sign == Sign::Signed));
    let (low, high) = (
        bound(if sign == Sign::Signed { -limit } else { 0.0 })?,
        bound(limit)?,
    );
    Some(format!(
        "(let ((r (fp.roundToIntegral RTZ {value}))) \
         (and (not (fp.isInfinite r)) (fp.leq {low} r) (fp.lt r {high})))"
    ))
}

pub(crate) fn literal(number: &Number) -> Option<String> {
    let bits = bits_of(number);
    let vector = format!("(_ bv{} {})", bits.unsigned(), bits.width());
    Some(match number {
        Number::Bool(value) => value.to_string(),
        Number::Integer(_) => vector,
        _ => format!("({} {vector})", to_float(number.sort())?),
    })
}

fn sort_name(sort: Sort) -> Option<String> {
    Some(match sort {
        Sort::Bool => "Bool".to_owned(),
        Sort::Integer(width) => format!("(_ BitVec {width})"),
        _ => format!("(_ FloatingPoint {})", format_of(sort)?),
    })
}

fn to_float(sort: Sort) -> Option<String> {
    Some(format!("(_ to_fp {})", format_of(sort)?))
}

/// The bits of the exponent and of the significand.
fn format_of(sort: Sort) -> Option<String> {
    use FloatKind::*;
    match sort {
        Sort::Float(kind @ (F8E3M4 | F8E4M3 | F8E5M2 | BF16 | F16 | TF32 | F32 | F64 | F128)) => {
            Some(format!(
                "{} {}",
                kind.width() - kind.precision(),
                kind.precision()
            ))
        }
        _ => None,
    }
}

fn mode(rounding: Rounding) -> &'static str {
    match rounding {
        Rounding::NearestEven => "RNE",
        Rounding::NearestAway => "RNA",
        Rounding::Up => "RTP",
        Rounding::Down => "RTN",
        Rounding::TowardZero => "RTZ",
    }
}
