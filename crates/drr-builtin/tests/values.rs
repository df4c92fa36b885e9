//! Which types and attributes are equal, and how long an attribute lives.

use std::panic::catch_unwind;

use drr_builtin::{Attr, Lease, Scope, Type};

fn attribute(text: &str) -> Attr {
    text.parse().unwrap()
}

/// A tensor too large to be made lasting, which no other test makes.
fn large(seed: i64) -> Attr {
    let numbers: Vec<_> = (0..100).map(|index| seed * 1000 + index).collect();
    Attr::dense_i64(Type::tensor(&[100], Type::integer(64)), &numbers).unwrap()
}

fn is_alive(attribute: Attr) -> bool {
    catch_unwind(|| attribute.kind()).is_ok()
}

#[test]
fn spacing_does_not_tell_a_dialects_values_apart() {
    for (first, second) in [
        ("!d.pair<a,b>", "!d.pair< a ,\tb >"),
        ("!d.box<tensor<4 x ? x f32>>", "!d.box<tensor<4x?xf32>>"),
        ("#d.map<k = [1, 2]>", "#d.map<k=[1,\n2]>"),
        ("#d<mode  on>", "#d<mode on>"),
    ] {
        assert_eq!(attribute(first), attribute(second));
    }
    for (first, second) in [
        ("#d<mode on>", "#d<modeon>"),
        ("#d.text<\"a b\">", "#d.text<\"a  b\">"),
        ("#d.list<1 2>", "#d.list<12>"),
    ] {
        assert_ne!(attribute(first), attribute(second));
    }
}

#[test]
fn every_form_of_handle_reads_back() {
    for text in [
        "unit",
        "true",
        "-1 : i64",
        "-170141183460469231731687303715884105728 : i128",
        "1 : i129",
        "0x7FC00001 : f32",
        "1.000000e+00 : f128",
        "tensor<2xi7>",
        "dense<-3> : vector<4xi24>",
        "dense<(1.000000e+00,2.000000e+00)> : tensor<3xcomplex<f64>>",
        "dense<> : tensor<0xi8>",
        "dense<7> : !spirv.arm.tensor<4xi32>",
    ] {
        let value = attribute(text);
        assert_eq!(value.to_string(), text);
        assert_eq!(Attr::new(value.kind()), value);
    }
}

#[test]
fn an_attribute_outlives_its_scope_only_if_something_holds_it() {
    let scope = Scope::open();
    let [freed, leased, kept, inside] = [1, 2, 3, 4].map(large);
    let lasting = Scope::lasting(|| large(5));
    let outer = Attr::array(&[inside; 100]);
    let lease = Lease::from_iter([leased, outer]);
    kept.keep();
    drop(scope);
    assert_eq!(
        [freed, leased, kept, inside, lasting].map(is_alive),
        [false, true, true, true, true]
    );

    let copy = lease.clone();
    drop(lease);
    assert_eq!(leased, large(2));
    assert!(is_alive(inside));
    drop(copy);
    assert_eq!([outer, inside].map(is_alive), [false, false]);
}

#[test]
fn a_freed_handle_never_stands_for_another_attribute() {
    let made_and_freed = |seed| {
        let _scope = Scope::open();
        large(seed)
    };
    let freed: Vec<_> = (10..200).map(made_and_freed).collect();
    let _scope = Scope::open();
    assert!((200..400).map(large).all(|new| !freed.contains(&new)));
}

#[test]
fn what_was_read_stays_readable() {
    let scope = Scope::open();
    let elements = large(6).as_dense().unwrap();
    drop(scope);
    assert_eq!(elements.i64(99), Some(6099));
}

#[test]
fn a_type_keeps_its_encoding() {
    let scope = Scope::open();
    let text = format!("tensor<2xf32, {}>", large(7));
    let ty: Type = text.parse().unwrap();
    drop(scope);
    assert_eq!(ty.to_string(), text);
}
