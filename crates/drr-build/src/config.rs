use crate::{Error, cargo, output, warnings, watch};
use drr_codegen::{RuntimePath, Settings};
use drr_frontend::outline::Outline;
use drr_frontend::{Analysis, Levels, Options};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// The options for compiling rules.
///
/// ```no_run
/// fn main() -> Result<(), drr_build::Error> {
///     drr_build::Config::new()
///         .include("third_party/dialect/include")
///         .define("FAST_MATH")
///         .deny_warnings(true)
///         .compile(&["patterns/simplify.td", "patterns/lower.td"])
/// }
/// ```
#[derive(Clone, Default)]
pub struct Config {
    options: Options,
    out_dir: Option<PathBuf>,
    include_file: Option<PathBuf>,
    runtime_path: Option<String>,
    typed_ops: Option<Vec<String>>,
    allowed: Vec<String>,
    wanted: Vec<String>,
    deny_warnings: bool,
}

impl Config {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a folder to search for included files, like `-I`.
    pub fn include(&mut self, folder: impl AsRef<Path>) -> &mut Self {
        self.options.include_dirs.push(folder.as_ref().to_owned());
        self
    }

    /// Defines a name for `#ifdef`, like `-D`.
    pub fn define(&mut self, name: impl Into<String>) -> &mut Self {
        self.options.defines.push(name.into());
        self
    }

    /// Writes to this folder instead of `OUT_DIR`.
    pub fn out_dir(&mut self, folder: impl AsRef<Path>) -> &mut Self {
        self.out_dir = Some(folder.as_ref().to_owned());
        self
    }

    /// Writes one Rust file of this name, in place of one for each `.td` file. It has a module for each
    /// of those, and beside them their definitions and their `Natives` once.
    pub fn include_file(&mut self, name: impl AsRef<Path>) -> &mut Self {
        self.include_file = Some(name.as_ref().to_owned());
        self
    }

    /// Generates Rust types only for the ops of the rules and for these ops or dialects, such as `tf.Shape` and `arith`.
    ///
    /// Without this, all ops get one, unless there are more than 200: then only those of the rules do.
    pub fn typed_ops(&mut self, names: &[&str]) -> &mut Self {
        let names = names.iter().map(|&name| name.to_owned());
        self.typed_ops.get_or_insert_default().extend(names);
        self
    }

    /// Names the runtime by this path instead of `::drr_runtime`, for a crate that renames or re-exports it.
    pub fn runtime_path(&mut self, path: impl Into<String>) -> &mut Self {
        self.runtime_path = Some(path.into());
        self
    }

    /// Leaves out the warnings with this code.
    pub fn allow(&mut self, code: impl Into<String>) -> &mut Self {
        self.allowed.push(code.into());
        self
    }

    /// Gives the warnings with this code, which are off by default.
    pub fn warn(&mut self, code: impl Into<String>) -> &mut Self {
        self.wanted.push(code.into());
        self
    }

    /// Makes every warning an error.
    pub fn deny_warnings(&mut self, deny: bool) -> &mut Self {
        self.deny_warnings = deny;
        self
    }

    /// Writes a Rust file for each `.td` file, and tells Cargo of the inputs and the warnings.
    ///
    /// An input is a file, or a folder that stands for the `.td` files directly in it. If any has a
    /// mistake, nothing is written and the build fails, whatever the script does with the error.
    pub fn compile(&self, inputs: &[impl AsRef<Path>]) -> Result<(), Error> {
        let inputs: Vec<_> = inputs.iter().map(AsRef::as_ref).collect();
        self.compile_all(&inputs)
            .inspect_err(|error| cargo::error(&error.to_string()))
    }

    /// The Rust for one file. This writes and prints nothing.
    pub fn generate(&self, file: impl AsRef<Path>) -> Result<String, Error> {
        let settings = self.settings()?;
        let analysis = self.analyze(&[file.as_ref()])?.remove(0);
        match analysis.checked() {
            Some(set) => Ok(drr_codegen::generate(set, &settings)),
            None => Err(Error::Diagnostics(rendered(&analysis).collect())),
        }
    }

    fn compile_all(&self, inputs: &[&Path]) -> Result<(), Error> {
        let settings = self.settings()?;
        let out_dir = match &self.out_dir {
            Some(folder) => folder.clone(),
            None => {
                let folder = PathBuf::from(std::env::var_os("OUT_DIR").ok_or(Error::NoOutDir)?);
                output::retire_old_files(&folder)?;
                folder
            }
        };
        let (mut modules, mut mistakes, mut warnings) = (Vec::new(), Vec::new(), Vec::new());
        let mut unknown = self.typed_ops.clone().unwrap_or_default();
        for (name, files) in self.outputs(inputs)? {
            let analyses = self.analyze(&Vec::from_iter(files.iter().map(PathBuf::as_path)))?;
            for (analysis, file) in analyses.iter().zip(&files) {
                let sources = &analysis.loaded.sources;
                watch::files(sources.disk_paths());
                watch::absent_files(sources.absent_paths());
                let reports = match analysis.checked() {
                    Some(_) => &mut warnings,
                    None => &mut mistakes,
                };
                // Sets that include one file would repeat what is wrong in it.
                let new: Vec<_> = rendered(analysis)
                    .filter(|report| !reports.contains(report))
                    .collect();
                reports.extend(new);
                // `drr_verify::outline!` looks only in `OUT_DIR`.
                if let (Some(set), None) = (analysis.checked(), &self.out_dir) {
                    let outline = drr_codegen::outline(set, &Outline::new(analysis));
                    modules.push((output_name(file, "outline"), outline));
                }
                unknown.retain(|name| !analysis.rule_set.ops.iter().any(|op| op.is_or_is_in(name)));
            }
            let sets: Option<Vec<_>> = analyses.iter().map(Analysis::checked).collect();
            modules.extend(sets.map(|sets| match self.include_file {
                Some(_) => (name, drr_codegen::generate_together(&sets, &settings)),
                None => (name, drr_codegen::generate(sets[0], &settings)),
            }));
        }
        warnings.iter().for_each(|warning| cargo::warning(warning));
        if !mistakes.is_empty() {
            return Err(Error::Diagnostics(mistakes.concat()));
        }
        if let Some(name) = unknown.pop() {
            return Err(Error::UnknownOp(name));
        }
        modules
            .iter()
            .try_for_each(|(name, text)| output::write(&out_dir.join(name), text))
    }

    /// Each Rust file, with the `.td` files that it is made from.
    fn outputs(&self, inputs: &[&Path]) -> Result<Vec<(PathBuf, Vec<PathBuf>)>, Error> {
        let files = files_by_output(inputs)?;
        Ok(match &self.include_file {
            Some(name) if !files.is_empty() => vec![(name.clone(), files.into_values().collect())],
            _ => files
                .into_iter()
                .map(|(name, file)| (name, vec![file]))
                .collect(),
        })
    }

    fn analyze(&self, files: &[&Path]) -> Result<Vec<Analysis>, Error> {
        let codes = |codes: &[String]| {
            let warnings = codes
                .iter()
                .map(|code| code.parse().map_err(Error::UnknownWarning));
            warnings.collect::<Result<_, _>>()
        };
        let levels = Levels {
            allowed: codes(&self.allowed)?,
            wanted: codes(&self.wanted)?,
            portable: false,
        };
        let mut analyses = drr_frontend::analyze_together(files, &self.options, &levels);
        for (analysis, file) in analyses.iter_mut().zip(files) {
            warnings::drop_those_of_dependencies(&mut analysis.loaded, file);
            if self.deny_warnings {
                analysis.deny_warnings();
            }
        }
        Ok(analyses)
    }

    fn settings(&self) -> Result<Settings, Error> {
        let runtime = match &self.runtime_path {
            Some(text) => text.parse().map_err(|_| Error::RuntimePath(text.clone()))?,
            None => RuntimePath::default(),
        };
        let typed_ops = self.typed_ops.clone();
        Ok(Settings { runtime, typed_ops })
    }
}

fn rendered(analysis: &Analysis) -> impl Iterator<Item = String> {
    analysis
        .loaded
        .diagnostics
        .iter()
        .map(|diagnostic| diagnostic.render(&analysis.loaded.sources, false))
}

/// Each `.td` file under the name of the Rust file that it becomes.
fn files_by_output(inputs: &[&Path]) -> Result<BTreeMap<PathBuf, PathBuf>, Error> {
    let mut outputs = BTreeMap::new();
    for &input in inputs {
        let files = if input.is_dir() {
            files_in(input)?
        } else {
            vec![input.to_owned()]
        };
        for file in files {
            let name = output_name(&file, "rs");
            if let Some(other) = outputs
                .insert(name, file.clone())
                .filter(|other| *other != file)
            {
                return Err(Error::SameStem(other, file));
            }
        }
    }
    Ok(outputs)
}

fn output_name(file: &Path, extension: &str) -> PathBuf {
    Path::new(file.file_name().unwrap_or_default()).with_extension(extension)
}

fn files_in(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    cargo::rerun_if_changed(folder);
    let entries = folder
        .read_dir()
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> = entries.map_err(|cause| Error::Io(folder.to_owned(), cause))?;
    // Editors and macOS leave hidden companions, such as `.#rules.td` and `._rules.td`.
    let is_hidden = |file: &Path| {
        file.file_name()
            .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    };
    files.retain(|file| {
        file.extension().is_some_and(|extension| extension == "td") && !is_hidden(file)
    });
    if files.is_empty() {
        Err(Error::EmptyFolder(folder.to_owned()))
    } else {
        Ok(files)
    }
}
