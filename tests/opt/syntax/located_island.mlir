func.func @f() {
  %0 = tf_executor.island {
    "tf.NoOp"() : () -> ()
    tf_executor.yield loc("inner")
  }
  return
}
