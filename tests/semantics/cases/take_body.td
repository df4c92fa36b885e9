// expect: accept
// why: A snippet moves a region into a new op. A later failure undoes that, and a missing body fails the run.
include "base.inc"
let regions = (region SizedRegion<1>:$body) in {
  def LoopOp : DOp<"loop", (ins AnyType:$x), (outs AnyType:$r), [NoTerminator]>;
  def OnceOp : DOp<"once", (ins), (outs AnyType:$r), [NoTerminator]>;
}
def ByIndex : NativeCodeCallVoid<"$0.getDefiningOp()->getRegion(0).takeBody($1.getDefiningOp()->getRegion(0))">;
def ByName : NativeCodeCallVoid<"$0.getDefiningOp<OnceOp>().getBody().takeBody($1.getDefiningOp<LoopOp>().getBody())">;
def Fail : NativeCodeCallVoid<"$0.getDefiningOp()->getRegion(1).takeBody($0.getDefiningOp()->getRegion(0))">;
def Moved : Pat<(LoopOp:$old (AOp $_)), (OnceOp:$new), [], [(ByName $new, $old)]>;
def Undone : Pat<(LoopOp:$old (BOp $_)), (OnceOp:$new), [], [(ByIndex $new, $old), (Fail $new)]>;
def Forgotten : Pat<(LoopOp (COp $_)), (OnceOp:$new), [], [(NativeCodeCallVoid<"$0.getDefiningOp()->getNumRegions()"> $new)]>;
def Robbed : Pat<(KOp (LoopOp:$old $_), $_), (OnceOp:$new), [], [(ByIndex $new, $old)]>;
