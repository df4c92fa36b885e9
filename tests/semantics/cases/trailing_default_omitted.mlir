func.func @main(%a: i32, %b: i32, %f: f32, %g: f32) -> (i32, i32, i32) {
  %p = "kit.flip"(%a) : (i32) -> i32
  %x = "kit.step"(%p) : (i32) -> i32
  %y = "kit.step"(%p) <{stride = 1 : i32}> : (i32) -> i32
  %z = "kit.step"(%p) <{stride = 5 : i32}> : (i32) -> i32
  return %x, %y, %z : i32, i32, i32
}
