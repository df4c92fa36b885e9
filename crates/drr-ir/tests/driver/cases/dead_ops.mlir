// Unused pure ops go, and then their producers. Unknown ops stay.
// with:
func.func @f(%x: i64) {
  %p = "t.a"(%x) : (i64) -> i64
  %q = "t.b"(%p) : (i64) -> i64
  %r = "t.sub"(%q, %q) : (i64, i64) -> i64
  %k = "t.c"(%x) : (i64) -> i64
  %u = "u.what"(%k) : (i64) -> i64
}
// becomes
func.func @f(%x: i64) {
  %k = "t.c"(%x) : (i64) -> i64
  %u = "u.what"(%k) : (i64) -> i64
}
