//! Snippets that are too large to keep as cases. The others are in `tests/snippets`.

use drr_tablegen::{Options, load};

use super::{Param, Placeholder, Request, Role, Snippets, Ty};

const OWNERS: &str = "class RustCall; def Cpp; def Rust : RustCall;";

/// Whether the snippet needs a helper, or the code of its error.
fn outcome(owner: &str, code: &str) -> Result<bool, &'static str> {
    let options = Options {
        overlays: vec![("owners.td".into(), OWNERS.to_owned())],
        ..Options::default()
    };
    let loaded = load("owners.td".as_ref(), &options);
    let owner = loaded.records.get(owner).unwrap();
    let params = vec![Param {
        placeholder: Placeholder::Index(0),
        ty: Ty::I64,
        class: None,
        name: None,
    }];
    let mut snippets = Snippets::new(&loaded.records, &loaded.sources);
    let id = snippets.translate(Request {
        code,
        owner,
        span: owner.span(),
        params,
        role: Role::Predicate,
        slot: None,
    });
    id.map(|id| snippets.function(id).needs_helper())
        .map_err(|error| error.code)
}

fn nested(open: &str, inner: &str, close: &str, depth: usize) -> String {
    format!("{}{inner}{}", open.repeat(depth), close.repeat(depth))
}

#[test]
fn deep_cpp_becomes_a_helper() {
    let shapes = [
        ("(", "$0", ")"),
        ("!", "$0", ""),
        ("(int)", "$0", ""),
        ("", "$0", " + $0"),
        ("", "$0", ".next()"),
        ("$0 ? 1 : ", "0", ""),
        ("a<", "b", ">"),
        ("a<(b)<", "b", ""),
        ("{", "$0", "}"),
        ("std::abs(", "$0", ")"),
        ("[&] { return ", "$0", "; }()"),
        ("if ($0) ", "return true;", ""),
        ("int x = $0 + 1; ", "x", ""),
        ("if ($0) { if ($0 > 1) return false; } ", "true", ""),
    ];
    for (open, inner, close) in shapes {
        // Around the limits either outcome is right, as long as the stack holds.
        for depth in [20, 31, 47, 62] {
            assert!(outcome("Cpp", &nested(open, inner, close, depth)).is_ok());
        }
        for depth in [1_000, 50_000] {
            assert_eq!(
                outcome("Cpp", &nested(open, inner, close, depth)),
                Ok(true),
                "{open}{inner}{close}"
            );
        }
    }
}

#[test]
fn a_lambda_that_calls_itself_becomes_a_helper() {
    assert_eq!(
        outcome("Cpp", "auto f = [](auto g) { return g(g) && g(g); }; f(f)"),
        Ok(true)
    );
}

#[test]
fn long_chains_of_alternatives_are_translated() {
    assert_eq!(
        outcome("Cpp", &nested("$0 == 1 || ", "$0 == 2", "", 2_000)),
        Ok(false)
    );
}

#[test]
fn deep_rust_is_refused() {
    for (open, close) in [
        ("(", ")"),
        ("!", ""),
        ("", " + 1"),
        ("|x| ", ""),
        ("return ", ""),
        ("x = ", ""),
    ] {
        assert_eq!(outcome("Rust", &nested(open, "true", close, 10)), Ok(false));
        assert_eq!(
            outcome("Rust", &nested(open, "true", close, 5_000)),
            Err("rust-syntax")
        );
    }
}
