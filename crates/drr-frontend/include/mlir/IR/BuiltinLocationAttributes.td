// Locations, as attributes.
#ifndef BUILTIN_LOCATION_ATTRIBUTES_TD
#define BUILTIN_LOCATION_ATTRIBUTES_TD

include "mlir/IR/BuiltinDialect.td"

class Builtin_LocationAttr<string name, list<Trait> traits = []>
    : LocationAttrDef<Builtin_Dialect, name, traits> { let cppClassName = name; }
class _Location<string name, string id, dag parts> : Builtin_LocationAttr<name> {
  let attrName = "builtin." # id;
  let summary = name # " location";
  let parameters = parts;
}

def CallSiteLoc : _Location<"CallSiteLoc", "call_site_loc", (ins "Location":$callee, "Location":$caller)>;
def FileLineColRange : _Location<"FileLineColRange", "file_line_range", (ins "StringAttr":$filename,
    "unsigned":$start_line, "unsigned":$start_column, "unsigned":$end_line, "unsigned":$end_column)>;
def FusedLoc : _Location<"FusedLoc", "fused_loc", (ins ArrayRefParameter<"Location">:$locations, "Attribute":$metadata)>;
def NameLoc : _Location<"NameLoc", "name_loc", (ins "StringAttr":$name, "Location":$childLoc)>;
def OpaqueLoc : _Location<"OpaqueLoc", "opaque_loc",
    (ins "uintptr_t":$underlyingLocation, "TypeID":$underlyingTypeID, "Location":$fallbackLocation)>;
def UnknownLoc : _Location<"UnknownLoc", "unknown_loc", (ins)>;

#endif
