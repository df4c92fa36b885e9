// A constant leaves a known region, but neither an isolated nor an unknown one.
// with:
func.func @f(%x: i64) {
  %s = "t.scope"() ({
    %c = "t.const"() <{value = 1}> : () -> i64
    "t.yield"(%c) : (i64) -> ()
  }) : () -> i64
  %i = "t.island"() ({
    "u.use"() : () -> ()
    %d = "t.const"() <{value = 1}> : () -> i64
    "t.yield"(%d) : (i64) -> ()
  }) : () -> i64
  %u = "u.loop"() ({
    "u.use"() : () -> ()
    %e = "t.const"() <{value = 1}> : () -> i64
    "u.use"(%e) : (i64) -> ()
  }) : () -> i64
  %f = "t.const"() <{value = 1}> : () -> i64
  "u.use"(%s, %i, %u, %f) : (i64, i64, i64, i64) -> ()
}
// becomes
func.func @f(%x: i64) {
  %c = "t.const"() <{value = 1}> : () -> i64
  %s = "t.scope"() ({
    "t.yield"(%c) : (i64) -> ()
  }) : () -> i64
  %i = "t.island"() ({
    %d = "t.const"() <{value = 1}> : () -> i64
    "u.use"() : () -> ()
    "t.yield"(%d) : (i64) -> ()
  }) : () -> i64
  %u = "u.loop"() ({
    %e = "t.const"() <{value = 1}> : () -> i64
    "u.use"() : () -> ()
    "u.use"(%e) : (i64) -> ()
  }) : () -> i64
  "u.use"(%s, %i, %u, %c) : (i64, i64, i64, i64) -> ()
}
