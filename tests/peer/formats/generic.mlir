"builtin.module"() ({
  "forms.literals"() {k} : () -> ()
  "forms.dotted.name"() <{m = 4 : i32}> : () -> ()
  "forms.dotted.name"() <{m = 4 : i32, n = 1 : i32}> {other} : () -> ()
  "forms.dotted.name"() <{m = 5 : i32}> : () -> ()
}) : () -> ()
// -----
"builtin.module"() ({
  "forms.numbers"() <{a = -3 : i64, b = 255 : ui8, c = 1.500000e+00 : f32, d = 16 : index, e = true, f = 0x7FF0000000000000 : f64}> : () -> ()
  "forms.builtins"() <{any = 2 : i8, callee = @a::@b, data = dense<[1, 2]> : tensor<2xi32>, list = [1 : i32], map = {x = 1 : i64}, name = "a b", text = "t\0A", ty = (i32) -> i1}> {y} : () -> ()
  "forms.dense"() <{a = array<i64>, b = array<i1: true, false>, c = array<f32: 5.000000e-01, -2.000000e+00>, d = array<i32: 1, 2>}> : () -> ()
  "forms.dense"() <{a = array<i64: 1, -2>, b = array<i1>, c = array<f32>, d = array<i32>}> : () -> ()
}) : () -> ()
// -----
"builtin.module"() ({
  "forms.enums"() <{access = 1 : i32, colors = #forms.colors<yellow, blue>, mode = #forms<mode quick>, other = #forms.colors<black>, side = 0 : i32}> : () -> ()
  "forms.enums"() <{access = 3 : i32, colors = #forms.colors<blue>, mode = #forms<mode slow>, other = #forms.colors<yellow>, side = 5 : i32}> : () -> ()
  "forms.enums"() <{access = 0 : i32, colors = #forms.colors<yellow>, mode = #forms<mode slow>, other = #forms.colors<red, blue>, side = 1 : i32}> : () -> ()
}) : () -> ()
// -----
"builtin.module"() ({
  %0:2 = "forms.source"() : () -> (!forms.box<i32>, !forms.box<!forms.box<f32 x 2>>)
  %1 = "forms.stripped"(%0#0) <{layout = #forms.layout<label = "l">, range = #forms.range<1, 2, 3>, ranges = #forms<ranges[]>}> : (!forms.box<i32>) -> !forms.box<i32>
  %2 = "forms.stripped"(%0#1) <{layout = #forms.layout<label = "", mode = quick, range = <3, 4>>, range = #forms.range<-1, 2>, ranges = #forms<ranges[<1, 2>, <3, 4, 5>]>}> : (!forms.box<!forms.box<f32 x 2>>) -> !forms.box<index x 4294967295>
  %3 = "forms.point"() : () -> !forms.pointer
  %4 = "forms.point"() : () -> !forms.pointer<3>
}) : () -> ()
// -----
"builtin.module"() ({
  %0:5 = "forms.source"() : () -> (!forms.token, !forms.row<>, !forms.row<i1, !forms.token>, !forms.pair<<i1>, !forms.box<i2 x 2>>, tensor<2x!forms.pointer>)
  %1 = "forms.wait"(%0#0) {a = #forms.layout<label = "all", packed = true, order = [1, 0], extra = [1], note = "n">, b = #forms.tile<[1, 2], access = write, id = 65535>, c = #forms.tagged<1> : i32, d = #forms<ranges[<0, 1>]>, e = #forms<mode quick>} : (!forms.token) -> !forms.token
}) : () -> ()
// -----
"builtin.module"() ({
  "forms.defaults"() <{colors = #forms.colors<black>, side = 0 : i32, text = "plain"}> : () -> ()
  "forms.defaults"() <{colors = #forms.colors<black>, side = 0 : i32, text = "plain"}> : () -> ()
  "forms.defaults"() <{any = 1 : i8, colors = #forms.colors<red>, n = -1 : i16, name = "name", side = 1 : i32, text = "other"}> {z} : () -> ()
  "forms.defaults"() <{colors = #forms.colors<black>, n = 9 : i16, side = 1 : i32, text = "plain"}> : () -> ()
  "forms.flags"() <{c = false}> : () -> ()
  "forms.flags"() <{a, b, c, d}> : () -> ()
}) : () -> ()
// -----
"builtin.module"() ({
  "forms.properties"() <{a = -1 : i32, b = "s", c = true, d, e = array<i64: 1, 2>, f = ["a", "b"], g = [5], h = [unit], i = 1 : i64, j = 5 : i32, k = 8 : i64}> : () -> ()
  "forms.properties"() <{a = 2 : i32, b = "", c = false, d = false, e = array<i64>, f = [], g = [], h = [], i = 0 : i64, j = 0 : i32, k = 7 : i64}> {x} : () -> ()
  "forms.prop_dict"() <{a = 1 : i32, c = 1 : i32}> : () -> ()
  "forms.prop_dict"() <{a = 1 : i32, b = "b", c = 2 : i32}> {other} : () -> ()
}) : () -> ()
// -----
"builtin.module"() ({
  %0:4 = "forms.source"() : () -> (i32, index, f32, i1)
  %1:2 = "forms.call"(%0#0, %0#1, %0#2) : (i32, index, f32) -> (i1, i2)
  %2 = "forms.call"(%1#1) {n = 1 : i64} : (i2) -> (() -> ())
  "forms.flat"(%0#0, %0#1, %0#2) <{operandSegmentSizes = array<i32: 1, 2>}> : (i32, index, f32) -> ()
  "forms.swapped"(%0#0, %0#2) : (i32, f32) -> ()
  "forms.halves"(%0#0, %0#0, %0#1, %0#1) : (i32, i32, index, index) -> ()
  "forms.halves"() : () -> ()
  "forms.maybe"() <{operandSegmentSizes = array<i32: 0, 0>, resultSegmentSizes = array<i32: 0, 0>}> : () -> ()
  %3 = "forms.maybe"(%0#2, %0#1, %0#1) <{operandSegmentSizes = array<i32: 1, 2>, resultSegmentSizes = array<i32: 1, 0>}> : (f32, index, index) -> i8
  %4:3 = "forms.maybe"() <{operandSegmentSizes = array<i32: 0, 0>, resultSegmentSizes = array<i32: 1, 2>}> : () -> (i8, i1, i2)
  "forms.vague"(%0#0, %0#0) <{a = 1 : i32, b = 2 : i32, operandSegmentSizes = array<i32: 1, 1>}> : (i32, i32) -> ()
  "forms.nested"() : () -> ()
  "forms.nested"(%0#0) : (i32) -> ()
  "forms.nested"(%0#0) <{n = 2 : i32}> : (i32) -> ()
  "forms.groups"(%0#0, %0#2, %0#1) <{sizes = array<i32: 2, 0, 1>}> : (i32, f32, index) -> ()
  "forms.clauses"() <{e = 0 : i32, operandSegmentSizes = array<i32: 0, 0>}> : () -> ()
  "forms.clauses"(%0#3, %0#0, %0#2) <{c, d = 1 : i32, e = 2 : i32, operandSegmentSizes = array<i32: 1, 2>}> : (i1, i32, f32) -> ()
  "forms.clauses"() <{c, e = 0 : i32, operandSegmentSizes = array<i32: 0, 0>}> : () -> ()
}) : () -> ()
// -----
"builtin.module"() ({
  %0:5 = "forms.source"() : () -> (i32, index, tensor<2xi32>, !forms.box<f16 x 3>, (i32, index) -> (f32, i1))
  %1 = "forms.add"(%0#0, %0#0, %0#0) : (i32, i32, i32) -> i32
  %2 = "forms.less"(%1, %0#0) : (i32, i32) -> i1
  %3 = "forms.constant"() <{value = dense<1.000000e+00> : tensor<f32>}> {k} : () -> tensor<f32>
  %4 = "forms.extract"(%0#2, %0#1) : (tensor<2xi32>, index) -> i32
  %5 = "forms.unbox"(%0#3) : (!forms.box<f16 x 3>) -> f16
  %6 = "forms.wrap"(%5) : (f16) -> !forms.box<f16>
  %7:2 = "forms.apply"(%0#4, %0#0, %0#1) : ((i32, index) -> (f32, i1), i32, index) -> (f32, i1)
  %8:2 = "forms.copy"(%0#0, %0#1) : (i32, index) -> (i32, index)
  %9 = "forms.gather"(%0#0, %4) : (i32, i32) -> tensor<2xi32>
  %10 = "forms.tuple"(%6, %2) : (!forms.box<f16>, i1) -> tuple<!forms.box<f16>, i1>
}) : () -> ()
// -----
"builtin.module"() ({
  %0 = "forms.source"() : () -> i1
  "forms.scope"() ({
  ^bb0(%arg0: i32):
    %1 = "forms.add"(%arg0, %arg0) : (i32, i32) -> i32
    "forms.dotted.name"() <{m = 4 : i32}> : () -> ()
    "forms.jump"(%1)[^bb1, ^bb3, ^bb2] : (i32) -> ()
  ^bb1(%2: i32):
    "forms.fork"()[^bb3, ^bb2] : () -> ()
  ^bb2:
    "forms.jump"()[^bb3] : () -> ()
  ^bb3:
    "forms.yield"() : () -> ()
  }) {k} : () -> ()
  "forms.if"(%0) ({
    "forms.yield"() : () -> ()
  }, {
  }) : (i1) -> ()
  "forms.if"(%0) ({
    "forms.yield"() : () -> ()
  }, {
    "forms.yield"(%0) : (i1) -> ()
  }) {k} : (i1) -> ()
  "forms.cases"() ({
  ^bb0:
  }) {k} : () -> ()
  "forms.cases"() ({
    "forms.flags"() <{c = false}> : () -> ()
  }, {
  ^bb0:
  }, {
    "forms.nested"() : () -> ()
  }) : () -> ()
  "forms.both"() ({
  }, {
    "forms.yield"() {k} : () -> ()
  }) : () -> ()
}) : () -> ()
// -----
"builtin.module"() ({
  %0 = "forms.source"() : () -> i32
  %1 = "forms.custom"(%0) ({
  }) : (i32) -> i32
  %2 = "forms.custom"(%1) <{n = 3 : i64}> ({
    "forms.yield"() : () -> ()
  }) {k} : (i32) -> f32
  "forms.noted"() : () -> ()
  "forms.noted"() {a = 1 : i64} : () -> ()
}) : () -> ()
// -----
refused
// -----
refused
// -----
refused
// -----
refused
// -----
refused
// -----
refused
// -----
refused
// -----
refused
// -----
refused
// -----
refused
// -----
refused
// -----
refused
// -----
refused
// -----
"builtin.module"() ({
  %0 = "forms.spread"() <{gap = #forms<gap 24>}> : () -> !forms.matrix<2x?xf32>
  %1 = "forms.spread"() <{gap = #forms<gap 16>}> {k = #forms<gap 12>} : () -> !forms.matrix<3x!forms.box<i1>>
  %2 = "forms.add"(%1, %1) : (!forms.matrix<3x!forms.box<i1>>, !forms.matrix<3x!forms.box<i1>>) -> !forms.matrix<3x!forms.box<i1>>
}) : () -> ()
// -----
refused
// -----
refused
// -----
refused
// -----
refused
// -----
refused
