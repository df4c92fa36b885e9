module {
  %0:2 = "demo.pair"() <{inherent = 1 : i32}> {discardable} : () -> (i32, f32)
  "demo.opaque_properties"() <"text"> : () -> ()
  "demo.empty_properties"() <{}> : () -> ()
  "demo.empty"() ({
  }, {
  ^bb0:
  }) : () -> ()
  "demo.graph"() ({
    %1 = "demo.node"(%2#1, %0#0) ({
      "demo.use"(%1, %2#0) : (i1, i8) -> ()
    }) : (i16, i32) -> i1
    %2:2 = "demo.node"(%1) : (i1) -> (i8, i16)
  }) : () -> ()
  "demo.branches"() ({
  ^bb0(%arg0: i1):
    "demo.jump"()[^bb2] : () -> ()
  ^bb1(%1: i32):
    "demo.stop"(%1, %2) : (i32, i32) -> ()
  ^bb2:
    %2 = "demo.make"() : () -> i32
    "demo.branch"(%arg0, %2)[^bb1, ^bb2] : (i1, i32) -> ()
  }) : () -> ()
}
