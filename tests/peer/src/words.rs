//! Generates programs of the integer dialect in `rules/words`, from a seed.
//!
//! A function is a run of expressions in prefix form. Besides ops they have these leaves: `x` is the latest value of
//! the type, `a` a value from memory or an argument, `c` an arbitrary odd constant, `p` a power of two, `s` a small
//! shift, and a number itself. Each constant is an op of its own, as a compiler's front end leaves them.

use std::fmt::Write;
use std::str::SplitWhitespace;

use fastrand::Rng;

use crate::program::Kind;

const WIDTHS: [u32; 8] = [8, 12, 16, 24, 32, 40, 48, 64];

const EXPANDING: &[&str] = &[
    "abs div x a",
    "rotate x",
    "clamp x c a",
    "clamp rotate x a c",
];
#[rustfmt::skip]
const PEEPHOLES: &[&str] = &[
    "add add x c c", "xor xor x c c", "and and x c c", "or x 0", "mul x 1", "and x -1", "sub x c", "mul x p", "div x p",
    "rem x p", "shl shl x s s", "neg neg x", "add a neg x", "mul add x c c", "narrow x", "select gt x a x a",
    "select eq sub x a 0 a x", "add c x",
];
/// Each ends in an op that no rule looks through.
#[rustfmt::skip]
const NO_MATCH: &[&str] = &[
    "div add x c a", "rem mul x c a", "div xor x c a", "rem and x c c", "div x c", "div shl x s a", "rem shr x s a",
    "div sub x a a", "rem or x a a", "select lt x a x c", "select ne x c a x", "div neg x a",
];

/// The text of a module of `functions` functions, each of about `ops_per_function` ops.
pub fn generate(kind: Kind, functions: usize, ops_per_function: usize, seed: u64) -> String {
    crate::program::module(functions, seed, |index, rng| {
        let latest = std::array::from_fn(|ty| format!("%arg{ty}"));
        let function = Function {
            rng,
            text: String::new(),
            ops: 0,
            latest,
        };
        function.finish(kind, index, ops_per_function)
    })
}

struct Function {
    rng: Rng,
    text: String,
    ops: usize,
    /// For each of [`WIDTHS`].
    latest: [String; WIDTHS.len()],
}

impl Function {
    fn finish(mut self, kind: Kind, index: usize, ops: usize) -> String {
        while self.ops + WIDTHS.len() < ops {
            let (expressions, is_dead) = match (kind, self.rng.u8(0..20)) {
                (Kind::Expanding, _) | (Kind::Mixed, 0..2) => (EXPANDING, false),
                (Kind::Peepholes, _) | (Kind::Mixed, 2..9) => (PEEPHOLES, false),
                (kind, roll) => (NO_MATCH, kind == Kind::Mixed && roll < 12),
            };
            let mut words = expressions[self.rng.usize(..expressions.len())].split_whitespace();
            let ty = self.rng.usize(..WIDTHS.len());
            let value = self.expression(&mut words, ty);
            if !is_dead {
                self.latest[ty] = value;
            }
            if self.rng.u8(0..8) == 0 {
                self.store(ty);
            }
        }
        (0..WIDTHS.len()).for_each(|ty| self.store(ty));
        let words = WIDTHS.map(|width| format!("i{width}"));
        let memories = WIDTHS.map(|width| format!("memref<?xi{width}>"));
        crate::program::function(index, &[words, memories].concat(), &self.text)
    }

    fn expression(&mut self, words: &mut SplitWhitespace<'_>, ty: usize) -> String {
        let (word, width) = (words.next().unwrap_or("x"), WIDTHS[ty]);
        let own = format!("i{width}");
        let (op, count, properties) = match word {
            "x" => return self.latest[ty].clone(),
            "a" if self.rng.u8(0..3) > 0 && !self.latest[ty].starts_with("%arg") => {
                return format!("%arg{ty}");
            }
            "a" => return self.load(ty),
            "c" | "p" | "s" | "0" | "1" | "-1" => {
                let value = match word {
                    "c" => self.rng.i64(1..1 << (width - 2)) * 2 + 1,
                    "p" => 1 << self.rng.u32(1..width - 1),
                    "s" => self.rng.i64(1..i64::from(width) / 2),
                    _ => word.parse().unwrap_or_default(),
                };
                return self.op("const", &[], &format!("value = {value} : {own}"), &own);
            }
            "narrow" => {
                let input = self.expression(words, ty);
                let wide = self.op("extend", &[(&input, &own)], "", "i128");
                return self.op("truncate", &[(&wide, "i128")], "", &own);
            }
            "neg" | "abs" => (word, 1, String::new()),
            "rotate" => (
                word,
                1,
                format!("amount = {} : i32", self.rng.u32(1..width)),
            ),
            "clamp" | "select" => (word, 3, String::new()),
            "eq" | "ne" | "lt" | "gt" => {
                ("compare", 2, format!("predicate = #word<predicate {word}>"))
            }
            _ => (word, 2, String::new()),
        };
        let values: Vec<_> = (0..count).map(|_| self.expression(words, ty)).collect();
        let mut operands: Vec<_> = values
            .iter()
            .map(|value| (value.as_str(), own.as_str()))
            .collect();
        if op == "select" {
            operands[0].1 = "i1";
        }
        self.op(
            op,
            &operands,
            &properties,
            if op == "compare" { "i1" } else { &own },
        )
    }

    fn load(&mut self, ty: usize) -> String {
        let (memory, memory_type) = memory(ty);
        let (align, offset) = (1 << self.rng.u8(0..4), self.rng.u32(0..4096));
        let properties = format!("align = {align} : i32, offset = {offset} : i64");
        self.op(
            "load",
            &[(&memory, &memory_type)],
            &properties,
            &format!("i{}", WIDTHS[ty]),
        )
    }

    fn store(&mut self, ty: usize) {
        let ((memory, memory_type), value) = (memory(ty), self.latest[ty].clone());
        let volatile = if self.rng.u8(0..4) == 0 {
            "is_volatile, "
        } else {
            ""
        };
        let properties = format!("{volatile}offset = {} : i64", self.rng.u32(0..4096));
        let operands = [
            (value.as_str(), &format!("i{}", WIDTHS[ty])[..]),
            (&memory, &memory_type),
        ];
        self.op("store", &operands, &properties, "");
    }

    /// Adds an op with one result or none, and gives the result's name.
    fn op(
        &mut self,
        op: &str,
        operands: &[(&str, &str)],
        properties: &str,
        result: &str,
    ) -> String {
        let name = format!("%{}", self.ops);
        self.ops += 1;
        let results = if result.is_empty() {
            &[][..]
        } else {
            &[result]
        };
        let line = crate::program::op(&name, &format!("word.{op}"), operands, properties, results);
        writeln!(self.text, "    {line}").expect("a string takes any text");
        name
    }
}

fn memory(ty: usize) -> (String, String) {
    (
        format!("%arg{}", WIDTHS.len() + ty),
        format!("memref<?xi{}>", WIDTHS[ty]),
    )
}
