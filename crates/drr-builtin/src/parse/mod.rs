//! The parser of types, attributes and locations.
//!
//! It is written by hand, and reads bytes with no token stream in between.

pub mod affine;
pub mod aliases;
pub mod attributes;
pub mod elements;
pub mod error;
pub mod locations;
pub mod memo;
pub mod numbers;
pub mod reader;
pub mod scanner;
pub mod types;

use std::str::FromStr;

use self::error::{ParseError, Result};
use self::reader::Reader;
use self::scanner::Scanner;
use crate::{Attr, Type};

/// Parses a type, such as `tensor<2x?xf32>`.
impl FromStr for Type {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self> {
        parse_whole(text, |reader| reader.ty())
    }
}

/// Parses an attribute, such as `dense<[1, 2]> : tensor<2xi32>`.
impl FromStr for Attr {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self> {
        parse_whole(text, |reader| reader.attribute())
    }
}

fn parse_whole<T>(text: &str, read: fn(&mut Reader<'_>) -> Result<T>) -> Result<T> {
    let mut input = text.as_bytes();
    let mut reader = Reader::new(Scanner::new(&mut input, 0));
    let value = read(&mut reader)?;
    if !reader.scanner.is_at_end() {
        return Err(reader.scanner.expected("the end of the input"));
    }
    Ok(value)
}
