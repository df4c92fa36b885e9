func.func @main(%a: i32, %b: i32, %f: f32, %g: f32) -> (i32, i32) {
  %x = "kit.hop"(%a) : (i32) -> i32
  %y = "kit.hop"(%b) <{stride = 9 : i32}> : (i32) -> i32
  return %x, %y : i32, i32
}
