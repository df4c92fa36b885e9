func.func @f(%x: i32) -> i32 {
  %0 = "d.a"(%x) : (i32) -> i32
  return %0 : i32
}
