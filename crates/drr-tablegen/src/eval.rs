//! Evaluates statements to records.
//!
//! Each statement is read once, and its values become terms that are folded as far as their
//! variables allow. Classes, loops and multiclasses then substitute into those terms. The order of
//! substitution is `llvm-tblgen`'s, because it decides the numbers of anonymous records.

mod convert;
mod expand;
mod expression;
mod finish;
mod fold;
mod instance;
mod operation;
mod record;
mod report;
mod scope;
mod statement;
mod substitute;

use std::iter::Peekable;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::Options;
use crate::allowance::Allowance;
use crate::diagnostic::Diagnostic;
use crate::index::Index;
use crate::limits::{self, Limit};
use crate::preprocess::{AllowingComment, Preprocessed};
use crate::source::Sources;
use crate::store::Store;
use crate::store::names::Name;
use crate::store::node::{Kind, NodeId, Term};
use crate::store::record::{Origin, RecordId};
use crate::store::types::TypeId;
use crate::stream::{Place, Stream};
use crate::syntax::{Statements, Syntax};
use expand::{Entry, Multiclass};
use record::Assignment;
use report::{Context, Reporter};
use scope::Scopes;

type Terms = SmallVec<[Term; 8]>;

pub struct Output {
    pub store: Store,
    pub diagnostics: Vec<Diagnostic>,
    pub extensions: Vec<Diagnostic>,
    pub allowances: Vec<Allowance>,
    pub index: Index,
}

pub fn evaluate(input: &Preprocessed, options: &Options) -> Output {
    let mut store = Store::new();
    let scopes = Scopes::new(&mut store.names);
    let mut evaluator = Evaluator {
        sources: &input.sources,
        stream: &input.stream,
        statements: Statements::new(&input.stream).peekable(),
        read_until: 0,
        comments_ahead: &input.allowing_comments,
        allowances: Vec::new(),
        store,
        scopes,
        reporter: Reporter::new(input.is_complete),
        index: Index::default(),
        indexes_includes: options.index_includes,
        is_indexed: false,
        multiclasses: FxHashMap::default(),
        instances: FxHashMap::default(),
        anonymous_names: 0,
        lets: Vec::new(),
        defsets: Vec::new(),
        collectors: Vec::new(),
        multiclass_name: None,
        origins: Vec::new(),
        contexts: Vec::new(),
        pass: Pass::Early,
        is_speculative: false,
        follows_typed_operand: false,
        usage: Usage::default(),
    };
    evaluator.evaluate_file();
    Output {
        store: evaluator.store,
        diagnostics: evaluator.reporter.diagnostics,
        extensions: evaluator.reporter.extensions.into_values().collect(),
        allowances: evaluator.allowances,
        index: evaluator.index,
    }
}

struct Evaluator<'a> {
    sources: &'a Sources,
    stream: &'a Stream,
    statements: Peekable<Statements<'a>>,
    /// The end of the last statement that was taken.
    read_until: u32,
    comments_ahead: &'a [AllowingComment],
    allowances: Vec<Allowance>,
    store: Store,
    scopes: Scopes,
    reporter: Reporter,
    index: Index,
    indexes_includes: bool,
    /// Whether the current statement is in a file that the index covers.
    is_indexed: bool,

    multiclasses: FxHashMap<Name, Rc<Multiclass>>,
    /// The record of each `Class<…>`, by a flat form of the class and its arguments.
    instances: FxHashMap<Box<[u32]>, RecordId>,
    anonymous_names: usize,

    /// The enclosing `let … in`s, outermost first.
    lets: Vec<Assignment>,
    /// The element type and the defs so far of each enclosing `defset`.
    defsets: Vec<(TypeId, Vec<Term>)>,
    /// The bodies so far of the enclosing loops, conditionals and multiclass.
    collectors: Vec<Vec<Entry>>,
    /// The `NAME` variable of the enclosing multiclass.
    multiclass_name: Option<Term>,

    /// The loops and multiclasses being expanded, outermost first.
    origins: Vec<(Origin, Place)>,
    /// What led to the current substitution, outermost first.
    contexts: Vec<Context>,
    pass: Pass,
    /// Whether the current term is in a branch that may never be taken.
    is_speculative: bool,
    /// Whether `llvm-tblgen` would type an empty list here by an earlier operand.
    follows_typed_operand: bool,
    usage: Usage,
}

/// How much longer an operation may wait for what it needs.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pass {
    /// Later substitutions will give it another chance.
    Early,
    /// This is its last chance; the record, if any, is being finished.
    Final(Option<RecordId>),
}

/// What counts against the limits.
#[derive(Default)]
struct Usage {
    steps: usize,
    recursion: usize,
    nesting: usize,
    /// The memory of all but values and strings, which the store counts.
    bytes: usize,
    weight: usize,
    /// Whether a limit was exceeded. From then on every value is an error and every loop ends.
    is_exhausted: bool,
}

impl<'a> Evaluator<'a> {
    fn text(&self, syntax: Syntax<'_>) -> &'a str {
        self.stream.slice(syntax.place())
    }

    fn intern(&mut self, syntax: Syntax<'_>) -> Name {
        self.store.names.intern(self.stream.slice(syntax.place()))
    }

    /// Adds a node as it is, without folding it.
    fn make(&mut self, kind: Kind, ty: TypeId, operands: &[Term], place: Place) -> Term {
        let term = self.store.add_node(kind, ty, operands).at(place);
        let node = self.store[term];
        let depth_limit = if node.open {
            limits::RECURSION
        } else {
            limits::NESTING
        };
        let is_allowed = self.within(depth_limit, node.depth.into(), place)
            && self.within(limits::VALUE_WEIGHT, node.weight as usize, place)
            && self.allocate(0, place)
            && self.spend(1 + operands.len(), place);
        if is_allowed {
            term
        } else {
            NodeId::ERROR.at(place)
        }
    }

    fn make_int(&mut self, value: i64, place: Place) -> Term {
        self.make(Kind::Int(value), TypeId::INT, &[], place)
    }

    fn make_string(&mut self, text: &str, is_code: bool, place: Place) -> Term {
        self.spend(text.len() / 32, place);
        let name = self.store.names.intern(text);
        let kind = if is_code {
            Kind::Code(name)
        } else {
            Kind::String(name)
        };
        self.make(kind, TypeId::STRING, &[], place)
    }

    fn make_list(&mut self, elements: &[Term], element_type: TypeId, place: Place) -> Term {
        let ty = self.list_type(element_type, place);
        if !self.within(limits::LIST_LENGTH, elements.len(), place) {
            return NodeId::ERROR.at(place);
        }
        self.make(Kind::List, ty, elements, place)
    }

    /// `bits` has the lowest bit first.
    fn make_bits(&mut self, bits: &[Term], place: Place) -> Term {
        if !self.within(limits::BITS, bits.len(), place) {
            return NodeId::ERROR.at(place);
        }
        let ty = self.store.types.bits(bits.len());
        self.make(Kind::Bits, ty, bits, place)
    }

    fn list_type(&mut self, element: TypeId, place: Place) -> TypeId {
        let is_allowed = self.within(limits::NESTING, self.store.list_depth(element) + 1, place);
        self.store
            .types
            .list(if is_allowed { element } else { TypeId::ANY })
    }

    /// Runs one level of a recursion whose depth the input decides.
    #[inline]
    fn deeper<T>(&mut self, place: Place, level: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.usage.recursion += 1;
        let is_allowed =
            self.within(limits::RECURSION, self.usage.recursion, place) && self.spend(1, place);
        let result = is_allowed.then(|| level(self));
        self.usage.recursion -= 1;
        result
    }

    /// Whether evaluation may go on, now that something has reached `amount`.
    #[inline]
    fn within(&mut self, limit: Limit, amount: usize, place: Place) -> bool {
        if amount > limit.most {
            self.exceed(limit, place);
        }
        !self.usage.is_exhausted
    }

    #[inline]
    fn spend(&mut self, steps: usize, place: Place) -> bool {
        self.usage.steps += steps;
        self.within(limits::STEPS, self.usage.steps, place)
    }

    #[inline]
    fn allocate(&mut self, bytes: usize, place: Place) -> bool {
        self.usage.bytes += bytes;
        self.within(
            limits::MEMORY,
            self.usage.bytes + self.store.value_bytes(),
            place,
        )
    }
}
