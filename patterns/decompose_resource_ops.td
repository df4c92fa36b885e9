// Optimizers and other compound ops on variables become reads, arithmetic and writes.
//
// Each formula is that of TensorFlow's CPU kernel, with the same operations in the same order.
// One that is equal on paper rounds differently, and some then give NaN where the kernel does not.
// The `$_` of each optimizer is use_locking. In a function nothing else runs meanwhile, and in a
// GraphDef the new nodes take a lock whatever it says, as the kernels do.

include "include/helpers.td"
include "include/tf_resource_ops.td"

// (Read $variable, $like) reads a variable whose elements have the type of those of $like.
def Read : NativeCodeCall<"ReadVariable($_builder, $_loc, $0, $1)">;

// For validate_shape: a new value has the shape of the old one, so there is nothing to check.
defvar Unchecked = ConstBoolAttrFalse;

// Another op could write between the new read and the new write, and its update would be lost.
def OutsideParallelGraph : Constraint<CPred<"!RunsInParallel($0)">,
                                      "an op outside tf_executor.graph and tf_device.parallel_execute">;

// A rule for an op that reads and writes variables. It binds that op to $update_op.
class Update<dag source, list<dag> results, list<dag> conditions = []>
    : PlacedPattern<!setdagopname(source, "update_op"), results, [(OutsideParallelGraph $update_op)] # conditions>;

// (DistinctVariables<count> $update_op, $handle, ...)
// A kernel that gets one variable twice updates two copies and keeps one, so such an op stays.
class DistinctVariables<int count> : Constraint<
    And<!listflatten(!foreach(i, !range(2, !add(count, 1)),
                              !foreach(j, !range(1, i), CPred<"!MayBeOneVariable($0, $" # j # ", $" # i # ")">)))>,
    "handles of different variables">;

// var -= step, with which most optimizers end.
defvar Descend = (TF_AssignVariableOp $var, (TF_SubOp (Read $var, $grad), $step), Unchecked);

// ---- Adding and subtracting ----

class UpdateInPlace<Op update, Op arithmetic> : Update<
  (update $var, Numbers:$value),
  [(TF_AssignVariableOp $var, (arithmetic (Read $var, $value), $value), Unchecked)]>;

def DecomposeAssignAddVariableOp : UpdateInPlace<TF_AssignAddVariableOp, TF_AddV2Op>;
def DecomposeAssignSubVariableOp : UpdateInPlace<TF_AssignSubVariableOp, TF_SubOp>;

def DecomposeResourceApplyGradientDescent : Update<
  (TF_ResourceApplyGradientDescentOp $var, $lr, FloatsOrComplexes:$grad, $_),
  [(TF_MulOp:$step $grad, $lr), Descend]>;

// ---- Momentum ----

// accum = accum * momentum + grad
// var -= accum * lr
def DecomposeResourceApplyMomentumOpNonNesterov : Update<
  (TF_ResourceApplyMomentumOp $var, $accum, $lr, FloatsOrComplexes:$grad, $momentum,
                              $_, ConstBoolAttrFalse:$use_nesterov),
  [(TF_AddV2Op:$new_accum (TF_MulOp (Read $accum, $grad), $momentum), $grad),
   (TF_AssignVariableOp $accum, $new_accum, Unchecked),
   (TF_MulOp:$step $new_accum, $lr),
   Descend],
  [(DistinctVariables<2> $update_op, $var, $accum)]>;

// accum = accum * momentum + grad
// var -= grad * lr + accum * momentum * lr
def DecomposeResourceApplyMomentumOpNesterov : Update<
  (TF_ResourceApplyMomentumOp $var, $accum, $lr, FloatsOrComplexes:$grad, $momentum,
                              $_, ConstBoolAttrTrue:$use_nesterov),
  [(TF_AddV2Op:$new_accum (TF_MulOp (Read $accum, $grad), $momentum), $grad),
   (TF_AssignVariableOp $accum, $new_accum, Unchecked),
   (TF_AddV2Op:$step (TF_MulOp $grad, $lr), (TF_MulOp (TF_MulOp $new_accum, $momentum), $lr)),
   Descend],
  [(DistinctVariables<2> $update_op, $var, $accum)]>;

// accum = accum * momentum - grad * lr
// var += accum, or with Nesterov: var += accum * momentum - grad * lr
class KerasMomentum<ConstantAttr nesterov, dag newVar> : Update<
  (TF_ResourceApplyKerasMomentumOp $var, $accum, $lr, FloatsOrComplexes:$grad, $momentum,
                                   $_, nesterov:$use_nesterov),
  [(TF_SubOp:$new_accum (TF_MulOp (Read $accum, $grad), $momentum), (TF_MulOp:$push $grad, $lr)),
   (TF_AssignVariableOp $accum, $new_accum, Unchecked),
   (TF_AssignVariableOp $var, newVar, Unchecked)],
  [(DistinctVariables<2> $update_op, $var, $accum)]>;

def DecomposeResourceApplyKerasMomentumOpNonNesterov : KerasMomentum<ConstBoolAttrFalse,
  (TF_AddV2Op (Read $var, $grad), $new_accum)>;
def DecomposeResourceApplyKerasMomentumOpNesterov : KerasMomentum<ConstBoolAttrTrue,
  (TF_AddV2Op (Read $var, $grad), (TF_SubOp (TF_MulOp $new_accum, $momentum), $push))>;

// ---- RMSProp and Adadelta ----

defvar OneMinusRho = (TF_SubOp:$rate (TF_ConstOp (One $grad)), $rho);

// ms += (grad * grad - ms) * (1 - rho)
defvar UpdateMeanSquare = [
  OneMinusRho,
  (Read:$old_ms $ms, $grad),
  (TF_AddV2Op:$new_ms $old_ms, (TF_MulOp (TF_SubOp (TF_SquareOp $grad), $old_ms), $rate)),
  (TF_AssignVariableOp $ms, $new_ms, Unchecked)];

// mom = mom * momentum + grad * lr / sqrt(variance)
// var -= mom
defvar DescendByVariance = [
  (TF_AddV2Op:$step (TF_MulOp (Read $mom, $grad), $momentum),
                    (TF_DivOp (TF_MulOp $grad, $lr), (TF_SqrtOp $variance))),
  (TF_AssignVariableOp $mom, $step, Unchecked),
  Descend];

// variance = ms + epsilon
def DecomposeResourceApplyRMSProp : Update<
  (TF_ResourceApplyRMSPropOp $var, $ms, $mom, $lr, $rho, $momentum, $epsilon,
                             FloatsOrComplexes:$grad, $_),
  !listconcat(UpdateMeanSquare, [(TF_AddV2Op:$variance $new_ms, $epsilon)], DescendByVariance),
  [(DistinctVariables<3> $update_op, $var, $ms, $mom)]>;

// mg += (grad - mg) * (1 - rho)
// variance = ms - mg * mg + epsilon
def DecomposeResourceApplyCenteredRMSProp : Update<
  (TF_ResourceApplyCenteredRMSPropOp $var, $mg, $ms, $mom, $lr, $rho, $momentum, $epsilon,
                                     FloatsOrComplexes:$grad, $_),
  !listconcat(
    UpdateMeanSquare,
    [(Read:$old_mg $mg, $grad),
     (TF_AddV2Op:$new_mg $old_mg, (TF_MulOp (TF_SubOp $grad, $old_mg), $rate)),
     (TF_AssignVariableOp $mg, $new_mg, Unchecked),
     (TF_AddV2Op:$variance (TF_SubOp $new_ms, (TF_SquareOp $new_mg)), $epsilon)],
    DescendByVariance),
  [(DistinctVariables<4> $update_op, $var, $mg, $ms, $mom)]>;

// accum = accum * rho + grad * grad * (1 - rho)
// update = sqrt(accum_update + epsilon) * rsqrt(accum + epsilon) * grad
// var -= update * lr
// accum_update = accum_update * rho + update * update * (1 - rho)
def DecomposeResourceApplyAdadelta : Update<
  (TF_ResourceApplyAdadeltaOp $var, $accum, $accum_update, $lr, $rho, $epsilon,
                              FloatsOrComplexes:$grad, $_),
  [OneMinusRho,
   (TF_AddV2Op:$new_accum (TF_MulOp (Read $accum, $grad), $rho),
                          (TF_MulOp (TF_SquareOp $grad), $rate)),
   (TF_AssignVariableOp $accum, $new_accum, Unchecked),
   (Read:$old_updates $accum_update, $grad),
   (TF_MulOp:$update (TF_MulOp (TF_SqrtOp (TF_AddV2Op $old_updates, $epsilon)),
                               (TF_RsqrtOp (TF_AddV2Op $new_accum, $epsilon))),
                     $grad),
   (TF_MulOp:$step $update, $lr),
   Descend,
   (TF_AssignVariableOp $accum_update,
     (TF_AddV2Op (TF_MulOp $old_updates, $rho), (TF_MulOp (TF_SquareOp $update), $rate)),
     Unchecked)],
  [(DistinctVariables<3> $update_op, $var, $accum, $accum_update)]>;

// ---- Adagrad ----

// accum += grad * grad
defvar AccumulateSquares = [
  (TF_AddV2Op:$squares (Read $accum, $grad), (TF_SquareOp $grad)),
  (TF_AssignVariableOp $accum, $squares, Unchecked)];

defvar KeepSquares = [(Read:$squares $accum, $grad)];

// var -= grad * lr * rsqrt(accum)
class Adagrad<ConstantAttr updateSlots, list<dag> squares> : Update<
  (TF_ResourceApplyAdagradOp $var, $accum, $lr, FloatsOrComplexes:$grad,
                             $_, updateSlots:$update_slots),
  squares # [(TF_MulOp:$step (TF_MulOp $grad, $lr), (TF_RsqrtOp $squares)), Descend],
  [(DistinctVariables<2> $update_op, $var, $accum)]>;

def DecomposeResourceApplyAdagrad : Adagrad<ConstBoolAttrTrue, AccumulateSquares>;
def DecomposeResourceApplyAdagradFixedSlots : Adagrad<ConstBoolAttrFalse, KeepSquares>;

// var -= grad * lr / (sqrt(accum) + epsilon)
class AdagradV2<ConstantAttr updateSlots, list<dag> squares> : Update<
  (TF_ResourceApplyAdagradV2Op $var, $accum, $lr, $epsilon, FloatsOrComplexes:$grad,
                               $_, updateSlots:$update_slots),
  squares # [(TF_DivOp:$step (TF_MulOp $grad, $lr), (TF_AddV2Op (TF_SqrtOp $squares), $epsilon)),
             Descend],
  [(DistinctVariables<2> $update_op, $var, $accum)]>;

def DecomposeResourceApplyAdagradV2 : AdagradV2<ConstBoolAttrTrue, AccumulateSquares>;
def DecomposeResourceApplyAdagradV2FixedSlots : AdagradV2<ConstBoolAttrFalse, KeepSquares>;

// rate = lr * rsqrt(accum)
// moved = var - grad * rate
// var = (l1 > 0 ? sign(moved) * max(|moved| - rate * l1, 0) : moved) / (1 + l2 * rate)
def DecomposeResourceApplyProximalAdagrad : Update<
  (TF_ResourceApplyProximalAdagradOp $var, $accum, $lr, $l1, $l2, Floats:$grad, $_),
  AccumulateSquares #
  [(TF_ConstOp:$zero (Zero $grad)),
   (TF_MulOp:$rate $lr, (TF_RsqrtOp $squares)),
   (TF_SubOp:$moved (Read $var, $grad), (TF_MulOp $grad, $rate)),
   (TF_MulOp:$shrunk (TF_SignOp $moved),
                     (TF_MaximumOp (TF_SubOp (TF_AbsOp $moved), (TF_MulOp $rate, $l1)), $zero)),
   (TF_AssignVariableOp $var,
     (TF_DivOp (TF_SelectV2Op (TF_GreaterOp $l1, $zero), $shrunk, $moved),
               (TF_AddV2Op (TF_MulOp $l2, $rate), (TF_ConstOp (One $grad)))),
     Unchecked)],
  [(DistinctVariables<2> $update_op, $var, $accum)]>;

// ---- Adam ----

// alpha = lr * sqrt(1 - beta2_power) / (1 - beta1_power)
// m += (grad - m) * (1 - beta1)
// v += (grad * grad - v) * (1 - beta2)
// var -= m * alpha / (sqrt(v) + epsilon); with Nesterov, grad * (1 - beta1) + beta1 * m stands for m
class Adam<ConstantAttr nesterov, dag direction> : Update<
  (TF_ResourceApplyAdamOp $var, $m, $v, $beta1_power, $beta2_power, $lr, $beta1, $beta2, $epsilon,
                          FloatsOrComplexes:$grad, $_, nesterov:$use_nesterov),
  [(TF_ConstOp:$one (One $grad)),
   (TF_DivOp:$alpha (TF_MulOp $lr, (TF_SqrtOp (TF_SubOp $one, $beta2_power))),
                    (TF_SubOp $one, $beta1_power)),
   (Read:$old_m $m, $grad),
   (TF_AddV2Op:$new_m $old_m, (TF_MulOp (TF_SubOp $grad, $old_m), (TF_SubOp:$rate $one, $beta1))),
   (TF_AssignVariableOp $m, $new_m, Unchecked),
   (Read:$old_v $v, $grad),
   (TF_AddV2Op:$new_v $old_v,
                      (TF_MulOp (TF_SubOp (TF_SquareOp $grad), $old_v), (TF_SubOp $one, $beta2))),
   (TF_AssignVariableOp $v, $new_v, Unchecked),
   (TF_DivOp:$step direction, (TF_AddV2Op (TF_SqrtOp $new_v), $epsilon)),
   Descend],
  [(DistinctVariables<3> $update_op, $var, $m, $v)]>;

def DecomposeResourceApplyAdamNonNesterov : Adam<ConstBoolAttrFalse, (TF_MulOp $new_m, $alpha)>;
def DecomposeResourceApplyAdamNesterov : Adam<ConstBoolAttrTrue,
  (TF_MulOp (TF_AddV2Op (TF_MulOp $grad, $rate), (TF_MulOp $beta1, $new_m)), $alpha)>;

// ---- FTRL ----

// With power(x) = x ^ -lr_power, which the kernel computes as a square root where it is one:
//
//   growth = power(accum + grad * grad) - power(accum)
//   linear += grad - growth / lr * var
//   var = |linear| > l1 ? (l1 * sign(linear) - linear) / (power(accum + grad * grad) / lr + 2 * l2) : 0
//   accum += grad * grad
//
// multiply_linear_by_lr (`byLr`) scales linear, l1 and the divisor by lr, so that nothing is divided
// by it. FtrlV2 (`shrinks`) adds 2 * l2_shrinkage * var to the grad that goes into linear.
class Ftrl<bit shrinks, bit byLr> {
  defvar flag = !if(byLr, ConstBoolAttrTrue, ConstBoolAttrFalse);
  dag source = !if(shrinks,
    (TF_ResourceApplyFtrlV2Op $var, $accum, $linear, Floats:$grad, $lr, $l1, $l2, $l2_shrinkage,
                              $lr_power, $_, flag:$multiply_linear_by_lr),
    (TF_ResourceApplyFtrlOp $var, $accum, $linear, Floats:$grad, $lr, $l1, $l2,
                            $lr_power, $_, flag:$multiply_linear_by_lr));

  defvar shrunk = (TF_AddV2Op $grad, (TF_MulOp (TF_MulOp $l2_shrinkage, $two), $old_var));
  defvar change = !if(byLr,
    (TF_SubOp !if(shrinks, (TF_MulOp shrunk, $lr), (TF_MulOp $grad, $lr)), (TF_MulOp $growth, $old_var)),
    !con(!if(shrinks, (TF_SubOp shrunk), (TF_SubOp $grad)),
         (TF_SubOp (TF_MulOp (TF_DivOp $growth, $lr), $old_var))));
  defvar shrinkToZero = !if(byLr,
    [(TF_GreaterOp:$survives (TF_AbsOp $new_linear), (TF_MulOp:$threshold $l1, $lr)),
     (TF_MulOp:$pull $threshold, (TF_SignOp $new_linear)),
     (TF_AddV2Op:$divisor $new_power, (TF_MulOp (TF_MulOp $l2, $two), $lr))],
    [(TF_GreaterOp:$survives (TF_AbsOp $new_linear), $l1),
     (TF_MulOp:$pull $l1, (TF_SignOp $new_linear)),
     (TF_AddV2Op:$divisor (TF_DivOp $new_power, $lr), (TF_MulOp $l2, $two))]);

  list<dag> results = !listconcat(
    [(TF_ConstOp:$two (ScalarLike<"2.0"> $grad)),
     (TF_EqualOp:$is_root $lr_power, (TF_ConstOp (ScalarLike<"-0.5"> $grad)), ConstBoolAttrTrue),
     (TF_NegOp:$exponent $lr_power),
     (Read:$old_var $var, $grad),
     (Read:$old_accum $accum, $grad),
     (TF_AddV2Op:$new_accum $old_accum, (TF_SquareOp $grad)),
     (TF_SelectV2Op:$old_power $is_root, (TF_SqrtOp $old_accum), (TF_PowOp $old_accum, $exponent)),
     (TF_SelectV2Op:$new_power $is_root, (TF_SqrtOp $new_accum), (TF_PowOp $new_accum, $exponent)),
     (TF_SubOp:$growth $new_power, $old_power),
     (TF_AddV2Op:$new_linear (Read $linear, $grad), change),
     (TF_AssignVariableOp $linear, $new_linear, Unchecked)],
    shrinkToZero,
    [(TF_AssignVariableOp $var,
       (TF_SelectV2Op $survives, (TF_DivOp (TF_SubOp $pull, $new_linear), $divisor),
                      (TF_ConstOp (Zero $grad))),
       Unchecked),
     (TF_AssignVariableOp $accum, $new_accum, Unchecked)]);
}

class FtrlPattern<Ftrl variant>
    : Update<variant.source, variant.results, [(DistinctVariables<3> $update_op, $var, $accum, $linear)]>;

def DecomposeResourceApplyFtrl : FtrlPattern<Ftrl<shrinks = false, byLr = false>>;
def DecomposeResourceApplyFtrlLinearByLr : FtrlPattern<Ftrl<shrinks = false, byLr = true>>;
def DecomposeResourceApplyFtrlV2 : FtrlPattern<Ftrl<shrinks = true, byLr = false>>;
def DecomposeResourceApplyFtrlV2LinearByLr : FtrlPattern<Ftrl<shrinks = true, byLr = true>>;

// ---- Gathering and scattering ----

def NotNegative : AttrConstraint<CPred<"::llvm::cast<::mlir::IntegerAttr>($_self).getInt() >= 0">,
                                 "not negative">;
def AsScalar : NativeCodeCall<"IntegerScalar(64, $0.getInt())">;

// The kernels check the indices whatever validate_indices says.
def DecomposeResourceGather : PlacedPat<
  (TF_ResourceGatherOp:$slices $var, $indices, NotNegative:$batch_dims, $_),
  (TF_GatherV2Op:$new (Read $var, $slices), $indices, (TF_ConstOp (AsScalar $batch_dims)), $batch_dims)>;

def NoScalar : CPred<"::llvm::cast<::mlir::ShapedType>($_self).hasRank() && "
                     "::llvm::cast<::mlir::ShapedType>($_self).getRank() > 0">;
def BothHaveDimensions : Constraint<
    And<[SubstLeaves<"$_self", "$0.getType()", NoScalar>, SubstLeaves<"$_self", "$1.getType()", NoScalar>]>,
    "indices and updates of a known rank above 0">;

// The tensor kernels refuse to scatter into a tensor without elements.
def SlicesHaveElements : Constraint<CPred<"SlicesHaveElements($0.getType(), $1.getType(), $2.getType())">,
                                    "types that show that the slices have elements">;

multiclass Scatter<Op resourceScatter, Op tensorScatter, Type updateTensor> {
  defvar source = (resourceScatter $var, $indices, updateTensor:$updates);
  defvar lastAxis = (TF_ConstOp (IntegerScalar<32, -1>));
  defvar defaultPolicy = ConstantStrAttr<StrAttr, "">;

  def "" : Update<source,
    [(Read:$old $var, $updates),
     (tensorScatter:$scattered $old, (TF_ExpandDimsOp $indices, lastAxis), $updates, defaultPolicy,
                               (returnType $old)),
     (TF_AssignVariableOp $var, $scattered, Unchecked)],
    [(SlicesHaveElements $var, $indices, $updates), (BothHaveDimensions $indices, $updates)]> {
    let benefitDelta = (addBenefit 1);
  }

  // The tensor kernels take no scalar, as index or as update. So the indices get a leading
  // dimension, and the updates the shape of the slices that they go to.
  def Broadcast : Update<source,
    [(Read:$old $var, $updates),
     (TF_ExpandDimsOp:$rows $indices, (TF_ConstOp:$first (IntegerScalar<32, 0>))),
     (TF_BroadcastToOp:$slices $updates,
       (TF_ShapeOp (TF_GatherV2Op $old, $rows, $first, ConstantAttr<I64Attr, "0">))),
     (tensorScatter:$scattered $old, (TF_ExpandDimsOp $rows, lastAxis), $slices, defaultPolicy,
                               (returnType $old)),
     (TF_AssignVariableOp $var, $scattered, Unchecked)],
    [(SlicesHaveElements $var, $indices, $updates)]>;
}

defm DecomposeResourceScatterAdd : Scatter<TF_ResourceScatterAddOp, TF_TensorScatterAddOp, Numbers>;
defm DecomposeResourceScatterUpdate : Scatter<TF_ResourceScatterUpdateOp, TF_TensorScatterUpdateOp,
    TF_TensorOf<KernelNumbers # [I1, TF_String], "number, bool or string">>;
