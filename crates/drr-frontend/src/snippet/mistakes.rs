//! Warns of C++ that would become a helper only because it is mistyped.
//!
//! drr reads a part of C++ and knows a part of MLIR, so it speaks only of what no compiler could accept.

use drr_tablegen::{Diagnostic, Sources, Span};

/// A method that drr does not know, and the known one that it is a slip of the fingers from.
pub(super) struct Slip {
    pub written: String,
    pub meant: &'static str,
}

/// Shorter names are too close to each other for one letter to tell anything.
const SHORTEST_NAME: usize = 6;

/// Names in the headers of LLVM and MLIR that are one letter from a name in the table.
const LOOKALIKES: [&str; 6] = [
    "countl_one",
    "getBitwidth",
    "getInf",
    "getNamed",
    "getUser",
    "isInfinite",
];

/// Whether one letter was dropped, added or changed, or two were swapped.
///
/// Real names differ in their first letter, a digit or a final `s`, as `getLoc` and `setLoc` do, so those do not count.
pub(super) fn is_slip(written: &str, known: &str) -> bool {
    if LOOKALIKES.contains(&written) {
        return false;
    }
    let (written, known) = (written.as_bytes(), known.as_bytes());
    let same = written
        .iter()
        .zip(known)
        .take_while(|(left, right)| left == right)
        .count();
    let (left, right) = (&written[same..], &known[same..]);
    let is_letter = |rest: &[u8]| rest.first().is_none_or(u8::is_ascii_alphabetic);
    let is_one_edit = match (left, right) {
        ([], []) | ([b's'], []) | ([], [b's']) => false,
        ([a, b, left @ ..], [c, d, right @ ..]) if (a, b, left) == (d, c, right) => true,
        // `getI8Attr` is not `getF8Attr`, but `getdefiningOp` is `getDefiningOp`.
        ([a, left @ ..], [b, right @ ..]) if left == right => {
            a.eq_ignore_ascii_case(b) || (a.is_ascii_lowercase() && b.is_ascii_lowercase())
        }
        ([extra, left @ ..], right) if left == right => extra.is_ascii_lowercase(),
        (left, [missing, right @ ..]) if left == right => missing.is_ascii_lowercase(),
        _ => false,
    };
    is_one_edit && same > 0 && known.len() >= SHORTEST_NAME && is_letter(left) && is_letter(right)
}

/// `places` are where the code may be written, the likeliest first.
pub(super) fn slip_warning(slip: &Slip, places: &[Span], sources: &Sources) -> Option<Diagnostic> {
    let Slip { written, meant } = slip;
    let message = format!("drr knows no method `{written}`, so this becomes a helper");
    let span = locate(written, places, sources)?;
    Some(Diagnostic::warning("misspelt-method", message, span).suggesting(written, [*meant]))
}

pub(super) fn syntax_warning(code: &str, places: &[Span], sources: &Sources) -> Option<Diagnostic> {
    let problem = syntax_problem(code)?;
    let warning = Diagnostic::warning(
        "cpp-syntax",
        format!("this C++ does not parse: {problem}"),
        locate(code.trim(), places, sources)?,
    );
    Some(warning.note("drr makes a helper of it, and a C++ compiler would refuse it"))
}

/// Where the author wrote the text, or else the first of `places` that they can edit.
fn locate(text: &str, places: &[Span], sources: &Sources) -> Option<Span> {
    let mut places = places
        .iter()
        .filter(|place| !sources.is_builtin(place.file));
    let within = |place: &Span| {
        let start = place.range().start + sources.slice(*place).find(text)?;
        Some(Span::new(place.file, start..start + text.len()))
    };
    places
        .clone()
        .find_map(within)
        .or_else(|| places.next().copied())
}

/// Operators that need an operand on each side. `&&`, `&` and `*` may also end a type, and `+` and `-` start a value.
const BINARY: &[&str] = &["||", "==", "!=", "<=", "->", "/", "%", "|", "^", ".", "?"];

fn syntax_problem(code: &str) -> Option<String> {
    // Raw strings and the preprocessor have rules of their own.
    if code.contains("R\"") || code.lines().any(|line| line.trim_start().starts_with('#')) {
        return None;
    }
    let (mut rest, mut open) = (code, Vec::new());
    let (mut before, mut last) = (";", ";");
    loop {
        rest = rest.trim_start();
        let Some(length) = token_length(rest) else {
            return Some("a string or a comment is not closed".to_owned());
        };
        let token;
        (token, rest) = rest.split_at(length);
        if token.starts_with("//") || token.starts_with("/*") {
            continue;
        }
        let is_end = matches!(token, "" | ")" | "]" | "}" | ";" | ",");
        let is_binary = |token, before: &str| {
            BINARY.contains(&token)
                || (token == "&&" && !before.starts_with(char::is_alphabetic) && before != ">")
        };
        let needs_operand =
            before != "operator" && (is_binary(last, before) || matches!(last, "+" | "-" | "!"));
        if needs_operand && (is_end || is_binary(token, last)) {
            return Some(format!("nothing follows `{last}`"));
        }
        if matches!(last, "(" | ";" | ",")
            && (BINARY.contains(&token) && token != "." || token == "&&")
        {
            return Some(format!("nothing comes before `{token}`"));
        }
        match (token, open.last()) {
            ("(" | "[" | "{", _) => open.push(token),
            (")", Some(&"(")) | ("]", Some(&"[")) | ("}", Some(&"{")) => _ = open.pop(),
            ("" | ")" | "]" | "}", Some(bracket)) => {
                return Some(format!("a `{bracket}` is not closed"));
            }
            (")" | "]" | "}", None) => return Some(format!("a `{token}` closes nothing")),
            ("", None) => return None,
            _ => {}
        }
        (before, last) = (last, token);
    }
}

/// The length of the token or comment that `text` starts with. `None` if it has no end.
fn token_length(text: &str) -> Option<usize> {
    let run = |is_part: fn(char) -> bool| text.find(|it| !is_part(it)).unwrap_or(text.len());
    Some(match text.as_bytes() {
        [] => 0,
        [b'/', b'/', ..] => text.find('\n').unwrap_or(text.len()),
        [b'/', b'*', ..] => 4 + text[2..].find("*/")?,
        [quote @ (b'"' | b'\''), inner @ ..] => {
            let mut is_escaped = false;
            let closes = |byte: &u8| {
                !std::mem::replace(&mut is_escaped, false) && {
                    is_escaped = *byte == b'\\';
                    byte == quote
                }
            };
            2 + inner.iter().position(closes)?
        }
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => {
            run(|it| it.is_alphanumeric() || "._'".contains(it))
        }
        [b'.', b'.', b'.', ..] => 3,
        _ if ["&&", "||", "==", "!=", "<=", "->", "++", "--"]
            .iter()
            .any(|pair| text.starts_with(pair)) =>
        {
            2
        }
        _ => {
            run(|it| it.is_alphanumeric() || "_$".contains(it)).max(text.chars().next()?.len_utf8())
        }
    })
}

#[cfg(test)]
mod tests {
    use super::{is_slip, syntax_problem};

    #[test]
    fn only_what_no_compiler_accepts_is_a_syntax_problem() {
        for correct in [
            "[&](auto &&) { int n = 0; while (n < 3) n++; return n - -1; }()",
            "Foo(1'000, ')', \"(\\\"\", .5, 1., $1...) /* ( */ // ]",
            "std::invoke(&T::operator==, a, b) && new (p) T<U> && x ? y : Options{.a = 1, .b = 2}",
            "static_cast<SmallVector<int> &&>(x) || !!y",
        ] {
            assert_eq!(syntax_problem(correct), None, "{correct}");
        }
        for (broken, problem) in [
            ("$0.hasOneUse( &&", "nothing comes before `&&`"),
            ("$0.hasOneUse() &&", "nothing follows `&&`"),
            ("f($0 == )", "nothing follows `==`"),
            ("$0..size()", "nothing follows `.`"),
            ("f(g($0)", "a `(` is not closed"),
            ("f($0))", "a `)` closes nothing"),
            ("f(\"a)", "a string or a comment is not closed"),
        ] {
            assert_eq!(syntax_problem(broken).as_deref(), Some(problem), "{broken}");
        }
    }

    #[test]
    fn a_slip_is_one_edit_that_real_names_do_not_differ_by() {
        for written in [
            "hasOneUes",
            "hasOnUse",
            "hasOneUsse",
            "hasoneUse",
            "hasOneUsr",
        ] {
            assert!(is_slip(written, "hasOneUse"), "{written}");
        }
        for (written, known) in [
            ("setType", "getType"),
            ("getTypes", "getType"),
            ("getI3Type", "getI2Type"),
            ("rsplit", "split"),
        ] {
            assert!(!is_slip(written, known), "{written}");
        }
    }
}
