// RUN: drr opt --rules reassociate %s | FileCheck %s

// CHECK-LABEL: func.func @add_add(
// CHECK-NEXT: [[C:%.*]] = "tf.Const"() <{value = dense<[1.700000e+01, 6.600000e+01]>
// CHECK-NEXT: [[Y:%.*]] = "tf.AddV2"(%arg0, [[C]])
// CHECK-NEXT: return [[Y]]
func.func @add_add(%x: tensor<2xf32>) -> tensor<2xf32> {
  %a = "tf.Const"() <{value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %b = "tf.Const"() <{value = dense<[16.0, 64.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %inner = "tf.AddV2"(%x, %a) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %outer = "tf.AddV2"(%inner, %b) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %outer : tensor<2xf32>
}

// CHECK-LABEL: func.func @sub_sub(
// CHECK-NEXT: [[C:%.*]] = "tf.Const"() <{value = dense<[1.700000e+01, 6.600000e+01]>
// CHECK-NEXT: [[Y:%.*]] = "tf.Sub"(%arg0, [[C]])
// CHECK-NEXT: return [[Y]]
func.func @sub_sub(%x: tensor<2xf32>) -> tensor<2xf32> {
  %a = "tf.Const"() <{value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %b = "tf.Const"() <{value = dense<[16.0, 64.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %inner = "tf.Sub"(%x, %a) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %outer = "tf.Sub"(%inner, %b) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %outer : tensor<2xf32>
}

// CHECK-LABEL: func.func @add_sub(
// CHECK-NEXT: [[C:%.*]] = "tf.Const"() <{value = dense<[1.500000e+01, 6.200000e+01]>
// CHECK-NEXT: [[Y:%.*]] = "tf.Sub"(%arg0, [[C]])
// CHECK-NEXT: return [[Y]]
func.func @add_sub(%x: tensor<2xf32>) -> tensor<2xf32> {
  %a = "tf.Const"() <{value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %b = "tf.Const"() <{value = dense<[16.0, 64.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %inner = "tf.AddV2"(%x, %a) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %outer = "tf.Sub"(%inner, %b) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %outer : tensor<2xf32>
}

// CHECK-LABEL: func.func @sub_add(
// CHECK-NEXT: [[C:%.*]] = "tf.Const"() <{value = dense<[1.500000e+01, 6.200000e+01]>
// CHECK-NEXT: [[Y:%.*]] = "tf.AddV2"(%arg0, [[C]])
// CHECK-NEXT: return [[Y]]
func.func @sub_add(%x: tensor<2xf32>) -> tensor<2xf32> {
  %a = "tf.Const"() <{value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %b = "tf.Const"() <{value = dense<[16.0, 64.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %inner = "tf.Sub"(%x, %a) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %outer = "tf.AddV2"(%inner, %b) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %outer : tensor<2xf32>
}

// CHECK-LABEL: func.func @constants_on_the_left(
// CHECK-NEXT: [[C:%.*]] = "tf.Const"() <{value = dense<3>
// CHECK-NEXT: [[Y:%.*]] = "tf.AddV2"(%arg0, [[C]])
// CHECK-NEXT: return [[Y]]
func.func @constants_on_the_left(%x: tensor<i32>) -> tensor<i32> {
  %a = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %b = "tf.Const"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32>
  %inner = "tf.AddV2"(%a, %x) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %outer = "tf.AddV2"(%b, %inner) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  return %outer : tensor<i32>
}

// CHECK-LABEL: func.func @float_overflow(
// CHECK: "tf.AddV2"
// CHECK-NEXT: "tf.AddV2"
func.func @float_overflow(%x: tensor<f16>) -> tensor<f16> {
  %a = "tf.Const"() <{value = dense<4.0e4> : tensor<f16>}> : () -> tensor<f16>
  %b = "tf.Const"() <{value = dense<4.0e4> : tensor<f16>}> : () -> tensor<f16>
  %inner = "tf.AddV2"(%x, %a) : (tensor<f16>, tensor<f16>) -> tensor<f16>
  %outer = "tf.AddV2"(%inner, %b) : (tensor<f16>, tensor<f16>) -> tensor<f16>
  return %outer : tensor<f16>
}

// CHECK-LABEL: func.func @integer_overflow(
// CHECK: "tf.AddV2"
// CHECK-NEXT: "tf.AddV2"
func.func @integer_overflow(%x: tensor<i8>) -> tensor<i8> {
  %a = "tf.Const"() <{value = dense<100> : tensor<i8>}> : () -> tensor<i8>
  %b = "tf.Const"() <{value = dense<100> : tensor<i8>}> : () -> tensor<i8>
  %inner = "tf.AddV2"(%x, %a) : (tensor<i8>, tensor<i8>) -> tensor<i8>
  %outer = "tf.AddV2"(%inner, %b) : (tensor<i8>, tensor<i8>) -> tensor<i8>
  return %outer : tensor<i8>
}

// CHECK-LABEL: func.func @constants_as_minuends(
// CHECK: "tf.Sub"
// CHECK-NEXT: "tf.Sub"
func.func @constants_as_minuends(%x: tensor<i32>) -> tensor<i32> {
  %a = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %b = "tf.Const"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32>
  %inner = "tf.Sub"(%a, %x) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %outer = "tf.Sub"(%b, %inner) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  return %outer : tensor<i32>
}

// CHECK-LABEL: func.func @only_constants(
// CHECK-NEXT: [[C:%.*]] = "tf.Const"() <{value = dense<4.000000e+00>
// CHECK-NEXT: return [[C]]
func.func @only_constants(%x: tensor<f32>) -> tensor<f32> {
  %a = "tf.Const"() <{value = dense<1.0> : tensor<f32>}> : () -> tensor<f32>
  %b = "tf.Const"() <{value = dense<2.0> : tensor<f32>}> : () -> tensor<f32>
  %inner = "tf.AddV2"(%a, %a) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  %outer = "tf.AddV2"(%inner, %b) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %outer : tensor<f32>
}

// One element of the sum would lose most of its digits.
// CHECK-LABEL: func.func @epsilon(
// CHECK: "tf.Sub"
// CHECK-NEXT: "tf.AddV2"
func.func @epsilon(%x: tensor<2xf32>) -> tensor<2xf32> {
  %a = "tf.Const"() <{value = dense<1.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %b = "tf.Const"() <{value = dense<[0.5, 1.0e-7]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %inner = "tf.Sub"(%x, %a) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %outer = "tf.AddV2"(%inner, %b) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %outer : tensor<2xf32>
}

// This rounds x to an integer.
// CHECK-LABEL: func.func @rounding_trick(
// CHECK: "tf.Sub"
// CHECK-NEXT: "tf.AddV2"
func.func @rounding_trick(%x: tensor<f32>) -> tensor<f32> {
  %a = "tf.Const"() <{value = dense<12582912.0> : tensor<f32>}> : () -> tensor<f32>
  %b = "tf.Const"() <{value = dense<12582912.0> : tensor<f32>}> : () -> tensor<f32>
  %inner = "tf.Sub"(%x, %a) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  %outer = "tf.AddV2"(%inner, %b) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %outer : tensor<f32>
}

// CHECK-LABEL: func.func @every_link_is_used(
// CHECK-DAG: [[TWO:%.*]] = "tf.Const"() <{value = dense<2>
// CHECK-DAG: [[THREE:%.*]] = "tf.Const"() <{value = dense<3>
// CHECK: "tf.AddV2"(%arg0, [[TWO]])
// CHECK-NEXT: "tf.AddV2"(%arg0, [[THREE]])
func.func @every_link_is_used(%x: tensor<i32>) -> (tensor<i32>, tensor<i32>, tensor<i32>) {
  %one = "tf.Const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %a = "tf.AddV2"(%x, %one) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %b = "tf.AddV2"(%a, %one) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %c = "tf.AddV2"(%b, %one) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  return %a, %b, %c : tensor<i32>, tensor<i32>, tensor<i32>
}
