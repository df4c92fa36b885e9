//! Cranelift's instructions and types as the rules see them, and back.

use std::sync::LazyLock;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::instructions::{InstructionFormat, ResolvedConstraint};
use cranelift_codegen::ir::{self, DataFlowGraph, Inst, InstructionData, Opcode, Value, types};
use drr_runtime::{Attr, Name, StaticName, Type};

use crate::simplify;

static OTHER: StaticName = StaticName::new("clif.other");
static VALUE: StaticName = StaticName::new("value");
static CONDITION: StaticName = StaticName::new("condition");
static SEGMENTS: StaticName = StaticName::new("operandSegmentSizes");

const INTEGERS: [ir::Type; 4] = [types::I8, types::I16, types::I32, types::I64];
static INTEGER_TYPES: LazyLock<[Type; 4]> =
    LazyLock::new(|| INTEGERS.map(|ty| Type::integer(ty.bits())));

/// By the number of an opcode, its op in `ops.td`.
static DEFINED: LazyLock<Vec<Option<(Name, Opcode)>>> = LazyLock::new(|| {
    let mut defined = vec![None; 1 << u8::BITS];
    for op in simplify::INFO.ops {
        let mnemonic = op.name.as_str().trim_start_matches("clif.");
        let opcode: Opcode = mnemonic.parse().expect("ops.td defines only opcodes");
        defined[opcode as usize] = Some((op.name.get(), opcode));
    }
    defined
});

/// The type that rules see. All but `i8` to `i64` are opaque to them.
pub fn from_clif_type(ty: ir::Type) -> Type {
    match INTEGERS.iter().position(|&integer| integer == ty) {
        Some(index) => INTEGER_TYPES[index],
        None => Type::dialect("clif", &ty.to_string()),
    }
}

/// Cranelift's type, for those that rules may build.
pub fn to_clif_type(ty: Type) -> Option<ir::Type> {
    let index = INTEGER_TYPES.iter().position(|&integer| integer == ty)?;
    Some(INTEGERS[index])
}

/// Rules take an op's definition for granted, so an instruction on other types than `ops.td` allows,
/// such as a vector `iadd`, must not go by that name.
pub fn name(dfg: &DataFlowGraph, inst: Inst) -> Name {
    let mut values = dfg.inst_args(inst).iter().chain(dfg.inst_results(inst));
    match DEFINED[dfg.insts[inst].opcode() as usize] {
        Some((name, _)) if values.all(|&value| INTEGERS.contains(&dfg.value_type(value))) => name,
        _ => OTHER.get(),
    }
}

pub fn opcode(name: Name) -> Option<Opcode> {
    let mut defined = DEFINED.iter().flatten();
    defined.find_map(|&(known, opcode)| (known == name).then_some(opcode))
}

/// No op of `ops.td` has more than one attribute.
pub fn attribute(dfg: &DataFlowGraph, inst: Inst) -> Option<(Name, Attr)> {
    Some(match dfg.insts[inst] {
        InstructionData::UnaryImm { imm, .. } => {
            let ty = from_clif_type(dfg.value_type(dfg.first_result(inst)));
            (VALUE.get(), Attr::integer(ty, imm.bits()))
        }
        InstructionData::IntCompare { cond, .. } => (CONDITION.get(), Attr::i32(cond as i32)),
        InstructionData::Brif { blocks, .. } => {
            let [then, otherwise] = blocks.map(|call| call.len(&dfg.value_lists) as i32);
            (SEGMENTS.get(), Attr::i32_array(&[1, then, otherwise]))
        }
        _ => return None,
    })
}

/// An instruction with one result, and its controlling type, if Cranelift allows these types.
pub fn computation(
    dfg: &DataFlowGraph,
    opcode: Opcode,
    operands: &[Value],
    attribute: Option<Attr>,
    result: Type,
) -> Option<(InstructionData, ir::Type)> {
    use InstructionData::{Binary, IntCompare, Ternary, Unary, UnaryImm};
    let ty = to_clif_type(result)?;
    let data = match (opcode.format(), operands, attribute) {
        (InstructionFormat::UnaryImm, [], Some(value)) if value.ty() == Some(result) => {
            // Cranelift keeps the bits above the type's width clear.
            let imm = value.as_int()?.to_u64()?.cast_signed().into();
            UnaryImm { opcode, imm }
        }
        (InstructionFormat::Unary, &[arg], None) => Unary { opcode, arg },
        (InstructionFormat::Binary, &[x, y], None) => Binary {
            opcode,
            args: [x, y],
        },
        (InstructionFormat::Ternary, &[test, x, y], None) => Ternary {
            opcode,
            args: [test, x, y],
        },
        (InstructionFormat::IntCompare, &[x, y], Some(condition)) => IntCompare {
            opcode,
            args: [x, y],
            cond: *(IntCC::all().iter()).find(|&&cond| Attr::i32(cond as i32) == condition)?,
        },
        _ => return None,
    };
    let constraints = opcode.constraints();
    let control = match constraints.requires_typevar_operand() {
        true => dfg.value_type(data.typevar_operand(&dfg.value_lists)?),
        false => ty,
    };
    let fits = |(index, &operand)| match constraints.value_argument_constraint(index, control) {
        ResolvedConstraint::Bound(bound) => dfg.value_type(operand) == bound,
        ResolvedConstraint::Free(allowed) => allowed.contains(dfg.value_type(operand)),
    };
    let is_valid = constraints.ctrl_typeset()?.contains(control)
        && constraints.result_type(0, control) == ty
        && operands.iter().enumerate().all(fits);
    is_valid.then_some((data, control))
}

/// A `jump` or a `brif`, whose operands are its test and then the arguments of each block.
pub fn branch(
    dfg: &mut DataFlowGraph,
    opcode: Opcode,
    operands: &[Value],
    blocks: &[ir::Block],
) -> Option<InstructionData> {
    let then_count = dfg.num_block_params(*blocks.first()?);
    let mut call = |block, passed: &[Value]| {
        let types = passed.iter().map(|&value| dfg.value_type(value));
        dfg.block_param_types(block).eq(types).then(|| {
            let passed = passed.iter().map(|&value| value.into());
            ir::BlockCall::new(block, passed, &mut dfg.value_lists)
        })
    };
    match (opcode, blocks) {
        (Opcode::Jump, &[block]) => Some(InstructionData::Jump {
            opcode,
            destination: call(block, operands)?,
        }),
        (Opcode::Brif, &[then, otherwise]) => {
            let (&arg, passed) = operands.split_first()?;
            let (to_then, to_otherwise) = passed.split_at_checked(then_count)?;
            let blocks = [call(then, to_then)?, call(otherwise, to_otherwise)?];
            Some(InstructionData::Brif {
                opcode,
                arg,
                blocks,
            })
        }
        _ => None,
    }
}
