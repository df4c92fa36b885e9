// An equal constant is replaced, whatever its other attributes, and does not break the leading run.
// with:
func.func @f(%x: i64) {
  %c1 = "t.const"() <{value = 1}> : () -> i64
  %d = "t.const"() <{value = 1}> {note} : () -> i64
  %c2 = "t.const"() <{value = 2}> : () -> i64
  "u.use"(%c1, %d, %c2) : (i64, i64, i64) -> ()
}
// becomes
func.func @f(%x: i64) {
  %c1 = "t.const"() <{value = 1}> : () -> i64
  %c2 = "t.const"() <{value = 2}> : () -> i64
  "u.use"(%c1, %c1, %c2) : (i64, i64, i64) -> ()
}
