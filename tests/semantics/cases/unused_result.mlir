func.func @main(%a: i32, %b: i32, %f: f32, %g: f32) -> (i32, i32, i32) {
  %x, %s = "kit.split"(%a) : (i32) -> (i32, i32)
  %y, %z = "kit.split"(%b) : (i32) -> (i32, i32)
  return %x, %y, %z : i32, i32, i32
}
