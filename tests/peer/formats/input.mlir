forms.literals word_$. -> : , = < > ( ) [ ] ( ) ? + - * ... { } {k}
forms.dotted.name
forms.dotted.name attributes {m = 4 : i32, n = 1 : i32, other}
forms.dotted.name attributes {m = 5 : i32}
// -----
forms.numbers -3 255 1.5 0x10 true 0x7FF0000000000000
forms.builtins @"a b" "t\0A" : (i32) -> i1, @a::@b [1 : i32] {x = 1}, 2 : i8, dense<[1, 2]> : tensor<2xi32> {y}
forms.dense [] [true, false] [0.5, -2.0] array<i32: 1, 2>
forms.dense [1, -2] [] [] array<i32>
// -----
forms.enums left, read, quick, <green, red, blue>, #forms.colors<black>
forms.enums "both sides", "write|read", #forms<mode slow>, #forms.colors<blue>, #forms<colors<red,green>>
forms.enums "right", none, slow, <yellow>, #forms.colors< blue , red >
// -----
!box = !forms.box<i32 x 1>
%a, %b = forms.source : !box, !forms.box<!forms.box<f32 x 2>>
%c = forms.stripped <1, 2, 3> <label = "l"> [] %a : <i32> -> !box
%d = forms.stripped #forms.range<-1, 2> <mode = quick, packed = false, label = "", range = <3, 4>> [<1, 2>, #forms.range<3, 4, 5>]
    %b : !forms.box<!forms.box<f32 x 2> x 1> -> !forms.box<index x 4294967295>
%e = forms.point : !forms.pointer<0>
%f = forms.point : <3>
// -----
%0:5 = forms.source : !forms.token, !forms.row<>, !forms.row<i1,!forms.token>, !forms.pair<<i1>, !forms.box<i2 x 2>>,
    tensor<2x!forms.pointer<0>>
%1 = forms.wait %0#0 {
  a = #forms.layout<note = "n", extra = [1], order = [1, 0], label = "all", packed = true, mode = slow>,
  b = #forms.tile<[1,2], id = 65535, access = write>,
  c = #forms.tagged<1> : i32,
  d = #forms<ranges[<0, 1>]>,
  e = #forms<mode   quick>
}
// -----
forms.defaults end
forms.defaults "plain" left colors<black> end
forms.defaults "other" @name right n = -1 colors<red> any 1 : i8 end {z}
forms.defaults end {n = 9 : i16, side = 1 : i32}
forms.flags off no
forms.flags on unit third yes
// -----
forms.properties -1 "s" true unit [1, 2] ["a", "b"], 5, some<unit>, quick colors<red, blue> k 8
forms.properties 2 "" false unit_absent [] [], none, none, slow colors<black> k 7 {x}
forms.prop_dict 1
forms.prop_dict 1 <{c = 2 : i32, b = "b"}> {other}
// -----
%i, %x, %f, %c = forms.source : i32, index, f32, i1
%0:2 = forms.call(%i, %x, %f) : (i32, index, f32) -> (i1, i2)
%1 = forms.call(%0#1) {n = 1} : (i2) -> (() -> ())
forms.flat %i, %x, %f {operandSegmentSizes = array<i32: 1, 2>} : i32 and index, f32
forms.swapped %f, %i : i32, f32
forms.halves [%i, %i] [%x, %x]
forms.halves [] []
forms.maybe (?)
%2 = forms.maybe (%f : f32) [%x, %x] -> i8
%3:3 = forms.maybe (?) -> i8 more i1, i2
forms.vague 1 2 : %i %i
forms.nested end
forms.nested %i end
forms.nested %i with 2 end
forms.groups (%i, %f), (), (%x) : (i32, f32), (), (index)
forms.clauses end
forms.clauses depth 2 side = right nowait over %i, %f : i32, f32 if(%c) end
forms.clauses nowait depth 0 end
// -----
%i, %x, %t, %box, %g = forms.source : i32, index, tensor<2xi32>, !forms.box<f16 x 3>, (i32, index) -> (f32, i1)
%0 = forms.add %i, %i, %i : i32
%1 = forms.less %0, %i : i32
%2 = forms.constant {k} dense<1.0> : tensor<f32>
%3 = forms.extract %t[%x] : tensor<2xi32>
%4 = forms.unbox %box : <f16 x 3>
%5 = forms.wrap %4 : f16
%6:2 = forms.apply %g(%i, %x) : (i32, index) -> (f32, i1)
%7:2 = forms.copy %i, %x : i32, index
%8 = forms.gather %i, %3 : tensor<2xi32>
%9 = forms.tuple %5, %1 : !forms.box<f16>, i1
// -----
%c = forms.source : i1
forms.scope attributes {k} {
^entry(%a: i32):
  %0 = add %a, %a : i32
  forms.dotted.name
  jump ^next(%0 : i32) or [^last, ^other]
^next(%b: i32):
  fork ^last, ^other
^other:
  forms.jump ^last or []
^last:
  yield
}
forms.if %c {}
forms.if %c { forms.yield } else { forms.yield %c : i1 } {k}
forms.cases first {} attributes {k}
forms.cases first { forms.flags off no } rest {}, { forms.nested end }
forms.both {}, { forms.yield {k} }
// -----
%i = forms.source : i32
%0 = forms.custom %i as i32 -> same do {}
%1 = forms.custom %0 as i32 *3 times -> f32 do { forms.yield } {k}
forms.noted notes
forms.noted notes {a = 1}
// -----
%0 = "forms.source"() : () -> !forms.box<i8x1>
// -----
forms.numbers 1 256 1.0 1 true 1.0
// -----
forms.enums up, read, slow, <red>, #forms.colors<red>
// -----
forms.enums left, read, slow, #forms.range<1, 2>, #forms.colors<red>
// -----
forms.clauses nowait nowait end
// -----
forms.dotted.name attributes {a = #forms.layout<packed = true>}
// -----
forms.dotted.name attributes {a = #forms.layout<label = "a", label = "b">}
// -----
%0 = forms.source : !forms.box
// -----
%0 = forms.source : i32
%1 = forms.add %0, %0 : f32
// -----
%0 = forms.source : i32
forms.swapped %0, %0 : i32
// -----
%0 = forms.source : i32
forms.flat %0, %0 : i32 and i32
// -----
%0 = forms.source : i32
%1 = forms.gather %0 : tensor<2xi32>
// -----
forms.builtins @a "t" : i1, "callee" [] {}, 1, dense<1> : tensor<i1>
// -----
!small = !forms.box<i1 x 1>
%0 = forms.spread by 2 dozen : <2 x ? x f32>
%1 = forms.spread by #forms<gap 0x10> {k = #forms<gap 1 dozen>} : !forms.matrix<3x!small>
%2 = forms.add %1, %1 : !forms.matrix<3x!forms.box<i1>>
// -----
%0 = forms.source : !forms.matrix<2xf32, 1>
// -----
%0 = forms.source : !forms.matrix
// -----
forms.dotted.name attributes {a = #forms<gap dozen>}
// -----
forms.prop_dict 1 <{a = 2 : i32}>
// -----
forms.literals word_$. - > : , = < > ( ) [ ] ( ) ? + - * ... { }
