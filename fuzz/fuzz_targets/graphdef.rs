//! Any bytes, as text and as binary, are refused with a message, or give a GraphDef that can be
//! rewritten and written, and whose output reads back.
//!
//! ```sh
//! mkdir -p fuzz/corpus/graphdef
//! cargo fuzz run -s none graphdef fuzz/corpus/graphdef tests/graphdef/cases
//! ```

#![no_main]

use drr_graphdef::{Graph, GraphDef};
use drr_runtime::{Driver, Ir, Pattern};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let text = str::from_utf8(input).ok().map(GraphDef::from_text);
    for outcome in text
        .into_iter()
        .chain([GraphDef::from_binary(input.to_vec())])
    {
        match outcome {
            Ok(file) => rewrite_and_reread(file),
            Err(error) => assert!(error.to_string().len() < 8192),
        }
    }
});

fn rewrite_and_reread(mut file: GraphDef) {
    for graph in file.graphs_mut() {
        let driver = Driver::new().pattern(scramble()).max_rewrites(40);
        // The rule never ends, so the driver may stop it before the limit does.
        let _ = driver.run(graph);
    }
    let (mut binary, mut text) = (Vec::new(), Vec::new());
    file.write_binary(&mut binary).unwrap();
    GraphDef::from_binary(binary).unwrap();
    if file.write_text(&mut text).is_ok() {
        // A binary file may repeat a field that text may not.
        let _ = GraphDef::from_text(str::from_utf8(&text).unwrap());
    }
}

/// Replaces a node by its first input or by a copy, which on some turns goes round a producer.
fn scramble() -> Pattern<'static, Graph> {
    Pattern::<Graph>::any_op("scramble", |rewriter, op| {
        rewriter
            .name(op)
            .as_str()
            .starts_with("tf.")
            .then_some(())?;
        let turn = rewriter.op_index(op) % 4;
        let mut operands: Vec<_> = rewriter.operands(op).collect();
        let types: Vec<_> = rewriter
            .results(op)
            .map(|value| rewriter.value_type(value))
            .collect();
        if turn == 0 && types == [rewriter.value_type(*operands.first()?)] {
            return rewriter.replace_root(&operands[..1]);
        }
        if turn == 1 {
            let producer = rewriter.defining_op(*operands.first()?)?;
            rewriter
                .name(producer)
                .as_str()
                .starts_with("tf.")
                .then_some(())?;
            operands[0] = rewriter.operands(producer).next()?;
        }
        let attributes: Vec<_> = rewriter.attributes(op).collect();
        let copy = rewriter.create(rewriter.name(op), (), &operands, &attributes, &types)?;
        let results: Vec<_> = rewriter.results(copy).collect();
        rewriter.replace_root(&results)
    })
}
