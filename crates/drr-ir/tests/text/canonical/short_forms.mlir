module @outer attributes {test.version = 3 : i32} {
  func.func private @declared(i32 {test.first}, f32) -> ((i1) -> i1)
  func.func @pair(%arg0: i32 {test.name = "x"}, %arg1: f32) -> (i32, f32 {test.second}) attributes {no_inline, test.entry} {
    %0 = arith.constant {test.note} dense<1> : tensor<2xi32>
    %1 = arith.constant true
    %2:2 = call @pair(%arg0, %arg1) {test.tail} : (i32, f32) -> (i32, f32)
    "test.wrap"() ({
      func.call @"with space"() : () -> ()
      builtin.module {
      }
      "test.stop"() : () -> ()
    }) : () -> ()
    return {test.last} %2#0, %2#1 : i32, f32
  }
  func.func nested @"with space"() {
    "test.jump"()[^bb1] : () -> ()
  ^bb1:
    return
  }
  module {
    func.func @inner(%arg0: i1) -> i1 {
      return %arg0 : i1
    }
  }
}
