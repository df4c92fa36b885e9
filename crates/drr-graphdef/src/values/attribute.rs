//! `AttrValue`, as the attribute that TensorFlow's MLIR dialect has for it.
//!
//! Whatever has no such form is carried as `#graphdef.encoded<"hex">`, so that a rule can pass on
//! any attribute.

use std::collections::BTreeMap;

use data_encoding::HEXLOWER;
use drr_runtime::{ApFloat, Attr, AttrKind, FloatKind, Name, Type};
use prost::encoding::WireType;

use super::data_type::{DIALECT, DataType};
use super::{shape, tensor};
use crate::proto::schema::{attr_value, list_value, name_attr_list};
use crate::proto::wire::{self, Field, Payload};

const OWN_DIALECT: &str = "graphdef";

pub(crate) fn decode(value: &[u8]) -> Attr {
    decode_known(value).unwrap_or_else(|| {
        Attr::dialect(
            OWN_DIALECT,
            &format!("encoded<\"{}\">", HEXLOWER.encode(value)),
        )
    })
}

pub(crate) fn decode_known(value: &[u8]) -> Option<Attr> {
    let mut fields = wire::try_fields(value);
    let (Some(Ok(field)), None) = (fields.next(), fields.next()) else {
        return None;
    };
    let mut items = Vec::new();
    let Some(list) = field.bytes_of(attr_value::LIST) else {
        decode_items(field, attr_value::FUNC, &mut items)?;
        return items.pop();
    };
    for field in wire::try_fields(list) {
        decode_items(field.ok()?, list_value::FUNC, &mut items)?;
    }
    Some(Attr::array(&items))
}

/// A single value and a list number their fields alike, but for `func_field`.
fn decode_items(field: Field<'_>, func_field: u32, items: &mut Vec<Attr>) -> Option<()> {
    let mut numbers = |wire_type, decode: fn(u64) -> Option<Attr>| {
        field.numbers(wire_type).try_for_each(|bits| {
            items.push(decode(bits?)?);
            Some(())
        })
    };
    let item = match (field.number, field.payload) {
        (attr_value::INT, _) => {
            return numbers(WireType::Varint, |bits| Some(Attr::i64(bits as i64)));
        }
        (attr_value::BOOL, _) => {
            return numbers(WireType::Varint, |bits| Some(Attr::bool(bits != 0)));
        }
        (attr_value::FLOAT, _) => return numbers(WireType::ThirtyTwoBit, decode_float),
        (attr_value::TYPE, _) => return numbers(WireType::Varint, decode_type),
        (attr_value::STRING, Payload::Bytes(bytes)) => Attr::string(bytes),
        (attr_value::SHAPE, Payload::Bytes(bytes)) => shape::to_attribute(bytes),
        (attr_value::TENSOR, Payload::Bytes(bytes)) => tensor::decode(bytes)?,
        (number, Payload::Bytes(bytes)) if number == func_field => decode_function(bytes)?,
        _ => return None,
    };
    items.push(item);
    Some(())
}

fn decode_float(bits: u64) -> Option<Attr> {
    let value = ApFloat::from_bits(FloatKind::F32, bits.into());
    Some(Attr::new(AttrKind::Float {
        ty: Type::f32(),
        value,
    }))
}

fn decode_type(number: u64) -> Option<Attr> {
    Some(Attr::of_type(DataType::from_number(number)?.element_type()))
}

/// A function is a symbol. The attributes that instantiate it travel as a nested name, in hex.
fn decode_function(function: &[u8]) -> Option<Attr> {
    let root = Name::new(str::from_utf8(wire::bytes(function, name_attr_list::NAME)).ok()?);
    let rest: String = wire::fields(function)
        .filter(|field| field.number != name_attr_list::NAME)
        .map(|field| HEXLOWER.encode(field.encoded))
        .collect();
    let nested = (!rest.is_empty()).then(|| Name::new(&rest));
    Some(Attr::new(AttrKind::SymbolRef {
        root,
        nested: nested.as_slice(),
    }))
}

/// `None` if a GraphDef cannot hold `attribute`.
pub(crate) fn encode(attribute: Attr) -> Option<Vec<u8>> {
    if attribute.dialect_mnemonic() == Some((OWN_DIALECT, "encoded")) {
        return HEXLOWER
            .decode(
                attribute
                    .dialect_parameters()?
                    .first()?
                    .trim_matches('"')
                    .as_bytes(),
            )
            .ok();
    }
    let items: Vec<_> = match attribute.kind() {
        AttrKind::Array(items) => items.to_vec(),
        AttrKind::DenseArray(array) => (0..array.len())
            .map(|index| array.attribute(index))
            .collect::<Option<_>>()?,
        _ => {
            let (field, item) = encode_item(attribute, attr_value::FUNC)?;
            let mut out = Vec::new();
            match item {
                Item::Varint(value) => wire::put_varint(&mut out, field, value),
                Item::Float(value) => wire::put_float(&mut out, field, value),
                Item::Bytes(bytes) => wire::put_bytes(&mut out, field, &bytes),
            }
            return Some(out);
        }
    };
    let mut list = Vec::new();
    let mut packed = BTreeMap::<u32, Vec<u8>>::new();
    for item in items {
        match encode_item(item, list_value::FUNC)? {
            (field, Item::Varint(value)) => {
                prost::encoding::encode_varint(value, packed.entry(field).or_default());
            }
            (field, Item::Float(value)) => {
                packed.entry(field).or_default().extend(value.to_le_bytes())
            }
            (field, Item::Bytes(bytes)) => wire::put_bytes(&mut list, field, &bytes),
        }
    }
    for (field, numbers) in packed {
        wire::put_bytes(&mut list, field, &numbers);
    }
    let mut out = Vec::new();
    wire::put_bytes(&mut out, attr_value::LIST, &list);
    Some(out)
}

enum Item {
    Varint(u64),
    Float(f32),
    Bytes(Vec<u8>),
}

fn encode_item(attribute: Attr, func_field: u32) -> Option<(u32, Item)> {
    if let Some(value) = attribute.as_bool() {
        return Some((attr_value::BOOL, Item::Varint(value.into())));
    }
    Some(match attribute.kind() {
        AttrKind::Unit => (attr_value::BOOL, Item::Varint(1)),
        AttrKind::Integer { .. } => (attr_value::INT, Item::Varint(attribute.as_i64()? as u64)),
        AttrKind::Float { value, .. } => (attr_value::FLOAT, Item::Float(value.to_f64() as f32)),
        AttrKind::String { bytes, .. } => (attr_value::STRING, Item::Bytes(bytes.to_vec())),
        AttrKind::Type(ty) => (attr_value::TYPE, Item::Varint(DataType::of(ty)?.number())),
        AttrKind::SymbolRef { root, nested } => {
            let mut function = Vec::new();
            wire::put_bytes(
                &mut function,
                name_attr_list::NAME,
                root.as_str().as_bytes(),
            );
            for rest in nested {
                function.extend(HEXLOWER.decode(rest.as_str().as_bytes()).ok()?);
            }
            (func_field, Item::Bytes(function))
        }
        AttrKind::Dialect { dialect, body, .. } if dialect.as_str() == DIALECT => {
            let sizes = body.strip_prefix("shape<")?.strip_suffix('>')?;
            (
                attr_value::SHAPE,
                Item::Bytes(shape::from_attribute(sizes)?),
            )
        }
        _ => (attr_value::TENSOR, Item::Bytes(tensor::encode(attribute)?)),
    })
}
