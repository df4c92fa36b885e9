//! What `drr verify` must know of the rules to make programs for them.

use crate::Analysis;
use crate::model::{
    Arity, Matchers, Place, PlaceId, Rewrite, Rule, RuleSet, Test, TestId, Variant,
};
use crate::snippet::{Expr, ExprKind, FunctionId};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

/// The shapes of a set's rules.
pub struct Outline {
    /// In the order of [`RuleSet::rules`].
    pub rules: Vec<RuleOutline>,
    /// The names of the dialects that have a `HasPoison`.
    pub dialects_with_poison: Vec<String>,
    /// The ops with a meaning that [`Outline::leave_out_helpers`] has removed.
    pub meanings_left_out: Vec<String>,
}

/// The shape of one rule.
pub struct RuleOutline {
    /// The rule's line before its name, the name, and the rest.
    pub excerpt: [String; 3],
    /// The structure that each variant asks for.
    pub variants: Vec<Vec<Fact>>,
    /// The numbers, and the strings in quotes, of the rule's snippets.
    pub literals: Vec<String>,
    /// The helpers that [`Outline::leave_out_helpers`] has removed.
    pub missing_helpers: Vec<String>,
}

/// A part of a source pattern. The root is op 0, and each [`Fact::Producer`] adds the next.
#[derive(Clone, Copy, Debug)]
pub enum Spot {
    /// An op.
    Op(usize),
    /// An op and a result slot.
    Result(usize, usize),
    /// An op, and an operand slot that is optional or variadic.
    Operands(usize, usize),
    /// An op, an operand slot and a place in it.
    Operand(usize, usize, usize),
    /// An op and an attribute slot.
    Attribute(usize, usize),
}

/// A test that says how to build a program, where the others can only be tried.
#[derive(Debug)]
pub enum Fact {
    /// An op with this name defines the operand.
    Producer(Spot, String),
    /// A `NativeCodeCall` matches the op that defines the operand.
    Matched(Spot),
    /// A slot has this many operands.
    Length(Spot, usize),
    /// Two parts are the same.
    Same(Spot, Spot),
    /// An attribute holds this number, or the enum's case that has it.
    Number(Spot, i64),
}

impl Outline {
    /// The outline of a file without errors.
    pub fn new(analysis: &Analysis) -> Self {
        let (set, sources) = (&analysis.rule_set, &analysis.loaded.sources);
        let outline = |rule: &Rule| {
            let (file, name) = (rule.span.file, rule.span.range());
            let line = sources.line_range(file, sources.line_index(file, name.start));
            let end = name.end.min(line.end);
            let [start, name, rest] = [line.start..name.start, name.start..end, end..line.end]
                .map(|range| &sources.text(file)[range]);
            RuleOutline {
                excerpt: [start, name.trim_end(), rest.trim_end()].map(str::to_owned),
                variants: rule
                    .variants
                    .iter()
                    .map(|variant| facts(set, variant))
                    .collect(),
                literals: literals(set, rule),
                missing_helpers: Vec::new(),
            }
        };
        let declarations = analysis.loaded.records.derived_from("HasPoison");
        let dialects =
            declarations.filter_map(|record| record.def("dialectWithPoison")?.string("name"));
        Self {
            rules: set.rules.iter().map(outline).collect(),
            dialects_with_poison: dialects.map(str::to_owned).collect(),
            meanings_left_out: Vec::new(),
        }
    }

    /// Makes `set` compile with no helper. A rule that needs one keeps its other tests, and no rewrite.
    pub fn leave_out_helpers(&mut self, set: &mut RuleSet) {
        let (matchers, library) = (&set.matchers, &set.library);
        let needs_helper = |function: FunctionId| library.function(function).needs_helper();
        for (rule, outline) in set
            .rules
            .iter_mut()
            .zip(&mut self.rules)
            .filter(|(rule, _)| rule.needs_helper)
        {
            let helpers = library.helpers(&rule.functions(matchers).into_iter().collect());
            outline.missing_helpers = helpers.iter().map(|helper| helper.name.clone()).collect();
            for variant in &mut rule.variants {
                variant.inputs.clear();
                variant
                    .checks
                    .retain(|check| !calls(matchers, check.test, &needs_helper));
            }
            (rule.rewrite, rule.needs_helper) = (Rewrite::default(), false);
        }
        let left_out = set.drop_meanings_with_helpers();
        self.meanings_left_out = left_out.iter().map(|&op| set.op(op).name.clone()).collect();
    }
}

/// Whether a test, or the reading of its places, calls a function that `is_wanted`.
fn calls(matchers: &Matchers, test: TestId, is_wanted: &impl Fn(FunctionId) -> bool) -> bool {
    let test = matchers.test(test);
    let mut places = test
        .places()
        .into_iter()
        .flat_map(|place| matchers.ancestors(place));
    test.function().is_some_and(is_wanted)
        || places.any(|place| match matchers.place(place) {
            Place::Attribute(_, Some(function)) | Place::Constant(function) => is_wanted(function),
            Place::Output(native, _) => calls(matchers, native, is_wanted),
            _ => false,
        })
}

fn facts(set: &RuleSet, variant: &Variant) -> Vec<Fact> {
    let mut spots = Spots {
        set,
        values: Vec::new(),
    };
    let mut facts = Vec::new();
    for check in &variant.checks {
        let test = set.matchers.test(check.test);
        spots.add(test, &mut facts);
        let number = set.matchers.numbers.get(&check.test);
        facts.extend(
            number.and_then(|&number| {
                Some(Fact::Number(spots.spot(*test.places().first()?)?, number))
            }),
        );
    }
    facts
}

/// Turns places into spots.
struct Spots<'a> {
    set: &'a RuleSet,
    /// The operand that each op after the root defines.
    values: Vec<PlaceId>,
}

impl Spots<'_> {
    fn add(&mut self, test: &Test, facts: &mut Vec<Fact>) -> Option<()> {
        let matchers = &self.set.matchers;
        let list = |place| {
            self.spot(place)
                .filter(|spot| matches!(spot, Spot::Operands(..)))
        };
        let fact = match *test {
            Test::Producer(value, kind) => {
                let spot = self.spot(value)?;
                self.values.push(value);
                Fact::Producer(spot, self.set.op(kind).name.clone())
            }
            Test::Native(_, op) => Fact::Matched(self.spot(matchers.ancestors(op).nth(2)?)?),
            Test::Length(place, length) => Fact::Length(list(place)?, length),
            Test::Present(place) => Fact::Length(list(place)?, 1),
            Test::Absent(place) => Fact::Length(list(place)?, 0),
            Test::Equal(left, right) => Fact::Same(self.spot(left)?, self.spot(right)?),
            Test::Contains(holder, content) => {
                facts.extend(list(holder).map(|spot| Fact::Length(spot, 1)));
                Fact::Same(self.item(holder, 0)?, self.spot(content)?)
            }
            _ => return None,
        };
        facts.push(fact);
        Some(())
    }

    fn spot(&self, place: PlaceId) -> Option<Spot> {
        Some(match self.set.matchers.place(place) {
            Place::Root | Place::Producer(_) => Spot::Op(self.op(place)?),
            Place::Operand(slot) => match self.set.op(slot.kind).operands[slot.index].arity {
                Arity::One => Spot::Operand(self.op(slot.op)?, slot.index, 0),
                _ => Spot::Operands(self.op(slot.op)?, slot.index),
            },
            Place::Result(slot) => Spot::Result(self.op(slot.op)?, slot.index),
            Place::Attribute(slot, _) => Spot::Attribute(self.op(slot.op)?, slot.index),
            Place::Item(list, item) => self.item(list, item)?,
            Place::Content(holder) => self.item(holder, 0)?,
            _ => return None,
        })
    }

    fn item(&self, holder: PlaceId, item: usize) -> Option<Spot> {
        Some(match self.spot(holder)? {
            Spot::Operands(op, slot) => Spot::Operand(op, slot, item),
            single => single,
        })
    }

    fn op(&self, place: PlaceId) -> Option<usize> {
        match self.set.matchers.place(place) {
            Place::Root => Some(0),
            Place::Producer(value) => {
                Some(self.values.iter().position(|&other| other == value)? + 1)
            }
            _ => None,
        }
    }
}

fn literals(set: &RuleSet, rule: &Rule) -> Vec<String> {
    let mut literals = IndexSet::<String, FxBuildHasher>::default();
    for function in rule
        .functions(&set.matchers)
        .into_iter()
        .map(|id| set.library.function(id))
    {
        // What is not translated is only text.
        if function.is_rust() || function.needs_helper() {
            literals.extend(numbers_in(&function.origin.code).map(str::to_owned));
        }
        let mut pending: Vec<&Expr> = vec![&function.body];
        while let Some(expr) = pending.pop() {
            pending.extend(expr.operands());
            literals.extend(match expr.kind() {
                ExprKind::Int(value) => Some(value.unsigned_abs().to_string()),
                ExprKind::Float(bits) => Some(format!("{:?}", f64::from_bits(*bits).abs())),
                ExprKind::Str(text) => Some(format!("\"{text}\"")),
                _ => None,
            });
        }
    }
    literals.into_iter().collect()
}

/// The words of some code that start with a digit. `$0` and `i32` are not among them.
fn numbers_in(code: &str) -> impl Iterator<Item = &str> {
    let is_in_word = |mark: char| mark.is_ascii_alphanumeric() || "_.$".contains(mark);
    let words = code
        .split(move |mark| !is_in_word(mark))
        .flat_map(|word| word.split(".."));
    words.filter(|word| word.starts_with(|first: char| first.is_ascii_digit()))
}
