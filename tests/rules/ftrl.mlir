// RUN: drr opt --rules decompose-resource-ops %s | FileCheck %s

!variable = tensor<!tf_type.resource<tensor<4xf32>>>

// CHECK-LABEL: func.func @ftrl(
// CHECK-SAME: [[VAR:%arg0]]{{[^%]*}}[[ACCUM:%arg1]]{{[^%]*}}[[LINEAR:%arg2]]{{[^%]*}}[[GRAD:%arg3]]{{[^%]*}}[[LR:%arg4]]{{[^%]*}}[[L1:%arg5]]{{[^%]*}}[[L2:%arg6]]{{[^%]*}}[[LR_POWER:%arg7]]{{[^%]*}}
// CHECK-DAG: [[ZERO:%.*]] = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}>
// CHECK-DAG: [[TWO:%.*]] = "tf.Const"() <{value = dense<2.000000e+00> : tensor<f32>}>
// CHECK-DAG: [[HALF:%.*]] = "tf.Const"() <{value = dense<-5.000000e-01> : tensor<f32>}>
// CHECK: [[IS_ROOT:%.*]] = "tf.Equal"([[LR_POWER]], [[HALF]])
// CHECK-NEXT: [[EXPONENT:%.*]] = "tf.Neg"([[LR_POWER]])
// CHECK-NEXT: [[OLD_VAR:%.*]] = "tf.ReadVariableOp"([[VAR]])
// CHECK-NEXT: [[OLD:%.*]] = "tf.ReadVariableOp"([[ACCUM]])
// CHECK-NEXT: [[SQUARE:%.*]] = "tf.Square"([[GRAD]])
// CHECK-NEXT: [[NEW:%.*]] = "tf.AddV2"([[OLD]], [[SQUARE]])
// CHECK-NEXT: [[OLD_ROOT:%.*]] = "tf.Sqrt"([[OLD]])
// CHECK-NEXT: [[OLD_POW:%.*]] = "tf.Pow"([[OLD]], [[EXPONENT]])
// CHECK-NEXT: [[OLD_POWER:%.*]] = "tf.SelectV2"([[IS_ROOT]], [[OLD_ROOT]], [[OLD_POW]])
// CHECK-NEXT: [[NEW_ROOT:%.*]] = "tf.Sqrt"([[NEW]])
// CHECK-NEXT: [[NEW_POW:%.*]] = "tf.Pow"([[NEW]], [[EXPONENT]])
// CHECK-NEXT: [[NEW_POWER:%.*]] = "tf.SelectV2"([[IS_ROOT]], [[NEW_ROOT]], [[NEW_POW]])
// CHECK-NEXT: [[GROWTH:%.*]] = "tf.Sub"([[NEW_POWER]], [[OLD_POWER]])
// CHECK-NEXT: [[OLD_LINEAR:%.*]] = "tf.ReadVariableOp"([[LINEAR]])
// CHECK-NEXT: [[SIGMA:%.*]] = "tf.Div"([[GROWTH]], [[LR]])
// CHECK-NEXT: [[PULL:%.*]] = "tf.Mul"([[SIGMA]], [[OLD_VAR]])
// CHECK-NEXT: [[CHANGE:%.*]] = "tf.Sub"([[GRAD]], [[PULL]])
// CHECK-NEXT: [[NEW_LINEAR:%.*]] = "tf.AddV2"([[OLD_LINEAR]], [[CHANGE]])
// CHECK-NEXT: "tf.AssignVariableOp"([[LINEAR]], [[NEW_LINEAR]])
// CHECK-NEXT: [[SIZE:%.*]] = "tf.Abs"([[NEW_LINEAR]])
// CHECK-NEXT: [[SURVIVES:%.*]] = "tf.Greater"([[SIZE]], [[L1]])
// CHECK-NEXT: [[SIGN:%.*]] = "tf.Sign"([[NEW_LINEAR]])
// CHECK-NEXT: [[BOUND:%.*]] = "tf.Mul"([[L1]], [[SIGN]])
// CHECK-NEXT: [[SCALED:%.*]] = "tf.Div"([[NEW_POWER]], [[LR]])
// CHECK-NEXT: [[TWICE_L2:%.*]] = "tf.Mul"([[L2]], [[TWO]])
// CHECK-NEXT: [[DIVISOR:%.*]] = "tf.AddV2"([[SCALED]], [[TWICE_L2]])
// CHECK-NEXT: [[EXCESS:%.*]] = "tf.Sub"([[BOUND]], [[NEW_LINEAR]])
// CHECK-NEXT: [[QUOTIENT:%.*]] = "tf.Div"([[EXCESS]], [[DIVISOR]])
// CHECK-NEXT: [[NEW_VAR:%.*]] = "tf.SelectV2"([[SURVIVES]], [[QUOTIENT]], [[ZERO]])
// CHECK-NEXT: "tf.AssignVariableOp"([[VAR]], [[NEW_VAR]])
// CHECK-NEXT: "tf.AssignVariableOp"([[ACCUM]], [[NEW]])
// CHECK-NEXT: return
func.func @ftrl(%var: !variable, %accum: !variable, %linear: !variable, %grad: tensor<4xf32>, %lr: tensor<f32>, %l1: tensor<f32>, %l2: tensor<f32>, %lr_power: tensor<f32>) {
  "tf.ResourceApplyFtrl"(%var, %accum, %linear, %grad, %lr, %l1, %l2, %lr_power)
    : (!variable, !variable, !variable, tensor<4xf32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>) -> ()
  return
}

// CHECK-LABEL: func.func @ftrl_linear_by_lr(
// CHECK-SAME: [[VAR:%arg0]]{{[^%]*}}[[ACCUM:%arg1]]{{[^%]*}}[[LINEAR:%arg2]]{{[^%]*}}[[GRAD:%arg3]]{{[^%]*}}[[LR:%arg4]]{{[^%]*}}[[L1:%arg5]]{{[^%]*}}[[L2:%arg6]]{{[^%]*}}[[LR_POWER:%arg7]]{{[^%]*}}
// CHECK-DAG: [[ZERO:%.*]] = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}>
// CHECK-DAG: [[TWO:%.*]] = "tf.Const"() <{value = dense<2.000000e+00> : tensor<f32>}>
// CHECK-DAG: [[HALF:%.*]] = "tf.Const"() <{value = dense<-5.000000e-01> : tensor<f32>}>
// CHECK: [[IS_ROOT:%.*]] = "tf.Equal"([[LR_POWER]], [[HALF]])
// CHECK-NEXT: [[EXPONENT:%.*]] = "tf.Neg"([[LR_POWER]])
// CHECK-NEXT: [[OLD_VAR:%.*]] = "tf.ReadVariableOp"([[VAR]])
// CHECK-NEXT: [[OLD:%.*]] = "tf.ReadVariableOp"([[ACCUM]])
// CHECK-NEXT: [[SQUARE:%.*]] = "tf.Square"([[GRAD]])
// CHECK-NEXT: [[NEW:%.*]] = "tf.AddV2"([[OLD]], [[SQUARE]])
// CHECK-NEXT: [[OLD_ROOT:%.*]] = "tf.Sqrt"([[OLD]])
// CHECK-NEXT: [[OLD_POW:%.*]] = "tf.Pow"([[OLD]], [[EXPONENT]])
// CHECK-NEXT: [[OLD_POWER:%.*]] = "tf.SelectV2"([[IS_ROOT]], [[OLD_ROOT]], [[OLD_POW]])
// CHECK-NEXT: [[NEW_ROOT:%.*]] = "tf.Sqrt"([[NEW]])
// CHECK-NEXT: [[NEW_POW:%.*]] = "tf.Pow"([[NEW]], [[EXPONENT]])
// CHECK-NEXT: [[NEW_POWER:%.*]] = "tf.SelectV2"([[IS_ROOT]], [[NEW_ROOT]], [[NEW_POW]])
// CHECK-NEXT: [[GROWTH:%.*]] = "tf.Sub"([[NEW_POWER]], [[OLD_POWER]])
// CHECK-NEXT: [[OLD_LINEAR:%.*]] = "tf.ReadVariableOp"([[LINEAR]])
// CHECK-NEXT: [[PUSH:%.*]] = "tf.Mul"([[GRAD]], [[LR]])
// CHECK-NEXT: [[PULL:%.*]] = "tf.Mul"([[GROWTH]], [[OLD_VAR]])
// CHECK-NEXT: [[CHANGE:%.*]] = "tf.Sub"([[PUSH]], [[PULL]])
// CHECK-NEXT: [[NEW_LINEAR:%.*]] = "tf.AddV2"([[OLD_LINEAR]], [[CHANGE]])
// CHECK-NEXT: "tf.AssignVariableOp"([[LINEAR]], [[NEW_LINEAR]])
// CHECK-NEXT: [[SIZE:%.*]] = "tf.Abs"([[NEW_LINEAR]])
// CHECK-NEXT: [[THRESHOLD:%.*]] = "tf.Mul"([[L1]], [[LR]])
// CHECK-NEXT: [[SURVIVES:%.*]] = "tf.Greater"([[SIZE]], [[THRESHOLD]])
// CHECK-NEXT: [[SIGN:%.*]] = "tf.Sign"([[NEW_LINEAR]])
// CHECK-NEXT: [[BOUND:%.*]] = "tf.Mul"([[THRESHOLD]], [[SIGN]])
// CHECK-NEXT: [[TWICE_L2:%.*]] = "tf.Mul"([[L2]], [[TWO]])
// CHECK-NEXT: [[DECAY:%.*]] = "tf.Mul"([[TWICE_L2]], [[LR]])
// CHECK-NEXT: [[DIVISOR:%.*]] = "tf.AddV2"([[NEW_POWER]], [[DECAY]])
// CHECK-NEXT: [[EXCESS:%.*]] = "tf.Sub"([[BOUND]], [[NEW_LINEAR]])
// CHECK-NEXT: [[QUOTIENT:%.*]] = "tf.Div"([[EXCESS]], [[DIVISOR]])
// CHECK-NEXT: [[NEW_VAR:%.*]] = "tf.SelectV2"([[SURVIVES]], [[QUOTIENT]], [[ZERO]])
// CHECK-NEXT: "tf.AssignVariableOp"([[VAR]], [[NEW_VAR]])
// CHECK-NEXT: "tf.AssignVariableOp"([[ACCUM]], [[NEW]])
// CHECK-NEXT: return
func.func @ftrl_linear_by_lr(%var: !variable, %accum: !variable, %linear: !variable, %grad: tensor<4xf32>, %lr: tensor<f32>, %l1: tensor<f32>, %l2: tensor<f32>, %lr_power: tensor<f32>) {
  "tf.ResourceApplyFtrl"(%var, %accum, %linear, %grad, %lr, %l1, %l2, %lr_power) {multiply_linear_by_lr = true}
    : (!variable, !variable, !variable, tensor<4xf32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>) -> ()
  return
}

// CHECK-LABEL: func.func @ftrl_v2(
// CHECK-SAME: [[VAR:%arg0]]{{[^%]*}}[[ACCUM:%arg1]]{{[^%]*}}[[LINEAR:%arg2]]{{[^%]*}}[[GRAD:%arg3]]{{[^%]*}}[[LR:%arg4]]{{[^%]*}}[[L1:%arg5]]{{[^%]*}}[[L2:%arg6]]{{[^%]*}}[[SHRINKAGE:%arg7]]{{[^%]*}}[[LR_POWER:%arg8]]{{[^%]*}}
// CHECK-DAG: [[ZERO:%.*]] = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}>
// CHECK-DAG: [[TWO:%.*]] = "tf.Const"() <{value = dense<2.000000e+00> : tensor<f32>}>
// CHECK-DAG: [[HALF:%.*]] = "tf.Const"() <{value = dense<-5.000000e-01> : tensor<f32>}>
// CHECK: [[IS_ROOT:%.*]] = "tf.Equal"([[LR_POWER]], [[HALF]])
// CHECK-NEXT: [[EXPONENT:%.*]] = "tf.Neg"([[LR_POWER]])
// CHECK-NEXT: [[OLD_VAR:%.*]] = "tf.ReadVariableOp"([[VAR]])
// CHECK-NEXT: [[OLD:%.*]] = "tf.ReadVariableOp"([[ACCUM]])
// CHECK-NEXT: [[SQUARE:%.*]] = "tf.Square"([[GRAD]])
// CHECK-NEXT: [[NEW:%.*]] = "tf.AddV2"([[OLD]], [[SQUARE]])
// CHECK-NEXT: [[OLD_ROOT:%.*]] = "tf.Sqrt"([[OLD]])
// CHECK-NEXT: [[OLD_POW:%.*]] = "tf.Pow"([[OLD]], [[EXPONENT]])
// CHECK-NEXT: [[OLD_POWER:%.*]] = "tf.SelectV2"([[IS_ROOT]], [[OLD_ROOT]], [[OLD_POW]])
// CHECK-NEXT: [[NEW_ROOT:%.*]] = "tf.Sqrt"([[NEW]])
// CHECK-NEXT: [[NEW_POW:%.*]] = "tf.Pow"([[NEW]], [[EXPONENT]])
// CHECK-NEXT: [[NEW_POWER:%.*]] = "tf.SelectV2"([[IS_ROOT]], [[NEW_ROOT]], [[NEW_POW]])
// CHECK-NEXT: [[GROWTH:%.*]] = "tf.Sub"([[NEW_POWER]], [[OLD_POWER]])
// CHECK-NEXT: [[OLD_LINEAR:%.*]] = "tf.ReadVariableOp"([[LINEAR]])
// CHECK-NEXT: [[TWICE:%.*]] = "tf.Mul"([[SHRINKAGE]], [[TWO]])
// CHECK-NEXT: [[SHRINK:%.*]] = "tf.Mul"([[TWICE]], [[OLD_VAR]])
// CHECK-NEXT: [[SHRUNK:%.*]] = "tf.AddV2"([[GRAD]], [[SHRINK]])
// CHECK-NEXT: [[SIGMA:%.*]] = "tf.Div"([[GROWTH]], [[LR]])
// CHECK-NEXT: [[PULL:%.*]] = "tf.Mul"([[SIGMA]], [[OLD_VAR]])
// CHECK-NEXT: [[CHANGE:%.*]] = "tf.Sub"([[SHRUNK]], [[PULL]])
// CHECK-NEXT: [[NEW_LINEAR:%.*]] = "tf.AddV2"([[OLD_LINEAR]], [[CHANGE]])
// CHECK-NEXT: "tf.AssignVariableOp"([[LINEAR]], [[NEW_LINEAR]])
// CHECK-NEXT: [[SIZE:%.*]] = "tf.Abs"([[NEW_LINEAR]])
// CHECK-NEXT: [[SURVIVES:%.*]] = "tf.Greater"([[SIZE]], [[L1]])
// CHECK-NEXT: [[SIGN:%.*]] = "tf.Sign"([[NEW_LINEAR]])
// CHECK-NEXT: [[BOUND:%.*]] = "tf.Mul"([[L1]], [[SIGN]])
// CHECK-NEXT: [[SCALED:%.*]] = "tf.Div"([[NEW_POWER]], [[LR]])
// CHECK-NEXT: [[TWICE_L2:%.*]] = "tf.Mul"([[L2]], [[TWO]])
// CHECK-NEXT: [[DIVISOR:%.*]] = "tf.AddV2"([[SCALED]], [[TWICE_L2]])
// CHECK-NEXT: [[EXCESS:%.*]] = "tf.Sub"([[BOUND]], [[NEW_LINEAR]])
// CHECK-NEXT: [[QUOTIENT:%.*]] = "tf.Div"([[EXCESS]], [[DIVISOR]])
// CHECK-NEXT: [[NEW_VAR:%.*]] = "tf.SelectV2"([[SURVIVES]], [[QUOTIENT]], [[ZERO]])
// CHECK-NEXT: "tf.AssignVariableOp"([[VAR]], [[NEW_VAR]])
// CHECK-NEXT: "tf.AssignVariableOp"([[ACCUM]], [[NEW]])
// CHECK-NEXT: return
func.func @ftrl_v2(%var: !variable, %accum: !variable, %linear: !variable, %grad: tensor<4xf32>, %lr: tensor<f32>, %l1: tensor<f32>, %l2: tensor<f32>, %shrinkage: tensor<f32>, %lr_power: tensor<f32>) {
  "tf.ResourceApplyFtrlV2"(%var, %accum, %linear, %grad, %lr, %l1, %l2, %shrinkage, %lr_power)
    : (!variable, !variable, !variable, tensor<4xf32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>) -> ()
  return
}

// CHECK-LABEL: func.func @ftrl_v2_linear_by_lr(
// CHECK-SAME: [[VAR:%arg0]]{{[^%]*}}[[ACCUM:%arg1]]{{[^%]*}}[[LINEAR:%arg2]]{{[^%]*}}[[GRAD:%arg3]]{{[^%]*}}[[LR:%arg4]]{{[^%]*}}[[L1:%arg5]]{{[^%]*}}[[L2:%arg6]]{{[^%]*}}[[SHRINKAGE:%arg7]]{{[^%]*}}[[LR_POWER:%arg8]]{{[^%]*}}
// CHECK-DAG: [[ZERO:%.*]] = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}>
// CHECK-DAG: [[TWO:%.*]] = "tf.Const"() <{value = dense<2.000000e+00> : tensor<f32>}>
// CHECK-DAG: [[HALF:%.*]] = "tf.Const"() <{value = dense<-5.000000e-01> : tensor<f32>}>
// CHECK: [[IS_ROOT:%.*]] = "tf.Equal"([[LR_POWER]], [[HALF]])
// CHECK-NEXT: [[EXPONENT:%.*]] = "tf.Neg"([[LR_POWER]])
// CHECK-NEXT: [[OLD_VAR:%.*]] = "tf.ReadVariableOp"([[VAR]])
// CHECK-NEXT: [[OLD:%.*]] = "tf.ReadVariableOp"([[ACCUM]])
// CHECK-NEXT: [[SQUARE:%.*]] = "tf.Square"([[GRAD]])
// CHECK-NEXT: [[NEW:%.*]] = "tf.AddV2"([[OLD]], [[SQUARE]])
// CHECK-NEXT: [[OLD_ROOT:%.*]] = "tf.Sqrt"([[OLD]])
// CHECK-NEXT: [[OLD_POW:%.*]] = "tf.Pow"([[OLD]], [[EXPONENT]])
// CHECK-NEXT: [[OLD_POWER:%.*]] = "tf.SelectV2"([[IS_ROOT]], [[OLD_ROOT]], [[OLD_POW]])
// CHECK-NEXT: [[NEW_ROOT:%.*]] = "tf.Sqrt"([[NEW]])
// CHECK-NEXT: [[NEW_POW:%.*]] = "tf.Pow"([[NEW]], [[EXPONENT]])
// CHECK-NEXT: [[NEW_POWER:%.*]] = "tf.SelectV2"([[IS_ROOT]], [[NEW_ROOT]], [[NEW_POW]])
// CHECK-NEXT: [[GROWTH:%.*]] = "tf.Sub"([[NEW_POWER]], [[OLD_POWER]])
// CHECK-NEXT: [[OLD_LINEAR:%.*]] = "tf.ReadVariableOp"([[LINEAR]])
// CHECK-NEXT: [[TWICE:%.*]] = "tf.Mul"([[SHRINKAGE]], [[TWO]])
// CHECK-NEXT: [[SHRINK:%.*]] = "tf.Mul"([[TWICE]], [[OLD_VAR]])
// CHECK-NEXT: [[SHRUNK:%.*]] = "tf.AddV2"([[GRAD]], [[SHRINK]])
// CHECK-NEXT: [[PUSH:%.*]] = "tf.Mul"([[SHRUNK]], [[LR]])
// CHECK-NEXT: [[PULL:%.*]] = "tf.Mul"([[GROWTH]], [[OLD_VAR]])
// CHECK-NEXT: [[CHANGE:%.*]] = "tf.Sub"([[PUSH]], [[PULL]])
// CHECK-NEXT: [[NEW_LINEAR:%.*]] = "tf.AddV2"([[OLD_LINEAR]], [[CHANGE]])
// CHECK-NEXT: "tf.AssignVariableOp"([[LINEAR]], [[NEW_LINEAR]])
// CHECK-NEXT: [[SIZE:%.*]] = "tf.Abs"([[NEW_LINEAR]])
// CHECK-NEXT: [[THRESHOLD:%.*]] = "tf.Mul"([[L1]], [[LR]])
// CHECK-NEXT: [[SURVIVES:%.*]] = "tf.Greater"([[SIZE]], [[THRESHOLD]])
// CHECK-NEXT: [[SIGN:%.*]] = "tf.Sign"([[NEW_LINEAR]])
// CHECK-NEXT: [[BOUND:%.*]] = "tf.Mul"([[THRESHOLD]], [[SIGN]])
// CHECK-NEXT: [[TWICE_L2:%.*]] = "tf.Mul"([[L2]], [[TWO]])
// CHECK-NEXT: [[DECAY:%.*]] = "tf.Mul"([[TWICE_L2]], [[LR]])
// CHECK-NEXT: [[DIVISOR:%.*]] = "tf.AddV2"([[NEW_POWER]], [[DECAY]])
// CHECK-NEXT: [[EXCESS:%.*]] = "tf.Sub"([[BOUND]], [[NEW_LINEAR]])
// CHECK-NEXT: [[QUOTIENT:%.*]] = "tf.Div"([[EXCESS]], [[DIVISOR]])
// CHECK-NEXT: [[NEW_VAR:%.*]] = "tf.SelectV2"([[SURVIVES]], [[QUOTIENT]], [[ZERO]])
// CHECK-NEXT: "tf.AssignVariableOp"([[VAR]], [[NEW_VAR]])
// CHECK-NEXT: "tf.AssignVariableOp"([[ACCUM]], [[NEW]])
// CHECK-NEXT: return
func.func @ftrl_v2_linear_by_lr(%var: !variable, %accum: !variable, %linear: !variable, %grad: tensor<4xf32>, %lr: tensor<f32>, %l1: tensor<f32>, %l2: tensor<f32>, %shrinkage: tensor<f32>, %lr_power: tensor<f32>) {
  "tf.ResourceApplyFtrlV2"(%var, %accum, %linear, %grad, %lr, %l1, %l2, %shrinkage, %lr_power) {multiply_linear_by_lr = true}
    : (!variable, !variable, !variable, tensor<4xf32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>) -> ()
  return
}
