//! MLIR's side: the program in `reference/`, built from a rules file by `mlir-tblgen` and `g++ -O2`.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::dialects::Dialect;
use crate::{package_path, run, work_folder};

const COMPILER_FLAGS: [&str; 4] = ["-std=c++17", "-O2", "-DNDEBUG", "-fno-exceptions"];

/// How hard `g++` works on the rules.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Optimization {
    /// `-O2`, for a program that is timed.
    Full,
    /// `-O0`, which is quicker to build.
    None,
}

/// The installation of LLVM and MLIR 22.
pub struct Llvm {
    prefix: PathBuf,
}

impl Llvm {
    /// Asks `llvm-config-22`.
    pub fn find() -> Result<Self> {
        let output = run(Command::new("llvm-config-22").arg("--prefix"))?;
        Ok(Self {
            prefix: String::from_utf8(output.stdout)?.trim().into(),
        })
    }

    /// The folder that holds MLIR's headers and `.td` files.
    pub fn include_folder(&self) -> PathBuf {
        self.prefix.join("include")
    }

    /// One of LLVM's programs.
    pub fn tool(&self, name: &str) -> Command {
        Command::new(self.prefix.join("bin").join(name))
    }

    fn generate(&self, what: &str, input: &Path, ops_folder: &Path, folder: &Path) -> Result<()> {
        run(self
            .tool("mlir-tblgen")
            .arg(format!("-gen-{what}"))
            .arg("-I")
            .arg(self.include_folder())
            .arg("-I")
            .arg(ops_folder)
            .arg(input)
            .arg("-o")
            .arg(folder.join(format!("{what}.inc"))))?;
        Ok(())
    }

    /// Runs `mlir-tblgen` for all the classes of a dialect.
    fn generate_dialect(&self, ops: &Path, folder: &Path) -> Result<()> {
        for kind in ["dialect", "enum", "attrdef", "typedef", "op"] {
            for part in ["decls", "defs"] {
                self.generate(&format!("{kind}-{part}"), ops, folder, folder)?;
            }
        }
        Ok(())
    }

    /// The program of one C++ file and the dialect that it includes, built without optimization
    /// unless an earlier run did so from the same text.
    pub fn dialect_program(&self, ops: &Path, source: &Path) -> Result<PathBuf> {
        let texts = (fs::read(ops)?, fs::read(source)?);
        let folder = work_folder(&format!("reference/{}", fingerprint(texts)))?;
        let program = folder.join("program");
        if !program.exists() {
            self.generate_dialect(ops, &folder)?;
            let mut compiler = Command::new("g++");
            compiler.args(COMPILER_FLAGS).args(["-O0", "-I.", "-I"]);
            compiler.arg(self.include_folder()).arg(source);
            run(self.link(compiler.current_dir(&folder)))?;
        }
        Ok(program)
    }

    /// Has a call of the compiler link `program`.
    fn link<'c>(&self, compiler: &'c mut Command) -> &'c mut Command {
        let libraries = self.prefix.join("lib");
        compiler
            .args(["-lMLIR", "-lLLVM", "-o", "program"])
            .arg(format!("-L{}", libraries.display()))
            .arg(format!("-Wl,-rpath,{}", libraries.display()))
    }

    fn compiler(&self, dialect: Dialect, generated: &Path) -> Command {
        let mut command = Command::new("g++");
        command
            .args(COMPILER_FLAGS)
            .args(dialect.cpp_definitions())
            .arg("-I")
            .arg(self.include_folder())
            .arg("-I")
            .arg(generated);
        command
    }
}

/// The part of the program that no rule affects: the dialect and `main`.
pub struct Reference {
    llvm: Llvm,
    dialect: Dialect,
    folder: PathBuf,
}

impl Reference {
    /// Compiles that part, unless an earlier run did so from the same text.
    pub fn new(dialect: Dialect) -> Result<Self> {
        let sources = ["dialect.h", "dialect.cpp", "main.cpp"]
            .map(|name| package_path("reference").join(name));
        let texts = sources
            .iter()
            .map(fs::read)
            .collect::<Result<Vec<_>, _>>()?;
        let folder = work_folder(&format!(
            "reference/{}",
            fingerprint((COMPILER_FLAGS, dialect.ops(), texts))
        ))?;
        let reference = Self {
            llvm: Llvm::find()?,
            dialect,
            folder,
        };
        if !reference.folder.join("finished").exists() {
            reference.build_dialect()?;
        }
        Ok(reference)
    }

    /// Runs `mlir-tblgen` on the ops, and `g++` on their classes and on `main`.
    pub fn build_dialect(&self) -> Result<()> {
        let (folder, ops) = (&self.folder, self.folder.join("ops.td"));
        fs::write(&ops, self.dialect.ops())?;
        self.llvm.generate_dialect(&ops, folder)?;
        let sources = ["dialect.cpp", "main.cpp"].map(|name| package_path("reference").join(name));
        run(self
            .llvm
            .compiler(self.dialect, folder)
            .current_dir(folder)
            .arg("-c")
            .args(sources))?;
        Ok(fs::write(folder.join("finished"), "")?)
    }

    /// The program that applies `rules`, built unless an earlier run did so from the same text.
    pub fn program(&self, rules: &str, optimization: Optimization) -> Result<PathBuf> {
        let source = fs::read(package_path("reference/rules.cpp"))?;
        let program = self.folder.join(fingerprint((rules, optimization, source)));
        if !program.exists() {
            fs::rename(self.build(rules, optimization)?, &program)?;
        }
        Ok(program)
    }

    /// Does all that an edit to a rule calls for: `mlir-tblgen`, `g++` on the rules alone, and the link.
    pub fn build(&self, rules: &str, optimization: Optimization) -> Result<PathBuf> {
        let folder = self.folder.join(format!("rules-{}", fingerprint(rules)));
        fs::create_dir_all(&folder)?;
        fs::write(folder.join("rules.td"), rules)?;
        self.llvm
            .generate("rewriters", &folder.join("rules.td"), &self.folder, &folder)?;
        let mut compiler = self.llvm.compiler(self.dialect, &self.folder);
        compiler
            .current_dir(&folder)
            .arg("-I.")
            .args((optimization == Optimization::None).then_some("-O0"))
            .arg(package_path("reference/rules.cpp"))
            .args(["../dialect.o", "../main.o"]);
        run(self.llvm.link(&mut compiler))?;
        Ok(folder.join("program"))
    }
}

fn fingerprint(content: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    content.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}
