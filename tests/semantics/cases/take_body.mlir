func.func @f(%x: i32) -> i32 {
  %0 = "d.a"(%x) : (i32) -> i32
  %1 = "d.loop"(%0) ({
    "d.work"(%x) : (i32) -> ()
  }) : (i32) -> i32
  return %1 : i32
}
// -----
func.func @f(%x: i32) -> i32 {
  %0 = "d.b"(%x) : (i32) -> i32
  %1 = "d.loop"(%0) ({
    "d.work"(%x) : (i32) -> ()
  }) : (i32) -> i32
  return %1 : i32
}
// -----
func.func @f(%x: i32) -> i32 {
  %0 = "d.c"(%x) : (i32) -> i32
  %1 = "d.loop"(%0) ({
    "d.work"(%x) : (i32) -> ()
  }) : (i32) -> i32
  return %1 : i32
}
// -----
func.func @f(%x: i32) -> i32 {
  %0 = "d.loop"(%x) ({
    "d.work"(%x) : (i32) -> ()
  }) : (i32) -> i32
  %1 = "d.k"(%0) <{n = 1 : i32}> : (i32) -> i32
  return %1 : i32
}
// -----
// explain: Undone
func.func @f(%x: i32) -> i32 {
  %0 = "d.b"(%x) : (i32) -> i32
  %1 = "d.loop"(%0) ({
    "d.work"(%x) : (i32) -> ()
  }) : (i32) -> i32
  return %1 : i32
}
