//! Reads affine maps and integer sets into text with MLIR's names and spacing. Expressions are
//! checked for syntax, and not simplified.

use crate::{Attr, AttrKind};
use rustc_hash::FxHashMap;

use super::error::{Result, quoted};
use super::reader::Reader;

#[derive(Default)]
struct Affine {
    text: String,
    /// The standard name, such as `d0`, for each name that the input declares.
    names: FxHashMap<Vec<u8>, String>,
}

type ReadItem<'a> = fn(&mut Reader<'a>, &mut Affine) -> Result<()>;

/// The text of the map that changes none of `rank` dimensions.
pub fn identity_map(rank: usize) -> String {
    let dimensions: Vec<_> = (0..rank).map(|index| format!("d{index}")).collect();
    format!("({0}) -> ({0})", dimensions.join(", "))
}

impl<'a> Reader<'a> {
    pub fn affine_map(&mut self) -> Result<Attr> {
        self.angled(Self::bare_affine_map)
    }

    /// Reads `(d0) -> (d0)`.
    pub fn bare_affine_map(&mut self) -> Result<Attr> {
        let text = self.affine_body("->", Self::affine_expression)?;
        Ok(Attr::new(AttrKind::AffineMap(&text)))
    }

    pub fn integer_set(&mut self) -> Result<Attr> {
        let text = self.angled(|this| this.affine_body(":", Self::affine_constraint))?;
        Ok(Attr::new(AttrKind::IntegerSet(&text)))
    }

    fn affine_body(&mut self, separator: &str, item: ReadItem<'a>) -> Result<String> {
        let mut affine = Affine::default();
        let dimensions = self.affine_names(&mut affine, b'(', b')', 'd')?;
        affine.text = format!("({dimensions})");
        if self.scanner.peek() == b'[' {
            let symbols = self.affine_names(&mut affine, b'[', b']', 's')?;
            if !symbols.is_empty() {
                affine.text += &format!("[{symbols}]");
            }
        }
        self.scanner.expect_text(separator)?;
        affine.text += &format!(" {separator} (");
        let mut comma = "";
        self.list(b'(', b')', |this| {
            affine.text += std::mem::replace(&mut comma, ", ");
            item(this, &mut affine)
        })?;
        Ok(affine.text + ")")
    }

    fn affine_names(
        &mut self,
        affine: &mut Affine,
        open: u8,
        close: u8,
        letter: char,
    ) -> Result<String> {
        let mut names = Vec::new();
        self.list(open, close, |this| {
            let word = this.scanner.word();
            if word.is_empty() {
                return Err(this.scanner.expected("a name"));
            }
            let name = format!("{letter}{}", names.len());
            if affine
                .names
                .insert(this.scanner.bytes(word.clone()).to_vec(), name.clone())
                .is_some()
            {
                let message = format!(
                    "{} is declared twice",
                    quoted(this.scanner.lossy(word.clone()))
                );
                return Err(this.scanner.error_at(word.start, message));
            }
            names.push(name);
            Ok(())
        })?;
        Ok(names.join(", "))
    }

    fn affine_constraint(&mut self, affine: &mut Affine) -> Result<()> {
        self.affine_expression(affine)?;
        let Some(relation) = [b'>', b'<', b'=']
            .into_iter()
            .find(|&byte| self.scanner.eat(byte))
        else {
            return Err(self.scanner.expected("`>=`, `<=` or `==`"));
        };
        self.scanner.expect(b'=')?;
        affine.text.extend([' ', relation.into(), '=', ' ']);
        self.affine_expression(affine)
    }

    fn affine_expression(&mut self, affine: &mut Affine) -> Result<()> {
        loop {
            self.affine_operand(affine)?;
            let operator = ["+", "-", "*"]
                .into_iter()
                .find(|sign| self.scanner.eat_text(sign));
            let word = || {
                ["floordiv", "ceildiv", "mod"]
                    .into_iter()
                    .find(|word| self.scanner.eat_keyword(word))
            };
            match operator.or_else(word) {
                Some(operator) => affine.text.extend([" ", operator, " "]),
                None => return Ok(()),
            }
        }
    }

    fn affine_operand(&mut self, affine: &mut Affine) -> Result<()> {
        while self.scanner.eat(b'-') {
            affine.text.push('-');
        }
        if self.scanner.eat(b'(') {
            affine.text.push('(');
            self.nested(|this| this.affine_expression(affine))?;
            affine.text.push(')');
            return self.scanner.expect(b')');
        }
        if self.scanner.peek().is_ascii_digit() {
            affine.text += &self.scanner.decimal::<u64>()?.to_string();
            return Ok(());
        }
        let word = self.scanner.word();
        let Some(name) = affine.names.get(self.scanner.bytes(word.clone())) else {
            self.scanner.position = word.start;
            return Err(self.scanner.expected("a dimension, a symbol or a number"));
        };
        affine.text += name;
        Ok(())
    }
}
