//! A TableGen parser and evaluator that keeps source spans.
