// A rule that fails takes back new ops, operands and attributes.
// with: Abandon
func.func @f(%x: i64) {
  %p = "t.a"(%x) <{kept}> {old = 1} : (i64) -> i64
  "u.use"(%p) : (i64) -> ()
}
