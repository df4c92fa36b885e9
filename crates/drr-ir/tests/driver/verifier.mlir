func.func @f(%x: i64, %d: f64, %t: tensor<2x3xf32>, %row: tensor<3xf32>, %any: tensor<?x3xf32>, %two: tensor<2xf32>) {
  %0 = "t.a"(%x) : (i64) -> i64
  %1 = "t.a"(%x, %x) : (i64, i64) -> i64 // `t.a` needs 1 operand, but has 2
  "t.a"(%x) : (i64) -> () // `t.a` needs 1 result, but has 0
  %2 = "t.add"(%x, %d) : (i64, f64) -> i64 // `t.add` needs operand `y` to be anything but f64, but it is f64
  %3 = "t.const"() : () -> i64 // `t.const` needs the attribute `value`
  %4 = "t.const"() <{value = "one"}> : () -> i64 // `t.const` needs attribute `value` to be an integer, but it is "one"
  %5 = "t.scope"() : () -> i64 // `t.scope` needs 1 region, but has 0
  %6 = "t.a"(%x) {broken} : (i64) -> i64 // `t.a` breaks the constraint that it is whole
  %7 = "t.pack"(%x, %x) <{operandSegmentSizes = array<i32: 1, 1>}> : (i64, i64) -> i64
  %8 = "t.pack"(%x) : (i64) -> i64 // `t.pack` needs `operandSegmentSizes` to divide its 1 operand among its 2 declared ones, but it is missing
  %9 = "t.pack"(%x, %x) <{operandSegmentSizes = array<i32: 2, 0>}> : (i64, i64) -> i64 // `t.pack` needs `operandSegmentSizes` to divide its 2 operands among its 2 declared ones, but it is array<i32: 2, 0>
  %10 = "t.pack"(%x) <{operandSegmentSizes = array<i32: -1, 2>}> : (i64) -> i64 // `t.pack` needs `operandSegmentSizes` to divide its 1 operand among its 2 declared ones, but it is array<i32: -1, 2>
  %11 = "t.c"(%t) : (tensor<2x3xf32>) -> tensor<?x3xf32>
  %12 = "t.c"(%t) : (tensor<2x3xf32>) -> tensor<*xf32>
  %13 = "t.c"(%row) : (tensor<3xf32>) -> tensor<2xf32> // `t.c` needs operands and results of one type, but has tensor<3xf32>, tensor<2xf32>
  %14 = "t.c"(%row) : (tensor<3xf32>) -> f32 // `t.c` needs operands and results of one type, but has tensor<3xf32>, f32
  %15 = "t.sub"(%any, %row) : (tensor<?x3xf32>, tensor<3xf32>) -> tensor<5x3xf32>
  %16 = "t.sub"(%t, %two) : (tensor<2x3xf32>, tensor<2xf32>) -> tensor<*xf32> // `t.sub` needs operands that broadcast to its result, but has (tensor<2x3xf32>, tensor<2xf32>) -> tensor<*xf32>
  %17 = "t.sub"(%t, %row) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<3xf32> // `t.sub` needs operands that broadcast to its result, but has (tensor<2x3xf32>, tensor<3xf32>) -> tensor<3xf32>
  "u.unknown"(%d) : (f64) -> ()
  return
}
func.func @returns(%x: i64) -> i32 {
  return %x : i64 // `func.return` gives (i64), but its function returns (i32)
}
func.func @blocks(%x: i64) {
  "u.branch"()[^left, ^right] : () -> ()
^left:
  %0 = "t.a"(%x) : (i64) -> i64
  "cf.br"(%0)[^join] : (i64) -> () // `cf.br` gives (i64), but its successors take (i32)
^right:
  "u.jump"()[^left] : () -> () // `u.jump` must be the last op of its block
  "u.jump"()[^join] : () -> ()
^join(%y: i32):
  %1 = "t.a"(%0) : (i64) -> i64 // `t.a` is not dominated by its operand #0
  return
^unreachable:
  "u.use"(%1) : (i64) -> ()
  %2 = "t.a"(%x) : (i64) -> i64 // `t.a` ends its block, but is not a terminator
}
