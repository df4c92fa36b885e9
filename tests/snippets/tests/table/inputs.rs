//! The inputs of each kind, as the text that both sides read.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use drr_runtime::{ApFloat, ApInt, FloatKind};
use fastrand::Rng;

use crate::Probe;

/// Ends each item of a list.
pub const ITEM_END: char = '\x1e';

/// A probe with more combinations of inputs than this takes a sample.
const MOST_CASES: usize = 2500;

/// The greatest magnitude of an input that is a size.
const SMALL: f64 = 300.0;

const INTEGERS: &[i128] = &[
    0,
    1,
    2,
    3,
    7,
    8,
    16,
    32,
    63,
    64,
    65,
    127,
    128,
    200,
    257,
    -1,
    -2,
    -7,
    -128,
    (1 << 24) + 1,
    (1 << 31) - 1,
    -(1 << 31),
    1 << 32,
    (1 << 53) + 1,
    (1 << 63) - 1,
    1 << 63,
];

const FLOATS: &[f64] = &[
    0.0,
    -0.0,
    1.0,
    -1.0,
    0.1,
    0.5,
    -0.5,
    1.5,
    2.5,
    -2.5,
    3.0,
    7.0,
    464.0,
    65520.0,
    16777217.0,
    3e9,
    -1e19,
    1e-40,
    1e300,
    5e-324,
    f64::INFINITY,
    f64::NEG_INFINITY,
    f64::NAN,
];

#[derive(Default)]
pub struct Inputs {
    by_kind: HashMap<String, Vec<String>>,
}

impl Inputs {
    /// `values` and `ops` name those of `program.mlir`.
    pub fn new(values: Vec<String>, ops: Vec<String>) -> Self {
        let mut inputs = Inputs::default();
        let mut kind = "";
        for line in include_str!("../../table/inputs.txt").lines() {
            let heading = line
                .strip_prefix('[')
                .and_then(|line| line.strip_suffix(']'));
            match heading.filter(|name| name.len() > 1 && name.chars().all(char::is_alphabetic)) {
                Some(name) => kind = name,
                None if line.is_empty() || line.starts_with("# ") => {}
                None => inputs.add(kind, line),
            }
        }
        inputs.add("StringRef", "");
        inputs.by_kind.insert("Location".into(), ops.clone());
        inputs.by_kind.insert("Operation".into(), ops);
        inputs.by_kind.insert("Value".into(), values);
        inputs
    }

    pub fn add(&mut self, kind: &str, text: &str) {
        self.by_kind
            .entry(kind.to_owned())
            .or_default()
            .push(text.to_owned());
    }

    /// The inputs of each of the probe's cases, with tabs between them.
    pub fn cases(&self, probe: &Probe) -> Vec<String> {
        let is_small = |text: &String| text.parse().is_ok_and(|number: f64| number.abs() <= SMALL);
        let pools = probe.inputs.iter().enumerate().map(|(position, kind)| {
            let mut pool = self.of(kind);
            pool.retain(|text| !probe.small.contains(&position) || is_small(text));
            pool
        });
        let pools: Vec<Vec<String>> = pools.collect();
        let count: usize = pools.iter().map(Vec::len).product();
        let mut rng = seeded(probe.code);
        let case = |mut number: usize| {
            let mut chosen: Vec<&str> = Vec::new();
            for pool in &pools {
                chosen.push(match count <= MOST_CASES {
                    true => &pool[number % pool.len()],
                    false => choose(pool, chosen.last().copied(), &mut rng),
                });
                number /= pool.len();
            }
            chosen.join("\t")
        };
        (0..count.min(MOST_CASES)).map(case).collect()
    }

    fn of(&self, kind: &str) -> Vec<String> {
        if let Some(inner) = kind.strip_suffix('?') {
            return [vec!["null".to_owned(); 8], self.of(inner)].concat();
        }
        if let Some(item) = kind
            .strip_prefix("List<")
            .and_then(|rest| rest.strip_suffix('>'))
        {
            return self.lists(item);
        }
        let mut pool: Vec<String> = match kind {
            "bool" => vec!["0".into(), "1".into()],
            "char" => b"ab. \0\xC3"
                .iter()
                .map(|byte| byte.cast_signed().to_string())
                .collect(),
            "float" | "double" => FLOATS.iter().map(|value| format!("{value:e}")).collect(),
            "APInt" => [1, 8, 64, 65, 128, 200]
                .into_iter()
                .flat_map(wide_integers)
                .collect(),
            "APFloat" => FloatKind::ALL
                .iter()
                .copied()
                .flat_map(wide_floats)
                .collect(),
            "NamedAttribute" => {
                let attributes = ["1 : i32", "2 : i32", "unit"].into_iter().cycle();
                let entries = self.of("Name").into_iter().zip(attributes);
                entries
                    .map(|(name, value)| format!("{name}={value}"))
                    .collect()
            }
            _ => match self.by_kind.get(kind) {
                Some(pool) => return pool.clone(),
                None => INTEGERS
                    .iter()
                    .filter_map(|&value| number(kind, value))
                    .collect(),
            },
        };
        pool.sort();
        pool.dedup();
        pool
    }

    fn lists(&self, item: &str) -> Vec<String> {
        let ended = |item: &str| format!("{item}{ITEM_END}");
        let written = self.by_kind["numbers"].iter().filter_map(|list| {
            let items = list
                .split(' ')
                .map(|text| number(item, text.parse().unwrap_or(i64::MIN).into()));
            items.map(|text| Some(ended(&text?))).collect()
        });
        let (pool, mut rng) = (self.of(item), seeded(item));
        let random = (0..20).map(|round| {
            let mut last = None;
            let items = (0..[1, 2, 2, 3][round % 4])
                .map(|_| ended(last.insert(choose(&pool, last, &mut rng))));
            items.collect::<String>()
        });
        written.chain(random).chain([String::new()]).collect()
    }
}

fn seeded(text: &str) -> Rng {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    Rng::with_seed(hasher.finish())
}

/// Mostly an input of the same width or type as the one before it, since few functions take a mixture.
fn choose<'a>(pool: &'a [String], before: Option<&str>, rng: &mut Rng) -> &'a str {
    let suffix = before.and_then(|text| Some(&text[text.rfind(" : ")?..]));
    let alike = |suffix| {
        pool.iter()
            .filter(|text| text.ends_with(suffix))
            .collect::<Vec<_>>()
    };
    let choice = suffix
        .filter(|_| rng.u8(..8) != 0)
        .and_then(|suffix| rng.choice(alike(suffix)));
    choice.unwrap_or_else(|| &pool[rng.usize(..pool.len())])
}

/// The value after conversion to `kind`, if that is a native number.
fn number(kind: &str, value: i128) -> Option<String> {
    Some(match kind {
        "int8_t" => (value as i8).to_string(),
        "uint8_t" => (value as u8).to_string(),
        "int16_t" => (value as i16).to_string(),
        "uint16_t" => (value as u16).to_string(),
        "int32_t" | "int" => (value as i32).to_string(),
        "uint32_t" | "unsigned" => (value as u32).to_string(),
        "int64_t" => (value as i64).to_string(),
        "uint64_t" | "size_t" => (value as u64).to_string(),
        "float" | "double" => value.to_string(),
        _ => return None,
    })
}

fn wide_integers(width: u32) -> Vec<String> {
    let bit = |position: u32| {
        let words =
            (0..=position / 64).map(|word| u64::from(word == position / 64) << (position % 64));
        ApInt::from_words(width, words)
    };
    let complement =
        |value: &ApInt| ApInt::from_words(width, value.words().iter().map(|word| !word));
    let mut rng = Rng::with_seed(width.into());
    let mut values: Vec<ApInt> = [0, 1, 2, 3, 7, 100]
        .map(|value| ApInt::from_u64(width, value))
        .into();
    values.extend([
        bit(width - 1),
        bit(width / 2),
        ApInt::from_u64(width, u64::MAX),
    ]);
    values.push(ApInt::from_words(
        width,
        std::iter::repeat_with(|| rng.u64(..)),
    ));
    values.extend(values.iter().map(complement).collect::<Vec<_>>());
    values
        .iter()
        .map(|value| format!("{} : {width}", value.unsigned()))
        .collect()
}

fn wide_floats(kind: FloatKind) -> Vec<String> {
    let encoded = |value| ApFloat::from_f64(kind, value).bits();
    let (sign, infinity) = (1_u128 << (kind.width() - 1), encoded(f64::INFINITY));
    let mut bits = [0.0, 1.0, 1.5, 3.0, 0.1, 6.0, f64::NAN]
        .map(encoded)
        .to_vec();
    // The least number, the greatest, a signalling NaN and a NaN with a payload, where the format has them.
    bits.extend([
        1,
        infinity - 1,
        infinity,
        infinity + 1,
        sign - 1,
        encoded(1.0) + 1,
    ]);
    if kind == FloatKind::F80 {
        // Its explicit integer bit must be set in a normal number.
        bits[8] |= 1 << 63;
        bits[8] -= 1 << 64;
    }
    let both_signs = bits.iter().flat_map(|bits| [*bits, bits ^ sign]);
    both_signs
        .map(|bits| {
            format!(
                "{} : {}",
                ApFloat::from_bits(kind, bits).bits(),
                kind.name()
            )
        })
        .collect()
}
