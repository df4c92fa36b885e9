//! Finding out why a rule does not fire, from the trail that its generated matcher leaves.

use super::dead::is_dead;
use super::describe::{abridged, counted, listed};
use super::explanation::Outcome;
use super::steps::{Mode, try_source, try_steps};
use super::walk::{Order, walk};
use super::{Driver, Explanation, Source};
use crate::rewriter::{Edits, Setback};
use crate::{Attr, Hop, Ir, Name, OpDefinition, Rewriter, RuleInfo, RuleSetInfo, Values};

impl<I: Ir> Driver<'_, I> {
    /// Says, for each op that the rule called `name` is rooted at, the first test that fails or
    /// the rule that wins. It returns `None` if there is no such rule.
    ///
    /// The rules really run, and their edits are undone, so `ir` ends as it was.
    pub fn explain(&self, ir: &mut I, name: &str) -> Option<Explanation> {
        let plan = self.plan();
        let rule = (plan.rules.iter()).position(|rule| rule.name == name && !rule.is_fold)?;
        let source = plan.first_rules.partition_point(|&first| first <= rule) - 1;
        let index = rule - plan.first_rules[source];
        let (info, root, kind) = match &self.sources[source] {
            Source::Set(set) => {
                let (info, kind) = (set.info(), set.info().rules[index].root);
                (Some(info), Some(info.ops[kind].name.get()), kind)
            }
            Source::Pattern(pattern) => (None, pattern.root, 0),
        };
        ir.conform(|name| plan.table.get(name).definition);
        let mut ops = Vec::new();
        walk(ir, Order::Pre, |op| {
            ops.extend(root.is_none_or(|root| root == ir.name(op)).then_some(op));
        });
        let root = root.map_or("any op", Name::as_str);
        let mut explanation = Explanation::new(plan.rules[rule].clone(), root);
        let mut trail = vec![false; plan.trail_len];
        for op in ops {
            // With only this rule in the window, a better one cannot cut its tests short.
            let mut rewriter = Rewriter::new(ir, &plan.table, op, Edits::default());
            rewriter.window = index..index + 1;
            trail.fill(false);
            let matches = try_source(&self.sources[source], &mut rewriter, kind, &mut trail);
            rewriter.roll_back();
            let setback = rewriter.setback;
            let (outcome, found) = if matches {
                (self.contest(&mut rewriter, rule, &mut trail), String::new())
            } else {
                info.and_then(|info| failed_check(ir, info, index, op, &trail))
                    .unwrap_or_else(|| (abandonment(ir, op, setback), String::new()))
            };
            explanation.add(outcome, found, ir.position(op));
        }
        Some(explanation)
    }

    /// What the driver does with the rewriter's root, which `rule` matches.
    fn contest(&self, rewriter: &mut Rewriter<'_, I>, rule: usize, trail: &mut [bool]) -> Outcome {
        let (plan, op) = (self.plan(), rewriter.root);
        let entry = plan.table.get(rewriter.name(op));
        if plan.is_off[rule] {
            return Outcome::Off;
        }
        if self.erase_dead_ops && is_dead(rewriter.ir(), &plan.table, op) {
            return Outcome::Dead;
        }
        let winner = try_steps(self, plan, rewriter, entry, trail, Mode::Rewrite);
        rewriter.roll_back();
        match winner {
            Some(winner) if winner != rule => Outcome::LosesTo(plan.rules[winner].clone()),
            _ => Outcome::Fires,
        }
    }
}

/// Why the result side of a rule has failed on `root`.
fn abandonment<I: Ir>(ir: &I, root: I::Op, setback: Setback) -> Outcome {
    let reason = (ir.refusal(root)).or_else(|| Some(setback.edit?.to_string()));
    match (setback.snippet, reason) {
        (Some((snippet, line)), reason) => Outcome::SnippetFails {
            snippet,
            line,
            reason,
        },
        (None, Some(reason)) => Outcome::Refused(reason),
        (None, None) => Outcome::Abandoned,
    }
}

/// The first failed check on the path that got furthest, with what it found.
fn failed_check<I: Ir>(
    ir: &I,
    info: &'static RuleSetInfo,
    rule: usize,
    root: I::Op,
    trail: &[bool],
) -> Option<(Outcome, String)> {
    let passed = |path: &[(u32, u32)]| {
        let is_passed = |&&(check, _): &&(u32, u32)| trail[check as usize];
        path.iter().take_while(is_passed).count()
    };
    let RuleInfo {
        root: kind, line, ..
    } = info.rules[rule];
    if !info.ops[kind].fits(ir, root) {
        let wanted = "the operands and results that the op's definition declares";
        return Some((
            Outcome::Fails { wanted, line },
            Subject::Op(root).describe(ir, info),
        ));
    }
    let paths = info.rules[rule].paths.iter().rev();
    let path = paths.max_by_key(|path| (passed(path) == path.len(), passed(path)))?;
    let &(check, line) = path.get(passed(path))?;
    let check = &info.checks[check as usize];
    let found = check.subjects.iter().map(|hops| {
        let start = Subject::Op(root);
        let subject = (hops.iter()).fold(start, |subject, &hop| subject.follow(ir, info, hop));
        subject.describe(ir, info)
    });
    let wanted = check.wanted;
    Some((
        Outcome::Fails { wanted, line },
        Vec::from_iter(found).join(" and "),
    ))
}

/// Something that a check looks at.
enum Subject<I: Ir> {
    Op(I::Op),
    Values(Values<I>),
    Types(Values<I>),
    Attribute(Name, Option<Attr>),
    Argument(I::Value),
}

impl<I: Ir> Subject<I> {
    fn follow(self, ir: &I, info: &'static RuleSetInfo, hop: Hop) -> Self {
        match (self, hop) {
            (Self::Op(op), _) => (definition(ir, info, op))
                .map_or(Self::Op(op), |known| Self::part(ir, known, op, hop)),
            (Self::Values(values), Hop::Producer) => match values.first() {
                Some(&value) => (ir.defining_op(value)).map_or(Self::Argument(value), Self::Op),
                None => Self::Values(values),
            },
            (Self::Values(values), Hop::Type) => Self::Types(values),
            (subject, _) => subject,
        }
    }

    fn part(ir: &I, definition: &OpDefinition, op: I::Op, hop: Hop) -> Self {
        match hop {
            Hop::Operands(slot) => Self::Values(definition.operand_values(ir, op, slot.into())),
            Hop::Operand(slot, item) => {
                let values = definition.operand_values(ir, op, slot.into());
                Self::Values(values.into_iter().skip(item.into()).take(1).collect())
            }
            Hop::Result(slot) => Self::Values(definition.result_values(ir, op, slot.into())),
            Hop::Attribute(slot) => {
                let name = definition.attributes[usize::from(slot)].name.get();
                Self::Attribute(name, ir.attribute(op, name))
            }
            Hop::Type => Self::Types(ir.results(op).collect()),
            Hop::Producer => Self::Op(op),
        }
    }

    fn describe(&self, ir: &I, info: &'static RuleSetInfo) -> String {
        match self {
            Self::Op(op) if definition(ir, info, *op).is_none_or(|known| known.fits(ir, *op)) => {
                ir.name(*op).to_string()
            }
            Self::Op(op) => format!(
                "{} with {} and {}",
                ir.name(*op).as_str(),
                counted(ir.operand_count(*op) as u64, "operand"),
                counted(ir.result_count(*op) as u64, "result"),
            ),
            Self::Values(values) | Self::Types(values) if values.is_empty() => "no value".into(),
            Self::Values(values) if values.len() == 1 => describe_value(ir, values[0]),
            Self::Values(values) => {
                let types = Self::Types(values.clone()).describe(ir, info);
                format!("{} values ({types})", values.len())
            }
            Self::Types(values) => abridged(listed(
                values.iter().map(|&value| abridged(ir.value_type(value))),
            )),
            Self::Attribute(name, Some(value)) => {
                format!("{} = {}", name.as_str(), abridged(value))
            }
            Self::Attribute(name, None) => format!("no attribute {}", name.as_str()),
            Self::Argument(value) => ir.describe_argument(*value),
        }
    }
}

fn definition<I: Ir>(
    ir: &I,
    info: &'static RuleSetInfo,
    op: I::Op,
) -> Option<&'static OpDefinition> {
    info.ops
        .iter()
        .find(|known| known.name.get() == ir.name(op))
}

fn describe_value<I: Ir>(ir: &I, value: I::Value) -> String {
    let origin = match ir.defining_op(value) {
        Some(op) => format!("a result of {}", ir.name(op).as_str()),
        None => ir.describe_argument(value),
    };
    let uses = match ir.users(value).take(COUNTED_USES + 1).count() {
        count @ ..=COUNTED_USES => counted(count as u64, "use"),
        _ => format!("over {COUNTED_USES} uses"),
    };
    format!("{origin} ({}, {uses})", abridged(ir.value_type(value)))
}

/// Counting all uses for each user of a value would take quadratic time.
const COUNTED_USES: usize = 9;
