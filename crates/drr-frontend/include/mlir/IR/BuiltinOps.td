// The ops of the builtin dialect.
#ifndef BUILTIN_OPS
#define BUILTIN_OPS

include "mlir/IR/BuiltinDialect.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/DataLayoutInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

// For the module.
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/IR/SymbolInterfaces.td"

class Builtin_Op<string mnemonic, list<Trait> traits = []> : Op<Builtin_Dialect, mnemonic, traits>;

def UnrealizedConversionCastOp : Builtin_Op<"unrealized_conversion_cast", [Pure]>,
    Arguments<(ins Variadic<AnyType>:$inputs)>, Results<(outs Variadic<AnyType>:$outputs)> {
  let summary = "Stands in for a conversion that a later pass supplies or cancels";
}

def ModuleOp : Builtin_Op<"module", [AffineScope, GraphRegionNoTerminator, IsolatedFromAbove, NoRegionArguments,
                                     OpAsmOpInterface, Symbol, SymbolTable]>,
    Arguments<(ins OptionalAttr<SymbolNameAttr>:$sym_name, OptionalAttr<StrAttr>:$sym_visibility)> {
  let summary = "Holds a program";
  let regions = (region SizedRegion<1>:$bodyRegion);
}

#endif
