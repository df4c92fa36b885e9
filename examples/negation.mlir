func.func @twice(%x: i32) -> i32 {
  %0 = "calc.neg"(%x) : (i32) -> i32
  %1 = "calc.neg"(%0) : (i32) -> i32
  return %1 : i32
}
