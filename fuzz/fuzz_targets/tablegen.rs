//! Any text loads without a panic, and what comes out can be printed.
#![no_main]

use drr_tablegen::{Options, load};

libfuzzer_sys::fuzz_target!(|text: &str| {
    // Includes would read whatever files the fuzzer names.
    if text.contains("include") {
        return;
    }
    let options = Options {
        overlays: vec![("input.td".into(), text.to_owned())],
        ..Options::default()
    };
    let loaded = load("input.td".as_ref(), &options);
    for diagnostic in &loaded.diagnostics {
        for label in &diagnostic.labels {
            loaded.sources.slice(label.span);
        }
        diagnostic.to_json(&loaded.sources);
    }
    loaded.records.write_json(&mut std::io::sink()).unwrap();
});
