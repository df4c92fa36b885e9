// The ops that the helpers look for around the op that a rule matches. No rule names them.
//
// No rule set includes this file, since a driver would then verify these ops, and hoist constants out
// of their regions. build.rs makes only their Rust types of it.

include "mlir/IR/OpBase.td"

class Named<string dialect> : Dialect { let name = dialect; }

def Func : Named<"func">;
def TF : Named<"tf">;
def TFDevice : Named<"tf_device">;
def TFExecutor : Named<"tf_executor">;

class AnyValuesOp<Dialect dialect, string mnemonic, string text> : Op<dialect, mnemonic> {
  let summary = text;
  let arguments = (ins Variadic<AnyType>:$inputs);
  let results = (outs Variadic<AnyType>:$outputs);
}

def ReturnOp : AnyValuesOp<Func, "return", "Hands its operands to the caller">;
def GraphOp : AnyValuesOp<TFExecutor, "graph", "Runs its nodes in any order that their edges allow">;
def ParallelExecuteOp : AnyValuesOp<TFDevice, "parallel_execute", "Runs its regions at once">;
def ReplicateOp : AnyValuesOp<TFDevice, "replicate", "Runs its region once for each replica">;
def IdentityNOp : AnyValuesOp<TF, "IdentityN", "Its inputs">;

foreach name = ["IgnoreErrorsDataset", "ExperimentalIgnoreErrorsDataset"] in
  def name#Op : AnyValuesOp<TF, name, "The elements of a dataset that do not fail">;

def VarHandleOp : Op<TF, "VarHandleOp"> {
  let summary = "The handle of the variable with this name";
  let arguments = (ins OptionalAttr<AnyAttr>:$shared_name);
  let results = (outs AnyType:$resource);
}
