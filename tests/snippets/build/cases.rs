//! Translates every case in `cases/*.txt`.
//!
//! A case is a line `SNIPPET ==> OUTCOME`. A line `given A ; B` sets `$0`, `$1`, … for the cases after it. Each is
//! `%N` (operand N of the last op in `cases/input.mlir`), `%*` (all of them), `Type TEXT`, or a C++ class and an
//! attribute's text or `null`.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use drr_codegen::snippet::{call, items};
use drr_frontend::snippet::{FunctionId, Param, Placeholder, Request, Role, Snippets, Ty};
use proc_macro2::TokenStream;
use quote::quote;

use crate::{generate_dialect, load, write_rust, Outcome};

struct Case {
    line: String,
    expected: String,
    function: FunctionId,
    arguments: Vec<TokenStream>,
}

pub fn generate() -> Outcome<()> {
    generate_dialect("cases/dialect.td", "cases_dialect.rs")?;
    let loaded = load("cases/dialect.td")?;
    let mut snippets = Snippets::new(&loaded.records, &loaded.sources);
    let mut used = BTreeSet::new();

    let mut paths: Vec<PathBuf> = fs::read_dir("cases")?
        .map(|entry| Ok(entry?.path()))
        .collect::<Outcome<_>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "txt"));
    paths.sort();
    let mut cases = Vec::new();
    for path in paths {
        let mut given = String::new();
        for line in fs::read_to_string(path)?.lines() {
            if let Some(arguments) = line.strip_prefix("given ") {
                given = arguments.to_owned();
            } else if let Some((code, expected)) = line.split_once(" ==> ") {
                let (params, arguments) = inputs(&given);
                let (owner, code) = code
                    .strip_prefix("rust ")
                    .map_or(("Cpp", code), |code| ("Rust", code));
                let owner = loaded
                    .records
                    .get(owner)
                    .ok_or("dialect.td defines the owners")?;
                let request = Request {
                    code,
                    owner,
                    span: owner.span(),
                    params,
                    role: Role::Rewrite(None),
                    slot: None,
                };
                let function = snippets
                    .translate(request)
                    .map_err(|error| format!("{line}: {}", error.message))?;
                cases.push(Case {
                    line: format!("{code}  [given {given}]"),
                    expected: expected.to_owned(),
                    function,
                    arguments,
                });
            } else if !line.is_empty() && !line.starts_with('#') {
                return Err(format!("this line is no case: {line}").into());
            }
        }
    }

    let library = snippets.finish();
    let cases = cases.iter().map(|Case { line, expected, function, arguments }| {
        let helpers = library.helpers(&BTreeSet::from([*function]));
        if !helpers.is_empty() {
            let names: Vec<&str> = helpers.iter().map(|helper| helper.name.as_str()).collect();
            let outcome = format!("helper {}", names.join(", "));
            return quote!((#line, #expected, |_, _| #outcome.to_owned()));
        }
        used.insert(*function);
        let call = call(&library, *function, quote!(rewriter), quote!(), arguments);
        quote!((#line, #expected, |rewriter, values| #call.map_or("fails".to_owned(), |result| result.show(rewriter))))
    });
    let cases: Vec<TokenStream> = cases.collect();
    let items = items(&library, &used);
    write_rust(
        "cases.rs",
        quote!(#items #[allow(unused_variables)] const CASES: &[Case] = &[#(#cases),*];),
    )
}

/// The parameters that a `given` line declares, after `$_loc`, and the code that gives each its value.
fn inputs(given: &str) -> (Vec<Param>, Vec<TokenStream>) {
    let location = (
        Placeholder::Loc,
        (Ty::Location, None, quote!(Default::default())),
    );
    let numbered = given
        .split_terminator(" ; ")
        .enumerate()
        .map(|(index, text)| (Placeholder::Index(index), input(text)));
    std::iter::once(location)
        .chain(numbered)
        .map(|(placeholder, (ty, class, value))| {
            (
                Param {
                    placeholder,
                    ty,
                    class,
                    name: None,
                },
                value,
            )
        })
        .unzip()
}

fn input(text: &str) -> (Ty, Option<String>, TokenStream) {
    match text.split_once(' ') {
        Some(("Type", text)) => (Ty::Type, None, quote!(drr_ir::parse_type(#text).unwrap())),
        Some((class, "null")) => (Ty::Attr.nullable(), Some(class.to_owned()), quote!(None)),
        Some((class, text)) => (
            Ty::Attr,
            Some(class.to_owned()),
            quote!(drr_ir::parse_attribute(#text).unwrap()),
        ),
        None => match text[1..].parse::<usize>() {
            Ok(index) => (Ty::Value, None, quote!(values[#index])),
            Err(_) => (Ty::Value.list(), None, quote!(values)),
        },
    }
}
