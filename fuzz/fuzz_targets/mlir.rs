//! Any bytes are refused with a message, or give a program whose text reads back as itself.
//!
//! It knows the standard dialects, the one that uses every directive of `assemblyFormat`, and every
//! hook that drr brings. `DRR_FUZZ_DIALECTS` and `DRR_FUZZ_INCLUDES` add `.td` files and their include
//! folders, as lists like `PATH`.
//!
//! ```sh
//! mkdir -p fuzz/corpus/mlir
//! cargo fuzz run -s none mlir fuzz/corpus/mlir crates/drr-ir/tests/text/canonical tests/peer/formats tests/opt/syntax
//! ```

#![no_main]

use std::sync::LazyLock;

use drr_ir::syntax::Registry;
use drr_ir::{SourceText, Syntax};

static REGISTRY: LazyLock<Registry> = LazyLock::new(|| {
    let mut registry = drr_peer::forms::registry();
    for table in include!(concat!(env!("OUT_DIR"), "/tables.rs")) {
        registry.add_dialect(table);
    }
    drr::add_syntax(&mut registry);
    registry
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let document = match REGISTRY.parse(input) {
        Ok(document) => document,
        Err(error) => {
            assert!(SourceText::new("input", input).render(&error).len() < 4096);
            return;
        }
    };
    let expected = REGISTRY.to_text(&document, Syntax::Generic);
    for text in [&expected, &REGISTRY.to_text(&document, Syntax::Short)] {
        let again = REGISTRY
            .parse(text)
            .unwrap_or_else(|error| panic!("{error} in\n{text}"));
        assert_eq!(
            module(&REGISTRY.to_text(&again, Syntax::Generic)),
            module(&expected)
        );
    }
});

/// The text after the alias definitions. An unused one may go at the second reading.
fn module(text: &str) -> &str {
    &text[text.find("\"builtin.module\"").expect("there is a module")..]
}
