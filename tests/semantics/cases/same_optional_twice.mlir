func.func @main(%a: i32, %b: i32, %f: f32, %g: f32) -> (i32, i32, i32, i32) {
  %p = "kit.shift"(%a) : (i32) -> i32
  %q = "kit.slide"(%b) : (i32) -> i32
  %r = "kit.shift"(%a, %f) : (i32, f32) -> i32
  %s = "kit.slide"(%b, %f) : (i32, f32) -> i32
  %t = "kit.slide"(%b, %g) : (i32, f32) -> i32
  %v = "kit.mix"(%p, %q) : (i32, i32) -> i32
  %w = "kit.mix"(%r, %s) : (i32, i32) -> i32
  %x = "kit.mix"(%p, %s) : (i32, i32) -> i32
  %y = "kit.mix"(%r, %t) : (i32, i32) -> i32
  return %v, %w, %x, %y : i32, i32, i32, i32
}
