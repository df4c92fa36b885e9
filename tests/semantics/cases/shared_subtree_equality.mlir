func.func @main(%a: i32, %b: i32, %f: f32, %g: f32) -> (i32, i32, i32, i32) {
  %p = "kit.mix"(%a, %a) : (i32, i32) -> i32
  %q = "kit.mix"(%a, %b) : (i32, i32) -> i32
  %w = "kit.flip"(%p) : (i32) -> i32
  %x = "kit.spin"(%p) : (i32) -> i32
  %y = "kit.flip"(%q) : (i32) -> i32
  %z = "kit.spin"(%q) : (i32) -> i32
  return %w, %x, %y, %z : i32, i32, i32, i32
}
