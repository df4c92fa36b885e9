module {
  func.func @f(%arg0: f32, %arg1: index, %arg2: memref<?xf32>) {
    %0 = complex.create %arg0, %arg0 : complex<f32>
    %1 = complex.abs %0 fastmath<fast> : complex<f32>
    %2 = index.cmp slt(%arg1, %arg1)
    %3 = index.constant 7
    %4 = ub.poison : i32
    %5 = math.fma %arg0, %arg0, %arg0 : f32
    %6 = memref.load %arg2[%arg1] : memref<?xf32>
    %7:2 = memref.distinct_objects %arg2, %arg2 : memref<?xf32>, memref<?xf32>
    %8 = tensor.splat %arg0[%arg1] : tensor<?xf32>
    return
  }
}
