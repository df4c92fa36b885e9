func.func @main(%a: i32, %b: i32, %f: f32, %g: f32) -> (i32, i32, i32) {
  %p = "kit.pack"(%a, %b) : (i32, i32) -> i32
  %q = "kit.bundle"(%a, %b) : (i32, i32) -> i32
  %r = "kit.bundle"(%a) : (i32) -> i32
  %s = "kit.bundle"(%a, %a) : (i32, i32) -> i32
  %x = "kit.mix"(%p, %q) : (i32, i32) -> i32
  %y = "kit.mix"(%p, %r) : (i32, i32) -> i32
  %z = "kit.mix"(%p, %s) : (i32, i32) -> i32
  return %x, %y, %z : i32, i32, i32
}
