func.func @main(%a: i32, %b: i32, %f: f32, %g: f32) -> (i32, i32, i32) {
  %x = "kit.trio"(%a, %b, %b) : (i32, i32, i32) -> i32
  %y = "kit.trio"(%a, %b, %a) : (i32, i32, i32) -> i32
  %z = "kit.trio"(%a, %b, %f) : (i32, i32, f32) -> i32
  return %x, %y, %z : i32, i32, i32
}
