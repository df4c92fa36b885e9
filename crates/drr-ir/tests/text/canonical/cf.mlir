module {
  func.func @branches(%arg0: i1, %arg1: i8) -> i8 {
    cf.assert %arg0, "it must hold"
    cf.cond_br %arg0 weights([9, 1]), ^bb1, ^bb4(%arg1 : i8)
  ^bb1:
    cf.switch %arg1 : i8, [
      default: ^bb2,
      -3: ^bb4(%arg1 : i8),
      7: ^bb3(%arg0, %arg1 : i1, i8)
    ] {demo.note}
  ^bb2:
    cf.switch %arg1 : i8, [
      default: ^bb4(%arg1 : i8)
    ]
  ^bb3(%0: i1, %1: i8):
    cf.br ^bb4(%1 : i8)
  ^bb4(%2: i8):
    return %2 : i8
  }
}
