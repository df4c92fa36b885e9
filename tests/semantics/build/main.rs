//! Compiles the cases and a seeded set of random rules, and lists them for the tests.

mod random_rules;

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

const CANDIDATES: usize = 150;

fn main() -> Result<(), Box<dyn Error>> {
    let out_dir = PathBuf::from(std::env::var("OUT_DIR")?);
    // The cases provoke warnings on purpose, which `compile` would hand to Cargo.
    let mut config = drr_build::Config::new();
    config.include(".");
    let module = |name: &str, file: &Path| -> Result<String, Box<dyn Error>> {
        fs::write(out_dir.join(format!("{name}.rs")), config.generate(file)?)?;
        Ok(format!(
            "pub mod {name} {{ include!(concat!(env!(\"OUT_DIR\"), \"/{name}.rs\")); }}\n"
        ))
    };
    println!("cargo::rerun-if-changed=cases");
    println!("cargo::rerun-if-changed=random_ops.td");

    let options = drr_frontend::Options {
        include_dirs: vec![".".into()],
        ..Default::default()
    };
    let mut cases = String::new();
    for entry in fs::read_dir("cases")? {
        let file = entry?.path();
        if let Some(name) = file
            .file_name()
            .and_then(|name| name.to_str()?.strip_suffix(".td"))
        {
            cases += &module(name, &file)?;
            let rules = drr_frontend::analyze(&file, &options).rule_set.rules;
            let natives = if rules.iter().any(|rule| rule.needs_helper) {
                "Helpers"
            } else {
                "()"
            };
            cases += &format!(
                "#[test] fn {name}() {{ check(\"{name}\", &{name}::Rules::new({natives})); }}\n"
            );
        }
    }
    fs::write(out_dir.join("cases.rs"), cases)?;

    println!("cargo::rerun-if-changed=authoring");
    for entry in fs::read_dir("authoring")? {
        let file = entry?.path();
        module(
            &file.file_stem().unwrap_or_default().to_string_lossy(),
            &file,
        )?;
    }

    println!("cargo::rerun-if-changed=mlir");
    let mut peers = String::new();
    for entry in fs::read_dir("mlir")? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            let folder = entry.file_name().display().to_string();
            let name = folder.replace('-', "_");
            peers += &module(&name, &entry.path().join("rules.td"))?;
            peers +=
                &format!("#[test] fn {name}() {{ check({folder:?}, &{name}::Rules::new(())); }}\n");
        }
    }
    fs::write(out_dir.join("mlir.rs"), peers)?;

    let rule_file = |name: &str, rules: &[&String]| -> Result<PathBuf, Box<dyn Error>> {
        let file = out_dir.join(format!("{name}.td"));
        let rules: String = rules.iter().map(|rule| rule.as_str()).collect();
        fs::write(&file, format!("include \"random_ops.td\"\n{rules}"))?;
        Ok(file)
    };
    let candidates = random_rules::generate(CANDIDATES);
    let analysis = drr_frontend::analyze(
        &rule_file("candidates", &candidates.iter().collect::<Vec<_>>())?,
        &options,
    );
    let is_accepted = |(number, _): &(usize, &String)| {
        analysis
            .rule_set
            .rules
            .iter()
            .any(|rule| rule.name == format!("R{number}"))
    };
    let accepted: Vec<_> = candidates
        .iter()
        .enumerate()
        .filter(is_accepted)
        .map(|(_, rule)| rule)
        .collect();

    let mut random = module("merged", &rule_file("merged", &accepted)?)?;
    let mut singles = String::new();
    for (number, rule) in accepted.into_iter().enumerate() {
        let name = format!("single{number}");
        random += &module(&name, &rule_file(&name, &[rule])?)?;
        singles += &format!("Box::new({name}::Rules::new(())),");
    }
    random += &format!("fn singles() -> Vec<Box<dyn RuleSet<Body>>> {{ vec![{singles}] }}\n");
    Ok(fs::write(out_dir.join("random.rs"), random)?)
}
