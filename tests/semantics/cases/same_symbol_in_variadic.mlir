func.func @main(%a: i32, %b: i32, %f: f32, %g: f32) -> (i32, i32, i32) {
  %x = "kit.pack"(%a, %a) : (i32, i32) -> i32
  %y = "kit.pack"(%a, %b) : (i32, i32) -> i32
  %z = "kit.pack"(%a, %a, %a) : (i32, i32, i32) -> i32
  return %x, %y, %z : i32, i32, i32
}
