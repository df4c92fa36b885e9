//! Simplifies the MLIR on standard input. With `--pass`, it does so in a pass on each function.

use std::error::Error;

use drr_melior::MlirIr;
use drr_melior::melior::Context;
use drr_melior::melior::dialect::{DialectHandle, DialectRegistry};
use drr_melior::melior::ir::Module;
use drr_melior::melior::pass::PassManager;
use drr_runtime::{Driver, Report, RewriteError};

mod rules {
    include!(concat!(env!("OUT_DIR"), "/simplify.rs"));
}

fn main() -> Result<(), Box<dyn Error>> {
    let registry = DialectRegistry::new();
    for dialect in [
        DialectHandle::arith(),
        DialectHandle::func(),
        DialectHandle::scf(),
    ] {
        dialect.insert_dialect(&registry);
    }
    let context = Context::new_with_registry(&registry, true);
    let source = std::io::read_to_string(std::io::stdin())?;
    let mut module = Module::parse(&context, &source).ok_or("the input is not valid MLIR")?;

    if std::env::args().any(|argument| argument == "--pass") {
        let manager = PassManager::new(&context);
        let pass = drr_melior::pass("simplify", &[DialectHandle::arith()], simplify);
        manager.nested_under("func.func").add_pass(pass);
        manager.run(&mut module)?;
    } else {
        drr_melior::rewrite(&mut module, simplify)?;
    }
    print!("{}", module.as_operation());
    Ok(())
}

fn simplify(ir: &mut MlirIr<'_>) -> Result<Report, RewriteError> {
    Driver::new().rules(&rules::Rules::new(())).run(ir)
}
