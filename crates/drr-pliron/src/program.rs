//! The handles that rules hold, and the pliron objects behind them.

use std::cell::RefCell;
use std::collections::BTreeSet;

use drr_runtime::Name;
use drr_runtime::adapter::{LazyLocation, LazyLocations, UseLists};
use indexmap::IndexSet;
use pliron::basic_block::BasicBlock;
use pliron::context::{Context, Ptr};
use pliron::location::Location;
use pliron::operation::Operation;
use rustc_hash::{FxBuildHasher, FxHashMap};
use slab::Slab;
use smallvec::SmallVec;

use crate::Builders;
use crate::convert::Converter;

/// The ops inside one pliron op, as an [`Ir`](drr_runtime::Ir). Edits go straight to pliron.
///
/// New ops get their locations when this is dropped.
pub struct PlironIr<'a> {
    pub(crate) context: &'a mut Context,
    pub(crate) root: Ptr<Operation>,
    pub(crate) builders: &'a Builders,
    pub(crate) ops: Slab<OpData>,
    pub(crate) values: Slab<ValueData>,
    pub(crate) handles: FxHashMap<Ptr<Operation>, Op>,
    /// pliron can only copy out all uses of a value at once, and in no fixed order.
    pub(crate) uses: UseLists,
    /// A block's number is its place here.
    pub(crate) blocks: RefCell<IndexSet<Ptr<BasicBlock>, FxBuildHasher>>,
    pub(crate) converter: RefCell<Converter>,
    pub(crate) locations: RefCell<LazyLocations<Location>>,
    pub(crate) refusals: BTreeSet<String>,
}

/// A handle to an op of a [`PlironIr`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Op(pub(crate) usize);

/// A handle to a value of a [`PlironIr`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value(pub(crate) usize);

pub(crate) struct OpData {
    pub pointer: Ptr<Operation>,
    pub name: Name,
    pub parent: Option<Op>,
    pub has_regions: bool,
    pub results: SmallVec<[Value; 1]>,
    /// For a new op, the location that pliron has yet to be told.
    pub location: Option<LazyLocation>,
}

pub(crate) struct ValueData {
    pub value: pliron::value::Value,
    /// `None` for an argument, and for a value from outside the root.
    pub producer: Option<Op>,
}

impl<'a> PlironIr<'a> {
    /// The ops inside `root`, such as a function or a module.
    pub fn new(context: &'a mut Context, root: Ptr<Operation>, builders: &'a Builders) -> Self {
        let mut ir = Self {
            context,
            root,
            builders,
            ops: Slab::new(),
            values: Slab::new(),
            handles: FxHashMap::default(),
            uses: UseLists::default(),
            blocks: RefCell::default(),
            converter: RefCell::default(),
            locations: RefCell::default(),
            refusals: BTreeSet::new(),
        };
        ir.number_ops();
        ir.record_uses();
        ir
    }

    /// The context, for helpers that ask pliron about an op.
    pub fn context(&self) -> &Context {
        self.context
    }

    /// The pliron op behind a handle.
    pub fn operation(&self, op: Op) -> Ptr<Operation> {
        self.ops[op.0].pointer
    }

    /// What pliron could not build, each of which has kept a rule from firing.
    pub fn refusals(&self) -> impl Iterator<Item = &str> {
        self.refusals.iter().map(String::as_str)
    }

    /// Numbers the ops in the order of their text.
    fn number_ops(&mut self) {
        let mut names = FxHashMap::default();
        let mut pending = Vec::new();
        let mut next = Some((self.root, None));
        loop {
            if let Some((pointer, parent)) = next {
                let start = pending.len();
                pending.extend(nested(self.context, pointer).map(|nested| (nested, parent)));
                pending[start..].reverse();
            }
            let Some((pointer, parent)) = pending.pop() else {
                return;
            };
            let name = *(names.entry(Operation::get_opid(pointer, self.context)))
                .or_insert_with_key(|id| Name::new(&id.to_string()));
            let op = self.add_op(pointer, name, parent, None);
            next = self.ops[op.0].has_regions.then_some((pointer, Some(op)));
        }
    }

    fn record_uses(&mut self) {
        let mut arguments = FxHashMap::default();
        for (op, data) in &self.ops {
            let operation = data.pointer.deref(self.context);
            let operands = operation.operands().map(|value| {
                match value
                    .defining_op()
                    .and_then(|pointer| self.handles.get(&pointer))
                {
                    Some(producer) => {
                        self.ops[producer.0].results[value.find_index(self.context)].0
                    }
                    None => *(arguments.entry(value)).or_insert_with(|| {
                        self.values.insert(ValueData {
                            value,
                            producer: None,
                        })
                    }),
                }
            });
            self.uses.add_op(op, operands);
        }
    }

    /// Gives an op and its results their handles.
    pub(crate) fn add_op(
        &mut self,
        pointer: Ptr<Operation>,
        name: Name,
        parent: Option<Op>,
        location: Option<LazyLocation>,
    ) -> Op {
        let op = Op(self.ops.vacant_key());
        let operation = pointer.deref(self.context);
        let producer = Some(op);
        let results = (operation.results())
            .map(|value| Value(self.values.insert(ValueData { value, producer })));
        self.ops.insert(OpData {
            pointer,
            name,
            parent,
            has_regions: operation.num_regions() > 0,
            results: results.collect(),
            location,
        });
        self.handles.insert(pointer, op);
        op
    }

    /// Ends the handles of `op` and of all ops inside it.
    pub(crate) fn remove_op(&mut self, op: Op) {
        let mut pending: SmallVec<[Op; 4]> = smallvec::smallvec![op];
        while let Some(op) = pending.pop() {
            let data = self.ops.remove(op.0);
            if data.has_regions {
                pending
                    .extend(nested(self.context, data.pointer).map(|nested| self.handles[&nested]));
            }
            self.handles.remove(&data.pointer);
            self.uses.remove_op(op.0);
            for result in data.results {
                self.values.remove(result.0);
            }
        }
    }
}

impl Drop for PlironIr<'_> {
    fn drop(&mut self) {
        let mut new_ops = Vec::new();
        for (_, data) in &self.ops {
            new_ops.extend(data.location.map(|location| (location, data.pointer)));
        }
        new_ops.sort_unstable_by_key(|&(location, _)| location);
        for (location, pointer) in new_ops {
            if let Some(location) = self.locations.get_mut().resolve(location, fuse) {
                pointer.deref_mut(self.context).set_loc(location);
            }
        }
    }
}

/// The ops directly inside the regions of `op`.
pub(crate) fn nested(
    context: &Context,
    op: Ptr<Operation>,
) -> impl Iterator<Item = Ptr<Operation>> {
    let regions: SmallVec<[_; 2]> = op.deref(context).regions().collect();
    (regions.into_iter())
        .flat_map(|region| region.iter(context))
        .flat_map(|block| block.iter(context))
}

/// Fuses as MLIR does: flat, and without repeated or unknown parts.
pub(crate) fn fuse(parts: Vec<Location>) -> Location {
    let mut distinct = IndexSet::<_, FxBuildHasher>::default();
    for part in parts {
        match part {
            Location::Unknown => {}
            Location::Fused {
                metadata: None,
                locations,
            } => distinct.extend(locations),
            other => distinct.extend([other]),
        }
    }
    match distinct.len() {
        0 | 1 => distinct.pop().unwrap_or(Location::Unknown),
        _ => Location::Fused {
            metadata: None,
            locations: distinct.into_iter().collect(),
        },
    }
}
