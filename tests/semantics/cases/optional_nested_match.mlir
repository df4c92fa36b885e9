func.func @main(%a: i32, %b: i32, %f: f32, %g: f32) -> (i32, i32, i32) {
  %p = "kit.flip"(%b) : (i32) -> i32
  %x = "kit.shift"(%a, %p) : (i32, i32) -> i32
  %y = "kit.shift"(%a) : (i32) -> i32
  %z = "kit.shift"(%a, %b) : (i32, i32) -> i32
  return %x, %y, %z : i32, i32, i32
}
