//! Runs programs and reads their times.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result};
use drr_peer::program::{Kind, generate};
use drr_peer::{run, work_folder};

/// The seconds that a command takes from start to exit.
pub fn seconds(command: &mut Command) -> Result<f64> {
    let start = Instant::now();
    run(command)?;
    Ok(start.elapsed().as_secs_f64())
}

/// Runs the commands in turn, `runs` times over, and gives the least time of each.
pub fn best_seconds<const N: usize>(
    mut commands: [&mut Command; N],
    runs: u32,
) -> Result<[f64; N]> {
    let mut best = [f64::INFINITY; N];
    for _ in 0..runs {
        for (command, best) in commands.iter_mut().zip(&mut best) {
            *best = best.min(seconds(command)?);
        }
    }
    Ok(best)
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
    /// Runs the commands in turn, `runs` times over, and gives the least of each figure for each.
    pub fn best<const N: usize>(commands: [&Command; N], runs: u32) -> Result<[Self; N]> {
        let mut best = [None; N];
        for _ in 0..runs {
            for (command, best) in commands.iter().zip(&mut best) {
                let phases = Self::measure(command)?;
                *best = Some(phases.min(best.unwrap_or(phases)));
            }
        }
        Ok(best.map(|phases| phases.expect("there is at least one run")))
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

    fn min(self, other: Self) -> Self {
        Self {
            parse: self.parse.min(other.parse),
            verify: self.verify.min(other.verify),
            rewrite: self.rewrite.min(other.rewrite),
            print: self.print.min(other.print),
            whole: self.whole.min(other.whole),
            memory: self.memory.min(other.memory),
        }
    }
}

/// A file in the benchmark's folder.
pub fn scratch(name: &str) -> Result<PathBuf> {
    Ok(work_folder("benchmark")?.join(name))
}

/// Saves a generated program as `name`.
pub fn input(name: &str, kind: Kind, functions: usize, ops_per_function: usize) -> Result<PathBuf> {
    let path = scratch(name)?;
    fs::write(&path, generate(kind, functions, ops_per_function, 1))?;
    Ok(path)
}

/// Our binary at its defaults, but for the number of threads.
pub fn ours(program: &Path, input: &Path, output: &Path, threads: usize) -> Command {
    let mut command = Command::new(program);
    command.arg(input).arg("-o").arg(output).args([
        "--generic",
        "--timing",
        "--threads",
        &threads.to_string(),
    ]);
    command
}
