//! Simplifies the pliron text on standard input.

use std::error::Error;

use drr_pliron::{Builders, PlironIr};
use drr_runtime::{Attr, Driver, Ir};
use pliron::builtin::given_names::erase_given_names;
use pliron::context::Context;
use pliron::irfmt::parsers::spaced;
use pliron::operation::{Operation, verify_operation};
use pliron::parsable::parse_from_str;
use pliron::printable::Printable;
use pliron_llvm::ops::{ConstantOp, ShlOp, XorOp};

mod rules {
    include!(concat!(env!("OUT_DIR"), "/peephole.rs"));
}

struct Helpers;

impl<I: Ir> rules::Natives<I> for Helpers {
    fn wrapping_flags(&self, _ir: &I) -> Option<Attr> {
        // pliron-llvm spells the name so.
        let flags = Attr::dialect("llvm", "integer_overlflow_flags<{nsw=false,nuw=false}>");
        Some(flags)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let context = &mut Context::new();
    let source = std::io::read_to_string(std::io::stdin())?;
    let root = parse_from_str(spaced(Operation::top_level_parser()), context, &source)?;
    verify_operation(root, context)?;

    let builders = Builders::new()
        .op::<ConstantOp>()
        .op::<ShlOp>()
        .op::<XorOp>();
    let rules = rules::Rules::new(Helpers);
    Driver::new()
        .rules(&rules)
        .run(&mut PlironIr::new(context, root, &builders))?;

    verify_operation(root, context)?;
    erase_given_names(context, root);
    println!("{}", root.disp(context));
    Ok(())
}
