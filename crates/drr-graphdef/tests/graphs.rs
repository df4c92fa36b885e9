//! Reading and writing GraphDefs, and what rules see of them.

use drr_graphdef::{Graph, GraphDef};
use drr_runtime::{Driver, Ir, Pattern};

const EVERY_KIND: &str = include_str!("data/every_kind.pbtxt");

fn text_of(file: &GraphDef) -> String {
    let mut text = Vec::new();
    file.write_text(&mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn binary_of(file: &GraphDef) -> Vec<u8> {
    let mut binary = Vec::new();
    file.write_binary(&mut binary).unwrap();
    binary
}

fn to_binary(text: &str) -> Vec<u8> {
    binary_of(&GraphDef::from_text(text).unwrap())
}

/// A field that holds a short string or message.
fn field(number: u8, content: &[u8]) -> Vec<u8> {
    [
        &[number << 3 | 2, u8::try_from(content.len()).unwrap()],
        content,
    ]
    .concat()
}

/// Replaces each op that rules can see by a copy, and returns how many there were.
fn copy_every_op(file: &mut GraphDef) -> u64 {
    let mut copies = 0;
    for graph in file.graphs_mut() {
        let originals: Vec<_> = graph.ops().collect();
        let copy = Pattern::<Graph>::any_op("copy", |rewriter, op| {
            originals.contains(&op).then_some(())?;
            let operands: Vec<_> = rewriter.operands(op).collect();
            let attributes: Vec<_> = rewriter.attributes(op).collect();
            let types: Vec<_> = rewriter
                .results(op)
                .map(|value| rewriter.value_type(value))
                .collect();
            let copy = rewriter.create(rewriter.name(op), (), &operands, &attributes, &types)?;
            let results: Vec<_> = rewriter.results(copy).collect();
            rewriter.replace_root(&results)
        });
        copies += Driver::new().pattern(copy).run(graph).unwrap().rewrites();
    }
    copies
}

/// Each op that rules can see in the main graph, with its attributes and types.
fn ops_of(text: &str) -> Vec<String> {
    let file = GraphDef::from_text(text).unwrap();
    let graph = &file.graphs()[0];
    let describe = |op| {
        let attributes = graph
            .attributes(op)
            .map(|(name, value)| format!(" {}={value}", name.as_str()));
        let types = graph
            .results(op)
            .map(|value| format!(" -> {}", graph.value_type(value)));
        graph.name(op).as_str().to_owned() + &attributes.chain(types).collect::<String>()
    };
    graph.ops().map(describe).collect()
}

fn constant(data_type: &str, shape: &[i64], elements: &str) -> String {
    let dimensions: String = shape
        .iter()
        .map(|size| format!("dim {{ size: {size} }}"))
        .collect();
    format!(
        "node {{ name: 'c' op: 'Const' attr {{ key: 'dtype' value {{ type: {data_type} }} }}
           attr {{ key: 'value' value {{ tensor {{ dtype: {data_type} tensor_shape {{ {dimensions} }} {elements} }} }} }} }}"
    )
}

#[test]
fn text_survives_the_binary_format() {
    assert_eq!(
        text_of(&GraphDef::from_binary(to_binary(EVERY_KIND)).unwrap()),
        EVERY_KIND
    );
}

#[test]
fn text_means_the_same_however_it_is_saved() {
    let variants = [
        EVERY_KIND.replace('\n', "\r\n"),
        EVERY_KIND.replace("  ", "\t"),
        EVERY_KIND.trim_end().to_owned(),
        EVERY_KIND
            .replace(" {\n", ": < # ünïcode } \" \n")
            .replace("}\n", ">,\n"),
        format!("\u{feff}{EVERY_KIND}"),
    ];
    for variant in variants {
        assert_eq!(text_of(&GraphDef::from_text(&variant).unwrap()), EVERY_KIND);
    }
}

#[test]
fn a_comment_never_hides_the_lines_after_a_carriage_return() {
    let error = GraphDef::from_text("# graph\rnode { name: 'a' op: 'NoOp' }\r")
        .err()
        .unwrap();
    assert_eq!(
        error.to_string(),
        "line 1: a carriage return alone does not end a comment; save the file with LF or CRLF line ends"
    );
}

#[test]
fn every_kind_of_attribute_survives_a_rule() {
    let mut file = GraphDef::from_text(EVERY_KIND).unwrap();
    assert_eq!(copy_every_op(&mut file), 9);
    assert_eq!(text_of(&file), EVERY_KIND);
}

#[test]
fn unknown_fields_survive_in_binary_and_are_refused_in_text() {
    let unknown = [
        field(15, b"later"),
        vec![14 << 3 | 3, 1 << 3, 7, 14 << 3 | 4],
    ]
    .concat();
    let node = |text: &str| field(1, &[&to_binary(text)[2..], &unknown[..]].concat());
    let input = [
        node("node { name: 'a' op: 'Custom' }"),
        unknown.clone(),
        node(&constant("DT_BOOL", &[], "bool_val: true")),
    ]
    .concat();
    let mut file = GraphDef::from_binary(input.clone()).unwrap();
    assert_eq!(copy_every_op(&mut file), 1);
    assert_eq!(binary_of(&file), input);
    assert_eq!(
        file.write_text(Vec::new()).unwrap_err().to_string(),
        "node `a` has no text form: field 15 of NodeDef has no known name; write a .pb file to keep it"
    );
}

#[test]
fn a_tensor_lists_its_elements_in_several_ways() {
    let cases = [
        (
            constant("DT_INT32", &[3], "int_val: [1, -2]"),
            "dense<[1, -2, -2]> : tensor<3xi32>",
        ),
        (constant("DT_INT64", &[2], ""), "dense<0> : tensor<2xi64>"),
        (
            constant("DT_UINT8", &[1 << 40], "int_val: 255"),
            "dense<255> : tensor<1099511627776xui8>",
        ),
        (
            constant("DT_BOOL", &[2], r"tensor_content: '\1\0'"),
            "dense<[true, false]> : tensor<2xi1>",
        ),
    ];
    for (text, value) in cases {
        let ty = value.split_once(" : ").unwrap().1;
        assert_eq!(ops_of(&text), [format!("tf.Const value={value} -> {ty}")]);
    }
}

#[test]
fn rules_do_not_see_a_constant_that_is_large_or_malformed() {
    let large = format!("tensor_content: '{}'", "ab".repeat(10_000));
    for text in [
        constant("DT_INT8", &[20_000], &large),
        constant("DT_INT32", &[1 << 40], "int_val: [1, 2]"),
        constant("DT_INT32", &[1 << 40, 1 << 40], "int_val: 1"),
        constant("DT_INT32", &[-1], "int_val: 1"),
        constant("DT_INT32", &[1], "int_val: [1, 2]"),
        constant("DT_INT8", &[2], "tensor_content: 'a'"),
        constant("DT_VARIANT", &[], "variant_val {}"),
    ] {
        assert_eq!(ops_of(&text), [""; 0]);
    }
}

#[test]
fn types_flow_from_attributes_and_through_handles() {
    let text = "
        node { name: 'read' op: 'ReadVariableOp' input: 'branch:1' attr { key: 'dtype' value { type: DT_HALF } } }
        node { name: 'branch' op: 'Switch' input: ['v', 'custom:7'] attr { key: 'T' value { type: DT_RESOURCE } } }
        node { name: 'v' op: 'VarHandleOp' attr { key: 'dtype' value { type: DT_HALF } }
               attr { key: 'shape' value { shape { dim { size: 2 } dim { size: 1 } } } } }
        node { name: 'custom' op: 'Custom' attr { key: '_output_shapes' value { list { shape { dim { size: 5 } } } } } }
        node { name: 'less' op: 'Less' input: ['read', 'custom'] attr { key: 'T' value { type: DT_HALF } } }
        node { name: 'shape' op: 'Shape' input: 'custom:1' attr { key: 'T' value { type: DT_STRING } } }";
    let expected = [
        "tf.ReadVariableOp -> tensor<2x1xf16>",
        "tf.Less -> tensor<2x5xi1>",
        "tf.Shape -> tensor<?xi32>",
    ];
    assert_eq!(ops_of(text), expected);
}

#[test]
fn rules_do_not_see_a_node_whose_meaning_is_uncertain() {
    let text = "
        node { name: 'v' op: 'VariableV2' }
        node { name: 'reads_reference' op: 'Neg' input: 'v' attr { key: 'T' value { type: DT_FLOAT } } }
        node { name: 'untyped' op: 'Neg' input: 'reads_reference' }
        node { name: 'too_many' op: 'Neg' input: ['untyped', 'untyped'] attr { key: 'T' value { type: DT_FLOAT } } }
        node { name: 'cycle' op: 'Neg' input: 'cycle' attr { key: 'T' value { type: DT_FLOAT } } }";
    assert_eq!(ops_of(text), [""; 0]);
}

#[test]
fn a_long_chain_needs_no_deep_stack() {
    let node = |index: usize| {
        let names = [
            format!("n{index}"),
            "Neg".to_owned(),
            format!("n{}", index + 1),
        ];
        let fields = (1..)
            .zip(names)
            .flat_map(|(number, name)| field(number, name.as_bytes()));
        let float = field(5, &[field(1, b"T"), field(2, &[6 << 3, 1])].concat());
        field(1, &fields.chain(float).collect::<Vec<_>>())
    };
    let last = to_binary("node { name: 'n20000' op: 'Custom' }");
    let file =
        GraphDef::from_binary((0..20_000).flat_map(node).chain(last).collect::<Vec<_>>()).unwrap();
    assert_eq!(file.graphs()[0].ops().count(), 20_000);
}

#[test]
fn bad_text_is_refused_with_its_line() {
    let function =
        |body: &str| format!("library {{ function {{ signature {{ name: 'f' }}\n{body} }} }}");
    let a = "node { name: 'a' op: 'Const' }\n";
    let cases = [
        (
            format!("{a}{a}"),
            "line 2: node `a`: duplicate name: an earlier node has it too",
        ),
        (
            format!("{a}node {{ name: 'b' op: 'Neg' input: 'c:1' }}"),
            "line 2: node `b`: input `c:1` is dangling: no node is named `c`",
        ),
        (
            format!("{a}node {{ name: 'b' op: 'Neg' input: '^c' }}"),
            "line 2: node `b`: input `^c` is dangling: no node is named `c`",
        ),
        (
            format!("{a}node {{ name: 'b' op: 'Neg' input: 'a:1' }}"),
            "line 2: node `b`: input `a:1` names no output of the op `Const`",
        ),
        (
            "node: [{ name: 'a' op: 'A' },\n{ name: 'b' }]".to_owned(),
            "line 2: node `b`: it has no op",
        ),
        (
            format!("{a}node {{ op: 'A' }}"),
            "line 2: a node: it has no name",
        ),
        (
            function("node_def { name: 'n' op: 'Neg' input: 'x' }"),
            "line 2: node `n` of function `f`: input `x` is dangling: no node is named `x`",
        ),
        (
            function("ret { key: 'y' value: 'n:y:0' }"),
            "function `f`: result `n:y:0` is dangling: no node is named `n`",
        ),
        (
            function("control_ret { key: 'y' value: 'n' }"),
            "function `f`: control result `n` is dangling: no node is named `n`",
        ),
        (
            format!("{a}node {{\nname: 'b'\n"),
            "line 3: expected '}' or a field name, but reached end of input",
        ),
        (
            format!("{a}node {{ nmae: 'b' }}"),
            "line 2: field 'nmae' not found for message 'NodeDef'",
        ),
        (
            format!("node {{ experimental_type {}", "{ args ".repeat(200_000)),
            "line 1: messages nest more than 100 deep",
        ),
    ];
    for (text, message) in cases {
        assert_eq!(
            GraphDef::from_text(&text).err().unwrap().to_string(),
            message
        );
    }
}

#[test]
fn bad_binary_is_refused_with_its_offset() {
    let good = to_binary("node { name: 'a' op: 'A' }");
    let cases = [
        (
            [&good[..], &good[..5]].concat(),
            "the file is cut off in the field that starts at byte 8",
        ),
        (
            field(1, &[1 << 3 | 2, 9, b'a']),
            "a node is cut off in the field that starts at byte 2",
        ),
        (
            vec![0, 0],
            "the file is malformed in the field that starts at byte 0",
        ),
        (
            vec![1 << 3, 1],
            "the field at byte 0 should be a node; an ONNX model starts like this, a GraphDef does not",
        ),
        (
            b"node { }".to_vec(),
            "the file is malformed in the field that starts at byte 0; a GraphDef in text is named .pbtxt",
        ),
        (
            field(1, &field(1, b"\xff")),
            "node `\u{fffd}`: its name is not UTF-8",
        ),
    ];
    for (binary, message) in cases {
        assert_eq!(
            GraphDef::from_binary(binary).err().unwrap().to_string(),
            message
        );
    }
}

#[test]
fn a_binary_file_cut_anywhere_is_refused_or_is_a_shorter_graph() {
    let whole = to_binary(EVERY_KIND);
    for length in 0..whole.len() {
        if let Ok(file) = GraphDef::from_binary(whole[..length].to_vec()) {
            let text = text_of(&file);
            assert!(EVERY_KIND.starts_with(&text) && (text.is_empty() || text.ends_with("\n}\n")));
        }
    }
}
