//! A copy of a whole program, taken through the trait, whose answers must agree with each other.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Failure;
use crate::{Attr, Ir, Name, Type};

/// The ops of a program, each before those nested in it.
pub(super) struct Snapshot<I: Ir> {
    pub ops: Vec<Entry<I>>,
}

pub(super) struct Entry<I: Ir> {
    pub op: I::Op,
    pub index: usize,
    pub parent: Option<I::Op>,
    /// Whether it has neither regions nor successors.
    pub is_plain: bool,
    pub operands: Vec<I::Value>,
    pub results: Vec<I::Value>,
    pub parts: Parts,
}

/// The parts of an op that are not handles.
#[derive(Clone)]
pub(super) struct Parts {
    pub name: Name,
    pub properties: Vec<(Name, Attr)>,
    pub discardable: Vec<(Name, Attr)>,
    pub result_types: Vec<Type>,
}

impl<I: Ir> Snapshot<I> {
    /// Reads the program. `when` says what was just done to it.
    pub fn take(ir: &I, when: &str) -> Result<Self, Failure> {
        let mut ops = Vec::new();
        let mut indices = FxHashSet::default();
        // Lists are read one op at a time, so that one that runs in a circle is reported.
        let mut pending: Vec<(_, Box<dyn Iterator<Item = I::Op>>)> =
            vec![(None, Box::new(ir.ops()))];
        while let Some((parent, siblings)) = pending.last_mut() {
            let Some(op) = siblings.next() else {
                pending.pop();
                continue;
            };
            let entry = Entry::read(ir, op, *parent);
            if !indices.insert(entry.index) {
                let problem = "it is listed twice, or an earlier op has its `op_index`";
                return Err(entry.failure(when, ops.len(), problem));
            }
            ops.push(entry);
            pending.push((Some(op), Box::new(ir.nested_ops(op))));
        }
        let snapshot = Self { ops };
        snapshot.check_agreement(ir, when)?;
        Ok(snapshot)
    }

    /// Fails unless the program is now `self`, and its ops have kept their indices.
    pub fn expect(&self, ir: &I, when: &str) -> Result<(), Failure> {
        let found = Self::take(ir, when)?;
        self.expect_same_text(&found, when)?;
        for (place, (wanted, found)) in self.ops.iter().zip(&found.ops).enumerate() {
            if (wanted.op, wanted.index, &wanted.results) != (found.op, found.index, &found.results)
            {
                let problem = "its handle, its results' handles or its `op_index` changed";
                return Err(found.failure(when, place, problem));
            }
        }
        Ok(())
    }

    /// Fails unless `found` is the same program, whatever its handles are.
    pub fn expect_same_text(&self, found: &Self, when: &str) -> Result<(), Failure> {
        let (wanted, found) = (self.lines(), found.lines());
        let differs = |&place: &usize| wanted.get(place) != found.get(place);
        let Some(place) = (0..wanted.len().max(found.len())).find(differs) else {
            return Ok(());
        };
        let [wanted, found] =
            [&wanted, &found].map(|lines| lines.get(place).map_or("nothing", String::as_str));
        let problem = format!("op {place} is wrong\n  wanted {wanted}\n  found  {found}");
        Err(Failure::new(when, problem))
    }

    fn check_agreement(&self, ir: &I, when: &str) -> Result<(), Failure> {
        let mut users = FxHashMap::<I::Value, Vec<I::Op>>::default();
        for entry in &self.ops {
            for &operand in &entry.operands {
                users.entry(operand).or_default().push(entry.op);
            }
        }
        for (place, entry) in self.ops.iter().enumerate() {
            let promises = self.promises(ir, entry, &users);
            if let Some((_, problem)) = promises.iter().find(|(is_kept, _)| !is_kept) {
                return Err(entry.failure(when, place, problem));
            }
        }
        Ok(())
    }

    /// Whether each promise about `entry` is kept, and what to say if it is not.
    fn promises(
        &self,
        ir: &I,
        entry: &Entry<I>,
        users: &FxHashMap<I::Value, Vec<I::Op>>,
    ) -> Vec<(bool, &'static str)> {
        let (op, parts) = (entry.op, &entry.parts);
        let find = |op| self.ops.iter().find(|other| other.op == op);
        let has_right_users = |value: &I::Value| {
            let wanted = users.get(value).map_or(&[][..], Vec::as_slice);
            let found: Vec<_> = ir.users(*value).take(wanted.len() + 1).collect();
            let count = |ops: &[I::Op], op| ops.iter().filter(|&other| other == op).count();
            found.len() == wanted.len()
                && (wanted.iter()).all(|op| count(wanted, op) == count(&found, op))
        };
        let has_live_producer = |value: &I::Value| {
            (ir.defining_op(*value))
                .is_none_or(|op| find(op).is_some_and(|entry| entry.results.contains(value)))
        };
        let mut attributes = parts.properties.iter().chain(&parts.discardable);
        let is_used = entry.results.iter().any(|value| users.contains_key(value));
        let mut siblings_so_far = (self.ops.iter())
            .take_while(|other| other.op != op)
            .chain([entry])
            .filter(|other| other.parent == entry.parent);
        let front = ir.region_front(op);
        vec![
            (
                ir.operands(op).eq(entry.operands.iter().copied()),
                "`operands` disagrees with `operand` and `operand_count`",
            ),
            (
                ir.results(op).eq(entry.results.iter().copied()),
                "`results` disagrees with `result` and `result_count`",
            ),
            (
                (entry.results.iter()).all(|&value| ir.defining_op(value) == Some(op)),
                "`defining_op` of one of its results is not this op",
            ),
            (
                entry.operands.iter().all(has_live_producer),
                "`defining_op` of one of its operands is no live op with that result",
            ),
            (
                entry.results.iter().all(has_right_users),
                "`users` of one of its results does not list each user once for each use",
            ),
            (
                entry.operands.iter().all(has_right_users),
                "`users` of one of its operands does not list each user once for each use",
            ),
            (
                ir.is_unused(op) != is_used,
                "`is_unused` disagrees with `users`",
            ),
            (
                attributes.all(|&(name, value)| ir.attribute(op, name) == Some(value))
                    && ir.attribute(op, Name::new("conformance_absent")).is_none(),
                "`attribute` disagrees with `attributes`",
            ),
            (
                ir.parent(op) == entry.parent,
                "`parent` disagrees with `ops` and `nested_ops`",
            ),
            (
                ir.region_count(op) > 0 || ir.nested_ops(op).next().is_none(),
                "it has `nested_ops`, but its `region_count` is 0",
            ),
            (
                siblings_so_far.any(|other| Some(other.op) == front),
                "`region_front` is neither this op nor an earlier one of its region",
            ),
        ]
    }

    /// Each op as text, with values numbered as they appear.
    fn lines(&self) -> Vec<String> {
        let mut numbers = FxHashMap::default();
        let mut number = |value: &I::Value| {
            let next = numbers.len();
            format!("%{}", numbers.entry(*value).or_insert(next))
        };
        let line = |entry: &Entry<I>| {
            let parts = &entry.parts;
            let [operands, results] = [&entry.operands, &entry.results]
                .map(|values| Vec::from_iter(values.iter().map(&mut number)).join(", "));
            let mut line = format!("({results}) = {}({operands})", parts.name.as_str());
            if !parts.properties.is_empty() {
                line += &format!(" <{}>", Attr::dictionary(&parts.properties));
            }
            if !parts.discardable.is_empty() {
                line += &format!(" {}", Attr::dictionary(&parts.discardable));
            }
            let types = Vec::from_iter(parts.result_types.iter().map(Type::to_string));
            line += &format!(" : ({})", types.join(", "));
            if let Some(place) = (self.ops.iter()).position(|other| Some(other.op) == entry.parent)
            {
                line += &format!(" in op {place}");
            }
            line
        };
        self.ops.iter().map(line).collect()
    }
}

impl<I: Ir> Entry<I> {
    pub fn read(ir: &I, op: I::Op, parent: Option<I::Op>) -> Self {
        let results = Vec::from_iter((0..ir.result_count(op)).map(|index| ir.result(op, index)));
        let (properties, discardable) =
            (ir.attributes(op)).partition(|&(name, _)| ir.is_property(op, name));
        Self {
            op,
            index: ir.op_index(op),
            parent,
            is_plain: ir.region_count(op) + ir.successor_count(op) == 0,
            operands: Vec::from_iter((0..ir.operand_count(op)).map(|index| ir.operand(op, index))),
            parts: Parts {
                name: ir.name(op),
                properties,
                discardable,
                result_types: results.iter().map(|&value| ir.value_type(value)).collect(),
            },
            results,
        }
    }

    pub fn failure(&self, when: &str, place: usize, problem: &str) -> Failure {
        let name = self.parts.name.as_str();
        Failure::new(when, format!("op {place} (`{name}`): {problem}"))
    }
}

impl<I: Ir> Clone for Snapshot<I> {
    fn clone(&self) -> Self {
        let copy = |entry: &Entry<I>| Entry {
            operands: entry.operands.clone(),
            results: entry.results.clone(),
            parts: entry.parts.clone(),
            ..*entry
        };
        Self {
            ops: self.ops.iter().map(copy).collect(),
        }
    }
}
