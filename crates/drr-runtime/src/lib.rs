//! The IR trait, rewriter and driver that drr's generated rules run on.
