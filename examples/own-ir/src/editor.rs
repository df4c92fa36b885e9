//! All that drr needs in order to rewrite a [`Function`].

use std::sync::LazyLock;

use drr_runtime::adapter::{OpOrder, UseLists};
use drr_runtime::{Attr, Ir, Name, StaticName, Type};

use crate::ir::{Function, Id, Instruction, Operator, Operator::*};

const OPERATORS: [Operator; 6] = [Add, Sub, Mul, And, Or, Xor];
static OPERATOR_NAMES: LazyLock<[Name; 6]> = LazyLock::new(|| {
    [
        "calc.add", "calc.sub", "calc.mul", "calc.and", "calc.or", "calc.xor",
    ]
    .map(Name::new)
});
static ARGUMENT: StaticName = StaticName::new("calc.argument");
static CONSTANT: StaticName = StaticName::new("calc.constant");
static OUTPUT: StaticName = StaticName::new("calc.output");
static VALUE: StaticName = StaticName::new("value");
static I32: LazyLock<Type> = LazyLock::new(|| Type::integer(32));

/// A function that is being rewritten. New instructions go at the end, so that ids stay valid.
#[derive(Default)]
pub struct Editor {
    function: Function,
    order: OpOrder,
    /// The current operands. Those inside the instructions are brought up to date at the end.
    uses: UseLists,
}

impl Editor {
    /// Starts to edit `function`.
    pub fn new(mut function: Function) -> Self {
        let mut editor = Self::default();
        for (id, instruction) in function.0.iter_mut().enumerate() {
            editor.order.push(id);
            let operands = instruction.operands_mut();
            editor.uses.add_op(id, operands.iter().copied());
        }
        Self { function, ..editor }
    }

    /// The edited function, with its instructions in order again.
    pub fn finish(self) -> Function {
        let mut finished = Function::default();
        let mut new_ids = vec![0; self.function.0.len()];
        for id in self.order.iter() {
            let mut instruction = self.function.0[id];
            for (index, operand) in instruction.operands_mut().iter_mut().enumerate() {
                *operand = new_ids[self.uses.operand(id, index)];
            }
            new_ids[id] = finished.push(instruction);
        }
        finished
    }
}

impl Ir for Editor {
    type Op = Id;
    type Value = Id;
    type Location = ();

    fn ops(&self) -> impl Iterator<Item = Id> {
        self.order.iter()
    }
    fn op_index(&self, op: Id) -> usize {
        op
    }
    fn name(&self, op: Id) -> Name {
        match self.function.0[op] {
            Instruction::Argument(_) => ARGUMENT.get(),
            Instruction::Constant(_) => CONSTANT.get(),
            Instruction::Binary(operator, _) => OPERATOR_NAMES[operator as usize],
            Instruction::Output(_) => OUTPUT.get(),
        }
    }
    fn operand_count(&self, op: Id) -> usize {
        self.uses.operand_count(op)
    }
    fn operand(&self, op: Id, index: usize) -> Id {
        self.uses.operand(op, index)
    }
    fn result_count(&self, op: Id) -> usize {
        usize::from(!matches!(self.function.0[op], Instruction::Output(_)))
    }
    fn result(&self, op: Id, _index: usize) -> Id {
        op
    }
    fn attributes(&self, op: Id) -> impl Iterator<Item = (Name, Attr)> {
        let attribute = match self.function.0[op] {
            Instruction::Constant(value) => Some((VALUE.get(), Attr::i32(value))),
            _ => None,
        };
        attribute.into_iter()
    }
    fn defining_op(&self, value: Id) -> Option<Id> {
        Some(value)
    }
    fn value_type(&self, _value: Id) -> Type {
        *I32
    }
    fn users(&self, value: Id) -> impl Iterator<Item = Id> {
        self.uses.users(value)
    }

    fn create(
        &mut self,
        before: Id,
        name: Name,
        _location: (),
        operands: &[Id],
        attributes: &[(Name, Attr)],
        result_types: &[Type],
    ) -> Option<Id> {
        let instruction = match (operands, attributes) {
            _ if result_types != [*I32] => return None,
            ([], [(_, value)]) if name == CONSTANT.get() && value.ty() == Some(*I32) => {
                Instruction::Constant(value.as_i64()?.try_into().ok()?)
            }
            (&[a, b], []) => {
                let index = OPERATOR_NAMES.iter().position(|&known| known == name)?;
                Instruction::Binary(OPERATORS[index], [a, b])
            }
            _ => return None,
        };
        let id = self.function.push(instruction);
        self.order.insert_before(id, before);
        self.uses.add_op(id, operands.iter().copied());
        Some(id)
    }
    fn set_operand(&mut self, op: Id, index: usize, value: Id) {
        self.uses.set_operand(op, index, value);
    }
    fn move_before(&mut self, op: Id, before: Id) {
        self.order.remove(op);
        self.order.insert_before(op, before);
    }
    fn erase(&mut self, op: Id) {
        self.order.remove(op);
        self.uses.remove_op(op);
    }
}
