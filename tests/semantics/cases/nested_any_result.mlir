func.func @main(%a: i32, %b: i32, %f: f32, %g: f32) -> (i32, i32) {
  %s, %t = "kit.split"(%a) : (i32) -> (i32, i32)
  %x = "kit.flip"(%s) : (i32) -> i32
  %y = "kit.flip"(%t) : (i32) -> i32
  return %x, %y : i32, i32
}
