//! MLIR's side: the probes, compiled by g++ against libMLIR.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

/// Without `NDEBUG`, the headers assert their preconditions. The sanitizers turn undefined arithmetic into a signal.
const FLAGS: &[&str] = &[
    "-std=c++17",
    "-O0",
    "-w",
    "-fmax-errors=10",
    "-fno-exceptions",
    "-fwrapv",
    "-D_GLIBCXX_ASSERTIONS",
    "-fsanitize=shift-exponent,float-cast-overflow",
    "-fsanitize-undefined-trap-on-error",
];

const PROBES: &str = include_str!(concat!(env!("OUT_DIR"), "/probes.inc"));

pub struct Reference {
    program: PathBuf,
}

impl Reference {
    /// Builds the program, as far as no earlier run built it from the same text.
    pub fn build() -> Self {
        let llvm = PathBuf::from(run(Command::new("llvm-config-22").arg("--prefix")).trim());
        let folder = work_path(&fingerprint(
            &["dialect.td", "reference/dialect.h", "reference/dialect.cpp"],
            "",
        ));
        let compiler = || {
            let mut command = Command::new("g++");
            command
                .current_dir(&folder)
                .args(FLAGS)
                .arg("-I.")
                .arg("-I")
                .arg(llvm.join("include"));
            command
        };
        if !folder.join("dialect.o").exists() {
            fs::create_dir_all(&folder).unwrap();
            for kind in ["dialect", "enum", "attrdef", "typedef", "op"] {
                for part in [format!("{kind}-decls"), format!("{kind}-defs")] {
                    let mut tablegen = Command::new(llvm.join("bin/mlir-tblgen"));
                    tablegen
                        .arg(format!("-gen-{part}"))
                        .arg("-I")
                        .arg(llvm.join("include"));
                    fs::write(
                        folder.join(part + ".inc"),
                        run(tablegen.arg(source("dialect.td"))),
                    )
                    .unwrap();
                }
            }
            run(compiler().arg("-c").arg(source("reference/dialect.cpp")));
        }
        let sources = [
            "reference/main.cpp",
            "reference/preconditions.h",
            "reference/values.h",
        ];
        let program = folder.join(fingerprint(&sources, PROBES));
        if !program.exists() {
            fs::write(folder.join("probes.inc"), PROBES).unwrap();
            let libraries = llvm.join("lib");
            run(compiler()
                .arg(source(sources[0]))
                .args(["dialect.o", "-lMLIR", "-lLLVM", "-o"])
                .arg(&program)
                .arg(format!("-L{}", libraries.display()))
                .arg(format!("-Wl,-rpath,{}", libraries.display())));
        }
        Reference { program }
    }

    /// The result of each case, which is a probe's number and its inputs.
    pub fn evaluate(&self, cases: &[(usize, String)]) -> Vec<String> {
        let path = self.program.with_file_name("cases.txt");
        let lines: String = cases
            .iter()
            .map(|(probe, inputs)| format!("{probe}\t{inputs}\n"))
            .collect();
        fs::write(&path, lines).unwrap();
        let output = run(Command::new(&self.program)
            .arg(source("program.mlir"))
            .stdin(File::open(path).unwrap()));
        let results: Vec<String> = output.lines().map(str::to_owned).collect();
        assert_eq!(results.len(), cases.len());
        results
    }
}

fn source(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("table")
        .join(name)
}

fn work_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR"))
        .join("table")
        .join(name)
}

fn fingerprint(sources: &[&str], more: &str) -> String {
    let mut hasher = DefaultHasher::new();
    (FLAGS, more).hash(&mut hasher);
    for name in sources {
        fs::read(source(name)).unwrap().hash(&mut hasher);
    }
    format!("{:016x}", hasher.finish())
}

fn run(command: &mut Command) -> String {
    let output = command
        .output()
        .unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(
        output.status.success(),
        "{command:?}: {}\n{}",
        output.status,
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8_lossy(&output.stdout).into_owned()
}
