//! The definitions of the dialects that every tool reads, without their constraints.
//!
//! They are generated from the built-in include files and checked in, so that this crate builds
//! without the compiler. `INSTA_UPDATE=always cargo test -p drr-codegen` writes them anew.

use drr_runtime::DialectTable;

macro_rules! tables {
    ($($name:ident),*) => {
        $(mod $name {
            include!(concat!(stringify!($name), ".rs"));
        })*

        pub(super) static STANDARD: &[&DialectTable] = &[$(&$name::dialect::TABLE),*];
    };
}

tables!(arith, cf, func, scf);
