func.func @send(%box: !shop.box<f32 x 1>) {
  %0 = shop.ship quick %box : <f32>
  %1 = "shop.ship"(%0) : (!shop.box<f32>) -> !shop.box<f32>
  return
}
