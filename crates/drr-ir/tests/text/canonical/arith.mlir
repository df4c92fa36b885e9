module {
  func.func @integers(%arg0: i32, %arg1: i32, %arg2: vector<2xi8>) {
    %0 = arith.addi %arg0, %arg1 : i32
    %1 = arith.muli %arg0, %arg1 overflow<nsw, nuw> {demo.note} : i32
    %2 = arith.divsi %arg0, %arg1 exact : i32
    %3:2 = arith.addui_extended %arg0, %arg1 : i32, i1
    %4:2 = arith.mulsi_extended %arg0, %arg1 : i32
    %5 = arith.cmpi ult, %arg2, %arg2 : vector<2xi8>
    %6 = arith.select %5, %arg2, %arg2 : vector<2xi1>, vector<2xi8>
    %7 = arith.select %3#1, %arg2, %arg2 {demo.note} : vector<2xi8>
    %8 = arith.trunci %arg0 overflow<nsw> : i32 to i8
    %9 = arith.index_cast %arg0 : i32 to index
    %10:2 = builtin.unrealized_conversion_cast %arg0, %arg1 : i32, i32 to f32, i8 {demo.note}
    %11 = builtin.unrealized_conversion_cast to i8
    return
  }
  func.func @floats(%arg0: f32, %arg1: tensor<?xf32>) {
    %0 = arith.addf %arg0, %arg0 fastmath<nnan,ninf> : f32
    %1 = arith.negf %arg1 fastmath<fast> : tensor<?xf32>
    %2 = arith.cmpf false, %arg1, %arg1 : tensor<?xf32>
    %3 = arith.truncf %arg0 toward_zero fastmath<contract> : f32 to bf16
    %4 = arith.extf %arg0 : f32 to f64
    %5 = constant @floats : (f32, tensor<?xf32>) -> ()
    call_indirect %5(%arg0, %arg1) : (f32, tensor<?xf32>) -> ()
    return
  }
}
