module {
  memref.global @table : memref<2xi32> = dense<[1, 2]>
  memref.global @later : memref<f32> = uninitialized
  memref.global @elsewhere : memref<4xf32>
  func.func @access(%arg0: memref<4x8xf32>, %arg1: memref<1xi32>, %arg2: index) {
    %0 = memref.transpose %arg0 (d0, d1) -> (d1, d0) {demo.note} : memref<4x8xf32> to memref<8x4xf32, strided<[1, 8]>>
    memref.prefetch %arg0[%arg2, %arg2], write, locality<2>, data : memref<4x8xf32>
    memref.dma_start %arg0[%arg2, %arg2], %arg0[%arg2, %arg2], %arg2, %arg1[%arg2] : memref<4x8xf32>, memref<4x8xf32>, memref<1xi32>
    memref.dma_start %arg0[%arg2, %arg2], %arg0[%arg2, %arg2], %arg2, %arg1[%arg2], %arg2, %arg2 : memref<4x8xf32>, memref<4x8xf32>, memref<1xi32>
    %1 = memref.generic_atomic_rmw %arg0[%arg2, %arg2] : memref<4x8xf32> {
    ^bb0(%arg3: f32):
      memref.atomic_yield %arg3 : f32
    }
    memref.alloca_scope {
    }
    %2 = memref.alloca_scope -> (index) {
      memref.alloca_scope.return %arg2 : index
    }
    return
  }
}
