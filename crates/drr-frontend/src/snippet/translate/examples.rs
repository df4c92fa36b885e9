//! Makes a function of each line of the API table, so that a test can hand them all to rustc.

use super::overloads::{Variables, instantiate, shapes};
use super::{Context, Operand, Outcome, Refusal, Translator, Typed};
use crate::snippet::classes::{Class, CppType};
use crate::snippet::expr::{Access, Expr};
use crate::snippet::helper::Use;
use crate::snippet::library::Draft;
use crate::snippet::table::{Entry, Shape, TABLE};
use crate::snippet::ty::Ty;

type Parameters = Vec<(String, Ty)>;

pub fn table_examples(context: &Context<'_>) -> Result<Vec<Draft>, String> {
    let classes = TABLE.all_classes().into_iter().map(|class| {
        example(context, class.name, |translator, parameters| {
            let value = parameter(translator, parameters, class.ty().into());
            translator.isa(&Class::Builtin(class.name), value.expr)
        })
    });
    let entries = TABLE.all_entries().into_iter();
    let entries = entries.map(|entry| {
        example(context, entry.text, |translator, parameters| {
            call(translator, parameters, entry)
        })
    });
    let (drafts, problems): (Vec<_>, Vec<_>) = classes.chain(entries).partition(Result::is_ok);
    match problems.is_empty() {
        true => Ok(drafts.into_iter().flatten().collect()),
        false => Err(problems
            .into_iter()
            .filter_map(Result::err)
            .collect::<Vec<_>>()
            .join("\n")),
    }
}

fn example<'r>(
    context: &Context<'r>,
    line: &str,
    translate: impl FnOnce(&mut Translator<'_, 'r>, &mut Parameters) -> Outcome<Expr>,
) -> Result<Draft, String> {
    let mut translator = Translator::new(context, Access::EditAttributes);
    translator.refuses_helpers = true;
    let mut parameters = Vec::new();
    let body =
        translate(&mut translator, &mut parameters).and_then(|body| translator.checked(body));
    Ok(Draft {
        name_hint: "example".to_owned(),
        origin: Use {
            code: line.to_owned(),
            place: "api.txt".to_owned(),
        },
        symbols: vec![None; parameters.len()],
        parameters,
        body: body.map_err(|Refusal(reason)| format!("{line}: {reason}"))?,
        result_class: None,
    })
}

fn call(
    translator: &mut Translator<'_, '_>,
    parameters: &mut Parameters,
    entry: &Entry,
) -> Outcome<Expr> {
    let variables: Variables<'_> = [Some(Ty::I64.into()), Some(Ty::I64.into())];
    let arguments = shapes(entry).map(|shape| match shape {
        Shape::Builder => Ok(Operand::Builder),
        Shape::Function(signature) if signature[1] == Shape::Plain(Ty::ApInt) => {
            translator.code("[](auto) { return APInt(1, 0); }")
        }
        Shape::Function(_) => translator.code("[](auto item) { return item; }"),
        _ => Ok(parameter(
            translator,
            parameters,
            instantiate(shape, &variables).unwrap_or(Ty::I64.into()),
        )
        .into()),
    });
    let arguments = arguments.collect::<Outcome<_>>()?;
    Ok(match translator.apply_entry(entry, variables, arguments)? {
        Operand::Iterator { rest, .. } => rest.expr,
        Operand::End(whole) => whole,
        result => translator.value(result)?.expr,
    })
}

fn parameter<'r>(
    translator: &mut Translator<'_, 'r>,
    parameters: &mut Parameters,
    ty: CppType<'r>,
) -> Typed<'r> {
    let (name, variable) = translator.variable(None, &ty.ty);
    parameters.push((name, ty.ty));
    Typed::new(variable, ty.class)
}
