// without: Better
%x = "d.input"() : () -> i32
%0 = "d.c"(%x) : (i32) -> i32
%1 = "d.a"(%0) : (i32) -> i32
// -----
// without: new
%x = "d.input"() : () -> i32
%0 = "d.c"(%x) : (i32) -> i32
%1 = "d.a"(%0) : (i32) -> i32
// -----
// without: risky
%x = "d.input"() : () -> i32
%0 = "d.c"(%x) : (i32) -> i32
%1 = "d.a"(%0) : (i32) -> i32
// -----
// without: riksy
%x = "d.input"() : () -> i32
%0 = "d.c"(%x) : (i32) -> i32
%1 = "d.a"(%0) : (i32) -> i32
