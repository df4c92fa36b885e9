module {
  func.func @graph(%arg0: tensor<2xf32>, %arg1: tensor<i1>, %arg2: tensor<i32>) -> tensor<2xf32> {
    %0 = tf_executor.graph {
      %1 = tf_executor.island {
        tf_executor.yield
      } {demo.note}
      %2:2 = tf_executor.island(%1) wraps "tf.Neg"(%arg0) : (tensor<2xf32>) -> tensor<2xf32>
      %3:2 = tf_executor.Enter %2#0, %2#1 frame "loop" parallel_iterations 4 constant : tensor<2xf32>
      %4:3 = tf_executor.NextIteration.Source : tensor<2xf32>
      %5:3 = tf_executor.Merge %3#0, %4#0, %1 : tensor<2xf32>
      %6:2 = tf_executor.LoopCond %arg1 : tensor<i1>
      %7:3 = tf_executor.Switch %5#0, %6#0 : (tensor<2xf32>, tensor<i1>) -> (tensor<2xf32>, tensor<*xf32>, !tf_executor.control)
      tf_executor.NextIteration.Sink[%4#1] %7#0, %1 : tensor<2xf32>
      %8:2 = tf_executor.Exit %7#0 : tensor<2xf32> {demo.note}
      %9:3 = tf_executor._SwitchN %arg0, %arg2 of 2 (%1) : tensor<2xf32>
      %10 = tf_executor.ControlTrigger %1, %9#2
      tf_executor.fetch %8#0, %10 : tensor<2xf32>, !tf_executor.control
    }
    return %0 : tensor<2xf32>
  }
  func.func @devices(%arg0: tensor<f32>, %arg1: tensor<i32>) {
    %0:2 = tf_device.replicate([%arg0, %arg0] as %arg2: tensor<f32>, %arg1 as %arg3: tensor<i32>) {n = 2 : i32} {
      tf_device.return %arg2 : tensor<f32>
    }
    tf_device.send %arg0 "key" "/job:worker" : tensor<f32>
    %1 = tf_device.receive "key" "/job:chief" : tensor<f32>
    tf_device.remote_run "/job:worker" @devices(%arg0, %arg1) : (tensor<f32>, tensor<i32>) -> ()
    return
  }
}
