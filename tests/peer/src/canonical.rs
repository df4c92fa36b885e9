//! Compares programs, leaving aside the names of values, the order of pure ops within a block, and
//! the locations of constants.
//!
//! Both texts must come from MLIR's generic printer, which puts one op on a line.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

/// The functions in the text of a module.
pub fn functions(module: &str) -> impl Iterator<Item = &str> {
    module.split("\"func.func\"").skip(1)
}

/// The position of the first function at which two modules differ.
pub fn first_difference(left: &str, right: &str) -> Option<usize> {
    let mut left = functions(left).map(digests);
    let mut right = functions(right).map(digests);
    std::iter::repeat_with(|| (left.next(), right.next()))
        .take_while(|pair| *pair != (None, None))
        .position(|(left, right)| left != right)
}

/// A digest of each line, sorted. It covers the line's block, what its operands stand for and, unless the op is
/// pure, how many such lines came before.
fn digests(function: &str) -> Vec<u64> {
    let mut meanings = HashMap::new();
    let mut digests = Vec::new();
    let (mut ordered_lines, mut block) = (0, 0);
    for line in function.lines().map(str::trim) {
        // MLIR forgets where a constant came from when it moves one, and drr does not.
        let line = match line.split_once(" loc(") {
            Some((constant, _)) if constant.contains("\"peer.const\"") => constant,
            _ => line,
        };
        let is_label = line.starts_with('^');
        let (defined, operation) = match line.split_once(" = \"") {
            _ if is_label => (line, ""),
            Some(parts) if line.starts_with('%') => parts,
            _ => ("", line),
        };
        let is_boundary = is_label || line.starts_with('}') || line.ends_with('{');
        let mut hasher = DefaultHasher::new();
        if is_boundary || defined.is_empty() || operation.starts_with("peer.read\"") {
            ordered_lines += 1;
            ordered_lines.hash(&mut hasher);
        }
        block += usize::from(is_boundary);
        block.hash(&mut hasher);
        operation.split('%').next().hash(&mut hasher);
        for (name, rest) in value_names(operation) {
            (meanings.get(name), rest).hash(&mut hasher);
        }
        for (name, rest) in value_names(defined) {
            rest.hash(&mut hasher);
            meanings.insert(name, hasher.finish());
        }
        digests.push(hasher.finish());
    }
    digests.sort_unstable();
    digests
}

/// Each `%name` in `text`, with what follows it up to the next.
fn value_names(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split('%').skip(1).map(|piece| {
        piece.split_at(
            piece
                .find(|c: char| !c.is_ascii_alphanumeric())
                .unwrap_or(piece.len()),
        )
    })
}

#[cfg(test)]
mod tests {
    use super::first_difference;

    fn module(lines: [&str; 3]) -> String {
        format!(
            "\"func.func\"() ({{\n^bb0(%a: f32, %b: f32):\n{}\n}})",
            lines.join("\n")
        )
    }

    #[test]
    fn only_names_and_the_order_of_pure_ops_may_differ() {
        let (neg, abs, sink) = (
            r#"%0 = "peer.neg"(%a)"#,
            r#"%1 = "peer.abs"(%b)"#,
            r#""peer.sink"(%0, %1)"#,
        );
        let original = module([neg, abs, sink]);
        let renamed = module([abs, neg, sink]).replace("%0", "%7");
        assert_eq!(first_difference(&original, &renamed), None);

        for (from, to) in [
            ("(%a)", "(%b)"),
            ("(%0, %1)", "(%1, %0)"),
            ("abs", "not"),
            ("b: f32", "b: i32"),
        ] {
            assert_eq!(
                first_difference(&original, &original.replace(from, to)),
                Some(0),
                "{from} to {to}"
            );
        }
        let reads = |text: &str| text.replace("neg", "read").replace("abs", "read");
        assert_eq!(
            first_difference(&reads(&original), &reads(&renamed)),
            Some(0)
        );
        assert_eq!(first_difference(&original, &original.repeat(2)), Some(1));
    }
}
