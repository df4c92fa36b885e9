module {
  func.func @f(%arg0: tensor<2xf32>) {
    %0 = "tf_executor.graph"() ({
      %1:2 = "tf_executor.Exit"(%arg0) : (tensor<2xf32>) -> (tensor<*xf32>, !tf_executor.control)
      %2 = "tf_executor.ControlTrigger"() : () -> !tf_executor.control
      %3:2 = "tf_executor.Enter"(%arg0) <{frame_name = "loop"}> : (tensor<2xf32>) -> (tensor<2xf32>, !tf_executor.control)
      tf_executor.fetch %arg0 : tensor<2xf32>
    }) : () -> tensor<*xf32>
    return
  }
}
