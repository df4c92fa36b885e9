//! Prints the short forms of modules, functions, returns, calls and constants.
//!
//! Each function first checks that its form can hold all of the op. If not, it prints nothing and
//! gives `None`, and the op is printed in the generic form.

use drr_runtime::{Attr, AttrKind, Ir, Name, Shared, StaticName, Type, TypeKind};

use super::ops::{Entries, Place, Printer, is_function};
use crate::short_form::{
    ARGUMENT_ATTRIBUTES, CALLEE, FUNCTION_TYPE, RESULT_ATTRIBUTES, SYMBOL_NAME, ShortForm, VALUE,
    VISIBILITIES, VISIBILITY,
};
use crate::{Block, Body, Op};

type Dictionary = Shared<'static, [(Name, Attr)]>;

struct FunctionHeader {
    visibility: Option<&'static str>,
    name: &'static str,
    arguments: Vec<(Type, Dictionary)>,
    results: Vec<(Type, Dictionary)>,
    attributes: Entries,
}

impl Printer<'_, '_> {
    #[inline(never)]
    pub(super) fn short_op(&mut self, op: Op, form: ShortForm, place: Place) -> Option<()> {
        let body = self.body;
        let has_body = matches!(form, ShortForm::Module | ShortForm::Function);
        require(body.successors(op).is_empty() && body.regions(op).len() == usize::from(has_body))?;
        require(!has_body || body.operand_count(op) + body.result_count(op) == 0)?;
        require(
            body.properties(op)
                .iter()
                .all(|&(name, _)| form.is_inherent(name)),
        )?;
        require(
            !body
                .discardable_attributes(op)
                .iter()
                .any(|&(name, _)| form.is_inherent(name)),
        )?;
        let attributes = body.attributes(op).collect();
        match form {
            ShortForm::Module => self.module(op, attributes, place),
            ShortForm::Function => self.function(op, attributes, place),
            ShortForm::Return => self.return_op(op, attributes, place),
            ShortForm::Call => self.call(op, attributes, place),
            ShortForm::Constant => self.constant(op, attributes, place),
        }
    }

    fn module(&mut self, op: Op, mut attributes: Entries, place: Place) -> Option<()> {
        let (body, blocks) = only_region(self.body, op);
        require(matches!(*blocks, [block] if body.arguments(block).is_empty()))?;
        let name = match take(&mut attributes, &SYMBOL_NAME) {
            Some(name) => Some(plain_string(name)?),
            None => None,
        };
        self.bare_name(op, place);
        if let Some(name) = name {
            self.symbol(name);
        }
        self.dictionary(" attributes {", &attributes, "}");
        self.output.put(" ");
        let place = Place {
            default_dialect: Some("builtin."),
            ..place
        };
        self.enter(self.body.regions(op)[0], place, &|this, blocks, place| {
            this.blocks(blocks, place, false)
        });
        Some(())
    }

    fn function(&mut self, op: Op, attributes: Entries, place: Place) -> Option<()> {
        let header = FunctionHeader::new(attributes)?;
        let (body, blocks) = only_region(self.body, op);
        if let Some(&entry) = blocks.first() {
            let types = body
                .arguments(entry)
                .iter()
                .map(|&argument| body.value_type(argument));
            require(types.eq(header.arguments.iter().map(|argument| argument.0)))?;
            require(body.last_op(entry).is_some())?;
        }
        self.output.put("func.func");
        let place = Place {
            default_dialect: Some("func."),
            ..place
        };
        self.enter(self.body.regions(op)[0], place, &|this, blocks, place| {
            this.function_header(&header, blocks.first().copied());
            if !blocks.is_empty() {
                this.output.put(" ");
                this.blocks(blocks, place, false);
            }
        });
        Some(())
    }

    fn function_header(&mut self, header: &FunctionHeader, entry: Option<Block>) {
        if let Some(visibility) = header.visibility {
            self.output.put(" ");
            self.output.put(visibility);
        }
        self.symbol(header.name);
        self.parameters(&header.arguments, entry);
        match header.results[..] {
            [] => {}
            [(ty, ref attributes)] if attributes.is_empty() && !is_function(ty) => {
                self.output.put(" -> ");
                self.output.ty(ty);
            }
            _ => {
                self.output.put(" -> ");
                self.parameters(&header.results, None);
            }
        }
        self.dictionary(" attributes {", &header.attributes, "}");
    }

    /// Prints a signature's list, with the names of the arguments of `entry` if there is one.
    fn parameters(&mut self, parameters: &[(Type, Dictionary)], entry: Option<Block>) {
        self.output.put("(");
        for (index, &(ty, ref attributes)) in parameters.iter().enumerate() {
            self.output.put(if index == 0 { "" } else { ", " });
            if let Some(entry) = entry {
                self.argument(self.body.arguments(entry)[index], attributes);
            } else {
                self.output.ty(ty);
                self.dictionary(" {", attributes, "}");
            }
        }
        self.output.put(")");
    }

    fn return_op(&mut self, op: Op, attributes: Entries, place: Place) -> Option<()> {
        let body = self.body;
        // Before another op, a bare `return` would take that op's result for its operand.
        require(body.result_count(op) == 0 && body.last_op(body.block(op)) == Some(op))?;
        self.bare_name(op, place);
        self.dictionary(" {", &attributes, "}");
        if body.operand_count(op) > 0 {
            self.output.put(" ");
            self.operands(op);
            self.output.put(" : ");
            self.types_of(body.operands(op));
        }
        Some(())
    }

    fn call(&mut self, op: Op, mut attributes: Entries, place: Place) -> Option<()> {
        let AttrKind::SymbolRef { root, nested: [] } = take(&mut attributes, &CALLEE)?.kind()
        else {
            return None;
        };
        self.bare_name(op, place);
        self.symbol(root.as_str());
        self.output.put("(");
        self.operands(op);
        self.output.put(")");
        self.dictionary(" {", &attributes, "}");
        self.signature(op);
        Some(())
    }

    fn constant(&mut self, op: Op, mut attributes: Entries, place: Place) -> Option<()> {
        let body = self.body;
        let value = take(&mut attributes, &VALUE)?;
        let result_types = body.results(op).map(|result| body.value_type(result));
        require(body.operand_count(op) == 0 && result_types.eq([value.ty()?]))?;
        self.bare_name(op, place);
        self.dictionary(" {", &attributes, "}");
        self.output.put(" ");
        self.output.attribute(value);
        Some(())
    }

    fn bare_name(&mut self, op: Op, place: Place) {
        let name = self.body.name(op).as_str();
        self.output.put(
            place
                .default_dialect
                .and_then(|prefix| name.strip_prefix(prefix))
                .unwrap_or(name),
        );
    }

    fn symbol(&mut self, name: &str) {
        self.output.put(" @");
        self.output.write(|writer| writer.identifier(name));
    }
}

impl FunctionHeader {
    fn new(mut attributes: Entries) -> Option<Self> {
        let function_type = take(&mut attributes, &FUNCTION_TYPE)?.as_type()?;
        let TypeKind::Function { inputs, results } = *function_type.kind() else {
            return None;
        };
        let visibility = match take(&mut attributes, &VISIBILITY) {
            Some(visibility) => {
                Some(plain_string(visibility).filter(|word| VISIBILITIES.contains(word))?)
            }
            None => None,
        };
        Some(Self {
            visibility,
            name: plain_string(take(&mut attributes, &SYMBOL_NAME)?)?,
            arguments: with_dictionaries(inputs, take(&mut attributes, &ARGUMENT_ATTRIBUTES))?,
            results: with_dictionaries(results, take(&mut attributes, &RESULT_ATTRIBUTES))?,
            attributes,
        })
    }
}

fn with_dictionaries(types: &[Type], array: Option<Attr>) -> Option<Vec<(Type, Dictionary)>> {
    let Some(array) = array else {
        return Some(types.iter().map(|&ty| (ty, [][..].into())).collect());
    };
    let dictionaries: Vec<_> = array
        .as_array()?
        .iter()
        .map(|item| item.as_dictionary())
        .collect::<Option<_>>()?;
    // A list of empty dictionaries would read back as no list.
    require(
        dictionaries.len() == types.len() && dictionaries.iter().any(|entries| !entries.is_empty()),
    )?;
    Some(types.iter().copied().zip(dictionaries).collect())
}

/// The blocks of the one region of `op`, and the body that they are in.
fn only_region(body: &Body, op: Op) -> (&Body, &[Block]) {
    let region = body.regions(op)[0];
    match body.isolated(region) {
        Some(inner) => (inner, inner.blocks(inner.root())),
        None => (body, body.blocks(region)),
    }
}

fn take(attributes: &mut Entries, name: &StaticName) -> Option<Attr> {
    let index = attributes.iter().position(|entry| entry.0 == name.get())?;
    Some(attributes.remove(index).1)
}

fn plain_string(attribute: Attr) -> Option<&'static str> {
    attribute
        .as_str()
        .filter(|_| attribute.ty() == Some(Type::none()))
}

fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}
