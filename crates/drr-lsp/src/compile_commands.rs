//! The `tablegen_compile_commands.yml` that LLVM's CMake functions write into a build folder.

use std::path::{Path, PathBuf};
use std::{fs, io};

use yaml_rust2::{Yaml, YamlLoader};

/// The `.td` files of a C++ project, each with its include folders.
#[derive(Default)]
pub struct CompileCommands {
    entries: Vec<Entry>,
}

struct Entry {
    file: PathBuf,
    /// The same for every spelling of `file`.
    identity: PathBuf,
    include_dirs: Vec<PathBuf>,
}

impl CompileCommands {
    /// The name that CMake gives the file.
    pub const FILE_NAME: &str = "tablegen_compile_commands.yml";

    /// Adds the entries of a file. Its relative paths start from its own folder.
    ///
    /// # Errors
    /// If the file cannot be read or is malformed. The error names it.
    pub fn read(&mut self, path: &Path) -> io::Result<()> {
        let failed = |cause: &dyn std::fmt::Display| {
            io::Error::other(format!("cannot read {}: {cause}", path.display()))
        };
        let text = fs::read_to_string(path).map_err(|cause| failed(&cause))?;
        let folder = path.parent().unwrap_or(path);
        let documents = YamlLoader::load_from_str(&text).map_err(|cause| failed(&cause))?;
        for (index, document) in documents.iter().enumerate().filter(|(_, it)| !it.is_null()) {
            let Yaml::String(file) = &document["filepath"] else {
                return Err(failed(&format!(
                    "its entry {} has no `filepath`",
                    index + 1
                )));
            };
            let names = document["includes"].as_str().unwrap_or_default().split(';');
            let include_dirs = names
                .filter(|name| !name.is_empty())
                .map(|name| folder.join(name));
            self.add(folder.join(file), include_dirs);
        }
        Ok(())
    }

    /// CMake lists a file once for each thing that it generates from it.
    fn add(&mut self, file: PathBuf, include_dirs: impl Iterator<Item = PathBuf>) {
        let identity = identity(&file);
        let index = self
            .entries
            .iter()
            .rposition(|it| it.identity == identity)
            .unwrap_or_else(|| {
                self.entries.push(Entry {
                    file,
                    identity,
                    include_dirs: Vec::new(),
                });
                self.entries.len() - 1
            });
        let known = &mut self.entries[index].include_dirs;
        for dir in include_dirs {
            if !known.contains(&dir) {
                known.push(dir);
            }
        }
    }

    /// Each listed file, once.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.entries.iter().map(|entry| entry.file.as_path())
    }

    pub(crate) fn lists(&self, file: &Path) -> bool {
        let file = identity(file);
        self.entries.iter().any(|entry| entry.identity == file)
    }

    /// A file's include folders. One that is only ever included is not listed, and gets those of the nearest that is.
    pub fn include_dirs(&self, file: &Path) -> &[PathBuf] {
        let file = identity(file);
        let shared = |entry: &&Entry| {
            entry
                .identity
                .iter()
                .zip(&file)
                .take_while(|(a, b)| a == b)
                .count()
        };
        self.entries
            .iter()
            .rev()
            .max_by_key(shared)
            .map_or(&[], |entry| &entry.include_dirs)
    }
}

/// The same path for every spelling of a file, which need not exist.
pub(crate) fn identity(path: &Path) -> PathBuf {
    path.canonicalize()
        .or_else(|_| std::path::absolute(path))
        .unwrap_or_else(|_| path.to_owned())
}
