// The classes that mlir-tblgen makes of dialect.td.
#pragma once

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinTypeInterfaces.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

// MLIR prints these parameters bare. That is kept for a letter and for words. Any other value would be text that nobody
// can read back, so it is spelled as MLIR's parser takes it.
template <> inline void mlir::AsmPrinter::printStrippedAttrOrType<int8_t>(int8_t value) {
  llvm::isAlpha(value) ? *this << value : *this << int(value);
}
template <> inline void mlir::AsmPrinter::printStrippedAttrOrType<std::string>(std::string value) {
  static const llvm::Regex words("^[A-Za-z][A-Za-z0-9_$.]*( [A-Za-z][A-Za-z0-9_$.]*)*$");
  words.match(value) ? void(*this << value) : printString(value);
}

#include "dialect-decls.inc"
#include "enum-decls.inc"
#define GET_ATTRDEF_CLASSES
#include "attrdef-decls.inc"
#define GET_TYPEDEF_CLASSES
#include "typedef-decls.inc"
#define GET_OP_CLASSES
#include "op-decls.inc"
