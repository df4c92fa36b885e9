// Commutative, involution and idempotent ops fold without a folder.
// with:
func.func @f(%x: i64) {
  %c = "t.const"() <{value = 1}> : () -> i64
  %s = "t.add"(%c, %x) : (i64, i64) -> i64
  %n = "t.neg"(%s) : (i64) -> i64
  %m = "t.neg"(%n) : (i64) -> i64
  %p = "t.abs"(%m) : (i64) -> i64
  %q = "t.abs"(%p) : (i64) -> i64
  "u.use"(%q) : (i64) -> ()
}
// becomes
func.func @f(%x: i64) {
  %c = "t.const"() <{value = 1}> : () -> i64
  %s = "t.add"(%x, %c) : (i64, i64) -> i64
  %p = "t.abs"(%s) : (i64) -> i64
  "u.use"(%p) : (i64) -> ()
}
