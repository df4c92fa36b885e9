// Without folding, merging and removal, only rules change the program.
// with: folder no-fold no-merge no-erase
func.func @f(%x: i64) {
  %dead = "t.a"(%x) : (i64) -> i64
  %p = "t.const"() <{value = 1}> : () -> i64
  %q = "t.const"() <{value = 1}> : () -> i64
  %s = "t.add"(%p, %q) : (i64, i64) -> i64
  %t = "t.add"(%p, %x) : (i64, i64) -> i64
  "u.use"(%s, %t) : (i64, i64) -> ()
}
