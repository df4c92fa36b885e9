//! Any bytes are refused with a message, or give a program whose text reads back as itself.
//!
//! ```sh
//! mkdir -p fuzz/corpus/mlir
//! cargo fuzz run -s none mlir fuzz/corpus/mlir crates/drr-ir/tests/text/canonical
//! ```

#![no_main]

use drr_ir::{Document, SourceText, Syntax};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let document = match Document::parse(input) {
        Ok(document) => document,
        Err(error) => {
            assert!(SourceText::new("input", input).render(&error).len() < 4096);
            return;
        }
    };
    let expected = document.to_text(Syntax::Generic);
    for text in [&expected, &document.to_text(Syntax::Short)] {
        let again = Document::parse(text).unwrap_or_else(|error| panic!("{error} in\n{text}"));
        assert_eq!(module(&again.to_text(Syntax::Generic)), module(&expected));
    }
});

/// The text after the alias definitions. An unused one may go at the second reading.
fn module(text: &str) -> &str {
    &text[text.find("\"builtin.module\"").expect("there is a module")..]
}
