// RUN: drr opt --rules decompose-resource-ops %s | FileCheck %s

!table = tensor<!tf_type.resource<tensor<4x3xf32>>>
!flags = tensor<!tf_type.resource<tensor<?xi1>>>
!opaque = tensor<*x!tf_type.resource>

// CHECK-LABEL: func.func @assign_add(
// CHECK-NEXT: [[OLD:%.*]] = "tf.ReadVariableOp"(%arg0) {{.*}} -> tensor<4x3xf32>
// CHECK-NEXT: [[NEW:%.*]] = "tf.AddV2"([[OLD]], %arg1) {{.*}} -> tensor<4x3xf32>
// CHECK-NEXT: "tf.AssignVariableOp"(%arg0, [[NEW]])
// CHECK-NEXT: return
func.func @assign_add(%var: !table, %value: tensor<?x3xf32>) {
  "tf.AssignAddVariableOp"(%var, %value) : (!table, tensor<?x3xf32>) -> ()
  return
}

// CHECK-LABEL: func.func @assign_sub_without_subtype(
// CHECK-NEXT: [[OLD:%.*]] = "tf.ReadVariableOp"(%arg0) {{.*}} -> tensor<*xi64>
// CHECK-NEXT: [[NEW:%.*]] = "tf.Sub"([[OLD]], %arg1) {{.*}} -> tensor<*xi64>
// CHECK-NEXT: "tf.AssignVariableOp"(%arg0, [[NEW]])
func.func @assign_sub_without_subtype(%var: !opaque, %value: tensor<i64>) {
  "tf.AssignSubVariableOp"(%var, %value) : (!opaque, tensor<i64>) -> ()
  return
}

// CHECK-LABEL: func.func @reference_operand(
// CHECK-NEXT: "tf.Mul"(%arg2, %arg1) : (tensor<2xf16>, tensor<!tf_type.halfref>) -> tensor<2xf16>
func.func @reference_operand(%var: !opaque, %lr: tensor<!tf_type.halfref>, %grad: tensor<2xf16>) {
  "tf.ResourceApplyGradientDescent"(%var, %lr, %grad) : (!opaque, tensor<!tf_type.halfref>, tensor<2xf16>) -> ()
  return
}

// CHECK-LABEL: func.func @placement(
// CHECK-NEXT: "tf.ReadVariableOp"(%arg0) {_class = ["loc:@w"], device = "/GPU:1"} :
// CHECK-NEXT: "tf.AddV2"({{.*}}) {_class = ["loc:@w"], device = "/GPU:1"} :
// CHECK-NEXT: "tf.AssignVariableOp"({{.*}}> {_class = ["loc:@w"], device = "/GPU:1"} :
func.func @placement(%var: !opaque, %value: tensor<f32>) {
  "tf.AssignAddVariableOp"(%var, %value) {_class = ["loc:@w"], _output_shapes = [], device = "/GPU:1", note = 1}
    : (!opaque, tensor<f32>) -> ()
  return
}

// CHECK-LABEL: func.func @inside_a_cluster(
// CHECK-NEXT: "tf_device.cluster"
// CHECK-NEXT: "tf.ReadVariableOp"
// CHECK-NEXT: "tf.AddV2"
// CHECK-NEXT: "tf.AssignVariableOp"
// CHECK-NEXT: tf_device.return
func.func @inside_a_cluster(%var: !opaque, %value: tensor<f32>) {
  "tf_device.cluster"() ({
    "tf.AssignAddVariableOp"(%var, %value) : (!opaque, tensor<f32>) -> ()
    tf_device.return
  }) : () -> ()
  return
}

// One variable twice, the wrong element type, shapes that do not broadcast, and no square root of integers.
// CHECK-LABEL: func.func @ops_that_stay(
// CHECK-NEXT: "tf.ResourceApplyMomentum"
// CHECK-NEXT: "tf.AssignAddVariableOp"
// CHECK-NEXT: "tf.AssignSubVariableOp"
// CHECK-NEXT: "tf.ResourceApplyAdagrad"
// CHECK-NEXT: return
func.func @ops_that_stay(%a: !opaque, %b: !opaque, %table: !table, %x: tensor<f32>, %i: tensor<i32>, %pair: tensor<2xf32>) {
  "tf.ResourceApplyMomentum"(%a, %a, %x, %x, %x) : (!opaque, !opaque, tensor<f32>, tensor<f32>, tensor<f32>) -> ()
  "tf.AssignAddVariableOp"(%table, %i) : (!table, tensor<i32>) -> ()
  "tf.AssignSubVariableOp"(%table, %pair) : (!table, tensor<2xf32>) -> ()
  "tf.ResourceApplyAdagrad"(%a, %b, %i, %i) : (!opaque, !opaque, tensor<i32>, tensor<i32>) -> ()
  return
}

// CHECK-LABEL: func.func @gather(
// CHECK-NEXT: [[AXIS:%.*]] = "tf.Const"() <{value = dense<1> : tensor<i64>}>
// CHECK-NEXT: [[OLD:%.*]] = "tf.ReadVariableOp"(%arg0)
// CHECK-NEXT: [[ROWS:%.*]] = "tf.GatherV2"([[OLD]], %arg1, [[AXIS]]) <{batch_dims = 1 : i64}> {{.*}} -> tensor<4x2xf32>
// CHECK-NEXT: return [[ROWS]]
func.func @gather(%var: !table, %indices: tensor<4x2xi32>) -> tensor<4x2xf32> {
  %rows = "tf.ResourceGather"(%var, %indices) {batch_dims = 1} : (!table, tensor<4x2xi32>) -> tensor<4x2xf32>
  return %rows : tensor<4x2xf32>
}

// CHECK-LABEL: func.func @scatter(
// CHECK-NEXT: [[LAST:%.*]] = "tf.Const"() <{value = dense<-1> : tensor<i32>}>
// CHECK-NEXT: [[OLD:%.*]] = "tf.ReadVariableOp"(%arg0)
// CHECK-NEXT: [[AT:%.*]] = "tf.ExpandDims"(%arg1, [[LAST]]) {{.*}} -> tensor<?x1xi32>
// CHECK-NEXT: [[NEW:%.*]] = "tf.TensorScatterAdd"([[OLD]], [[AT]], %arg2) {{.*}} -> tensor<4x3xf32>
// CHECK-NEXT: "tf.AssignVariableOp"(%arg0, [[NEW]])
// CHECK-NEXT: "tf.ReadVariableOp"(%arg0)
// CHECK-NEXT: "tf.ExpandDims"
// CHECK-NEXT: "tf.TensorScatterUpdate"
// CHECK-NEXT: "tf.AssignVariableOp"
func.func @scatter(%var: !table, %indices: tensor<?xi32>, %rows: tensor<?x3xf32>) {
  "tf.ResourceScatterAdd"(%var, %indices, %rows) : (!table, tensor<?xi32>, tensor<?x3xf32>) -> ()
  "tf.ResourceScatterUpdate"(%var, %indices, %rows) : (!table, tensor<?xi32>, tensor<?x3xf32>) -> ()
  return
}

// CHECK-LABEL: func.func @scatter_a_scalar(
// CHECK: [[SHAPE:%.*]] = "tf.Const"() <{value = dense<[1, 2, 3]> : tensor<3xi32>}>
// CHECK-NOT: "tf.GatherV2"
// CHECK: [[ROWS:%.*]] = "tf.BroadcastTo"(%arg2, [[SHAPE]]) {{.*}} -> tensor<1x2x3xf32>
// CHECK-NEXT: [[AT:%.*]] = "tf.ExpandDims"{{.*}} -> tensor<1x2x1xi32>
// CHECK-NEXT: "tf.TensorScatterAdd"({{.*}}, [[AT]], [[ROWS]])
func.func @scatter_a_scalar(%var: !table, %indices: tensor<2xi32>, %value: tensor<f32>) {
  "tf.ResourceScatterAdd"(%var, %indices, %value) : (!table, tensor<2xi32>, tensor<f32>) -> ()
  return
}

// CHECK-LABEL: func.func @scatter_what_may_be_a_scalar(
// CHECK: [[SLICES:%.*]] = "tf.GatherV2"
// CHECK-NEXT: [[SHAPE:%.*]] = "tf.Shape"([[SLICES]])
// CHECK-NEXT: "tf.BroadcastTo"(%arg2, [[SHAPE]]) {{.*}} -> tensor<1x?xi1>
// CHECK: "tf.TensorScatterUpdate"
func.func @scatter_what_may_be_a_scalar(%var: !flags, %indices: tensor<?xi64>, %value: tensor<*xi1>) {
  "tf.ResourceScatterUpdate"(%var, %indices, %value) : (!flags, tensor<?xi64>, tensor<*xi1>) -> ()
  return
}

// CHECK-LABEL: func.func @scatter_into_an_empty_variable(
// CHECK-NEXT: "tf.ResourceScatterAdd"
func.func @scatter_into_an_empty_variable(%var: tensor<!tf_type.resource<tensor<4x0xf32>>>, %indices: tensor<2xi32>, %value: tensor<f32>) {
  "tf.ResourceScatterAdd"(%var, %indices, %value) : (tensor<!tf_type.resource<tensor<4x0xf32>>>, tensor<2xi32>, tensor<f32>) -> ()
  return
}

// CHECK-LABEL: func.func @scatter_slices_that_may_be_empty(
// CHECK: "tf.ResourceScatterAdd"(%arg0, %arg1, %arg2)
// CHECK-NOT: "tf.ResourceScatterAdd"
func.func @scatter_slices_that_may_be_empty(%var: !opaque, %indices: tensor<2xi32>, %some: tensor<2x?xf32>, %three: tensor<?x3xf32>) {
  "tf.ResourceScatterAdd"(%var, %indices, %some) : (!opaque, tensor<2xi32>, tensor<2x?xf32>) -> ()
  "tf.ResourceScatterAdd"(%var, %indices, %three) : (!opaque, tensor<2xi32>, tensor<?x3xf32>) -> ()
  return
}

// CHECK-LABEL: func.func @handles_that_may_be_one(
// CHECK: "tf.ResourceApplyMomentum"
// CHECK-NEXT: "tf.ResourceApplyMomentum"
// CHECK-NEXT: "tf.ResourceApplyMomentum"
// CHECK-NEXT: "tf.ReadVariableOp"
// CHECK-NOT: "tf.ResourceApplyMomentum"
// CHECK: "tf.WhileRegion"
// CHECK: "tf.ResourceApplyMomentum"
func.func @handles_that_may_be_one(%a: !opaque, %x: tensor<f32>) {
  %copy = "tf.Identity"(%a) : (!opaque) -> !opaque
  %v = "tf.VarHandleOp"() {shared_name = "v"} : () -> !opaque
  %again = "tf.VarHandleOp"() {shared_name = "v"} : () -> !opaque
  %w = "tf.VarHandleOp"() {shared_name = "w"} : () -> !opaque
  %any = "tf.Custom"() : () -> !opaque
  "tf.ResourceApplyMomentum"(%a, %copy, %x, %x, %x) : (!opaque, !opaque, tensor<f32>, tensor<f32>, tensor<f32>) -> ()
  "tf.ResourceApplyMomentum"(%v, %again, %x, %x, %x) : (!opaque, !opaque, tensor<f32>, tensor<f32>, tensor<f32>) -> ()
  "tf.ResourceApplyMomentum"(%v, %any, %x, %x, %x) : (!opaque, !opaque, tensor<f32>, tensor<f32>, tensor<f32>) -> ()
  "tf.ResourceApplyMomentum"(%v, %w, %x, %x, %x) : (!opaque, !opaque, tensor<f32>, tensor<f32>, tensor<f32>) -> ()
  "tf.WhileRegion"(%a, %a) ({
  ^bb0(%first: !opaque, %second: !opaque):
    "tf.ResourceApplyMomentum"(%first, %second, %x, %x, %x) : (!opaque, !opaque, tensor<f32>, tensor<f32>, tensor<f32>) -> ()
    "tf.Yield"() : () -> ()
  }) : (!opaque, !opaque) -> ()
  return
}

// CHECK-LABEL: func.func @unordered_islands(
// CHECK: "tf.AssignAddVariableOp"
// CHECK: "tf.AssignAddVariableOp"
func.func @unordered_islands(%var: !opaque, %value: tensor<f32>) {
  tf_executor.graph {
    %first = tf_executor.island wraps "tf.AssignAddVariableOp"(%var, %value) : (!opaque, tensor<f32>) -> ()
    %second = tf_executor.island wraps "tf.AssignAddVariableOp"(%var, %value) : (!opaque, tensor<f32>) -> ()
    tf_executor.fetch %first, %second : !tf_executor.control, !tf_executor.control
  }
  return
}
