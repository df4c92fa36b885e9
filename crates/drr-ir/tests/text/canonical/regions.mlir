module {
  %0:2 = "test.pair"() <{inherent = 1 : i32}> {discardable} : () -> (i32, f32)
  "test.opaque_properties"() <"text"> : () -> ()
  "test.empty_properties"() <{}> : () -> ()
  "test.empty"() ({
  }, {
  ^bb0:
  }) : () -> ()
  "test.graph"() ({
    %1 = "test.node"(%2#1, %0#0) ({
      "test.use"(%1, %2#0) : (i1, i8) -> ()
    }) : (i16, i32) -> i1
    %2:2 = "test.node"(%1) : (i1) -> (i8, i16)
  }) : () -> ()
  "test.branches"() ({
  ^bb0(%arg0: i1):
    "test.jump"()[^bb2] : () -> ()
  ^bb1(%1: i32):
    "test.stop"(%1, %2) : (i32, i32) -> ()
  ^bb2:
    %2 = "test.make"() : () -> i32
    "test.branch"(%arg0, %2)[^bb1, ^bb2] : (i1, i32) -> ()
  }) : () -> ()
}
