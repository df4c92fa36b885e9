//! `TensorProto`, as dense elements.

use drr_runtime::{Attr, AttrKind, Signedness, Type};
use prost::encoding::WireType;

use super::data_type::DataType;
use super::shape;
use crate::proto::schema::tensor;
use crate::proto::wire;

/// The most bytes of a tensor that rules can see.
///
/// Attributes are interned for the life of the process, and a rule that passes one on puts a
/// second copy into the graph. So weights stay where they are in the input's buffer.
const MAX_VISIBLE_SIZE: usize = 16 << 10;

pub(crate) fn type_of(encoded: &[u8]) -> Option<Type> {
    let data_type = DataType::from_number(wire::varint(encoded, tensor::DTYPE))?;
    let dimensions = shape::decode(wire::bytes(encoded, tensor::SHAPE))?;
    Some(shape::tensor_type(
        Some(&dimensions),
        data_type.element_type(),
    ))
}

/// `None` if the tensor is large, malformed, or of a type that rules do not compute with.
pub(crate) fn decode(encoded: &[u8]) -> Option<Attr> {
    /// Room for the type and the shape.
    const HEADER_SIZE: usize = 256;
    if encoded.len() > MAX_VISIBLE_SIZE + HEADER_SIZE {
        return None;
    }
    let ty = type_of(encoded)?;
    let count = usize::try_from(ty.element_count()?).ok()?;
    let content = wire::bytes(encoded, tensor::CONTENT);
    let data_type = DataType::of(ty)?;
    if data_type == DataType::STRING {
        let strings: Vec<_> = wire::repeated(encoded, tensor::STRING_VAL).collect();
        return Attr::dense_strings(ty, &strings).filter(|_| content.is_empty());
    }
    let layout = Layout::of(data_type)?;
    let size = layout.element_size;
    let full_size = count.checked_mul(size)?;
    let mut data = content.to_vec();
    if content.is_empty() {
        for bits in wire::numbers(encoded, layout.field, layout.wire_type) {
            data.extend_from_slice(&bits.to_le_bytes()[..layout.number_size]);
        }
        // Missing elements repeat the last one, or are zero if there is none.
        if data.is_empty() && count > 0 {
            data.resize(size, 0);
        }
        if data.len() > size && full_size <= MAX_VISIBLE_SIZE {
            while data.len() < full_size {
                data.extend_from_within(data.len() - size..);
            }
        }
    }
    let is_splat = content.is_empty() && data.len() == size && count > 0;
    let is_canonical = data_type.element_type() != Type::bool() || data.iter().all(|&bit| bit < 2);
    Attr::dense(ty, &data).filter(|_| (is_splat || data.len() == full_size) && is_canonical)
}

/// `None` unless `attribute` is dense elements of a type that TensorFlow has.
pub(crate) fn encode(attribute: Attr) -> Option<Vec<u8>> {
    let ty = attribute.ty().filter(|ty| ty.is_tensor())?;
    let data_type = DataType::of(ty)?;
    let mut out = Vec::new();
    wire::put_varint(&mut out, tensor::DTYPE, data_type.number());
    wire::put_bytes(&mut out, tensor::SHAPE, &shape::encode(Some(ty.shape()?)));
    match attribute.kind() {
        AttrKind::Dense(_) | AttrKind::DenseStrings { .. } if ty.element_count()? == 0 => {}
        AttrKind::DenseStrings { strings, .. } if data_type == DataType::STRING => {
            for string in strings.iter() {
                wire::put_bytes(&mut out, tensor::STRING_VAL, string);
            }
        }
        AttrKind::Dense(elements) => {
            let layout = Layout::of(data_type)?;
            if elements.is_splat() {
                wire::put_bytes(&mut out, layout.field, &layout.pack(elements.data()));
            } else {
                wire::put_bytes(&mut out, tensor::CONTENT, elements.data());
            }
        }
        _ => return None,
    }
    Some(out)
}

/// How the elements of one type are listed, where they are not raw content.
struct Layout {
    field: u32,
    wire_type: WireType,
    element_size: usize,
    /// A complex element is two numbers.
    number_size: usize,
    is_signed: bool,
}

impl Layout {
    fn of(data_type: DataType) -> Option<Self> {
        let element = data_type.element_type();
        let element_size = element.storage_size()?;
        let varint = |field| (field, WireType::Varint, element_size);
        let (field, wire_type, number_size) = match data_type.name() {
            "float" => (tensor::FLOAT_VAL, WireType::ThirtyTwoBit, 4),
            "double" => (tensor::DOUBLE_VAL, WireType::SixtyFourBit, 8),
            "complex64" => (tensor::SCOMPLEX_VAL, WireType::ThirtyTwoBit, 4),
            "complex128" => (tensor::DCOMPLEX_VAL, WireType::SixtyFourBit, 8),
            "half" | "bfloat16" => varint(tensor::HALF_VAL),
            "int8" | "int16" | "int32" | "uint8" | "uint16" => varint(tensor::INT_VAL),
            "int64" => varint(tensor::INT64_VAL),
            "uint32" => varint(tensor::UINT32_VAL),
            "uint64" => varint(tensor::UINT64_VAL),
            "bool" => varint(tensor::BOOL_VAL),
            _ => return None,
        };
        let is_signed = matches!(element.integer_layout(), Some((2.., Signedness::Signless)));
        Some(Self {
            field,
            wire_type,
            element_size,
            number_size,
            is_signed,
        })
    }

    /// One element as a packed list.
    fn pack(&self, element: &[u8]) -> Vec<u8> {
        if self.wire_type != WireType::Varint {
            return element.to_vec();
        }
        let is_negative = self.is_signed && element.last().is_some_and(|&top| top >= 0x80);
        let mut bits = [if is_negative { 0xff } else { 0 }; 8];
        bits[..element.len()].copy_from_slice(element);
        let mut packed = Vec::new();
        prost::encoding::encode_varint(u64::from_le_bytes(bits), &mut packed);
        packed
    }
}
