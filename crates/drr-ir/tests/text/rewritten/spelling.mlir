// Other ways to write what the printer writes one way.
!small = tensor<2 x ? x f32>
!mentioned = i32
#unused = 5 : i8
#renamed = affine_map<(i, j)[] -> (j+i*2)>
%first, %rest:2 = "demo.results" ( ) : ( ) -> ( !small , !demo.box<!mentioned> , // a comment
    memref<4xf32, affine_map<(x) -> (x)>, 0>)
"demo.use"(%rest#1, %first) {z = 0xFF : i8, "a" = 1., m = #renamed, s = "é\n\t\""} : (memref<4xf32>, tensor<2x?xf32>) -> ()
"demo.elements"() {splat = dense<[[1, 1], [1, 1]]> : tensor<2x2xi8>, raw = dense<"0x01000200"> : tensor<2xi16>,
    empty = dense<[[], []]> : tensor<2x0xf32>, rounded = dense<[0.1, 1.0e9]> : tensor<2xf16>} : () -> () loc(#later)
"func.func"() ({
^entry(%007: i32):
  %7 = "demo.copy"(%007) : (i32) -> i32
  func.return
}) {function_type = (i32) -> (), sym_name = "old_style"} : () -> ()
#later = loc("defined.py":1:2)
