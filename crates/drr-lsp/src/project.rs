//! The project around the open documents: its include folders, and its other `.td` files.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use drr_tablegen::Options;
use walkdir::{DirEntry, WalkDir};

use crate::CompileCommands;
use crate::client::Settings;
use crate::compile_commands::identity;

/// A workspace may be a whole home folder, so the search for its files stops here.
const MAX_ENTRIES: usize = 500_000;

pub struct Project {
    pub roots: Vec<PathBuf>,
    /// What could not be read, and the editor has not been told of.
    pub complaints: Vec<String>,
    options: Options,
    settings: Settings,
    /// Each as it was at that time.
    commands: HashMap<PathBuf, (SystemTime, CompileCommands)>,
    files: Option<Vec<PathBuf>>,
}

impl Project {
    pub fn new(options: Options, settings: Settings, roots: Vec<PathBuf>) -> Self {
        Self {
            roots,
            complaints: Vec::new(),
            options,
            settings,
            commands: HashMap::new(),
            files: None,
        }
    }

    pub fn forget_files(&mut self) {
        self.files = None;
    }

    /// The options with which to read `file` as a root.
    pub fn options(&mut self, file: &Path) -> Options {
        let mut options = self.options.clone();
        let dirs = self.settings.include_dirs.iter();
        options
            .include_dirs
            .extend(dirs.flat_map(|dir| self.resolve(dir, file)));
        options.defines.extend_from_slice(&self.settings.defines);
        if let Some(commands) = self.commands_for(file) {
            options
                .include_dirs
                .extend_from_slice(commands.include_dirs(file));
        }
        options
    }

    /// Whether a file is the user's to edit. Without a workspace, those beside `open` are.
    pub fn owns(&self, file: &Path, open: &Path) -> bool {
        let file = identity(file);
        let mut folders = self.roots.iter().map(PathBuf::as_path).chain(open.parent());
        folders.any(|folder| file.starts_with(identity(folder)))
    }

    /// The `.td` files of the workspace, and those beside `file`.
    pub fn files_around(&mut self, file: &Path) -> BTreeSet<PathBuf> {
        let all = self.files.get_or_insert_with(|| {
            self.roots
                .iter()
                .flat_map(|root| td_files(WalkDir::new(root)))
                .collect()
        });
        let beside = file
            .parent()
            .into_iter()
            .flat_map(|folder| td_files(WalkDir::new(folder).max_depth(1)));
        all.iter().cloned().chain(beside).collect()
    }

    /// A path from the settings, in the folder of the workspace that holds `file`, or else in each.
    fn resolve(&self, path: &Path, file: &Path) -> Vec<PathBuf> {
        match self.root_of(file) {
            Some(root) => vec![root.join(path)],
            None if self.roots.is_empty() => vec![path.to_owned()],
            None => self.roots.iter().map(|root| root.join(path)).collect(),
        }
    }

    fn root_of(&self, file: &Path) -> Option<&PathBuf> {
        self.roots
            .iter()
            .filter(|root| file.starts_with(root))
            .max_by_key(|root| root.iter().count())
    }

    /// Of the lists that the user names, or else of the nearest, the one that knows `file`, or else the first.
    fn commands_for(&mut self, file: &Path) -> Option<&CompileCommands> {
        let named = self
            .settings
            .compile_commands
            .iter()
            .flat_map(|path| self.resolve(path, file));
        let mut paths: Vec<_> = named.filter(|path| path.is_file()).collect();
        if paths.is_empty() {
            let root = self.root_of(file);
            let above = file
                .ancestors()
                .skip(1)
                .take_while(|folder| root.is_none_or(|root| folder.starts_with(root)));
            let folders = above.chain(self.roots.iter().map(PathBuf::as_path));
            paths = folders.map(lists_in).find(|found| !found.is_empty())?;
        }
        for path in &paths {
            let time = modified(path);
            if self
                .commands
                .get(path)
                .is_none_or(|(read_at, _)| *read_at != time)
            {
                let mut commands = CompileCommands::default();
                self.complaints
                    .extend(commands.read(path).err().map(|cause| cause.to_string()));
                self.commands.insert(path.clone(), (time, commands));
            }
        }
        let mut lists = paths.iter().map(|path| &self.commands[path].1);
        lists.clone().find(|list| list.lists(file)).or(lists.next())
    }
}

/// The compile commands in a folder and in its build folders, the newest first.
fn lists_in(folder: &Path) -> Vec<PathBuf> {
    let is_on_the_way = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let is_build = name.contains("build") || name == "out";
        // A preset has a folder of its own within `build` or `out/build`.
        let is_in_build = entry
            .path()
            .parent()
            .is_some_and(|parent| parent.ends_with("build"));
        entry.depth() == 0 || is_build || (entry.depth() > 1 && is_in_build)
    };
    let walk = WalkDir::new(folder)
        .max_depth(3)
        .follow_links(true)
        .into_iter();
    let folders = walk.filter_entry(is_on_the_way).flatten();
    let paths = folders.map(|entry| entry.path().join(CompileCommands::FILE_NAME));
    let mut paths: Vec<_> = paths.filter(|path| path.is_file()).collect();
    paths.sort_by_cached_key(|path| std::cmp::Reverse(modified(path)));
    paths
}

fn modified(path: &Path) -> SystemTime {
    path.metadata()
        .and_then(|it| it.modified())
        .unwrap_or(SystemTime::UNIX_EPOCH)
}

fn td_files(walk: WalkDir) -> impl Iterator<Item = PathBuf> {
    // Build folders hold copies, which are not the user's to edit.
    let is_source = |entry: &DirEntry| {
        let is_built = || {
            ["CMakeCache.txt", "CACHEDIR.TAG"]
                .iter()
                .any(|mark| entry.path().join(mark).exists())
        };
        entry.depth() == 0
            || !(entry.file_name().as_encoded_bytes().starts_with(b".")
                || (entry.file_type().is_dir() && is_built()))
    };
    let entries = walk
        .into_iter()
        .filter_entry(is_source)
        .take(MAX_ENTRIES)
        .flatten();
    entries
        .map(DirEntry::into_path)
        .filter(|path| path.extension().is_some_and(|it| it == "td") && path.is_file())
}
