//! The driver, the rewriter and the arena, tested with rules that are written by hand.

mod cases;
mod conformance;
mod consistency;
mod control;
mod dialect;
mod observing;
mod regions;
mod termination;
mod verifier;
