func.func @main(%a: i32, %b: i32, %f: f32, %g: f32) -> (i32, i32) {
  %p = "kit.flip"(%a) : (i32) -> i32
  %x = "kit.mix"(%p, %b) : (i32, i32) -> i32
  %y = "kit.mix"(%f, %p) : (f32, i32) -> i32
  return %x, %y : i32, i32
}
