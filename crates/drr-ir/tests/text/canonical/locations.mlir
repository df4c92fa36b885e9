#loc = loc("model.py":3:4)
#loc1 = loc(callsite("layer"(#loc) at "main.py":1:1 to 2:9))
module {
  func.func @f(%arg0: i32 loc("argument")) {
    "demo.block"() ({
    ^bb0(%arg1: i1 loc(#loc)):
      "demo.range"() : () -> () loc("a.py":1:2 to :7)
    }) {origin = loc("attribute")} : () -> () loc(fused<"why">[#loc, "b"])
    return loc(unknown)
  } loc(#loc1)
} loc("whole")
