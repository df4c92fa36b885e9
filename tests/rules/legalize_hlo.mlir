// RUN: drr opt --rules legalize-hlo %s | FileCheck %s

// CHECK-LABEL: func.func @bools(
// CHECK-NEXT: [[ONCE:%.*]] = "tf.LogicalNot"(%arg0)
// CHECK-NEXT: "tf.LogicalNot"([[ONCE]])
func.func @bools(%x: tensor<?xi1>) -> tensor<?xi1> {
  %once = "mhlo.not"(%x) : (tensor<?xi1>) -> tensor<?xi1>
  %twice = "stablehlo.not"(%once) : (tensor<?xi1>) -> tensor<?xi1>
  return %twice : tensor<?xi1>
}

// CHECK-LABEL: func.func @integers(
// CHECK-DAG: [[I8:%.*]] = "tf.Const"() <{value = dense<-1> : tensor<i8>}>
// CHECK-DAG: [[UI64:%.*]] = "tf.Const"() <{value = dense<18446744073709551615> : tensor<ui64>}>
// CHECK: "tf.BitwiseXor"(%arg0, [[I8]])
// CHECK-NEXT: "tf.BitwiseXor"(%arg1, [[UI64]])
func.func @integers(%a: tensor<2xi8>, %b: tensor<ui64>) -> (tensor<2xi8>, tensor<ui64>) {
  %not_a = "mhlo.not"(%a) : (tensor<2xi8>) -> tensor<2xi8>
  %not_b = "stablehlo.not"(%b) : (tensor<ui64>) -> tensor<ui64>
  return %not_a, %not_b : tensor<2xi8>, tensor<ui64>
}

// CHECK-LABEL: func.func @no_kernel_for_four_bits(
// CHECK-NEXT: "stablehlo.not"
func.func @no_kernel_for_four_bits(%x: tensor<2xi4>) -> tensor<2xi4> {
  %y = "stablehlo.not"(%x) : (tensor<2xi4>) -> tensor<2xi4>
  return %y : tensor<2xi4>
}
