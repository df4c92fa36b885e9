#map = affine_map<(d0) -> (-d0 + 3, (d0 - 1) mod 4, d0 ceildiv 8)>
#set = affine_set<(d0)[s0] : (d0 - s0 >= 0, d0 == 0)>
#named = #demo.configuration<fast>
module {
  "demo.integers"() {a = -128 : i8, b = 255 : ui8, c = true, d = -1 : si1, e = -170141183460469231731687303715884105728 : i128, f = 1606938044258990275541962092341162602522202993782792835301375 : ui200, g = 7 : index, h = 0 : i0} : () -> ()
  "demo.floats"() {a = 5.000000e-01 : f32, b = 0.899999976 : f32, c = 1.17549435E-38 : f32, d = -0.000000e+00 : f64, e = 0x7FC00001 : f32, f = 0xFC00 : f16, g = 0x4CEB79A3 : f32, h = 1.7976931348623157E+308 : f64} : () -> ()
  "demo.wide_floats"() {a = 1.500000e+00 : f80, b = 0x3FFF0000000000000000000000000001 : f128, c = 1.000980e+00 : tf32} : () -> ()
  "demo.tiny_floats"() {a = 6.000000e+00 : f4E2M1FN, b = 4.480000e+02 : f8E4M3FN, c = 0x80 : f8E5M2FNUZ, d = 5.877470e-39 : f8E8M0FNU} : () -> ()
  "demo.strings"() {a = "", "needs quotes" = "\22\\\0A\00\FF\C3\A9", typed = "x" : !demo.string} : () -> ()
  "demo.containers"() {a = [1, 2 : i32, 5.000000e-01, 0x7FF0000000000000 : f64, unit, [], {}], b = {c, d = {e = i32}}, flag} : () -> ()
  "demo.arrays"() {a = array<i32>, b = array<i1: true, false>, c = array<i64: -1, 2>, d = array<f32: 1.000000e+00, 0x7F800000>} : () -> ()
  "demo.dense"() {a = dense<> : tensor<0x2xi32>, b = dense<7> : tensor<1000000x1000000xi64>, c = dense<[[1, 2], [3, -4]]> : vector<2x2xi4>, d = dense<[(1,2), (3,4)]> : tensor<2xcomplex<i8>>, e = dense<[true, false]> : tensor<2xi1>, f = dense<["a", "b>"]> : tensor<2x!demo.string>} : () -> ()
  "demo.sparse"() {a = sparse<[[0, 1], [1, 0]], [5, 6]> : tensor<2x2xi32>, b = sparse<> : tensor<3xf32>, c = sparse<1, "x"> : tensor<2x2x!demo.string>} : () -> ()
  "demo.resource"() {a = dense_resource<blob> : tensor<2xi32>} : () -> ()
  "demo.references"() {a = @f, b = @"a b"::@c::@d, c = distinct[0]<>, d = distinct[1]<1 : i8>} : () -> ()
  "demo.aliases"() {a = #map, b = #set, c = #named, d = #demo<mode on>, e = #demo.typed<1> : i32} : () -> ()
}

{-#
  dialect_resources: {
    builtin: {
      blob: "0x040000000100000002000000"
    }
  }
#-}
