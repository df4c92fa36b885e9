//! Generates programs of the test dialect from a seed.
//!
//! A function is a run of *motifs*, which are expressions in prefix form. Besides the names of ops they have these
//! leaves: `x` is the value of the last motif, `y` is one earlier value that stays the same within the motif, `a` is
//! an argument, `one` is a constant that the function defines once, and `?` is an earlier value or a random motif.

use std::fmt::Write;

use fastrand::Rng;

/// What a program is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Kind {
    /// Optimizer steps, each of which becomes many ops.
    Expanding,
    /// Short runs of ops, each of which a rule simplifies.
    Peepholes,
    /// Ops that are roots of rules, none of which matches.
    NoMatch,
    /// Those three together, with dead code.
    Mixed,
    /// The root and the producers of `wide.td`, with constants that none of its rules wants.
    Wide,
    /// Every op at every type, with repeated constants, regions, and blocks that may be unreachable.
    Random,
}

/// The text of a module of `functions` functions, each of about `ops_per_function` ops.
pub fn generate(kind: Kind, functions: usize, ops_per_function: usize, seed: u64) -> String {
    module(functions, seed, |index, rng| {
        Function::new(kind, rng).finish(index, ops_per_function)
    })
}

pub(crate) fn module(
    functions: usize,
    seed: u64,
    function: impl Fn(usize, Rng) -> String,
) -> String {
    let mut rng = Rng::with_seed(seed);
    let body: String = (0..functions)
        .map(|index| function(index, rng.fork()))
        .collect();
    format!("\"builtin.module\"() ({{\n{body}}}) : () -> ()\n")
}

/// A function whose arguments have these `types`, and which returns nothing after the lines of `body`.
pub(crate) fn function(index: usize, types: &[String], body: &str) -> String {
    let arguments: Vec<_> = (types.iter().enumerate())
        .map(|(index, ty)| format!("%arg{index}: {ty}"))
        .collect();
    format!(
        "  \"func.func\"() <{{function_type = ({}) -> (), sym_name = \"f{index}\"}}> ({{\n  ^bb0({}):\n{body}    \
         \"func.return\"() : () -> ()\n  }}) : () -> ()\n",
        types.join(", "),
        arguments.join(", "),
    )
}

/// An op in the generic form, whose results are called `name`. Each operand is a name and a type.
pub(crate) fn op(
    name: &str,
    op: &str,
    operands: &[(&str, &str)],
    properties: &str,
    results: &[&str],
) -> String {
    let (names, types): (Vec<_>, Vec<_>) = operands.iter().copied().unzip();
    let (defined, results) = match results {
        [] => (String::new(), "()".into()),
        [only] => (format!("{name} = "), (*only).into()),
        _ => (
            format!("{name}:{} = ", results.len()),
            format!("({})", results.join(", ")),
        ),
    };
    let properties = if properties.is_empty() {
        String::new()
    } else {
        format!(" <{{{properties}}}>")
    };
    format!(
        "{defined}\"{op}\"({}){properties} : ({}) -> {results}",
        names.join(", "),
        types.join(", ")
    )
}

const EXPANDING: &[&str] = &[
    "momentum a sqrt x a",
    "momentum a x a",
    "rmsprop a div a x a a",
];
const PEEPHOLES: &[&str] = &[
    "sqrt neg neg x",
    "sub x neg a",
    "mul x x",
    "sub add x y y",
    "add mul x a a",
    "add mul x a mul x a",
    "add a neg x",
    "mul x one",
    "scale=1 x",
    "square neg x",
    "div neg x neg a",
    "round round x",
];
const NO_MATCH: &[&str] = &[
    "sub x a",
    "div a x",
    "mul a x",
    "add a x",
    "sqrt x",
    "sqrt neg x",
    "sqrt scale x",
    "square sqrt x",
];
const WIDE: &[&str] = &[
    "scale=odd add x a",
    "scale=odd sub x a",
    "scale=odd mul x a",
    "scale=odd div x a",
];
/// One motif for each op, then shapes that chance would seldom give.
#[rustfmt::skip]
const RANDOM: &[&str] = &[
    "const", "const", "read", "scope", "add ? ?", "add ? ?", "sub ? ?", "mul ? ?", "div ? ?", "max ? ?", "neg ?",
    "neg ?", "neg ?", "sqrt ?", "square ?", "not ?", "abs ?", "fma ? ? ?", "scale ?", "scale=1 ?", "shift ?",
    "permute ?", "round ?", "cast ?", "select ? ? ? ?", "sum ?", "clamp ?", "divmod ? ?", "sort ? ?", "split ?",
    "select neg ? neg ? x x", "sub add ? y y", "add mul y ? mul y ?", "mul ? const", "add const const", "sub x x",
    "max sqrt ? sqrt ?", "neg sum=3 x y x", "sum=2 split ? ?", "scale scale ?", "scale neg ?", "permute permute ?",
    "cast cast ?", "momentum ? ? ?", "rmsprop ? ? ? ?", "write ?", "write read", "sink",
];

const TYPES: [&str; 5] = [
    "tensor<64x128xf32>",
    "tensor<?x128xf32>",
    "tensor<4x4xi32>",
    "f32",
    "i32",
];
const VARIABLE: &str = "!peer.variable";
const ARGUMENTS_PER_TYPE: usize = 3;
const MAX_DEPTH: usize = 3;

/// A value, with the place of its type in [`TYPES`].
#[derive(Clone)]
struct Value {
    name: String,
    ty: usize,
}

struct Function {
    kind: Kind,
    rng: Rng,
    text: String,
    ops: usize,
    labels: usize,
    depth: usize,
    /// The values that may be used here, oldest first.
    visible: Vec<Value>,
}

/// What is left of a motif, and its `x` and `y`.
struct Motif {
    words: std::str::SplitWhitespace<'static>,
    x: Value,
    y: Value,
}

impl Function {
    fn new(kind: Kind, rng: Rng) -> Self {
        let types = if kind == Kind::Random { TYPES.len() } else { 1 };
        let visible = (0..types * ARGUMENTS_PER_TYPE)
            .map(|index| Value {
                name: format!("%arg{}", index + 2),
                ty: index / ARGUMENTS_PER_TYPE,
            })
            .collect();
        Self {
            kind,
            rng,
            text: String::new(),
            ops: 0,
            labels: 0,
            depth: 0,
            visible,
        }
    }

    fn finish(mut self, index: usize, ops: usize) -> String {
        let mut types = vec![VARIABLE.to_owned(); 2];
        types.extend(self.visible.iter().map(|value| TYPES[value.ty].to_owned()));
        if matches!(self.kind, Kind::Peepholes | Kind::Mixed) {
            self.op(
                "const",
                &[],
                &format!("value = dense<1.0> : {}", TYPES[0]),
                &[TYPES[0]],
            );
        }
        let mut last = self.read(0);
        while self.ops + 2 < ops {
            last = self.statement(last);
        }
        self.op("sink", &[typed(&last)], "", &[]);
        function(index, &types, &self.text)
    }

    /// Adds one motif after the value `last`, and gives the value that the next should follow.
    fn statement(&mut self, last: Value) -> Value {
        let motifs = match self.kind {
            Kind::Expanding => EXPANDING,
            Kind::Peepholes => PEEPHOLES,
            Kind::NoMatch => NO_MATCH,
            Kind::Wide => WIDE,
            Kind::Mixed => match self.rng.u8(0..20) {
                0 => EXPANDING,
                1..8 => PEEPHOLES,
                8..11 => {
                    self.motif(NO_MATCH, last.clone());
                    return last;
                }
                _ => NO_MATCH,
            },
            Kind::Random => {
                self.random_statement();
                return last;
            }
        };
        self.motif(motifs, last)
    }

    fn random_statement(&mut self) {
        if self.rng.u8(0..12) == 0 {
            return self.jump();
        }
        let ty = self.rng.usize(..TYPES.len());
        let x = self.earlier(ty);
        let value = self.motif(RANDOM, x);
        if self.rng.u8(0..4) > 0 {
            self.op("sink", &[typed(&value)], "", &[]);
        }
    }

    /// Ends the block. Half of the time, the jump passes over a block that nothing reaches.
    fn jump(&mut self) {
        self.labels += 1;
        let label = self.labels;
        let jump = format!("    \"peer.jump\"()[^next{label}] : () -> ()\n");
        self.text += &jump;
        if self.rng.bool() {
            let visible = self.visible.len();
            self.line(format_args!("^skipped{label}:"));
            self.random_statement();
            self.text += &jump;
            self.visible.truncate(visible);
        }
        self.line(format_args!("^next{label}:"));
    }

    fn motif(&mut self, motifs: &[&'static str], x: Value) -> Value {
        let words = self.choose(motifs).split_whitespace();
        let ty = x.ty;
        let y = if self.kind == Kind::Random {
            self.earlier(ty)
        } else {
            self.argument(ty)
        };
        self.depth += 1;
        let value = self.expression(&mut Motif { words, x, y }, ty);
        self.depth -= 1;
        value
    }

    fn expression(&mut self, motif: &mut Motif, ty: usize) -> Value {
        let word = motif.words.next().unwrap_or("?");
        let (name, setting) = word.split_once('=').unwrap_or((word, ""));
        let (operand_count, operand_type) = match name {
            "x" => return motif.x.clone(),
            "y" => return motif.y.clone(),
            "a" => return self.argument(ty),
            "one" => {
                return Value {
                    name: "%0".into(),
                    ty,
                };
            }
            "?" if self.depth < MAX_DEPTH && self.rng.u8(0..3) > 0 => {
                let x = self.earlier(ty);
                return self.motif(RANDOM, x);
            }
            "?" => return self.earlier(ty),
            "read" => return self.read(ty),
            "const" => return self.constant(ty),
            "scope" => return self.scope(ty),
            "sink" => (0, ty),
            "cast" => (1, self.rng.usize(..TYPES.len())),
            "sum" => (setting.parse().unwrap_or_else(|_| self.rng.usize(1..4)), ty),
            "clamp" => (self.rng.usize(1..4), ty),
            "add" | "sub" | "mul" | "div" | "max" | "divmod" | "sort" => (2, ty),
            "fma" | "momentum" => (3, ty),
            "select" | "rmsprop" => (4, ty),
            _ => (1, ty),
        };
        let operands: Vec<_> = (0..operand_count)
            .map(|_| self.expression(motif, operand_type))
            .collect();
        let properties = self.properties(name, setting, operand_count);
        let mut inputs: Vec<_> = operands.iter().map(typed).collect();
        match name {
            "sink" | "write" | "momentum" | "rmsprop" => {
                let variables = match name {
                    "sink" => &[][..],
                    "write" => &[("%arg0", VARIABLE)],
                    _ => &[("%arg0", VARIABLE), ("%arg1", VARIABLE)],
                };
                self.op(name, &[variables, &inputs].concat(), &properties, &[]);
                operands
                    .into_iter()
                    .nth(1)
                    .unwrap_or_else(|| self.earlier(ty))
            }
            "select" => {
                let relation = format!("relation = {} : i32", self.rng.u8(0..3));
                let condition = self.op("compare", &inputs[..2], &relation, &["i1"]);
                inputs.splice(..2, [(condition.as_str(), "i1")]);
                self.value(name, &inputs, "", ty)
            }
            "divmod" | "sort" | "split" => {
                let count = if name == "split" {
                    self.rng.usize(1..3)
                } else {
                    2
                };
                let results = self.op(name, &inputs, "", &[TYPES[ty]; 2][..count]);
                self.visible.extend((0..count).map(|index| Value {
                    name: format!("{results}#{index}"),
                    ty,
                }));
                self.visible[self.visible.len() - self.rng.usize(1..=count)].clone()
            }
            _ => self.value(name, &inputs, &properties, ty),
        }
    }

    fn properties(&mut self, op: &str, setting: &str, operand_count: usize) -> String {
        match op {
            "scale" => {
                let factor = match setting {
                    "1" => 1,
                    "odd" => 2 * self.rng.u32(0..500) + 1,
                    _ => self.rng.u32(2..5),
                };
                let label = self.choose(&["", "", ", label = \"kept\""]);
                let saturate = self.choose(&["", ", saturate = false", ", saturate = true"]);
                format!("factor = {factor} : i64{label}{saturate}")
            }
            "shift" => format!("amount = {} : i32", self.rng.u8(0..3)),
            "permute" => format!("order = array<i64: {}>", self.choose(&["0, 1", "1, 0"])),
            "round" => format!(
                "direction = #peer<direction {}>",
                self.choose(&["up", "down", "nearest"])
            ),
            "cast" => self.choose(&["", "exact"]).into(),
            "momentum" => format!("nesterov = {}", self.rng.bool()),
            "clamp" => {
                let one_bound = self.choose(&["1, 0", "0, 1"]);
                format!(
                    "operandSegmentSizes = array<i32: 1, {}>",
                    ["0, 0", one_bound, "1, 1"][operand_count - 1]
                )
            }
            _ => String::new(),
        }
    }

    fn read(&mut self, ty: usize) -> Value {
        let variable = self.choose(&["%arg0", "%arg1"]);
        self.value("read", &[(variable, VARIABLE)], "", ty)
    }

    fn constant(&mut self, ty: usize) -> Value {
        let name = TYPES[ty];
        if name.contains('?') {
            return self.earlier(ty);
        }
        let number = format!(
            "{}{}",
            self.rng.u8(0..3),
            if name.contains("f32") { ".0" } else { "" }
        );
        let literal = if name.starts_with("tensor") {
            format!("dense<{number}>")
        } else {
            number
        };
        self.value("const", &[], &format!("value = {literal} : {name}"), ty)
    }

    fn scope(&mut self, ty: usize) -> Value {
        let value = Value {
            name: format!("%{}", self.ops),
            ty,
        };
        let visible = self.visible.len();
        self.ops += 1;
        self.line(format_args!("{} = \"peer.scope\"() ({{", value.name));
        for _ in 0..self.rng.u8(0..3) {
            self.random_statement();
        }
        let x = self.earlier(ty);
        let result = self.motif(RANDOM, x);
        self.op("yield", &[typed(&result)], "", &[]);
        self.line(format_args!("}}) : () -> {}", TYPES[ty]));
        self.visible.truncate(visible);
        self.visible.push(value.clone());
        value
    }

    fn argument(&mut self, ty: usize) -> Value {
        self.visible[ty * ARGUMENTS_PER_TYPE + self.rng.usize(..ARGUMENTS_PER_TYPE)].clone()
    }

    /// One of the latest few values of a type.
    fn earlier(&mut self, ty: usize) -> Value {
        let skipped = self.rng.usize(..ARGUMENTS_PER_TYPE);
        let found = self
            .visible
            .iter()
            .rev()
            .filter(|value| value.ty == ty)
            .nth(skipped);
        found.expect("each type has that many arguments").clone()
    }

    fn choose(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.rng.usize(..choices.len())]
    }

    /// Adds an op of one result.
    fn value(&mut self, op: &str, operands: &[(&str, &str)], properties: &str, ty: usize) -> Value {
        let value = Value {
            name: self.op(op, operands, properties, &[TYPES[ty]]),
            ty,
        };
        self.visible.push(value.clone());
        value
    }

    /// Adds an op, and gives the name of its results. Each operand is a name and a type.
    fn op(
        &mut self,
        op: &str,
        operands: &[(&str, &str)],
        properties: &str,
        results: &[&str],
    ) -> String {
        let name = format!("%{}", self.ops);
        self.ops += 1;
        let line = self::op(&name, &format!("peer.{op}"), operands, properties, results);
        self.line(format_args!("{line}"));
        name
    }

    fn line(&mut self, line: std::fmt::Arguments<'_>) {
        writeln!(self.text, "    {line}").expect("a string takes any text");
    }
}

fn typed(value: &Value) -> (&str, &str) {
    (&value.name, TYPES[value.ty])
}
