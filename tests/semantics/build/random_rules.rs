//! Writes rules over `random_ops.td` that use every part of the language. Some have mistakes.

use fastrand::Rng;

/// Symbols that generated code could confuse with its own names.
const NAMES: [&str; 14] = [
    "x", "X", "op", "self", "type", "rewriter", "natives", "location", "trail", "fn", "item", "_a",
    "Some", "same",
];

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Value,
    MaybeValue,
    List,
    Attr,
    MaybeAttr,
}

pub fn generate(count: usize) -> Vec<String> {
    let mut rng = Rng::with_seed(7);
    (0..count)
        .map(|number| {
            Writer {
                rng: &mut rng,
                symbols: Vec::new(),
            }
            .rule(number)
        })
        .collect()
}

struct Writer<'a> {
    rng: &'a mut Rng,
    symbols: Vec<(String, Kind)>,
}

impl Writer<'_> {
    fn rule(&mut self, number: usize) -> String {
        let op = self.pick(&[
            "Mix", "Mix", "Mix", "Mix", "Scale", "Scale", "Hint", "Shift", "Pack", "Split",
        ]);
        let source = self.source(op, "", 2);
        let constraints = match self.rng.u8(..6) {
            0 => format!("(HasOneUse {})", self.bound(Kind::Value)),
            1 => format!(
                "(SameType {}, {})",
                self.bound(Kind::Value),
                self.bound(Kind::Value)
            ),
            2 => format!("(F32 {})", self.bound(Kind::Value)),
            _ => String::new(),
        };
        let results: Vec<_> = (0..if op == "Split" { 2 } else { 1 })
            .map(|_| match self.rng.u8(..4) {
                0 => format!("(replaceWithValue {})", self.bound(Kind::Value)),
                _ => self.built(2, false),
            })
            .collect();
        let (results, benefit) = (results.join(", "), self.rng.i8(-1..2));
        format!(
            "def R{number} : Pattern<{source}, [{results}], [{constraints}], [], (addBenefit {benefit})>;\n"
        )
    }

    fn source(&mut self, op: &str, name: &str, depth: u8) -> String {
        let first = self.operand(depth);
        let arguments = match (op, self.rng.u8(..3)) {
            ("Mix", 0) => format!("{first}, {}", self.operand(depth)),
            ("Mix", _) => format!("(either {first}, {})", self.operand(depth)),
            ("Scale", _) => format!("{first}, {}", self.attribute(Kind::Attr)),
            ("Hint", 0) => format!("{first}, IsNullAttr"),
            ("Hint", _) => format!(
                "{first}, {}, {}",
                self.attribute(Kind::MaybeAttr),
                self.attribute(Kind::Attr)
            ),
            ("Shift", 0) => format!("{first}, {}", self.operand(depth)),
            ("Shift", 1) => format!("{first}, {}", self.bind(Kind::MaybeValue)),
            ("Pack", 0) => format!(
                "(variadic {}, {}), {first}",
                self.operand(depth),
                self.operand(0)
            ),
            ("Pack", 1) => format!("(variadic), {first}"),
            ("Pack", _) => format!(
                "{}{}, {first}",
                self.pick(&["", "I32:"]),
                self.bind(Kind::List)
            ),
            _ => first,
        };
        format!("({op}{name} {arguments})")
    }

    fn operand(&mut self, depth: u8) -> String {
        if depth == 0 || self.rng.u8(..5) < 2 {
            return format!(
                "{}{}",
                self.pick(&["", "", "", "I32:", "F32:"]),
                self.bind(Kind::Value)
            );
        }
        let op = self.pick(&[
            "Flip", "Mix", "Scale", "Scale", "Hint", "Shift", "Pack", "Split",
        ]);
        let name = match (op, self.rng.u8(..3)) {
            ("Split", 0) => format!(":$s{depth}__{}", self.rng.u8(..2)),
            (_, 0) => format!(":{}", self.bind(Kind::Value)),
            _ => String::new(),
        };
        self.source(op, &name, depth - 1)
    }

    fn attribute(&mut self, kind: Kind) -> String {
        match self.rng.u8(..6) {
            0 | 1 => self.constant(),
            2 => format!("Is<{}>", self.rng.u8(..4)),
            3 => format!("IsSmall:{}", self.bind(Kind::Attr)),
            _ => self.bind(kind),
        }
    }

    fn built(&mut self, depth: u8, is_nested: bool) -> String {
        let first = self.argument(depth);
        let (op, rest) = match self.rng.u8(..7) {
            0 => ("Flip", first),
            1 => ("Mix", format!("{first}, {}", self.argument(depth))),
            2 => (
                "Scale",
                format!("{first}, {}", self.new_attribute(Kind::Attr)),
            ),
            3 => (
                "Hint",
                format!("{first}, {}", self.new_attribute(Kind::MaybeAttr)),
            ),
            4 => (
                "Shift",
                format!("{first}, {}", self.bound(Kind::MaybeValue)),
            ),
            5 => ("Pack", format!("{}, {first}", self.bound(Kind::List))),
            _ => (
                "Pack",
                format!(
                    "(variadic {}, {}), {first}",
                    self.bound(Kind::List),
                    self.argument(depth)
                ),
            ),
        };
        let types = if is_nested && !matches!(op, "Flip" | "Shift") {
            format!(", (returnType {})", self.bound(Kind::Value))
        } else {
            String::new()
        };
        let location = match self.rng.u8(..6) {
            0 => format!(", (location {})", self.bound(Kind::Value)),
            1 => format!(
                ", (location \"\\\"{{}}\", {})",
                self.bound(Kind::MaybeValue)
            ),
            _ => String::new(),
        };
        format!("({op} {rest}{types}{location})")
    }

    fn argument(&mut self, depth: u8) -> String {
        match self.rng.u8(..6) {
            0 | 1 if depth > 0 => self.built(depth - 1, true),
            2 => format!("(Same {})", self.bound(Kind::Value)),
            _ => self.bound(Kind::Value),
        }
    }

    fn new_attribute(&mut self, kind: Kind) -> String {
        let symbol = self
            .symbols
            .iter()
            .rfind(|(_, known)| matches!(known, Kind::Attr | Kind::MaybeAttr))
            .cloned();
        match symbol {
            Some((symbol, _)) if self.rng.bool() => format!("(Next {symbol})"),
            Some((symbol, known)) if known == kind => symbol,
            _ => self.constant(),
        }
    }

    fn constant(&mut self) -> String {
        format!("ConstantAttr<I32Attr, \"{}\">", self.rng.u8(..4))
    }

    /// Mostly a new name. A repeated one asks for equality, or is a mistake.
    fn bind(&mut self, kind: Kind) -> String {
        let name = format!("${}", self.pick(&NAMES));
        self.symbols.push((name.clone(), kind));
        name
    }

    /// A name of that kind, or else a value.
    fn bound(&mut self, kind: Kind) -> String {
        let of_kind = |kind| {
            self.symbols
                .iter()
                .filter(|(_, known)| *known == kind)
                .map(|(name, _)| name.clone())
                .collect::<Vec<_>>()
        };
        let names = Some(of_kind(kind))
            .filter(|names| !names.is_empty())
            .unwrap_or_else(|| of_kind(Kind::Value));
        self.rng
            .choice(names)
            .unwrap_or_else(|| "$unbound".to_owned())
    }

    fn pick<'s>(&mut self, choices: &[&'s str]) -> &'s str {
        choices[self.rng.usize(..choices.len())]
    }
}
