// expect: error 7
// why: Each rule misuses a bare number or a Rust snippet.
include "kit.inc"
def Any : KitOp<"any", (ins AnyAttr:$value)>;
def Named : KitOp<"named", (ins StrAttr:$name)>;

def : Pat<(Mix $x, 0), (replaceWithValue $x)>;
def : Pat<(Spin $x), (Mix $x, 1)>;
def : Pat<(Fold $x), (Mix $x, (Any 1))>;
def : Pat<(Flip $x), (Scale $x, 4294967296)>;
def : Pat<(Named 3), (Any 3)>;
def : Pat<(Scale $x, $count), (Widen $x, (RustCall<"$cuont.as_i64()?">))>;
def : Pat<(Widen $x, RustPred<"$_self != $x">), (replaceWithValue $x)>;
def : Pat<(Blend $x, $y), (replaceWithValue $x), [(RustPred<"$_state.is_fast">)]>;
