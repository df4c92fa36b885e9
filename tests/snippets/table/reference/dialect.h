// The classes that mlir-tblgen makes of dialect.td.
#pragma once

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinTypeInterfaces.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

// MLIR prints these parameters as a character and without quotes, and cannot read either back. drr prints what it reads.
template <> inline void mlir::AsmPrinter::printStrippedAttrOrType<int8_t>(int8_t value) { *this << int(value); }
template <> inline void mlir::AsmPrinter::printStrippedAttrOrType<std::string>(std::string value) { printString(value); }

#include "dialect-decls.inc"
#include "enum-decls.inc"
#define GET_ATTRDEF_CLASSES
#include "attrdef-decls.inc"
#define GET_TYPEDEF_CLASSES
#include "typedef-decls.inc"
#define GET_OP_CLASSES
#include "op-decls.inc"
