// RUN: drr opt --rules lower-tf %s | FileCheck %s

// CHECK-LABEL: func.func @dense(
// CHECK-NEXT: [[LAST:%.*]] = "tf.Const"() <{value = dense<-1> : tensor<i32>}>
// CHECK-NEXT: [[MAX:%.*]] = "tf.Max"(%arg0, [[LAST]]) <{keep_dims = true}> {{.*}} -> tensor<?x1xf32>
// CHECK-NEXT: [[SHIFTED:%.*]] = "tf.Sub"(%arg0, [[MAX]])
// CHECK-NEXT: [[WEIGHTS:%.*]] = "tf.Exp"([[SHIFTED]])
// CHECK-NEXT: [[TOTAL:%.*]] = "tf.Sum"([[WEIGHTS]], [[LAST]]) <{keep_dims = true}>
// CHECK-NEXT: [[LOG:%.*]] = "tf.Log"([[TOTAL]])
// CHECK-NEXT: [[SURPRISE:%.*]] = "tf.Sub"([[LOG]], [[SHIFTED]])
// CHECK-NEXT: [[SOFTMAX:%.*]] = "tf.Div"([[WEIGHTS]], [[TOTAL]])
// CHECK-NEXT: [[TERMS:%.*]] = "tf.Mul"([[SURPRISE]], %arg1)
// CHECK-NEXT: [[LOSS:%.*]] = "tf.Sum"([[TERMS]], [[LAST]]) <{keep_dims = false}>
// CHECK-NEXT: [[GRADIENT:%.*]] = "tf.Sub"([[SOFTMAX]], %arg1)
// CHECK-NEXT: return [[LOSS]], [[GRADIENT]]
func.func @dense(%logits: tensor<?x3xf32>, %labels: tensor<?x3xf32>) -> (tensor<?xf32>, tensor<?x3xf32>) {
  %y:2 = "tf.SoftmaxCrossEntropyWithLogits"(%logits, %labels)
    : (tensor<?x3xf32>, tensor<?x3xf32>) -> (tensor<?xf32>, tensor<?x3xf32>)
  return %y#0, %y#1 : tensor<?xf32>, tensor<?x3xf32>
}

// CHECK-LABEL: func.func @dense_with_one_logit_for_all_classes(
// CHECK: [[SHAPE:%.*]] = "tf.Const"() <{value = dense<[2, 3]> : tensor<2xi32>}>
// CHECK: [[LOGITS:%.*]] = "tf.BroadcastTo"(%arg0, [[SHAPE]]) {{.*}} -> tensor<2x3xf32>
// CHECK-NEXT: "tf.Max"([[LOGITS]],
func.func @dense_with_one_logit_for_all_classes(%logits: tensor<2x1xf32>, %labels: tensor<2x3xf32>) -> tensor<2xf32> {
  %y:2 = "tf.SoftmaxCrossEntropyWithLogits"(%logits, %labels)
    : (tensor<2x1xf32>, tensor<2x3xf32>) -> (tensor<2xf32>, tensor<2x3xf32>)
  return %y#0 : tensor<2xf32>
}

// CHECK-LABEL: func.func @sparse(
// CHECK-DAG: [[DEPTH:%.*]] = "tf.Const"() <{value = dense<3> : tensor<i32>}>
// CHECK-DAG: [[FIRST:%.*]] = "tf.Const"() <{value = dense<0> : tensor<i64>}>
// CHECK-DAG: [[LIMIT:%.*]] = "tf.Const"() <{value = dense<3> : tensor<i64>}>
// CHECK-DAG: [[ZERO:%.*]] = "tf.Const"() <{value = dense<0.000000e+00> : tensor<f32>}>
// CHECK-DAG: [[ONE:%.*]] = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}>
// CHECK-DAG: [[NAN:%.*]] = "tf.Const"() <{value = dense<0x7FC00000> : tensor<f32>}>
// CHECK: [[SOFTMAX:%.*]] = "tf.Div"
// CHECK-NEXT: [[ONE_HOT:%.*]] = "tf.OneHot"(%arg1, [[DEPTH]], [[ONE]], [[ZERO]]) {{.*}} -> tensor<2x3xf32>
// CHECK-NEXT: [[ABOVE:%.*]] = "tf.LessEqual"([[FIRST]], %arg1)
// CHECK-NEXT: [[BELOW:%.*]] = "tf.Less"(%arg1, [[LIMIT]])
// CHECK-NEXT: [[IN_RANGE:%.*]] = "tf.LogicalAnd"([[ABOVE]], [[BELOW]])
// CHECK-NEXT: [[POISON:%.*]] = "tf.SelectV2"([[IN_RANGE]], [[ZERO]], [[NAN]])
// CHECK-NEXT: [[COLUMN:%.*]] = "tf.ExpandDims"([[POISON]],
// CHECK-NEXT: [[LABELS:%.*]] = "tf.AddV2"([[ONE_HOT]], [[COLUMN]])
// CHECK-NEXT: "tf.MulNoNan"({{.*}}, [[LABELS]])
// CHECK-NEXT: "tf.Sum"
// CHECK-NEXT: "tf.Sub"([[SOFTMAX]], [[LABELS]])
func.func @sparse(%logits: tensor<2x3xf32>, %labels: tensor<2xi64>) -> (tensor<2xf32>, tensor<2x3xf32>) {
  %y:2 = "tf.SparseSoftmaxCrossEntropyWithLogits"(%logits, %labels)
    : (tensor<2x3xf32>, tensor<2xi64>) -> (tensor<2xf32>, tensor<2x3xf32>)
  return %y#0, %y#1 : tensor<2xf32>, tensor<2x3xf32>
}

// CHECK-LABEL: func.func @sparse_unranked(
// CHECK: [[SHAPE:%.*]] = "tf.Shape"(%arg0)
// CHECK-NEXT: [[DEPTH:%.*]] = "tf.GatherV2"([[SHAPE]], {{.*}} -> tensor<i32>
// CHECK-NEXT: "tf.OneHot"(%arg1, [[DEPTH]], {{.*}} -> tensor<*xf16>
// CHECK-NOT: "tf.Cast"
// CHECK: "tf.Less"(%arg1, [[DEPTH]])
func.func @sparse_unranked(%logits: tensor<*xf16>, %labels: tensor<*xi32>) -> tensor<*xf16> {
  %y:2 = "tf.SparseSoftmaxCrossEntropyWithLogits"(%logits, %labels)
    : (tensor<*xf16>, tensor<*xi32>) -> (tensor<*xf16>, tensor<*xf16>)
  return %y#0 : tensor<*xf16>
}
