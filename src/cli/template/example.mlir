func.func @example(%a: i32, %b: i32) -> (i32, i32) {
  %0 = "calc.neg"(%a) : (i32) -> i32
  %1 = "calc.neg"(%0) : (i32) -> i32
  %2 = "calc.add"(%0, %b) : (i32, i32) -> i32
  return %1, %2 : i32, i32
}
