func.func @kept(%c: i1) {
  %0 = "d.a"(%c) : (i1) -> i8
  "d.branch"(%0)[^yes, ^no] : (i8) -> ()
^no:
  "d.stop"(%c) : (i1) -> ()
^yes:
  return
}
// -----
func.func @lost(%c: i1) {
  %0 = "d.b"(%c) : (i1) -> i8
  "d.stop"(%0) : (i8) -> ()
}
// -----
func.func @early(%c: i1) {
  %0 = "d.c"(%c) : (i1) -> i8
  "d.log"(%0) : (i8) -> ()
  return
}
// -----
func.func @swapped(%c: i1) {
  %0 = "d.b"(%c) : (i1) -> i1
  "d.branch"(%0)[^yes, ^no] : (i1) -> ()
^yes:
  "d.stop"(%c) : (i1) -> ()
^no:
  return
}
// -----
func.func @decided(%c: i1) {
  %0 = "d.c"(%c) : (i1) -> i1
  "d.branch"(%0)[^yes, ^no] : (i1) -> ()
^yes:
  "d.stop"(%c) : (i1) -> ()
^no:
  return
}
