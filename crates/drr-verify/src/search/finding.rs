//! A fault in words.

use drr_meaning::Number;
use drr_meaning::circuit::Machine;
use drr_meaning::program::Program;
use drr_meaning::tensor::{constant_of, count, sized};
use drr_runtime::{Attr, Type};

use super::{Fault, FaultKind, Search};
use crate::Finding;
use crate::generate::numbers::from_bits;
use crate::judge::{Behaviour, Comparison, Runner};
use crate::subject::Rewritten;
use crate::text::{label, list, readable};

impl Search<'_> {
    pub(super) fn finding(&self, fault: &Fault) -> Finding {
        let (sample, registry) = (&fault.trial.sample, self.context.registry);
        let after = match &fault.trial.outcome {
            Rewritten::Into(after) => Some(after),
            _ => None,
        };
        let mut finding = Finding {
            problem: "changes what a program computes".to_owned(),
            before: readable(registry, &sample.program, "before"),
            after: after.map(|after| readable(registry, after, "after")),
            inputs: Vec::new(),
            results: None,
        };
        let compiler = self.context.compiler.as_ref();
        match (&fault.kind, after) {
            (FaultKind::Invalid(cause), _) => {
                finding.problem = format!("gives an invalid program: {cause}")
            }
            (FaultKind::Crash(cause), _) => {
                finding.problem = match compiler {
                    Some(compiler) => {
                        format!("matches a program on which `{}` {cause}", compiler.command)
                    }
                    None => cause.clone(),
                };
            }
            (FaultKind::Differs(inputs), Some(after)) => {
                let Ok(comparison) = Comparison::new(self.terms, sample, after) else {
                    unreachable!("the programs have been compared");
                };
                let inputs = Runner::new(&comparison).simplify(inputs.clone());
                let machine = Runner::observe(&comparison, &inputs);
                let mut elements = (comparison.elements.iter().zip(&inputs.elements))
                    .map(|(element, bits)| Some(from_bits(element.sort, bits.as_ref()?)));
                for (&ty, shape) in sample.program.arguments.iter().zip(&sample.shapes) {
                    let elements: Vec<_> = elements.by_ref().take(count(shape)).collect();
                    finding.inputs.push(value(ty, shape, &elements));
                }
                finding.results = Some([
                    outcome(&machine, &comparison.before, &sample.program),
                    outcome(&machine, &comparison.after, after),
                ]);
            }
            (FaultKind::Differs(_), None) => unreachable!("only two programs can differ"),
        }
        finding
    }
}

fn outcome(machine: &Machine<'_>, behaviour: &Behaviour, program: &Program) -> String {
    if machine.holds(behaviour.undefined) {
        return "undefined behaviour".to_owned();
    } else if let Some(code) = machine.get(behaviour.trap).as_trap() {
        return format!("trap {code}");
    }
    let mut types = program.returned_types().into_iter();
    let results = behaviour.results.iter().map(|(shape, elements)| {
        let element =
            |&(value, poison)| (!machine.holds(poison)).then(|| machine.get(value).clone());
        match (
            &Vec::from_iter(elements.iter().map(element))[..],
            types.next(),
        ) {
            (elements, Some(ty)) => value(ty, shape, elements),
            (&[Some(Number::Destination(destination))], _) => {
                branch(destination).unwrap_or_default()
            }
            _ => "poison".to_owned(),
        }
    });
    Some(list(results))
        .filter(|text| !text.is_empty())
        .unwrap_or_else(|| "nothing".to_owned())
}

fn branch(destination: Attr) -> Option<String> {
    let entries = destination.as_dictionary()?;
    let (block, arguments) = (entries.first()?.1.as_i64()?, entries.last()?.1.as_array()?);
    Some(format!(
        "a branch to {}({})",
        label(block as usize),
        list(arguments.iter())
    ))
}

/// An attribute as MLIR writes it, but for elements that are poison.
fn value(ty: Type, shape: &[i64], elements: &[Option<Number>]) -> String {
    let ty = sized(ty, shape);
    if elements.iter().all(Option::is_none) {
        return "poison".to_owned();
    }
    let whole = (!elements.contains(&None)).then(|| constant_of(ty, elements.iter().flatten()));
    whole.flatten().map_or_else(
        || {
            format!(
                "dense<{}> : {ty}",
                nested(ty.element_type_or_self(), shape, elements)
            )
        },
        |value| value.to_string(),
    )
}

fn nested(ty: Type, shape: &[i64], elements: &[Option<Number>]) -> String {
    let Some((_, inner)) = shape.split_first() else {
        let text = elements[0]
            .as_ref()
            .and_then(|number| number.to_attr(ty))
            .map(|value| value.to_string());
        return text
            .as_deref()
            .and_then(|text| text.split(" : ").next())
            .unwrap_or("poison")
            .to_owned();
    };
    format!(
        "[{}]",
        list(
            elements
                .chunks(count(inner))
                .map(|row| nested(ty, inner, row))
        )
    )
}
