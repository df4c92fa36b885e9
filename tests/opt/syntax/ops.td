// An op for each hook that drr brings for a dialect whose definitions it lacks. Hooks attach by name, so these
// declare no more than their syntax needs.

include "mlir/IR/OpBase.td"

foreach dialect = ["math", "memref", "stablehlo", "tensor"] in
  def dialect # _dialect : Dialect { let name = dialect; let cppNamespace = dialect; }

defvar One = AnyType;
defvar Many = Variadic<AnyType>;
defvar Indices = Variadic<Index>;
defvar Maybe = OptionalAttr<AnyAttr>;
defvar Signature = " attr-dict `:` functional-type(operands, results)";

class Declared<Dialect dialect, string name, dag inputs, dag outputs, list<Trait> traits = []>
    : Op<dialect, name, traits>, Arguments<inputs>, Results<outputs>;
class Formatted<Dialect dialect, string name, dag inputs, string format, dag outputs = (outs One:$r), list<Trait> traits = []>
    : Declared<dialect, name, inputs, outputs, traits> { let assemblyFormat = format; }
class Hooked<Dialect dialect, string name, dag inputs, dag bodies = (region)>
    : Declared<dialect, name, inputs, (outs Many:$r)> {
  let regions = bodies;
  let hasCustomAssemblyFormat = true;
}
class LeftToCpp<string from, string to> : TypesMatchWith<"", from, to, "unknown($_self)">;

def IsNaNOp : Formatted<math_dialect, "isnan", (ins One:$operand), "$operand attr-dict `:` type($operand)",
                        (outs One:$result), [LeftToCpp<"operand", "result">]>;

def FromElementsOp : Formatted<tensor_dialect, "from_elements", (ins Many:$elements),
                               "$elements attr-dict `:` type($result)", (outs One:$result),
                               [LeftToCpp<"result", "elements">]>;
def ExtractSliceOp : Formatted<tensor_dialect, "extract_slice",
    (ins One:$x, Indices:$offsets, Indices:$sizes, Indices:$strides, AnyAttr:$static_offsets, AnyAttr:$static_sizes,
         AnyAttr:$static_strides),
    "$x `` " # !interleave(!foreach(part, ["offsets", "sizes", "strides"],
                                    "custom<DynamicIndexList>($" # part # ", $static_" # part # ")"), " ") #
    " attr-dict `:` type($x) `to` type($r)", (outs One:$r), [AttrSizedOperandSegments]>;

def GlobalOp : Formatted<memref_dialect, "global", (ins SymbolNameAttr:$sym_name, AnyAttr:$type, Maybe:$initial_value),
    "$sym_name `:` custom<GlobalMemrefOpTypeAndInitialValue>($type, $initial_value) attr-dict", (outs)>;
def ScopeOp : Hooked<memref_dialect, "alloca_scope", (ins), (region AnyRegion:$body)>;
def AtomicOp : Hooked<memref_dialect, "generic_atomic_rmw", (ins Many:$x), (region AnyRegion:$body)>;
def DmaStartOp : Hooked<memref_dialect, "dma_start", (ins Many:$x)>;
def PrefetchOp : Hooked<memref_dialect, "prefetch", (ins Many:$x, AnyAttr:$isWrite, AnyAttr:$localityHint, AnyAttr:$isDataCache)>;
def PermuteOp : Hooked<memref_dialect, "transpose", (ins One:$x, AnyAttr:$permutation)>;

class Ending<Dialect dialect, string name>
    : Formatted<dialect, name, (ins Many:$x), "attr-dict ($x^ `:` type($x))?", (outs), [Terminator]>;
def ScopeReturnOp : Ending<memref_dialect, "alloca_scope.return">;
def AtomicYieldOp : Ending<memref_dialect, "atomic_yield">;
def ReturnOp : Ending<stablehlo_dialect, "return">;

class Hlo<string name, dag inputs, string format, dag outputs = (outs One:$r)>
    : Formatted<stablehlo_dialect, name, inputs, format, outputs>;
class Pair<string name, string directive>
    : Hlo<name, (ins One:$x, One:$y), "operands attr-dict `:` custom<" # directive # ">(type($x), type($y), type($r))">;

def AddOp : Pair<"add", "SameOperandsAndResultType">;
def ComplexOp : Pair<"complex", "ComplexOpType">;
def SelectOp : Hlo<"select", (ins One:$c, One:$x, One:$y),
                   "operands attr-dict `:` custom<SelectOpType>(type($c), type($x), type($y), type($r))">;
def TupleOp : Hlo<"tuple", (ins Many:$x), "$x attr-dict `:` custom<TupleOpType>(type($x), type($r))">;
def BarrierOp : Hlo<"optimization_barrier", (ins Many:$x), "$x attr-dict `:` custom<PairwiseOpType>(type($x), type($r))",
                    (outs Many:$r)>;
def AfterAllOp : Hlo<"after_all", (ins Many:$x),
                     "$x attr-dict `:` custom<VariadicSameOperandsAndResultType>(ref($x), type($x), type($r))">;
def SliceOp : Hlo<"slice", (ins One:$x, AnyAttr:$start_indices, AnyAttr:$limit_indices, AnyAttr:$strides),
                  !strconcat("$x custom<SliceRanges>($start_indices, $limit_indices, $strides)", Signature)>;
def ConcatenateOp : Hlo<"concatenate", (ins Many:$x, I64Attr:$dimension),
                        !strconcat("custom<VariadicOperandWithAttribute>($x) `dim` `=` $dimension", Signature)>;
def ReducePrecisionOp : Hlo<"reduce_precision", (ins One:$x, AnyAttr:$exponent_bits, AnyAttr:$mantissa_bits),
    "$x `,` `format` `=` custom<ExponentMantissa>($exponent_bits, $mantissa_bits) attr-dict `:` "
    "custom<SameOperandsAndResultType>(type($x), type($r))">;
def CustomCallOp : Hlo<"custom_call", (ins Many:$x, AnyAttr:$call_target_name),
                       !strconcat("custom<CustomCallTarget>($call_target_name) `(` $x `)`", Signature)>;
def DotOp : Hlo<"dot_general",
    (ins One:$x, One:$y, AnyAttr:$dot_dimension_numbers, Maybe:$precision_config, Maybe:$algorithm),
    !strconcat("$x `,` $y `,` custom<DotDimensionNumbers>($dot_dimension_numbers) `` "
               "custom<PrecisionConfigAndAlgorithm>($precision_config, $algorithm)", Signature)>;
def ConvolutionOp : Hlo<"convolution",
    (ins One:$x, One:$y, AnyAttr:$dimension_numbers, Maybe:$window_strides, Maybe:$padding, Maybe:$lhs_dilation,
         Maybe:$rhs_dilation, Maybe:$window_reversal, AnyAttr:$batch_group_count, AnyAttr:$feature_group_count),
    !strconcat("`(` operands `)` `dim_numbers` `=` custom<ConvolutionDimensions>($dimension_numbers) `,` `window` `=` "
               "`{` custom<WindowAttributes>($window_strides, $padding, $lhs_dilation, $rhs_dilation, "
               "$window_reversal) `}`", Signature)>;
def ConstantOp : Hooked<stablehlo_dialect, "constant", (ins AnyAttr:$value)>;
def ReduceOp : Hooked<stablehlo_dialect, "reduce", (ins Many:$x, AnyAttr:$dimensions), (region AnyRegion:$body)>;
def WhileOp : Hooked<stablehlo_dialect, "while", (ins Many:$x), (region AnyRegion:$cond, AnyRegion:$body)>;

def chlo_dialect : Dialect { let name = "chlo"; }
def ScanOp : Op<chlo_dialect, "scan", [AttrSizedOperandSegments, AttrSizedResultSegments]> {
  let arguments = (ins Many:$inputs, Many:$inits, I64Attr:$dimension, Maybe:$is_reverse);
  let results = (outs Many:$outputs, Many:$carries);
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
}
