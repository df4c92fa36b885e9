include "mlir/Dialect/Arith/IR/ArithOps.td"
include "directives.td"
include missing_quotes.td
#else
#define
def UsesMissing : FromTheMissingFile;
#ifndef OPEN
def Code { code c = [{ no end; }
