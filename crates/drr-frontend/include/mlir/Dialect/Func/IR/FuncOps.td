// The func dialect: functions and calls.
#ifndef MLIR_DIALECT_FUNC_IR_FUNCOPS_TD
#define MLIR_DIALECT_FUNC_IR_FUNCOPS_TD

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Func_Dialect : Dialect {
  let name = "func";
  let cppNamespace = "::mlir::func";
  let hasConstantMaterializer = true;
}

class Func_Op<string mnemonic, list<Trait> traits = []> : Op<Func_Dialect, mnemonic, traits>;

// A dictionary for each argument and each result.
defvar _signatureAttributes = (ins OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs);

def FuncOp : Func_Op<"func", [FunctionOpInterface, IsolatedFromAbove, AffineScope, AutomaticAllocationScope,
                              OpAsmOpInterface]>,
    Arguments<!con((ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
                        OptionalAttr<StrAttr>:$sym_visibility),
                   _signatureAttributes, (ins UnitAttr:$no_inline))> {
  let summary = "A function, which is only declared if its region is empty";
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = true;
}

def ReturnOp : Func_Op<"return", [Terminator, ReturnLike, Pure, MemRefsNormalizable, HasParent<"FuncOp">]>,
    Arguments<(ins Variadic<AnyType>:$operands)> {
  let assemblyFormat = "attr-dict ($operands^ `:` type($operands))?";
}

def CallOp : Func_Op<"call", [CallOpInterface, SymbolUserOpInterface, MemRefsNormalizable]>,
    Arguments<!con((ins FlatSymbolRefAttr:$callee, Variadic<AnyType>:$operands),
                   _signatureAttributes, (ins UnitAttr:$no_inline))>,
    Results<(outs Variadic<AnyType>)> {
  let assemblyFormat = "$callee `(` $operands `)` attr-dict `:` functional-type($operands, results)";
}

def ConstantOp : Func_Op<"constant", [ConstantLike, Pure, SymbolUserOpInterface, OpAsmOpInterface]>,
    Arguments<(ins FlatSymbolRefAttr:$value)>, Results<(outs AnyType)> {
  let summary = "A function as a value";
  let assemblyFormat = "attr-dict $value `:` type(results)";
}

class _AsCalleeSays<string name, string side>
    : TypesMatchWith<"`" # name # "` have the types that `callee` says", "callee", name,
                     "::llvm::cast<::mlir::FunctionType>($_self).get" # side # "()">;

def CallIndirectOp : Func_Op<"call_indirect", [CallOpInterface, _AsCalleeSays<"callee_operands", "Inputs">,
                                               _AsCalleeSays<"results", "Results">]>,
    Arguments<!con((ins FunctionType:$callee, Variadic<AnyType>:$callee_operands), _signatureAttributes)>,
    Results<(outs Variadic<AnyType>:$results)> {
  let assemblyFormat = "$callee `(` $callee_operands `)` attr-dict `:` type($callee)";
}

#endif
