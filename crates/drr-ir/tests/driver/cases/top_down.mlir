// The first op goes first, so its user no longer matches.
// with: AOfB BToC top-down
func.func @f(%x: i64) {
  %p = "t.b"(%x) : (i64) -> i64
  %q = "t.a"(%p) : (i64) -> i64
  "u.use"(%q) : (i64) -> ()
}
// becomes
func.func @f(%x: i64) {
  %p = "t.c"(%x) : (i64) -> i64
  %q = "t.a"(%p) : (i64) -> i64
  "u.use"(%q) : (i64) -> ()
}
