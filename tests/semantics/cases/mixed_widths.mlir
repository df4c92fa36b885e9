func.func @steps(%p: !d.ptr, %i: i16, %j: i32) -> !d.ptr {
  %0 = "d.step"(%p, %i) : (!d.ptr, i16) -> !d.ptr
  %1 = "d.step"(%0, %j) : (!d.ptr, i32) -> !d.ptr
  return %1 : !d.ptr
}
// -----
func.func @returned(%a: tensor<3xi32>) -> tensor<?xi32> {
  %0 = "d.a"(%a) : (tensor<3xi32>) -> tensor<?xi32>
  return %0 : tensor<?xi32>
}
// -----
func.func @unknown_user(%a: i32) {
  %0 = "d.a"(%a) : (i32) -> i16
  "other.store"(%0) : (i16) -> ()
  return
}
// -----
func.func @exactness(%a: tensor<3xi32>) {
  %0 = "d.a"(%a) : (tensor<3xi32>) -> tensor<?xi32>
  "other.store"(%0) : (tensor<?xi32>) -> ()
  return
}
// -----
func.func private @callee(tensor<?xi32>)
func.func @call(%a: tensor<3xi32>) {
  %0 = "d.a"(%a) : (tensor<3xi32>) -> tensor<?xi32>
  call @callee(%0) : (tensor<?xi32>) -> ()
  return
}
// -----
func.func @changed_back(%a: i32) {
  %0 = "d.a"(%a) : (i32) -> i16
  %1 = "d.a"(%0) : (i16) -> i32
  "other.store"(%1) : (i32) -> ()
  return
}
// -----
// with: no-verify
func.func @unchecked(%a: i32) -> i16 {
  %0 = "d.a"(%a) : (i32) -> i16
  return %0 : i16
}
