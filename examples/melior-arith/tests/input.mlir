func.func @integers(%x: i32, %y: i32) -> i32 {
  %c3 = arith.constant 3 : i32
  %c5 = arith.constant -5 : i32
  %0 = arith.addi %y, %x overflow<nsw> : i32
  %1 = arith.subi %0, %y : i32
  %2 = arith.muli %1, %c3 overflow<nsw> : i32
  %3 = arith.muli %2, %c5 overflow<nsw> : i32
  %4 = arith.cmpi slt, %3, %y : i32
  %5 = arith.select %4, %3, %y : i32
  %6 = arith.cmpi ult, %5, %x : i32
  %7 = arith.select %6, %5, %x : i32
  return %7 : i32
}
func.func @tensors(%x: tensor<?x4xf32>, %y: tensor<?x4xf32>, %flag: i1) -> tensor<?x4xf32> {
  %0 = arith.negf %y : tensor<?x4xf32>
  %1 = scf.if %flag -> tensor<?x4xf32> {
    %2 = arith.addf %x, %0 fastmath<nnan,ninf> : tensor<?x4xf32>
    scf.yield %2 : tensor<?x4xf32>
  } else {
    scf.yield %x : tensor<?x4xf32>
  }
  return %1 : tensor<?x4xf32>
}
