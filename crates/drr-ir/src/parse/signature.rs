//! Reads the types of an op's operands and results.

use drr_builtin::parse::memo::{Memo, slot_of_number};
use drr_builtin::parse::reader::Reader;
use drr_runtime::{Ir, Type};

use super::{Draft, Operand, Parser};
use crate::syntax::Result;
use crate::{ParseError, Value};

/// The number of operands, and the indices of their types with equal shares of the bits.
type Inputs = (usize, u128);

/// The texts of recent signatures with at most one result. The operands have their types already, so
/// those say which text to expect.
pub(super) type Signatures = Memo<(Inputs, Option<Type>)>;

impl Parser<'_> {
    /// Like [`Parser::signature`] for a `draft` without operands, and quicker if the text has come before.
    #[inline(always)]
    pub(super) fn likely_signature(
        &mut self,
        operands: &[Operand],
        draft: &mut Draft,
    ) -> Result<()> {
        let bits = match operands.len() {
            ..=4 => u32::BITS,
            count => (u128::BITS as usize / count) as u32,
        };
        let mut types = 0_u128;
        for &operand in operands {
            let value = self.scope.lookup(&self.body, operand);
            let typed = value.map(|value| (value, self.body.value_type(value).index() as u64));
            let Some((value, index)) = typed.filter(|(_, index)| index >> bits == 0) else {
                draft.operands.clear();
                return self.signature(operands, draft);
            };
            draft.operands.push(value);
            types = types << bits | u128::from(index);
        }
        let inputs = (operands.len(), types);
        // The result of a constant or a comparison goes with its attribute.
        let hint = draft.properties.first().map_or(0, |&(name, value)| {
            name.index() << 16 ^ value.ty().map_or(0, Type::index)
        });
        let slot = slot_of_number(types ^ (hint as u128) << 76);
        let scanner = &mut self.reader.scanner;
        let (start, text) = (scanner.position, scanner.rest());
        if let Some((length, &(known, result))) = self.signatures.get(slot, text)
            && known == inputs
            && matches!(text.get(length), Some(b'\n' | b' ' | b'\r'))
        {
            scanner.position += length;
            if let Some(result) = result {
                draft.result_types.push(result);
            }
            return Ok(());
        }
        draft.operands.clear();
        self.signature(operands, draft)?;
        let text = self
            .reader
            .scanner
            .bytes(start..self.reader.scanner.position);
        // Each use of an alias for the whole signature counts towards a limit.
        if draft.result_types.len() <= 1 && text.contains(&b'(') {
            let meaning = (inputs, draft.result_types.first().copied());
            self.signatures.insert(slot, text, &meaning);
        }
        Ok(())
    }

    /// Reads `: (types) -> types`, and adds the `operands` and the result types to `draft`.
    #[inline(never)]
    pub fn signature(&mut self, operands: &[Operand], draft: &mut Draft) -> Result<()> {
        self.reader.scanner.expect(b':')?;
        let offset = self.reader.scanner.offset();
        let mut count = 0;
        if self.reader.scanner.peek() == b'(' {
            let mut has_more = self.reader.scanner.has_items(b'(', b')')?;
            while has_more {
                match operands.get(count) {
                    Some(&operand) => draft.operands.push(self.typed_operand(operand)?),
                    None => _ = self.reader.ty()?,
                }
                count += 1;
                has_more = self.reader.scanner.has_more(b')')?;
            }
            self.reader.scanner.expect_text("->")?;
            if self.reader.scanner.peek() == b'(' {
                draft.result_types = self.reader.collect(b'(', b')', Reader::outer_type)?;
            } else if let Some(&last) = draft.operands.last() {
                let likely = self.body.value_type(last);
                draft.result_types.push(self.reader.predicted_type(likely)?);
            } else {
                draft.result_types.push(self.reader.outer_type()?);
            }
        } else {
            count = self.aliased_signature(operands, draft)?;
        }
        if count != operands.len() {
            let message = format!(
                "the number of operands is {count} in this type, but {} in the op",
                operands.len()
            );
            return Err(ParseError::new(offset, message));
        }
        Ok(())
    }

    /// Reads an alias for a function type. Returns the number of its inputs.
    #[cold]
    fn aliased_signature(&mut self, operands: &[Operand], draft: &mut Draft) -> Result<usize> {
        let (inputs, results) = self.function_type()?;
        for (&operand, &ty) in operands.iter().zip(&inputs) {
            draft.operands.push(self.resolve(operand, ty)?);
        }
        draft.result_types = results;
        Ok(inputs.len())
    }

    /// Reads the type of `operand`, and gives its value.
    #[inline]
    pub(super) fn typed_operand(&mut self, operand: Operand) -> Result<Value> {
        let ty = match self.scope.lookup(&self.body, operand) {
            Some(value) => {
                let known = self.body.value_type(value);
                match self.reader.predicted_type(known)? {
                    ty if ty == known => return Ok(value),
                    ty => ty,
                }
            }
            None => self.reader.outer_type()?,
        };
        self.scope.resolve(&mut self.body, operand, ty)
    }
}
