func.func @main(%a: i32, %b: i32, %f: f32, %g: f32) -> (i32, f32) {
  %x, %y = "kit.split"(%a) : (i32) -> (i32, f32)
  return %x, %y : i32, f32
}
