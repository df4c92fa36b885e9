// A map and the batch after it become one dataset, which writes straight into the batch.

include "include/helpers.td"
include "include/tf_data_ops.td"

// The fused dataset works ahead on threads of its own and keeps the order of the elements. That is
// within what `sloppy` and `parallel_copy` allow, but not what `force_synchronous` asks for, and it
// cannot do without inter-op parallelism.
class FuseWithBatch<dag map, dag parallelCalls> : PlacedPat<
  (TF_BatchDatasetV2Op map, $batch_size, $drop_remainder, $_, $types, $shapes, $_),
  (TF_MapAndBatchDatasetOp:$new $source, $captured, $batch_size, parallelCalls, $drop_remainder,
                                $f, $types, $shapes, $preserve_cardinality, $metadata)>;

def FuseMapAndBatch : FuseWithBatch<
  (TF_MapDatasetOp $source, $captured, $f, $_, $_, ConstBoolAttrTrue:$use_inter_op_parallelism,
                   $preserve_cardinality, ConstBoolAttrFalse:$force_synchronous, $metadata),
  (TF_ConstOp (IntegerScalar<64, 1>))>;

def FuseParallelMapAndBatch : FuseWithBatch<
  (TF_ParallelMapDatasetOp $source, $captured, $calls, $f, $_, $_,
                           ConstBoolAttrTrue:$use_inter_op_parallelism, $_,
                           $preserve_cardinality, $metadata),
  (TF_CastOp $calls, ConstBoolAttrFalse,
             (returnType "::mlir::RankedTensorType::get({}, $_builder.getI64Type())"))>;
