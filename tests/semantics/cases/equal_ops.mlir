// with: cse
func.func @cancel(%a: i32, %b: i32) -> (i32, i32) {
  %0 = "d.mul"(%a, %b) : (i32, i32) -> i32
  %1 = "d.mul"(%b, %a) : (i32, i32) -> i32
  %2 = "d.sub"(%0, %1) : (i32, i32) -> i32
  %3 = "d.mul"(%a, %a) : (i32, i32) -> i32
  %4 = "d.a"(%a) : (i32) -> i32
  %5 = "d.sub"(%3, %4) : (i32, i32) -> i32
  return %2, %5 : i32, i32
}
func.func @different(%a: i32, %b: i32) {
  %0 = "d.sub"(%a, %b) : (i32, i32) -> i32
  %1 = "d.sub"(%b, %a) : (i32, i32) -> i32
  %2 = "d.sub"(%a, %b) : (i32, i32) -> i64
  %3 = "d.sub"(%a, %b) {note} : (i32, i32) -> i32
  %4 = "d.load"(%a) : (i32) -> i32
  %5 = "d.load"(%a) : (i32) -> i32
  "other.use"(%0, %1, %2, %3, %4, %5) : (i32, i32, i64, i32, i32, i32) -> ()
  return
}
func.func @blocks(%a: i32, %b: i32) -> (i32, i32) {
  %0 = "d.mul"(%a, %b) : (i32, i32) -> i32
  "other.branch"(%0)[^arm, ^join] : (i32) -> ()
^arm:
  %1 = "d.sub"(%a, %b) : (i32, i32) -> i32
  "other.jump"(%1)[^join] : (i32) -> ()
^join:
  %2 = "d.mul"(%a, %b) : (i32, i32) -> i32
  %3 = "d.sub"(%a, %b) : (i32, i32) -> i32
  return %2, %3 : i32, i32
}
func.func @regions(%a: i32, %b: i32) -> i32 {
  %0 = "d.mul"(%a, %b) : (i32, i32) -> i32
  "d.scope"() ({
    %1 = "d.mul"(%a, %b) : (i32, i32) -> i32
    %2 = "d.sub"(%a, %b) : (i32, i32) -> i32
    "other.use"(%1, %2) : (i32, i32) -> ()
  }, {
    %2 = "d.sub"(%a, %b) : (i32, i32) -> i32
    "other.use"(%2) : (i32) -> ()
  }) : () -> ()
  "other.maybe_isolated"() ({
    %3 = "d.mul"(%a, %b) : (i32, i32) -> i32
    "other.use"(%3) : (i32) -> ()
  }) : () -> ()
  return %0 : i32
}
