// A map and the batch after it become one dataset, which writes straight into the batch.

include "include/helpers.td"
include "include/tf_data_ops.td"

// After a failed element, a batch goes on with the next one. The fused dataset skips a whole batch.
def ErrorsAreFatal : Constraint<CPred<"!MayIgnoreErrors($0)">, "a dataset whose errors no op ignores">;

// The fused dataset works ahead on threads of its own and keeps the order of the elements. That is
// within what `sloppy`, `deterministic` and `parallel_copy` allow, but not what `force_synchronous`
// or `use_unbounded_threadpool` ask for, and it cannot do without inter-op parallelism.
// `prelude` builds $parallel_calls, unless the map has such an operand.
class FuseWithBatch<dag map, list<dag> prelude = [], list<dag> conditions = []> : PlacedPattern<
  (TF_BatchDatasetV2Op:$batches map, $batch_size, $drop_remainder, $_, $types, $shapes, $_),
  prelude #
  [(TF_MapAndBatchDatasetOp:$new $source, $captured, $batch_size, $parallel_calls, $drop_remainder,
                                 $f, $types, $shapes, $preserve_cardinality, $metadata)],
  conditions # [(ErrorsAreFatal $batches)],
  [(KeepAnnotations $new)]>;

// A plain map calls f only for the elements that are asked for, and a variable would show that.
def NoResources : Constraint<CPred<"!HasResource($0)">, "no resources">;

def FuseMapAndBatch : FuseWithBatch<
  (TF_MapDatasetOp $source, $captured, $f, $_, $_, ConstBoolAttrTrue:$use_inter_op_parallelism,
                   $preserve_cardinality, ConstBoolAttrFalse:$force_synchronous, $metadata),
  [(TF_ConstOp:$parallel_calls (IntegerScalar<64, 1>))],
  [(NoResources $captured)]>;

def FuseParallelMapAndBatch : FuseWithBatch<
  (TF_ParallelMapDatasetOp $source, $captured, $calls, $f, $_, $_,
                           ConstBoolAttrTrue:$use_inter_op_parallelism, $_,
                           $preserve_cardinality, $metadata),
  [(TF_CastOp:$parallel_calls $calls, ConstBoolAttrFalse,
              (returnType "::mlir::RankedTensorType::get({}, $_builder.getI64Type())"))]>;

def FuseParallelMapV2AndBatch : FuseWithBatch<
  (TF_ParallelMapDatasetV2Op $source, $captured, $parallel_calls, $f, $_, $_,
                             ConstBoolAttrTrue:$use_inter_op_parallelism, $_, $preserve_cardinality,
                             ConstBoolAttrFalse:$use_unbounded_threadpool, $metadata)>;
