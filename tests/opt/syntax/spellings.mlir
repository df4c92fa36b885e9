module {
  func.func @f(%arg0: tensor<2xf32>) {
    %0 = sdy.sharding_constraint %arg0 <@mesh, [{"x"}]> : tensor<2xf32>
    sdy.manual_computation(%arg0) in_shardings=[<@mesh, [{"x"}]>] out_shardings=[] manual_axes={"x", "y"} (%arg1: tensor<1xf32>) {
      sdy.return
    } : (tensor<2xf32>) -> ()
    return
  }
}
// -----
module {
  func.func @f(%arg0: tensor<2xf32>) {
    %0 = sdy.sharding_constraint %arg0 <@mesh,[{"x"}]> : tensor<2xf32>
    sdy.manual_computation(%arg0) in_shardings=[<@mesh,[{"x"}]>] out_shardings=[] manual_axes={"x","y"} (%arg1: tensor<1xf32>) {
      sdy.return
    } : (tensor<2xf32>) -> ()
    return
  }
}
