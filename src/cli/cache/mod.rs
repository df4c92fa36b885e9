//! Builds a program from `.td` files in the user's cache, and runs it.
//!
//! ```text
//! drr/VERSION/lock            held while anything below changes
//!             sources/        drr's own crates, which the command carries
//!             target/         shared by all programs, so that those crates are compiled once
//!             crates/KEY/     one program's crate
//!             programs/KEY/   its binary, named by the fingerprint of all that went into it
//! ```

mod cargo;
mod folder;

pub use cargo::Package;

use super::compile::MessageFormat;
use super::report;
use drr_frontend::model::RuleSet;
use drr_frontend::{Analysis, Options};
use drr_ir::opt::Failure;
use drr_tablegen::Sources;
use etcetera::BaseStrategy;
use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf, absolute};
use std::process::{Command, ExitCode};

/// A program that is made from `.td` files.
pub struct Program<'a> {
    /// Everything besides the files that its [`Package`] depends on, in any words.
    pub purpose: String,
    pub files: &'a [PathBuf],
    pub options: &'a Options,
    /// How to print the files' diagnostics.
    pub format: MessageFormat,
}

impl Program<'_> {
    /// Runs the program in place of this process. If it is missing or out of date, the files are
    /// checked first, and `generate` makes its crate from their analyses.
    pub fn run(
        &self,
        arguments: impl IntoIterator<Item = OsString>,
        generate: impl FnOnce(Vec<Analysis>) -> Result<Package, Failure>,
    ) -> Result<ExitCode, Failure> {
        let entry = Entry::of(self)?;
        let options = Options {
            builtin_files: drr_frontend::builtin::FILES,
            ..self.options.clone()
        };
        let read = |file: &PathBuf| drr_tablegen::read_sources(file, &options);
        let sources: Option<Vec<_>> = self.files.iter().map(read).collect();
        let built = sources.map(|sources| entry.binary(&sources));
        let binary = match built.filter(|binary| binary.is_file()) {
            Some(binary) => binary,
            None => self.build(&entry, generate)?,
        };
        execute(Command::new(&binary).args(arguments))
            .map_err(|cause| Failure::input(format!("cannot run {}: {cause}", binary.display())))
    }

    fn build(
        &self,
        entry: &Entry,
        generate: impl FnOnce(Vec<Analysis>) -> Result<Package, Failure>,
    ) -> Result<PathBuf, Failure> {
        let analyze = |file: &PathBuf| report::analyze(file, self.options, self.format);
        let analyses: Vec<_> = self.files.iter().map(analyze).collect::<Result<_, _>>()?;
        // A file may have been saved since it was first read, so the name comes from what is compiled.
        let binary = entry.binary(analyses.iter().map(|it| &it.loaded.sources));
        let package = generate(analyses)?;

        let unwritable = |cause: io::Error| {
            Failure::input(format!(
                "cannot write to {}: {cause}\nhelp: XDG_CACHE_HOME names another place for the cache",
                entry.cache.display()
            ))
        };
        let _lock = entry.lock().map_err(unwritable)?;
        if binary.is_file() {
            return Ok(binary);
        }
        let names: Vec<_> = self
            .files
            .iter()
            .map(|it| it.display().to_string())
            .collect();
        let names = names.join(", ");
        let is_first = !entry.cache.join("target").exists();
        note(&format!(
            "building {names} with cargo, in {}{}",
            entry.cache.display(),
            if is_first {
                "; the first build is the slow one"
            } else {
                ""
            }
        ));
        let folder = cargo::write(&entry.cache, &entry.key, package).map_err(unwritable)?;
        let executable = cargo::build(&entry.cache, &folder)?
            .ok_or_else(|| Failure::input(format!("cargo could not build {names}")))?;
        install(&executable, &binary).map_err(unwritable)?;
        Ok(binary)
    }
}

/// Fails if a rule calls a helper, since a cached crate has nowhere to get it from.
pub fn refuse_helpers(file: &Path, set: &RuleSet) -> Result<(), Failure> {
    const MOST_SHOWN: usize = 10;
    let needy: Vec<_> = set.rules.iter().filter(|rule| rule.needs_helper).collect();
    if needy.is_empty() {
        return Ok(());
    }
    let file = file.display();
    let mut text = format!(
        "{file} cannot run alone: it has {} with C++ that must be written again in Rust",
        drr_frontend::count(needy.len(), "rule")
    );
    for rule in needy.iter().take(MOST_SHOWN) {
        let functions = rule.functions(&set.matchers).into_iter().collect();
        let helpers = set.library.helpers(&functions);
        let names: Vec<_> = helpers.iter().map(|it| format!("`{}`", it.name)).collect();
        let subject = if rule.is_anonymous {
            "this rule"
        } else {
            &rule.name
        };
        text += &format!(
            "\n  {}:{}: {subject} needs {}",
            rule.file,
            rule.line,
            names.join(", ")
        );
    }
    if needy.len() > MOST_SHOWN {
        text += &format!("\n  and {} more", needy.len() - MOST_SHOWN);
    }
    Err(Failure::input(format!(
        "{text}\nhelp: put the file in a crate from `drr new`; `drr natives {file}` prints the helpers to write"
    )))
}

/// A program's place in the cache.
struct Entry {
    cache: PathBuf,
    /// Stays the same while the files are edited, so that Cargo can reuse its work.
    key: String,
    /// Has taken in what decides the binary besides the text of the files.
    settings: DefaultHasher,
}

impl Entry {
    fn of(program: &Program<'_>) -> Result<Self, Failure> {
        let user = etcetera::choose_base_strategy()
            .map_err(|cause| Failure::input(format!("cannot find the user's cache: {cause}")))?;
        let describe = || -> io::Result<Self> {
            let drr = std::env::current_exe()?;
            let mut hasher = DefaultHasher::new();
            (&drr, &program.purpose, &program.options.defines).hash(&mut hasher);
            for path in program.files.iter().chain(&program.options.include_dirs) {
                absolute(Path::new(".").join(path))?.hash(&mut hasher);
            }
            let key = format!("{:016x}", hasher.finish());
            let metadata = drr.metadata()?;
            (metadata.len(), metadata.modified()?, cargo::settings()).hash(&mut hasher);
            Ok(Self {
                cache: absolute(user.cache_dir().join("drr").join(env!("CARGO_PKG_VERSION")))?,
                key,
                settings: hasher,
            })
        };
        describe().map_err(|cause| Failure::input(format!("cannot look into the cache: {cause}")))
    }

    fn binary<'a>(&self, files: impl IntoIterator<Item = &'a Sources>) -> PathBuf {
        let mut hasher = self.settings.clone();
        for sources in files {
            for file in sources.files() {
                (sources.portable_name(file), sources.text(file)).hash(&mut hasher);
            }
        }
        let name = format!(
            "drr-{:016x}{}",
            hasher.finish(),
            std::env::consts::EXE_SUFFIX
        );
        self.cache.join("programs").join(&self.key).join(name)
    }

    /// The system frees the lock when the process ends, however it does.
    fn lock(&self) -> io::Result<File> {
        fs::create_dir_all(&self.cache)?;
        let file = File::create(self.cache.join("lock"))?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => {
                note("waiting for another drr to finish its build");
                file.lock()?;
            }
            outcome => outcome?,
        }
        Ok(file)
    }
}

/// Other processes run a binary without the lock, so it appears whole or not at all.
fn install(executable: &Path, binary: &Path) -> io::Result<()> {
    let folder = binary
        .parent()
        .expect("a binary is in its program's folder");
    // Windows cannot remove an older binary while it runs.
    _ = fs::remove_dir_all(folder);
    fs::create_dir_all(folder)?;
    let unfinished = folder.join("unfinished");
    fs::copy(executable, &unfinished)?;
    fs::rename(unfinished, binary)
}

fn note(text: &str) {
    _ = report::write_error_stream(&format!("note: {text}\n"));
}

#[cfg(unix)]
fn execute(command: &mut Command) -> io::Result<ExitCode> {
    Err(std::os::unix::process::CommandExt::exec(command))
}

#[cfg(not(unix))]
fn execute(command: &mut Command) -> io::Result<ExitCode> {
    let code = command
        .status()?
        .code()
        .and_then(|code| u8::try_from(code).ok());
    Ok(code.map_or(ExitCode::FAILURE, ExitCode::from))
}
