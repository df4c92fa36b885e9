//! Constants keep their bits.

use drr_ir::{parse_attribute, parse_type};
use drr_runtime::{ApFloat, ApInt, Attr, AttrKind, FloatKind, Type};

#[test]
fn every_float_of_up_to_eight_bits_survives_printing() {
    for &kind in FloatKind::ALL.iter().filter(|kind| kind.width() <= 8) {
        for bits in 0..1 << kind.width() {
            let value = ApFloat::from_bits(kind, bits);
            let attribute = Attr::new(AttrKind::Float {
                ty: Type::float(kind),
                value,
            });
            assert_eq!(parse_attribute(&attribute.to_string()), Ok(attribute));
            assert_eq!(
                value.to_literal().is_some(),
                value.to_f64().is_finite(),
                "{attribute}"
            );
        }
    }
}

#[test]
fn floats_round_to_the_nearest_with_ties_to_even() {
    let cases = [
        (FloatKind::F4E2M1FN, 2.5, 2.0),
        (FloatKind::F4E2M1FN, 3.5, 4.0),
        (FloatKind::F4E2M1FN, 100.0, 6.0),
        (FloatKind::F8E4M3FN, 464.0, 448.0),
        (FloatKind::F8E5M2, -61440.0, f64::NEG_INFINITY),
        (FloatKind::F8E4M3FNUZ, -0.0, 0.0),
        (FloatKind::F8E8M0FNU, 3.0, 4.0),
        (FloatKind::F16, 2049.0, 2048.0),
        (FloatKind::BF16, 259.0, 260.0),
    ];
    for (kind, exact, rounded) in cases {
        assert_eq!(
            ApFloat::from_f64(kind, exact).to_f64().to_bits(),
            f64::to_bits(rounded),
            "{exact} as {kind:?}"
        );
    }
}

#[test]
fn an_integer_reads_as_its_type_says() {
    let value = |text| parse_attribute(text).unwrap().as_i64();
    assert_eq!(value("255 : i8"), Some(-1));
    assert_eq!(value("255 : ui8"), Some(255));
    assert_eq!(value("true"), Some(1));
    assert_eq!(value("-9223372036854775808 : i100"), Some(i64::MIN));
    assert_eq!(value("9223372036854775808 : ui64"), None);
    assert_eq!(
        ApInt::from_i64(70, -2).unsigned().to_string(),
        "1180591620717411303422"
    );
}

#[test]
fn equal_meanings_have_equal_handles() {
    let ty = Type::tensor(&[2], Type::integer(16));
    let splat = Attr::dense_i64(ty, &[7]);
    assert_eq!(Attr::dense_i64(ty, &[7, 7]), splat);
    assert_eq!(Attr::dense_from_buffer(ty, vec![7, 0, 7, 0]), splat);
    assert_eq!(
        parse_attribute("dense<\"0x0700\"> : tensor<2xi16>").ok(),
        splat
    );
    assert_eq!(Attr::dense_i64(ty, &[1, 2, 3]), None);
    assert_eq!(
        parse_attribute("{b, a = 1 : i1}"),
        parse_attribute("{a = true, b = unit}")
    );
    assert_eq!(parse_type("!test<name<1>>"), parse_type("!test.name<1>"));
}

#[test]
fn threads_agree_on_handles() {
    let intern = || Vec::from_iter((0..2000).map(|size| Type::tensor(&[size, 77], Type::f32())));
    let [first, second] = [(); 2]
        .map(|()| std::thread::spawn(intern))
        .map(|thread| thread.join().unwrap());
    assert_eq!(first, second);
    assert_eq!(first[1999].shape(), Some(&[1999, 77][..]));
}

#[test]
fn a_dialect_body_splits_at_its_own_commas() {
    let ty = parse_type(r#"!test.pair<tuple<i1, i2>, (i1, i2) -> i3, "a,b">"#).unwrap();
    assert_eq!(ty.dialect_mnemonic(), Some(("test", "pair")));
    assert_eq!(
        ty.dialect_parameters().unwrap(),
        ["tuple<i1, i2>", "(i1, i2) -> i3", "\"a,b\""]
    );
    assert_eq!(
        Attr::dialect("test", "mode on")
            .dialect_parameters()
            .unwrap(),
        ["on"]
    );
}
