module {
  func.func @slices(%arg0: tensor<8x?xf32>, %arg1: f32, %arg2: index) {
    %0 = tensor.extract_slice %arg0[0, %arg2] [4, %arg2] [2, 1] : tensor<8x?xf32> to tensor<4x?xf32>
    %1 = tensor.from_elements %arg1, %arg1 : tensor<1x2xf32>
    %2 = math.isnan %arg0 : tensor<8x?xf32>
    return
  }
}
