//! Compiles MLIR's declarative rewrite rules from build.rs.
