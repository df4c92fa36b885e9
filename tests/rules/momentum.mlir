// RUN: drr opt --rules decompose-resource-ops %s | FileCheck %s

!variable = tensor<!tf_type.resource<tensor<4xf32>>>

// CHECK-LABEL: func.func @gradient_descent(
// CHECK-SAME: [[VAR:%arg0]]{{[^%]*}}[[LR:%arg1]]{{[^%]*}}[[GRAD:%arg2]]{{[^%]*}}
// CHECK-NEXT: [[STEP:%.*]] = "tf.Mul"([[GRAD]], [[LR]])
// CHECK-NEXT: [[OLD_VAR:%.*]] = "tf.ReadVariableOp"([[VAR]])
// CHECK-NEXT: [[NEW_VAR:%.*]] = "tf.Sub"([[OLD_VAR]], [[STEP]])
// CHECK-NEXT: "tf.AssignVariableOp"([[VAR]], [[NEW_VAR]])
// CHECK-NEXT: return
func.func @gradient_descent(%var: !variable, %lr: tensor<f32>, %grad: tensor<4xf32>) {
  "tf.ResourceApplyGradientDescent"(%var, %lr, %grad)
    : (!variable, tensor<f32>, tensor<4xf32>) -> ()
  return
}

// CHECK-LABEL: func.func @momentum(
// CHECK-SAME: [[VAR:%arg0]]{{[^%]*}}[[ACCUM:%arg1]]{{[^%]*}}[[LR:%arg2]]{{[^%]*}}[[GRAD:%arg3]]{{[^%]*}}[[MOMENTUM:%arg4]]{{[^%]*}}
// CHECK-NEXT: [[OLD:%.*]] = "tf.ReadVariableOp"([[ACCUM]])
// CHECK-NEXT: [[KEPT:%.*]] = "tf.Mul"([[OLD]], [[MOMENTUM]])
// CHECK-NEXT: [[NEW:%.*]] = "tf.AddV2"([[KEPT]], [[GRAD]])
// CHECK-NEXT: "tf.AssignVariableOp"([[ACCUM]], [[NEW]])
// CHECK-NEXT: [[STEP:%.*]] = "tf.Mul"([[NEW]], [[LR]])
// CHECK-NEXT: [[OLD_VAR:%.*]] = "tf.ReadVariableOp"([[VAR]])
// CHECK-NEXT: [[NEW_VAR:%.*]] = "tf.Sub"([[OLD_VAR]], [[STEP]])
// CHECK-NEXT: "tf.AssignVariableOp"([[VAR]], [[NEW_VAR]])
// CHECK-NEXT: return
func.func @momentum(%var: !variable, %accum: !variable, %lr: tensor<f32>, %grad: tensor<4xf32>, %momentum: tensor<f32>) {
  "tf.ResourceApplyMomentum"(%var, %accum, %lr, %grad, %momentum) {use_locking = false, use_nesterov = false}
    : (!variable, !variable, tensor<f32>, tensor<4xf32>, tensor<f32>) -> ()
  return
}

// CHECK-LABEL: func.func @nesterov(
// CHECK-SAME: [[VAR:%arg0]]{{[^%]*}}[[ACCUM:%arg1]]{{[^%]*}}[[LR:%arg2]]{{[^%]*}}[[GRAD:%arg3]]{{[^%]*}}[[MOMENTUM:%arg4]]{{[^%]*}}
// CHECK-NEXT: [[OLD:%.*]] = "tf.ReadVariableOp"([[ACCUM]])
// CHECK-NEXT: [[KEPT:%.*]] = "tf.Mul"([[OLD]], [[MOMENTUM]])
// CHECK-NEXT: [[NEW:%.*]] = "tf.AddV2"([[KEPT]], [[GRAD]])
// CHECK-NEXT: "tf.AssignVariableOp"([[ACCUM]], [[NEW]])
// CHECK-NEXT: [[NOW:%.*]] = "tf.Mul"([[GRAD]], [[LR]])
// CHECK-NEXT: [[NEXT:%.*]] = "tf.Mul"([[NEW]], [[MOMENTUM]])
// CHECK-NEXT: [[AHEAD:%.*]] = "tf.Mul"([[NEXT]], [[LR]])
// CHECK-NEXT: [[STEP:%.*]] = "tf.AddV2"([[NOW]], [[AHEAD]])
// CHECK-NEXT: [[OLD_VAR:%.*]] = "tf.ReadVariableOp"([[VAR]])
// CHECK-NEXT: [[NEW_VAR:%.*]] = "tf.Sub"([[OLD_VAR]], [[STEP]])
// CHECK-NEXT: "tf.AssignVariableOp"([[VAR]], [[NEW_VAR]])
// CHECK-NEXT: return
func.func @nesterov(%var: !variable, %accum: !variable, %lr: tensor<f32>, %grad: tensor<4xf32>, %momentum: tensor<f32>) {
  "tf.ResourceApplyMomentum"(%var, %accum, %lr, %grad, %momentum) {use_nesterov = true}
    : (!variable, !variable, tensor<f32>, tensor<4xf32>, tensor<f32>) -> ()
  return
}

// CHECK-LABEL: func.func @keras_momentum(
// CHECK-SAME: [[VAR:%arg0]]{{[^%]*}}[[ACCUM:%arg1]]{{[^%]*}}[[LR:%arg2]]{{[^%]*}}[[GRAD:%arg3]]{{[^%]*}}[[MOMENTUM:%arg4]]{{[^%]*}}
// CHECK-NEXT: [[OLD:%.*]] = "tf.ReadVariableOp"([[ACCUM]])
// CHECK-NEXT: [[KEPT:%.*]] = "tf.Mul"([[OLD]], [[MOMENTUM]])
// CHECK-NEXT: [[PUSH:%.*]] = "tf.Mul"([[GRAD]], [[LR]])
// CHECK-NEXT: [[NEW:%.*]] = "tf.Sub"([[KEPT]], [[PUSH]])
// CHECK-NEXT: "tf.AssignVariableOp"([[ACCUM]], [[NEW]])
// CHECK-NEXT: [[OLD_VAR:%.*]] = "tf.ReadVariableOp"([[VAR]])
// CHECK-NEXT: [[NEW_VAR:%.*]] = "tf.AddV2"([[OLD_VAR]], [[NEW]])
// CHECK-NEXT: "tf.AssignVariableOp"([[VAR]], [[NEW_VAR]])
// CHECK-NEXT: return
func.func @keras_momentum(%var: !variable, %accum: !variable, %lr: tensor<f32>, %grad: tensor<4xf32>, %momentum: tensor<f32>) {
  "tf.ResourceApplyKerasMomentum"(%var, %accum, %lr, %grad, %momentum) {use_locking = true}
    : (!variable, !variable, tensor<f32>, tensor<4xf32>, tensor<f32>) -> ()
  return
}

// CHECK-LABEL: func.func @keras_nesterov(
// CHECK-SAME: [[VAR:%arg0]]{{[^%]*}}[[ACCUM:%arg1]]{{[^%]*}}[[LR:%arg2]]{{[^%]*}}[[GRAD:%arg3]]{{[^%]*}}[[MOMENTUM:%arg4]]{{[^%]*}}
// CHECK-NEXT: [[OLD:%.*]] = "tf.ReadVariableOp"([[ACCUM]])
// CHECK-NEXT: [[KEPT:%.*]] = "tf.Mul"([[OLD]], [[MOMENTUM]])
// CHECK-NEXT: [[PUSH:%.*]] = "tf.Mul"([[GRAD]], [[LR]])
// CHECK-NEXT: [[NEW:%.*]] = "tf.Sub"([[KEPT]], [[PUSH]])
// CHECK-NEXT: "tf.AssignVariableOp"([[ACCUM]], [[NEW]])
// CHECK-NEXT: [[OLD_VAR:%.*]] = "tf.ReadVariableOp"([[VAR]])
// CHECK-NEXT: [[NEXT:%.*]] = "tf.Mul"([[NEW]], [[MOMENTUM]])
// CHECK-NEXT: [[STEP:%.*]] = "tf.Sub"([[NEXT]], [[PUSH]])
// CHECK-NEXT: [[NEW_VAR:%.*]] = "tf.AddV2"([[OLD_VAR]], [[STEP]])
// CHECK-NEXT: "tf.AssignVariableOp"([[VAR]], [[NEW_VAR]])
// CHECK-NEXT: return
func.func @keras_nesterov(%var: !variable, %accum: !variable, %lr: tensor<f32>, %grad: tensor<4xf32>, %momentum: tensor<f32>) {
  "tf.ResourceApplyKerasMomentum"(%var, %accum, %lr, %grad, %momentum) {use_nesterov = true}
    : (!variable, !variable, tensor<f32>, tensor<4xf32>, tensor<f32>) -> ()
  return
}
