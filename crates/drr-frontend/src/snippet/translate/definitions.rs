//! Types and attributes that a `TypeDef` or `AttrDef` declares.
//!
//! The runtime keeps them as text, so their parameters are read and written by their `assemblyFormat`.

use drr_tablegen::Record;

use super::{Operand, Translator, Typed, enums};
use crate::snippet::classes::{Class, CppType, dialect_name};
use crate::snippet::expr::Expr;
use crate::snippet::names::accessor_suffix;
use crate::snippet::ty::Ty;

impl<'r> Translator<'_, 'r> {
    /// `Class::get(arguments)`. `None` unless the format and the parameters are ones that drr can write.
    pub(super) fn build_definition(
        &mut self,
        definition: Record<'r>,
        ty: &Ty,
        arguments: Vec<Operand<'r>>,
    ) -> Option<Expr> {
        let format = Format::read(definition)?;
        if arguments.len() != format.parameters.len() || definition.bit("skipDefaultBuilders") {
            return None;
        }
        let texts = format.order.iter().map(|&position| {
            let declared = self.parameter_type(&format.parameters[position]);
            let value = self
                .convert(arguments[position].clone(), &declared)
                .ok()?
                .expr;
            let function = match (&declared.class, &declared.ty) {
                (Class::Enum(info), _) => return Some(enums::spelling(*info, value)),
                (
                    Class::Any | Class::Builtin("Type" | "Attribute"),
                    Ty::Bool | Ty::Int(_) | Ty::Type | Ty::Attr,
                ) => "printed",
                (_, Ty::Str) => "printed_string",
                (Class::Any, Ty::List(item)) if matches!(**item, Ty::Int(_)) => "printed_list",
                _ => return None,
            };
            Some(Expr::api(function, vec![value], Ty::Str))
        });
        let texts = Expr::list(texts.collect::<Option<Vec<_>>>()?, Ty::Str);
        let function = if *ty == Ty::Type {
            "dialect_type"
        } else {
            "dialect_attr"
        };
        Some(Expr::api(
            function,
            vec![format.table(definition), texts],
            ty.clone(),
        ))
    }

    /// The accessor of a parameter. `None` unless the format and the parameter are ones that drr can read.
    pub(super) fn definition_parameter(
        &mut self,
        definition: Record<'r>,
        value: Expr,
        accessor: &str,
    ) -> Option<Operand<'r>> {
        let wanted = accessor.strip_prefix("get")?;
        let format = Format::read(definition)?;
        let place = format
            .order
            .iter()
            .position(|&at| accessor_suffix(format.parameters[at].name) == wanted)?;
        let declared = self.parameter_type(&format.parameters[format.order[place]]);
        let text = Expr::try_api(
            "dialect_parameter",
            vec![value, format.table(definition), Expr::index(place)],
            Ty::Str,
        );
        let parsed = match (&declared.class, &declared.ty) {
            (Class::Enum(info), _) => enums::from_spelling(*info, text).expr.require(),
            (_, Ty::Bool | Ty::Int(_)) => {
                Expr::try_api("parsed_integer", vec![text], Ty::I64).cast(&declared.ty)
            }
            (_, Ty::Str) => Expr::try_api("parsed_string", vec![text], Ty::Str),
            (Class::Any, Ty::List(item)) if **item == Ty::I64 => {
                Expr::try_api("parsed_list", vec![text], declared.ty.clone())
            }
            _ => return None,
        };
        Some(Typed::new(parsed, declared.class).into())
    }

    /// MLIR keeps a type or attribute opaque if it does not know its dialect.
    pub(super) fn is_opaque(&self, handle: Expr) -> Expr {
        let dialects = self.context.classes.records.derived_from("Dialect");
        let names = Expr::list(
            dialects
                .filter_map(|dialect| dialect.string("name"))
                .map(Expr::string),
            Ty::Str,
        );
        Expr::api(
            "is_opaque",
            vec![
                handle,
                Expr::api("name_set", vec![names], Ty::Table("NameSet")),
            ],
            Ty::Bool,
        )
    }

    fn parameter_type(&self, parameter: &Parameter<'r>) -> CppType<'r> {
        self.context.cpp_type(parameter.cpp_type, &Ty::Unit)
    }
}

pub(super) fn is_instance(definition: Record<'_>, value: Expr) -> Expr {
    let mnemonic = Expr::string(definition.string("mnemonic").unwrap_or_default());
    Expr::api(
        "has_mnemonic",
        vec![value, Expr::name(dialect_name(definition)), mnemonic],
        Ty::Bool,
    )
}

struct Parameter<'r> {
    name: &'r str,
    cpp_type: &'r str,
}

/// A format that is only literals and parameters, each of which is always printed.
struct Format<'r> {
    parameters: Vec<Parameter<'r>>,
    /// The parameters' positions, in the order in which they are printed.
    order: Vec<usize>,
    /// The text before, between and after them.
    pieces: Vec<String>,
    /// The state by which MLIR places spaces.
    wants_space: bool,
    after_punctuation: bool,
}

impl<'r> Format<'r> {
    fn read(definition: Record<'r>) -> Option<Self> {
        let mut format = Format {
            parameters: definition
                .dag("parameters")?
                .args()
                .map(parameter)
                .collect::<Option<_>>()?,
            order: Vec::new(),
            pieces: vec![definition.string("mnemonic")?.to_owned()],
            wants_space: true,
            after_punctuation: false,
        };
        if definition.bit("hasCustomAssemblyFormat") {
            return None;
        }
        let mut rest = definition
            .string("assemblyFormat")
            .unwrap_or_default()
            .trim();
        while !rest.is_empty() {
            rest = format.element(rest)?.trim_start();
        }
        (format.order.len() == format.parameters.len()).then_some(format)
    }

    /// Reads one element of the format, and returns the text after it.
    fn element<'t>(&mut self, text: &'t str) -> Option<&'t str> {
        if let Some((literal, rest)) = text.strip_prefix('`').and_then(|text| text.split_once('`'))
        {
            self.literal(literal);
            return Some(rest);
        }
        let (is_struct, (list, rest)) = match text.strip_prefix("struct(") {
            Some(text) => (true, text.split_once(')')?),
            None => (
                false,
                text.split_at(
                    text.find([' ', '\n', '\t', '\r', '`'])
                        .unwrap_or(text.len()),
                ),
            ),
        };
        let named = |name: &str| {
            self.parameters
                .iter()
                .position(|it| Some(it.name) == name.trim().strip_prefix('$'))
        };
        let positions: Vec<usize> = match list.trim() {
            "params" => (0..self.parameters.len()).collect(),
            names => names.split(',').map(named).collect::<Option<_>>()?,
        };
        for (count, position) in positions.into_iter().enumerate() {
            if count > 0 {
                self.literal(",");
            }
            if is_struct {
                self.literal(self.parameters[position].name);
                self.literal("=");
            }
            self.push(if self.wants_space || !self.after_punctuation {
                " "
            } else {
                ""
            });
            (self.wants_space, self.after_punctuation) = (true, false);
            self.order.push(position);
            self.pieces.push(String::new());
        }
        Some(rest)
    }

    fn literal(&mut self, literal: &str) {
        if literal.trim().is_empty() {
            self.push(literal);
            (self.wants_space, self.after_punctuation) = (false, true);
            return;
        }
        let hugging = if self.after_punctuation {
            ">)}],"
        } else {
            "<>(){}[],"
        };
        if self.wants_space && !(literal.len() == 1 && hugging.contains(literal)) {
            self.push(" ");
        }
        self.push(literal);
        self.wants_space = !(literal.len() == 1 && "<({[".contains(literal));
        self.after_punctuation =
            !literal.starts_with(|first: char| first == '_' || first.is_alphabetic());
    }

    fn push(&mut self, text: &str) {
        if let Some(last) = self.pieces.last_mut() {
            last.push_str(text);
        }
    }

    fn table(&self, definition: Record<'_>) -> Expr {
        let pieces = Expr::list(self.pieces.iter().map(Expr::string), Ty::Str);
        Expr::api(
            "dialect_format",
            vec![Expr::string(dialect_name(definition)), pieces],
            Ty::Table("DialectFormat"),
        )
    }
}

/// `None` for a parameter that may be left out or that prints itself, other than an enum or a string.
fn parameter(entry: drr_tablegen::DagArg<'_>) -> Option<Parameter<'_>> {
    let name = entry.name?.text;
    let Some(record) = entry.value.as_def() else {
        return Some(Parameter {
            name,
            cpp_type: entry.value.as_str()?,
        });
    };
    let is_set = |field| record.string(field).is_some_and(|text| !text.is_empty());
    let prints_itself =
        is_set("printer") && !record.is_a("EnumParameter") && !record.is_a("StringRefParameter");
    if prints_itself || is_set("defaultValue") {
        return None;
    }
    Some(Parameter {
        name,
        cpp_type: record.string("cppType")?,
    })
}
