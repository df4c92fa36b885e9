func.func @main(%a: i32, %f: f32, %g: f32) -> i32 {
  %x = "kit.pick"(%a, %f, %g) {step = 3 : i32} : (i32, f32, f32) -> i32
  return %x : i32
}
