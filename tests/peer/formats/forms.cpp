// Reads each part of a file with the dialect of forms.td, and prints it as MLIR does, or `refused`.
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/MemoryBuffer.h"

#include "dialect-decls.inc"
#include "enum-decls.inc"
#define GET_ATTRDEF_CLASSES
#include "attrdef-decls.inc"
#define GET_TYPEDEF_CLASSES
#include "typedef-decls.inc"
#define GET_OP_CLASSES
#include "op-decls.inc"

using namespace mlir;

static ParseResult parseTyped(OpAsmParser &parser, OpAsmParser::UnresolvedOperand &value, Type &type) {
  return failure(parser.parseOperand(value) || parser.parseKeyword("as") || parser.parseType(type));
}
static void printTyped(OpAsmPrinter &printer, Operation *, Value value, Type type) {
  printer << value << " as " << type;
}

static OptionalParseResult parseTimes(OpAsmParser &parser, IntegerAttr &count) {
  if (parser.parseOptionalStar())
    return std::nullopt;
  return parser.parseAttribute(count, parser.getBuilder().getI64Type());
}
static void printTimes(OpAsmPrinter &printer, Operation *, IntegerAttr count) {
  printer << "*" << count.getInt();
}

static ParseResult parseUnless(OpAsmParser &parser, Type &type, Type usual, StringRef word) {
  type = usual;
  return succeeded(parser.parseOptionalKeyword(word)) ? ParseResult(success()) : parser.parseType(type);
}
static void printUnless(OpAsmPrinter &printer, Operation *, Type type, Type usual, StringRef word) {
  if (type == usual)
    printer << word;
  else
    printer << type;
}

static ParseResult parseBlock(OpAsmParser &parser, Region &region) {
  return failure(parser.parseKeyword("do") || parser.parseRegion(region));
}
static void printBlock(OpAsmPrinter &printer, Operation *, Region &region) {
  printer << "do ";
  printer.printRegion(region);
}

static ParseResult parseNotes(OpAsmParser &parser, NamedAttrList &notes) {
  return failure(parser.parseKeyword("notes") || parser.parseOptionalAttrDict(notes));
}
static void printNotes(OpAsmPrinter &printer, Operation *, DictionaryAttr notes) {
  printer << "notes";
  printer.printOptionalAttrDict(notes.getValue());
}

#include "dialect-defs.inc"
#include "enum-defs.inc"
#define GET_ATTRDEF_CLASSES
#include "attrdef-defs.inc"
#define GET_TYPEDEF_CLASSES
#include "typedef-defs.inc"
#define GET_OP_CLASSES
#include "op-defs.inc"

LogicalResult forms::TupleOp::inferReturnTypes(MLIRContext *context, std::optional<Location>, ValueRange operands,
                                               DictionaryAttr, OpaqueProperties, RegionRange,
                                               SmallVectorImpl<Type> &types) {
  types.push_back(TupleType::get(context, operands.getTypes()));
  return success();
}

Type forms::MatrixType::parse(AsmParser &parser) {
  SmallVector<int64_t> shape;
  Type item;
  if (parser.parseLess() || parser.parseDimensionList(shape) || parser.parseType(item) || parser.parseGreater())
    return {};
  return get(parser.getContext(), shape, item);
}
void forms::MatrixType::print(AsmPrinter &printer) const {
  printer << "<";
  for (int64_t size : getShape())
    printer << (ShapedType::isDynamic(size) ? "?" : std::to_string(size)) << "x";
  printer << getItem() << ">";
}

Attribute forms::GapAttr::parse(AsmParser &parser, Type) {
  int64_t size;
  if (parser.parseInteger(size))
    return {};
  return get(parser.getContext(), succeeded(parser.parseOptionalKeyword("dozen")) ? 12 * size : size);
}
void forms::GapAttr::print(AsmPrinter &printer) const { printer << " " << getSize(); }

void forms::FormsDialect::initialize() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "attrdef-defs.inc"
      >();
  addTypes<
#define GET_TYPEDEF_LIST
#include "typedef-defs.inc"
      >();
  addOperations<
#define GET_OP_LIST
#include "op-defs.inc"
      >();
}

// The arguments are the file, and `short` or `generic`.
int main(int, char **arguments) {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  context.loadDialect<forms::FormsDialect>();
  auto file = llvm::MemoryBuffer::getFile(arguments[1]);
  if (!file)
    return 1;
  const char *marker = "// -----\n", *before = "";
  for (StringRef part : llvm::split((*file)->getBuffer(), marker)) {
    llvm::outs() << std::exchange(before, marker);
    if (auto module = parseSourceString<ModuleOp>(part.str(), &context))
      module->print(llvm::outs(), OpPrintingFlags().printGenericOpForm(StringRef(arguments[2]) == "generic"));
    else
      llvm::outs() << "refused\n";
  }
}
