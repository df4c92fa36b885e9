//! Where MLIR's printers put spaces. That depends on the format alone, so it is settled here.

use super::tree::is_keyword;

#[derive(Clone, Copy)]
pub(super) struct Spacing {
    wants_space: bool,
    follows_punctuation: bool,
}

impl Spacing {
    /// After an op's name or a mnemonic.
    pub const START: Self = Self {
        wants_space: true,
        follows_punctuation: false,
    };

    /// The text to print for a literal, with the space before it.
    pub fn literal(&mut self, literal: &str) -> String {
        match literal {
            "\\n" => return "\n".to_owned(),
            "" | " " => {
                self.wants_space = false;
                self.follows_punctuation = literal.is_empty();
                return literal.to_owned();
            }
            _ => {}
        }
        let is_one_of = |bytes: &str| literal.len() == 1 && bytes.contains(literal);
        let hugs = is_one_of(">)}],") || is_one_of("<({[") && !self.follows_punctuation;
        let space = if self.wants_space && !hugs { " " } else { "" };
        self.wants_space = !is_one_of("<({[");
        self.follows_punctuation = !is_keyword(literal);
        format!("{space}{literal}")
    }

    /// Whether a space goes before the variable or directive that comes next.
    pub fn value(&mut self) -> bool {
        let is_spaced = self.wants_space || !self.follows_punctuation;
        *self = Self::START;
        is_spaced
    }

    /// A dictionary brings its own space.
    pub fn dictionary(&mut self) {
        self.follows_punctuation = false;
    }
}
