func.func @main(%a: i32, %b: i32, %f: f32, %g: f32) -> (i32, i32, i32) {
  %x = "kit.pack"(%a, %b) : (i32, i32) -> i32
  %y = "kit.pack"(%a, %f) : (i32, f32) -> i32
  %z = "kit.pack"() : () -> i32
  return %x, %y, %z : i32, i32, i32
}
