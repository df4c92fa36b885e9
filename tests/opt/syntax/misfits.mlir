module {
  func.func @f(%arg0: tensor<2xf32>, %arg1: memref<2xf32>, %arg2: index) {
    %0 = "stablehlo.constant"() <{value = dense<1> : tensor<2xi32>}> : () -> tensor<?xi32>
    %1 = "stablehlo.tuple"(%arg0) : (tensor<2xf32>) -> tuple<>
    %2 = "stablehlo.slice"(%arg0) <{limit_indices = array<i64: 1>, start_indices = array<i64>, strides = array<i64: 1>}> : (tensor<2xf32>) -> tensor<1xf32>
    %3 = "stablehlo.dot_general"(%arg0, %arg0) <{dot_dimension_numbers = #stablehlo.dot<other = [0]>}> : (tensor<2xf32>, tensor<2xf32>) -> tensor<f32>
    %4 = "stablehlo.while"(%arg0) ({
    ^bb0(%arg3: tensor<?xf32>):
      stablehlo.return
    }, {
    ^bb0(%arg3: tensor<2xf32>):
      stablehlo.return
    }) : (tensor<2xf32>) -> tensor<2xf32>
    %5 = "stablehlo.dot_general"(%arg0, %arg0) <{algorithm = #stablehlo.dot_algorithm<bf16>, dot_dimension_numbers = #stablehlo.dot<>}> : (tensor<2xf32>, tensor<2xf32>) -> tensor<f32>
    "memref.prefetch"(%arg1, %arg2) <{isDataCache = true, isWrite = true, localityHint = 1 : i32}> {demo.note} : (memref<2xf32>, index) -> ()
    "memref.alloca_scope"() ({
      "demo.other_end"() : () -> ()
    }) : () -> ()
    "scf.for"(%arg2, %arg2, %arg2) ({
    ^bb0(%arg3: i32):
      scf.yield
    }) : (index, index, index) -> ()
    return
  }
}
