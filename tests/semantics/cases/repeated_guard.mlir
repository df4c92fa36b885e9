// with: no-verify
func.func @f(%i: i32, %f: f32) -> (i32, f32) {
  %0 = "d.xor"(%i, %i) : (i32, i32) -> i32
  %1 = "d.xor"(%f, %f) : (f32, f32) -> f32
  return %0, %1 : i32, f32
}
