//! A compact MLIR-style IR with a parser and printer for MLIR text.
