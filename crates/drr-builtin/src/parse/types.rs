//! Reads types.

use crate::{Attr, AttrKind, DYNAMIC, FloatKind, Signedness, Type, TypeKind};
use smallvec::SmallVec;

use super::affine::identity_map;
use super::aliases::Symbol;
use super::error::{ParseError, Result, quoted};
use super::memo::slot_of;
use super::reader::Reader;
use super::scanner::{Token, decimal_value, is_name_byte, is_word_byte};
use crate::limits;

pub type Types = SmallVec<[Type; 8]>;
type Shape = SmallVec<[i64; 8]>;

impl Reader<'_> {
    /// Reads a type that is not part of another type or of an attribute.
    #[inline]
    pub fn outer_type(&mut self) -> Result<Type> {
        if let Some(ty) = self.small_integer_type() {
            return Ok(ty);
        }
        let start = self.scanner.start();
        let rest = self.scanner.rest();
        let is_bracketed = rest.starts_with(b"tensor<") || {
            let is_name = |&&byte: &&u8| is_name_byte(byte) || byte == b'!';
            rest.get(rest.iter().take_while(is_name).count()) == Some(&b'<')
        };
        let Some(slot) = is_bracketed.then(|| slot_of(rest, b'>')).flatten() else {
            return self.ty();
        };
        if let Some((length, &ty)) = self.type_memo.get(slot, rest) {
            self.scanner.position += length;
            return Ok(ty);
        }
        let ty = self.ty()?;
        let text = self.scanner.bytes(start..self.scanner.position);
        if text.ends_with(b">") {
            self.type_memo.insert(slot, text, &ty);
        }
        Ok(ty)
    }

    /// Like [`Self::outer_type`] for an item of a list, and quicker if it is `likely`.
    #[inline]
    pub fn predicted_type(&mut self, likely: Type) -> Result<Type> {
        if let Some(ty) = self.small_integer_type() {
            return Ok(ty);
        }
        let spelling = self
            .spellings
            .get(likely.index())
            .map_or(&[][..], |text| text);
        if !spelling.is_empty()
            && let Some([b',' | b')' | b'\n' | b' ', ..]) =
                self.scanner.rest().strip_prefix(spelling)
        {
            self.scanner.position += spelling.len();
            return Ok(likely);
        }
        self.unpredicted_type()
    }

    #[inline(never)]
    fn unpredicted_type(&mut self) -> Result<Type> {
        let start = self.scanner.position;
        let ty = self.outer_type()?;
        if self.spellings.len() <= ty.index() {
            self.spellings.resize(ty.index() + 1, Box::default());
        }
        if self.spellings[ty.index()].is_empty() {
            self.spellings[ty.index()] = self.scanner.bytes(start..self.scanner.position).into();
        }
        Ok(ty)
    }

    #[inline]
    pub fn ty(&mut self) -> Result<Type> {
        self.small_integer_type()
            .map_or_else(|| self.type_or("a type"), Ok)
    }

    /// Reads `i1` to `i99`, which a program of scalars has several times in each line.
    #[inline(always)]
    pub(super) fn small_integer_type(&mut self) -> Option<Type> {
        self.scanner.peek();
        let (width, length) = match *self.scanner.rest() {
            [b'i', tens @ b'1'..=b'9', ones @ b'0'..=b'9', next, ..] if !is_word_byte(next) => {
                ((tens - b'0') * 10 + (ones - b'0'), 3)
            }
            [b'i', ones @ b'1'..=b'9', next, ..] if !is_word_byte(next) => (ones - b'0', 2),
            _ => return None,
        };
        self.scanner.position += length;
        Some(Type::integer(width.into()))
    }

    /// Reads a type. If none starts here, the error says that `wanted` was expected.
    pub fn type_or(&mut self, wanted: &str) -> Result<Type> {
        match self.scanner.peek() {
            b'(' => return self.nested(Self::function_type),
            b'!' => return self.dialect_type(),
            _ => {}
        }
        let word = self.scanner.word();
        let read = match self.scanner.bytes(word.clone()) {
            b"tensor" => Self::tensor_type,
            b"memref" => Self::memref_type,
            b"vector" => Self::vector_type,
            b"complex" => Self::complex_type,
            b"tuple" => return self.nested(Self::tuple_type),
            _ => return self.scalar_type(word, wanted),
        };
        self.nested(|this| this.angled(read))
    }

    fn scalar_type(&mut self, word: Token, wanted: &str) -> Result<Type> {
        let (signedness, digits) = match self.scanner.bytes(word.clone()) {
            b"index" => return Ok(Type::index_type()),
            b"none" => return Ok(Type::none()),
            [b'i', digits @ ..] => (Signedness::Signless, digits),
            [b's', b'i', digits @ ..] => (Signedness::Signed, digits),
            [b'u', b'i', digits @ ..] => (Signedness::Unsigned, digits),
            other => match str::from_utf8(other).ok().and_then(FloatKind::from_name) {
                Some(kind) => return Ok(Type::float(kind)),
                None => (Signedness::Signless, &[][..]),
            },
        };
        if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
            self.scanner.position = word.start;
            return Err(self.scanner.expected(wanted));
        }
        match decimal_value(digits).filter(|&width| width <= limits::INTEGER_TYPE_BITS.into()) {
            Some(width) => Ok(Type::integer_with(width as u32, signedness)),
            None => {
                let offset = self.scanner.offset_of(word.start);
                Err(ParseError::past_limit(
                    offset,
                    "the width of this integer type",
                    limits::INTEGER_TYPE_BITS,
                ))
            }
        }
    }

    fn dialect_type(&mut self) -> Result<Type> {
        match self.symbol(b'!')? {
            Symbol::Alias(attribute) => Ok(attribute.as_type().unwrap_or_else(Type::none)),
            Symbol::Dialect(dialect, body) => {
                let make =
                    |body: &str| Attr::of_type(Type::new(TypeKind::Dialect { dialect, body }));
                Ok(self
                    .dialect_value(b'!', dialect, body, make)?
                    .as_type()
                    .unwrap_or_else(Type::none))
            }
        }
    }

    fn function_type(&mut self) -> Result<Type> {
        let inputs: Types = self.collect(b'(', b')', Self::ty)?;
        self.scanner.expect_text("->")?;
        let results: Types = match self.scanner.peek() {
            b'(' => self.collect(b'(', b')', Self::ty)?,
            _ => Types::from_elem(self.ty()?, 1),
        };
        Ok(Type::function(&inputs, &results))
    }

    fn tuple_type(&mut self) -> Result<Type> {
        Ok(Type::tuple(&self.collect::<_, Types>(
            b'<',
            b'>',
            Self::ty,
        )?))
    }

    fn complex_type(&mut self) -> Result<Type> {
        let is_number =
            |kind: &TypeKind<'_>| matches!(kind, TypeKind::Integer { .. } | TypeKind::Float(_));
        Ok(Type::complex(
            self.element_type("complex number", is_number)?,
        ))
    }

    fn tensor_type(&mut self) -> Result<Type> {
        let shape = self.shape()?;
        let element = self.element_type("tensor", |kind| {
            is_scalar(kind) || matches!(kind, TypeKind::Complex(_) | TypeKind::Vector { .. })
        })?;
        let Some(shape) = &shape else {
            return Ok(Type::unranked_tensor(element));
        };
        let encoding = self.next_attribute()?;
        Ok(Type::new(TypeKind::RankedTensor {
            shape,
            element,
            encoding,
        }))
    }

    fn memref_type(&mut self) -> Result<Type> {
        use TypeKind::{Complex, MemRef, UnrankedMemRef, Vector};
        let shape = self.shape()?;
        let element = self.element_type("memref", |kind| {
            is_scalar(kind)
                || matches!(
                    kind,
                    Complex(_) | Vector { .. } | MemRef { .. } | UnrankedMemRef { .. }
                )
        })?;
        let first = self.next_attribute()?;
        let explicit = |space: Option<Attr>| space.filter(|space| space.as_i64() != Some(0));
        let Some(shape) = &shape else {
            return Ok(Type::new(UnrankedMemRef {
                element,
                memory_space: explicit(first),
            }));
        };
        let (layout, memory_space) = match (first.map(Attr::kind), self.next_attribute()?) {
            (Some(AttrKind::AffineMap(map)), space) if map == identity_map(shape.len()) => {
                (None, space)
            }
            (Some(AttrKind::AffineMap(_) | AttrKind::Strided { .. }), space)
            | (_, space @ Some(_)) => (first, space),
            (_, None) => (None, first),
        };
        Ok(Type::new(MemRef {
            shape,
            element,
            layout,
            memory_space: explicit(memory_space),
        }))
    }

    fn vector_type(&mut self) -> Result<Type> {
        let (mut shape, mut scalable) = (Shape::new(), SmallVec::<[bool; 8]>::new());
        while matches!(self.scanner.peek(), b'0'..=b'9' | b'[') {
            let is_scalable = self.scanner.eat(b'[');
            let start = self.scanner.start();
            match self.scanner.decimal()? {
                0 => {
                    return Err(self
                        .scanner
                        .error_at(start, "a vector's dimensions must be positive"));
                }
                size => shape.push(size),
            }
            if is_scalable {
                self.scanner.expect(b']')?;
            }
            scalable.push(is_scalable);
            self.scanner.expect(b'x')?;
        }
        let element = self.element_type("vector", is_scalar)?;
        Ok(Type::new(TypeKind::Vector {
            shape: &shape,
            scalable: &scalable,
            element,
        }))
    }

    /// Reads `2x?x`, or `*x`, which gives `None`.
    fn shape(&mut self) -> Result<Option<Shape>> {
        if self.scanner.eat(b'*') {
            return self.scanner.expect(b'x').map(|()| None);
        }
        self.sizes().map(Some)
    }

    /// Reads `4x?x`.
    #[inline]
    pub fn sizes(&mut self) -> Result<Shape> {
        let mut shape = Shape::new();
        while matches!(self.scanner.peek(), b'0'..=b'9' | b'?') {
            shape.push(if self.scanner.eat(b'?') {
                DYNAMIC
            } else {
                self.scanner.decimal()?
            });
            self.scanner.expect(b'x')?;
        }
        Ok(shape)
    }

    fn element_type(
        &mut self,
        container: &str,
        accepts: fn(&TypeKind<'_>) -> bool,
    ) -> Result<Type> {
        let start = self.scanner.start();
        let element = self.ty()?;
        if !accepts(element.kind()) {
            return Err(self.scanner.error_at(
                start,
                format!("a {container} cannot hold {}", quoted(element)),
            ));
        }
        Ok(element)
    }

    fn next_attribute(&mut self) -> Result<Option<Attr>> {
        self.scanner.eat(b',').then(|| self.attribute()).transpose()
    }
}

fn is_scalar(kind: &TypeKind<'_>) -> bool {
    matches!(
        kind,
        TypeKind::Integer { .. } | TypeKind::Float(_) | TypeKind::Index | TypeKind::Dialect { .. }
    )
}
