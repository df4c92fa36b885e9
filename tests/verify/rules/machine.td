// A dialect that gets its meanings from the interpreter in src/interpreter.rs, and has a helper.
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Machine : Dialect { let name = "machine"; }
defvar Word = AnyTypeOf<[I8, I32]>;

class WordOp<string mnemonic, dag inputs, list<Trait> traits = [Pure]>
    : Op<Machine, mnemonic, traits # [SameOperandsAndResultType]> {
  let arguments = inputs;
  let results = (outs Word:$result);
}
def AddImmediate : WordOp<"add_imm", (ins Word:$input, I32Attr:$imm)>;
def Negate : WordOp<"neg", (ins Word:$input)>;
def Divide : WordOp<"div", (ins Word:$lhs, Word:$rhs), []>;
def Branch : Op<Machine, "branch_if", [Terminator]> {
  let arguments = (ins Word:$condition);
  let successors = (successor AnySuccessor:$then, AnySuccessor:$otherwise);
}

def Sum : NativeCodeCall<"sumAttr($0, $1)">;

def RightMerges : Pat<(AddImmediate (AddImmediate $x, $a), $b), (AddImmediate $x, (Sum $a, $b))>;
def WrongMerges : Pat<(AddImmediate (Negate (AddImmediate $x, $a)), $b), (AddImmediate (Negate $x), (Sum $a, $b))>;
def WrongMovesTrap : Pat<(Divide (Negate $x), (Negate $y)), (Divide $x, $y)>;
def RightBranch : Pat<(Branch (Negate $x)), (Branch $x)>;
def WrongBranch : Pat<(Branch (AddImmediate $x, $_)), (Branch $x)>;
