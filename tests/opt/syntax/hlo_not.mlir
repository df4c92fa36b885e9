module {
  func.func @f(%arg0: tensor<i32>) {
    %0 = stablehlo.not %arg0 : tensor<i32>
    %1 = mhlo.not %arg0 : (tensor<i32>) -> tensor<*xi32>
    return
  }
}
