// A root cannot be replaced by itself, by its user, or by nothing while it is used.
// with: WrapRoot KeepRoot EraseUsed NoEdit
func.func @f(%x: i64) {
  %p = "t.a"(%x) : (i64) -> i64
  "u.use"(%p) : (i64) -> ()
}
