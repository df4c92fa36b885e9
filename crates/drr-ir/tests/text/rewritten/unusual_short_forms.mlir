// An op that its short form cannot hold stays generic.
"func.func"() <{function_type = (i32) -> (), sym_name = "wrong_arguments"}> ({
  "func.return"() : () -> ()
  %0 = "arith.constant"() <{value = 1 : i32}> : () -> i64
  "func.call"() <{callee = @a::@b}> : () -> ()
  "func.call"() <{callee = @"with space"}> : () -> ()
  "func.return"(%0) : (i64) -> ()
}) : () -> ()
"func.func"() <{arg_attrs = [{}], function_type = (i32) -> (), sym_name = "empty_attributes"}> ({
}) : () -> ()
"builtin.module"() ({
}) : () -> ()
