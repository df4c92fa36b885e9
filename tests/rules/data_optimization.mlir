// RUN: drr opt --rules data-optimization %s | FileCheck %s

!dataset = tensor<!tf_type.variant>

func.func private @f(tensor<i32>, tensor<i32>) -> tensor<i32>

// CHECK-LABEL: func.func @map(
// CHECK-NEXT: [[ONE:%.*]] = "tf.Const"() <{value = dense<1> : tensor<i64>}>
// CHECK-NEXT: "tf.MapAndBatchDataset"(%arg0, %arg1, %arg2, [[ONE]], %arg3)
// CHECK-SAME: <{f = @f, metadata = "map", output_shapes = [#tf_type.shape<?>], output_types = [i32], preserve_cardinality = true}>
// CHECK-NEXT: return
func.func @map(%source: !dataset, %captured: tensor<i32>, %size: tensor<i64>, %drop: tensor<i1>) -> !dataset {
  %mapped = "tf.MapDataset"(%source, %captured)
    {f = @f, output_shapes = [#tf_type.shape<>], output_types = [i32], metadata = "map", preserve_cardinality = true}
    : (!dataset, tensor<i32>) -> !dataset
  %batched = "tf.BatchDatasetV2"(%mapped, %size, %drop) {output_shapes = [#tf_type.shape<?>], output_types = [i32]}
    : (!dataset, tensor<i64>, tensor<i1>) -> !dataset
  return %batched : !dataset
}

// CHECK-LABEL: func.func @parallel_map(
// CHECK-NEXT: [[CALLS:%.*]] = "tf.Cast"(%arg4) {{.*}} -> tensor<i64>
// CHECK-NEXT: "tf.MapAndBatchDataset"(%arg0, %arg1, %arg2, [[CALLS]], %arg3)
// CHECK-NEXT: return
func.func @parallel_map(%source: !dataset, %captured: tensor<i32>, %size: tensor<i64>, %drop: tensor<i1>, %calls: tensor<i32>) -> !dataset {
  %mapped = "tf.ParallelMapDataset"(%source, %captured, %calls)
    {f = @f, output_shapes = [#tf_type.shape<>], output_types = [i32], sloppy = true}
    : (!dataset, tensor<i32>, tensor<i32>) -> !dataset
  %batched = "tf.BatchDatasetV2"(%mapped, %size, %drop) {output_shapes = [#tf_type.shape<?>], output_types = [i32]}
    : (!dataset, tensor<i64>, tensor<i1>) -> !dataset
  return %batched : !dataset
}

// CHECK-LABEL: func.func @synchronous(
// CHECK-NEXT: "tf.MapDataset"
// CHECK-NEXT: "tf.BatchDatasetV2"
func.func @synchronous(%source: !dataset, %captured: tensor<i32>, %size: tensor<i64>, %drop: tensor<i1>) -> !dataset {
  %mapped = "tf.MapDataset"(%source, %captured)
    {f = @f, output_shapes = [#tf_type.shape<>], output_types = [i32], force_synchronous = true}
    : (!dataset, tensor<i32>) -> !dataset
  %batched = "tf.BatchDatasetV2"(%mapped, %size, %drop) {output_shapes = [#tf_type.shape<?>], output_types = [i32]}
    : (!dataset, tensor<i64>, tensor<i1>) -> !dataset
  return %batched : !dataset
}

// CHECK-LABEL: func.func @on_one_thread(
// CHECK-NEXT: "tf.ParallelMapDataset"
// CHECK-NEXT: "tf.BatchDatasetV2"
func.func @on_one_thread(%source: !dataset, %captured: tensor<i32>, %size: tensor<i64>, %drop: tensor<i1>, %calls: tensor<i32>) -> !dataset {
  %mapped = "tf.ParallelMapDataset"(%source, %captured, %calls)
    {f = @f, output_shapes = [#tf_type.shape<>], output_types = [i32], use_inter_op_parallelism = false}
    : (!dataset, tensor<i32>, tensor<i32>) -> !dataset
  %batched = "tf.BatchDatasetV2"(%mapped, %size, %drop) {output_shapes = [#tf_type.shape<?>], output_types = [i32]}
    : (!dataset, tensor<i64>, tensor<i1>) -> !dataset
  return %batched : !dataset
}

// CHECK-LABEL: func.func @parallel_map_v2(
// CHECK-NEXT: "tf.MapAndBatchDataset"(%arg0, %arg1, %arg2, %arg2, %arg3)
// CHECK-NEXT: return
func.func @parallel_map_v2(%source: !dataset, %captured: tensor<i32>, %size: tensor<i64>, %drop: tensor<i1>) -> !dataset {
  %mapped = "tf.ParallelMapDatasetV2"(%source, %captured, %size)
    {f = @f, output_shapes = [#tf_type.shape<>], output_types = [i32], deterministic = "false"}
    : (!dataset, tensor<i32>, tensor<i64>) -> !dataset
  %batched = "tf.BatchDatasetV2"(%mapped, %size, %drop) {output_shapes = [#tf_type.shape<?>], output_types = [i32]}
    : (!dataset, tensor<i64>, tensor<i1>) -> !dataset
  return %batched : !dataset
}

// CHECK-LABEL: func.func @errors_ignored(
// CHECK-NEXT: "tf.MapDataset"
// CHECK-NEXT: "tf.BatchDatasetV2"
func.func @errors_ignored(%source: !dataset, %captured: tensor<i32>, %size: tensor<i64>, %drop: tensor<i1>) -> !dataset {
  %mapped = "tf.MapDataset"(%source, %captured)
    {f = @f, output_shapes = [#tf_type.shape<>], output_types = [i32]}
    : (!dataset, tensor<i32>) -> !dataset
  %batched = "tf.BatchDatasetV2"(%mapped, %size, %drop) {output_shapes = [#tf_type.shape<?>], output_types = [i32]}
    : (!dataset, tensor<i64>, tensor<i1>) -> !dataset
  %taken = "tf.TakeDataset"(%batched, %size) : (!dataset, tensor<i64>) -> !dataset
  %rest = "tf.IgnoreErrorsDataset"(%taken) : (!dataset) -> !dataset
  return %rest : !dataset
}

// CHECK-LABEL: func.func private @returned_to_a_caller(
// CHECK-NEXT: "tf.MapDataset"
// CHECK-NEXT: "tf.BatchDatasetV2"
func.func private @returned_to_a_caller(%source: !dataset, %captured: tensor<i32>, %size: tensor<i64>, %drop: tensor<i1>) -> !dataset {
  %mapped = "tf.MapDataset"(%source, %captured)
    {f = @f, output_shapes = [#tf_type.shape<>], output_types = [i32]}
    : (!dataset, tensor<i32>) -> !dataset
  %batched = "tf.BatchDatasetV2"(%mapped, %size, %drop) {output_shapes = [#tf_type.shape<?>], output_types = [i32]}
    : (!dataset, tensor<i64>, tensor<i1>) -> !dataset
  return %batched : !dataset
}

// CHECK-LABEL: func.func @captured_variable(
// CHECK-NEXT: "tf.MapDataset"
// CHECK-NEXT: "tf.BatchDatasetV2"
func.func @captured_variable(%source: !dataset, %captured: tensor<!tf_type.resource>, %size: tensor<i64>, %drop: tensor<i1>) -> !dataset {
  %mapped = "tf.MapDataset"(%source, %captured)
    {f = @f, output_shapes = [#tf_type.shape<>], output_types = [i32]}
    : (!dataset, tensor<!tf_type.resource>) -> !dataset
  %batched = "tf.BatchDatasetV2"(%mapped, %size, %drop) {output_shapes = [#tf_type.shape<?>], output_types = [i32]}
    : (!dataset, tensor<i64>, tensor<i1>) -> !dataset
  return %batched : !dataset
}
