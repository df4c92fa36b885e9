//! Text as printers space it is read by shortcuts, which must agree with the reading token by token.

use drr_ir::Syntax;

use crate::reprint;

/// The program, or the message without its place.
fn outcome(text: &str) -> Result<String, String> {
    let message = |error: String| {
        error
            .lines()
            .next()
            .unwrap()
            .split_once(" error: ")
            .unwrap()
            .1
            .to_owned()
    };
    reprint(text, Syntax::Generic).map_err(message)
}

#[test]
fn an_integer_means_the_same_however_it_is_spaced() {
    let magnitudes = (0..66).flat_map(|bits| [(1_u128 << bits) - 1, 1 << bits, (1 << bits) + 1]);
    let decimals = (0..20).flat_map(|power| [10_u128.pow(power) - 1, 10_u128.pow(power)]);
    for magnitude in magnitudes.chain(decimals) {
        for ty in [
            "i1", "i2", "i8", "i24", "i63", "i64", "i65", "i128", "ui8", "index", "f32",
        ] {
            for sign in ["", "-", "00"] {
                let op = |gap| {
                    format!(r#""a"() {{b{gap}={gap}{sign}{magnitude}{gap}:{gap}{ty}}} : () -> ()"#)
                };
                assert_eq!(outcome(&op(" ")), outcome(&op("\t")), "{}", op(" "));
            }
        }
    }
}

#[test]
fn integers_in_a_dictionary_are_sorted_and_named_once() {
    let op = |entries| outcome(&format!(r#""a"() {{{entries}}} : () -> ()"#));
    assert_eq!(op("b = 1 : i8, a = 2 : i8"), op("a = 2 : i8, b = 1 : i8"));
    assert_eq!(
        op("a = 1 : i8, a = 2 : i8"),
        Err("the attribute `a` is given twice".into())
    );
}

#[test]
fn values_may_have_any_numbers_in_any_order() {
    let program = |names: &[&str]| {
        let link = |pair: &[&str]| format!("%{} = \"a\"(%{}) : (i8) -> i8\n", pair[1], pair[0]);
        let all = Vec::from_iter(names.iter().map(|name| format!("%{name}"))).join(", ");
        let types = vec!["i8"; names.len()].join(", ");
        let links = String::from_iter(names.windows(2).map(link));
        outcome(&format!(
            "%{} = \"a\"() : () -> i8\n{links}\"b\"({all}) : ({types}) -> ()",
            names[0]
        ))
    };
    let odd = [
        "70",
        "1",
        "01",
        "200",
        "9999999",
        "10000000",
        "0",
        "arg1",
        "arg01",
        "arg",
        "arg1x",
        "arg12345678",
        "4294967297",
    ];
    // These reach the place of 200, which was too far ahead to be kept with its neighbours.
    let run = Vec::from_iter((71..200).chain(201..210).map(|number| number.to_string()));
    let mut names = Vec::from_iter(odd.into_iter().chain(run.iter().map(String::as_str)));
    let plain = Vec::from_iter((0..names.len()).map(|number| format!("v{number}")));
    assert_eq!(
        program(&names),
        Ok(program(&Vec::from_iter(plain.iter().map(String::as_str))).unwrap())
    );
    for name in odd {
        names.push(name);
        assert_eq!(program(&names), Err(format!("`%{name}` is defined twice")));
        names.pop();
    }
}

#[test]
fn a_signature_that_came_before_is_still_checked() {
    let after = |last| {
        outcome(&format!(
            "%0 = \"a\"() : () -> i8\n%1 = \"a\"() : () -> i16\n%2 = \"b\"(%0) : (i8) -> i1\n%3 = \"b\"{last}\n"
        ))
    };
    assert!(
        after("(%0) : (i8) -> i16")
            .unwrap()
            .contains("%3 = \"b\"(%0) : (i8) -> i16\n")
    );
    assert_eq!(
        after("(%1) : (i8) -> i1"),
        Err("`%1` is used as `i8`, but its type is `i16`".into())
    );
}
