// Peephole rules for Cranelift's IR.
//
// The driver moves the constant operand of a commutative op to the right, so rules look for it only there.
include "ops.td"

include "identities.td"
include "constants.td"
include "shifts.td"
include "compares.td"
include "selects.td"
include "extensions.td"
include "branches.td"
