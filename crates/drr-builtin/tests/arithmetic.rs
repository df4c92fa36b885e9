//! What the comparison of the C++ table with LLVM does not reach: conversions, rounding modes and mixed operands.

use drr_builtin::{ApFloat, ApInt, FloatKind, Rounding};

const EDGES: [i128; 12] = [
    0,
    1,
    -1,
    7,
    -7,
    255,
    (1 << 24) + 1,
    (1 << 53) + 1,
    (1 << 60) + (1 << 36) + 1,
    -(1 << 100) - 1,
    i128::MAX,
    i128::MIN,
];

#[test]
fn wide_integers_compute_as_native_ones_do() {
    let wide = |value| ApInt::from_i128(128, value);
    for (left, right) in EDGES
        .iter()
        .flat_map(|&left| EDGES.map(|right| (left, right)))
    {
        let (a, b) = (wide(left), wide(right));
        assert_eq!(&a + &b, wide(left.wrapping_add(right)));
        assert_eq!(&a - &b, wide(left.wrapping_sub(right)));
        assert_eq!(&a * &b, wide(left.wrapping_mul(right)));
        assert_eq!(
            a.sdiv(&b),
            (right != 0).then(|| wide(left.wrapping_div(right)))
        );
        assert_eq!(
            a.srem(&b),
            (right != 0).then(|| wide(left.wrapping_rem(right)))
        );
        assert_eq!(a.cmp_signed(&b.sext(300)), left.cmp(&right));
        assert_eq!(a.ashr(70), wide(left >> 70));
        assert_eq!(&a + ApInt::from_i64(8, -1), &a - 1);
    }
}

#[test]
fn a_number_fits_as_signed_or_unsigned() {
    let fits = |value| ApInt::fitting(8, value).is_some();
    assert_eq!([-129, -128, 255, 256].map(fits), [false, true, true, false]);
    assert!(ApInt::from_u64(8, 255) == -1 && ApInt::from_u64(8, 0) != 256);
}

#[test]
fn integers_and_floats_convert_as_native_ones_do() {
    for value in EDGES {
        let integer = ApInt::from_i128(200, value);
        let single = ApFloat::from_int(FloatKind::F32, &integer, true);
        assert_eq!(single.bits(), u128::from((value as f32).to_bits()));
        let double = ApFloat::from_int(FloatKind::F64, &integer.zext(128), false);
        assert_eq!(double.to_f64(), value as u128 as f64);
    }
    let cut = |value, is_signed| {
        ApFloat::from_f64(FloatKind::F64, value)
            .to_int(8, is_signed)
            .and_then(|it| it.to_u64())
    };
    assert_eq!(
        [-129.0, -128.9, -0.5, 127.9, 128.0].map(|it| cut(it, true)),
        [None, Some(128), Some(0), Some(127), None]
    );
    assert_eq!(
        [-1.0, 255.9, 256.0, f64::NAN].map(|it| cut(it, false)),
        [None, Some(255), None, None]
    );
    let huge = ApInt::from_u64(300, 3) << 250;
    assert_eq!(
        ApFloat::from_int(FloatKind::F64, &huge, false).to_int(300, true),
        Some(huge)
    );
}

#[test]
fn each_rounding_picks_its_neighbour() {
    use Rounding::{Down, NearestAway, NearestEven, TowardZero, Up};
    let rounded = |kind, value| {
        let value = ApFloat::from_f64(FloatKind::F64, value);
        [NearestEven, NearestAway, Down, Up, TowardZero]
            .map(|mode| value.convert_rounding(kind, mode).to_f64())
    };
    assert_eq!(
        rounded(FloatKind::F8E5M2, -4.5),
        [-4.0, -5.0, -5.0, -4.0, -4.0]
    );
    assert_eq!(
        rounded(FloatKind::F16, 2049.0),
        [2048.0, 2050.0, 2048.0, 2050.0, 2048.0]
    );
    let (largest, infinity) = (57344.0, f64::INFINITY);
    assert_eq!(
        rounded(FloatKind::F8E5M2, 1e9),
        [infinity, infinity, largest, infinity, largest]
    );
}
