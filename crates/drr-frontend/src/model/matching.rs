//! The source side of rules in a normal form: pure tests on places that are reached from the root.
//!
//! Places and tests are interned over the whole set, so rules that look at the same thing share an id.

use super::OpId;
use crate::snippet::FunctionId;
use drr_tablegen::Span;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

/// An interned [`Place`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PlaceId(pub usize);

/// An interned [`Test`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TestId(pub usize);

/// A slot of a matched op.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OpSlot {
    /// Where the op is.
    pub op: PlaceId,
    /// What a test has shown the op to be.
    pub kind: OpId,
    /// The index among its operand, attribute or result slots.
    pub index: usize,
}

/// Something in the IR that a rule can look at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    /// The op being matched.
    Root,
    /// The op that defines a value, once [`Test::Producer`] has passed.
    Producer(PlaceId),
    /// A value, an optional value or a list, by the slot's arity.
    Operand(OpSlot),
    /// A value, an optional value or a list, by the slot's arity.
    Result(OpSlot),
    /// All results of an op, as a list.
    Results(PlaceId),
    /// An optional attribute, with the function that gives its default.
    Attribute(OpSlot, Option<FunctionId>),
    /// An item of a list, once [`Test::Length`] has passed.
    Item(PlaceId, usize),
    /// The content of an optional place, once [`Test::Present`] has passed.
    Content(PlaceId),
    /// The type of a value.
    Type(PlaceId),
    /// The op that defines a value, if any.
    OptionalProducer(PlaceId),
    /// An output of a [`Test::Native`] that has passed.
    Output(TestId, usize),
    /// An optional attribute that is the same everywhere.
    Constant(FunctionId),
}

/// An attribute literal. Two with the same `family` and another `literal` are different attributes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Constant {
    /// The code that builds the attribute from the literal.
    pub family: String,
    /// The literal, in one spelling for each value.
    pub literal: String,
}

impl Constant {
    /// Whether the two are certain to be different attributes.
    pub fn differs_from(&self, other: &Constant) -> bool {
        self.family == other.family && self.literal != other.literal
    }
}

/// A question about places.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Test {
    /// A value is defined by an op of this kind.
    Producer(PlaceId, OpId),
    /// A list has this many items.
    Length(PlaceId, usize),
    /// An optional place holds something.
    Present(PlaceId),
    /// An optional place holds nothing.
    Absent(PlaceId),
    /// Two places of one type are equal.
    Equal(PlaceId, PlaceId),
    /// An optional place or a list holds the content of a plain place.
    Contains(PlaceId, PlaceId),
    /// An attribute is a literal, which [`Matchers::builder`] builds.
    Constant(PlaceId, Constant),
    /// An integer function gives this number.
    Gives(FunctionId, Vec<PlaceId>, i128),
    /// A predicate holds.
    Holds(FunctionId, Vec<PlaceId>),
    /// A predicate holds for the type of each value in a list or an optional place.
    HoldsForEach(FunctionId, PlaceId),
    /// A `NativeCodeCall` accepts an op.
    Native(FunctionId, PlaceId),
}

impl Test {
    /// The places that the test reads.
    pub fn places(&self) -> Vec<PlaceId> {
        match self {
            Test::Producer(place, _)
            | Test::Length(place, _)
            | Test::Present(place)
            | Test::Absent(place)
            | Test::Constant(place, _)
            | Test::HoldsForEach(_, place)
            | Test::Native(_, place) => vec![*place],
            Test::Equal(left, right) | Test::Contains(left, right) => vec![*left, *right],
            Test::Gives(_, places, _) | Test::Holds(_, places) => places.clone(),
        }
    }

    /// The snippet that the test calls.
    pub fn function(&self) -> Option<FunctionId> {
        match self {
            Test::Gives(function, ..)
            | Test::Holds(function, _)
            | Test::HoldsForEach(function, _)
            | Test::Native(function, _) => Some(*function),
            _ => None,
        }
    }

    /// Whether the two tests ask one question and want different answers, so that no op passes both.
    pub fn excludes(&self, other: &Test) -> bool {
        match (self, other) {
            (Test::Producer(a, x), Test::Producer(b, y)) => a == b && x != y,
            (Test::Length(a, x), Test::Length(b, y)) => a == b && x != y,
            (Test::Present(a), Test::Absent(b)) | (Test::Absent(a), Test::Present(b)) => a == b,
            (Test::Constant(a, x), Test::Constant(b, y)) => a == b && x.differs_from(y),
            (Test::Gives(f, a, x), Test::Gives(g, b, y)) => f == g && a == b && x != y,
            _ => false,
        }
    }
}

/// One way for a rule to match.
#[derive(Clone)]
pub struct Variant {
    /// All must pass. Each comes after those that it needs.
    pub checks: Vec<Check>,
    /// The places that fill [`Rewrite::inputs`](super::Rewrite::inputs).
    pub inputs: Vec<PlaceId>,
}

/// A test as one rule uses it.
#[derive(Clone)]
pub struct Check {
    /// The test.
    pub test: TestId,
    /// What asks for it.
    pub span: Span,
    /// The line of `span`.
    pub line: usize,
    /// The author's own code runs, which may rely on every earlier check having passed.
    pub keeps_order: bool,
    /// Valid IR always passes.
    pub is_formality: bool,
}

/// The interned places and tests of a rule set.
#[derive(Default)]
pub struct Matchers {
    places: IndexSet<Place, FxBuildHasher>,
    tests: IndexSet<Test, FxBuildHasher>,
    wanted: Vec<String>,
    builders: rustc_hash::FxHashMap<Constant, FunctionId>,
    /// For the tests that one number alone passes, such as an enum's case: that number.
    pub(crate) numbers: rustc_hash::FxHashMap<TestId, i64>,
}

impl Matchers {
    /// The place behind an id.
    pub fn place(&self, id: PlaceId) -> Place {
        self.places[id.0]
    }

    /// The test behind an id.
    pub fn test(&self, id: TestId) -> &Test {
        &self.tests[id.0]
    }

    /// What a test asks for, in words that follow "wanted".
    pub fn wanted(&self, id: TestId) -> &str {
        &self.wanted[id.0]
    }

    /// The function that builds the attribute of a [`Test::Constant`].
    pub fn builder(&self, constant: &Constant) -> FunctionId {
        self.builders[constant]
    }

    /// The id of a place that some rule looks at.
    pub fn find_place(&self, place: Place) -> Option<PlaceId> {
        self.places.get_index_of(&place).map(PlaceId)
    }

    /// The id of a test that some rule makes.
    pub fn find_test(&self, test: &Test) -> Option<TestId> {
        self.tests.get_index_of(test).map(TestId)
    }

    /// The place that another is reached from.
    pub fn parent(&self, id: PlaceId) -> Option<PlaceId> {
        match self.place(id) {
            Place::Root | Place::Output(..) | Place::Constant(_) => None,
            Place::Operand(slot) | Place::Result(slot) | Place::Attribute(slot, _) => Some(slot.op),
            Place::Producer(parent)
            | Place::Results(parent)
            | Place::Item(parent, _)
            | Place::Content(parent)
            | Place::Type(parent)
            | Place::OptionalProducer(parent) => Some(parent),
        }
    }

    /// A place and all that it is reached through.
    pub fn ancestors(&self, id: PlaceId) -> impl Iterator<Item = PlaceId> {
        std::iter::successors(Some(id), |&place| self.parent(place))
    }

    /// Those of `checks` that must pass before the places of `test` can be read.
    pub fn prerequisites(&self, test: TestId, checks: &[Check]) -> Vec<TestId> {
        let unlocks = |earlier: TestId, place: Place| match (place, self.test(earlier)) {
            (Place::Producer(value), Test::Producer(tested, _))
            | (Place::Item(value, _), Test::Length(tested, _))
            | (Place::Content(value), Test::Present(tested)) => value == *tested,
            (Place::Output(native, _), _) => native == earlier,
            _ => false,
        };
        let read = self
            .test(test)
            .places()
            .into_iter()
            .flat_map(|place| self.ancestors(place));
        let unlocking = |place| {
            checks
                .iter()
                .map(|check| check.test)
                .find(|&earlier| unlocks(earlier, place))
        };
        read.filter_map(|place| unlocking(self.place(place)))
            .collect()
    }

    /// Every test, in the order of the ids.
    pub fn tests(&self) -> impl Iterator<Item = (TestId, &Test)> {
        (0..).map(TestId).zip(&self.tests)
    }

    pub(crate) fn intern_place(&mut self, place: Place) -> PlaceId {
        PlaceId(self.places.insert_full(place).0)
    }

    pub(crate) fn intern_test(&mut self, test: Test, wanted: String) -> TestId {
        let (index, is_new) = self.tests.insert_full(test);
        if is_new {
            self.wanted.push(wanted);
        }
        TestId(index)
    }

    pub(crate) fn set_builder(&mut self, constant: Constant, builder: FunctionId) {
        self.builders.entry(constant).or_insert(builder);
    }
}
