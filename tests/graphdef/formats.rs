//! GraphDefs under other names, in other encodings, and inside other files.

use std::fs::{self, File};
use std::process::Command;

use super::{DECOMPOSE, DRR, Scratch, data};

fn momentum() -> String {
    fs::read_to_string(data("cases/momentum.pbtxt")).unwrap()
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(bytes)
        .collect()
}

/// A field that holds a short message.
fn field(number: u8, content: &[u8]) -> Vec<u8> {
    [
        &[number << 3 | 2, u8::try_from(content.len()).unwrap()],
        content,
    ]
    .concat()
}

#[test]
fn a_graph_reads_the_same_however_it_is_named_and_saved() {
    let (clean, text) = (Scratch::with_momentum(), momentum());
    let expected = clean.convert(DECOMPOSE, "in.pbtxt", "out.pb");
    for (name, content) in [
        ("in.pb.txt", text.clone().into_bytes()),
        ("in.graphdef", text.clone().into_bytes()),
        (
            "in.graphdef",
            clean.convert("--rules=", "in.pbtxt", "in.pb"),
        ),
        ("in.pbtxt", [b"# gr\xf6\xdfe\n", text.as_bytes()].concat()),
        ("in.pbtxt", utf16(&text, u16::to_le_bytes)),
        ("graph", utf16(&text, u16::to_be_bytes)),
    ] {
        assert_eq!(
            Scratch::with(name, content).convert(DECOMPOSE, name, "out.pb"),
            expected,
            "{name}"
        );
    }
}

#[test]
fn standard_input_is_read_in_both_formats() {
    let scratch = Scratch::with_momentum();
    scratch.convert("--rules=", "in.pbtxt", "in.pb");
    for name in ["in.pb", "in.pbtxt"] {
        let input = File::open(scratch.0.path().join(name)).unwrap();
        let output = Command::new(DRR)
            .args(["opt", DECOMPOSE, "-"])
            .stdin(input)
            .output();
        assert_eq!(
            output.unwrap().stdout,
            scratch.convert(DECOMPOSE, name, name)
        );
    }
}

#[test]
fn a_string_that_is_not_text_is_refused() {
    let message = "in.pbtxt:1:17: error: this string is not UTF-8; save the file as UTF-8, or write the byte as \\ooo
  node { name: 'gr\u{fffd}n' op: 'A' }
                  ^
";
    let scratch = Scratch::with("in.pbtxt", b"node { name: 'gr\xfcn' op: 'A' }");
    assert_eq!(scratch.run(&["in.pbtxt"]), (1, message.to_owned()));
}

#[test]
fn a_file_that_holds_a_graph_is_refused_by_its_name() {
    let graph = field(1, &[field(1, b"a"), field(2, b"NoOp")].concat());
    let meta_graph = [field(1, &field(2, b"")), field(2, &graph)].concat();
    let saved_model = [&[1 << 3, 1], &field(2, &meta_graph)[..]].concat();
    let (meta, saved) = (
        ("MetaGraph", "graph_def"),
        ("SavedModel", "meta_graphs[0].graph_def"),
    );
    for (name, content, place, (kind, path)) in [
        ("model.meta", &meta_graph[..], "", meta),
        ("model.pb", &meta_graph, "", meta),
        ("model.meta", b"meta_info_def {}", ":1:1", meta),
        ("saved_model.pb", &saved_model, "", saved),
        (
            "saved_model.pbtxt",
            b"saved_model_schema_version: 1",
            ":1:1",
            saved,
        ),
    ] {
        let (status, text) = Scratch::with(name, content).run(&[name]);
        let message = format!(
            "{name}{place}: error: this is a {kind}, not a GraphDef; \
             parse it in Python and save its `{path}` with `tf.io.write_graph`"
        );
        assert_eq!((status, text.lines().next()), (1, Some(&*message)));
    }
}
