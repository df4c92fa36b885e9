//! The functions that drr's own C++ uses, in the API table and in the lowering of rules, and that no line defines.

use super::{Operand, Outcome, Translator, Typed, refuse};
use crate::snippet::expr::Expr;
use crate::snippet::syntax::Segment;
use crate::snippet::ty::{IntTy, Ty};

impl<'r> Translator<'_, 'r> {
    /// `None` if `name` is none of them.
    pub(super) fn intrinsic(
        &mut self,
        name: &Segment,
        arguments: &[Operand<'r>],
    ) -> Option<Outcome<Operand<'r>>> {
        let values: Vec<Typed<'r>> = arguments
            .iter()
            .map(Operand::typed)
            .collect::<Option<_>>()?;
        let interface = || Some(format!("mlir::{}", name.arguments.first()?.name()));
        let result = match (name.text.as_str(), values.as_slice()) {
            // A precondition.
            ("__require", [condition]) => Ok(ensure(condition.expr.clone())),
            // Whether a type or an attribute is of a dialect that the compiler does not have.
            ("__isOpaque", [handle]) => Ok(self.is_opaque(handle.expr.clone())),
            // Whether it is a dialect's own, and declares one of MLIR's interfaces.
            ("__declares", [handle]) => {
                self.declared_by_dialect(&interface()?, handle.expr.clone())
            }
            // The handle, unless it declares the interface, whose methods are then the dialect's C++.
            ("__builtin", [handle]) => self.unless_declared(&interface()?, handle.expr.clone()),
            // Whether an op of this name can store a value under an attribute's name.
            ("__fitsSlot", [op, slot, value]) => self
                .convert_to(slot.clone().into(), Ty::Name)
                .and_then(|slot| self.fits_slot(op.expr.clone(), slot, value.clone())),
            // A bare number in a source pattern, and in a result pattern.
            ("__isNumber", [attr, number]) => Ok(Expr::api(
                "is_number",
                vec![attr.expr.clone(), number.expr.clone()],
                Ty::Bool,
            )),
            ("__numberAttr", [ty, number]) => Ok(Expr::try_api(
                "number_attr",
                vec![ty.expr.clone(), number.expr.clone()],
                Ty::Attr,
            )),
            // A zero of the type in which LLVM's templates divide two integers.
            ("__commonUnsigned", [left, right]) => match (left.ty(), right.ty()) {
                (&Ty::Int(left), &Ty::Int(right)) if left.min(right) >= IntTy::I32 => {
                    Ok(Expr::int(
                        0,
                        if left.max(right) >= IntTy::I64 {
                            IntTy::U64
                        } else {
                            IntTy::U32
                        },
                    ))
                }
                _ => refuse("it divides numbers that are not integers of 32 or 64 bits"),
            },
            _ => return None,
        };
        Some(result.map(Operand::from))
    }

    fn unless_declared(&mut self, interface: &str, handle: Expr) -> Outcome<Expr> {
        if self.declaring(interface, handle.ty()).is_empty() {
            return Ok(handle);
        }
        let guarded = self.share(None, handle.into(), |this, handle| {
            let is_declared = this.declared_by_dialect(interface, handle.expr.clone())?;
            Ok(ensure(is_declared.not()).then(handle.expr).into())
        })?;
        Ok(self.value(guarded)?.expr)
    }
}

pub(super) fn ensure(condition: Expr) -> Expr {
    Expr::try_api("ensure", vec![condition], Ty::Unit)
}
