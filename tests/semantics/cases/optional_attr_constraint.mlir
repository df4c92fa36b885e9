func.func @main(%a: i32, %b: i32, %f: f32, %g: f32) -> (i32, i32, i32) {
  %x = "kit.hint"(%a) : (i32) -> i32
  %y = "kit.hint"(%a) <{level = 3 : i32}> : (i32) -> i32
  %z = "kit.hint"(%a) <{level = 4 : i32}> : (i32) -> i32
  return %x, %y, %z : i32, i32, i32
}
