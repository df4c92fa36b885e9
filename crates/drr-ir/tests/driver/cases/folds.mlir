// Folded constants are merged and hoisted, and a fold may give an existing value.
// with: folder
func.func @f(%x: i64) {
  %z = "t.const"() <{value = 0}> : () -> i64
  %p = "t.const"() <{value = 1}> : () -> i64
  %q = "t.const"() <{value = 2}> : () -> i64
  %three = "t.const"() <{value = 3}> : () -> i64
  %s = "t.add"(%p, %q) : (i64, i64) -> i64
  %t = "t.add"(%z, %x) : (i64, i64) -> i64
  "u.use"(%s, %t, %three) : (i64, i64, i64) -> ()
}
// becomes
func.func @f(%x: i64) {
  %three = "t.const"() <{value = 3}> : () -> i64
  "u.use"(%three, %x, %three) : (i64, i64, i64) -> ()
}
