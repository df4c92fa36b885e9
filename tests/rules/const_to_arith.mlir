// RUN: drr opt --rules const-to-arith %s | FileCheck %s

// CHECK-LABEL: func.func @dense(
// CHECK-NEXT: [[C:%.*]] = {{"?}}arith.constant{{.*}}dense<[1, 2]> : tensor<2xi32>
// CHECK-NEXT: return [[C]]
func.func @dense() -> tensor<2xi32> {
  %c = "tf.Const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  return %c : tensor<2xi32>
}

// CHECK-LABEL: func.func @dynamic_shape(
// CHECK-NEXT: "tf.Const"
func.func @dynamic_shape() -> tensor<?xi32> {
  %c = "tf.Const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<?xi32>
  return %c : tensor<?xi32>
}

// CHECK-LABEL: func.func @serialized_tensor(
// CHECK-NEXT: "tf.Const"
func.func @serialized_tensor() -> tensor<!tf_type.variant> {
  %c = "tf.Const"() <{value = #tf_type<tensor_proto : "0x00"> : tensor<!tf_type.variant>}> : () -> tensor<!tf_type.variant>
  return %c : tensor<!tf_type.variant>
}

// CHECK-LABEL: func.func @unsigned(
// CHECK-NEXT: "tf.Const"
func.func @unsigned() -> tensor<2xui8> {
  %c = "tf.Const"() <{value = dense<[1, 2]> : tensor<2xui8>}> : () -> tensor<2xui8>
  return %c : tensor<2xui8>
}
