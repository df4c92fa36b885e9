func.func @main(%a: i32, %b: i32, %f: f32, %g: f32) -> (i32) {
  %s = "kit.spin"(%a) : (i32) -> i32 loc("inner")
  %x = "kit.flip"(%s) : (i32) -> i32 loc("outer")
  return %x : i32
}
