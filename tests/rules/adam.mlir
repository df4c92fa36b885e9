// RUN: drr opt --rules decompose-resource-ops %s | FileCheck %s

!variable = tensor<!tf_type.resource<tensor<4xf32>>>

// CHECK-LABEL: func.func @adam(
// CHECK-SAME: [[VAR:%arg0]]{{[^%]*}}[[M:%arg1]]{{[^%]*}}[[V:%arg2]]{{[^%]*}}[[BETA1_POWER:%arg3]]{{[^%]*}}[[BETA2_POWER:%arg4]]{{[^%]*}}[[LR:%arg5]]{{[^%]*}}[[BETA1:%arg6]]{{[^%]*}}[[BETA2:%arg7]]{{[^%]*}}[[EPSILON:%arg8]]{{[^%]*}}[[GRAD:%arg9]]{{[^%]*}}
// CHECK-DAG: [[ONE:%.*]] = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}>
// CHECK: [[BIAS2:%.*]] = "tf.Sub"([[ONE]], [[BETA2_POWER]])
// CHECK-NEXT: [[ROOT2:%.*]] = "tf.Sqrt"([[BIAS2]])
// CHECK-NEXT: [[SCALED_LR:%.*]] = "tf.Mul"([[LR]], [[ROOT2]])
// CHECK-NEXT: [[BIAS1:%.*]] = "tf.Sub"([[ONE]], [[BETA1_POWER]])
// CHECK-NEXT: [[ALPHA:%.*]] = "tf.Div"([[SCALED_LR]], [[BIAS1]])
// CHECK-NEXT: [[OLD_M:%.*]] = "tf.ReadVariableOp"([[M]])
// CHECK-NEXT: [[M_GAP:%.*]] = "tf.Sub"([[GRAD]], [[OLD_M]])
// CHECK-NEXT: [[RATE1:%.*]] = "tf.Sub"([[ONE]], [[BETA1]])
// CHECK-NEXT: [[M_CHANGE:%.*]] = "tf.Mul"([[M_GAP]], [[RATE1]])
// CHECK-NEXT: [[NEW_M:%.*]] = "tf.AddV2"([[OLD_M]], [[M_CHANGE]])
// CHECK-NEXT: "tf.AssignVariableOp"([[M]], [[NEW_M]])
// CHECK-NEXT: [[OLD_V:%.*]] = "tf.ReadVariableOp"([[V]])
// CHECK-NEXT: [[SQUARE:%.*]] = "tf.Square"([[GRAD]])
// CHECK-NEXT: [[V_GAP:%.*]] = "tf.Sub"([[SQUARE]], [[OLD_V]])
// CHECK-NEXT: [[RATE2:%.*]] = "tf.Sub"([[ONE]], [[BETA2]])
// CHECK-NEXT: [[V_CHANGE:%.*]] = "tf.Mul"([[V_GAP]], [[RATE2]])
// CHECK-NEXT: [[NEW_V:%.*]] = "tf.AddV2"([[OLD_V]], [[V_CHANGE]])
// CHECK-NEXT: "tf.AssignVariableOp"([[V]], [[NEW_V]])
// CHECK-NEXT: [[PUSH:%.*]] = "tf.Mul"([[NEW_M]], [[ALPHA]])
// CHECK-NEXT: [[ROOT:%.*]] = "tf.Sqrt"([[NEW_V]])
// CHECK-NEXT: [[DIVISOR:%.*]] = "tf.AddV2"([[ROOT]], [[EPSILON]])
// CHECK-NEXT: [[STEP:%.*]] = "tf.Div"([[PUSH]], [[DIVISOR]])
// CHECK-NEXT: [[OLD_VAR:%.*]] = "tf.ReadVariableOp"([[VAR]])
// CHECK-NEXT: [[NEW_VAR:%.*]] = "tf.Sub"([[OLD_VAR]], [[STEP]])
// CHECK-NEXT: "tf.AssignVariableOp"([[VAR]], [[NEW_VAR]])
// CHECK-NEXT: return
func.func @adam(%var: !variable, %m: !variable, %v: !variable, %beta1_power: tensor<f32>, %beta2_power: tensor<f32>, %lr: tensor<f32>, %beta1: tensor<f32>, %beta2: tensor<f32>, %epsilon: tensor<f32>, %grad: tensor<4xf32>) {
  "tf.ResourceApplyAdam"(%var, %m, %v, %beta1_power, %beta2_power, %lr, %beta1, %beta2, %epsilon, %grad)
    : (!variable, !variable, !variable, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<4xf32>) -> ()
  return
}

// CHECK-LABEL: func.func @nesterov(
// CHECK-SAME: [[VAR:%arg0]]{{[^%]*}}[[M:%arg1]]{{[^%]*}}[[V:%arg2]]{{[^%]*}}[[BETA1_POWER:%arg3]]{{[^%]*}}[[BETA2_POWER:%arg4]]{{[^%]*}}[[LR:%arg5]]{{[^%]*}}[[BETA1:%arg6]]{{[^%]*}}[[BETA2:%arg7]]{{[^%]*}}[[EPSILON:%arg8]]{{[^%]*}}[[GRAD:%arg9]]{{[^%]*}}
// CHECK-DAG: [[ONE:%.*]] = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}>
// CHECK: [[BIAS2:%.*]] = "tf.Sub"([[ONE]], [[BETA2_POWER]])
// CHECK-NEXT: [[ROOT2:%.*]] = "tf.Sqrt"([[BIAS2]])
// CHECK-NEXT: [[SCALED_LR:%.*]] = "tf.Mul"([[LR]], [[ROOT2]])
// CHECK-NEXT: [[BIAS1:%.*]] = "tf.Sub"([[ONE]], [[BETA1_POWER]])
// CHECK-NEXT: [[ALPHA:%.*]] = "tf.Div"([[SCALED_LR]], [[BIAS1]])
// CHECK-NEXT: [[OLD_M:%.*]] = "tf.ReadVariableOp"([[M]])
// CHECK-NEXT: [[M_GAP:%.*]] = "tf.Sub"([[GRAD]], [[OLD_M]])
// CHECK-NEXT: [[RATE1:%.*]] = "tf.Sub"([[ONE]], [[BETA1]])
// CHECK-NEXT: [[M_CHANGE:%.*]] = "tf.Mul"([[M_GAP]], [[RATE1]])
// CHECK-NEXT: [[NEW_M:%.*]] = "tf.AddV2"([[OLD_M]], [[M_CHANGE]])
// CHECK-NEXT: "tf.AssignVariableOp"([[M]], [[NEW_M]])
// CHECK-NEXT: [[OLD_V:%.*]] = "tf.ReadVariableOp"([[V]])
// CHECK-NEXT: [[SQUARE:%.*]] = "tf.Square"([[GRAD]])
// CHECK-NEXT: [[V_GAP:%.*]] = "tf.Sub"([[SQUARE]], [[OLD_V]])
// CHECK-NEXT: [[RATE2:%.*]] = "tf.Sub"([[ONE]], [[BETA2]])
// CHECK-NEXT: [[V_CHANGE:%.*]] = "tf.Mul"([[V_GAP]], [[RATE2]])
// CHECK-NEXT: [[NEW_V:%.*]] = "tf.AddV2"([[OLD_V]], [[V_CHANGE]])
// CHECK-NEXT: "tf.AssignVariableOp"([[V]], [[NEW_V]])
// CHECK-NEXT: [[NOW:%.*]] = "tf.Mul"([[GRAD]], [[RATE1]])
// CHECK-NEXT: [[PAST:%.*]] = "tf.Mul"([[BETA1]], [[NEW_M]])
// CHECK-NEXT: [[AHEAD:%.*]] = "tf.AddV2"([[NOW]], [[PAST]])
// CHECK-NEXT: [[PUSH:%.*]] = "tf.Mul"([[AHEAD]], [[ALPHA]])
// CHECK-NEXT: [[ROOT:%.*]] = "tf.Sqrt"([[NEW_V]])
// CHECK-NEXT: [[DIVISOR:%.*]] = "tf.AddV2"([[ROOT]], [[EPSILON]])
// CHECK-NEXT: [[STEP:%.*]] = "tf.Div"([[PUSH]], [[DIVISOR]])
// CHECK-NEXT: [[OLD_VAR:%.*]] = "tf.ReadVariableOp"([[VAR]])
// CHECK-NEXT: [[NEW_VAR:%.*]] = "tf.Sub"([[OLD_VAR]], [[STEP]])
// CHECK-NEXT: "tf.AssignVariableOp"([[VAR]], [[NEW_VAR]])
// CHECK-NEXT: return
func.func @nesterov(%var: !variable, %m: !variable, %v: !variable, %beta1_power: tensor<f32>, %beta2_power: tensor<f32>, %lr: tensor<f32>, %beta1: tensor<f32>, %beta2: tensor<f32>, %epsilon: tensor<f32>, %grad: tensor<4xf32>) {
  "tf.ResourceApplyAdam"(%var, %m, %v, %beta1_power, %beta2_power, %lr, %beta1, %beta2, %epsilon, %grad) {use_nesterov = true}
    : (!variable, !variable, !variable, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<4xf32>) -> ()
  return
}
