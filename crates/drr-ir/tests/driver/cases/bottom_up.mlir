// The last op goes first, so it still sees the op that a rule removes.
// with: AOfB BToC
func.func @f(%x: i64) {
  %p = "t.b"(%x) : (i64) -> i64
  %q = "t.a"(%p) : (i64) -> i64
  "u.use"(%q) : (i64) -> ()
}
// becomes
func.func @f(%x: i64) {
  %p = "t.c"(%x) : (i64) -> i64
  %q = "t.c"(%p) : (i64) -> i64
  "u.use"(%q) : (i64) -> ()
}
