func.func @main(%a: i32, %b: i32, %f: f32, %g: f32) -> (i32, i32, i32) {
  %p = "kit.flip"(%a) : (i32) -> i32
  %q = "kit.blend"(%b, %p) : (i32, i32) -> i32
  %x = "kit.mix"(%f, %q) : (f32, i32) -> i32
  %r = "kit.blend"(%p, %b) : (i32, i32) -> i32
  %y = "kit.mix"(%r, %g) : (i32, f32) -> i32
  %s = "kit.blend"(%a, %b) : (i32, i32) -> i32
  %z = "kit.mix"(%s, %f) : (i32, f32) -> i32
  return %x, %y, %z : i32, i32, i32
}
