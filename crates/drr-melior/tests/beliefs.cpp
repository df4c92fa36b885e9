// Reads lines of `name operands results regions asks_effects`, and prints what libMLIR allows for each
// op that it knows. Hand-written effects may read attributes that these ops lack, so they are asked for only where needed.

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/DialectRegistry.h"
#include "mlir/IR/OpDefinition.h"
#include "mlir/InitAllDialects.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#include <iostream>
#include <string>
#include <vector>

using namespace mlir;

int main() {
  DialectRegistry registry;
  registerAllDialects(registry);
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  context.loadAllAvailableDialects();
  Builder builder(&context);
  Location location = builder.getUnknownLoc();
  Type type = MemRefType::get({}, builder.getI32Type());
  Block block;
  Value argument = block.addArgument(type, location);

  std::string name;
  unsigned operands, results, regions;
  bool asksEffects;
  while (std::cin >> name >> operands >> results >> regions >> asksEffects) {
    auto known = RegisteredOperationName::lookup(name, &context);
    if (!known)
      continue;
    // Every slot gets one value, so that the effects on each are reported.
    OperationState state(location, *known);
    state.operands.assign(operands, argument);
    state.types.assign(results, type);
    for (unsigned index = 0; index < regions; ++index)
      state.addRegion();
    auto ones = [&](unsigned count) { return builder.getDenseI32ArrayAttr(std::vector<int>(count, 1)); };
    if (known->hasTrait<OpTrait::AttrSizedOperandSegments>())
      state.addAttribute("operandSegmentSizes", ones(operands));
    if (known->hasTrait<OpTrait::AttrSizedResultSegments>())
      state.addAttribute("resultSegmentSizes", ones(results));
    Operation *op = Operation::create(state);

    std::cout << name;
    auto allow = [](bool holds, const char *what) { std::cout << (holds ? what : ""); };
    allow(asksEffects && wouldOpBeTriviallyDead(op), " Erase");
    allow(asksEffects && isMemoryEffectFree(op), " Merge");
    allow(op->hasTrait<OpTrait::ConstantLike>(), " Constant");
    allow(op->hasTrait<OpTrait::IsCommutative>(), " Commute");
    allow(op->hasTrait<OpTrait::IsInvolution>(), " Cancel");
    allow(op->hasTrait<OpTrait::IsIdempotent>(), " Absorb");
    allow(!op->hasTrait<OpTrait::IsIsolatedFromAbove>(), " Hoist");
    std::cout << std::endl;
    op->destroy();
  }
}
