// RUN: drr opt --rules prepare-matmul %s | FileCheck %s

// CHECK-LABEL: func.func @both_flags_wrong(
// CHECK-NEXT: [[SWAP:%.*]] = "tf.Const"() <{value = dense<[1, 0]> : tensor<2xi32>}>
// CHECK-DAG: [[A:%.*]] = "tf.Transpose"(%arg0, [[SWAP]]) {{.*}} -> tensor<?x3xf32>
// CHECK-DAG: [[B:%.*]] = "tf.Transpose"(%arg1, [[SWAP]]) {{.*}} -> tensor<*xf32>
// CHECK: "tf.MatMul"([[A]], [[B]]) <{grad_a = true, grad_b = false, transpose_a = false, transpose_b = true}> {device = "/GPU:0"}
func.func @both_flags_wrong(%a: tensor<3x?xf32>, %b: tensor<*xf32>) -> tensor<?x?xf32> {
  %y = "tf.MatMul"(%a, %b) {transpose_a = true, grad_a = true, device = "/GPU:0"}
    : (tensor<3x?xf32>, tensor<*xf32>) -> tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}

// CHECK-LABEL: func.func @constant_weights(
// CHECK-NEXT: [[B:%.*]] = "tf.Const"() <{value = dense<{{\[}}[1, 4], [2, 5], [3, 6]]> : tensor<3x2xi32>}>
// CHECK-NEXT: "tf.MatMul"(%arg0, [[B]]) {{.*}}transpose_b = true
func.func @constant_weights(%a: tensor<1x2xi32>) -> tensor<1x3xi32> {
  %b = "tf.Const"() <{value = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>}> : () -> tensor<2x3xi32>
  %y = "tf.MatMul"(%a, %b) : (tensor<1x2xi32>, tensor<2x3xi32>) -> tensor<1x3xi32>
  return %y : tensor<1x3xi32>
}

// CHECK-LABEL: func.func @already_prepared(
// CHECK-NEXT: "tf.MatMul"(%arg0, %arg0)
func.func @already_prepared(%a: tensor<2x3xf32>) -> tensor<2x2xf32> {
  %y = "tf.MatMul"(%a, %a) {transpose_b = true} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}
