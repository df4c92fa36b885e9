// The ops and values that probes take. Each op has an `id`, and each block argument a type of its own.
module {
"u.outer"() ({
^entry(%argument: tensor<*xf16>, %condition: i1):
  %source = "u.source"() {id = 1} : () -> i32 loc("1")
  %zero = "t.const"() <{value = 0 : i32}> {id = 2} : () -> i32 loc("2")
  %one = "t.const"() <{value = 1 : index}> {id = 3} : () -> index loc("3")
  %true = "t.const"() <{value = true}> {id = 4} : () -> i1
  %ones = "t.const"() <{value = dense<1.0> : tensor<2xf32>}> {id = 5} : () -> tensor<2xf32> loc("5")
  %zeros = "t.const"() <{value = dense<0> : tensor<2xi8>}> {id = 6} : () -> tensor<2xi8> loc("6")
  %unranked = "t.const"() <{value = dense<0> : tensor<2xi8>}> {id = 7} : () -> tensor<*xi8> loc("7")
  %mistyped = "t.const"() <{value = 1.0 : f32}> {id = 8} : () -> i32 loc("8")
  %byte = "t.const"() <{value = 255 : ui8}> {id = 9} : () -> ui8 loc("9")
  %wide = "t.const"() <{value = 18446744073709551616 : i128}> {id = 10} : () -> i128 loc("10")
  %sum = "t.add"(%source, %zero) <{cost = 2 : i32}> {id = 11, note = "kept"} : (i32, i32) -> i32 loc("11")
  %twice = "t.add"(%sum, %sum) <{cost = 5 : i32, delay = 1 : i32}> {id = 12} : (i32, i32) -> i32 loc("12")
  %loaded = "t.load"(%argument) {id = 13} : (tensor<*xf16>) -> i32 loc("13")
  %parts:3 = "t.split"(%ones) {id = 14} : (tensor<2xf32>) -> (f32, f16, f64) loc("14")
  %full = "t.pack"(%source, %sum, %one, %parts#1) <{axis = -2 : i32, is_dense, label = "full", operandSegmentSizes = array<i32: 2, 1, 1>}> {id = 15} : (i32, i32, index, f16) -> tensor<?xi32> loc("15")
  %bare = "t.pack"(%parts#0) <{axis = 0 : i32, operandSegmentSizes = array<i32: 0, 0, 1>}> {id = 16} : (f32) -> none loc("16")
  "t.scope"() ({
    "u.held"() {id = 22} : () -> () loc("22")
  }) {id = 21} : () -> () loc("21")
  "u.inner"(%twice) ({
    "u.root"(%argument, %condition, %zero) {id = 0, value = 1 : i32} : (tensor<*xf16>, i1, i32) -> () loc("0")
  }, {
  }) {id = 17} : (i32) -> () loc("17")
  "u.branch"(%condition) [^exit, ^exit] {id = 18} : (i1) -> () loc("18")
^exit:
  "u.end"() {id = 19} : () -> () loc("19")
}) {id = 20} : () -> () loc("20")
}
