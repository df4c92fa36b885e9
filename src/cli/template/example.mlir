func.func @example(%a: i32, %b: i32) -> i32 {
  %0 = "calc.neg"(%a) : (i32) -> i32
  %1 = "calc.neg"(%0) : (i32) -> i32
  %2 = "calc.neg"(%b) : (i32) -> i32
  %3 = "calc.add"(%2, %1) : (i32, i32) -> i32
  return %3 : i32
}
