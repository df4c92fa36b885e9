//! Runs drr's rules on [pliron](https://docs.rs/pliron)'s IR.
//!
//! ```
//! use drr_pliron::{Builders, PlironIr};
//! use drr_runtime::{Driver, Ir, Pattern, Report, RewriteError};
//! use pliron::context::{Context, Ptr};
//! use pliron::operation::Operation;
//! use pliron_llvm::ops::{AndOp, OrOp};
//!
//! fn simplify(context: &mut Context, function: Ptr<Operation>) -> Result<Report, RewriteError> {
//!     let builders = Builders::new().op::<AndOp>().op::<OrOp>();
//!     let and_self = Pattern::<PlironIr>::new("AndSelf", "llvm.and", |rewriter, op| {
//!         let [x, y] = [0, 1].map(|index| rewriter.operand(op, index));
//!         (x == y).then(|| rewriter.replace_root(&[x]))?
//!     });
//!     Driver::new().pattern(and_self).run(&mut PlironIr::new(context, function, &builders))
//! }
//! ```
//!
//! Rules see pliron's types and attributes as follows.
//!
//! | pliron | Rules |
//! | --- | --- |
//! | Builtin integer and float types and attributes | `i32`, `7 : si8`, `0.5 : f32` |
//! | `StringAttr`, `UnitAttr`, `TypeAttr`, `VecAttr` | `"text"`, `unit`, a type, `[…]` |
//! | `builtin_operand_segment_sizes` | `operandSegmentSizes` |
//! | Any other type or attribute, printed `llvm.icmp_predicate EQ` | `#llvm.icmp_predicate<EQ>` |

mod builders;
mod convert;
mod ir;
mod program;

pub use pliron;

pub use self::builders::Builders;
pub use self::program::{Op, PlironIr, Value};
