func.func @main(%a: i32, %b: i32, %f: f32, %g: f32) -> (i32, i32, i32) {
  %x = "kit.mix"(%a, %a) : (i32, i32) -> i32
  %y = "kit.mix"(%a, %b) : (i32, i32) -> i32
  %z = "kit.mix"(%f, %f) : (f32, f32) -> i32
  return %x, %y, %z : i32, i32, i32
}
