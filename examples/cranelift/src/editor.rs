//! All that drr needs in order to rewrite a Cranelift [`Function`].

use cranelift_codegen::entity::{EntityRef, EntitySet};
use cranelift_codegen::ir::{
    self, Block, BlockCall, Function, Inst, InstructionData, SourceLoc, Value, ValueDef,
};
use drr_runtime::adapter::{NewOp, UseLists};
use drr_runtime::{Attr, Ir, Name, Type};
use smallvec::SmallVec;

use crate::instruction;

/// A function that is being rewritten. Each edit goes to the function at once.
pub struct Editor<'f> {
    function: &'f mut Function,
    /// Cranelift keeps no use lists.
    uses: UseLists,
    /// By instruction.
    names: Vec<Name>,
}

impl<'f> Editor<'f> {
    /// Starts to edit `function`, which must pass Cranelift's verifier.
    pub fn new(function: &'f mut Function) -> Self {
        function.dfg.resolve_all_aliases();
        let dfg = &function.dfg;
        let names = (0..dfg.num_insts()).map(|index| instruction::name(dfg, Inst::new(index)));
        let mut uses = UseLists::default();
        for inst in instructions(function) {
            uses.add_op(inst.index(), dfg.inst_values(inst).map(Value::index));
        }
        Self {
            names: names.collect(),
            uses,
            function,
        }
    }

    fn insert(
        &mut self,
        before: Inst,
        location: SourceLoc,
        data: InstructionData,
        control: ir::Type,
    ) -> Inst {
        let dfg = &mut self.function.dfg;
        let inst = dfg.make_inst(data);
        dfg.make_inst_results(inst, control);
        self.names.push(instruction::name(dfg, inst));
        let operands = dfg.inst_values(inst).map(Value::index);
        self.uses.add_op(inst.index(), operands);
        self.function.layout.insert_inst(inst, before);
        if !location.is_default() {
            self.function.set_srcloc(inst, location);
        }
        inst
    }

    fn destinations(&self, inst: Inst) -> &[BlockCall] {
        let dfg = &self.function.dfg;
        dfg.insts[inst].branch_destination(&dfg.jump_tables, &dfg.exception_tables)
    }
}

fn instructions(function: &Function) -> impl Iterator<Item = Inst> {
    let layout = &function.layout;
    layout.blocks().flat_map(|block| layout.block_insts(block))
}

impl Ir for Editor<'_> {
    type Op = Inst;
    type Value = Value;
    type Location = SourceLoc;

    fn ops(&self) -> impl Iterator<Item = Inst> {
        instructions(self.function)
    }
    fn op_index(&self, op: Inst) -> usize {
        op.index()
    }
    fn name(&self, op: Inst) -> Name {
        self.names[op.index()]
    }
    fn operand_count(&self, op: Inst) -> usize {
        self.uses.operand_count(op.index())
    }
    fn operand(&self, op: Inst, index: usize) -> Value {
        Value::new(self.uses.operand(op.index(), index))
    }
    fn result_count(&self, op: Inst) -> usize {
        self.function.dfg.inst_results(op).len()
    }
    fn result(&self, op: Inst, index: usize) -> Value {
        self.function.dfg.inst_results(op)[index]
    }
    fn attributes(&self, op: Inst) -> impl Iterator<Item = (Name, Attr)> {
        instruction::attribute(&self.function.dfg, op).into_iter()
    }
    fn defining_op(&self, value: Value) -> Option<Inst> {
        self.function.dfg.value_def(value).inst()
    }
    fn value_type(&self, value: Value) -> Type {
        instruction::from_clif_type(self.function.dfg.value_type(value))
    }
    fn users(&self, value: Value) -> impl Iterator<Item = Inst> {
        self.uses.users(value.index()).map(Inst::new)
    }
    fn location(&self, op: Inst) -> SourceLoc {
        self.function.srcloc(op)
    }

    fn create(
        &mut self,
        before: Inst,
        name: Name,
        location: SourceLoc,
        operands: &[Value],
        attributes: &[(Name, Attr)],
        result_types: &[Type],
    ) -> Option<Inst> {
        let (&[result], [] | [_]) = (result_types, attributes) else {
            return None;
        };
        let (dfg, opcode) = (&self.function.dfg, instruction::opcode(name)?);
        let attribute = attributes.first().map(|&(_, value)| value);
        let (data, control) = instruction::computation(dfg, opcode, operands, attribute, result)?;
        Some(self.insert(before, location, data, control))
    }
    fn set_operand(&mut self, op: Inst, index: usize, value: Value) {
        self.uses.set_operand(op.index(), index, value.index());
        let dfg = &mut self.function.dfg;
        if let Some(argument) = dfg.inst_args_mut(op).get_mut(index) {
            *argument = value;
        } else {
            let indices = 0..self.uses.operand_count(op.index());
            let values = indices.map(|index| Value::new(self.uses.operand(op.index(), index)));
            dfg.overwrite_inst_values(op, values);
        }
    }
    fn move_before(&mut self, op: Inst, before: Inst) {
        self.function.layout.remove_inst(op);
        self.function.layout.insert_inst(op, before);
    }
    fn erase(&mut self, op: Inst) {
        self.uses.remove_op(op.index());
        self.function.layout.remove_inst(op);
    }

    fn block_number(&self, op: Inst) -> Option<usize> {
        self.function.layout.inst_block(op).map(Block::index)
    }
    fn argument_block(&self, value: Value) -> Option<usize> {
        match self.function.dfg.value_def(value) {
            ValueDef::Param(block, _) => Some(block.index()),
            _ => None,
        }
    }
    fn successor_count(&self, op: Inst) -> usize {
        self.destinations(op).len()
    }
    fn successor(&self, op: Inst, index: usize) -> Option<usize> {
        let block = self.destinations(op)[index].block(&self.function.dfg.value_lists);
        Some(block.index())
    }
    fn create_with(&mut self, before: Inst, new: &NewOp<'_, Self>) -> Option<Inst> {
        if new.successors.is_empty() {
            let (operands, attributes, types) = (new.operands, new.attributes, new.result_types);
            return self.create(before, new.name, new.location, operands, attributes, types);
        }
        let blocks: SmallVec<[_; 2]> = new.successors.iter().copied().map(Block::new).collect();
        let opcode = instruction::opcode(new.name)?;
        let data = instruction::branch(&mut self.function.dfg, opcode, new.operands, &blocks)?;
        Some(self.insert(before, new.location, data, ir::types::INVALID))
    }
    fn erase_unreachable_blocks(&mut self) -> bool {
        let mut reached = EntitySet::new();
        let mut pending = Vec::from_iter(self.function.layout.entry_block());
        while let Some(block) = pending.pop() {
            if reached.insert(block) {
                pending.extend(self.function.block_successors(block));
            }
        }
        let blocks = self.function.layout.blocks();
        let unreached: Vec<_> = blocks.filter(|&block| !reached.contains(block)).collect();
        for &block in &unreached {
            while let Some(inst) = self.function.layout.last_inst(block) {
                self.erase(inst);
            }
            self.function.layout.remove_block(block);
        }
        !unreached.is_empty()
    }
}
