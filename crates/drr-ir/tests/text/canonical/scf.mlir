module {
  func.func @loops(%arg0: index, %arg1: i32, %arg2: f32, %arg3: i1) {
    scf.for %arg4 = %arg0 to %arg0 step %arg0 {
    } {demo.note}
    %0 = scf.for unsigned %arg4 = %arg1 to %arg1 step %arg1 iter_args(%arg5 = %arg2) -> (f32)  : i32 {
      func.call @loops(%arg0, %arg4, %arg5, %arg3) : (index, i32, f32, i1) -> ()
      scf.yield %arg5 : f32
    }
    %1 = scf.while (%arg4 = %arg2) : (f32) -> i32 {
      scf.condition(%arg3) %arg1 : i32
    } do {
    ^bb0(%arg4: i32):
      scf.yield %arg2 : f32
    } attributes {demo.note}
    scf.while : () -> () {
      scf.condition(%arg3)
    } do {
      scf.yield
    }
    return
  }
  func.func @choices(%arg0: index, %arg1: f32, %arg2: i1) {
    scf.if %arg2 {
      scf.yield {demo.kept}
    }
    %0:2 = scf.if %arg2 -> (f32, i1) {
      scf.yield %arg1, %arg2 : f32, i1
    } else {
      scf.yield %arg1, %arg2 : f32, i1
    }
    %1 = scf.index_switch %arg0 {demo.note} -> f32
    case -2 {
      scf.yield %arg1 : f32
    }
    default {
      scf.yield %arg1 : f32
    }
    %2 = scf.execute_region -> f32 no_inline {
      cf.br ^bb1
    ^bb1:
      scf.yield %arg1 : f32
    }
    return
  }
  func.func @parallel(%arg0: index, %arg1: f32, %arg2: tensor<4xf32>) {
    %0 = scf.parallel (%arg3, %arg4) = (%arg0, %arg0) to (%arg0, %arg0) step (%arg0, %arg0) init (%arg1) -> f32 {
      scf.reduce(%arg1 : f32) {
      ^bb0(%arg5: f32, %arg6: f32):
        scf.reduce.return %arg5 : f32
      }
    }
    scf.parallel (%arg3) = (%arg0) to (%arg0) step (%arg0) {
      scf.reduce 
    }
    scf.forall (%arg3, %arg4) in (%arg0, 4) {
    }
    %1 = scf.forall (%arg3) = (1) to (%arg0) step (%arg0) shared_outs(%arg4 = %arg2) -> (tensor<4xf32>) {
      scf.forall.in_parallel {
      }
    }
    return
  }
}
