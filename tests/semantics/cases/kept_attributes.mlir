%x = "d.input"() : () -> i32
%0 = "d.a"(%x) {device = "gpu", n = "clashes"} : (i32) -> i32
%1 = "d.b"(%x) {device = "cpu"} : (i32) -> i32
"d.log"(%1) {level = 2} : (i32) -> ()
