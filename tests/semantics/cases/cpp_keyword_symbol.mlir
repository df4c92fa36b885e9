func.func @main(%a: i32, %b: i32, %f: f32, %g: f32) -> (i32) {
  %x = "kit.mix"(%a, %b) : (i32, i32) -> i32
  return %x : i32
}
