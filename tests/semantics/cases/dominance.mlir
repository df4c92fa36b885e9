func.func @later(%x: i32) -> (i32, i32) {
  %0 = "d.a"(%x) : (i32) -> i32
  %1 = "d.c"(%x) : (i32) -> i32
  return %0, %1 : i32, i32
}
// -----
func.func @dominating_block(%x: i32) -> i32 {
  "other.jump"()[^first] : () -> ()
^second:
  %0 = "d.a"(%x) : (i32) -> i32
  return %0 : i32
^first:
  %1 = "d.c"(%x) : (i32) -> i32
  "other.jump"()[^second] : () -> ()
}
// -----
func.func @other_arm(%x: i32) -> i32 {
  "other.branch"()[^first, ^second] : () -> ()
^second:
  %0 = "d.a"(%x) : (i32) -> i32
  return %0 : i32
^first:
  %1 = "d.c"(%x) : (i32) -> i32
  "other.jump"()[^second] : () -> ()
}
