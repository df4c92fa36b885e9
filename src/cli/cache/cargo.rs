//! Writes a cached crate, and has Cargo build it.

use super::folder;
use drr_ir::opt::Failure;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// The files that `carry.rs` lists, by their places in the cache.
const CARRIED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/carried.list"));

/// Stands in for drr's `build.rs`, so that the shipped sets are built without the compiler.
const BUILD_SCRIPT: &str = r#"//! Hands the generated rules to the library.
fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=generated");
    let out_dir = std::path::PathBuf::from(std::env::var_os("OUT_DIR").unwrap());
    for entry in std::fs::read_dir("generated")? {
        let entry = entry?;
        std::fs::copy(entry.path(), out_dir.join(entry.file_name()))?;
    }
    Ok(())
}
"#;

/// The crate of a cached program.
pub struct Package {
    /// Those of drr's crates that it uses, each with its features.
    pub dependencies: Vec<(&'static str, &'static [&'static str])>,
    /// The function `main`, and what it needs.
    pub main: String,
    /// The modules `file_0`, `file_1` and so on.
    pub modules: Vec<String>,
}

/// The variables by which a user tells Cargo how to compile.
pub fn settings() -> BTreeMap<OsString, OsString> {
    let is_setting = |name: &str| name.starts_with("CARGO_PROFILE_") || name.ends_with("RUSTFLAGS");
    std::env::vars_os()
        .filter(|(name, _)| name.to_str().is_some_and(is_setting))
        .collect()
}

/// Writes drr's sources and the crate, and gives the crate's folder.
pub fn write(cache: &Path, key: &str, package: Package) -> io::Result<PathBuf> {
    // Cargo passes over what stands under `package.metadata`.
    let library = String::from_utf8_lossy(carried("Cargo.toml").unwrap_or_default()).replace(
        "\n[build-dependencies",
        "\n[package.metadata.build-dependencies",
    );
    let replacements = [
        ("Cargo.toml", library.as_bytes()),
        ("build.rs", BUILD_SCRIPT.as_bytes()),
        ("src/main.rs", b"fn main() {}\n"),
    ];
    folder::fill(
        &cache.join("sources"),
        CARRIED.iter().copied().chain(replacements),
    )?;

    let mut files = vec![("Cargo.toml".to_owned(), manifest(key, &package))];
    let mut main = "#![allow(warnings)]\n\n".to_owned();
    for (index, module) in package.modules.into_iter().enumerate() {
        main += &format!("mod file_{index};\n");
        files.push((format!("src/file_{index}.rs"), module));
    }
    files.push(("src/main.rs".to_owned(), main + &package.main));
    let files = files
        .iter()
        .map(|(name, text)| (name.as_str(), text.as_bytes()));
    // These versions are known to work, and installing drr has downloaded them.
    let lock = carried("Cargo.lock").map(|lock| ("Cargo.lock", lock));
    let folder = cache.join("crates").join(key);
    folder::fill(&folder, files.chain(lock))?;
    Ok(folder)
}

/// Gives the binary, or nothing if Cargo has shown why there is none.
pub fn build(cache: &Path, folder: &Path) -> Result<Option<PathBuf>, Failure> {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo
        .args([
            "build",
            "--release",
            "--message-format=json-render-diagnostics",
        ])
        .args((!io::stderr().is_terminal()).then_some("--quiet"))
        .arg("--target-dir")
        .arg(cache.join("target"))
        // The toolchain and the Cargo settings of the project that the user stands in do not apply.
        .current_dir(folder)
        .stderr(Stdio::inherit());
    let output = cargo.output().map_err(|cause| {
        Failure::input(format!(
            "cannot run cargo, which builds the file: {cause}\nhelp: install Rust {} or later",
            env!("CARGO_PKG_RUST_VERSION")
        ))
    })?;
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
    let executable = messages
        .map_while(Result::ok)
        .find_map(|message: serde_json::Value| message["executable"].as_str().map(PathBuf::from));
    Ok(executable.filter(|_| output.status.success()))
}

fn carried(name: impl AsRef<Path>) -> Option<&'static [u8]> {
    let found = CARRIED
        .iter()
        .find(|(place, _)| Path::new(place) == name.as_ref());
    found.map(|&(_, bytes)| bytes)
}

fn manifest(key: &str, package: &Package) -> String {
    let dependencies = package.dependencies.iter().map(|&(name, features)| {
        let folder = match name {
            "drr" => String::new(),
            _ => format!("crates/{name}/"),
        };
        // A drr from a registry has no `crates/`, since they are packages of their own there.
        let source = match carried(format!("{folder}Cargo.toml")) {
            Some(_) => format!("path = \"../../sources/{folder}\""),
            None => format!("version = \"={}\"", env!("CARGO_PKG_VERSION")),
        };
        format!("{name} = {{ {source}, default-features = false, features = {features:?} }}\n")
    });
    format!(
        r#"[package]
name = "program-{key}"
edition = "2024"

[dependencies]
{}
# After an edit, only the rules of one op are compiled again.
[profile.release]
incremental = true

[profile.release.package."*"]
incremental = false

[workspace]
"#,
        dependencies.collect::<String>()
    )
}
