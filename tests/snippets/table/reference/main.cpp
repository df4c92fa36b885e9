// Evaluates probes. Each line of the input is a probe's number and its inputs, and gives one line of output.

#include <cmath>
#include <csetjmp>
#include <csignal>
#include <iostream>
#include <numeric>
#include <sys/resource.h>

#include "dialect.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/Quant/IR/Quant.h"
#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/Dialect/Traits.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Parser/Parser.h"

namespace mlir::probing {

using namespace llvm;
using namespace llvm::APIntOps;
using namespace OpTrait::util;
using namespace quant;

#include "preconditions.h"
#include "values.h"

OpBuilder *builder;
#define $_builder (*builder)

#include "probes.inc"

} // namespace mlir::probing

using namespace mlir::probing;

extern "C" void __assert_fail(const char *, const char *, unsigned, const char *) noexcept { siglongjmp(escape, Invalid); }

int main(int, char **arguments) {
  rlimit memory = {4ul << 30, 4ul << 30}, seconds = {300, 300};
  setrlimit(RLIMIT_AS, &memory);
  setrlimit(RLIMIT_CPU, &seconds);

  mlir::MLIRContext context(mlir::MLIRContext::Threading::DISABLED);
  context.allowUnregisteredDialects();
  context.loadDialect<mlir::t::TDialect, mlir::quant::QuantDialect>();
  mlir::Operation *original = mlir::parseSourceFile<mlir::ModuleOp>(arguments[1], &context).release();
  if (!original)
    return 1;
  mlir::OpBuilder ownBuilder(&context);
  $_ctxt = &context;
  builder = &ownBuilder;

  struct sigaction trap = {};
  trap.sa_handler = [](int) { siglongjmp(escape, Invalid); };
  trap.sa_flags = SA_NODEFER;
  for (int signal : {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP})
    sigaction(signal, &trap, nullptr);
  // An error without a place is `verifies` at work. The others are inputs that do not parse.
  context.getDiagEngine().registerHandler([](mlir::Diagnostic &error) { return mlir::success(mlir::isa<mlir::UnknownLoc>(error.getLocation())); });

  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  static std::string line;
  while (std::getline(std::cin, line)) {
    inputs.clear();
    llvm::StringRef(line).split(inputs, '\t');
    program = original;
    switch (sigsetjmp(escape, 0)) {
    case Valid:
      probes[std::stoul(line)]();
      break;
    case Invalid:
      result = "invalid";
      break;
    default:
      result = "past a limit";
    }
    std::cout << result << '\n';
  }
}
