// The ops of tf.data that map and batch.

#ifndef DRR_TF_DATA_OPS
#define DRR_TF_DATA_OPS

include "tf_base.td"

class TF_DatasetOp<string mnemonic, string text, dag inputs> : TF_Op<mnemonic, [Pure]> {
  let summary = text;
  let arguments = !con((ins TF_VariantTensor:$input_dataset), inputs, (ins TF_Text<"">:$metadata));
  let results = (outs TF_VariantTensor:$handle);
}

def TF_MapDatasetOp : TF_DatasetOp<"MapDataset", "f of each element",
    (ins Variadic<AnyTensor>:$other_arguments,
         SymbolRefAttr:$f, TypeArrayAttr:$output_types, ArrayAttr:$output_shapes,
         TF_Flag<"true">:$use_inter_op_parallelism, TF_Flag<"false">:$preserve_cardinality,
         TF_Flag<"false">:$force_synchronous)>;

def TF_ParallelMapDatasetOp : TF_DatasetOp<"ParallelMapDataset", "f of each element, several at once",
    (ins Variadic<AnyTensor>:$other_arguments, TF_Int32Tensor:$num_parallel_calls,
         SymbolRefAttr:$f, TypeArrayAttr:$output_types, ArrayAttr:$output_shapes,
         TF_Flag<"true">:$use_inter_op_parallelism, TF_Flag<"false">:$sloppy,
         TF_Flag<"false">:$preserve_cardinality)>;

def TF_ParallelMapDatasetV2Op : TF_DatasetOp<"ParallelMapDatasetV2", "f of each element, several at once",
    (ins Variadic<AnyTensor>:$other_arguments, TF_Int64Tensor:$num_parallel_calls,
         SymbolRefAttr:$f, TypeArrayAttr:$output_types, ArrayAttr:$output_shapes,
         TF_Flag<"true">:$use_inter_op_parallelism, TF_Text<"default">:$deterministic,
         TF_Flag<"false">:$preserve_cardinality, TF_Flag<"false">:$use_unbounded_threadpool)>;

def TF_BatchDatasetV2Op : TF_DatasetOp<"BatchDatasetV2", "The elements, stacked batch_size at a time",
    (ins TF_Int64Tensor:$batch_size, TF_BoolTensor:$drop_remainder,
         TF_Flag<"false">:$parallel_copy, TypeArrayAttr:$output_types, ArrayAttr:$output_shapes)>;

def TF_MapAndBatchDatasetOp : TF_DatasetOp<"MapAndBatchDataset", "f of each element, in batches",
    (ins Variadic<AnyTensor>:$other_arguments, TF_Int64Tensor:$batch_size,
         TF_Int64Tensor:$num_parallel_calls, TF_BoolTensor:$drop_remainder,
         SymbolRefAttr:$f, TypeArrayAttr:$output_types, ArrayAttr:$output_shapes,
         TF_Flag<"false">:$preserve_cardinality)>;

#endif
