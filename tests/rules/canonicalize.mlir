// RUN: drr opt --rules canonicalize %s | FileCheck %s

// CHECK-LABEL: func.func @identity_of_a_constant(
// CHECK-NEXT: [[C:%.*]] = "tf.Const"() <{value = dense<[1, 2]> : tensor<2xi32>}> {device = "/CPU:0"} : () -> tensor<*xi32>
// CHECK-NEXT: return [[C]]
func.func @identity_of_a_constant() -> tensor<*xi32> {
  %c = "tf.Const"() <{value = dense<[1, 2]> : tensor<2xi32>}> {device = "/CPU:0"} : () -> tensor<2xi32>
  %y = "tf.Identity"(%c) {device = ""} : (tensor<2xi32>) -> tensor<*xi32>
  return %y : tensor<*xi32>
}

// CHECK-LABEL: func.func @identity_on_another_device(
// CHECK-DAG: [[CPU:%.*]] = "tf.Const"() {{.*}} {device = "/CPU:0"}
// CHECK-DAG: [[GPU:%.*]] = "tf.Const"() {{.*}} {device = "/GPU:0"}
// CHECK: return [[CPU]], [[GPU]]
func.func @identity_on_another_device() -> (tensor<i32>, tensor<i32>) {
  %c = "tf.Const"() <{value = dense<1> : tensor<i32>}> {device = "/CPU:0"} : () -> tensor<i32>
  %y = "tf.Identity"(%c) {device = "/GPU:0"} : (tensor<i32>) -> tensor<i32>
  return %c, %y : tensor<i32>, tensor<i32>
}

// CHECK-LABEL: func.func @constant_to_the_right(
// CHECK-NEXT: [[C:%.*]] = "tf.Const"
// CHECK-NEXT: [[MAX:%.*]] = "tf.Maximum"(%arg0, [[C]]) {device = "/CPU:0"}
// CHECK-NEXT: "tf.Minimum"([[MAX]], [[C]])
func.func @constant_to_the_right(%x: tensor<2xf32>) -> tensor<2xf32> {
  %c = "tf.Const"() <{value = dense<1.0> : tensor<f32>}> : () -> tensor<f32>
  %max = "tf.Maximum"(%c, %x) {device = "/CPU:0"} : (tensor<f32>, tensor<2xf32>) -> tensor<2xf32>
  %min = "tf.Minimum"(%c, %max) : (tensor<f32>, tensor<2xf32>) -> tensor<2xf32>
  return %min : tensor<2xf32>
}

// CHECK-LABEL: func.func @two_constants_too_large_to_fold(
// CHECK: "tf.Maximum"({{.*}}) : (tensor<64x1xf32>, tensor<1x64xf32>)
func.func @two_constants_too_large_to_fold() -> tensor<64x64xf32> {
  %a = "tf.Const"() <{value = dense<1.0> : tensor<64x1xf32>}> : () -> tensor<64x1xf32>
  %b = "tf.Const"() <{value = dense<3.0> : tensor<1x64xf32>}> : () -> tensor<1x64xf32>
  %y = "tf.Maximum"(%a, %b) : (tensor<64x1xf32>, tensor<1x64xf32>) -> tensor<64x64xf32>
  return %y : tensor<64x64xf32>
}

// CHECK-LABEL: func.func @matrix_diag(
// CHECK-DAG: [[MAIN:%.*]] = "tf.Const"() <{value = dense<0> : tensor<i32>}>
// CHECK-DAG: [[FIT:%.*]] = "tf.Const"() <{value = dense<-1> : tensor<i32>}>
// CHECK-DAG: [[PAD:%.*]] = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}>
// CHECK: "tf.MatrixDiagV3"(%arg0, [[MAIN]], [[FIT]], [[FIT]], [[PAD]]) <{align = "RIGHT_LEFT"}>
// CHECK-SAME: {_keep = 1 : i64, _output_shapes = [#tf_type.shape<3x3>], device = "/CPU:0"} :
func.func @matrix_diag(%x: tensor<3xf32>) -> tensor<3x3xf32> {
  %y = "tf.MatrixDiag"(%x) {_keep = 1, _output_shapes = [#tf_type.shape<3x3>], device = "/CPU:0", drop = 2}
    : (tensor<3xf32>) -> tensor<3x3xf32>
  return %y : tensor<3x3xf32>
}

// CHECK-LABEL: func.func @matrix_diag_of_strings(
// CHECK-NEXT: "tf.MatrixDiag"(%arg0)
func.func @matrix_diag_of_strings(%x: tensor<3x!tf_type.string>) -> tensor<3x3x!tf_type.string> {
  %y = "tf.MatrixDiag"(%x) : (tensor<3x!tf_type.string>) -> tensor<3x3x!tf_type.string>
  return %y : tensor<3x3x!tf_type.string>
}
