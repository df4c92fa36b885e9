//! The shipped rule sets.
