module {
  sdy.mesh @mesh = <["x"=2]>
  func.func @types(%arg0: tensor<2xf32>, %arg1: tensor<?xf32>, %arg2: tensor<i1>, %arg3: !stablehlo.token) {
    %0 = stablehlo.add %arg0, %arg0 : tensor<2xf32>
    %1 = stablehlo.add %arg0, %arg1 : (tensor<2xf32>, tensor<?xf32>) -> tensor<2xf32>
    %2 = stablehlo.complex %arg0, %arg0 : tensor<2xcomplex<f32>>
    %3 = stablehlo.select %arg2, %arg0, %arg0 : tensor<i1>, tensor<2xf32>
    %4 = stablehlo.select %arg2, %arg0, %arg1 : (tensor<i1>, tensor<2xf32>, tensor<?xf32>) -> tensor<2xf32>
    %5 = stablehlo.tuple %arg0, %arg2 : tuple<tensor<2xf32>, tensor<i1>>
    %6:2 = stablehlo.optimization_barrier %arg0, %arg2 : tensor<2xf32>, tensor<i1>
    %7 = stablehlo.after_all %arg3, %arg3 : !stablehlo.token
    return
  }
  func.func @attributes(%arg0: tensor<2x4x4xf32>) {
    %0 = sdy.sharding_constraint %arg0 <@mesh, [{"x"}, {}, {}]> : tensor<2x4x4xf32>
    %1 = stablehlo.slice %arg0 [0:1, 0:4:2, 1:3] : (tensor<2x4x4xf32>) -> tensor<1x2x2xf32>
    %2 = stablehlo.concatenate %arg0, %arg0, dim = 0 : (tensor<2x4x4xf32>, tensor<2x4x4xf32>) -> tensor<4x4x4xf32>
    %3 = stablehlo.reduce_precision %arg0, format = e5m10 : tensor<2x4x4xf32>
    %4 = stablehlo.custom_call @"my kernel"(%arg0) : (tensor<2x4x4xf32>) -> tensor<f32>
    %5 = stablehlo.dot_general %arg0, %arg0, batching_dims = [0] x [0], contracting_dims = [2] x [1], precision = [HIGH, DEFAULT] : (tensor<2x4x4xf32>, tensor<2x4x4xf32>) -> tensor<2x4x4xf32>
    %6 = stablehlo.dot_general %arg0, %arg0, contracting_dims = [0, 2] x [0, 1], algorithm = <lhs_precision_type = bf16, rhs_precision_type = bf16, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 1, allow_imprecise_accumulation = false> : (tensor<2x4x4xf32>, tensor<2x4x4xf32>) -> tensor<4x4xf32>
    %7 = stablehlo.convolution(%arg0, %arg0) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {stride = [2], pad = [[1, 1]], reverse = [true]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<2x4x4xf32>, tensor<2x4x4xf32>) -> tensor<2x2x2xf32>
    return
  }
  func.func @regions(%arg0: tensor<4xf32>, %arg1: tensor<4xi1>) {
    %0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %1 = stablehlo.constant dense<false> : tensor<i1>
    %2 = stablehlo.reduce(%arg0 init: %0) applies stablehlo.add across dimensions = [0] : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
    %3:2 = stablehlo.reduce(%arg0 init: %0), (%arg1 init: %1) across dimensions = [0] : (tensor<4xf32>, tensor<4xi1>, tensor<f32>, tensor<i1>) -> (tensor<f32>, tensor<i1>)
     reducer(%arg2: tensor<f32>, %arg4: tensor<f32>) (%arg3: tensor<i1>, %arg5: tensor<i1>)  {
      stablehlo.return %arg4, %arg3 : tensor<f32>, tensor<i1>
    }
    %4:2 = stablehlo.while(%arg2 = %arg0, %arg3 = %1) : tensor<4xf32>, tensor<i1> attributes {demo.note}
    cond {
      stablehlo.return %arg3 : tensor<i1>
    } do {
      stablehlo.return %arg2, %arg3 : tensor<4xf32>, tensor<i1>
    }
    return
  }
  func.func @mapped(%arg0: tensor<2x3xf32>, %arg1: tensor<3xf32>) {
    sdy.sharding_group %arg0 group_id=0 {demo.note} : tensor<2x3xf32>
    %0 = sdy.manual_computation(%arg0) in_shardings=[<@mesh, [{"x"}, {?}]>] out_shardings=[<@mesh, [{}, {}]>] manual_axes={"x"} (%arg2: tensor<1x3xf32>) {
      sdy.return %arg2 : tensor<1x3xf32>
    } {demo.note} : (tensor<2x3xf32>) -> tensor<1x3xf32>
    %1:2 = chlo.scan(%arg0) inits (%arg1) dimension=0 attributes {is_reverse = true} {
    ^bb0(%arg2: tensor<3xf32>, %arg3: tensor<3xf32>):
      stablehlo.return %arg2, %arg3 : tensor<3xf32>, tensor<3xf32>
    } : (tensor<2x3xf32>, tensor<3xf32>) -> (tensor<2x3xf32>, tensor<3xf32>)
    return
  }
}
