//! Bare numbers, the built-in sums and Rust snippets, by the rules in `authoring/`.

use drr_ir::{Body, Document, Op, Value};
use drr_runtime::{Driver, Ir, Name, RuleSet};

macro_rules! rules {
    ($($name:ident { $($item:item)* })*) => {$(
        mod $name {
            $($item)*
            include!(concat!(env!("OUT_DIR"), "/", stringify!($name), ".rs"));
        }
    )*};
}

rules! {
    any_width_zero {}
    apint_add {}
    concrete_ir { use super::Analysis; }
    nested_rustcall {}
    numbers {}
    rustpred_let {}
    use_ops {
        #[expect(unused_imports, reason = "it is here to clash with the generated `rt`")]
        use drr_runtime as rt;
        use ops::Add;
        use std::ops;
    }
}

pub struct Options<'a> {
    pub level: u8,
    pub factor: &'a i64,
}

trait Analysis {
    fn known_nonneg(&self, value: Value) -> bool;
}

impl Analysis for Body {
    fn known_nonneg(&self, value: Value) -> bool {
        self.producer_name(value) == Name::new("clif.uextend")
    }
}

/// Rewrites an expression such as `iadd(x, 7):i8`, where `x` is an input, a number an `iconst`, and a type holds for all
/// within its parentheses that have none. It gives the result in the same form, with every constant's type.
fn rewritten(rules: &dyn RuleSet<Body>, expression: &str) -> String {
    let mut lines = Vec::new();
    let (result, ty) = lower(expression, "", &mut lines);
    let text = format!("{}\n\"u.use\"({result}) : ({ty}) -> ()", lines.join("\n"));
    let mut body = Document::parse(&text)
        .unwrap_or_else(|error| panic!("{error}\n{text}"))
        .body;
    Driver::new().rules(rules).run(&mut body).unwrap();
    let last: Op = body.ops().last().unwrap();
    shown(&body, body.operand(last, 0))
}

fn lower(expression: &str, outer: &str, lines: &mut Vec<String>) -> (String, String) {
    let (term, ty) = (expression
        .rsplit_once(':')
        .filter(|(_, ty)| !ty.contains(')')))
    .unwrap_or((expression, outer));
    let (head, arguments) = term
        .strip_suffix(')')
        .and_then(|term| term.split_once('('))
        .unwrap_or((term, ""));
    let (name, attributes) = head
        .split_once('{')
        .map_or((head, String::new()), |(name, rest)| {
            (name, format!("<{{{}>", rest.replace('@', " : ")))
        });
    let mut depth = 0;
    let arguments = arguments.split_terminator(|letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        letter == ',' && depth == 0
    });
    let (operands, types): (Vec<_>, Vec<_>) = arguments
        .map(|argument| lower(argument.trim(), ty, lines))
        .unzip();
    let (result, op) = match name {
        "x" => ("%x".to_owned(), "\"u.x\"()".to_owned()),
        _ if name.parse::<i128>().is_ok() => (
            format!("%{}", lines.len()),
            format!("\"clif.iconst\"() <{{value = {name} : {ty}}}>"),
        ),
        _ => (
            format!("%{}", lines.len()),
            format!("\"clif.{name}\"({}) {attributes}", operands.join(", ")),
        ),
    };
    let line = format!("{result} = {op} : ({}) -> {ty}", types.join(", "));
    if !lines.contains(&line) {
        lines.push(line);
    }
    (result, ty.to_owned())
}

fn shown(body: &Body, value: Value) -> String {
    let op = body.defining_op(value).unwrap();
    let attributes = body.attributes(op).map(|(_, value)| value.to_string());
    let parts: Vec<_> = attributes
        .chain(body.operands(op).map(|operand| shown(body, operand)))
        .collect();
    match body.name(op).as_str().split_once('.').unwrap().1 {
        "x" => "x".to_owned(),
        "iconst" | "const" => parts.concat(),
        name => format!("{name}({})", parts.join(", ")),
    }
}

#[track_caller]
fn check(rules: &dyn RuleSet<Body>, cases: &[(&str, &str)]) {
    let actual: Vec<_> = cases
        .iter()
        .map(|&(input, _)| (input, rewritten(rules, input)))
        .collect();
    let expected: Vec<_> = cases
        .iter()
        .map(|&(input, output)| (input, output.to_owned()))
        .collect();
    let wrong: Vec<_> = actual
        .iter()
        .filter(|case| !expected.contains(case))
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_bare_number_matches_at_any_width() {
    check(
        &numbers::Rules::new(()),
        &[
            ("iadd(x, 0):i1", "x"),
            ("iadd(x, 0):i200", "x"),
            (
                "iadd(x, 18446744073709551616):i128",
                "iadd(x, 18446744073709551616 : i128)",
            ),
            ("bxor(x, 255):i8", "bnot(x)"),
            ("bxor(x, -1):i128", "bnot(x)"),
            ("bxor(x, 255):i16", "bxor(x, 255 : i16)"),
        ],
    );
    check(
        &any_width_zero::Rules::new(()),
        &[("iadd(x, 0):i7", "x"), ("iadd(x, 1):i7", "iadd(x, 1 : i7)")],
    );
}

#[test]
fn a_bare_number_takes_the_type_of_its_place() {
    check(
        &numbers::Rules::new(()),
        &[
            ("isub(x, x):i16", "0 : i16"),
            (
                "icmp{cond = 6@i32}(x:i64, 1:i64):i8",
                "icmp(0 : i32, 0 : i64, ineg(x))",
            ),
            ("uextend(x:i8):i32", "select(x, 1 : i32, 0 : i32)"),
            ("sextend(x:i8):i32", "ishl(1 : i32, 3 : i8)"),
            ("iabs(x):i16", "band(x, 256 : i16)"),
            ("iabs(x):i8", "iabs(x)"),
            ("lane{n = 1@i8}(x):f32", "lane(-1 : i8, x)"),
            (
                "sub(x, const{value = 1.0@f16}()):f16",
                "add(x, -1.000000e+00 : f16)",
            ),
            (
                "sub(x, const{value = 1.5@f16}()):f16",
                "sub(x, 1.500000e+00 : f16)",
            ),
            (
                "sub(x, const{value = dense<1>@vector<4xi8>}()):vector<4xi8>",
                "add(x, dense<-1> : vector<4xi8>)",
            ),
            ("sub(x, const{value = 1@ui8}()):ui8", "sub(x, 1 : ui8)"),
        ],
    );
}

#[test]
fn the_built_in_sums_nest_and_fail_without_an_answer() {
    check(
        &numbers::Rules::new(()),
        &[
            ("imul(16, 17):i8", "16 : i8"),
            (
                "imul(18446744073709551616, 3):i128",
                "55340232221128654848 : i128",
            ),
            (
                "mul(x, const{value = dense<8>@vector<2xi16>}()):vector<2xi16>",
                "shl(x, dense<3> : vector<2xi16>)",
            ),
            (
                "mul(x, const{value = 8@index}()):index",
                "shl(x, 3 : index)",
            ),
            (
                "mul(x, const{value = 8.0@f32}()):f32",
                "mul(x, 8.000000e+00 : f32)",
            ),
            ("urem(x, 128):i8", "band(x, 127 : i8)"),
            ("ushr(ushr(x, 3:i8), 4:i8):i16", "ushr(x, 7 : i8)"),
            (
                "ushr(ushr(x, 8:i8), 8:i8):i16",
                "ushr(ushr(x, 8 : i8), 8 : i8)",
            ),
            ("smin(x, x):i32", "sshr(x, 31 : i32)"),
            ("sdiv(-7, 2):i8", "-3 : i8"),
            ("sdiv(-128, -1):i8", "sdiv(-128 : i8, -1 : i8)"),
            ("sdiv(1, 0):i8", "sdiv(1 : i8, 0 : i8)"),
        ],
    );
}

#[test]
fn rust_snippets_name_symbols_and_nest() {
    check(
        &numbers::Rules::new(()),
        &[
            ("umax(3, 4):i8", "13 : i8"),
            ("umax(3, 3):i8", "umax(3 : i8, 3 : i8)"),
        ],
    );
    check(
        &apint_add::Rules::new(()),
        &[("iadd(200, 100):i8", "44 : i8")],
    );
    check(
        &nested_rustcall::Rules::new(()),
        &[("isub(x, 5):i8", "iadd(x, 7 : i8)")],
    );
    check(
        &rustpred_let::Rules::new(()),
        &[("ineg(4):i8", "4 : i8"), ("ineg(3):i8", "ineg(3 : i8)")],
    );
    check(&use_ops::Rules::new(()), &[("ineg(4):i8", "5 : i8")]);
}

#[test]
fn rust_snippets_reach_the_authors_ir_and_state() {
    let rules = |level| concrete_ir::Rules::new(Options { level, factor: &-1 });
    check(
        &rules(2),
        &[
            ("iabs(uextend(x:i8)):i16", "uextend(x)"),
            ("iabs(x):i8", "iabs(x)"),
            ("ineg(x):i8", "imul(x, -1 : i8)"),
        ],
    );
    check(&rules(1), &[("ineg(x):i8", "ineg(x)")]);
}

/// rustc prints the line of an error, and so the comment on it.
#[test]
fn each_line_of_a_snippet_says_where_it_is_written() {
    let line = |code: &'static str, part| code.lines().rfind(|line| line.contains(part)).unwrap();
    let broken = include_str!(concat!(env!("OUT_DIR"), "/rustc_error.rs"));
    assert!(line(broken, "is_power_of_two").ends_with("// rustc_error.td:2"));
    let written = include_str!("../authoring/numbers.td")
        .lines()
        .position(|line| line.contains("&a * &a"));
    let place = format!("// numbers.td:{}", written.unwrap() + 1);
    assert!(
        line(
            include_str!(concat!(env!("OUT_DIR"), "/numbers.rs")),
            "&a * &a"
        )
        .ends_with(&place)
    );
}
