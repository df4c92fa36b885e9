//! `drr-ir` has the tables of four dialects checked in. They must be what the compiler gives today.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use drr_codegen::generate;
use drr_frontend::{Options, analyze};
use proc_macro2::{Group, TokenStream, TokenTree};
use quote::ToTokens;
use syn::Item;

const DIALECTS: [(&str, &str); 4] = [
    ("arith", "Arith/IR/ArithOps.td"),
    ("cf", "ControlFlow/IR/ControlFlowOps.td"),
    ("func", "Func/IR/FuncOps.td"),
    ("scf", "SCF/IR/SCFOps.td"),
];
const UPDATE: &str = "INSTA_UPDATE=always cargo test -p drr-codegen";

#[test]
fn the_tables_in_drr_ir_are_fresh() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../drr-ir/src/dialects/tables");
    for (name, file) in DIALECTS {
        let text = format!(
            "// @generated from {file} by `{UPDATE}`.\n\n{}",
            table(name, file)
        );
        let path = folder.join(format!("{name}.rs"));
        if std::env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
            fs::write(&path, &text).unwrap();
        }
        let is_fresh = fs::read_to_string(&path).is_ok_and(|old| old == text);
        assert!(is_fresh, "{} is stale; run `{UPDATE}`", path.display());
    }
}

/// The generated module, with only what `TABLE` needs.
fn table(name: &str, file: &str) -> String {
    let root = format!("{name}.td");
    let options = Options {
        overlays: vec![(
            root.as_str().into(),
            format!("include \"mlir/Dialect/{file}\""),
        )],
        ..Options::default()
    };
    let analysis = analyze(Path::new(&root), &options);
    let set = analysis.checked().unwrap();
    let tokens = generate(set, &Default::default()).parse().unwrap();
    let mut module: syn::File = syn::parse2(without_constraints(tokens)).unwrap();
    let mut needed = BTreeSet::from(["TABLE".to_owned()]);
    let mut count = 0;
    while std::mem::replace(&mut count, needed.len()) < count {
        add_mentioned(&module.items, &mut needed);
    }
    keep(&mut module.items, &needed);
    // The comments cite lines of the include files, which any edit there would move.
    let text = prettyplease::unparse(&module);
    let lines = text.split_inclusive('\n');
    lines
        .filter(|line| !line.trim_start().starts_with("///"))
        .collect()
}

/// Leaves out each `accepts: …,` and `summary: …,`, which only a verifier reads.
fn without_constraints(tokens: TokenStream) -> TokenStream {
    let mut kept = Vec::new();
    let mut tokens = tokens.into_iter().peekable();
    while let Some(token) = tokens.next() {
        let is_field = matches!(tokens.peek(), Some(TokenTree::Punct(it)) if it.as_char() == ':');
        match token {
            TokenTree::Ident(name) if is_field && (name == "accepts" || name == "summary") => {
                tokens.find(|token| token.to_string() == ",");
            }
            TokenTree::Group(group) => {
                let inside = without_constraints(group.stream());
                kept.push(Group::new(group.delimiter(), inside).into());
            }
            other => kept.push(other),
        }
    }
    TokenStream::from_iter(kept)
}

fn is_needed(item: &Item, needed: &BTreeSet<String>) -> bool {
    let name = match item {
        Item::Const(item) => &item.ident,
        Item::Static(item) => &item.ident,
        Item::Fn(item) => &item.sig.ident,
        _ => return false,
    };
    needed.contains(&name.to_string())
}

fn add_mentioned(items: &[Item], needed: &mut BTreeSet<String>) {
    for item in items {
        match item {
            Item::Mod(module) => add_mentioned(&module.content.as_ref().unwrap().1, needed),
            _ if is_needed(item, needed) => add_names(item.to_token_stream(), needed),
            _ => {}
        }
    }
}

fn add_names(tokens: TokenStream, names: &mut BTreeSet<String>) {
    for token in tokens {
        match token {
            TokenTree::Ident(name) => _ = names.insert(name.to_string()),
            TokenTree::Group(group) => add_names(group.stream(), names),
            _ => {}
        }
    }
}

fn keep(items: &mut Vec<Item>, needed: &BTreeSet<String>) {
    items.retain_mut(|item| match item {
        Item::Use(import) => {
            let mut names = BTreeSet::new();
            add_names(import.tree.to_token_stream(), &mut names);
            !names.contains("INFO")
        }
        Item::Trait(_) => true,
        Item::Mod(module) => {
            let items = &mut module.content.as_mut().unwrap().1;
            keep(items, needed);
            items.iter().any(|item| !matches!(item, Item::Use(_)))
        }
        _ => is_needed(item, needed),
    });
}
