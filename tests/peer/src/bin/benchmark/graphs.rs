//! Large GraphDefs in the binary format.

use prost::encoding::{bytes, uint64};

const DT_FLOAT: u64 = 1;

/// `count` variables, to each of which a constant of `size` floats is added.
pub fn accumulations(count: usize, size: usize) -> Vec<u8> {
    let content: Vec<_> = (0..size)
        .flat_map(|index| (index as f32).to_le_bytes())
        .collect();
    let shape = field(2, number(1, size as u64));
    let tensor = [number(1, DT_FLOAT), field(2, &shape), field(4, content)].concat();
    let dtype = attribute("dtype", number(6, DT_FLOAT));
    let (shape, value) = (
        attribute("shape", field(7, shape)),
        attribute("value", field(8, tensor)),
    );
    let nodes = (0..count).flat_map(|index| {
        let (variable, constant) = (format!("variable{index}"), format!("constant{index}"));
        let inputs = [field(3, &variable), field(3, &constant)].concat();
        [
            node(&variable, "VarHandleOp", [&dtype, &shape]),
            node(&constant, "Const", [&dtype, &value]),
            node(
                &format!("add{index}"),
                "AssignAddVariableOp",
                [&inputs, &dtype],
            ),
        ]
    });
    nodes.flatten().collect()
}

fn node(name: &str, op: &str, [first, second]: [&[u8]; 2]) -> Vec<u8> {
    field(1, [&field(1, name), &field(2, op), first, second].concat())
}

fn attribute(name: &str, value: Vec<u8>) -> Vec<u8> {
    field(5, [field(1, name), field(2, value)].concat())
}

fn field(tag: u32, content: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoded = Vec::new();
    bytes::encode(tag, &content.as_ref().to_vec(), &mut encoded);
    encoded
}

fn number(tag: u32, value: u64) -> Vec<u8> {
    let mut encoded = Vec::new();
    uint64::encode(tag, &value, &mut encoded);
    encoded
}
