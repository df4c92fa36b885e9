//! Operations on strings. Positions and lengths count bytes.

use std::borrow::Cow;

use regex_lite::Regex;

use super::{Call, Folded, Stall, known};
use crate::eval::Evaluator;
use crate::limits;
use crate::store::node::{Kind, NodeId, Term};

impl Evaluator<'_> {
    pub(super) fn fold_strconcat(&mut self, call: Call<'_>) -> Folded {
        let length = call
            .operands
            .iter()
            .map(|&part| self.str(part).map(str::len))
            .sum::<Result<usize, _>>()?;
        self.require_within(limits::STRING_BYTES, length, call.place)?;
        let mut text = String::with_capacity(length);
        text.extend(
            call.operands
                .iter()
                .filter_map(|&part| self.store.as_str(part)),
        );
        Ok(self.make_string(&text, self.any_code(call.operands), call.place))
    }

    pub(super) fn fold_interleave(&mut self, call: Call<'_>) -> Folded {
        let (list, separator) = (call.operands[0], call.operands[1]);
        let count = known(self.store.as_list(list))?.len();
        let separators = count
            .saturating_sub(1)
            .saturating_mul(self.str(separator)?.len());
        self.require_within(limits::STRING_BYTES, separators, call.place)?;
        self.spend(count, call.place);
        let elements = self.store.operands(list);
        let texts = elements
            .iter()
            .map(|&element| match self.store.as_int(element) {
                Some(number) => Ok(Cow::Owned(number.to_string())),
                None => self.str(element).map(Cow::Borrowed),
            });
        let text = texts
            .collect::<Result<Vec<_>, _>>()?
            .join(self.str(separator)?);
        // `llvm-tblgen` overlooks whether the first element is code, and that shows in printed dags.
        let is_code = self.any_code(elements.get(1..).unwrap_or_default());
        self.finish_string(&text, is_code, call)
    }

    pub(super) fn fold_subst(&mut self, call: Call<'_>) -> Folded {
        let &[target, replacement, subject] = call.operands else {
            return Err(Stall::Waiting);
        };
        let kinds = [target, replacement, subject].map(|operand| self.store[operand].kind);
        // As in `llvm-tblgen`, three plain variables are compared by name, and not by later value.
        if let [Kind::Def(_), Kind::Def(_), Kind::Def(_)]
        | [Kind::Variable(_), Kind::Variable(_), Kind::Variable(_)] = kinds
        {
            return Ok(if kinds[0] == kinds[2] {
                replacement
            } else {
                subject
            });
        }
        let (target, replacement, text) = (
            self.str(target)?,
            self.str(replacement)?,
            self.str(subject)?,
        );
        if target.is_empty() {
            return Ok(subject);
        }
        let growth = text
            .matches(target)
            .count()
            .saturating_mul(replacement.len());
        let replaced =
            (growth <= limits::STRING_BYTES.most).then(|| text.replace(target, replacement));
        self.spend(text.len() / 8, call.place);
        self.require_within(limits::STRING_BYTES, growth, call.place)?;
        self.finish_string(&known(replaced)?, false, call)
    }

    pub(super) fn fold_substr(&mut self, call: Call<'_>) -> Folded {
        let text = self.str(call.operands[0])?;
        let length = self.int(call.operands[2])?;
        let start = self.position_in(text, call.operands[1])?;
        let length = usize::try_from(length)
            .map_err(|_| self.fault("a length cannot be negative", call.place))?;
        let end = text.len().min(start.saturating_add(length));
        let part = String::from_utf8_lossy(&text.as_bytes()[start..end]).into_owned();
        Ok(self.make_string(&part, self.any_code(&call.operands[..1]), call.place))
    }

    pub(super) fn fold_find(&mut self, call: Call<'_>) -> Folded {
        let (text, target) = (self.str(call.operands[0])?, self.str(call.operands[1])?);
        let start = self.position_in(text, call.operands[2])?;
        let found = memchr::memmem::find(&text.as_bytes()[start..], target.as_bytes());
        self.spend(
            (found.unwrap_or(text.len()) + target.len()) / 32,
            call.place,
        );
        Ok(self.make_int(
            found.map_or(-1, |offset| (start + offset) as i64),
            call.place,
        ))
    }

    pub(super) fn fold_case(&mut self, change: fn(&str) -> String, call: Call<'_>) -> Folded {
        let text = change(self.str(call.operands[0])?);
        Ok(self.make_string(&text, false, call.place))
    }

    pub(super) fn fold_match(&mut self, call: Call<'_>) -> Folded {
        let length = self.str(call.operands[0])?.len();
        let regex = self.regex(call.operands[1], length)?;
        Ok(NodeId::bit(regex.is_match(self.str(call.operands[0])?)).at(call.place))
    }

    pub(super) fn fold_repr(&mut self, call: Call<'_>) -> Folded {
        let value = known(Some(call.operands[0]).filter(|&it| !self.store[it].open))?;
        let def = self.store.as_def(value);
        let fields = def.into_iter().flat_map(|def| &self.store[def].fields);
        let weight: usize = fields
            .map(|field| field.value)
            .chain([value])
            .map(|it| self.store[it].weight as usize)
            .sum();
        self.require_within(limits::VALUE_WEIGHT, weight, call.place)?;
        self.spend(weight / 4, call.place);
        let text = def.map_or_else(
            || self.store.show(value).to_string(),
            |def| self.store.show_record(def).to_string(),
        );
        self.finish_string(&text, false, call)
    }

    /// Compiles `pattern`, and pays for running it over `bytes` of text.
    pub(super) fn regex(&mut self, pattern: Term, bytes: usize) -> Result<Regex, Stall> {
        const COMPILED_BYTES: usize = 64 << 10;
        let text = self.str(pattern)?;
        // Counted repetition can make a short pattern as slow as the largest.
        let states = if text.contains('{') {
            COMPILED_BYTES / 32
        } else {
            text.len()
        };
        let regex = regex_lite::RegexBuilder::new(text)
            .size_limit(COMPILED_BYTES)
            .dot_matches_new_line(true)
            .build();
        let regex = regex.map_err(|cause| {
            self.fault(
                format!("this regular expression is invalid: {cause}"),
                pattern.place,
            )
        })?;
        known(
            self.spend(200 + states * (8 + bytes / 4), pattern.place)
                .then_some(regex),
        )
    }

    pub(super) fn str(&self, value: Term) -> Result<&str, Stall> {
        known(self.store.as_str(value))
    }

    fn position_in(&self, text: &str, position: Term) -> Result<usize, Stall> {
        let number = self.int(position)?;
        usize::try_from(number)
            .ok()
            .filter(|&it| it <= text.len())
            .ok_or_else(|| {
                let message = format!(
                    "there is no position {number} in a string of length {}",
                    text.len()
                );
                Stall::Fault(Box::new(self.error(
                    "out-of-range",
                    message,
                    position.place,
                )))
            })
    }

    fn any_code(&self, parts: &[Term]) -> bool {
        parts
            .iter()
            .any(|&part| matches!(self.store[part].kind, Kind::Code(_)))
    }

    fn finish_string(&mut self, text: &str, is_code: bool, call: Call<'_>) -> Folded {
        self.require_within(limits::STRING_BYTES, text.len(), call.place)?;
        Ok(self.make_string(text, is_code, call.place))
    }
}
