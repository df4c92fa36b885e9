// expect: accept
// why: A snippet can find any value, and the run fails if that does not dominate its new user.
include "base.inc"
def NewestUser : NativeCodeCall<"(*$0.user_begin())->getResult(0)">;
def Borrow : Pat<(AOp $x), (BOp (NewestUser $x))>;
