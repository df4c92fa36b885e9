//! The open documents and their analyses, which are made when they are first needed.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use drr_frontend::Analysis;
use drr_tablegen::{FileId, Options, Sources};

use crate::compile_commands::identity;
use crate::project::Project;
use crate::{diagnostics, places};

/// How many files that include a fragment are tried as its root.
const MAX_ROOTS: usize = 4;

pub struct Workspace {
    pub project: Project,
    /// The most recently edited last.
    documents: Vec<Document>,
}

struct Document {
    /// As the editor spells it.
    uri: String,
    path: PathBuf,
    version: i32,
    text: String,
    /// The file that it is checked through: itself, unless it is a fragment. Typing does not change it.
    root: Option<PathBuf>,
    view: Option<View>,
    /// Whether the editor has the diagnostics of the current state.
    is_published: bool,
}

/// One file within an analysis.
pub struct View {
    pub analysis: Analysis,
    pub file: FileId,
}

impl View {
    pub fn sources(&self) -> &Sources {
        &self.analysis.loaded.sources
    }

    pub fn root(&self) -> &Path {
        self.sources()
            .path(self.sources().root())
            .expect("a root is not built in")
    }

    pub fn errors(&self) -> usize {
        diagnostics::of(self)
            .filter(|(diagnostic, _)| diagnostic.is_error())
            .count()
    }
}

impl Workspace {
    pub fn new(project: Project) -> Self {
        Self {
            project,
            documents: Vec::new(),
        }
    }

    pub fn set_text(&mut self, uri: &str, version: i32, text: String) {
        let root = self.close(uri);
        self.documents.push(Document {
            uri: uri.to_owned(),
            path: places::path(uri),
            version,
            text,
            root,
            view: None,
            is_published: false,
        });
    }

    /// Gives the document's root.
    pub fn close(&mut self, uri: &str) -> Option<PathBuf> {
        let closed = self
            .documents
            .extract_if(.., |document| document.uri == uri)
            .last();
        let path = places::path(uri);
        for document in self.documents.iter_mut().filter(|it| it.may_include(&path)) {
            (document.view, document.is_published) = (None, false);
        }
        closed?.root
    }

    /// For when files may have changed on the disk.
    pub fn invalidate_all(&mut self) {
        self.project.forget_files();
        for document in &mut self.documents {
            (document.root, document.view, document.is_published) = (None, None, false);
        }
    }

    /// A document whose diagnostics are due, with its version. They count as published from now.
    pub fn next_unpublished(&mut self) -> Option<(String, i32)> {
        let document = self
            .documents
            .iter_mut()
            .rfind(|document| !document.is_published)?;
        document.is_published = true;
        Some((document.uri.clone(), document.version))
    }

    /// The editor's spelling of a file that it has open.
    pub fn uri_of(&self, path: &Path) -> Option<&str> {
        let path = identity(path);
        let document = self
            .documents
            .iter()
            .find(|it| identity(&it.path) == path)?;
        Some(&document.uri)
    }

    /// An open document.
    pub fn view(&mut self, uri: &str) -> Option<&View> {
        let index = self
            .documents
            .iter()
            .position(|document| document.uri == uri)?;
        let Document {
            path, root, view, ..
        } = &self.documents[index];
        if view.is_none() {
            let (path, root) = (path.clone(), root.clone());
            let known = root.and_then(|root| self.view_through(&root, &path, &[]));
            let view = known.or_else(|| self.best_view(&path))?;
            let document = &mut self.documents[index];
            (document.root, document.view) = (Some(view.root().to_owned()), Some(view));
        }
        self.documents[index].view.as_ref()
    }

    /// Any file: alone, or through one that includes it if it relies on that.
    pub fn best_view(&mut self, path: &Path) -> Option<View> {
        let mut best = self.view_through(path, path, &[])?;
        // A new fragment has no errors yet, and shows what it is only by including nothing.
        let mut is_bare = best.sources().files().count() == 1;
        let (mut pending, mut tried) = (VecDeque::from([path.to_owned()]), vec![identity(path)]);
        while let Some(included) = pending.pop_front().filter(|_| is_bare || best.errors() > 0) {
            let name = format!("{}\"", included.file_name()?.to_string_lossy());
            for root in self.files_with(&name, &included) {
                if tried.len() > MAX_ROOTS || tried.contains(&identity(&root)) {
                    continue;
                }
                let Some(view) = self.view_through(&root, path, &[]) else {
                    continue;
                };
                if view.errors() < best.errors() + usize::from(std::mem::take(&mut is_bare)) {
                    best = view;
                }
                if best.errors() == 0 {
                    break;
                }
                tried.push(identity(&root));
                pending.push_back(root);
            }
        }
        Some(best)
    }

    /// `path` as `root` reads it, with `edited` in place of the texts that those files have.
    pub fn view_through(
        &mut self,
        root: &Path,
        path: &Path,
        edited: &[(PathBuf, String)],
    ) -> Option<View> {
        let options = self.options(root, edited);
        let analysis = drr_frontend::analyze(root, &options);
        let (sources, path) = (&analysis.loaded.sources, identity(path));
        let file = sources
            .files()
            .find(|&file| sources.path(file).is_some_and(|it| identity(it) == path))?;
        Some(View { analysis, file })
    }

    /// The open documents, and then the project's files, that hold some text.
    pub fn files_with(&mut self, text: &str, near: &Path) -> Vec<PathBuf> {
        let open = self.documents.iter().filter(|it| it.text.contains(text));
        let mut found: Vec<_> = open.map(|it| it.path.clone()).collect();
        let files = self.project.files_around(near).into_iter();
        let mut others: Vec<_> = files
            .filter(|path| drr_tablegen::read_text(path).is_ok_and(|saved| saved.contains(text)))
            .filter(|path| self.uri_of(path).is_none())
            .collect();
        others.sort_by_key(|path| path.parent() != near.parent());
        found.append(&mut others);
        found
    }

    fn options(&mut self, root: &Path, edited: &[(PathBuf, String)]) -> Options {
        let mut options = self.project.options(root);
        options.index_includes = true;
        let open = self
            .documents
            .iter()
            .map(|it| (it.path.clone(), it.text.clone()));
        options.overlays.extend(open.chain(edited.iter().cloned()));
        options
    }
}

impl Document {
    /// Compares file names only, as one file can be reached by many paths.
    fn may_include(&self, path: &Path) -> bool {
        self.view.as_ref().is_some_and(|view| {
            let sources = view.sources();
            let read = sources.files().filter_map(|file| sources.path(file));
            read.chain(sources.absent_paths())
                .any(|it| it.file_name() == path.file_name())
        })
    }
}
