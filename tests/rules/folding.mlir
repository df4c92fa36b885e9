// Every rule set brings the folder along. This one has no rule for the ops below.
// RUN: drr opt --rules data-optimization %s | FileCheck %s

// CHECK-LABEL: func.func @broadcasting(
// CHECK-NEXT: [[C:%.*]] = "tf.Const"() <{value = dense<{{\[}}[9, 8], [19, 18]]> : tensor<2x2xi32>}>
// CHECK-NEXT: return [[C]]
func.func @broadcasting() -> tensor<2x2xi32> {
  %a = "tf.Const"() <{value = dense<[[10], [20]]> : tensor<2x1xi32>}> : () -> tensor<2x1xi32>
  %b = "tf.Const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %y = "tf.Sub"(%a, %b) : (tensor<2x1xi32>, tensor<2xi32>) -> tensor<2x2xi32>
  return %y : tensor<2x2xi32>
}

// CHECK-LABEL: func.func @integers_wrap(
// CHECK-NEXT: [[C:%.*]] = "tf.Const"() <{value = dense<[-44, -128]> : tensor<2xi8>}>
// CHECK-NEXT: return [[C]]
func.func @integers_wrap() -> tensor<2xi8> {
  %a = "tf.Const"() <{value = dense<[100, -128]> : tensor<2xi8>}> : () -> tensor<2xi8>
  %b = "tf.Const"() <{value = dense<-3> : tensor<i8>}> : () -> tensor<i8>
  %y = "tf.Mul"(%a, %b) : (tensor<2xi8>, tensor<i8>) -> tensor<2xi8>
  return %y : tensor<2xi8>
}

// CHECK-LABEL: func.func @unsigned_order(
// CHECK-NEXT: [[C:%.*]] = "tf.Const"() <{value = dense<[true, false]> : tensor<2xi1>}>
// CHECK-NEXT: return [[C]]
func.func @unsigned_order() -> tensor<2xi1> {
  %a = "tf.Const"() <{value = dense<[1, 200]> : tensor<2xui8>}> : () -> tensor<2xui8>
  %b = "tf.Const"() <{value = dense<100> : tensor<ui8>}> : () -> tensor<ui8>
  %y = "tf.Less"(%a, %b) : (tensor<2xui8>, tensor<ui8>) -> tensor<2xi1>
  return %y : tensor<2xi1>
}

// CHECK-LABEL: func.func @ties_round_to_even(
// CHECK-NEXT: [[C:%.*]] = "tf.Const"() <{value = dense<[2.048000e+03, 2.052000e+03]> : tensor<2xf16>}>
// CHECK-NEXT: return [[C]]
func.func @ties_round_to_even() -> tensor<2xf16> {
  %a = "tf.Const"() <{value = dense<[2048.0, 2050.0]> : tensor<2xf16>}> : () -> tensor<2xf16>
  %b = "tf.Const"() <{value = dense<1.0> : tensor<f16>}> : () -> tensor<f16>
  %y = "tf.AddV2"(%a, %b) : (tensor<2xf16>, tensor<f16>) -> tensor<2xf16>
  return %y : tensor<2xf16>
}

// CHECK-LABEL: func.func @division_by_zero(
// CHECK-NEXT: [[C:%.*]] = "tf.Const"() <{value = dense<[0xFF800000, 0x7FC00000]> : tensor<2xf32>}>
// CHECK-NEXT: return [[C]]
func.func @division_by_zero() -> tensor<2xf32> {
  %a = "tf.Const"() <{value = dense<[-1.0, 0.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %b = "tf.Const"() <{value = dense<0.0> : tensor<f32>}> : () -> tensor<f32>
  %y = "tf.Div"(%a, %b) : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// CHECK-LABEL: func.func @maximum_keeps_nan(
// CHECK-NEXT: [[C:%.*]] = "tf.Const"() <{value = dense<[0x7FC00000, 2.000000e+00]> : tensor<2xf32>}>
// CHECK-NEXT: return [[C]]
func.func @maximum_keeps_nan() -> tensor<2xf32> {
  %a = "tf.Const"() <{value = dense<[0x7FC00000, 1.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %b = "tf.Const"() <{value = dense<2.0> : tensor<f32>}> : () -> tensor<f32>
  %y = "tf.Maximum"(%a, %b) : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// CHECK-LABEL: func.func @complex(
// CHECK-NEXT: [[C:%.*]] = "tf.Const"() <{value = dense<(-1.000000e+00,2.000000e+00)> : tensor<complex<f32>>}>
// CHECK-NEXT: return [[C]]
func.func @complex() -> tensor<complex<f32>> {
  %a = "tf.Const"() <{value = dense<(1.0, -2.0)> : tensor<complex<f32>>}> : () -> tensor<complex<f32>>
  %y = "tf.Neg"(%a) : (tensor<complex<f32>>) -> tensor<complex<f32>>
  return %y : tensor<complex<f32>>
}

// CHECK-LABEL: func.func @empty(
// CHECK-NEXT: [[C:%.*]] = "tf.Const"() <{value = dense<> : tensor<0x2xf32>}>
// CHECK-NEXT: return [[C]]
func.func @empty() -> tensor<0x2xf32> {
  %a = "tf.Const"() <{value = dense<> : tensor<0x2xf32>}> : () -> tensor<0x2xf32>
  %y = "tf.Sqrt"(%a) : (tensor<0x2xf32>) -> tensor<0x2xf32>
  return %y : tensor<0x2xf32>
}

// CHECK-LABEL: func.func @huge_splat(
// CHECK-NEXT: [[C:%.*]] = "tf.Const"() <{value = dense<-1> : tensor<1000000x1000000xi32>}>
// CHECK-NEXT: return [[C]]
func.func @huge_splat() -> tensor<1000000x1000000xi32> {
  %a = "tf.Const"() <{value = dense<1> : tensor<1000000x1000000xi32>}> : () -> tensor<1000000x1000000xi32>
  %y = "tf.Neg"(%a) : (tensor<1000000x1000000xi32>) -> tensor<1000000x1000000xi32>
  return %y : tensor<1000000x1000000xi32>
}

// CHECK-LABEL: func.func @unranked_result_with_placement(
// CHECK-NEXT: [[C:%.*]] = "tf.Const"() <{value = dense<9> : tensor<i32>}> {device = "/GPU:1"} : () -> tensor<*xi32>
// CHECK-NEXT: return [[C]]
func.func @unranked_result_with_placement() -> tensor<*xi32> {
  %a = "tf.Const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
  %y = "tf.Square"(%a) {device = "/GPU:1"} : (tensor<i32>) -> tensor<*xi32>
  return %y : tensor<*xi32>
}

// CHECK-LABEL: func.func @select(
// CHECK-NEXT: [[C:%.*]] = "tf.Const"() <{value = dense<[1, 3]> : tensor<2xi32>}>
// CHECK-NEXT: return [[C]]
func.func @select() -> tensor<2xi32> {
  %a = "tf.Const"() <{value = dense<[true, false]> : tensor<2xi1>}> : () -> tensor<2xi1>
  %b = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %c = "tf.Const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %y = "tf.SelectV2"(%a, %b, %c) : (tensor<2xi1>, tensor<i32>, tensor<2xi32>) -> tensor<2xi32>
  return %y : tensor<2xi32>
}

// CHECK-LABEL: func.func @one_hot(
// CHECK-NEXT: [[C:%.*]] = "tf.Const"() <{value = dense<{{\[}}[0, 7], [0, 0]]> : tensor<2x2xi8>}>
// CHECK-NEXT: return [[C]]
func.func @one_hot() -> tensor<2x2xi8> {
  %a = "tf.Const"() <{value = dense<[1, 5]> : tensor<2xi64>}> : () -> tensor<2xi64>
  %b = "tf.Const"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32>
  %c = "tf.Const"() <{value = dense<7> : tensor<i8>}> : () -> tensor<i8>
  %d = "tf.Const"() <{value = dense<0> : tensor<i8>}> : () -> tensor<i8>
  %y = "tf.OneHot"(%a, %b, %c, %d) : (tensor<2xi64>, tensor<i32>, tensor<i8>, tensor<i8>) -> tensor<2x2xi8>
  return %y : tensor<2x2xi8>
}

// CHECK-LABEL: func.func @gather(
// CHECK-NEXT: [[C:%.*]] = "tf.Const"() <{value = dense<[3, 4]> : tensor<2xi32>}>
// CHECK-NEXT: return [[C]]
func.func @gather() -> tensor<2xi32> {
  %a = "tf.Const"() <{value = dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %b = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %c = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %y = "tf.GatherV2"(%a, %b, %c) : (tensor<2x2xi32>, tensor<i32>, tensor<i32>) -> tensor<2xi32>
  return %y : tensor<2xi32>
}

// CHECK-LABEL: func.func @at_the_size_limit(
// CHECK-NEXT: [[C:%.*]] = "tf.Const"() <{value = dense<3> : tensor<64x32xi32>}>
// CHECK-NEXT: return [[C]]
func.func @at_the_size_limit() -> tensor<64x32xi32> {
  %a = "tf.Const"() <{value = dense<1> : tensor<64x1xi32>}> : () -> tensor<64x1xi32>
  %b = "tf.Const"() <{value = dense<2> : tensor<32xi32>}> : () -> tensor<32xi32>
  %y = "tf.AddV2"(%a, %b) : (tensor<64x1xi32>, tensor<32xi32>) -> tensor<64x32xi32>
  return %y : tensor<64x32xi32>
}

// CHECK-LABEL: func.func @past_the_size_limit(
// CHECK: "tf.AddV2"
func.func @past_the_size_limit() -> tensor<64x33xi32> {
  %a = "tf.Const"() <{value = dense<1> : tensor<64x1xi32>}> : () -> tensor<64x1xi32>
  %b = "tf.Const"() <{value = dense<2> : tensor<33xi32>}> : () -> tensor<33xi32>
  %y = "tf.AddV2"(%a, %b) : (tensor<64x1xi32>, tensor<33xi32>) -> tensor<64x33xi32>
  return %y : tensor<64x33xi32>
}

// CHECK-LABEL: func.func @subnormal_result(
// CHECK: "tf.Square"
func.func @subnormal_result() -> tensor<f32> {
  %a = "tf.Const"() <{value = dense<1.0e-20> : tensor<f32>}> : () -> tensor<f32>
  %y = "tf.Square"(%a) : (tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

// CHECK-LABEL: func.func @zeros_of_both_signs(
// CHECK: "tf.Minimum"
func.func @zeros_of_both_signs() -> tensor<f32> {
  %a = "tf.Const"() <{value = dense<0.0> : tensor<f32>}> : () -> tensor<f32>
  %b = "tf.Const"() <{value = dense<-0.0> : tensor<f32>}> : () -> tensor<f32>
  %y = "tf.Minimum"(%a, %b) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

// CHECK-LABEL: func.func @approximate_kernel(
// CHECK: "tf.Rsqrt"
func.func @approximate_kernel() -> tensor<f32> {
  %a = "tf.Const"() <{value = dense<3.0> : tensor<f32>}> : () -> tensor<f32>
  %y = "tf.Rsqrt"(%a) : (tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

// CHECK-LABEL: func.func @index_out_of_range(
// CHECK: "tf.GatherV2"
func.func @index_out_of_range() -> tensor<i32> {
  %a = "tf.Const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %b = "tf.Const"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32>
  %c = "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %y = "tf.GatherV2"(%a, %b, %c) : (tensor<2xi32>, tensor<i32>, tensor<i32>) -> tensor<i32>
  return %y : tensor<i32>
}

// CHECK-LABEL: func.func @not_a_permutation(
// CHECK: "tf.Transpose"
func.func @not_a_permutation() -> tensor<2x2xi32> {
  %a = "tf.Const"() <{value = dense<1> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %b = "tf.Const"() <{value = dense<[0, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %y = "tf.Transpose"(%a, %b) : (tensor<2x2xi32>, tensor<2xi32>) -> tensor<2x2xi32>
  return %y : tensor<2x2xi32>
}

// CHECK-LABEL: func.func @wrong_result_type(
// CHECK: "tf.Neg"
func.func @wrong_result_type() -> tensor<3xi32> {
  %a = "tf.Const"() <{value = dense<1> : tensor<2xi32>}> : () -> tensor<2xi32>
  %y = "tf.Neg"(%a) : (tensor<2xi32>) -> tensor<3xi32>
  return %y : tensor<3xi32>
}
