// expect: accept
// why: A supplemental helper gets the rewriter.
include "base.inc"
// copyTags changes the new op. Its result, if any, is thrown away.
def CopyTags : NativeCodeCall<"copyTags($0, $1)">;
def : Pat<(AOp:$old $x), (BOp:$new $x), [], [(CopyTags $old, $new)]>;
