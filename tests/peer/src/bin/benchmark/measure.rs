//! Runs programs and reads their times.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result};
use drr_ir::Syntax;
use drr_peer::dialects::Dialect;
use drr_peer::program::Kind;
use drr_peer::{run, work_folder};

/// The seconds that a command takes from start to exit.
pub fn seconds(command: &mut Command) -> Result<f64> {
    timed(|| run(command))
}

/// The seconds that `work` takes.
pub fn timed<T>(work: impl FnOnce() -> Result<T>) -> Result<f64> {
    let start = Instant::now();
    work()?;
    Ok(start.elapsed().as_secs_f64())
}

/// The middle one of the figures, or the mean of the two in the middle.
pub fn median(figures: impl IntoIterator<Item = f64>) -> f64 {
    let mut figures: Vec<_> = figures.into_iter().collect();
    figures.sort_by(f64::total_cmp);
    figures[(figures.len() - 1) / 2].midpoint(figures[figures.len() / 2])
}

/// Measures the subjects in turn, `runs` times over, so that a slow spell of the machine meets them all.
fn in_turn<S, T, const N: usize>(
    mut subjects: [S; N],
    runs: u32,
    measure: impl Fn(&mut S) -> Result<T>,
) -> Result<[Vec<T>; N]> {
    let mut results = [const { Vec::new() }; N];
    for _ in 0..runs {
        for (subject, results) in subjects.iter_mut().zip(&mut results) {
            results.push(measure(subject)?);
        }
    }
    Ok(results)
}

/// The median time of each command.
pub fn median_seconds<const N: usize>(commands: [&mut Command; N], runs: u32) -> Result<[f64; N]> {
    Ok(in_turn(commands, runs, |command| seconds(command))?.map(median))
}

/// What a run of either side took: seconds, and bytes of peak resident memory.
#[derive(Clone, Copy)]
pub struct Phases {
    pub parse: f64,
    pub verify: f64,
    pub rewrite: f64,
    pub print: f64,
    pub whole: f64,
    pub memory: f64,
}

impl Phases {
    /// The median of each figure, for each command.
    pub fn medians<const N: usize>(commands: [&Command; N], runs: u32) -> Result<[Self; N]> {
        let results = in_turn(commands, runs, |command| Self::measure(command))?;
        Ok(results.map(|runs| Self::combine(&runs, median)))
    }

    /// The geometric mean of each figure.
    pub fn mean(all: &[Self]) -> Self {
        Self::combine(all, |figures| {
            (figures.iter().map(|figure| figure.ln()).sum::<f64>() / all.len() as f64).exp()
        })
    }

    fn combine(all: &[Self], combine: impl Fn(Vec<f64>) -> f64) -> Self {
        let of = |figure: fn(&Self) -> f64| combine(all.iter().map(figure).collect());
        Self {
            parse: of(|run| run.parse),
            verify: of(|run| run.verify),
            rewrite: of(|run| run.rewrite),
            print: of(|run| run.print),
            whole: of(|run| run.whole),
            memory: of(|run| run.memory),
        }
    }

    /// The time from the start of reading to the end of writing.
    pub fn inside(&self) -> f64 {
        self.parse + self.verify + self.rewrite + self.print
    }

    fn measure(command: &Command) -> Result<Self> {
        // Deleting the last run's output takes the file system as long as writing it.
        let mut from_flag = command.get_args().skip_while(|&argument| argument != "-o");
        if let Some(output) = from_flag.nth(1).filter(|output| Path::new(output).exists()) {
            fs::remove_file(output)?;
        }
        // A direct child would report this process's own peak as its least.
        let mut timed = Command::new("time");
        timed
            .args(["-f", "%M"])
            .arg(command.get_program())
            .args(command.get_args());
        let start = Instant::now();
        let report = String::from_utf8(run(&mut timed)?.stderr)?;
        let whole = start.elapsed().as_secs_f64();
        let mut lines = report.lines().rev();
        let kibibytes: f64 = lines
            .next()
            .context("no peak memory was printed")?
            .parse()?;
        let timing: serde_json::Value =
            serde_json::from_str(lines.next().context("no timing was printed")?)?;
        let phase = |name: &str| {
            timing[name]
                .as_f64()
                .with_context(|| format!("the timing has no `{name}`"))
        };
        Ok(Self {
            parse: phase("parse_s")?,
            verify: phase("verify_s")?,
            rewrite: phase("rewrite_s")?,
            print: phase("print_s")?,
            whole,
            memory: kibibytes * 1024.0,
        })
    }
}

/// A file in the benchmark's folder.
pub fn scratch(name: &str) -> Result<PathBuf> {
    Ok(work_folder("benchmark")?.join(name))
}

/// Saves a generated program as `name`.
pub fn input(
    name: &str,
    dialect: Dialect,
    kind: Kind,
    functions: usize,
    ops_per_function: usize,
) -> Result<PathBuf> {
    let path = scratch(name)?;
    fs::write(
        &path,
        dialect.program(kind, functions, ops_per_function, 1)?,
    )?;
    Ok(path)
}

/// Our binary at its defaults, but for the syntax that it prints and the number of threads.
pub fn ours(
    program: &Path,
    input: &Path,
    output: &Path,
    syntax: Syntax,
    threads: usize,
) -> Command {
    let mut command = Command::new(program);
    command
        .arg(input)
        .arg("-o")
        .arg(output)
        .args(["--timing", "--threads", &threads.to_string()]);
    command.args((syntax == Syntax::Generic).then_some("--generic"));
    command
}
