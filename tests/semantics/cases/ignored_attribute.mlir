func.func @main(%a: i32, %b: i32, %f: f32, %g: f32) -> (i32, i32) {
  %s = "kit.scale"(%a) <{factor = 2 : i32}> : (i32) -> i32
  %x = "kit.mix"(%a, %s) : (i32, i32) -> i32
  %y = "kit.mix"(%b, %s) : (i32, i32) -> i32
  return %x, %y : i32, i32
}
