// RUN: drr opt --rules decompose-resource-ops %s | FileCheck %s

!variable = tensor<!tf_type.resource<tensor<4xf32>>>

// CHECK-LABEL: func.func @adagrad(
// CHECK-SAME: [[VAR:%arg0]]{{[^%]*}}[[ACCUM:%arg1]]{{[^%]*}}[[LR:%arg2]]{{[^%]*}}[[GRAD:%arg3]]{{[^%]*}}
// CHECK-NEXT: [[OLD:%.*]] = "tf.ReadVariableOp"([[ACCUM]])
// CHECK-NEXT: [[SQUARE:%.*]] = "tf.Square"([[GRAD]])
// CHECK-NEXT: [[SQUARES:%.*]] = "tf.AddV2"([[OLD]], [[SQUARE]])
// CHECK-NEXT: "tf.AssignVariableOp"([[ACCUM]], [[SQUARES]])
// CHECK-NEXT: [[PUSH:%.*]] = "tf.Mul"([[GRAD]], [[LR]])
// CHECK-NEXT: [[INVERSE:%.*]] = "tf.Rsqrt"([[SQUARES]])
// CHECK-NEXT: [[STEP:%.*]] = "tf.Mul"([[PUSH]], [[INVERSE]])
// CHECK-NEXT: [[OLD_VAR:%.*]] = "tf.ReadVariableOp"([[VAR]])
// CHECK-NEXT: [[NEW_VAR:%.*]] = "tf.Sub"([[OLD_VAR]], [[STEP]])
// CHECK-NEXT: "tf.AssignVariableOp"([[VAR]], [[NEW_VAR]])
// CHECK-NEXT: return
func.func @adagrad(%var: !variable, %accum: !variable, %lr: tensor<f32>, %grad: tensor<4xf32>) {
  "tf.ResourceApplyAdagrad"(%var, %accum, %lr, %grad)
    : (!variable, !variable, tensor<f32>, tensor<4xf32>) -> ()
  return
}

// CHECK-LABEL: func.func @adagrad_fixed_slots(
// CHECK-SAME: [[VAR:%arg0]]{{[^%]*}}[[ACCUM:%arg1]]{{[^%]*}}[[LR:%arg2]]{{[^%]*}}[[GRAD:%arg3]]{{[^%]*}}
// CHECK-NEXT: [[SQUARES:%.*]] = "tf.ReadVariableOp"([[ACCUM]])
// CHECK-NEXT: [[PUSH:%.*]] = "tf.Mul"([[GRAD]], [[LR]])
// CHECK-NEXT: [[INVERSE:%.*]] = "tf.Rsqrt"([[SQUARES]])
// CHECK-NEXT: [[STEP:%.*]] = "tf.Mul"([[PUSH]], [[INVERSE]])
// CHECK-NEXT: [[OLD_VAR:%.*]] = "tf.ReadVariableOp"([[VAR]])
// CHECK-NEXT: [[NEW_VAR:%.*]] = "tf.Sub"([[OLD_VAR]], [[STEP]])
// CHECK-NEXT: "tf.AssignVariableOp"([[VAR]], [[NEW_VAR]])
// CHECK-NEXT: return
func.func @adagrad_fixed_slots(%var: !variable, %accum: !variable, %lr: tensor<f32>, %grad: tensor<4xf32>) {
  "tf.ResourceApplyAdagrad"(%var, %accum, %lr, %grad) {update_slots = false}
    : (!variable, !variable, tensor<f32>, tensor<4xf32>) -> ()
  return
}

// CHECK-LABEL: func.func @adagrad_v2(
// CHECK-SAME: [[VAR:%arg0]]{{[^%]*}}[[ACCUM:%arg1]]{{[^%]*}}[[LR:%arg2]]{{[^%]*}}[[EPSILON:%arg3]]{{[^%]*}}[[GRAD:%arg4]]{{[^%]*}}
// CHECK-NEXT: [[OLD:%.*]] = "tf.ReadVariableOp"([[ACCUM]])
// CHECK-NEXT: [[SQUARE:%.*]] = "tf.Square"([[GRAD]])
// CHECK-NEXT: [[SQUARES:%.*]] = "tf.AddV2"([[OLD]], [[SQUARE]])
// CHECK-NEXT: "tf.AssignVariableOp"([[ACCUM]], [[SQUARES]])
// CHECK-NEXT: [[PUSH:%.*]] = "tf.Mul"([[GRAD]], [[LR]])
// CHECK-NEXT: [[ROOT:%.*]] = "tf.Sqrt"([[SQUARES]])
// CHECK-NEXT: [[DIVISOR:%.*]] = "tf.AddV2"([[ROOT]], [[EPSILON]])
// CHECK-NEXT: [[STEP:%.*]] = "tf.Div"([[PUSH]], [[DIVISOR]])
// CHECK-NEXT: [[OLD_VAR:%.*]] = "tf.ReadVariableOp"([[VAR]])
// CHECK-NEXT: [[NEW_VAR:%.*]] = "tf.Sub"([[OLD_VAR]], [[STEP]])
// CHECK-NEXT: "tf.AssignVariableOp"([[VAR]], [[NEW_VAR]])
// CHECK-NEXT: return
func.func @adagrad_v2(%var: !variable, %accum: !variable, %lr: tensor<f32>, %epsilon: tensor<f32>, %grad: tensor<4xf32>) {
  "tf.ResourceApplyAdagradV2"(%var, %accum, %lr, %epsilon, %grad) {update_slots = true}
    : (!variable, !variable, tensor<f32>, tensor<f32>, tensor<4xf32>) -> ()
  return
}

// CHECK-LABEL: func.func @adagrad_v2_fixed_slots(
// CHECK-SAME: [[VAR:%arg0]]{{[^%]*}}[[ACCUM:%arg1]]{{[^%]*}}[[LR:%arg2]]{{[^%]*}}[[EPSILON:%arg3]]{{[^%]*}}[[GRAD:%arg4]]{{[^%]*}}
// CHECK-NEXT: [[SQUARES:%.*]] = "tf.ReadVariableOp"([[ACCUM]])
// CHECK-NEXT: [[PUSH:%.*]] = "tf.Mul"([[GRAD]], [[LR]])
// CHECK-NEXT: [[ROOT:%.*]] = "tf.Sqrt"([[SQUARES]])
// CHECK-NEXT: [[DIVISOR:%.*]] = "tf.AddV2"([[ROOT]], [[EPSILON]])
// CHECK-NEXT: [[STEP:%.*]] = "tf.Div"([[PUSH]], [[DIVISOR]])
// CHECK-NEXT: [[OLD_VAR:%.*]] = "tf.ReadVariableOp"([[VAR]])
// CHECK-NEXT: [[NEW_VAR:%.*]] = "tf.Sub"([[OLD_VAR]], [[STEP]])
// CHECK-NEXT: "tf.AssignVariableOp"([[VAR]], [[NEW_VAR]])
// CHECK-NEXT: return
func.func @adagrad_v2_fixed_slots(%var: !variable, %accum: !variable, %lr: tensor<f32>, %epsilon: tensor<f32>, %grad: tensor<4xf32>) {
  "tf.ResourceApplyAdagradV2"(%var, %accum, %lr, %epsilon, %grad) {update_slots = false}
    : (!variable, !variable, tensor<f32>, tensor<f32>, tensor<4xf32>) -> ()
  return
}

// CHECK-LABEL: func.func @proximal(
// CHECK-SAME: [[VAR:%arg0]]{{[^%]*}}[[ACCUM:%arg1]]{{[^%]*}}[[LR:%arg2]]{{[^%]*}}[[L1:%arg3]]{{[^%]*}}[[L2:%arg4]]{{[^%]*}}[[GRAD:%arg5]]{{[^%]*}}
// CHECK-DAG: [[ZERO:%.*]] = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}>
// CHECK-DAG: [[ONE:%.*]] = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}>
// CHECK: [[OLD:%.*]] = "tf.ReadVariableOp"([[ACCUM]])
// CHECK-NEXT: [[SQUARE:%.*]] = "tf.Square"([[GRAD]])
// CHECK-NEXT: [[SQUARES:%.*]] = "tf.AddV2"([[OLD]], [[SQUARE]])
// CHECK-NEXT: "tf.AssignVariableOp"([[ACCUM]], [[SQUARES]])
// CHECK-NEXT: [[INVERSE:%.*]] = "tf.Rsqrt"([[SQUARES]])
// CHECK-NEXT: [[RATE:%.*]] = "tf.Mul"([[LR]], [[INVERSE]])
// CHECK-NEXT: [[OLD_VAR:%.*]] = "tf.ReadVariableOp"([[VAR]])
// CHECK-NEXT: [[STEP:%.*]] = "tf.Mul"([[GRAD]], [[RATE]])
// CHECK-NEXT: [[MOVED:%.*]] = "tf.Sub"([[OLD_VAR]], [[STEP]])
// CHECK-NEXT: [[SIGN:%.*]] = "tf.Sign"([[MOVED]])
// CHECK-NEXT: [[SIZE:%.*]] = "tf.Abs"([[MOVED]])
// CHECK-NEXT: [[PENALTY:%.*]] = "tf.Mul"([[RATE]], [[L1]])
// CHECK-NEXT: [[REST:%.*]] = "tf.Sub"([[SIZE]], [[PENALTY]])
// CHECK-NEXT: [[CLIPPED:%.*]] = "tf.Maximum"([[REST]], [[ZERO]])
// CHECK-NEXT: [[SHRUNK:%.*]] = "tf.Mul"([[SIGN]], [[CLIPPED]])
// CHECK-NEXT: [[HAS_L1:%.*]] = "tf.Greater"([[L1]], [[ZERO]])
// CHECK-NEXT: [[CHOSEN:%.*]] = "tf.SelectV2"([[HAS_L1]], [[SHRUNK]], [[MOVED]])
// CHECK-NEXT: [[DECAY:%.*]] = "tf.Mul"([[L2]], [[RATE]])
// CHECK-NEXT: [[DIVISOR:%.*]] = "tf.AddV2"([[DECAY]], [[ONE]])
// CHECK-NEXT: [[NEW_VAR:%.*]] = "tf.Div"([[CHOSEN]], [[DIVISOR]])
// CHECK-NEXT: "tf.AssignVariableOp"([[VAR]], [[NEW_VAR]])
// CHECK-NEXT: return
func.func @proximal(%var: !variable, %accum: !variable, %lr: tensor<f32>, %l1: tensor<f32>, %l2: tensor<f32>, %grad: tensor<4xf32>) {
  "tf.ResourceApplyProximalAdagrad"(%var, %accum, %lr, %l1, %l2, %grad)
    : (!variable, !variable, tensor<f32>, tensor<f32>, tensor<f32>, tensor<4xf32>) -> ()
  return
}
