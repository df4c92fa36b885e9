// The only file that has to be compiled again when a rule changes.
#include "dialect.h"

#include "mlir/IR/Matchers.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace {
#include "rewriters.inc"
}

void addRules(RewritePatternSet &patterns) { populateWithGenerated(patterns); }
