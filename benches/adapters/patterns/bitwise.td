// The including file says what AndOp, OrOp and XorOp are.
include "mlir/IR/PatternBase.td"

def AndSelf : Pat<(AndOp $x, $x), (replaceWithValue $x)>;
def OrSelf : Pat<(OrOp $x, $x), (replaceWithValue $x)>;
def AbsorbAnd : Pat<(OrOp $x, (AndOp $x, $_)), (replaceWithValue $x)>;
def AbsorbOr : Pat<(AndOp $x, (OrOp $x, $_)), (replaceWithValue $x)>;
def CancelLeft : Pat<(XorOp $x, (XorOp $x, $y)), (replaceWithValue $y)>;
def CancelRight : Pat<(XorOp (XorOp $x, $y), $y), (replaceWithValue $x)>;

def FactorOr : Pat<(OrOp (AndOp $x, $y), (AndOp $x, $z)), (AndOp $x, (OrOp $y, $z))>;
def FactorXor : Pat<(XorOp (AndOp $x, $y), (AndOp $x, $z)), (AndOp $x, (XorOp $y, $z))>;
def FactorAnd : Pat<(AndOp (OrOp $x, $y), (OrOp $x, $z)), (OrOp $x, (AndOp $y, $z))>;
def OrWithoutAnd : Pat<(XorOp (OrOp $x, $y), (AndOp $x, $y)), (XorOp $x, $y)>;
def XorWithAnd : Pat<(OrOp (XorOp $x, $y), (AndOp $x, $y)), (OrOp $x, $y)>;
