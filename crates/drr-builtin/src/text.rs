//! Types and attributes as MLIR text.

use std::fmt::{self, Write};

use rustc_hash::FxHashMap;

use crate::{
    ApFloat, ApInt, Attr, AttrKind, DYNAMIC, DenseElements, FloatKind, Name, Signedness, Type,
    TypeKind,
};

/// MLIR prints larger constants as hexadecimal bytes.
const MOST_DECIMAL_ELEMENTS: usize = 100;

/// Short names, such as `#map` and `!pair`, to print in place of attributes and types.
#[derive(Clone, Debug, Default)]
pub struct Aliases {
    /// The name of each attribute that has one, with its `#`.
    pub attributes: FxHashMap<Attr, Name>,
    /// The name of each type that has one, with its `!`.
    pub types: FxHashMap<Type, Name>,
    /// The body of a dialect's attribute, or of a wrapped type, where the input spells it otherwise
    /// than its handle does.
    pub spellings: FxHashMap<Attr, Box<str>>,
}

impl Aliases {
    /// Has `value` printed as `name`, unless it has a name already. A type is wrapped.
    pub fn add(&mut self, name: Name, value: Attr) {
        match value.as_type().filter(|_| name.as_str().starts_with('!')) {
            Some(ty) => self.types.entry(ty).or_insert(name),
            None => self.attributes.entry(value).or_insert(name),
        };
    }

    /// What follows the mnemonic of `value` in the input, if its handle spells it otherwise.
    pub fn spelling_after_mnemonic(&self, value: Attr) -> Option<&str> {
        Some(crate::dialect_body::split_mnemonic(self.spellings.get(&value)?).1)
    }
}

/// Writes MLIR text. `Display` on a [`Type`] or an [`Attr`] is this without aliases.
pub struct TextWriter<'a> {
    out: &'a mut dyn Write,
    aliases: &'a Aliases,
}

impl<'a> TextWriter<'a> {
    /// A writer that appends to `out`.
    pub fn new(out: &'a mut dyn Write, aliases: &'a Aliases) -> Self {
        Self { out, aliases }
    }

    /// Writes a type.
    pub fn ty(&mut self, ty: Type) -> fmt::Result {
        if let Some(alias) = self.aliases.types.get(&ty) {
            return self.put(alias.as_str());
        }
        match *ty.kind() {
            TypeKind::Integer { width, signedness } => {
                let prefix = match signedness {
                    Signedness::Signless => "i",
                    Signedness::Signed => "si",
                    Signedness::Unsigned => "ui",
                };
                self.put(prefix)?;
                self.number(width.into())
            }
            TypeKind::Float(kind) => self.put(kind.name()),
            TypeKind::Index => self.put("index"),
            TypeKind::None => self.put("none"),
            TypeKind::Complex(element) => self.list("complex<", [element], ">", Self::ty),
            TypeKind::Tuple(types) => self.list("tuple<", types.iter().copied(), ">", Self::ty),
            TypeKind::Function { inputs, results } => {
                self.list("(", inputs.iter().copied(), ") -> ", Self::ty)?;
                match *results {
                    [only] if !matches!(only.kind(), TypeKind::Function { .. }) => self.ty(only),
                    _ => self.list("(", results.iter().copied(), ")", Self::ty),
                }
            }
            TypeKind::RankedTensor {
                shape,
                element,
                encoding,
            } => {
                self.dimensions("tensor<", shape, &[])?;
                self.shaped_tail(element, encoding, None)
            }
            TypeKind::UnrankedTensor { element } => {
                self.list("tensor<*x", [element], ">", Self::ty)
            }
            TypeKind::Vector {
                shape,
                scalable,
                element,
            } => {
                self.dimensions("vector<", shape, scalable)?;
                self.shaped_tail(element, None, None)
            }
            TypeKind::MemRef {
                shape,
                element,
                layout,
                memory_space,
            } => {
                self.dimensions("memref<", shape, &[])?;
                self.shaped_tail(element, layout, memory_space)
            }
            TypeKind::UnrankedMemRef {
                element,
                memory_space,
            } => {
                self.put("memref<*x")?;
                self.shaped_tail(element, None, memory_space)
            }
            TypeKind::Dialect { dialect, body } => {
                self.dialect_symbol(Attr::of_type(ty), dialect, body)
            }
        }
    }

    /// Writes an attribute with its type.
    pub fn attribute(&mut self, attribute: Attr) -> fmt::Result {
        let ty = self.attribute_value(attribute)?;
        self.type_suffix(ty)
    }

    /// Writes `name = value`, or only the name of a unit attribute.
    pub fn entry(&mut self, (name, value): (Name, Attr)) -> fmt::Result {
        self.identifier(name.as_str())?;
        if value == Attr::unit() {
            return Ok(());
        }
        self.put(" = ")?;
        self.attribute(value)
    }

    /// Writes `name` bare if MLIR can read it so, and else in quotes.
    pub fn identifier(&mut self, name: &str) -> fmt::Result {
        let is_bare = name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
            && name
                .bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || b"_$.".contains(&byte));
        if is_bare {
            self.put(name)
        } else {
            self.string(name.as_bytes())
        }
    }

    /// Writes a string in quotes, with all but printable ASCII escaped.
    pub fn string(&mut self, bytes: &[u8]) -> fmt::Result {
        let mut text = String::with_capacity(bytes.len() + 2);
        text.push('"');
        for &byte in bytes {
            match byte {
                b'\\' => text.push_str("\\\\"),
                b' '..=b'~' if byte != b'"' => text.push(byte.into()),
                _ => write!(text, "\\{byte:02X}")?,
            }
        }
        text.push('"');
        self.put(&text)
    }

    /// Writes an attribute, without the type where MLIR assumes `i64` or `f64`.
    fn brief_attribute(&mut self, attribute: Attr) -> fmt::Result {
        let ty = self.attribute_value(attribute)?;
        let is_assumed = match attribute.kind() {
            AttrKind::Integer { ty, .. } => ty == Type::integer(64),
            // A hexadecimal literal without a type would read back as an integer.
            AttrKind::Float { value, .. } => {
                value.kind() == FloatKind::F64 && value.to_literal().is_some()
            }
            _ => false,
        };
        self.type_suffix(ty.filter(|_| !is_assumed))
    }

    /// Writes an attribute up to its `: type`, and returns that type.
    pub fn attribute_value(&mut self, attribute: Attr) -> Result<Option<Type>, fmt::Error> {
        if let Some(alias) = self.aliases.attributes.get(&attribute) {
            return self.put(alias.as_str()).map(|()| None);
        }
        match attribute.kind() {
            AttrKind::Unit => self.put("unit")?,
            AttrKind::Integer { ty, ref value } => {
                self.integer(ty, value)?;
                return Ok((ty != Type::bool()).then_some(ty));
            }
            AttrKind::Float { value, .. } => write!(self.out, "{value}")?,
            AttrKind::String { bytes, ty } => return self.string(&bytes).map(|()| ty),
            AttrKind::Type(ty) => self.ty(ty)?,
            AttrKind::Array(items) => {
                self.list("[", items.iter().copied(), "]", Self::brief_attribute)?
            }
            AttrKind::Dictionary(entries) => {
                self.list("{", entries.iter().copied(), "}", Self::entry)?
            }
            AttrKind::DenseArray(array) => {
                let element = array.element_type();
                self.put("array<")?;
                self.ty(element)?;
                let open = if array.is_empty() { "" } else { ": " };
                let items = array.data().chunks_exact(array.element_size());
                self.list(open, items, ">", |this, bytes| this.packed(element, bytes))?;
            }
            AttrKind::Dense(_) | AttrKind::DenseStrings { .. } => {
                self.list("dense<", [attribute], ">", Self::elements)?
            }
            AttrKind::DenseResource { key, .. } => {
                self.list("dense_resource<", [key.as_str()], ">", Self::identifier)?
            }
            AttrKind::Sparse {
                indices, values, ..
            } => {
                self.put("sparse<")?;
                if let Some(indices) = indices.as_dense()
                    && let Some(&[count @ (1..), ..]) = indices.ty().shape()
                {
                    self.sparse_indices(&indices, count)?;
                    self.list(", ", [values], "", Self::elements)?;
                }
                self.put(">")?;
            }
            AttrKind::ForeignElements { text, .. } => self.put(&text)?,
            AttrKind::SymbolRef { root, nested } => {
                self.put("@")?;
                self.identifier(root.as_str())?;
                for name in nested {
                    self.put("::@")?;
                    self.identifier(name.as_str())?;
                }
            }
            AttrKind::AffineMap(text) => write!(self.out, "affine_map<{text}>")?,
            AttrKind::IntegerSet(text) => write!(self.out, "affine_set<{text}>")?,
            AttrKind::Strided { strides, offset } => {
                self.list("strided<[", strides.iter().copied(), "]", Self::size)?;
                if offset != 0 {
                    self.put(", offset: ")?;
                    self.size(offset)?;
                }
                self.put(">")?;
            }
            AttrKind::Location(text) => write!(self.out, "loc({text})")?,
            AttrKind::Distinct { id, referenced } => {
                write!(self.out, "distinct[{id}]")?;
                let referenced = Some(referenced).filter(|&attribute| attribute != Attr::unit());
                self.list("<", referenced, ">", Self::attribute)?;
            }
            AttrKind::Dialect { dialect, body, .. } => {
                self.dialect_symbol(attribute, dialect, body)?
            }
        }
        Ok(attribute.ty())
    }

    /// Writes what stands between the brackets of `dense<…>`.
    fn elements(&mut self, attribute: Attr) -> fmt::Result {
        match attribute.kind() {
            AttrKind::Dense(dense) if dense.is_splat() => {
                self.packed(dense.element_type(), dense.data())
            }
            // In hexadecimal, MLIR 22 packs eight booleans to a byte and later versions do not. All read a list.
            AttrKind::Dense(dense)
                if dense.len() > MOST_DECIMAL_ELEMENTS
                    && dense.element_type().bit_width() != Some(1) =>
            {
                self.hexadecimal(&dense)
            }
            AttrKind::Dense(dense) => self.every_element(&dense),
            AttrKind::DenseStrings { strings, .. } if strings.len() == 1 => {
                self.string(&strings[0])
            }
            AttrKind::DenseStrings { ty, strings } => {
                self.nested(ty, strings.iter().map(AsRef::as_ref), Self::string)
            }
            _ => self.attribute(attribute),
        }
    }

    /// No type follows the indices, so only their brackets say that there are `count` of them.
    fn sparse_indices(&mut self, indices: &DenseElements<'_>, count: i64) -> fmt::Result {
        if count == 1 && indices.is_splat() {
            self.packed(indices.element_type(), indices.data())
        } else if indices.is_empty() {
            self.list("[", 0..count, "]", |this, _| this.put("[]"))
        } else {
            self.every_element(indices)
        }
    }

    fn every_element(&mut self, dense: &DenseElements<'_>) -> fmt::Result {
        let items = dense
            .data()
            .chunks_exact(dense.element_size())
            .cycle()
            .take(dense.len());
        self.nested(dense.ty(), items, |this, bytes| {
            this.packed(dense.element_type(), bytes)
        })
    }

    /// Writes the elements of `ty` with a level of brackets for each dimension.
    fn nested<T>(
        &mut self,
        ty: Type,
        items: impl Iterator<Item = T>,
        mut write: impl FnMut(&mut Self, T) -> fmt::Result,
    ) -> fmt::Result {
        let shape = ty.shape().unwrap_or_default();
        // How many dimensions start afresh at this element.
        let boundaries = |index: usize| {
            let spans = shape.iter().rev().scan(1, |span, &size| {
                *span *= size as usize;
                Some(*span)
            });
            spans.take_while(|&span| index.is_multiple_of(span)).count()
        };
        for (index, item) in items.enumerate() {
            if index > 0 {
                self.put(", ")?;
            }
            (0..boundaries(index)).try_for_each(|_| self.put("["))?;
            write(self, item)?;
            (0..boundaries(index + 1)).try_for_each(|_| self.put("]"))?;
        }
        Ok(())
    }

    fn hexadecimal(&mut self, dense: &DenseElements<'_>) -> fmt::Result {
        self.put("\"0x")?;
        for chunk in dense.data().chunks(1 << 14) {
            self.put(&data_encoding::HEXUPPER.encode(chunk))?;
        }
        self.put("\"")
    }

    fn packed(&mut self, ty: Type, bytes: &[u8]) -> fmt::Result {
        match *ty.kind() {
            TypeKind::Complex(part) => {
                let (real, imaginary) = bytes.split_at(bytes.len() / 2);
                self.put("(")?;
                self.packed(part, real)?;
                self.put(",")?;
                self.packed(part, imaginary)?;
                self.put(")")
            }
            TypeKind::Float(kind) => write!(self.out, "{}", ApFloat::from_le_bytes(kind, bytes)),
            // Unlike a single attribute, an element of one bit is a boolean whatever its signedness.
            TypeKind::Integer { width: 1, .. } => {
                self.integer(Type::bool(), &ApInt::from_le_bytes(1, bytes))
            }
            _ => self.integer(
                ty,
                &ApInt::from_le_bytes(ty.bit_width().unwrap_or(64), bytes),
            ),
        }
    }

    fn integer(&mut self, ty: Type, value: &ApInt) -> fmt::Result {
        match ty.integer_layout() {
            Some((1, Signedness::Signless)) => {
                self.put(if value.is_zero() { "false" } else { "true" })
            }
            _ if let Some(value) = value.to_i64_as(ty) => self.number(value),
            Some((_, Signedness::Unsigned)) => write!(self.out, "{}", value.unsigned()),
            _ => write!(self.out, "{value}"),
        }
    }

    fn type_suffix(&mut self, ty: Option<Type>) -> fmt::Result {
        ty.map_or(Ok(()), |ty| self.list(" : ", [ty], "", Self::ty))
    }

    fn dimensions(&mut self, open: &str, shape: &[i64], scalable: &[bool]) -> fmt::Result {
        self.put(open)?;
        for (index, &size) in shape.iter().enumerate() {
            match scalable.get(index) {
                Some(true) => write!(self.out, "[{size}]")?,
                _ => self.size(size)?,
            }
            self.put("x")?;
        }
        Ok(())
    }

    fn size(&mut self, size: i64) -> fmt::Result {
        if size == DYNAMIC {
            self.put("?")
        } else {
            self.number(size)
        }
    }

    /// Several times as fast as `write!`.
    fn number(&mut self, number: i64) -> fmt::Result {
        self.put(itoa::Buffer::new().format(number))
    }

    fn shaped_tail(
        &mut self,
        element: Type,
        layout: Option<Attr>,
        memory_space: Option<Attr>,
    ) -> fmt::Result {
        self.ty(element)?;
        if let Some(layout) = layout {
            self.list(", ", [layout], "", Self::attribute)?;
        }
        if let Some(memory_space) = memory_space {
            self.list(", ", [memory_space], "", Self::brief_attribute)?;
        }
        self.put(">")
    }

    fn dialect_symbol(&mut self, value: Attr, dialect: Name, body: &str) -> fmt::Result {
        let sigil = if value.as_type().is_some() { '!' } else { '#' };
        let body = self.aliases.spellings.get(&value).map_or(body, |body| body);
        let (mnemonic, rest) = crate::dialect_body::split_mnemonic(body);
        // In `a<b>c<d>` the first bracket closes early, so the dotted form would end there.
        let is_one_group = rest.starts_with('<')
            && crate::dialect_body::group_length(rest.as_bytes()) == Ok(rest.len());
        // Between brackets, a final `-` would make an arrow of the closing one.
        if (mnemonic.starts_with(|first: char| first.is_ascii_alphabetic())
            || mnemonic.ends_with('-'))
            && (rest.is_empty() || is_one_group)
        {
            write!(self.out, "{sigil}{dialect}.{body}")
        } else {
            write!(self.out, "{sigil}{dialect}<{body}>")
        }
    }

    fn list<T>(
        &mut self,
        open: &str,
        items: impl IntoIterator<Item = T>,
        close: &str,
        mut write: impl FnMut(&mut Self, T) -> fmt::Result,
    ) -> fmt::Result {
        self.put(open)?;
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.put(", ")?;
            }
            write(self, item)?;
        }
        self.put(close)
    }

    fn put(&mut self, text: &str) -> fmt::Result {
        self.out.write_str(text)
    }
}

impl fmt::Display for Type {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        TextWriter::new(formatter, &Aliases::default()).ty(*self)
    }
}

impl fmt::Debug for Type {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl fmt::Display for Attr {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        TextWriter::new(formatter, &Aliases::default()).attribute(*self)
    }
}

impl fmt::Debug for Attr {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
