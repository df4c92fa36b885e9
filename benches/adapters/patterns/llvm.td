defvar dialectName = "llvm";

include "ops.td"
include "bitwise.td"
