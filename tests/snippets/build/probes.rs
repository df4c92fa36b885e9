//! Writes each probe twice: as C++ for g++, and as the Rust that drr translates it to.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::fs;

use drr_codegen::snippet::{call, items};
use drr_frontend::snippet::{FunctionId, Param, Placeholder, Request, Role, Snippets, Ty};
use drr_tablegen::Record;
use proc_macro2::TokenStream;
use quote::quote;

use crate::calls::{self, Probe};
use crate::{generate_dialect, kind, load, write, write_rust, Outcome, API_TABLE};

pub fn generate() -> Outcome<()> {
    let table = fs::read_to_string(API_TABLE)?;
    let probes = calls::probes(&table, &fs::read_to_string("table/calls.txt")?)?;
    generate_dialect("table/dialect.td", "dialect.rs")?;
    write("probes.inc", &cpp(&probes)?)?;
    write_rust("probes.rs", rust(&probes)?)
}

fn cpp(probes: &[Probe]) -> Outcome<String> {
    let mut text = String::new();
    for (number, probe) in probes.iter().enumerate() {
        write!(text, "static void probe{number}() {{")?;
        if probe.edits {
            text.push_str(" Scratch scratch;");
        }
        for (position, input) in probe.inputs.iter().enumerate() {
            write!(
                text,
                " auto ${position} = input<{}>({position});",
                kind::cpp_type(input)
            )?;
        }
        for precondition in &probe.preconditions {
            write!(text, " require(bool({precondition}));")?;
        }
        for limit in &probe.limits {
            write!(text, " limit({limit});")?;
        }
        writeln!(text, " show({}); }}", probe.cpp_code)?;
    }
    text.push_str("static void (*const probes[])() = {");
    (0..probes.len()).try_for_each(|number| write!(text, "probe{number},"))?;
    Ok(text + "};\n")
}

fn rust(probes: &[Probe]) -> Outcome<TokenStream> {
    let loaded = load("table/dialect.td")?;
    let owner = loaded
        .records
        .get("Cpp")
        .ok_or("dialect.td defines the owner")?;
    let mut snippets = Snippets::new(&loaded.records, &loaded.sources);
    let (mut functions, mut problems) = (Vec::new(), Vec::new());
    for probe in probes {
        let function = translate(&mut snippets, owner, probe)?;
        let is_translated = !snippets.function(function).needs_helper();
        if !is_translated && !probe.is_variant {
            problems.push(format!(
                "`{}` is not translated for {:?}",
                probe.code, probe.inputs
            ));
        }
        functions.push(is_translated.then_some(function));
    }
    if !problems.is_empty() {
        return Err(problems.join("\n").into());
    }
    let library = snippets.finish();
    let entries = probes.iter().zip(&functions).map(|(probe, function)| {
        let arguments = probe.inputs.iter().enumerate().map(|(position, input)| {
            match kind::ty(input) {
                Ty::List(_) => quote!(&case.input::<rt::api::List<_>>(#position)),
                Ty::ApInt => quote!(case.input::<rt::ApInt>(#position)),
                Ty::Nullable(inner) if inner.item().is_some() => quote!(case.input::<Option<rt::api::List<_>>>(#position)),
                _ => quote!(case.input(#position)),
            }
        });
        let arguments: Vec<_> = arguments.collect();
        let run = function.map_or(quote!(None), |function| {
            let call = call(&library, function, quote!(rewriter), quote!(), &arguments);
            quote!(Some(|rewriter, case| case.show(#call, rewriter)))
        });
        let Probe { line, inputs, code, small, edits, .. } = probe;
        quote!(Probe { line: #line, inputs: &[#(#inputs),*], code: #code, small: &[#(#small),*], edits: #edits, run: #run })
    });
    let used: BTreeSet<FunctionId> = functions.iter().flatten().copied().collect();
    let items = items(&library, &used);
    Ok(quote!(#items #[allow(clippy::redundant_clone)] static PROBES: &[Probe] = &[#(#entries),*];))
}

fn translate<'r>(
    snippets: &mut Snippets<'r>,
    owner: Record<'r>,
    probe: &Probe,
) -> Outcome<FunctionId> {
    let param = |(position, input): (usize, &String)| Param {
        placeholder: Placeholder::Index(position),
        ty: kind::ty(input),
        class: kind::class(input).map(str::to_owned),
        name: None,
    };
    let request = Request {
        code: &probe.code,
        owner,
        span: owner.span(),
        params: probe.inputs.iter().enumerate().map(param).collect(),
        role: Role::Rewrite(None),
        slot: None,
    };
    let function = snippets.translate(request);
    Ok(function.map_err(|error| format!("{}: {}", probe.code, error.message))?)
}
