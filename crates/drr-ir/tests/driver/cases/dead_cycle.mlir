// Pure ops that only use each other go. A cycle with a user stays.
// with:
func.func @f(%x: i64) {
  %g = "u.graph"() ({
    %p = "t.a"(%q) : (i64) -> i64
    %q = "t.b"(%p) : (i64) -> i64
    %r = "t.a"(%s) : (i64) -> i64
    %s = "t.b"(%r) : (i64) -> i64
    "u.use"(%s) : (i64) -> ()
  }) : () -> i64
}
// becomes
func.func @f(%x: i64) {
  %g = "u.graph"() ({
    %r = "t.a"(%s) : (i64) -> i64
    %s = "t.b"(%r) : (i64) -> i64
    "u.use"(%s) : (i64) -> ()
  }) : () -> i64
}
