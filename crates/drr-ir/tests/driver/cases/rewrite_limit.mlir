// The limit stops a cycle without an error.
// with: AToB BToC CToA five-rewrites
func.func @f(%x: i64) {
  %p = "t.a"(%x) : (i64) -> i64
  "u.use"(%p) : (i64) -> ()
}
// becomes
func.func @f(%x: i64) {
  %p = "t.c"(%x) : (i64) -> i64
  "u.use"(%p) : (i64) -> ()
}
