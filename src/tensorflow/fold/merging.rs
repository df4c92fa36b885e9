//! When two constants of a rule may become one, so that nothing changes but the last digits.

use drr_runtime::FloatKind;

/// Whether `(x + left) + right` may become `x + sum`, where `sum` is the rounded `left + right`.
///
/// Where `x` cancels the larger constant, the smaller is the whole result, as an epsilon is. So it
/// must keep two thirds of its digits. Two huge constants that cancel are there to round `x`.
#[inline]
pub(super) fn sum_keeps_both(kind: FloatKind, left: f64, right: f64, sum: f64) -> bool {
    let (large, small) = match left.abs() >= right.abs() {
        true => (left, right),
        false => (right, left),
    };
    let kept = power_of_two(kind.precision() * 2 / 3);
    // Both subtractions are exact, because `large` is the larger.
    let error = (sum - large) - small;
    let rounds_on_purpose = (left < 0.0) != (right < 0.0) && small.abs() >= kept;
    error.abs() * kept <= small.abs() && !rounds_on_purpose
}

/// Whether `y * scale` is finite wherever `(y - shift) * scale` is, given `shift * scale`.
///
/// The two differ by that product, which must vanish beside the largest float, unless the scale
/// makes nothing larger.
#[inline]
pub(super) fn scale_can_go_first(kind: FloatKind, scale: f64, product: f64) -> bool {
    let largest_exponent = match kind {
        FloatKind::F16 => 15,
        FloatKind::F64 => 1023,
        _ => 127,
    };
    scale.abs() <= 1.0 || product.abs() < power_of_two(largest_exponent - kind.precision())
}

/// Unlike `exp2`, this is no call, so a loop over the elements computes it once.
#[inline]
fn power_of_two(exponent: u32) -> f64 {
    f64::from_bits(u64::from(1023 + exponent) << 52)
}
