// An op with recursive effects is dead only if all in it is pure.
// with:
func.func @f(%x: i64) {
  %p = "t.a"(%x) : (i64) -> i64
  %s = "t.scope"() ({
    %q = "t.b"(%p) : (i64) -> i64
    "t.yield"(%q) : (i64) -> ()
  }) : () -> i64
  %t = "t.scope"() ({
    "u.use"(%x) : (i64) -> ()
    "t.yield"(%x) : (i64) -> ()
  }) : () -> i64
}
// becomes
func.func @f(%x: i64) {
  %t = "t.scope"() ({
    "u.use"(%x) : (i64) -> ()
    "t.yield"(%x) : (i64) -> ()
  }) : () -> i64
}
