//! `drr new`: a crate that compiles one `.td` file into a tool.

use clap::Args;
use drr_ir::opt::Failure;
use std::fs;
use std::path::{Path, PathBuf};

/// Where each template goes. The manifest has another name here, so that Cargo packages its folder.
const TEMPLATES: [(&str, &str); 8] = [
    ("Cargo.toml", include_str!("template/Cargo.toml.in")),
    (".gitignore", "/target\n"),
    ("build.rs", include_str!("template/build.rs.in")),
    ("patterns/rules.td", include_str!("template/rules.td")),
    ("src/main.rs", include_str!("template/main.rs.in")),
    ("tests/rules.rs", include_str!("template/test.rs.in")),
    ("tests/example.mlir", include_str!("template/example.mlir")),
    (
        "tests/example.expected.mlir",
        include_str!("template/example.expected.mlir"),
    ),
];

const DEPENDENCIES: [&str; 4] = ["drr-build", "drr-ir", "drr-runtime", "drr-verify"];
/// Cargo keeps folders of these names beside the binaries.
const RESERVED_NAMES: [&str; 4] = ["build", "deps", "examples", "incremental"];

#[derive(Args)]
pub struct Arguments {
    /// The folder to make; its name is that of the crate and its binary
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    source: Source,
}

#[derive(Args)]
#[group(required = true, multiple = false)]
struct Source {
    /// Depend on drr's crates in this checkout
    #[arg(long, value_name = "CHECKOUT")]
    path: Option<PathBuf>,
    /// Depend on drr's crates in this git repository
    #[arg(long, value_name = "URL")]
    git: Option<String>,
}

pub fn create(arguments: &Arguments) -> Result<(), Failure> {
    let folder = &arguments.folder;
    let failed =
        |path: &Path, cause: std::io::Error| Failure::input(format!("{}: {cause}", path.display()));
    let name = crate_name(&std::path::absolute(folder).map_err(|cause| failed(folder, cause))?)?;
    if folder.exists()
        && folder
            .read_dir()
            .map_err(|cause| failed(folder, cause))?
            .next()
            .is_some()
    {
        return Err(Failure::input(format!(
            "{} exists and is not empty",
            folder.display()
        )));
    }
    let mut values = vec![("name", name)];
    for dependency in DEPENDENCIES {
        values.push((dependency, arguments.source.locate(dependency)?));
    }
    let mut files: Vec<_> = TEMPLATES
        .iter()
        .map(|(path, template)| (*path, fill(template, &values)))
        .collect();
    // The checkout's versions are known to work, and may be downloaded already.
    let lock = arguments
        .source
        .path
        .as_ref()
        .and_then(|checkout| fs::read_to_string(checkout.join("Cargo.lock")).ok());
    files.extend(lock.map(|lock| ("Cargo.lock", lock)));
    for (path, text) in files {
        let path = folder.join(path);
        path.parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| fs::write(&path, text))
            .map_err(|cause| failed(&path, cause))?;
    }
    let folder = folder.display();
    super::write_output(None, |out| {
        writeln!(
            out,
            "Made {folder}. Edit patterns/rules.td in it, and try `cargo run -- tests/example.mlir`."
        )
    })
}

fn crate_name(folder: &Path) -> Result<String, Failure> {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let is_well_formed = name
        .starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && name
            .chars()
            .all(|character| character.is_ascii_alphanumeric() || "-_".contains(character));
    let reason = if !is_well_formed {
        "use ASCII letters, digits, `-` and `_`, and start with a letter"
    } else if RESERVED_NAMES.contains(&&*name) || DEPENDENCIES.contains(&&*name) {
        "Cargo or a dependency uses that name"
    } else {
        return Ok(name.into_owned());
    };
    Err(Failure::usage(format!(
        "a crate cannot be named {name:?}: {reason}"
    )))
}

impl Source {
    /// The key and value by which a manifest finds one of drr's crates.
    fn locate(&self, dependency: &str) -> Result<String, Failure> {
        let toml_string = |text: &str| serde_json::Value::from(text).to_string();
        let Some(checkout) = &self.path else {
            return Ok(format!(
                "git = {}",
                toml_string(self.git.as_deref().unwrap_or_default())
            ));
        };
        let folder = checkout.join("crates").join(dependency).canonicalize().ok();
        match folder.as_deref().and_then(Path::to_str) {
            Some(folder) => Ok(format!("path = {}", toml_string(folder))),
            None => Err(Failure::input(format!(
                "{} is not a checkout of drr: it has no crates/{dependency}",
                checkout.display()
            ))),
        }
    }
}

/// Replaces each `@key@`, in one pass, so that a value is never taken for a key.
fn fill(template: &str, values: &[(&str, String)]) -> String {
    let mut text = String::new();
    let mut rest = template;
    while let Some((at, key, value)) = values
        .iter()
        .filter_map(|(key, value)| Some((rest.find(&format!("@{key}@"))?, key, value)))
        .min()
    {
        text.extend([&rest[..at], value]);
        rest = &rest[at + key.len() + 2..];
    }
    text + rest
}
