//! Peephole rules on the functions of `cranelift-codegen`.
