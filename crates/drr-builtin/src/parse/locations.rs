//! Reads locations into text with MLIR's spacing. Nothing looks inside one again.

use crate::{Attr, AttrClass, AttrKind, TextWriter};

use super::error::Result;
use super::reader::Reader;
use super::scanner::is_name_byte;

impl Reader<'_> {
    /// Reads what follows `loc` where an attribute stands.
    pub fn location_attribute(&mut self) -> Result<Attr> {
        let mut text = String::new();
        self.scanner.expect(b'(')?;
        self.location(&mut text)?;
        self.scanner.expect(b')')?;
        Ok(Attr::new(AttrKind::Location(text.as_str().into())))
    }

    /// Reads what follows `loc` after an op or an argument, and appends it to `text`. Only here may
    /// an alias be used before its definition.
    pub fn trailing_location(&mut self, text: &mut String) -> Result<()> {
        self.scanner.expect(b'(')?;
        let start = self.scanner.start();
        let name = self
            .scanner
            .eat(b'#')
            .then(|| self.scanner.take_while(is_name_byte));
        match name.filter(|name| {
            !self.scanner.bytes(name.clone()).contains(&b'.') && self.scanner.adjacent() != b'<'
        }) {
            Some(name) => {
                let alias = self.scanner.lossy(start..name.end);
                self.aliases
                    .require_location(&alias, self.scanner.offset_of(start));
                *text += &alias;
            }
            None => {
                self.scanner.position = start;
                self.location(text)?;
            }
        }
        self.scanner.expect(b')')
    }

    fn location(&mut self, text: &mut String) -> Result<()> {
        self.nested(|this| match this.scanner.peek() {
            b'"' => this.file_or_name_location(text),
            b'#' => this.aliased_location(text),
            _ if this.scanner.eat_keyword("callsite") => this.call_site_location(text),
            _ if this.scanner.eat_keyword("fused") => this.fused_location(text),
            _ if this.scanner.eat_keyword("unknown") => {
                *text += "unknown";
                Ok(())
            }
            _ => Err(this.scanner.expected("a location")),
        })
    }

    fn aliased_location(&mut self, text: &mut String) -> Result<()> {
        let start = self.scanner.start();
        let attribute = self.attribute()?;
        if !is_location(attribute) {
            return Err(self
                .scanner
                .error_at(start, "this attribute is not a location"));
        }
        self.write(text, |writer| writer.attribute(attribute));
        Ok(())
    }

    fn file_or_name_location(&mut self, text: &mut String) -> Result<()> {
        let token = self.scanner.string()?;
        let name = self.scanner.unescape(token)?;
        self.write(text, |writer| writer.string(&name));
        if self.scanner.eat(b'(') {
            text.push('(');
            self.location(text)?;
            text.push(')');
            return self.scanner.expect(b')');
        }
        // The forms are `:line`, `:line:column`, and that with ` to :column` or ` to line:column`.
        if self.location_number(text)?
            && self.location_number(text)?
            && self.scanner.eat_keyword("to")
        {
            *text += " to ";
            if self.scanner.peek().is_ascii_digit() {
                *text += itoa::Buffer::new().format(self.scanner.decimal::<u32>()?);
            }
            if !self.location_number(text)? {
                return Err(self.scanner.expected("`:`"));
            }
        }
        Ok(())
    }

    /// Reads `:number` if it comes next.
    fn location_number(&mut self, text: &mut String) -> Result<bool> {
        let is_present = self.scanner.eat(b':');
        if is_present {
            text.extend([
                ":",
                itoa::Buffer::new().format(self.scanner.decimal::<u32>()?),
            ]);
        }
        Ok(is_present)
    }

    fn call_site_location(&mut self, text: &mut String) -> Result<()> {
        self.scanner.expect(b'(')?;
        *text += "callsite(";
        self.location(text)?;
        self.scanner.expect_text("at")?;
        *text += " at ";
        self.location(text)?;
        text.push(')');
        self.scanner.expect(b')')
    }

    fn fused_location(&mut self, text: &mut String) -> Result<()> {
        *text += "fused";
        if self.scanner.peek() == b'<' {
            let metadata = self.angled(Self::attribute)?;
            text.push('<');
            self.write(text, |writer| writer.attribute(metadata));
            text.push('>');
        }
        text.push('[');
        let mut comma = "";
        self.list(b'[', b']', |this| {
            *text += std::mem::replace(&mut comma, ", ");
            this.location(text)
        })?;
        text.push(']');
        Ok(())
    }

    fn write(
        &self,
        text: &mut String,
        write: impl FnOnce(&mut TextWriter<'_>) -> std::fmt::Result,
    ) {
        write(&mut TextWriter::new(text, &self.aliases.printed)).expect("a string takes any text");
    }
}

/// Whether `attribute` can stand for a location. A dialect may define locations of its own.
pub fn is_location(attribute: Attr) -> bool {
    matches!(attribute.class(), AttrClass::Location | AttrClass::Dialect)
}
