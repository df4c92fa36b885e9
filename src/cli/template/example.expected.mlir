module {
  func.func @example(%arg0: i32, %arg1: i32) -> (i32, i32) {
    %0 = "calc.sub"(%arg1, %arg0) : (i32, i32) -> i32
    return %arg0, %0 : i32, i32
  }
}
