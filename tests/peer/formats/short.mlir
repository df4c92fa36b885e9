module {
  forms.literals word_$. -> :, = <> () []( ) ? + - * ... {
  } {k}
  forms.dotted.name
  forms.dotted.name attributes {n = 1 : i32, other}
  forms.dotted.name attributes {m = 5 : i32}
}
// -----
module {
  forms.numbers -3 255 1.500000e+00 16 true 0x7FF0000000000000
  forms.builtins @"a b" "t\0A" : (i32) -> i1, @a::@b [1 : i32] {x = 1 : i64}, 2 : i8, dense<[1, 2]> : tensor<2xi32> {y}
  forms.dense [] [true, false] [5.000000e-01, -2.000000e+00] array<i32: 1, 2>
  forms.dense [1, -2] [] [] array<i32>
}
// -----
module {
  forms.enums left, read,  quick, <yellow, blue>, #forms.colors<black>
  forms.enums "both sides", "read|write",  slow, <blue>, #forms.colors<yellow>
  forms.enums right, "none",  slow, <yellow>, #forms.colors<red, blue>
}
// -----
module {
  %0:2 = forms.source : !forms.box<i32>, !forms.box<!forms.box<f32 x 2>>
  %1 = forms.stripped <1, 2, 3> <label = "l"> [] %0#0 : <i32> -> !forms.box<i32>
  %2 = forms.stripped <-1, 2> <label = "", mode = quick, range = <3, 4>> [<1, 2>, <3, 4, 5>] %0#1 : <!forms.box<f32 x 2>> -> !forms.box<index x 4294967295>
  %3 = forms.point : !forms.pointer
  %4 = forms.point : <3>
}
// -----
module {
  %0:5 = forms.source : !forms.token, !forms.row<>, !forms.row<i1, !forms.token>, !forms.pair<<i1>, !forms.box<i2 x 2>>, tensor<2x!forms.pointer>
  %1 = forms.wait %0#0 {a = #forms.layout<label = "all", packed = true, order = [1, 0], extra = [1], note = "n">, b = #forms.tile<[1, 2], access = write, id = 65535>, c = #forms.tagged<1> : i32, d = #forms<ranges[<0, 1>]>, e = #forms<mode quick>}
}
// -----
module {
  forms.defaults end
  forms.defaults end
  forms.defaults "other" @name right n = -1 colors<red> any 1 : i8 end {z}
  forms.defaults right n = 9 end
  forms.flags off no
  forms.flags on unit third yes
}
// -----
module {
  forms.properties -1 "s" true unit [1, 2] ["a", "b"], 5, some<unit>, quick colors<red, blue> k 8
  forms.properties 2 "" false unit_absent [] [], none, none, slow colors<black> {x}
  forms.prop_dict 1 
  forms.prop_dict 1 <{b = "b", c = 2 : i32}> {other}
}
// -----
module {
  %0:4 = forms.source : i32, index, f32, i1
  %1:2 = forms.call(%0#0, %0#1, %0#2) : (i32, index, f32) -> (i1, i2)
  %2 = forms.call(%1#1) {n = 1 : i64} : (i2) -> (() -> ())
  forms.flat %0#0, %0#1, %0#2 {operandSegmentSizes = array<i32: 1, 2>} : i32 and index, f32
  forms.swapped %0#2, %0#0 : i32, f32
  forms.halves[%0#0, %0#0] [%0#1, %0#1]
  forms.halves[] []
  forms.maybe(?)
  %3 = forms.maybe(%0#2 : f32) [%0#1, %0#1] -> i8
  %4:3 = forms.maybe(?) -> i8 more i1, i2
  forms.vague 1 2 : %0#0 %0#0
  forms.nested end
  forms.nested %0#0 end
  forms.nested %0#0 with 2 end
  forms.groups (%0#0, %0#2), (), (%0#1) : (i32, f32), (), (index)
  forms.clauses end
  forms.clauses if(%0#3) over %0#0, %0#2 : i32, f32 nowait side = right depth 2 end
  forms.clauses nowait end
}
// -----
module {
  %0:5 = forms.source : i32, index, tensor<2xi32>, !forms.box<f16 x 3>, (i32, index) -> (f32, i1)
  %1 = forms.add %0#0, %0#0, %0#0 : i32
  %2 = forms.less %1, %0#0 : i32
  %3 = forms.constant {k} dense<1.000000e+00> : tensor<f32>
  %4 = forms.extract %0#2[%0#1] : tensor<2xi32>
  %5 = forms.unbox %0#3 : <f16 x 3>
  %6 = forms.wrap %5 : f16
  %7:2 = forms.apply %0#4(%0#0, %0#1) : (i32, index) -> (f32, i1)
  %8:2 = forms.copy %0#0, %0#1 : i32, index
  %9 = forms.gather %0#0, %4 : tensor<2xi32>
  %10 = forms.tuple %6, %2 : !forms.box<f16>, i1
}
// -----
module {
  %0 = forms.source : i1
  forms.scope attributes {k} {
  ^bb0(%arg0: i32):
    %1 = add %arg0, %arg0 : i32
    forms.dotted.name
    jump ^bb1(%1 : i32) or[^bb3, ^bb2]
  ^bb1(%2: i32):
    fork ^bb3, ^bb2
  ^bb2:
    jump ^bb3 or[]
  ^bb3:
    yield
  }
  forms.if %0 {
  }
  forms.if %0 {
  } else {
    forms.yield %0 : i1
  } {k}
  forms.cases first {
  } attributes {k}
  forms.cases first {
    forms.flags off no
  } rest {
  }, {
    forms.nested end
  }
  forms.both {
  }, {
    forms.yield {k}
  }
}
// -----
module {
  %0 = forms.source : i32
  %1 = forms.custom %0 as i32 -> same do {
  }
  %2 = forms.custom %1 as i32 *3 times -> f32 do {
    forms.yield
  } {k}
  forms.noted notes
  forms.noted notes {a = 1 : i64}
}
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
module {
  %0 = forms.spread by  24 : <2x?xf32>
  %1 = forms.spread by  16 {k = #forms<gap 12>} : <3x!forms.box<i1>>
  %2 = forms.add %1, %1 : !forms.matrix<3x!forms.box<i1>>
}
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
