//! drr's side: the released command line, and a crate that `drr new` made.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use drr_peer::dialects::Dialect;
use drr_peer::{checkout, executable, run, work_folder};

const NAME: &str = "subject";

pub struct Subject {
    drr: PathBuf,
    folder: PathBuf,
}

impl Subject {
    /// Builds `drr` and makes the crate afresh. What cargo built for an earlier one is kept.
    pub fn new() -> Result<Self> {
        let drr = executable(&["--release", "--package", "drr", "--bin", "drr"])?;
        let folder = work_folder("benchmark")?.join(NAME);
        remove(&folder)?;
        run(Command::new(&drr)
            .arg("new")
            .arg(&folder)
            .arg("--path")
            .arg(checkout().canonicalize()?))?;
        Ok(Self { drr, folder })
    }

    pub fn drr(&self) -> Command {
        Command::new(&self.drr)
    }

    /// Saves `rules` as the crate's `rules.td`, builds it for release, and keeps the binary under the dialect's name.
    pub fn program(&self, dialect: Dialect, rules: &str) -> Result<PathBuf> {
        self.save(dialect, rules)?;
        run(self.cargo().arg("--release"))?;
        let program = self.folder.with_file_name(dialect.name());
        fs::copy(self.target().join("release").join(NAME), &program)?;
        Ok(program)
    }

    pub fn save(&self, dialect: Dialect, rules: &str) -> Result<()> {
        fs::write(self.folder.join("patterns/ops.td"), dialect.ops())?;
        Ok(fs::write(self.folder.join("patterns/rules.td"), rules)?)
    }

    /// `cargo build` in the crate, with no compiler cache.
    pub fn cargo(&self) -> Command {
        let mut command = Command::new(env!("CARGO"));
        command
            .arg("build")
            .current_dir(&self.folder)
            .env("RUSTC_WRAPPER", "")
            .env("CARGO_TARGET_DIR", self.target());
        command
    }

    /// Resolves and downloads the crate's dependencies, which is no part of a build's time.
    pub fn fetch(&self) -> Result<()> {
        run(Command::new(env!("CARGO"))
            .arg("fetch")
            .current_dir(&self.folder))?;
        Ok(())
    }

    pub fn clean(&self) -> Result<()> {
        remove(&self.target())
    }

    /// The crate's `build.rs` as a debug build compiles it, set up as cargo would run it.
    pub fn debug_build_script(&self) -> Result<Command> {
        let messages = run(self.cargo().arg("--message-format=json"))?.stdout;
        let script = drr_peer::artifacts(&messages)
            .filter(|message| {
                message["target"]["src_path"].as_str() == self.folder.join("build.rs").to_str()
            })
            .find_map(|message| message["filenames"][0].as_str().map(PathBuf::from))
            .context("cargo did not name the build script")?;
        let mut command = Command::new(script);
        command
            .current_dir(&self.folder)
            .env("CARGO_MANIFEST_DIR", &self.folder);
        command.env("OUT_DIR", work_folder("benchmark/out")?);
        Ok(command)
    }

    fn target(&self) -> PathBuf {
        self.folder.with_file_name("target")
    }
}

fn remove(folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    Ok(())
}
