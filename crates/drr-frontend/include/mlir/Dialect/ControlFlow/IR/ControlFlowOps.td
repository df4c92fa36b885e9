// The cf dialect: branches between blocks.
//
// The guard has MLIR's name, so that a project's own copy of that file and this one are never both read.
#ifndef MLIR_DIALECTS_CONTROLFLOW_IR_CONTROLFLOWOPS_TD
#define MLIR_DIALECTS_CONTROLFLOW_IR_CONTROLFLOWOPS_TD

// For the traits of the ops below.
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"

// Nothing here uses these, but a file written for MLIR may count on getting them this way.
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/EnumAttr.td"

let name = "cf", cppNamespace = "::mlir::cf" in
def ControlFlow_Dialect : Dialect;

class CF_Op<string mnemonic, list<Trait> traits = []> : Op<ControlFlow_Dialect, mnemonic, traits>;

class _Branch<string mnemonic, dag targets, list<Trait> traits = []>
    : CF_Op<mnemonic, traits # [Terminator, Pure, BranchOpInterface]> {
  let successors = targets;
}
// The successor `name`, with the values that it is given.
class _Target<string name> {
  defvar values = "$" # name # "Operands";
  string format = "$" # name # " (`(` " # values # "^ `:` type(" # values # ") `)`)?";
}
defvar _passed = Variadic<AnyType>;

def BranchOp : _Branch<"br", (successor AnySuccessor:$dest)>, Arguments<(ins _passed:$destOperands)> {
  let assemblyFormat = _Target<"dest">.format # " attr-dict";
}

def CondBranchOp : _Branch<"cond_br", (successor AnySuccessor:$trueDest, AnySuccessor:$falseDest),
                           [AttrSizedOperandSegments, WeightedBranchOpInterface]>,
    Arguments<(ins I1:$condition, _passed:$trueDestOperands, _passed:$falseDestOperands,
                   OptionalAttr<DenseI32ArrayAttr>:$branch_weights)> {
  let assemblyFormat = "$condition (`weights` `(` $branch_weights^ `)`)? `,` " # _Target<"trueDest">.format #
                       " `,` " # _Target<"falseDest">.format # " attr-dict";
}

def SwitchOp : _Branch<"switch",
                       (successor AnySuccessor:$defaultDestination, VariadicSuccessor<AnySuccessor>:$caseDestinations),
                       [AttrSizedOperandSegments]>,
    Arguments<(ins AnyInteger:$flag, _passed:$defaultOperands,
                   VariadicOfVariadic<AnyType, "case_operand_segments">:$caseOperands,
                   OptionalAttr<AnyIntElementsAttr>:$case_values, DenseI32ArrayAttr:$case_operand_segments)> {
  let hasCustomAssemblyFormat = true;
}

def AssertOp : CF_Op<"assert", [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]>,
    Arguments<(ins I1:$arg, StrAttr:$msg)> {
  let summary = "Stops the program with the message unless its operand is true";
  // As in `cf.assert %ok, "why not"`.
  let assemblyFormat = "$arg `,` $msg attr-dict";
}

#endif
