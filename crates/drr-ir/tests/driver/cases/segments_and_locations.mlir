// A built op gets its segment sizes, and each fused location once.
// with: Pack
func.func @f(%x: i64) {
  %p = "t.a"(%x) : (i64) -> i64 loc("p")
  %q = "t.sub"(%p, %x) : (i64, i64) -> i64 loc("q")
  "u.use"(%q) : (i64) -> () loc("u")
}
// becomes
func.func @f(%x: i64) {
  %p = "t.a"(%x) : (i64) -> i64 loc("p")
  %q = "t.pack"(%p, %x) <{operandSegmentSizes = array<i32: 0, 2>}> : (i64, i64) -> i64 loc(fused["q", "p"])
  "u.use"(%q) : (i64) -> () loc("u")
}
