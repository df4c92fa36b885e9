// A folder can keep constants apart by an attribute.
// with: folder
func.func @f(%x: i64) {
  %p = "t.const"() <{value = 1}> {device = "p"} : () -> i64
  %q = "t.const"() <{value = 1}> {device = "q"} : () -> i64
  %r = "t.const"() <{value = 1}> {device = "p"} : () -> i64
  "u.use"(%p, %q, %r) : (i64, i64, i64) -> ()
}
// becomes
func.func @f(%x: i64) {
  %p = "t.const"() <{value = 1}> {device = "p"} : () -> i64
  %q = "t.const"() <{value = 1}> {device = "q"} : () -> i64
  "u.use"(%p, %q, %p) : (i64, i64, i64) -> ()
}
