#include "Dye/Dye.h"
#include "llvm/ADT/TypeSwitch.h"
#include <regex>

using namespace mlir;
using namespace dye;

// `90 min` or `2 h`
static ParseResult parseTime(OpAsmParser &parser, IntegerAttr &minutes) {
  int32_t count;
  if (parser.parseInteger(count))
    return failure();
  if (succeeded(parser.parseOptionalKeyword("h")))
    count *= 60;
  else if (parser.parseKeyword("min"))
    return failure();
  minutes = parser.getBuilder().getI32IntegerAttr(count);
  return success();
}

static void printTime(OpAsmPrinter &printer, Operation *, IntegerAttr minutes) {
  int64_t count = minutes.getInt();
  if (count && count % 60 == 0)
    printer << count / 60 << " h";
  else
    printer << count << " min";
}

#include "dialect-defs.inc"
#define GET_TYPEDEF_CLASSES
#include "typedef-defs.inc"
#define GET_OP_CLASSES
#include "op-defs.inc"

void DyeDialect::initialize() {
  addTypes<ClothType>();
  addOperations<DipOp, SewOp>();
}

// `<3 by 2>`, or `<2>` for a square
Type ClothType::parse(AsmParser &parser) {
  int64_t length;
  if (parser.parseLess() || parser.parseInteger(length))
    return {};
  int64_t width = length;
  if (succeeded(parser.parseOptionalKeyword("by")) && parser.parseInteger(width))
    return {};
  if (parser.parseGreater())
    return {};
  return get(parser.getContext(), length, width);
}

void ClothType::print(AsmPrinter &printer) const {
  printer << '<' << getLength();
  if (getWidth() != getLength())
    printer << " by " << getWidth();
  printer << '>';
}

static bool isColour(StringRef text) {
  return std::regex_match(text.str(), std::regex("#[0-9a-f]{6}"));
}

LogicalResult DipOp::verify() {
  if (getMinutes() > 24 * 60)
    return emitOpError("would rot the cloth");
  if (!isColour(getColour()))
    return emitOpError("has no vat of ") << getColourAttr();
  return success();
}

bool DipOp::isOvernight() { return getMinutes() >= 8 * 60; }

OpFoldResult DipOp::fold(FoldAdaptor) {
  return getMinutes() == 0 ? getCloth() : OpFoldResult();
}

LogicalResult SewOp::verify() {
  int64_t length = 0;
  for (Type type : getOperandTypes()) {
    auto piece = cast<ClothType>(type);
    if (piece.getWidth() != getType().getWidth())
      return emitOpError("has a piece of another width: ") << piece;
    length += piece.getLength();
  }
  if (length != getType().getLength())
    return emitOpError("gives a length of ") << length;
  return success();
}
