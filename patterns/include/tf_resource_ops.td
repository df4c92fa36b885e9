// TensorFlow's ops on variables, the optimizers among them.

#ifndef DRR_TF_RESOURCE_OPS
#define DRR_TF_RESOURCE_OPS

include "tf_base.td"

def TF_ReadVariableOp : TF_Op<"ReadVariableOp", [MemoryEffects<[MemRead]>]> {
  let summary = "The value of a variable";
  let arguments = (ins TF_ResourceTensor:$resource);
  let results = (outs AnyTensor:$value);
}

def TF_ResourceGatherOp : TF_Op<"ResourceGather", [MemoryEffects<[MemRead]>]> {
  let summary = "The slices of a variable at the given indices";
  let arguments = (ins TF_ResourceTensor:$resource, TF_IndexTensor:$indices,
                       TF_Integer<"0">:$batch_dims, TF_Flag<"true">:$validate_indices);
  let results = (outs AnyTensor:$output);
}

class TF_WriteOp<string mnemonic, string text, dag inputs> : TF_Op<mnemonic> {
  let summary = text;
  let arguments = !con((ins TF_ResourceTensor:$resource), inputs);
}

def TF_AssignVariableOp : TF_WriteOp<"AssignVariableOp", "resource = value",
    (ins AnyTensor:$value, TF_Flag<"false">:$validate_shape)>;
def TF_AssignAddVariableOp : TF_WriteOp<"AssignAddVariableOp", "resource += value",
    (ins AnyTensor:$value)>;
def TF_AssignSubVariableOp : TF_WriteOp<"AssignSubVariableOp", "resource -= value",
    (ins AnyTensor:$value)>;
def TF_ResourceScatterAddOp : TF_WriteOp<"ResourceScatterAdd", "resource[indices] += updates",
    (ins TF_IndexTensor:$indices, TF_NumberTensor:$updates)>;
def TF_ResourceScatterUpdateOp : TF_WriteOp<"ResourceScatterUpdate", "resource[indices] = updates",
    (ins TF_IndexTensor:$indices, AnyTensor:$updates)>;

// Every optimizer takes its variables, then its numbers, then use_locking and its own options.
class TF_OptimizerOp<string name, list<string> variables, list<string> numbers, dag options = (ins)>
    : TF_Op<"ResourceApply" # name> {
  let summary = "One step of the " # name # " optimizer";
  let arguments = !con(!dag(ins, !listsplat(TF_ResourceTensor, !size(variables)), variables),
                       !dag(ins, !listsplat(TF_NumberTensor, !size(numbers)), numbers),
                       (ins TF_Flag<"false">:$use_locking),
                       options);
}

def TF_ResourceApplyGradientDescentOp : TF_OptimizerOp<"GradientDescent",
    ["var"], ["alpha", "delta"]>;
def TF_ResourceApplyMomentumOp : TF_OptimizerOp<"Momentum",
    ["var", "accum"], ["lr", "grad", "momentum"], (ins TF_Flag<"false">:$use_nesterov)>;
def TF_ResourceApplyKerasMomentumOp : TF_OptimizerOp<"KerasMomentum",
    ["var", "accum"], ["lr", "grad", "momentum"], (ins TF_Flag<"false">:$use_nesterov)>;
def TF_ResourceApplyRMSPropOp : TF_OptimizerOp<"RMSProp",
    ["var", "ms", "mom"], ["lr", "rho", "momentum", "epsilon", "grad"]>;
def TF_ResourceApplyCenteredRMSPropOp : TF_OptimizerOp<"CenteredRMSProp",
    ["var", "mg", "ms", "mom"], ["lr", "rho", "momentum", "epsilon", "grad"]>;
def TF_ResourceApplyAdadeltaOp : TF_OptimizerOp<"Adadelta",
    ["var", "accum", "accum_update"], ["lr", "rho", "epsilon", "grad"]>;
def TF_ResourceApplyAdagradOp : TF_OptimizerOp<"Adagrad",
    ["var", "accum"], ["lr", "grad"], (ins TF_Flag<"true">:$update_slots)>;
def TF_ResourceApplyAdagradV2Op : TF_OptimizerOp<"AdagradV2",
    ["var", "accum"], ["lr", "epsilon", "grad"], (ins TF_Flag<"true">:$update_slots)>;
def TF_ResourceApplyProximalAdagradOp : TF_OptimizerOp<"ProximalAdagrad",
    ["var", "accum"], ["lr", "l1", "l2", "grad"]>;
def TF_ResourceApplyAdamOp : TF_OptimizerOp<"Adam",
    ["var", "m", "v"], ["beta1_power", "beta2_power", "lr", "beta1", "beta2", "epsilon", "grad"],
    (ins TF_Flag<"false">:$use_nesterov)>;
def TF_ResourceApplyFtrlOp : TF_OptimizerOp<"Ftrl",
    ["var", "accum", "linear"], ["grad", "lr", "l1", "l2", "lr_power"],
    (ins TF_Flag<"false">:$multiply_linear_by_lr)>;
def TF_ResourceApplyFtrlV2Op : TF_OptimizerOp<"FtrlV2",
    ["var", "accum", "linear"], ["grad", "lr", "l1", "l2", "l2_shrinkage", "lr_power"],
    (ins TF_Flag<"false">:$multiply_linear_by_lr)>;

def TF_XlaSparseCoreAdagradMomentumOp : TF_Op<"XlaSparseCoreAdagradMomentum"> {
  let summary = "One step of Adagrad with momentum on some rows of an embedding table";
  let arguments = (ins TF_Int32Tensor:$indices, TF_Float32Tensor:$gradient,
                       TF_Float32Tensor:$learning_rate, TF_Float32Tensor:$beta_1,
                       TF_Float32Tensor:$epsilon, TF_Float32Tensor:$accumulator,
                       TF_Float32Tensor:$momentum, TF_Float32Tensor:$embedding_table,
                       I64Attr:$feature_width, BoolAttr:$use_nesterov,
                       F32Attr:$beta_2, F32Attr:$exponent);
  let results = (outs TF_Float32Tensor:$updated_embedding_table,
                      TF_Float32Tensor:$updated_accumulator, TF_Float32Tensor:$updated_momentum);
}

#endif
