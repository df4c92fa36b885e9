func.func @f(%x: tensor<2x!quant.uniform<i8:f32, 0.5>>) {
  "d.use"(%x) : (tensor<2x!quant.uniform<i8:f32,0.5>>) -> ()
  return
}
// -----
!t = tensor<4xf32>
func.func @f(%r: tensor<!tf_type.resource<!t>>, %a: !t) {
  "tf.AssignAddVariableOp"(%r, %a) : (tensor<!tf_type.resource<tensor<4xf32>>>, !t) -> ()
  return
}
// -----
"d.cst"() {value = dense<7> : !spirv.arm.tensor<4xi32>} : () -> ()
