//! The suite passes the plain IR, and names each fault that is planted in it.

use drr_runtime::adapter::SharedDriver;
use drr_runtime::{Attr, Ir, Name, Type, conformance};
use own_ir::editor::Editor;
use own_ir::ir::Instruction::{Argument, Binary, Constant, Output};
use own_ir::ir::Operator::{Mul, Sub};
use own_ir::ir::{Function, Id};

fn sample() -> Editor {
    let instructions = [
        Argument(0),
        Constant(-2),
        Binary(Mul, [0, 0]),
        Binary(Sub, [2, 1]),
        Output(3),
    ];
    Editor::new(Function(instructions.to_vec()))
}

#[test]
fn the_plain_ir_conforms() {
    let mut editor = sample();
    let coverage = conformance::check(&mut editor).unwrap();
    assert_eq!(
        coverage.copied,
        ["calc.constant", "calc.mul", "calc.sub"].map(Name::new)
    );
    assert_eq!(
        coverage.refused,
        ["calc.argument", "calc.output"].map(Name::new)
    );
    assert_eq!(editor.finish(), sample().finish());
}

#[test]
fn each_fault_is_found() {
    use Fault::*;
    let faults = [
        SharedIndex,
        UsersListedOnce,
        CreatesAtFront,
        SwapsOperands,
        IgnoresTypes,
        IgnoresKnownTypes,
        RefusesAll,
        RefusesTooLate,
        SetsFirstOperand,
        NeverMoves,
        NeverErases,
    ];
    let report = faults.map(|fault| {
        let failure = conformance::check(&mut Faulty(&mut sample(), fault)).unwrap_err();
        format!("{fault:?}\n{failure}\n")
    });
    insta::assert_snapshot!(report.join("\n"));
}

#[test]
fn one_driver_serves_adapters_that_borrow_their_function() {
    let simplifier = SharedDriver::new(own_ir::rules::Rules::new(()));
    let function = Function(vec![
        Argument(0),
        Constant(1),
        Binary(Mul, [0, 1]),
        Output(2),
    ]);
    for is_on in [true, false, true] {
        let mut editor = Editor::new(Function(function.0.clone()));
        let mut adapter = Faulty(&mut editor, Fault::None);
        let report = match is_on {
            true => simplifier.run(&mut adapter),
            false => simplifier.driver().only([""; 0]).run(&mut adapter),
        };
        assert_eq!(report.unwrap().rewrites(), u64::from(is_on));
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    None,
    SharedIndex,
    UsersListedOnce,
    CreatesAtFront,
    SwapsOperands,
    IgnoresTypes,
    IgnoresKnownTypes,
    RefusesAll,
    RefusesTooLate,
    SetsFirstOperand,
    NeverMoves,
    NeverErases,
}

struct Faulty<'f>(&'f mut Editor, Fault);

impl Ir for Faulty<'_> {
    type Op = Id;
    type Value = Id;
    type Location = ();

    fn ops(&self) -> impl Iterator<Item = Id> {
        self.0.ops()
    }
    fn op_index(&self, op: Id) -> usize {
        if self.1 == Fault::SharedIndex {
            op % 5
        } else {
            op
        }
    }
    fn name(&self, op: Id) -> Name {
        self.0.name(op)
    }
    fn operand_count(&self, op: Id) -> usize {
        self.0.operand_count(op)
    }
    fn operand(&self, op: Id, index: usize) -> Id {
        self.0.operand(op, index)
    }
    fn result_count(&self, op: Id) -> usize {
        self.0.result_count(op)
    }
    fn result(&self, op: Id, index: usize) -> Id {
        self.0.result(op, index)
    }
    fn attributes(&self, op: Id) -> impl Iterator<Item = (Name, Attr)> {
        self.0.attributes(op)
    }
    fn defining_op(&self, value: Id) -> Option<Id> {
        self.0.defining_op(value)
    }
    fn value_type(&self, value: Id) -> Type {
        self.0.value_type(value)
    }
    fn users(&self, value: Id) -> impl Iterator<Item = Id> {
        let mut users: Vec<_> = self.0.users(value).collect();
        users.dedup_by(|a, b| a == b && self.1 == Fault::UsersListedOnce);
        users.into_iter()
    }
    fn create(
        &mut self,
        mut before: Id,
        name: Name,
        (): (),
        operands: &[Id],
        attributes: &[(Name, Attr)],
        types: &[Type],
    ) -> Option<Id> {
        let (mut operands, mut types) = (operands.to_vec(), types.to_vec());
        match self.1 {
            Fault::CreatesAtFront => before = self.ops().next()?,
            Fault::SwapsOperands => operands.reverse(),
            Fault::IgnoresTypes => types.fill(Type::integer(32)),
            Fault::IgnoresKnownTypes if types == [Type::integer(64)] => {
                types[0] = Type::integer(32)
            }
            Fault::RefusesAll => return None,
            _ => {}
        }
        let op = self
            .0
            .create(before, name, (), &operands, attributes, &types);
        op.filter(|_| self.1 != Fault::RefusesTooLate)
    }
    fn set_operand(&mut self, op: Id, index: usize, value: Id) {
        let index = if self.1 == Fault::SetsFirstOperand {
            0
        } else {
            index
        };
        self.0.set_operand(op, index, value);
    }
    fn move_before(&mut self, op: Id, before: Id) {
        if self.1 != Fault::NeverMoves {
            self.0.move_before(op, before);
        }
    }
    fn erase(&mut self, op: Id) {
        if self.1 != Fault::NeverErases {
            self.0.erase(op);
        }
    }
}
