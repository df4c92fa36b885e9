//! The binary format, field by field and without copies.
//!
//! Decoding into structs would copy every constant, reorder maps and lose the place of unknown
//! fields.

use std::borrow::Cow;

use prost::encoding::{WireType, decode_key, decode_varint, encode_key, encode_varint};

/// One field of a message.
#[derive(Clone, Copy)]
pub(crate) struct Field<'a> {
    pub number: u32,
    pub payload: Payload<'a>,
    /// The field with its tag.
    pub encoded: &'a [u8],
}

#[derive(Clone, Copy)]
pub(crate) enum Payload<'a> {
    /// A varint, or the bits of a fixed-width number.
    Number(WireType, u64),
    /// A string, a message, or packed numbers.
    Bytes(&'a [u8]),
    /// A proto2 group, which no known field is.
    Group,
}

/// Bytes that are not a field, up to the end of their message.
#[derive(Debug)]
pub(crate) struct Malformed<'a> {
    pub rest: &'a [u8],
    pub is_cut_off: bool,
}

/// The fields of `message`. It ends after an error.
pub(crate) fn try_fields(
    mut message: &[u8],
) -> impl Iterator<Item = Result<Field<'_>, Malformed<'_>>> {
    std::iter::from_fn(move || {
        if message.is_empty() {
            return None;
        }
        let start = message;
        Some(match take_field(&mut message) {
            Some((number, payload)) => Ok(Field {
                number,
                payload,
                encoded: &start[..start.len() - message.len()],
            }),
            None => Err(Malformed {
                rest: start,
                is_cut_off: std::mem::take(&mut message).is_empty(),
            }),
        })
    })
}

/// The fields of a message, up to the first that is malformed.
pub(crate) fn fields(message: &[u8]) -> impl Iterator<Item = Field<'_>> {
    try_fields(message).map_while(Result::ok)
}

/// The strings or messages of a repeated field.
pub(crate) fn repeated(message: &[u8], number: u32) -> impl Iterator<Item = &[u8]> {
    fields(message).filter_map(move |field| field.bytes_of(number))
}

/// A string or message field. An absent one is empty.
pub(crate) fn bytes(message: &[u8], number: u32) -> &[u8] {
    repeated(message, number).last().unwrap_or_default()
}

/// A varint field. An absent one is zero.
pub(crate) fn varint(message: &[u8], number: u32) -> u64 {
    numbers(message, number, WireType::Varint)
        .last()
        .unwrap_or_default()
}

/// The numbers of a repeated field, packed or not.
pub(crate) fn numbers(
    message: &[u8],
    number: u32,
    wire_type: WireType,
) -> impl Iterator<Item = u64> {
    fields(message)
        .filter(move |field| field.number == number)
        .flat_map(move |field| field.numbers(wire_type).flatten())
}

impl<'a> Field<'a> {
    /// The content of this field, if it is the string or message `number`.
    pub fn bytes_of(&self, number: u32) -> Option<&'a [u8]> {
        match self.payload {
            Payload::Bytes(bytes) if self.number == number => Some(bytes),
            _ => None,
        }
    }

    /// The one number or the packed numbers of this field, and a last `None` if it is malformed.
    pub fn numbers(self, wire_type: WireType) -> impl Iterator<Item = Option<u64>> + 'a {
        let (single, mut packed) = match self.payload {
            Payload::Number(found, bits) => (Some((found == wire_type).then_some(bits)), &[][..]),
            Payload::Bytes(packed) => (None, packed),
            Payload::Group => (Some(None), &[][..]),
        };
        single.into_iter().chain(std::iter::from_fn(move || {
            if packed.is_empty() {
                return None;
            }
            let number = take_number(&mut packed, wire_type);
            if number.is_none() {
                packed = &[];
            }
            Some(number)
        }))
    }
}

/// Where `part` starts in `message`, which it is a slice of.
pub(crate) fn offset(message: &[u8], part: &[u8]) -> usize {
    part.as_ptr().addr() - message.as_ptr().addr()
}

/// Nearly every field of a graph is a short string or message, with a byte each for tag and length.
#[inline(always)]
fn take_field<'a>(input: &mut &'a [u8]) -> Option<(u32, Payload<'a>)> {
    if let [tag @ 8..0x80, length @ ..0x80, rest @ ..] = *input
        && tag & 7 == WireType::LengthDelimited as u8
        && let Some((content, rest)) = rest.split_at_checked(usize::from(*length))
    {
        *input = rest;
        return Some((u32::from(tag >> 3), Payload::Bytes(content)));
    }
    take_any_field(input)
}

#[inline(never)]
fn take_any_field<'a>(input: &mut &'a [u8]) -> Option<(u32, Payload<'a>)> {
    let (number, wire_type) = decode_key(input).ok()?;
    let payload = match wire_type {
        WireType::LengthDelimited => {
            let length = decode_varint(input).ok()?;
            Payload::Bytes(take_bytes(input, usize::try_from(length).ok()?)?)
        }
        WireType::StartGroup => {
            prost::encoding::skip_field(wire_type, number, input, Default::default()).ok()?;
            Payload::Group
        }
        _ => Payload::Number(wire_type, take_number(input, wire_type)?),
    };
    Some((number, payload))
}

fn take_number(input: &mut &[u8], wire_type: WireType) -> Option<u64> {
    let width = match wire_type {
        WireType::Varint => return decode_varint(input).ok(),
        WireType::ThirtyTwoBit => 4,
        WireType::SixtyFourBit => 8,
        _ => return None,
    };
    let mut bits = [0; 8];
    bits[..width].copy_from_slice(take_bytes(input, width)?);
    Some(u64::from_le_bytes(bits))
}

/// Empties `input` if it is too short, which is how a cut-off file is told from a corrupt one.
fn take_bytes<'a>(input: &mut &'a [u8], length: usize) -> Option<&'a [u8]> {
    let (taken, rest) = std::mem::take(input).split_at_checked(length)?;
    *input = rest;
    Some(taken)
}

#[inline]
pub(crate) fn put_bytes(out: &mut Vec<u8>, number: u32, bytes: &[u8]) {
    put_header(out, number, bytes.len());
    out.extend_from_slice(bytes);
}

/// A string or message field whose content `fill` appends.
#[inline]
pub(crate) fn put_nested(out: &mut Vec<u8>, number: u32, fill: impl FnOnce(&mut Vec<u8>)) {
    put_header(out, number, 0);
    let start = out.len();
    fill(out);
    let (end, length) = (out.len(), out.len() - start);
    if length < 0x80 {
        out[start - 1] = length as u8;
    } else {
        encode_varint(length as u64, out);
        let extra = out.len() - end - 1;
        out[start - 1] = out.remove(end);
        out[start..].rotate_right(extra);
    }
}

pub(crate) fn put_varint(out: &mut Vec<u8>, number: u32, value: u64) {
    encode_key(number, WireType::Varint, out);
    encode_varint(value, out);
}

pub(crate) fn put_float(out: &mut Vec<u8>, number: u32, value: f32) {
    prost::encoding::float::encode(number, &value, out);
}

#[inline]
fn put_header(out: &mut Vec<u8>, number: u32, length: usize) {
    if number < 0x10 && length < 0x80 {
        let tag = (number as u8) << 3 | WireType::LengthDelimited as u8;
        return out.extend_from_slice(&[tag, length as u8]);
    }
    encode_key(number, WireType::LengthDelimited, out);
    encode_varint(length as u64, out);
}

/// Encoded fields in pieces, most of which share the input's buffer.
#[derive(Default)]
pub(crate) struct Rope<'a> {
    pub pieces: Vec<Cow<'a, [u8]>>,
}

impl<'a> Rope<'a> {
    pub fn push(&mut self, piece: impl Into<Cow<'a, [u8]>>) {
        self.pieces.push(piece.into());
    }

    pub fn push_message(&mut self, number: u32, content: Self) {
        let mut header = Vec::new();
        put_header(
            &mut header,
            number,
            content.pieces.iter().map(|piece| piece.len()).sum(),
        );
        self.push(header);
        self.pieces.extend(content.pieces);
    }
}
