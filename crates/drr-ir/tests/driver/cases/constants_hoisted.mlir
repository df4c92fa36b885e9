// Constants that do not lead their block move to its very front, one by one.
// with:
func.func @f(%x: i64) {
  %c1 = "t.const"() <{value = 1}> : () -> i64
  %c2 = "t.const"() <{value = 2}> : () -> i64
  %s = "t.sub"(%c1, %c2) : (i64, i64) -> i64
  %c3 = "t.const"() <{value = 3}> : () -> i64
  %c4 = "t.const"() <{value = 4}> : () -> i64
  "u.use"(%s, %c3, %c4) : (i64, i64, i64) -> ()
}
// becomes
func.func @f(%x: i64) {
  %c4 = "t.const"() <{value = 4}> : () -> i64
  %c3 = "t.const"() <{value = 3}> : () -> i64
  %c1 = "t.const"() <{value = 1}> : () -> i64
  %c2 = "t.const"() <{value = 2}> : () -> i64
  %s = "t.sub"(%c1, %c2) : (i64, i64) -> i64
  "u.use"(%s, %c3, %c4) : (i64, i64, i64) -> ()
}
