// For each wrong rule of MLIR 22 that docs/verify.md lists, the program that `drr verify` gives.

func.func @AddIAddConstant(%arg0: i8) -> i8 {
  %0 = arith.constant 1 : i8
  %1 = arith.addi %arg0, %0 overflow<nsw> : i8
  %2 = arith.constant 127 : i8
  %3 = arith.addi %1, %2 overflow<nsw> : i8
  return %3 : i8
}

func.func @AddISubConstantRHS(%arg0: i8) -> i8 {
  %0 = arith.constant 2 : i8
  %1 = arith.subi %arg0, %0 overflow<nuw> : i8
  %2 = arith.constant 1 : i8
  %3 = arith.addi %1, %2 overflow<nuw> : i8
  return %3 : i8
}

func.func @AddISubConstantLHS(%arg0: i8) -> i8 {
  %0 = arith.constant 1 : i8
  %1 = arith.subi %0, %arg0 overflow<nuw> : i8
  %2 = arith.constant -1 : i8
  %3 = arith.addi %1, %2 overflow<nuw> : i8
  return %3 : i8
}

func.func @MulIMulIConstant(%arg0: i4) -> i4 {
  %0 = arith.constant 4 : i4
  %1 = arith.muli %arg0, %0 overflow<nsw> : i4
  %2 = arith.constant 2 : i4
  %3 = arith.muli %1, %2 overflow<nsw> : i4
  return %3 : i4
}

func.func @SubILHSAddConstant(%arg0: i8) -> i8 {
  %0 = arith.constant -127 : i8
  %1 = arith.constant 2 : i8
  %2 = arith.addi %arg0, %1 overflow<nsw> : i8
  %3 = arith.subi %0, %2 overflow<nsw> : i8
  return %3 : i8
}

func.func @SubIRHSSubConstantRHS(%arg0: i8) -> i8 {
  %0 = arith.constant 64 : i8
  %1 = arith.subi %arg0, %0 overflow<nsw> : i8
  %2 = arith.constant 64 : i8
  %3 = arith.subi %1, %2 overflow<nsw> : i8
  return %3 : i8
}

func.func @SubIRHSSubConstantLHS(%arg0: i8) -> i8 {
  %0 = arith.constant 0 : i8
  %1 = arith.subi %0, %arg0 overflow<nsw> : i8
  %2 = arith.constant -128 : i8
  %3 = arith.subi %1, %2 overflow<nsw> : i8
  return %3 : i8
}

func.func @SubILHSSubConstantRHS(%arg0: i8) -> i8 {
  %0 = arith.constant 127 : i8
  %1 = arith.constant 1 : i8
  %2 = arith.subi %arg0, %1 overflow<nsw> : i8
  %3 = arith.subi %0, %2 overflow<nsw> : i8
  return %3 : i8
}

func.func @SubILHSSubConstantLHS(%arg0: i8) -> i8 {
  %0 = arith.constant 0 : i8
  %1 = arith.constant 1 : i8
  %2 = arith.subi %1, %arg0 overflow<nuw> : i8
  %3 = arith.subi %0, %2 overflow<nuw> : i8
  return %3 : i8
}

func.func @SubISubILHSRHSLHS(%arg0: tensor<*xi8>, %arg1: tensor<*xi8>) -> tensor<*xi8> {
  %0 = arith.subi %arg0, %arg1 : tensor<*xi8>
  %1 = arith.subi %0, %arg0 : tensor<*xi8>
  return %1 : tensor<*xi8>
}

func.func @MulSIExtendedRHSOne(%arg0: index) -> (index, index) {
  %0 = arith.constant 1 : index
  %1:2 = arith.mulsi_extended %arg0, %0 : index
  return %1#0, %1#1 : index, index
}

func.func @IndexCastOfIndexCast(%arg0: index) -> index {
  %0 = arith.index_cast %arg0 : index to i8
  %1 = arith.index_cast %0 : i8 to index
  return %1 : index
}

func.func @IndexCastUIOfIndexCastUI(%arg0: index) -> index {
  %0 = arith.index_castui %arg0 : index to i8
  %1 = arith.index_castui %0 : i8 to index
  return %1 : index
}

func.func @TruncIShrSIToTrunciShrUI(%arg0: i32) -> i16 {
  %0 = arith.constant 16 : i32
  %1 = arith.shrsi %arg0, %0 : i32
  %2 = arith.trunci %1 overflow<nsw> : i32 to i16
  return %2 : i16
}

func.func @TruncFSIToFPToSIToFP(%arg0: i32) -> bf16 {
  %0 = arith.sitofp %arg0 : i32 to f32
  %1 = arith.truncf %0 : f32 to bf16
  return %1 : bf16
}

func.func @TruncFUIToFPToUIToFP(%arg0: i64) -> f32 {
  %0 = arith.uitofp %arg0 : i64 to f64
  %1 = arith.truncf %0 : f64 to f32
  return %1 : f32
}
