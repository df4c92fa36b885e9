// Blocks that no branch reaches go, and what only they used dies.
// with:
func.func @f(%x: i64) {
  %p = "t.a"(%x) : (i64) -> i64
  "u.br"()[^bb3] : () -> ()
^bb1:
  "u.use"(%p) : (i64) -> ()
  "u.br"()[^bb2] : () -> ()
^bb2:
  "u.br"()[^bb1] : () -> ()
^bb3:
  "u.use"(%x) : (i64) -> ()
}
// becomes
func.func @f(%x: i64) {
  "u.br"()[^bb1] : () -> ()
^bb1:
  "u.use"(%x) : (i64) -> ()
}
