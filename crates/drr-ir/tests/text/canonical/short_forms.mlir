module @outer attributes {demo.version = 3 : i32} {
  func.func private @declared(i32 {demo.first}, f32) -> ((i1) -> i1)
  func.func @pair(%arg0: i32 {demo.name = "x"}, %arg1: f32) -> (i32, f32 {demo.second}) attributes {demo.entry, no_inline} {
    %0 = arith.constant {demo.note} dense<1> : tensor<2xi32>
    %1 = arith.constant true
    %2:2 = call @pair(%arg0, %arg1) {demo.tail} : (i32, f32) -> (i32, f32)
    "demo.wrap"() ({
      builtin.module {
      }
      "demo.stop"() : () -> ()
    }) : () -> ()
    return {demo.last} %2#0, %2#1 : i32, f32
  }
  func.func nested @"with space"() {
    "demo.jump"()[^bb1] : () -> ()
  ^bb1:
    return
  }
  module {
    func.func @inner(%arg0: i1) -> i1 {
      return %arg0 : i1
    }
  }
}
