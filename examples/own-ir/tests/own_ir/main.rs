//! The plain IR, the conformance suite, and the tutorial.

mod conformance;
mod simplify;
mod tutorial;
