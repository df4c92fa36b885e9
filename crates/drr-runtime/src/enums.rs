//! Enums and flag sets: their cases, their spelling, and the attributes that hold them.

use std::borrow::Cow;

use crate::{ApInt, Attr, AttrKind, Type};

/// An enum or a flag set. A value is the number of a case, or the union of some.
#[derive(Debug)]
pub struct EnumDefinition {
    /// The name of the enum, without a namespace.
    pub name: &'static str,
    /// The number of bits.
    pub width: u32,
    /// The spelling and the number of each case, in the order of their declaration.
    pub cases: &'static [(&'static str, u64)],
    /// Present if a value is a set of cases.
    pub flags: Option<FlagSyntax>,
}

/// How a set of flags is written.
#[derive(Clone, Copy, Debug)]
pub struct FlagSyntax {
    /// What stands between two flags.
    pub separator: &'static str,
    /// Whether a group is written in place of its bits.
    pub groups_first: bool,
    /// Whether a set of several flags is written as a string.
    pub quoted: bool,
}

/// An enum, and the kind of attribute that holds its values.
#[derive(Clone, Copy, Debug)]
pub struct EnumAttr {
    /// The enum.
    pub definition: &'static EnumDefinition,
    /// The dialect, and the text around the value in the attribute's body. Without them it is an integer.
    wrapper: Option<[&'static str; 3]>,
}

/// An enum or a flag set that drr has generated from its definition.
pub trait Enum: Copy {
    /// The definition, and the attribute that its dialect defines for it, or else an integer.
    const ATTRIBUTE: EnumAttr;

    /// The value with this number, if there is one.
    fn from_number(number: u64) -> Option<Self>;

    /// The number of the case, or the bits of the flags.
    fn number(self) -> u64;

    /// The value in an attribute of the kind that [`to_attr`](Self::to_attr) makes.
    fn from_attr(attribute: Attr) -> Option<Self> {
        Self::from_number(Self::ATTRIBUTE.read(attribute)?)
    }

    /// The attribute that holds the value.
    fn to_attr(self) -> Attr {
        Self::ATTRIBUTE.build(self.number()).expect(ONLY_CASES)
    }

    /// The spelling in MLIR text.
    fn text(self) -> Cow<'static, str> {
        Self::ATTRIBUTE
            .definition
            .text(self.number())
            .expect(ONLY_CASES)
    }
}

const ONLY_CASES: &str = "a generated type holds only what its definition allows";

impl EnumDefinition {
    /// The enum as a signless integer of its width holds it.
    pub const fn in_integer(&'static self) -> EnumAttr {
        EnumAttr {
            definition: self,
            wrapper: None,
        }
    }

    /// The enum as an attribute of `dialect` holds it, between two texts.
    pub const fn in_attribute(
        &'static self,
        dialect: &'static str,
        before: &'static str,
        after: &'static str,
    ) -> EnumAttr {
        EnumAttr {
            definition: self,
            wrapper: Some([dialect, before, after]),
        }
    }

    /// Whether the number is a case, or for a flag set has no other bits than theirs.
    pub fn allows(&self, value: u64) -> bool {
        match self.flags {
            Some(_) => {
                self.cases
                    .iter()
                    .fold(value, |left, (_, bits)| left & !bits)
                    == 0
            }
            None => self.case(value).is_some(),
        }
    }

    /// The spelling of a value that the enum [allows](Self::allows), without quotes.
    pub fn text(&self, value: u64) -> Option<Cow<'static, str>> {
        let Some(flags) = self.flags.filter(|_| value != 0) else {
            return self
                .case(value)
                .or(self.flags.map(|_| ""))
                .map(Cow::Borrowed);
        };
        let goes_first = |bits: u64| flags.groups_first && bits.count_ones() > 1;
        let groups = self
            .cases
            .iter()
            .rev()
            .filter(|(_, bits)| goes_first(*bits));
        let others = self.cases.iter().filter(|(_, bits)| !goes_first(*bits));
        let (mut left, mut words) = (value, Vec::new());
        for &(text, bits) in groups.chain(others) {
            if bits != 0 && left & bits == bits {
                words.push(text);
                if flags.groups_first {
                    left &= !bits;
                }
            }
        }
        self.allows(value)
            .then(|| words.join(flags.separator).into())
    }

    /// The spelling of a value as an attribute has it: in quotes where it is no keyword.
    pub fn printed(&self, value: u64) -> Option<Cow<'static, str>> {
        let (text, case) = (self.text(value)?, self.case(value));
        let is_bare = if text.is_empty() {
            false
        } else if self.cases.iter().all(|(text, _)| is_keyword(text)) {
            let quotes_sets = self.flags.is_some_and(|flags| flags.quoted);
            !quotes_sets || case.is_some() || value.count_ones() < 2
        } else {
            case.is_some_and(is_keyword)
        };
        Some(if is_bare {
            text
        } else {
            Attr::string(&*text).to_string().into()
        })
    }

    /// The value that the text spells, with or without quotes.
    pub fn value(&self, text: &str) -> Option<u64> {
        let number = |word: &str| {
            let case = self.cases.iter().find(|(text, _)| *text == word.trim());
            case.map(|&(_, number)| number)
        };
        let text = text.trim_matches('"');
        match self.flags {
            Some(flags) => text
                .split_terminator(flags.separator.trim())
                .try_fold(0, |bits, word| Some(bits | number(word)?)),
            None => number(text),
        }
    }

    pub(crate) fn case(&self, value: u64) -> Option<&'static str> {
        let case = self.cases.iter().find(|(_, number)| *number == value);
        case.map(|&(text, _)| text)
    }
}

impl EnumAttr {
    /// The value in an attribute, if that is of this kind.
    pub fn read(&self, attribute: Attr) -> Option<u64> {
        let Some([own, before, after]) = self.wrapper else {
            let value = attribute.as_apint()?.to_u64();
            return value.filter(|&value| self.definition.allows(value));
        };
        let AttrKind::Dialect { dialect, body, .. } = attribute.kind() else {
            return None;
        };
        // Spaces do not count, since people and printers place them differently.
        let marks = |text: &'static str| text.chars().filter(|mark| *mark != ' ');
        let rest =
            marks(before).try_fold(body, |rest, mark| rest.trim_start().strip_prefix(mark))?;
        let text = marks(after).try_rfold(rest, |rest, mark| rest.trim_end().strip_suffix(mark))?;
        self.definition
            .value(text.trim())
            .filter(|_| dialect.as_str() == own)
    }

    /// The attribute that holds a value, if the enum [allows](EnumDefinition::allows) that.
    pub fn build(&self, value: u64) -> Option<Attr> {
        let width = self.definition.width;
        match self.wrapper {
            None => self
                .definition
                .allows(value)
                .then(|| Attr::of_apint(Type::integer(width), ApInt::from_u64(width, value))),
            Some([dialect, before, after]) => {
                let text = self.definition.printed(value)?;
                Some(Attr::dialect(dialect, &format!("{before}{text}{after}")))
            }
        }
    }
}

fn is_keyword(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && text
            .chars()
            .all(|it| it.is_ascii_alphanumeric() || "_$.".contains(it))
}
