// The record that names a dialect.
#ifndef DIALECTBASE_TD
#define DIALECTBASE_TD

include "mlir/IR/Utils.td"

class Dialect {
  // What comes before the dot in the names of its ops, types and attributes.
  string name;
  string cppNamespace = name;
  string summary;
  string description;
  bit usePropertiesForAttributes = true;

  // The rest only steers MLIR's C++ generators.
  code extraClassDeclaration = "";
  dag discardableAttrs = (ins);
  list<string> dependentDialects = [];
  bit hasCanonicalizer = false;
  bit hasConstantMaterializer = false;
  bit hasNonDefaultDestructor = false;
  bit hasOperationAttrVerify = false;
  bit hasOperationInterfaceFallback = false;
  bit hasRegionArgAttrVerify = false;
  bit hasRegionResultAttrVerify = false;
  bit isExtensible = false;
  bit useDefaultAttributePrinterParser = false;
  bit useDefaultTypePrinterParser = false;
}

#endif
