//! Reads ops in a custom syntax: what a hook can ask of the parser.

use drr_builtin::parse::error::quoted;
use drr_builtin::parse::scanner::is_word_byte;
use drr_runtime::{Attr, Ir, Name, Type, TypeKind};

use super::ops::CONVERSION_HELP;
use super::{Argument, Draft, Operand, Parser};
use crate::syntax::{Entries, Entry, OPERAND_SEGMENT_SIZES, Operands, Result, Types};
use crate::{Body, ParseError, Value};

impl<'a> Parser<'a> {
    /// Reads an op from its bare name on.
    #[inline]
    pub(super) fn custom_op(&mut self, op: &mut Draft) -> Result<&'a Entry> {
        let scanner = &mut self.reader.scanner;
        let word = scanner.word();
        let found =
            (self.registry).written(scanner.bytes(word.clone()), self.entry.default_dialect);
        let Some(entry) = found else {
            return Err(self.unknown_op(word));
        };
        let outer = std::mem::replace(&mut self.entry, entry);
        match entry.hook {
            Some(hook) => (hook.parse)(self, op)?,
            None => match self.registry.plan(entry) {
                Some(plan) => crate::format::parse(self, op, plan)?,
                None if entry.definition.is_some() => return Err(missing_op_hook(entry, op)),
                None => return Err(self.unknown_op(word)),
            },
        }
        self.entry = outer;
        Ok(entry)
    }

    #[cold]
    fn unknown_op(&mut self, word: std::ops::Range<usize>) -> ParseError {
        let scanner = &mut self.reader.scanner;
        if word.is_empty() {
            return scanner.expected("an op");
        }
        let message = format!(
            "{} is in a custom syntax, which only its dialect can read",
            quoted(scanner.lossy(word.clone()))
        );
        let help = format!("give `drr opt` its `.td` file with `--dialect`, or {CONVERSION_HELP}");
        scanner.error_at(word.start, message).with_help(help)
    }
}

#[cold]
fn missing_op_hook(entry: &Entry, op: &Draft) -> ParseError {
    let message = format!(
        "`{}` leaves its syntax to C++, and there is no hook for that",
        entry.name
    );
    ParseError::new(op.offset, message)
        .with_help("write the op in the generic form, or supply the hook with `Registry::add_op`")
}

/// Tokens.
impl Parser<'_> {
    /// The first byte of the next token, or 0 at the end of the input.
    #[inline]
    pub fn peek(&mut self) -> u8 {
        self.reader.scanner.peek()
    }

    /// Where the next token is, for [`Parser::error`].
    #[inline]
    pub fn offset(&mut self) -> u32 {
        self.reader.scanner.offset()
    }

    /// Whether `token`, which is punctuation or a keyword, comes next.
    #[inline]
    pub fn is_at(&mut self, token: &str) -> bool {
        let scanner = &mut self.reader.scanner;
        scanner.peek();
        match (
            token.as_bytes(),
            scanner.rest().strip_prefix(token.as_bytes()),
        ) {
            (_, None) | (b"-", Some([b'>', ..])) | (b"{", Some([b'-', b'#', ..])) => false,
            (&[first, ..], Some(&[next, ..])) => !(is_word_byte(first) && is_word_byte(next)),
            _ => true,
        }
    }

    /// Reads `token` if it comes next.
    #[inline]
    pub fn eat(&mut self, token: &str) -> bool {
        let found = self.is_at(token);
        if found {
            self.reader.scanner.position += token.len();
        }
        found
    }

    /// Reads `token`.
    #[inline]
    pub fn expect(&mut self, token: &str) -> Result<()> {
        if self.eat(token) {
            Ok(())
        } else {
            Err(self.expected(&quoted(token)))
        }
    }

    /// Reads several tokens, which `tokens` lists with spaces between them: `", dim ="`.
    pub fn expect_all(&mut self, tokens: &str) -> Result<()> {
        tokens.split(' ').try_for_each(|token| self.expect(token))
    }

    /// Reads one of the `tokens`, and gives its index.
    pub fn choice(&mut self, tokens: &[&str]) -> Result<usize> {
        let found = tokens.iter().position(|token| self.eat(token));
        found.ok_or_else(|| self.expected(&format!("`{}`", tokens.join("` or `"))))
    }

    /// Reads any bare word.
    pub fn keyword(&mut self) -> Result<Name> {
        if self.peek() == b'"' {
            return Err(self.expected("a keyword"));
        }
        self.reader.name("a keyword")
    }

    /// Reads an integer with no type.
    pub fn integer(&mut self) -> Result<i64> {
        let offset = self.offset();
        if !matches!(self.peek(), b'-' | b'0'..=b'9') {
            return Err(self.expected("an integer"));
        }
        let value = self.attribute_of(Type::index_type())?.as_i64();
        value.ok_or_else(|| self.error(offset, "expected an integer"))
    }

    /// Reads `@name`, and gives the name as a string attribute.
    pub fn symbol(&mut self) -> Result<Attr> {
        Ok(Attr::string(self.reader.symbol_name()?.as_str()))
    }

    /// Reads `@name`, and gives a reference to that symbol.
    pub fn symbol_reference(&mut self) -> Result<Attr> {
        Ok(Attr::symbol(self.reader.symbol_name()?.as_str()))
    }

    /// Reads a string, and gives it as an attribute.
    pub fn string(&mut self) -> Result<Attr> {
        match self.peek() {
            b'"' => self.attribute_of(Type::none()),
            _ => Err(self.expected("a string")),
        }
    }

    /// Reads `open item, item close`, which may have no items.
    #[inline]
    pub fn list(
        &mut self,
        open: &str,
        close: &str,
        mut item: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        self.expect(open)?;
        let mut has_more = !self.eat(close);
        while has_more {
            item(self)?;
            has_more = self.choice(&[",", close])? == 0;
        }
        Ok(())
    }

    /// Like [`Parser::list`], and collects the items.
    #[inline]
    pub fn collect<T, C: Default + Extend<T>>(
        &mut self,
        open: &str,
        close: &str,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<C> {
        let mut items = C::default();
        self.list(open, close, |this| {
            item(this).map(|item| items.extend([item]))
        })?;
        Ok(items)
    }

    /// An error at `offset`.
    #[cold]
    pub fn error(&self, offset: u32, message: impl Into<String>) -> ParseError {
        ParseError::new(offset, message)
    }

    /// An error at the next token, which is not `wanted`.
    #[cold]
    pub fn expected(&mut self, wanted: &str) -> ParseError {
        self.reader.scanner.expected(wanted)
    }
}

/// Types and attributes.
impl Parser<'_> {
    /// Reads a type.
    #[inline]
    pub fn ty(&mut self) -> Result<Type> {
        self.reader.outer_type()
    }

    /// Like [`Parser::ty`], and quicker if it is the type that `operand` is known to have.
    #[inline]
    pub fn type_of(&mut self, operand: Operand) -> Result<Type> {
        match self.scope.lookup(&self.body, operand) {
            Some(value) => self.reader.predicted_type(self.body.value_type(value)),
            None => self.ty(),
        }
    }

    /// Reads one or more types, with commas between them.
    pub fn types(&mut self) -> Result<Types> {
        let mut types = Types::new();
        loop {
            types.push(self.ty()?);
            if !self.eat(",") {
                return Ok(types);
            }
        }
    }

    /// Reads what follows `->`: one type, or any number in parentheses.
    pub fn result_types(&mut self) -> Result<Types> {
        match self.peek() {
            b'(' => self.collect("(", ")", Self::ty),
            _ => Ok(Types::from_elem(self.ty()?, 1)),
        }
    }

    /// Reads `-> types` if it comes next.
    pub fn arrow_types(&mut self) -> Result<Types> {
        match self.eat("->") {
            true => self.result_types(),
            false => Ok(Types::new()),
        }
    }

    /// Reads `(inputs) -> results`, or an alias for that.
    pub fn function_type(&mut self) -> Result<(Types, Types)> {
        if self.peek() == b'(' {
            let inputs = self.collect("(", ")", Self::ty)?;
            self.expect("->")?;
            return Ok((inputs, self.result_types()?));
        }
        let offset = self.offset();
        match *self.reader.expanded(|reader| reader.ty())?.kind() {
            TypeKind::Function { inputs, results } => Ok((inputs.into(), results.into())),
            _ => Err(self.error(offset, "expected a function type, such as `(i32) -> i32`")),
        }
    }

    /// `ty` as often as a `count` in the text says. It fails if that is negative, or implies too many
    /// values for the size of the text.
    pub fn repeated(&mut self, ty: Type, count: i64) -> Result<Types> {
        const BYTES_OF_A_VALUE: usize = 64;
        let (position, offset) = (self.reader.scanner.start(), self.offset());
        let count = usize::try_from(count)
            .map_err(|_| self.error(offset, format!("there cannot be {count} values")))?;
        let bytes = count.saturating_sub(16).saturating_mul(BYTES_OF_A_VALUE);
        let what = "the storage for values that a number stands for";
        (self.reader.imply_bytes(bytes, position))
            .map_err(|_| ParseError::past_limit(offset, what, "64 MiB"))?;
        Ok(Types::from_elem(ty, count))
    }

    /// Reads an attribute.
    #[inline]
    pub fn attribute(&mut self) -> Result<Attr> {
        self.reader.attribute()
    }

    /// Reads an attribute that leaves out its type, which is `ty`. That of a string is `none`.
    #[inline]
    pub fn attribute_of(&mut self, ty: Type) -> Result<Attr> {
        self.reader.attribute_of(ty)
    }

    /// Reads `{name = value, …}` if it comes next, and appends the entries.
    #[inline]
    pub fn attr_dict(&mut self, entries: &mut Entries) -> Result<()> {
        match self.peek() == b'{' && self.is_at("{") {
            true => self.reader.outer_dictionary(entries),
            false => Ok(()),
        }
    }

    /// Reads `attributes {name = value, …}` if it comes next, and appends the entries.
    pub fn keyword_attr_dict(&mut self, entries: &mut Entries) -> Result<()> {
        match self.eat("attributes") {
            true => self.reader.outer_dictionary(entries),
            false => Ok(()),
        }
    }
}

/// Values.
impl Parser<'_> {
    /// Reads any number of operands with commas between them. A comma before anything else is left.
    pub fn operands(&mut self) -> Result<Operands> {
        let mut operands = Operands::new();
        let mut has_more = self.peek() == b'%';
        while has_more {
            operands.push(self.operand()?);
            let comma = self.reader.scanner.start();
            has_more = self.eat(",") && self.peek() == b'%';
            if !has_more {
                self.reader.scanner.position = comma;
            }
        }
        Ok(operands)
    }

    /// Reads `%a, %b : type, type` if an operand comes next, and adds the values to `op`.
    pub fn typed_operands(&mut self, op: &mut Draft) -> Result<()> {
        let mut separator = ":";
        for operand in self.operands()? {
            self.expect(std::mem::replace(&mut separator, ","))?;
            op.operands.push(self.typed_operand(operand)?);
        }
        Ok(())
    }

    /// The type of `operand`, if it is defined by now.
    #[inline]
    pub fn known_type(&self, operand: Operand) -> Option<Type> {
        Some(
            self.body
                .value_type(self.scope.lookup(&self.body, operand)?),
        )
    }

    /// The value that `operand` names, which must have the type `ty`. It may be defined later.
    #[inline]
    pub fn resolve(&mut self, operand: Operand, ty: Type) -> Result<Value> {
        self.scope.resolve(&mut self.body, operand, ty)
    }

    /// Adds the values of `operands` to `op`. There must be one of the `types` for each.
    pub fn resolve_all(
        &mut self,
        operands: &[Operand],
        types: &[Type],
        op: &mut Draft,
    ) -> Result<()> {
        if operands.len() != types.len() {
            let offset = operands.first().map_or(op.offset, |first| first.offset);
            let (operands, types) = (operands.len(), types.len());
            let message = format!("the number of operands is {operands}, but of types {types}");
            return Err(self.error(offset, message));
        }
        for (&operand, &ty) in operands.iter().zip(types) {
            op.operands.push(self.resolve(operand, ty)?);
        }
        Ok(())
    }

    /// Adds the values of `operands` to `op`. All have the type `ty`.
    pub fn resolve_each(&mut self, operands: &[Operand], ty: Type, op: &mut Draft) -> Result<()> {
        for &operand in operands {
            op.operands.push(self.resolve(operand, ty)?);
        }
        Ok(())
    }

    /// Reads `%name: type loc(…)`, where the location is optional.
    pub fn argument(&mut self) -> Result<Argument> {
        let name = self.value_name()?;
        self.expect(":")?;
        let ty = self.ty()?;
        self.located_argument(name, ty)
    }

    /// Reads `%name loc(…)`, where the location is optional. The type is `ty`, until it is set anew.
    pub fn untyped_argument(&mut self, ty: Type) -> Result<Argument> {
        let name = self.value_name()?;
        self.located_argument(name, ty)
    }

    pub(crate) fn located_argument(&mut self, name: Operand, ty: Type) -> Result<Argument> {
        let location = self.location(name.offset)?;
        Ok(Argument { name, ty, location })
    }

    /// The body that the op goes into, for a syntax that stands for a region with ops in it.
    pub fn body(&mut self) -> &mut Body {
        &mut self.body
    }
}

impl Draft {
    /// Adds an inherent attribute.
    #[inline]
    pub fn set(&mut self, name: impl Into<Name>, value: Attr) {
        self.properties.push((name.into(), value));
    }

    /// Says how many operands each declared slot has, for an op with `AttrSizedOperandSegments`.
    pub fn set_segments<const N: usize>(&mut self, sizes: [usize; N]) {
        let sizes = sizes.map(|size| size as i32);
        self.set(OPERAND_SEGMENT_SIZES.get(), Attr::i32_array(&sizes));
    }
}
