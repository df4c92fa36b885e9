module {
  func.func @integers(%arg0: i32, %arg1: i32) -> i32 {
    %c-15_i32 = arith.constant -15 : i32
    %0 = arith.muli %arg0, %c-15_i32 : i32
    %1 = arith.minsi %0, %arg1 : i32
    %2 = arith.cmpi ult, %1, %arg0 : i32
    %3 = arith.select %2, %1, %arg0 : i32
    return %3 : i32
  }
  func.func @tensors(%arg0: tensor<?x4xf32>, %arg1: tensor<?x4xf32>, %arg2: i1) -> tensor<?x4xf32> {
    %0 = scf.if %arg2 -> (tensor<?x4xf32>) {
      %1 = arith.subf %arg0, %arg1 fastmath<nnan,ninf> : tensor<?x4xf32>
      scf.yield %1 : tensor<?x4xf32>
    } else {
      scf.yield %arg0 : tensor<?x4xf32>
    }
    return %0 : tensor<?x4xf32>
  }
}
