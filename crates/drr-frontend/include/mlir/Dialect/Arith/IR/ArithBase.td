// The arith dialect and its enums, which the math, complex and memref dialects use too.
#ifndef ARITH_BASE
#define ARITH_BASE

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Arith_Dialect : Dialect {
  let name = "arith";
  let cppNamespace = "::mlir::arith";
  let summary = "Arithmetic on integers and floats, alone or element by element";
  let hasConstantMaterializer = true;
  let useDefaultAttributePrinterParser = true;
}

// Cases that count from 0. One is written as its symbol in lower case.
class _Numbered<list<string> symbols> {
  list<I64EnumAttrCase> cases = !foreach(
      i, !range(symbols), I64EnumAttrCase<symbols[i], i, !tolower(!subst("Always", "", symbols[i]))>);
}

defvar _atomicKinds = ["addf", "addi", "andi", "assign", "maximumf", "maxnumf", "maxs", "maxu",
                       "minimumf", "minnumf", "mins", "minu", "mulf", "muli", "ori", "xori"];
foreach i = !range(_atomicKinds) in {
  defvar kind = _atomicKinds[i];
  def ATOMIC_RMW_KIND_ # !toupper(kind) : I64EnumAttrCase<kind, i>;
}

def Arith_RToNearestTiesToEven : I32EnumAttrCase<"to_nearest_even", 0>;
def Arith_RDownward : I32EnumAttrCase<"downward", 1>;
def Arith_RUpward : I32EnumAttrCase<"upward", 2>;
def Arith_RTowardZero : I32EnumAttrCase<"toward_zero", 3>;
def Arith_RToNearestTiesAwayFromZero : I32EnumAttrCase<"to_nearest_away", 4>;

def Arith_IOFnone : I32BitEnumAttrCaseNone<"none">;
def Arith_IOFnsw : I32BitEnumAttrCaseBit<"nsw", 0>;
def Arith_IOFnuw : I32BitEnumAttrCaseBit<"nuw", 1>;

defvar _fastMathBits = [["REASSOC", "reassoc"], ["NO_NANS", "nnan"], ["NO_INFS", "ninf"], ["NO_SIGNED_ZEROS", "nsz"],
                        ["ALLOW_RECIP", "arcp"], ["ALLOW_CONTRACT", "contract"], ["APPROX_FUNC", "afn"]];
foreach i = !range(_fastMathBits) in {
  defvar names = _fastMathBits[i];
  def FASTMATH_ # !head(names) : I32BitEnumAttrCaseBit<names[1], i>;
}
defvar _fastMathCases = !foreach(entry, _fastMathBits, !cast<BitEnumAttrCaseBase>("FASTMATH_" # entry[0]));
def FASTMATH_NONE : I32BitEnumAttrCaseNone<"none">;
def FASTMATH_FAST : I32BitEnumAttrCaseGroup<"fast", _fastMathCases>;

let cppNamespace = "::mlir::arith" in {
  def Arith_CmpIPredicateAttr : I64EnumAttr<"CmpIPredicate", "",
      _Numbered<["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]>.cases>;

  def Arith_CmpFPredicateAttr : I64EnumAttr<"CmpFPredicate", "",
      _Numbered<["AlwaysFalse", "OEQ", "OGT", "OGE", "OLT", "OLE", "ONE", "ORD",
                 "UEQ", "UGT", "UGE", "ULT", "ULE", "UNE", "UNO", "AlwaysTrue"]>.cases>;

  def AtomicRMWKindAttr : I64EnumAttr<"AtomicRMWKind", "",
      !foreach(kind, _atomicKinds, !cast<I64EnumAttrCase>("ATOMIC_RMW_KIND_" # !toupper(kind)))>;

  def Arith_RoundingModeAttr : I32EnumAttr<"RoundingMode", "rounding mode",
      [Arith_RToNearestTiesToEven, Arith_RDownward, Arith_RUpward, Arith_RTowardZero,
       Arith_RToNearestTiesAwayFromZero]>;

  let genSpecializedAttr = false, printBitEnumPrimaryGroups = true in {
    let separator = ", " in
      def Arith_IntegerOverflowFlags : I32BitEnumAttr<"IntegerOverflowFlags", "overflow flags",
                                                      [Arith_IOFnone, Arith_IOFnsw, Arith_IOFnuw]>;
    let separator = "," in
      def FastMathFlags : I32BitEnumAttr<"FastMathFlags", "fast-math flags",
          !listconcat([FASTMATH_NONE]<BitEnumAttrCaseBase>, _fastMathCases, [FASTMATH_FAST]<BitEnumAttrCaseBase>)>;
  }
}

let assemblyFormat = "`<` $value `>`" in {
  def Arith_FastMathAttr : EnumAttr<Arith_Dialect, FastMathFlags, "fastmath">;
  def Arith_IntegerOverflowAttr : EnumAttr<Arith_Dialect, Arith_IntegerOverflowFlags, "overflow">;
}

#endif
