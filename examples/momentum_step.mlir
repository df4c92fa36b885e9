// One step of training a linear model, y = x * weights, on squared error with momentum.

!weights = tensor<!tf_type.resource<tensor<3x1xf32>>>

func.func @train(%x: tensor<8x3xf32>, %y: tensor<8x1xf32>, %weights: !weights, %velocity: !weights) {
  %lr = "tf.Const"() <{value = dense<0.125> : tensor<f32>}> : () -> tensor<f32>
  %momentum = "tf.Const"() <{value = dense<0.875> : tensor<f32>}> : () -> tensor<f32>
  %w = "tf.ReadVariableOp"(%weights) : (!weights) -> tensor<3x1xf32>
  %guess = "tf.MatMul"(%x, %w) : (tensor<8x3xf32>, tensor<3x1xf32>) -> tensor<8x1xf32>
  %error = "tf.Sub"(%guess, %y) : (tensor<8x1xf32>, tensor<8x1xf32>) -> tensor<8x1xf32>
  %grad = "tf.MatMul"(%x, %error) <{transpose_a = true}> : (tensor<8x3xf32>, tensor<8x1xf32>) -> tensor<3x1xf32>
  "tf.ResourceApplyMomentum"(%weights, %velocity, %lr, %grad, %momentum) <{use_nesterov = false}>
    : (!weights, !weights, tensor<f32>, tensor<3x1xf32>, tensor<f32>) -> ()
  return
}
