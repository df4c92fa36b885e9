// The dialect of MLIR's own types, attributes and ops.
#ifndef BUILTIN_BASE
#define BUILTIN_BASE

include "mlir/IR/OpBase.td"

def Builtin_Dialect : Dialect { let name = "builtin"; let cppNamespace = "::mlir"; let summary = "MLIR's own"; }

#endif
