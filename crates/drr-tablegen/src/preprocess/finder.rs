//! Finds and reads files, each once.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use crate::Options;
use crate::diagnostic::{Diagnostic, Severity};
use crate::limits;
use crate::source::{FileId, Provenance, Sources, Span};

pub struct Finder<'a> {
    options: &'a Options,
    /// By [`identity`].
    overlays: FxHashMap<PathBuf, &'a str>,
    /// By [`identity`].
    files: FxHashMap<PathBuf, FileId>,
    builtin_files: FxHashMap<&'static str, FileId>,
    /// The names that were found in an include directory, which holds for every including file.
    in_include_dirs: FxHashMap<String, FileId>,
}

impl<'a> Finder<'a> {
    pub fn new(options: &'a Options) -> Self {
        let overlays = options
            .overlays
            .iter()
            .map(|(path, text)| (identity(path), text.as_str()));
        Self {
            options,
            overlays: overlays.collect(),
            files: FxHashMap::default(),
            builtin_files: FxHashMap::default(),
            in_include_dirs: FxHashMap::default(),
        }
    }

    /// Adds the root to `sources`; as an empty file, if it cannot be read.
    pub fn root(&mut self, sources: &mut Sources, path: &Path) -> Result<FileId, Diagnostic> {
        let name = path
            .file_name()
            .unwrap_or(path.as_os_str())
            .to_string_lossy();
        self.read(sources, path, &name, None).inspect_err(|_| {
            sources.add(Provenance::Disk(path.to_owned()), &name, Vec::new(), None);
        })
    }

    pub fn include(&mut self, sources: &mut Sources, quoted: Span) -> Result<FileId, Diagnostic> {
        let name = sources.slice(quoted).trim_matches('"').replace(r"\\", r"\");
        if let Some(&file) = self.in_include_dirs.get(&name) {
            return Ok(file);
        }
        let mut candidates = self.options.include_dirs.iter().map(|dir| dir.join(&name));
        if let Some(path) = candidates.find(|path| self.exists(sources, path)) {
            let file = self.read(sources, &path, &name, Some(quoted))?;
            self.in_include_dirs.insert(name, file);
            return Ok(file);
        }
        let beside = sources
            .path(quoted.file)
            .and_then(Path::parent)
            .map(|dir| dir.join(&name));
        if let Some(path) = beside.filter(|path| self.exists(sources, path)) {
            return self.read(sources, &path, &name, Some(quoted));
        }
        let builtin = self
            .options
            .builtin_files
            .iter()
            .find(|(builtin, _)| *builtin == name);
        let &(name, text) = builtin.ok_or_else(|| self.not_found(&name, quoted))?;
        Ok(*self.builtin_files.entry(name).or_insert_with(|| {
            sources.add(Provenance::Builtin(name), name, text.into(), Some(quoted))
        }))
    }

    fn exists(&self, sources: &mut Sources, path: &Path) -> bool {
        let exists = path.is_file()
            || (!self.overlays.is_empty() && self.overlays.contains_key(&identity(path)));
        if !exists {
            sources.add_absent(path);
        }
        exists
    }

    fn read(
        &mut self,
        sources: &mut Sources,
        path: &Path,
        name: &str,
        included_at: Option<Span>,
    ) -> Result<FileId, Diagnostic> {
        let identity = identity(path);
        if let Some(&file) = self.files.get(&identity) {
            return Ok(file);
        }
        let (provenance, text) = match self.overlays.get(&identity) {
            Some(&text) => (Provenance::Overlay(path.to_owned()), text.into()),
            None => {
                let text =
                    read_bytes(path).map_err(|cause| unreadable(path, &cause, included_at))?;
                (Provenance::Disk(path.to_owned()), text)
            }
        };
        let file = sources.add(provenance, name, text, included_at);
        self.files.insert(identity, file);
        Ok(file)
    }

    fn not_found(&self, name: &str, quoted: Span) -> Diagnostic {
        let builtin_names = self.options.builtin_files.iter().map(|&(name, _)| name);
        let error = Diagnostic::error("include-not-found", format!("cannot find `{name}`"), quoted)
            .suggesting(name, builtin_names);
        error.note(if name.starts_with("mlir/") || name.starts_with("llvm/") {
            "this file is not built in; it comes with LLVM and MLIR (on Debian, `llvm-22-dev` and `libmlir-22-dev`)\n\
             add their include directory, as in `-I \"$(llvm-config-22 --includedir)\"`"
        } else {
            "an include is looked for in the `-I` directories, then beside the including file, then among the built-in files"
        })
    }
}

/// The same path for every spelling of a file. An overlay need not exist on disk.
fn identity(path: &Path) -> PathBuf {
    path.canonicalize()
        .or_else(|_| std::path::absolute(path))
        .unwrap_or_else(|_| path.to_owned())
}

pub fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let most = limits::SOURCE_BYTES.most as u64;
    let file = File::open(path)?;
    let mut bytes = Vec::with_capacity(file.metadata()?.len().min(most) as usize);
    if file.take(most + 1).read_to_end(&mut bytes)? as u64 > most {
        return Err(io::Error::other(format!(
            "it is larger than the limit of {most} bytes"
        )));
    }
    Ok(bytes)
}

fn unreadable(path: &Path, cause: &io::Error, included_at: Option<Span>) -> Diagnostic {
    let message = format!("cannot read `{}`: {cause}", path.display());
    let error = Diagnostic::new(Severity::Error, "unreadable-file", message);
    included_at.into_iter().fold(error, Diagnostic::at)
}
