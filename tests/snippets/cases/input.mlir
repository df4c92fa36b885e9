%source = "t.source"() : () -> i32
%zero = "t.const"() <{value = 0 : i32}> : () -> i32
%ones = "t.const"() <{value = dense<1.0> : tensor<2x3xf32>}> : () -> tensor<2x3xf32>
%sum = "t.add"(%source, %zero) <{flags = #t.flags<wrap>}> {note = "kept"} : (i32, i32) -> i32
%pack = "t.pack"(%source, %sum, %zero) <{axis = 2 : i32, is_dense, operandSegmentSizes = array<i32: 2, 0, 1>}> : (i32, i32, i32) -> tensor<?x4xi32>
"t.region"() ({
^entry(%argument: tensor<*xf16>):
  "t.root"(%argument, %zero, %ones, %sum, %pack) : (tensor<*xf16>, i32, tensor<2x3xf32>, i32, tensor<?x4xi32>) -> ()
}) : () -> ()
