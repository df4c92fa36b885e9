// Rewrites the MLIR in a file with mlir-tblgen's code for the same rules. It prints the result,
// and the seconds that the greedy driver took on standard error.
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

#include <chrono>
#include <cstdio>

using namespace mlir;

#include "rewriters.inc"

int main(int, char **argv) {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  context.loadDialect<arith::ArithDialect, func::FuncDialect>();
  RewritePatternSet patterns(&context);
  populateWithGenerated(patterns);
  FrozenRewritePatternSet rules(std::move(patterns));
  auto module = parseSourceFile<ModuleOp>(argv[1], ParserConfig(&context));
  if (!module)
    return 1;

  // These are MLIR's fastest settings, and leave all the work to the rules.
  GreedyRewriteConfig config;
  config.enableFolding(false).enableConstantCSE(false).setRegionSimplificationLevel(
      GreedySimplifyRegionLevel::Disabled);

  auto start = std::chrono::steady_clock::now();
  if (failed(applyPatternsGreedily(*module, rules, config)))
    return 1;
  std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
  std::fprintf(stderr, "%.9f", seconds.count());
  module->print(llvm::outs());
}
