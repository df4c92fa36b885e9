//! Picks the entry of the API table that a call means, and applies it.

use super::convert::item_type;
use super::{Operand, Outcome, Translator, Typed, refuse};
use crate::snippet::classes::{Class, CppType};
use crate::snippet::expr::{ApiCall, Expr, ExprKind};
use crate::snippet::mistakes::{Slip, is_slip};
use crate::snippet::syntax::Segment;
use crate::snippet::table::{Body, Callee, Entry, Shape, TABLE};
use crate::snippet::ty::Ty;

/// The types that `T` and `U` stand for.
pub(super) type Variables<'r> = [Option<CppType<'r>>; 2];

impl<'r> Translator<'_, 'r> {
    /// Calls a free function or a static member. `None` if no entry takes these arguments.
    pub(super) fn table_call(
        &mut self,
        callee: Callee,
        name: &Segment,
        arguments: &[Operand<'r>],
    ) -> Option<Outcome<Operand<'r>>> {
        let matches = |entry: &&Entry| match (callee, entry.callee) {
            (Callee::Static(class), Callee::Static(owner)) => TABLE.derives(class, owner),
            (Callee::Static("std"), Callee::Function) => true,
            (wanted, found) => wanted == found,
        };
        self.best(
            TABLE.overloads(&name.text).filter(matches).collect(),
            name,
            arguments,
        )
    }

    /// Calls a method. `None` if the receiver has none that takes these arguments.
    pub(super) fn table_method(
        &mut self,
        receiver: &Operand<'r>,
        name: &Segment,
        arguments: &[Operand<'r>],
    ) -> Option<Outcome<Operand<'r>>> {
        let methods = || {
            TABLE
                .overloads(&name.text)
                .filter_map(|entry| Some((entry, entry.receiver.as_ref()?)))
        };
        let mut entries: Vec<&Entry> = methods()
            .filter(|(_, shape)| is_receiver(receiver, shape))
            .map(|(entry, _)| entry)
            .collect();
        if entries.is_empty() {
            // Where the class is not known, a method that means the same in every class still tells what is meant.
            let is_possible = |shape: &Shape| match (receiver, shape) {
                (Operand::Pending(_), _) => !matches!(shape, Shape::Builder),
                (Operand::Typed(typed), Shape::Class(class))
                    if matches!(
                        typed.class,
                        Class::Any | Class::Builtin("Type" | "Attribute")
                    ) =>
                {
                    CppType::builtin(class).is_some_and(|class| class.ty == *typed.ty().non_null())
                }
                _ => false,
            };
            entries = methods()
                .filter(|(_, shape)| is_possible(shape))
                .map(|(entry, _)| entry)
                .collect();
            let receivers: Vec<_> = entries
                .iter()
                .filter_map(|entry| entry.receiver.as_ref())
                .collect();
            entries.retain(|entry| !receivers.iter().any(|other| overrides(entry, other)));
            if entries
                .iter()
                .any(|entry| entry.receiver != entries[0].receiver && entry.body != entries[0].body)
            {
                return None;
            }
        }
        let arguments: Vec<_> = std::iter::once(receiver)
            .chain(arguments)
            .cloned()
            .collect();
        self.best(entries, name, &arguments)
    }

    /// Notes an unknown method that is one slip from a known one. A dialect's own classes have methods that drr cannot see.
    pub(super) fn note_slip(&self, receiver: &Operand<'r>, written: &str) {
        let is_mlirs = receiver
            .typed()
            .is_none_or(|typed| matches!(typed.class, Class::Any | Class::Builtin(_)));
        let is_method = |name: &&str| {
            let mut receivers = TABLE
                .overloads(name)
                .filter_map(|entry| entry.receiver.as_ref());
            receivers.any(|shape| is_receiver(receiver, shape))
        };
        let close = TABLE.names().filter(|known| is_slip(written, known));
        if is_mlirs
            && TABLE.overloads(written).next().is_none()
            && let Some(meant) = close.filter(is_method).min()
        {
            self.context.slips.borrow_mut().push(Slip {
                written: written.to_owned(),
                meant,
            });
        }
    }

    /// Prefers the entry that needs the least conversion, and then the earlier one.
    fn best(
        &mut self,
        mut entries: Vec<&Entry>,
        name: &Segment,
        arguments: &[Operand<'r>],
    ) -> Option<Outcome<Operand<'r>>> {
        if entries.is_empty() {
            return None;
        }
        let arguments = without_ceremony(arguments);
        let mut variables = Variables::default();
        if let Some(explicit) = name
            .arguments
            .first()
            .filter(|path| !path.name().starts_with(char::is_numeric))
        {
            variables[0] = Some(self.context.classes.resolve(explicit)?);
        }
        entries.retain(|entry| shapes(entry).count() == arguments.len());
        entries.sort_by_cached_key(|entry| {
            let conversions = shapes(entry).zip(&arguments);
            conversions
                .map(|(shape, argument)| conversion(argument, shape))
                .max()
        });
        let mut refusal = None;
        for entry in entries {
            match self.apply_entry(entry, variables.clone(), arguments.clone()) {
                Ok(result) => return Some(Ok(result)),
                Err(reason) => refusal = refusal.or(Some(reason)),
            }
        }
        // A lambda cannot be passed to a helper, so the reason why it was refused is the one to give.
        refusal
            .filter(|_| {
                arguments
                    .iter()
                    .any(|argument| matches!(argument, Operand::Lambda(..)))
            })
            .map(Err)
    }

    pub(super) fn apply_entry(
        &mut self,
        entry: &Entry,
        mut variables: Variables<'r>,
        mut arguments: Vec<Operand<'r>>,
    ) -> Outcome<Operand<'r>> {
        // A braced list or a helper's result takes its type from the other arguments, so those come first.
        let mut order: Vec<(usize, &Shape)> = shapes(entry).enumerate().collect();
        order.sort_by_key(|(position, shape)| {
            (
                matches!(shape, Shape::Function(_)),
                arguments[*position].typed().is_none(),
            )
        });
        for (position, shape) in order {
            let is_passed_on = matches!(
                (shape, entry.body),
                (Shape::Function(_), Body::Definition(_))
            );
            if !is_passed_on {
                arguments[position] =
                    self.argument(arguments[position].clone(), shape, &mut variables)?;
            }
        }
        let first = arguments.first().and_then(Operand::typed);
        let declared = match &entry.result {
            Shape::Iterator => first.as_ref().map(Typed::cpp_type),
            shape => instantiate(shape, &variables),
        };
        let result = match (entry.body, declared) {
            (Body::Definition(code), declared) => {
                let result = self.expand(code, entry.receiver.is_some(), arguments)?;
                match declared {
                    Some(declared) => {
                        Typed::new(self.convert(result, &declared)?.expr, declared.class)
                    }
                    None => return Ok(result),
                }
            }
            (
                Body::Runtime {
                    function,
                    access,
                    fallible,
                    is_generic,
                    slots,
                    takes_element_types,
                },
                Some(declared),
            ) => {
                let type_argument = variables[0]
                    .as_ref()
                    .filter(|_| is_generic)
                    .map(|it| it.ty.clone());
                if !suits_runtime(function, &variables) {
                    return refuse("it uses elements of a type that drr does not store");
                }
                let call = ExprKind::Api(ApiCall {
                    function,
                    access,
                    fallible,
                    type_argument,
                });
                let operands = arguments
                    .iter()
                    .filter_map(Operand::typed)
                    .map(|typed| typed.expr)
                    .chain(slots.map(|slots| self.slots_of_ops(slots)))
                    .chain(takes_element_types.then(|| self.element_types()));
                Typed::new(
                    Expr::new(call, operands.collect(), declared.ty),
                    declared.class,
                )
            }
            (Body::Runtime { .. }, None) => return refuse("a template argument is missing"),
        };
        Ok(match (&entry.result, first) {
            (Shape::Iterator, Some(whole)) => Operand::Iterator {
                rest: result,
                whole: whole.expr,
            },
            _ => result.into(),
        })
    }

    fn argument(
        &mut self,
        operand: Operand<'r>,
        shape: &Shape,
        variables: &mut Variables<'r>,
    ) -> Outcome<Operand<'r>> {
        let typed = match (shape, instantiate(shape, variables)) {
            (Shape::Builder, _) if matches!(operand, Operand::Builder) => return Ok(operand),
            (Shape::Function(signature), _) => {
                let [parameter, result] = &**signature;
                let Some(parameter) = instantiate(parameter, variables) else {
                    return refuse("nothing tells the type of a lambda's parameter");
                };
                let closure =
                    self.closure(operand, &parameter, instantiate(result, variables).as_ref())?;
                deduce(result, closure.cpp_type(), variables);
                closure
            }
            (_, Some(wanted)) => {
                let converted = self.convert(operand, &wanted)?;
                let is_more_precise = matches!(shape, Shape::Class(class) if converted.is_a(class));
                if is_more_precise {
                    converted
                } else {
                    Typed::new(converted.expr, wanted.class)
                }
            }
            (Shape::List(_), None) => {
                let list = match &operand {
                    Operand::Braces(items) if item_type(items).is_some() => self.value(operand)?,
                    _ => self.value(operand).and_then(|typed| self.range(typed))?,
                };
                deduce(shape, list.cpp_type(), variables);
                list
            }
            (Shape::Variable(_) | Shape::Nullable(_), None) => {
                let adjust = if matches!(shape, Shape::Nullable(_)) {
                    Expr::present
                } else {
                    Expr::require
                };
                let typed = self.value(operand)?.map(adjust);
                deduce(shape, typed.cpp_type(), variables);
                typed
            }
            _ => return refuse("it passes something else for the builder"),
        };
        Ok(typed.into())
    }

    /// Translates an entry's definition. Each argument is evaluated once.
    fn expand(
        &mut self,
        code: &str,
        is_method: bool,
        arguments: Vec<Operand<'r>>,
    ) -> Outcome<Operand<'r>> {
        let numbered = (0..).map(|index| format!("${index}"));
        let names = is_method
            .then(|| "$_self".to_owned())
            .into_iter()
            .chain(numbered);
        self.expand_from(code, names.zip(arguments).collect(), 0)
    }

    fn expand_from(
        &mut self,
        code: &str,
        mut bound: Vec<(String, Operand<'r>)>,
        next: usize,
    ) -> Outcome<Operand<'r>> {
        let Some((name, operand)) = bound.get(next) else {
            let placeholders: Vec<_> = bound
                .iter()
                .map(|(name, operand)| (name.as_str(), operand.clone()))
                .collect();
            return self.template(code, &placeholders);
        };
        let is_in_lambda = code
            .split_once("[&]")
            .is_some_and(|(_, lambda)| lambda.contains(name));
        match operand {
            Operand::Typed(typed) if is_in_lambda || code.matches(name).count() > 1 => {
                self.share(None, typed.clone(), |this, shared| {
                    bound[next].1 = shared.into();
                    this.expand_from(code, bound, next + 1)
                })
            }
            _ => self.expand_from(code, bound, next + 1),
        }
    }
}

pub(super) fn shapes(entry: &Entry) -> impl Iterator<Item = &Shape> {
    entry.receiver.iter().chain(&entry.parameters)
}

/// Drops contexts, and joins `begin, end` into one range.
fn without_ceremony<'r>(arguments: &[Operand<'r>]) -> Vec<Operand<'r>> {
    let mut kept: Vec<Operand<'r>> = Vec::with_capacity(arguments.len());
    for argument in arguments {
        match (kept.last(), argument) {
            (_, Operand::Context) => {}
            (Some(Operand::Iterator { rest, whole }), Operand::End(end)) if whole == end => {
                let range = rest.clone().into();
                kept.pop();
                kept.push(range);
            }
            _ => kept.push(argument.clone()),
        }
    }
    kept
}

fn is_receiver(receiver: &Operand<'_>, shape: &Shape) -> bool {
    match (receiver.typed(), shape) {
        (None, _) => matches!((receiver, shape), (Operand::Builder, Shape::Builder)),
        (Some(typed), Shape::Nullable(_)) => typed.ty().is_nullable(),
        (Some(typed), _) => has_shape(typed.ty().non_null(), &typed.class, shape),
    }
}

/// Whether the entry is a method of a class that derives from `receiver`.
fn overrides(entry: &Entry, receiver: &Shape) -> bool {
    matches!((&entry.receiver, receiver), (Some(Shape::Class(own)), Shape::Class(other)) if own != other && TABLE.derives(own, other))
}

/// What it takes to pass an argument for a parameter.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Conversion {
    None,
    /// From one integer type to another, or from one float type to the other.
    WithinKind,
    Other,
}

fn conversion(argument: &Operand<'_>, shape: &Shape) -> Conversion {
    let shape = match shape {
        Shape::Nullable(inner) => inner,
        _ => shape,
    };
    let Some(typed) = argument.typed() else {
        let is_list_for_one =
            matches!(argument, Operand::Braces(_)) && !matches!(shape, Shape::List(_));
        return if is_list_for_one {
            Conversion::Other
        } else {
            Conversion::None
        };
    };
    match (typed.ty().non_null(), shape) {
        (ty, _) if has_shape(ty, &typed.class, shape) => Conversion::None,
        (Ty::Bool | Ty::Int(_), Shape::Plain(Ty::Int(_)))
        | (Ty::Float(_), Shape::Plain(Ty::Float(_))) => Conversion::WithinKind,
        _ => Conversion::Other,
    }
}

fn has_shape(ty: &Ty, class: &Class<'_>, shape: &Shape) -> bool {
    match (shape, ty) {
        (Shape::Plain(plain), _) => plain == ty,
        (Shape::List(item_shape), Ty::List(item)) => has_shape(item, class, item_shape),
        (Shape::Class(wanted), _) if ty.is_handle() => class
            .builtin_name(ty)
            .is_some_and(|own| TABLE.derives(own, wanted)),
        (Shape::Variable(_), _) => ty.item().is_none(),
        _ => false,
    }
}

pub(super) fn instantiate<'r>(shape: &Shape, variables: &Variables<'r>) -> Option<CppType<'r>> {
    match shape {
        Shape::Plain(ty) => Some(ty.clone().into()),
        Shape::Class(name) => CppType::builtin(name),
        Shape::Variable(index) => variables[*index].clone(),
        Shape::List(item) => Some(instantiate(item, variables)?.map(Ty::list)),
        // A `std::optional` of a handle that may itself be null.
        Shape::Nullable(inner) if matches!(**inner, Shape::Nullable(_)) => {
            Some(instantiate(inner, variables)?.map(|ty| Ty::Nullable(Box::new(ty))))
        }
        Shape::Nullable(inner) => Some(instantiate(inner, variables)?.map(Ty::nullable)),
        Shape::Iterator | Shape::Function(_) | Shape::Builder | Shape::Auto => None,
    }
}

fn deduce<'r>(shape: &Shape, actual: CppType<'r>, variables: &mut Variables<'r>) {
    match (shape, &actual.ty) {
        (Shape::Variable(index), _) => drop(variables[*index].get_or_insert(actual)),
        (Shape::List(inner), Ty::List(ty)) | (Shape::Nullable(inner), Ty::Nullable(ty)) => {
            deduce(
                inner,
                CppType {
                    ty: (**ty).clone(),
                    class: actual.class.clone(),
                },
                variables,
            );
        }
        _ => {}
    }
}

/// The runtime's generic functions have bounds, which a template argument must meet for the output to compile.
fn suits_runtime(function: &str, variables: &Variables<'_>) -> bool {
    let Some(CppType { ty, .. }) = &variables[0] else {
        return true;
    };
    match function {
        "dense_values" | "splat_value" | "dense_elements" => {
            ty.is_number() || matches!(ty, Ty::ApInt | Ty::ApFloat | Ty::Attr | Ty::Str)
        }
        "sequence" => matches!(ty, Ty::Int(_)),
        "is_sorted" => ty.is_number() || *ty == Ty::Str,
        "lists_equal" | "all_equal" | "adjacent_find" => {
            !ty.contains(|ty| matches!(ty, Ty::Location | Ty::ApFloat))
        }
        _ => true,
    }
}
