//! A constraint's tree of `Pred` records, with `SubstLeaves` applied.

use std::borrow::Cow;

use drr_tablegen::Record;

use super::expr::Connective;
use crate::ods::Pred;

const MAX_DEPTH: usize = 48;

/// Shared records and substitutions can make the expanded text exponentially larger than the file.
const MAX_EXPANDED_BYTES: usize = 1 << 20;

pub enum Predicate<'r> {
    Cpp {
        code: Cow<'r, str>,
        record: Record<'r>,
    },
    /// `subject` is the C++ expression that `$_self` stands for.
    Rust {
        code: &'r str,
        subject: Cow<'r, str>,
        record: Record<'r>,
    },
    Logical(Connective, Vec<Predicate<'r>>),
    Not(Box<Predicate<'r>>),
    Concat {
        prefix: Cow<'r, str>,
        inner: Box<Predicate<'r>>,
        suffix: Cow<'r, str>,
        record: Record<'r>,
    },
}

impl<'r> Predicate<'r> {
    /// The error says why the records are no usable predicate.
    pub fn read(root: Record<'r>) -> Result<Self, String> {
        Reader {
            substitutions: Vec::new(),
            bytes_left: MAX_EXPANDED_BYTES,
        }
        .read(root, 0)
    }

    /// The C++ that MLIR would paste together.
    pub fn text(&self) -> String {
        match self {
            Predicate::Cpp { code, .. } => code.trim().to_owned(),
            Predicate::Rust { code, subject, .. } => code.trim().replace("$_self", subject),
            Predicate::Logical(connective, operands) if operands.is_empty() => {
                (*connective == Connective::And).to_string()
            }
            Predicate::Logical(connective, operands) => {
                let operands: Vec<String> = operands
                    .iter()
                    .map(|operand| format!("({})", operand.text()))
                    .collect();
                operands.join(if *connective == Connective::And {
                    " && "
                } else {
                    " || "
                })
            }
            Predicate::Not(inner) => format!("!({})", inner.text()),
            Predicate::Concat {
                prefix,
                inner,
                suffix,
                ..
            } => format!("{prefix}({}){suffix}", inner.text()),
        }
    }

    /// Visits this predicate and all within it, until `visit` fails.
    pub fn try_visit<E>(&self, visit: &mut impl FnMut(&Self) -> Result<(), E>) -> Result<(), E> {
        visit(self)?;
        match self {
            Predicate::Cpp { .. } | Predicate::Rust { .. } => Ok(()),
            Predicate::Logical(_, operands) => operands
                .iter()
                .try_for_each(|operand| operand.try_visit(visit)),
            Predicate::Not(inner) | Predicate::Concat { inner, .. } => inner.try_visit(visit),
        }
    }
}

struct Reader<'r> {
    /// Pattern and replacement, outermost first.
    substitutions: Vec<(&'r str, &'r str)>,
    bytes_left: usize,
}

impl<'r> Reader<'r> {
    fn read(&mut self, record: Record<'r>, depth: usize) -> Result<Predicate<'r>, String> {
        if depth > MAX_DEPTH {
            return Err(format!("its predicates nest more than {MAX_DEPTH} deep"));
        }
        self.spend(16)?;
        let malformed = "it holds a predicate that is neither code nor a combination of others";
        let mut logical = |connective, children: Vec<Record<'r>>| {
            let operands = children.iter().map(|child| self.read(*child, depth + 1));
            operands
                .collect::<Result<_, _>>()
                .map(|operands| Predicate::Logical(connective, operands))
        };
        Ok(match Pred::read(record).ok_or(malformed)? {
            Pred::All(children) => logical(Connective::And, children)?,
            Pred::Any(children) => logical(Connective::Or, children)?,
            Pred::Cpp(code) => Predicate::Cpp {
                code: self.substitute(code)?,
                record,
            },
            Pred::Rust(code) => Predicate::Rust {
                code,
                subject: self.substitute("$_self")?,
                record,
            },
            Pred::Not(inner) => Predicate::Not(Box::new(self.read(inner, depth + 1)?)),
            Pred::Substituted {
                pattern,
                replacement,
                inner,
            } => {
                self.substitutions.push((pattern, replacement));
                let inner = self.read(inner, depth + 1)?;
                self.substitutions.pop();
                inner
            }
            Pred::Concat {
                prefix,
                inner,
                suffix,
            } => Predicate::Concat {
                prefix: self.substitute(prefix)?,
                inner: Box::new(self.read(inner, depth + 1)?),
                suffix: self.substitute(suffix)?,
                record,
            },
        })
    }

    fn substitute(&mut self, code: &'r str) -> Result<Cow<'r, str>, String> {
        self.spend(code.len())?;
        let mut code = Cow::Borrowed(code);
        for position in (0..self.substitutions.len()).rev() {
            let (pattern, replacement) = self.substitutions[position];
            let count = if pattern.is_empty() {
                0
            } else {
                code.matches(pattern).count()
            };
            if count > 0 {
                self.spend(count.saturating_mul(replacement.len()))?;
                code = Cow::Owned(code.replace(pattern, replacement));
            }
        }
        Ok(code)
    }

    fn spend(&mut self, bytes: usize) -> Result<(), String> {
        let left = self.bytes_left.checked_sub(bytes);
        self.bytes_left = left.ok_or_else(|| {
            format!("its predicate expands to more than {MAX_EXPANDED_BYTES} bytes")
        })?;
        Ok(())
    }
}
