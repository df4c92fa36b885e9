// Goes after the template's rules. Each string tries to end what it is printed in.
def Odd : Op<Calc, "q\"\nuote"> {
  let summary = "*/ \"; }\n fn oops() {";
  let arguments = (ins Type<CPred<"true">, "\"\n{}">:$self, AnyType:$crate, OptionalAttr<StrAttr>:$fn);
  let results = (outs AnyType:$rewriter);
}
def "fn \"é\"\ncargo::error=oops" : Pat<
  (SubOp $match, $Self),
  (Odd $match, $Self, ConstantStrAttr<StrAttr, "{}\\\"">, (location "\"\n"))>;
def "a\ncargo::error=oops" : Pat<(SubOp $x, $x), (NegOp $x), [], [], (addBenefit -1)>;
