module {
  func.func @increment(%arg0: tensor<!tf_type.resource<tensor<f32>>>, %arg1: tensor<f32>) {
    "tf.AssignAddVariableOp"(%arg0, %arg1) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
    return
  }
}
