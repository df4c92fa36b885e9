//! Reads `dense<…>`, `sparse<…>` and `array<…>`.

use crate::{Attr, AttrKind, Type, TypeKind};

use super::error::{Result, quoted};
use super::reader::Reader;

/// The elements between the brackets of `dense<…>`.
#[derive(Default)]
struct Literal {
    start: usize,
    /// The shape that the square brackets give, if there are any.
    shape: Option<Vec<i64>>,
    data: Vec<u8>,
    strings: Vec<Vec<u8>>,
    /// Whether `data` came from a hexadecimal string.
    is_raw: bool,
}

impl Reader<'_> {
    pub fn dense_elements(&mut self) -> Result<Attr> {
        self.with_trailing_type("dense", |this, ty| {
            let literal = this.elements_literal(ty.element_type_or_self())?;
            this.build_elements(literal, ty)
        })
    }

    pub fn sparse_elements(&mut self) -> Result<Attr> {
        self.with_trailing_type("sparse", |this, ty| {
            let (index_type, element) = (Type::integer(64), ty.element_type_or_self());
            let rank = ty.shape().unwrap_or_default().len() as i64;
            let is_empty = this.scanner.peek() == b'>';
            let indices = this.elements_literal(index_type)?;
            if !is_empty {
                this.scanner.expect(b',')?;
            }
            let values = this.elements_literal(element)?;
            let index_shape = indices
                .shape
                .clone()
                .unwrap_or_else(|| vec![(!is_empty).into(), rank]);
            let value_shape = index_shape[..1].to_vec();
            if index_shape[1..] != [rank] && (rank, index_shape.len()) != (1, 1) {
                let message = format!("each index into {} needs {rank} numbers", quoted(ty));
                return Err(this.scanner.error_at(indices.start, message));
            }
            let indices = this.build_elements(indices, Type::tensor(&index_shape, index_type))?;
            let values = this.build_elements(values, Type::tensor(&value_shape, element))?;
            Ok(Attr::new(AttrKind::Sparse {
                ty,
                indices,
                values,
            }))
        })
    }

    pub fn dense_array(&mut self) -> Result<Attr> {
        self.angled(|this| {
            let start = this.scanner.start();
            let element = this.ty()?;
            let mut data = Vec::new();
            let mut has_more = element.bit_width().is_some() && this.scanner.eat(b':');
            while has_more {
                this.packed_number(element, &mut data)?;
                has_more = this.scanner.eat(b',');
            }
            Attr::dense_array(element, &data).ok_or_else(|| {
                this.scanner
                    .error_at(start, format!("an `array` cannot hold {}", quoted(element)))
            })
        })
    }

    /// Reads `<…> : type`, the type first, so that `read` can pack the elements as it meets them.
    fn with_trailing_type(
        &mut self,
        keyword: &str,
        read: impl FnOnce(&mut Self, Type) -> Result<Attr>,
    ) -> Result<Attr> {
        self.scanner.expect(b'<')?;
        let inside = self.scanner.position;
        self.scanner.skip_to(b'>')?;
        let elements = inside..self.scanner.position;
        self.scanner.expect(b'>')?;
        let (type_start, ty) = self.required_type_suffix()?;
        if matches!(ty.kind(), TypeKind::Dialect { .. }) {
            let text = format!(
                "{keyword}<{}>",
                self.scanner
                    .verbatim(elements)?
                    .trim_start_matches([' ', '\t'])
                    .trim_end_matches([' ', '\t'])
            );
            return Ok(Attr::new(AttrKind::ForeignElements {
                ty,
                text: text.as_str().into(),
            }));
        }
        if ty.element_count().is_none() {
            let message = format!("elements need a type of static shape, not {}", quoted(ty));
            return Err(self.scanner.error_at(type_start, message));
        }
        let end = std::mem::replace(&mut self.scanner.position, inside);
        let attribute = read(self, ty)?;
        self.scanner.expect(b'>')?;
        self.scanner.position = end;
        Ok(attribute)
    }

    fn elements_literal(&mut self, element: Type) -> Result<Literal> {
        let mut literal = Literal {
            start: self.scanner.start(),
            ..Literal::default()
        };
        match self.scanner.peek() {
            b'>' => {}
            b'[' => literal.shape = Some(self.nested_lists(element, &mut literal)?),
            b'"' if element.storage_size().is_some() => {
                literal.data = self.hexadecimal_string()?;
                literal.is_raw = true;
            }
            _ => self.element(element, &mut literal)?,
        }
        Ok(literal)
    }

    /// Reads lists of lists, without recursion, and gives their shape.
    fn nested_lists(&mut self, element: Type, literal: &mut Literal) -> Result<Vec<i64>> {
        const UNKNOWN: i64 = -1;
        // The items so far in each open list, and the length of the first list at each depth.
        let (mut counts, mut shape) = (Vec::<i64>::new(), Vec::new());
        loop {
            let start = self.scanner.start();
            while self.scanner.eat(b'[') {
                counts.push(0);
            }
            if shape.is_empty() {
                shape = vec![UNKNOWN; counts.len()];
            } else if counts.len() != shape.len() {
                return Err(self
                    .scanner
                    .error_at(start, "this item is not nested as deep as the first"));
            }
            let mut added = 0;
            if counts.last() != Some(&0) || self.scanner.peek() != b']' {
                self.element(element, literal)?;
                added = 1;
            }
            while let Some(count) = counts.pop().map(|count| count + added) {
                if self.scanner.has_more(b']')? {
                    counts.push(count);
                    break;
                }
                let first = std::mem::replace(&mut shape[counts.len()], count);
                if first != UNKNOWN && first != count {
                    let message = format!(
                        "this list has length {count}, and an earlier one has length {first}"
                    );
                    return Err(self.scanner.error_at(self.scanner.position - 1, message));
                }
                added = 1;
            }
            if counts.is_empty() {
                return Ok(shape);
            }
        }
    }

    fn element(&mut self, ty: Type, literal: &mut Literal) -> Result<()> {
        match *ty.kind() {
            TypeKind::Integer { .. } | TypeKind::Index | TypeKind::Float(_) => {
                self.packed_number(ty, &mut literal.data)
            }
            TypeKind::Complex(part) => [b'(', b',']
                .into_iter()
                .try_for_each(|before| {
                    self.scanner.expect(before)?;
                    self.packed_number(part, &mut literal.data)
                })
                .and_then(|()| self.scanner.expect(b')')),
            _ => {
                let token = self.scanner.string()?;
                literal
                    .strings
                    .push(self.scanner.unescape(token)?.into_owned());
                Ok(())
            }
        }
    }

    fn hexadecimal_string(&mut self) -> Result<Vec<u8>> {
        let token = self.scanner.string()?;
        let digits = self.scanner.bytes(token.clone()).strip_prefix(b"0x");
        let data = digits.and_then(|digits| data_encoding::HEXUPPER_PERMISSIVE.decode(digits).ok());
        data.ok_or_else(|| {
            self.scanner
                .error_at(token.start, "expected `0x` and pairs of hexadecimal digits")
        })
    }

    fn build_elements(&self, mut literal: Literal, ty: Type) -> Result<Attr> {
        let element = ty.element_type_or_self();
        if let Some(shape) = literal
            .shape
            .as_deref()
            .filter(|&shape| Some(shape) != ty.shape())
        {
            let message = format!(
                "these elements make a {}, not a {}",
                quoted(Type::tensor(shape, element)),
                quoted(ty)
            );
            return Err(self.scanner.error_at(literal.start, message));
        }
        if literal.is_raw {
            literal.data = self.unpack_raw(literal.data, ty, literal.start)?;
        }
        let attribute = match element.storage_size() {
            Some(_) => Attr::dense_from_buffer(ty, literal.data),
            None => Attr::dense_strings(
                ty,
                &literal
                    .strings
                    .iter()
                    .map(Vec::as_slice)
                    .collect::<Vec<_>>(),
            ),
        };
        let mismatch = || format!("the number of elements does not fit {}", quoted(ty));
        attribute.ok_or_else(|| self.scanner.error_at(literal.start, mismatch()))
    }

    /// Turns MLIR's raw bytes into ours: up to version 22 it packs `i1` eight to a byte, and it may set spare bits.
    fn unpack_raw(&self, mut data: Vec<u8>, ty: Type, position: usize) -> Result<Vec<u8>> {
        let element = ty.element_type_or_self();
        let part = if let TypeKind::Complex(part) = *element.kind() {
            part
        } else {
            element
        };
        let (width, size) = (
            part.bit_width().unwrap_or(8),
            part.storage_size().unwrap_or(1),
        );
        self.check_value_width(width, position)?;
        let count = ty.element_count().unwrap_or(0) as usize;
        if element.bit_width() == Some(1) && data.len() == count.div_ceil(8) {
            return Ok((0..count)
                .map(|index| data[index / 8] >> (index % 8) & 1)
                .collect());
        }
        let spare_bits = size as u32 * 8 - width;
        if spare_bits > 0 {
            data.iter_mut()
                .skip(size - 1)
                .step_by(size)
                .for_each(|top| *top &= u8::MAX.unbounded_shr(spare_bits));
        }
        Ok(data)
    }
}
