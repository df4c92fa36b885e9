func.func @main(%a: i32, %b: i32, %f: f32, %g: f32) -> (i32) {
  %c = "kit.lit"() <{num = 1 : i32}> : () -> i32
  %d = "kit.lit"() <{num = 2 : i32}> : () -> i32
  %e = "kit.lit"() <{num = 3 : i32}> : () -> i32
  %m = "kit.mix"(%e, %c) : (i32, i32) -> i32
  %x = "kit.mix"(%m, %d) : (i32, i32) -> i32
  return %x : i32
}
