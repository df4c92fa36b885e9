func.func @main(%a: i32, %b: i32, %f: f32, %g: f32) -> (i32, i32) {
  %p = "kit.scale"(%a) <{factor = 2 : i32}> : (i32) -> i32
  %q = "kit.scale"(%b) <{factor = 2 : i32}> : (i32) -> i32
  %r = "kit.scale"(%b) <{factor = 3 : i32}> : (i32) -> i32
  %x = "kit.mix"(%p, %q) : (i32, i32) -> i32
  %y = "kit.mix"(%p, %r) : (i32, i32) -> i32
  return %x, %y : i32, i32
}
