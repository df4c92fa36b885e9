// An unreachable block stays if input that breaks dominance uses its value.
// with:
func.func @f(%x: i64) {
  "u.br"()[^bb2] : () -> ()
^bb1:
  %p = "t.a"(%x) : (i64) -> i64
  "u.br"()[^bb2] : () -> ()
^bb2:
  "u.use"(%p) : (i64) -> ()
}
