//! Tables of results, as Markdown.

use std::fmt;

use anyhow::{Context, Result};

pub struct Table {
    /// Names the comments between which the table stands in the docs.
    pub name: &'static str,
    /// The headings of a row's two figures.
    pub sides: [&'static str; 2],
    pub rows: Vec<Row>,
}

/// Two figures, the first of which may be lacking, and what their ratio should be.
pub struct Row {
    pub what: String,
    first: Option<f64>,
    second: f64,
    unit: Unit,
    pub target: Option<Target>,
}

#[derive(Clone, Copy)]
enum Unit {
    Seconds,
    Bytes,
}

#[derive(Clone, Copy)]
pub enum Target {
    AtLeast(f64),
    AtMost(f64),
}

impl Row {
    pub fn seconds(what: impl Into<String>, first: impl Into<Option<f64>>, second: f64) -> Self {
        Self {
            what: what.into(),
            first: first.into(),
            second,
            unit: Unit::Seconds,
            target: None,
        }
    }

    pub fn bytes(what: impl Into<String>, first: impl Into<Option<f64>>, second: f64) -> Self {
        Self {
            unit: Unit::Bytes,
            ..Self::seconds(what, first, second)
        }
    }

    pub fn at_least(self, ratio: f64) -> Self {
        Self {
            target: Some(Target::AtLeast(ratio)),
            ..self
        }
    }

    pub fn at_most(self, ratio: f64) -> Self {
        Self {
            target: Some(Target::AtMost(ratio)),
            ..self
        }
    }

    pub fn ratio(&self) -> Option<f64> {
        self.first.map(|first| first / self.second)
    }

    pub fn is_miss(&self) -> bool {
        match (self.ratio(), self.target) {
            (Some(ratio), Some(Target::AtLeast(target))) => ratio < target,
            (Some(ratio), Some(Target::AtMost(target))) => ratio > target,
            _ => false,
        }
    }
}

impl Table {
    /// `page`, with this table in place of the earlier one of its name.
    pub fn replace_in(&self, page: &str) -> Result<String> {
        let (start, end) = (format!("<!-- {} -->\n", self.name), "<!-- end -->\n");
        let (before, rest) = page
            .split_once(&start)
            .with_context(|| format!("the page has no {start}"))?;
        let (_, after) = rest
            .split_once(end)
            .with_context(|| format!("the page has no {end}"))?;
        Ok(format!("{before}{start}{self}{end}{after}"))
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second] = self.sides;
        let width = self
            .rows
            .iter()
            .map(|row| row.what.len())
            .max()
            .unwrap_or(0);
        let mut line = |[what, first, second, ratio, target]: [&str; 5]| {
            writeln!(
                f,
                "| {what:width$} | {first:>10} | {second:>10} | {ratio:>6} | {target:21} |"
            )
        };
        line(["What", first, second, "Ratio", "Target"])?;
        line(["---", "---:", "---:", "---:", "---"])?;
        for row in &self.rows {
            let verdict = if row.is_miss() { "**missed**" } else { "met" };
            let target = match row.target {
                Some(Target::AtLeast(ratio)) => format!("≥ {ratio}, {verdict}"),
                Some(Target::AtMost(ratio)) => format!("≤ {ratio}, {verdict}"),
                None => String::new(),
            };
            let first = row
                .first
                .map(|figure| row.unit.show(figure))
                .unwrap_or_default();
            let ratio = row.ratio().map(rounded).unwrap_or_default();
            line([
                &row.what,
                &first,
                &row.unit.show(row.second),
                &ratio,
                &target,
            ])?;
        }
        Ok(())
    }
}

impl Unit {
    fn show(self, figure: f64) -> String {
        let (scale, name) = match self {
            Self::Bytes => (1.0 / f64::from(1 << 20), "MiB"),
            Self::Seconds if figure < 1e-6 => (1e9, "ns"),
            Self::Seconds if figure < 1e-3 => (1e6, "µs"),
            Self::Seconds if figure < 1.0 => (1e3, "ms"),
            Self::Seconds => (1.0, "s"),
        };
        format!("{} {name}", rounded(figure * scale))
    }
}

/// To three digits, or to a whole number if that has more.
pub fn rounded(figure: f64) -> String {
    let decimals = usize::from(figure < 100.0) + usize::from(figure < 10.0);
    format!("{figure:.decimals$}")
}
