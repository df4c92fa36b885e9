#map = affine_map<(d0, d1)[s0] -> (d0 * 4 + s0, d1 floordiv 2)>
module {
  %0:8 = "demo.integers"() : () -> (i0, i1, si8, ui64, i999, i16777215, index, none)
  %1:11 = "demo.tiny_floats"() : () -> (f4E2M1FN, f6E2M3FN, f6E3M2FN, f8E3M4, f8E4M3, f8E4M3FN, f8E4M3FNUZ, f8E4M3B11FNUZ, f8E5M2, f8E5M2FNUZ, f8E8M0FNU)
  %2:7 = "demo.floats"() : () -> (bf16, f16, tf32, f32, f64, f80, f128)
  %3:5 = "demo.tensors"() : () -> (tensor<f32>, tensor<0x4x?xcomplex<f64>>, tensor<*xi1>, tensor<4xf32, "encoding">, tensor<2xvector<2xindex>>)
  %4:3 = "demo.vectors"() : () -> (vector<f32>, vector<2x[4]xi8>, vector<[1]x[2]xf16>)
  %5:6 = "demo.memrefs"() : () -> (memref<f32>, memref<?x4xf32, #map>, memref<4xf32, strided<[-1], offset: ?>, 3>, memref<*xi8, "shared">, memref<2xmemref<2xi1>, 1 : i32>, memref<2xf32, #gpu.address_space<global>>)
  %6:4 = "demo.aggregates"() : () -> (tuple<>, tuple<i1, tuple<f32>>, () -> (), (i1, (i2) -> i3) -> ((i4) -> i5))
  %7 = "demo.function"(%6#2) : (() -> ()) -> ((i1) -> (i1, i1))
  %8:5 = "demo.dialects"() : () -> (!demo.plain, !demo.arrow<(i32) -> i32>, !demo<"any > text">, !demo<two words>, tensor<!demo.nested<[{a = <1>}]>>)
}
