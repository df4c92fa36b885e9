// RUN: drr opt --rules prepare-lifting %s | FileCheck %s

// CHECK-LABEL: func.func @constants_of_a_higher_rank(
// CHECK-DAG: [[SCALE:%.*]] = "tf.Const"() <{value = dense<3.000000e+00> : tensor<2xf32>}>
// CHECK-DAG: [[BIAS:%.*]] = "tf.Const"() <{value = dense<-1.500000e+00> : tensor<1x1x2xf32>}>
// CHECK: [[Y:%.*]] = "tf.MatMul"
// CHECK-NEXT: [[SCALED:%.*]] = "tf.Mul"([[Y]], [[SCALE]])
// CHECK-NEXT: "tf.AddV2"([[SCALED]], [[BIAS]]) {{.*}} -> tensor<1x2x2xf32>
func.func @constants_of_a_higher_rank(%x: tensor<2x2xf32>) -> tensor<1x2x2xf32> {
  %shift = "tf.Const"() <{value = dense<0.5> : tensor<1x1x2xf32>}> : () -> tensor<1x1x2xf32>
  %scale = "tf.Const"() <{value = dense<3.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %y = "tf.MatMul"(%x, %x) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %centered = "tf.Sub"(%y, %shift) : (tensor<2x2xf32>, tensor<1x1x2xf32>) -> tensor<1x2x2xf32>
  %scaled = "tf.Mul"(%centered, %scale) : (tensor<1x2x2xf32>, tensor<2xf32>) -> tensor<1x2x2xf32>
  return %scaled : tensor<1x2x2xf32>
}

// CHECK-LABEL: func.func @convolution(
// CHECK: "tf.Conv2D"
// CHECK-NEXT: "tf.Mul"
// CHECK-NEXT: "tf.AddV2"
func.func @convolution(%x: tensor<*xf32>) -> tensor<*xf32> {
  %c = "tf.Const"() <{value = dense<2.0> : tensor<f32>}> : () -> tensor<f32>
  %y = "tf.Conv2D"(%x, %x) {strides = [1, 1, 1, 1], padding = "SAME"} : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  %centered = "tf.Sub"(%y, %c) : (tensor<*xf32>, tensor<f32>) -> tensor<*xf32>
  %scaled = "tf.Mul"(%c, %centered) : (tensor<f32>, tensor<*xf32>) -> tensor<*xf32>
  return %scaled : tensor<*xf32>
}

// CHECK-LABEL: func.func @bias_would_overflow(
// CHECK: "tf.Sub"
func.func @bias_would_overflow(%x: tensor<2x2xf16>) -> tensor<2x2xf16> {
  %c = "tf.Const"() <{value = dense<300.0> : tensor<f16>}> : () -> tensor<f16>
  %y = "tf.MatMul"(%x, %x) : (tensor<2x2xf16>, tensor<2x2xf16>) -> tensor<2x2xf16>
  %centered = "tf.Sub"(%y, %c) : (tensor<2x2xf16>, tensor<f16>) -> tensor<2x2xf16>
  %scaled = "tf.Mul"(%centered, %c) : (tensor<2x2xf16>, tensor<f16>) -> tensor<2x2xf16>
  return %scaled : tensor<2x2xf16>
}

// CHECK-LABEL: func.func @not_affine(
// CHECK: "tf.Sub"
func.func @not_affine(%x: tensor<f32>) -> tensor<f32> {
  %c = "tf.Const"() <{value = dense<2.0> : tensor<f32>}> : () -> tensor<f32>
  %centered = "tf.Sub"(%x, %c) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  %scaled = "tf.Mul"(%centered, %c) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %scaled : tensor<f32>
}

// CHECK-LABEL: func.func @scaled_value_could_overflow(
// CHECK: "tf.MatMul"
// CHECK-NEXT: "tf.Sub"
func.func @scaled_value_could_overflow(%x: tensor<2x2xf16>) -> tensor<2x2xf16> {
  %shift = "tf.Const"() <{value = dense<250.0> : tensor<f16>}> : () -> tensor<f16>
  %scale = "tf.Const"() <{value = dense<256.0> : tensor<f16>}> : () -> tensor<f16>
  %y = "tf.MatMul"(%x, %x) : (tensor<2x2xf16>, tensor<2x2xf16>) -> tensor<2x2xf16>
  %centered = "tf.Sub"(%y, %shift) : (tensor<2x2xf16>, tensor<f16>) -> tensor<2x2xf16>
  %scaled = "tf.Mul"(%centered, %scale) : (tensor<2x2xf16>, tensor<f16>) -> tensor<2x2xf16>
  return %scaled : tensor<2x2xf16>
}

// CHECK-LABEL: func.func @small_scale(
// CHECK: "tf.MatMul"
// CHECK-NEXT: "tf.Mul"
func.func @small_scale(%x: tensor<2x2xf16>) -> tensor<2x2xf16> {
  %shift = "tf.Const"() <{value = dense<250.0> : tensor<f16>}> : () -> tensor<f16>
  %scale = "tf.Const"() <{value = dense<0.5> : tensor<f16>}> : () -> tensor<f16>
  %y = "tf.MatMul"(%x, %x) : (tensor<2x2xf16>, tensor<2x2xf16>) -> tensor<2x2xf16>
  %centered = "tf.Sub"(%y, %shift) : (tensor<2x2xf16>, tensor<f16>) -> tensor<2x2xf16>
  %scaled = "tf.Mul"(%centered, %scale) : (tensor<2x2xf16>, tensor<f16>) -> tensor<2x2xf16>
  return %scaled : tensor<2x2xf16>
}
