// Rewrites each function of a file with MLIR's greedy driver, on one thread, and prints the time of each phase as
// `drr opt --timing` does.
#include "dialect.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "llvm/Support/CommandLine.h"

#include <chrono>
#include <cstdio>
#include <cstdlib>

using namespace mlir;
namespace cl = llvm::cl;

static cl::opt<std::string> input(cl::Positional, cl::Required);
static cl::opt<std::string> output("o", cl::init("-"));
static cl::opt<bool> topDown("top-down");
static cl::opt<bool> locations("locations", cl::desc("Print locations"));
static cl::opt<bool> custom("custom", cl::desc("Print custom syntax"));
static cl::opt<bool> noRewrite("no-rewrite", cl::desc("Only verify and print"));
static cl::opt<bool> fastest("fastest", cl::desc("No verifying, folding, constant merging or region simplification"));

// The seconds since the last call.
static double lap() {
  static auto last = std::chrono::steady_clock::now();
  auto start = std::exchange(last, std::chrono::steady_clock::now());
  return std::chrono::duration<double>(last - start).count();
}

int main(int argc, char **argv) {
  cl::ParseCommandLineOptions(argc, argv);
  MLIRContext context(MLIRContext::Threading::DISABLED);
  context.loadDialect<func::FuncDialect, DIALECT>();
  RewritePatternSet patterns(&context);
  addRules(patterns);
  FrozenRewritePatternSet rules(std::move(patterns));

  // `Normal` is the default less the merging of blocks, which drr does not do.
  GreedyRewriteConfig config;
  config.setUseTopDownTraversal(topDown)
      .enableFolding(!fastest)
      .enableConstantCSE(!fastest)
      .setRegionSimplificationLevel(fastest ? GreedySimplifyRegionLevel::Disabled : GreedySimplifyRegionLevel::Normal);

  lap();
  auto module = parseSourceFile<ModuleOp>(input, ParserConfig(&context, /*verifyAfterParse=*/!fastest));
  if (!module)
    return 1;
  double parse = lap();

  if (!noRewrite)
    for (auto function : module->getOps<func::FuncOp>())
      if (failed(applyPatternsGreedily(function, rules, config))) {
        function.emitError("rewriting did not converge");
        return 1;
      }
  double rewrite = lap();

  if (!fastest && failed(verify(*module)))
    return 1;
  double verifying = lap();

  std::error_code error;
  llvm::raw_fd_ostream stream(output, error);
  if (error) {
    llvm::errs() << output << ": " << error.message() << "\n";
    return 1;
  }
  module->print(stream,
                OpPrintingFlags().printGenericOpForm(!custom).useLocalScope().assumeVerified().enableDebugInfo(locations));
  stream.close();
  std::fprintf(stderr, "{\"parse_s\":%.9f,\"verify_s\":%.9f,\"rewrite_s\":%.9f,\"print_s\":%.9f}\n", parse, verifying,
               rewrite, lap());
  // Freeing the program would only add to the time of the whole run.
  std::_Exit(0);
}
