include "ops.td"
def : RustIr<"drr_ir::Body">;
def : RustState<"crate::authoring::Options<'_>">;
def Nonneg : Constraint<RustPred<"$_ir.known_nonneg($0)">>;
def A : Pat<(Iabs $x), (replaceWithValue $x), [(Nonneg $x)]>;
def B : Pat<(Ineg $x), (Imul $x, (Iconst RustCall<"*$_state.factor">)), [(RustPred<"$_state.level > 1">)]>;
