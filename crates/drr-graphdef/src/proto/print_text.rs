//! From the binary format to the text one.
//!
//! The layout is TensorFlow's, so that a diff of input and output shows only the rewrites.
//! `prost-reflect`'s printer has another, and needs a decoded copy of each constant.

use std::io::{self, Write};

use prost::encoding::WireType;
use prost_reflect::{FieldDescriptor, Kind, MessageDescriptor};

use super::wire::{self, Field, Payload};
use super::{MAX_NESTING, schema};
use crate::error::quoted;

/// Prints encoded fields of a `GraphDef`.
pub(crate) fn print(encoded: &[u8], out: &mut impl Write) -> io::Result<()> {
    Printer {
        out,
        depth: 0,
        node: None,
    }
    .message(&schema::GRAPH_DEF, encoded)
}

struct Printer<'a, W> {
    out: &'a mut W,
    depth: usize,
    /// The node being printed, for errors.
    node: Option<&'a [u8]>,
}

impl<'a, W: Write> Printer<'a, W> {
    fn message(&mut self, descriptor: &MessageDescriptor, encoded: &'a [u8]) -> io::Result<()> {
        let outer_node = self.node;
        if descriptor.name() == "NodeDef" {
            self.node = Some(encoded);
        }
        for field in wire::try_fields(encoded) {
            let field =
                field.map_err(|_| self.refusal(format!("a {} is malformed", descriptor.name())))?;
            let Some(definition) = descriptor.get_field(field.number) else {
                return Err(self.refusal(format!(
                    "field {} of {} has no known name; write a .pb file to keep it",
                    field.number,
                    descriptor.name()
                )));
            };
            self.field(&definition, field)?;
        }
        self.node = outer_node;
        Ok(())
    }

    fn field(&mut self, definition: &FieldDescriptor, field: Field<'a>) -> io::Result<()> {
        let name = definition.name();
        let kind = definition.kind();
        match (&kind, field.payload) {
            (Kind::Message(descriptor), Payload::Bytes(content)) => {
                if self.depth == MAX_NESTING {
                    return Err(self.refusal(format!("messages nest more than {MAX_NESTING} deep")));
                }
                self.start_line(name, " {\n")?;
                self.depth += 1;
                self.message(descriptor, content)?;
                self.depth -= 1;
                self.start_line("}", "\n")
            }
            (Kind::String | Kind::Bytes, Payload::Bytes(content)) => {
                self.start_line(name, ": \"")?;
                let is_text = kind == Kind::String && str::from_utf8(content).is_ok();
                print_escaped(content, is_text, self.out)?;
                self.out.write_all(b"\"\n")
            }
            _ => field.numbers(kind.wire_type()).try_for_each(|bits| {
                let is_packed = matches!(field.payload, Payload::Bytes(_));
                let bits = bits
                    .filter(|_| kind.wire_type() != WireType::LengthDelimited)
                    .filter(|_| definition.is_list() || !is_packed)
                    .ok_or_else(|| self.refusal(format!("field `{name}` is malformed")))?;
                self.start_line(name, ": ")?;
                print_number(&kind, bits, self.out)?;
                self.out.write_all(b"\n")
            }),
        }
    }

    fn start_line(&mut self, name: &str, separator: &str) -> io::Result<()> {
        self.out
            .write_all(&[b' '; 2 * MAX_NESTING][..2 * self.depth])?;
        self.out.write_all(name.as_bytes())?;
        self.out.write_all(separator.as_bytes())
    }

    fn refusal(&self, cause: String) -> io::Error {
        let subject = match self.node {
            Some(node) => {
                let name = String::from_utf8_lossy(wire::bytes(node, schema::node_def::NAME));
                format!("node {}", quoted(&name))
            }
            None => "the graph".to_owned(),
        };
        let message = format!("{subject} has no text form: {cause}");
        io::Error::new(io::ErrorKind::InvalidData, message)
    }
}

fn print_number(kind: &Kind, bits: u64, out: &mut impl Write) -> io::Result<()> {
    let mut buffer = itoa::Buffer::new();
    let text = match kind {
        Kind::Float => {
            let value = f32::from_bits(bits as u32);
            let shortest = format!("{value:?}");
            // Parsers read a double and round again, which for rare values gives a neighbour.
            let survives = shortest
                .parse::<f64>()
                .is_ok_and(|read| read as f32 == value);
            let exact = || format!("{:?}", f64::from(value));
            return print_float(&if survives { shortest } else { exact() }, out);
        }
        Kind::Double => return print_float(&format!("{:?}", f64::from_bits(bits)), out),
        Kind::Bool if bits == 0 => "false",
        Kind::Bool => "true",
        Kind::Enum(descriptor) => match descriptor.get_value(bits as i32) {
            Some(value) => return out.write_all(value.name().as_bytes()),
            None => buffer.format(bits as i32),
        },
        Kind::Int32 => buffer.format(bits as i32),
        Kind::Int64 => buffer.format(bits as i64),
        Kind::Uint32 => buffer.format(bits as u32),
        _ => buffer.format(bits),
    };
    out.write_all(text.as_bytes())
}

/// Respells Rust's text for a float as Python's.
fn print_float(text: &str, out: &mut impl Write) -> io::Result<()> {
    match text.split_once('e') {
        Some((mantissa, exponent)) => match exponent.strip_prefix('-') {
            Some(digits) => write!(out, "{mantissa}e-{digits:0>2}"),
            None => write!(out, "{mantissa}e+{exponent:0>2}"),
        },
        None if text == "NaN" => out.write_all(b"nan"),
        None => out.write_all(text.as_bytes()),
    }
}

/// Each byte as it stands between quotes, padded to four bytes, and its length.
const ESCAPES: [([u8; 4], usize); 256] = {
    let mut table = [([0; 4], 0); 256];
    let mut index = 0;
    while index < table.len() {
        let byte = index as u8;
        table[index] = match byte {
            b'\n' => (*b"\\n  ", 2),
            b'\r' => (*b"\\r  ", 2),
            b'\t' => (*b"\\t  ", 2),
            b'"' | b'\'' | b'\\' => ([b'\\', byte, 0, 0], 2),
            b' '..=b'~' => ([byte, 0, 0, 0], 1),
            _ => (
                [
                    b'\\',
                    b'0' + (byte >> 6),
                    b'0' + (byte >> 3 & 7),
                    b'0' + (byte & 7),
                ],
                4,
            ),
        };
        index += 1;
    }
    table
};

fn print_escaped(content: &[u8], is_text: bool, out: &mut impl Write) -> io::Result<()> {
    const CHUNK: usize = 64;
    let mut escaped = [0; 4 * CHUNK];
    for chunk in content.chunks(CHUNK) {
        let mut end = 0;
        for &byte in chunk {
            let (spelling, length) = if is_text && !byte.is_ascii() {
                ([byte; 4], 1)
            } else {
                ESCAPES[usize::from(byte)]
            };
            escaped[end..end + 4].copy_from_slice(&spelling);
            end += length;
        }
        out.write_all(&escaped[..end])?;
    }
    Ok(())
}
