//! Any text as a snippet is translated, becomes a helper or is refused with a message, and the output is Rust.
//!
//! ```sh
//! mkdir -p fuzz/corpus/snippet
//! sed -n 's/ ==> .*//p' tests/snippets/cases/*.txt | split -l 1 -a 3 - fuzz/corpus/snippet/
//! cargo fuzz run -s none snippet
//! ```

#![no_main]

use std::collections::BTreeSet;

use drr_frontend::snippet::{Param, Placeholder, Request, Role, Snippets, Ty};
use drr_tablegen::{Loaded, Options, load};

thread_local! {
    static DIALECT: Loaded = {
        let text = include_str!("../../tests/snippets/cases/dialect.td");
        let options = Options {
            builtin_files: drr_frontend::builtin::FILES,
            overlays: vec![("dialect.td".into(), text.to_owned())],
            ..Options::default()
        };
        load("dialect.td".as_ref(), &options)
    };
}

libfuzzer_sys::fuzz_target!(|code: &str| DIALECT.with(|dialect| translate(dialect, code)));

fn translate(dialect: &Loaded, code: &str) {
    let mut snippets = Snippets::new(&dialect.records, &dialect.sources);
    let mut used = BTreeSet::new();
    let kinds = [
        ("Cpp", Ty::Value, None),
        ("Cpp", Ty::Type, None),
        ("Cpp", Ty::Attr, Some("IntegerAttr")),
        ("Cpp", Ty::Attr.nullable(), Some("DenseI64ArrayAttr")),
        ("Rust", Ty::Value, None),
    ];
    for (owner, ty, class) in kinds {
        let param = |placeholder, ty| Param {
            placeholder,
            ty,
            class: class.map(str::to_owned),
            name: None,
        };
        let numbered = (0..5).map(|index| param(Placeholder::Index(index), ty.clone()));
        let params = numbered
            .chain([param(Placeholder::Loc, Ty::Location)])
            .collect();
        let owner = dialect.records.get(owner).unwrap();
        used.extend(snippets.translate(Request {
            code,
            owner,
            span: owner.span(),
            params,
            role: Role::Rewrite(None),
            slot: None,
        }));
    }
    let tokens = drr_codegen::snippet::items(&snippets.finish(), &used);
    syn::parse2::<syn::File>(tokens).unwrap();
}
