// A fold whose constant cannot be built leaves nothing behind.
// with: folder
func.func @f(%x: i64) {
  %p = "t.const"() <{value = -1}> : () -> i64
  %q = "t.const"() <{value = -2}> : () -> i64
  %s = "t.add"(%p, %q) : (i64, i64) -> i64
  "u.use"(%s) : (i64) -> ()
}
