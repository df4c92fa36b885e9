// A pattern whose benefit lies between those of a set's rules goes between them.
// with: ranked AToB no-erase
func.func @f(%x: i64) {
  %p = "t.a"(%x) : (i64) -> i64
  %q = "t.b"(%x) : (i64) -> i64
  %r = "t.a"(%q) : (i64) -> i64
}
// becomes
func.func @f(%x: i64) {
  %p = "t.b"(%x) : (i64) -> i64
  %q = "t.b"(%x) : (i64) -> i64
  %r = "u.high"(%q) : (i64) -> i64
}
