defvar dialectName = "calc";

include "ops.td"
include "bitwise.td"
