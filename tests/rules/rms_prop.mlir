// RUN: drr opt --rules decompose-resource-ops %s | FileCheck %s

!variable = tensor<!tf_type.resource<tensor<4xf32>>>

// CHECK-LABEL: func.func @rms_prop(
// CHECK-SAME: [[VAR:%arg0]]{{[^%]*}}[[MS:%arg1]]{{[^%]*}}[[MOM:%arg2]]{{[^%]*}}[[LR:%arg3]]{{[^%]*}}[[RHO:%arg4]]{{[^%]*}}[[MOMENTUM:%arg5]]{{[^%]*}}[[EPSILON:%arg6]]{{[^%]*}}[[GRAD:%arg7]]{{[^%]*}}
// CHECK-DAG: [[ONE:%.*]] = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}>
// CHECK: [[RATE:%.*]] = "tf.Sub"([[ONE]], [[RHO]])
// CHECK-NEXT: [[OLD_MS:%.*]] = "tf.ReadVariableOp"([[MS]])
// CHECK-NEXT: [[SQUARE:%.*]] = "tf.Square"([[GRAD]])
// CHECK-NEXT: [[GAP:%.*]] = "tf.Sub"([[SQUARE]], [[OLD_MS]])
// CHECK-NEXT: [[CHANGE:%.*]] = "tf.Mul"([[GAP]], [[RATE]])
// CHECK-NEXT: [[NEW_MS:%.*]] = "tf.AddV2"([[OLD_MS]], [[CHANGE]])
// CHECK-NEXT: "tf.AssignVariableOp"([[MS]], [[NEW_MS]])
// CHECK-NEXT: [[VARIANCE:%.*]] = "tf.AddV2"([[NEW_MS]], [[EPSILON]])
// CHECK-NEXT: [[OLD_MOM:%.*]] = "tf.ReadVariableOp"([[MOM]])
// CHECK-NEXT: [[KEPT:%.*]] = "tf.Mul"([[OLD_MOM]], [[MOMENTUM]])
// CHECK-NEXT: [[PUSH:%.*]] = "tf.Mul"([[GRAD]], [[LR]])
// CHECK-NEXT: [[ROOT:%.*]] = "tf.Sqrt"([[VARIANCE]])
// CHECK-NEXT: [[SCALED:%.*]] = "tf.Div"([[PUSH]], [[ROOT]])
// CHECK-NEXT: [[STEP:%.*]] = "tf.AddV2"([[KEPT]], [[SCALED]])
// CHECK-NEXT: "tf.AssignVariableOp"([[MOM]], [[STEP]])
// CHECK-NEXT: [[OLD_VAR:%.*]] = "tf.ReadVariableOp"([[VAR]])
// CHECK-NEXT: [[NEW_VAR:%.*]] = "tf.Sub"([[OLD_VAR]], [[STEP]])
// CHECK-NEXT: "tf.AssignVariableOp"([[VAR]], [[NEW_VAR]])
// CHECK-NEXT: return
func.func @rms_prop(%var: !variable, %ms: !variable, %mom: !variable, %lr: tensor<f32>, %rho: tensor<f32>, %momentum: tensor<f32>, %epsilon: tensor<f32>, %grad: tensor<4xf32>) {
  "tf.ResourceApplyRMSProp"(%var, %ms, %mom, %lr, %rho, %momentum, %epsilon, %grad)
    : (!variable, !variable, !variable, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<4xf32>) -> ()
  return
}

// CHECK-LABEL: func.func @centered(
// CHECK-SAME: [[VAR:%arg0]]{{[^%]*}}[[MG:%arg1]]{{[^%]*}}[[MS:%arg2]]{{[^%]*}}[[MOM:%arg3]]{{[^%]*}}[[LR:%arg4]]{{[^%]*}}[[RHO:%arg5]]{{[^%]*}}[[MOMENTUM:%arg6]]{{[^%]*}}[[EPSILON:%arg7]]{{[^%]*}}[[GRAD:%arg8]]{{[^%]*}}
// CHECK-DAG: [[ONE:%.*]] = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}>
// CHECK: [[RATE:%.*]] = "tf.Sub"([[ONE]], [[RHO]])
// CHECK-NEXT: [[OLD_MS:%.*]] = "tf.ReadVariableOp"([[MS]])
// CHECK-NEXT: [[SQUARE:%.*]] = "tf.Square"([[GRAD]])
// CHECK-NEXT: [[GAP:%.*]] = "tf.Sub"([[SQUARE]], [[OLD_MS]])
// CHECK-NEXT: [[CHANGE:%.*]] = "tf.Mul"([[GAP]], [[RATE]])
// CHECK-NEXT: [[NEW_MS:%.*]] = "tf.AddV2"([[OLD_MS]], [[CHANGE]])
// CHECK-NEXT: "tf.AssignVariableOp"([[MS]], [[NEW_MS]])
// CHECK-NEXT: [[OLD_MG:%.*]] = "tf.ReadVariableOp"([[MG]])
// CHECK-NEXT: [[MG_GAP:%.*]] = "tf.Sub"([[GRAD]], [[OLD_MG]])
// CHECK-NEXT: [[MG_CHANGE:%.*]] = "tf.Mul"([[MG_GAP]], [[RATE]])
// CHECK-NEXT: [[NEW_MG:%.*]] = "tf.AddV2"([[OLD_MG]], [[MG_CHANGE]])
// CHECK-NEXT: "tf.AssignVariableOp"([[MG]], [[NEW_MG]])
// CHECK-NEXT: [[MG_SQUARE:%.*]] = "tf.Square"([[NEW_MG]])
// CHECK-NEXT: [[CENTERED:%.*]] = "tf.Sub"([[NEW_MS]], [[MG_SQUARE]])
// CHECK-NEXT: [[VARIANCE:%.*]] = "tf.AddV2"([[CENTERED]], [[EPSILON]])
// CHECK-NEXT: [[OLD_MOM:%.*]] = "tf.ReadVariableOp"([[MOM]])
// CHECK-NEXT: [[KEPT:%.*]] = "tf.Mul"([[OLD_MOM]], [[MOMENTUM]])
// CHECK-NEXT: [[PUSH:%.*]] = "tf.Mul"([[GRAD]], [[LR]])
// CHECK-NEXT: [[ROOT:%.*]] = "tf.Sqrt"([[VARIANCE]])
// CHECK-NEXT: [[SCALED:%.*]] = "tf.Div"([[PUSH]], [[ROOT]])
// CHECK-NEXT: [[STEP:%.*]] = "tf.AddV2"([[KEPT]], [[SCALED]])
// CHECK-NEXT: "tf.AssignVariableOp"([[MOM]], [[STEP]])
// CHECK-NEXT: [[OLD_VAR:%.*]] = "tf.ReadVariableOp"([[VAR]])
// CHECK-NEXT: [[NEW_VAR:%.*]] = "tf.Sub"([[OLD_VAR]], [[STEP]])
// CHECK-NEXT: "tf.AssignVariableOp"([[VAR]], [[NEW_VAR]])
// CHECK-NEXT: return
func.func @centered(%var: !variable, %mg: !variable, %ms: !variable, %mom: !variable, %lr: tensor<f32>, %rho: tensor<f32>, %momentum: tensor<f32>, %epsilon: tensor<f32>, %grad: tensor<4xf32>) {
  "tf.ResourceApplyCenteredRMSProp"(%var, %mg, %ms, %mom, %lr, %rho, %momentum, %epsilon, %grad)
    : (!variable, !variable, !variable, !variable, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<4xf32>) -> ()
  return
}

// CHECK-LABEL: func.func @adadelta(
// CHECK-SAME: [[VAR:%arg0]]{{[^%]*}}[[ACCUM:%arg1]]{{[^%]*}}[[UPDATES:%arg2]]{{[^%]*}}[[LR:%arg3]]{{[^%]*}}[[RHO:%arg4]]{{[^%]*}}[[EPSILON:%arg5]]{{[^%]*}}[[GRAD:%arg6]]{{[^%]*}}
// CHECK-DAG: [[ONE:%.*]] = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}>
// CHECK: [[RATE:%.*]] = "tf.Sub"([[ONE]], [[RHO]])
// CHECK-NEXT: [[OLD:%.*]] = "tf.ReadVariableOp"([[ACCUM]])
// CHECK-NEXT: [[KEPT:%.*]] = "tf.Mul"([[OLD]], [[RHO]])
// CHECK-NEXT: [[SQUARE:%.*]] = "tf.Square"([[GRAD]])
// CHECK-NEXT: [[ADDED:%.*]] = "tf.Mul"([[SQUARE]], [[RATE]])
// CHECK-NEXT: [[NEW:%.*]] = "tf.AddV2"([[KEPT]], [[ADDED]])
// CHECK-NEXT: "tf.AssignVariableOp"([[ACCUM]], [[NEW]])
// CHECK-NEXT: [[OLD_UPDATES:%.*]] = "tf.ReadVariableOp"([[UPDATES]])
// CHECK-NEXT: [[ABOVE:%.*]] = "tf.AddV2"([[OLD_UPDATES]], [[EPSILON]])
// CHECK-NEXT: [[ROOT:%.*]] = "tf.Sqrt"([[ABOVE]])
// CHECK-NEXT: [[BELOW:%.*]] = "tf.AddV2"([[NEW]], [[EPSILON]])
// CHECK-NEXT: [[INVERSE:%.*]] = "tf.Rsqrt"([[BELOW]])
// CHECK-NEXT: [[RATIO:%.*]] = "tf.Mul"([[ROOT]], [[INVERSE]])
// CHECK-NEXT: [[UPDATE:%.*]] = "tf.Mul"([[RATIO]], [[GRAD]])
// CHECK-NEXT: [[STEP:%.*]] = "tf.Mul"([[UPDATE]], [[LR]])
// CHECK-NEXT: [[OLD_VAR:%.*]] = "tf.ReadVariableOp"([[VAR]])
// CHECK-NEXT: [[NEW_VAR:%.*]] = "tf.Sub"([[OLD_VAR]], [[STEP]])
// CHECK-NEXT: "tf.AssignVariableOp"([[VAR]], [[NEW_VAR]])
// CHECK-NEXT: [[UPDATES_KEPT:%.*]] = "tf.Mul"([[OLD_UPDATES]], [[RHO]])
// CHECK-NEXT: [[UPDATE_SQUARE:%.*]] = "tf.Square"([[UPDATE]])
// CHECK-NEXT: [[UPDATES_ADDED:%.*]] = "tf.Mul"([[UPDATE_SQUARE]], [[RATE]])
// CHECK-NEXT: [[NEW_UPDATES:%.*]] = "tf.AddV2"([[UPDATES_KEPT]], [[UPDATES_ADDED]])
// CHECK-NEXT: "tf.AssignVariableOp"([[UPDATES]], [[NEW_UPDATES]])
// CHECK-NEXT: return
func.func @adadelta(%var: !variable, %accum: !variable, %updates: !variable, %lr: tensor<f32>, %rho: tensor<f32>, %epsilon: tensor<f32>, %grad: tensor<4xf32>) {
  "tf.ResourceApplyAdadelta"(%var, %accum, %updates, %lr, %rho, %epsilon, %grad)
    : (!variable, !variable, !variable, tensor<f32>, tensor<f32>, tensor<f32>, tensor<4xf32>) -> ()
  return
}
