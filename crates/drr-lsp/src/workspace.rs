//! The open documents and their analyses, which are made when they are first needed.

use std::path::{Path, PathBuf};

use drr_frontend::Analysis;
use drr_tablegen::Options;
use lsp_types::Uri;

use crate::places;

pub struct Workspace {
    options: Options,
    /// The most recently edited last.
    documents: Vec<Document>,
}

struct Document {
    uri: Uri,
    path: PathBuf,
    version: i32,
    text: String,
    analysis: Option<Analysis>,
    /// Whether the editor has the diagnostics of the current state.
    is_published: bool,
}

impl Workspace {
    pub fn new(options: Options) -> Self {
        Self {
            options,
            documents: Vec::new(),
        }
    }

    pub fn set_text(&mut self, uri: Uri, version: i32, text: String) {
        self.close(&uri);
        let path = places::path(&uri);
        self.documents.push(Document {
            uri,
            path,
            version,
            text,
            analysis: None,
            is_published: false,
        });
    }

    pub fn close(&mut self, uri: &Uri) {
        self.documents.retain(|document| document.uri != *uri);
        let path = places::path(uri);
        for document in self
            .documents
            .iter_mut()
            .filter(|document| document.may_include(&path))
        {
            document.invalidate();
        }
    }

    pub fn invalidate_all(&mut self) {
        self.documents.iter_mut().for_each(Document::invalidate);
    }

    /// A document whose diagnostics are due, with its version. They count as published from now.
    pub fn next_unpublished(&mut self) -> Option<(Uri, i32)> {
        let document = self
            .documents
            .iter_mut()
            .rfind(|document| !document.is_published)?;
        document.is_published = true;
        Some((document.uri.clone(), document.version))
    }

    pub fn analysis(&mut self, uri: &Uri) -> Option<&Analysis> {
        let index = self
            .documents
            .iter()
            .position(|document| document.uri == *uri)?;
        if self.documents[index].analysis.is_none() {
            let mut options = self.options.clone();
            options.overlays.extend(
                self.documents
                    .iter()
                    .map(|it| (it.path.clone(), it.text.clone())),
            );
            self.documents[index].analysis =
                Some(drr_frontend::analyze(&self.documents[index].path, &options));
        }
        self.documents[index].analysis.as_ref()
    }
}

impl Document {
    /// Compares file names only, as one file can be reached by many paths.
    fn may_include(&self, path: &Path) -> bool {
        self.analysis.as_ref().is_some_and(|analysis| {
            let sources = &analysis.loaded.sources;
            sources
                .files()
                .filter_map(|file| sources.path(file))
                .any(|it| it.file_name() == path.file_name())
        })
    }

    fn invalidate(&mut self) {
        (self.analysis, self.is_published) = (None, false);
    }
}
