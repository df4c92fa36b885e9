//! Reads the short forms of modules, functions, returns, calls and constants.

use drr_runtime::{Attr, Name, StaticName, Type};

use super::ops::{CONVERSION_HELP, Draft, Mentions, Parser};
use super::regions::Argument;
use super::scope::Scope;
use crate::short_form::{
    ARGUMENT_ATTRIBUTES, CALLEE, FUNCTION_TYPE, RESULT_ATTRIBUTES, SYMBOL_NAME, ShortForm, VALUE,
    VISIBILITIES, VISIBILITY,
};
use drr_builtin::parse::attributes::Entries;
use drr_builtin::parse::error::{ParseError, Result, quoted};

/// The arguments or the results in a function's signature.
#[derive(Default)]
struct Parameters {
    types: Vec<Type>,
    dictionaries: Vec<Attr>,
    named: Vec<Argument>,
}

impl Parser<'_> {
    #[inline(never)]
    pub(super) fn short_op(&mut self, draft: &mut Draft) -> Result<(Name, Option<ShortForm>)> {
        let scanner = &mut self.reader.scanner;
        let word = scanner.word();
        let name = match &*scanner.lossy(word.clone()) {
            "" => return Err(scanner.expected("an op")),
            "module" => Name::new("builtin.module"),
            "return" => Name::new("func.return"),
            "call" => Name::new("func.call"),
            name => Name::new(name),
        };
        let form = ShortForm::of(name);
        match form {
            Some(ShortForm::Module) => self.module(draft)?,
            Some(ShortForm::Function) => self.function(draft)?,
            Some(ShortForm::Return) => self.return_op(draft)?,
            Some(ShortForm::Call) => self.call(draft)?,
            Some(ShortForm::Constant) => self.constant(draft)?,
            None => {
                let message = format!(
                    "{} is in a custom syntax, which only its dialect can read",
                    quoted(name)
                );
                return Err(scanner
                    .error_at(word.start, message)
                    .with_help(CONVERSION_HELP));
            }
        }
        Ok((name, form))
    }

    fn module(&mut self, draft: &mut Draft) -> Result<()> {
        if self.reader.scanner.peek() == b'@' {
            draft.add_property(
                &SYMBOL_NAME,
                Attr::string(self.reader.symbol_name()?.as_str()),
            );
        }
        self.keyword_attributes(draft)?;
        let outer = std::mem::replace(&mut self.scope, Scope::new());
        draft
            .regions
            .push(self.isolated_region(ShortForm::Module, outer, Some(&[]))?);
        Ok(())
    }

    fn function(&mut self, draft: &mut Draft) -> Result<()> {
        let outer = std::mem::replace(&mut self.scope, Scope::new());
        let offset = self.reader.scanner.offset();
        let arguments = self.function_header(draft)?;
        let scanner = &mut self.reader.scanner;
        if scanner.peek() != b'{' || scanner.rest().starts_with(b"{-#") {
            self.scope = outer;
            draft.regions.push(self.body.add_region());
        } else {
            // Arguments without names are declared by the entry block's label.
            if arguments.named.len() < arguments.types.len() && !scanner.starts_labelled_region() {
                return Err(ParseError::new(
                    offset,
                    "a function with a body must name its arguments",
                ));
            }
            draft.regions.push(self.isolated_region(
                ShortForm::Function,
                outer,
                Some(&arguments.named),
            )?);
        }
        Ok(())
    }

    /// Reads a function up to its body, and gives its arguments.
    #[inline(never)]
    fn function_header(&mut self, draft: &mut Draft) -> Result<Parameters> {
        if let Some(visibility) = VISIBILITIES
            .into_iter()
            .find(|word| self.reader.scanner.eat_keyword(word))
        {
            draft.add_property(&VISIBILITY, Attr::string(visibility));
        }
        draft.add_property(
            &SYMBOL_NAME,
            Attr::string(self.reader.symbol_name()?.as_str()),
        );
        let arguments = self.parameters()?;
        let mut results = Parameters::default();
        if self.reader.scanner.eat_text("->") {
            match self.reader.scanner.peek() {
                b'(' => results = self.parameters()?,
                _ => results.types.push(self.reader.outer_type()?),
            }
        }
        if let Some(result) = results.named.first() {
            return Err(ParseError::new(
                result.name.offset,
                "a function's results have no names",
            ));
        }
        draft.add_property(
            &FUNCTION_TYPE,
            Attr::of_type(Type::function(&arguments.types, &results.types)),
        );
        let empty = Attr::dictionary(&[]);
        for (name, parameters) in [
            (&ARGUMENT_ATTRIBUTES, &arguments),
            (&RESULT_ATTRIBUTES, &results),
        ] {
            if parameters
                .dictionaries
                .iter()
                .any(|&dictionary| dictionary != empty)
            {
                draft.add_property(name, Attr::array(&parameters.dictionaries));
            }
        }
        self.keyword_attributes(draft)?;
        Ok(arguments)
    }

    /// Reads `(%name: type {attributes} loc(…), …)`, where all or none have names.
    fn parameters(&mut self) -> Result<Parameters> {
        let mut parameters = Parameters::default();
        let mut has_more = self.reader.scanner.has_items(b'(', b')')?;
        let are_named = self.reader.scanner.peek() == b'%';
        while has_more {
            let offset = self.reader.scanner.offset();
            let name = are_named.then(|| self.value_name()).transpose()?;
            if are_named {
                self.reader.scanner.expect(b':')?;
            }
            let ty = self.reader.outer_type()?;
            parameters.types.push(ty);
            let mut entries = Entries::new();
            self.optional_dictionary(&mut entries)?;
            parameters.dictionaries.push(Attr::dictionary(&entries));
            let location = self.location(offset)?;
            parameters
                .named
                .extend(name.map(|name| Argument { name, ty, location }));
            has_more = self.reader.scanner.has_more(b')')?;
        }
        Ok(parameters)
    }

    /// Reads `attributes {…}` if it comes next.
    fn keyword_attributes(&mut self, draft: &mut Draft) -> Result<()> {
        if self.reader.scanner.eat_keyword("attributes") {
            self.reader.outer_dictionary(&mut draft.attributes)?;
        }
        Ok(())
    }

    fn return_op(&mut self, draft: &mut Draft) -> Result<()> {
        self.optional_dictionary(&mut draft.attributes)?;
        let mut operands = Mentions::new();
        let mut has_more = self.reader.scanner.peek() == b'%';
        while has_more {
            operands.push(self.operand()?);
            has_more = self.reader.scanner.has_more(b':')?;
        }
        for (index, operand) in operands.into_iter().enumerate() {
            if index > 0 {
                self.reader.scanner.expect(b',')?;
            }
            draft.operands.push(self.typed_operand(operand)?);
        }
        Ok(())
    }

    fn call(&mut self, draft: &mut Draft) -> Result<()> {
        draft.add_property(&CALLEE, Attr::symbol(self.reader.symbol_name()?.as_str()));
        let mut operands = Mentions::new();
        self.operand_list(&mut operands)?;
        self.optional_dictionary(&mut draft.attributes)?;
        self.signature(&operands, draft)
    }

    fn constant(&mut self, draft: &mut Draft) -> Result<()> {
        self.optional_dictionary(&mut draft.attributes)?;
        let offset = self.reader.scanner.offset();
        let value = self.reader.attribute()?;
        let untyped = || ParseError::new(offset, "a constant's value needs a type");
        draft.result_types.push(value.ty().ok_or_else(untyped)?);
        draft.add_property(&VALUE, value);
        Ok(())
    }
}

impl Draft {
    fn add_property(&mut self, name: &StaticName, value: Attr) {
        self.properties.push((name.get(), value));
    }
}
