#include "Loom/Loom.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace loom;

// Directives

static ParseResult parseExtent(AsmParser &parser, SmallVectorImpl<int64_t> &shape, Type &thread) {
  return failure(parser.parseDimensionList(shape) || parser.parseType(thread));
}

static void printExtent(AsmPrinter &printer, ArrayRef<int64_t> shape, Type thread) {
  for (int64_t size : shape) {
    if (ShapedType::isDynamic(size))
      printer << '?';
    else
      printer << size;
    printer << 'x';
  }
  printer << thread;
}

static ParseResult parseSizes(OpAsmParser &parser,
                              SmallVectorImpl<OpAsmParser::UnresolvedOperand> &sizes,
                              DenseI64ArrayAttr &fixed) {
  SmallVector<int64_t> numbers;
  auto parseOne = [&]() -> ParseResult {
    OpAsmParser::UnresolvedOperand operand;
    OptionalParseResult found = parser.parseOptionalOperand(operand);
    if (!found.has_value())
      return parser.parseInteger(numbers.emplace_back());
    sizes.push_back(operand);
    numbers.push_back(ShapedType::kDynamic);
    return *found;
  };
  if (parser.parseCommaSeparatedList(AsmParser::Delimiter::Square, parseOne))
    return failure();
  fixed = parser.getBuilder().getDenseI64ArrayAttr(numbers);
  return success();
}

static void printSizes(OpAsmPrinter &printer, Operation *, OperandRange sizes,
                       DenseI64ArrayAttr fixed) {
  unsigned next = 0;
  printer << '[';
  llvm::interleaveComma(fixed.asArrayRef(), printer, [&](int64_t size) {
    if (size == ShapedType::kDynamic)
      printer << sizes[next++];
    else
      printer << size;
  });
  printer << ']';
}

static ParseResult parseUnlessSame(OpAsmParser &parser, Type given, Type &type) {
  type = given;
  return succeeded(parser.parseOptionalKeyword("to")) ? parser.parseType(type) : ParseResult(success());
}

static void printUnlessSame(OpAsmPrinter &printer, Operation *, Type given, Type type) {
  if (type != given)
    printer << " to " << type;
}

#include "dialect-defs.inc"
#include "enum-defs.inc"
#include "op-interface-defs.inc"
#define GET_TYPEDEF_CLASSES
#include "typedef-defs.inc"
#define GET_ATTRDEF_CLASSES
#include "attrdef-defs.inc"
#define GET_OP_CLASSES
#include "op-defs.inc"

// The dialect

void LoomDialect::initialize() {
  addTypes<YarnType, ClothType, SpoolType>();
  addAttributes<StripesAttr, SpanAttr>();
  addOperations<SpinOp, TwistOp, WeaveOp, FlipOp, CutOp, PatternOp, KnotOp, RepeatOp, SumOp>();
}

Type LoomDialect::parseType(DialectAsmParser &parser) const {
  SMLoc start = parser.getCurrentLocation();
  StringRef word;
  Type type;
  if (generatedTypeParser(parser, &word, type).has_value())
    return type;
  unsigned turns;
  StringRef rest = word;
  if (rest.consume_front("spool") && !rest.getAsInteger(10, turns))
    return SpoolType::get(getContext(), turns);
  parser.emitError(start) << "no such thing on a loom: " << word;
  return {};
}

void LoomDialect::printType(Type type, DialectAsmPrinter &printer) const {
  if (auto spool = dyn_cast<SpoolType>(type))
    printer << "spool" << spool.getTurns();
  else
    (void)generatedTypePrinter(type, printer);
}

LogicalResult LoomDialect::verifyOperationAttribute(Operation *op, NamedAttribute entry) {
  if (entry.getName() != "loom.tension")
    return op->emitError() << "a loom has no " << entry.getName();
  auto tension = dyn_cast<IntegerAttr>(entry.getValue());
  if (!tension || tension.getValue().isNegative())
    return op->emitOpError("has a bad tension: ") << entry.getValue();
  return success();
}

LogicalResult LoomDialect::verifyRegionArgAttribute(Operation *op, unsigned, unsigned index,
                                                    NamedAttribute entry) {
  if (isa<UnitAttr>(entry.getValue()))
    return success();
  return op->emitError() << "#" << index << " gives a value to '"
                         << entry.getName().getValue() << "'";
}

// Types and attributes

Type YarnType::parse(AsmParser &parser) {
  SMLoc start = parser.getCurrentLocation();
  StringRef word;
  unsigned plies = 1;
  if (parser.parseLess() || parser.parseKeyword(&word))
    return {};
  std::optional<Fibre> fibre = symbolizeFibre(word);
  if (!fibre) {
    parser.emitError(start, "cannot spin ") << word;
    return {};
  }
  if (!parser.parseOptionalStar() && parser.parseInteger(plies))
    return {};
  if (parser.parseGreater())
    return {};
  return parser.getChecked<YarnType>(start, parser.getContext(), *fibre, plies);
}

void YarnType::print(AsmPrinter &printer) const {
  printer << '<' << stringifyFibre(getFibre());
  if (getPlies() != 1)
    printer << " * " << getPlies();
  printer << '>';
}

LogicalResult YarnType::verify(function_ref<InFlightDiagnostic()> emitError, Fibre, unsigned plies) {
  if (plies - 1 >= 1000)
    return emitError() << "a yarn has 1 to 1000 plies, not " << plies;
  return success();
}

LogicalResult ClothType::verify(function_ref<InFlightDiagnostic()> emitError,
                                ArrayRef<int64_t> shape, Type thread) {
  StringRef problem = TypeSwitch<Type, StringRef>(thread)
      .Case<YarnType, FloatType>([](auto) { return ""; })
      .Case([](IntegerType type) { return type.getWidth() > 32 ? "too thick" : ""; })
      .Default([](Type) { return "no thread"; });
  if (!problem.empty())
    return emitError() << thread << " is " << problem;
  if (llvm::is_contained(shape, 0))
    return emitError() << "the cloth is empty";
  return success();
}

Attribute StripesAttr::parse(AsmParser &parser, Type) {
  SMLoc start = parser.getCurrentLocation();
  SmallVector<int64_t> widths;
  if (parser.parseLess())
    return {};
  do {
    int64_t width;
    if (parser.parseInteger(width))
      return {};
    widths.push_back(width);
  } while (succeeded(parser.parseOptionalVerticalBar()));
  bool mirrored = succeeded(parser.parseOptionalKeyword("mirrored"));
  if (parser.parseGreater())
    return {};
  return getChecked([&] { return parser.emitError(start); }, parser.getContext(), widths, mirrored);
}

void StripesAttr::print(AsmPrinter &printer) const {
  printer << "<";
  llvm::interleave(getWidths(), printer, " | ");
  printer << (getMirrored() ? " mirrored>" : ">");
}

LogicalResult StripesAttr::verify(function_ref<InFlightDiagnostic()> emitError,
                                  ArrayRef<int64_t> widths, bool) {
  for (auto [index, width] : llvm::enumerate(widths))
    if (width <= 0 || width > 1000)
      return emitError() << "stripe #" << index << " cannot be " << width << " wide";
  return success();
}

// Ops

LogicalResult loom::verifyWeight(Operation *op) {
  int64_t weight = cast<Weighed>(op).getWeight();
  if (weight > kHeaviest)
    return op->emitOpError() << "weighs " << weight << " g";
  return success();
}

ParseResult SpinOp::parse(OpAsmParser &parser, OperationState &result) {
  Builder &builder = parser.getBuilder();
  std::string label;
  if (succeeded(parser.parseOptionalString(&label)))
    result.addAttribute(getLabelAttrName(result.name), builder.getStringAttr(label));
  int64_t length;
  Type type;
  LOOM_TRY(parser.parseInteger(length));
  if (succeeded(parser.parseOptionalKeyword("hanks")))
    length *= 560;
  result.addAttribute("length", builder.getI64IntegerAttr(length));
  if (parser.parseOptionalAttrDict(result.attributes) || parser.parseColonType(type))
    return failure();
  result.addTypes(type);
  return success();
}

void SpinOp::print(OpAsmPrinter &printer) {
  if (getLabel())
    printer << ' ' << getLabelAttr();
  int64_t length = getLength();
  if (length && length % 560 == 0)
    printer << ' ' << length / 560 << " hanks";
  else
    printer << ' ' << length;
  printer.printOptionalAttrDict((*this)->getAttrs(), {"length", getLabelAttrName()});
  printer << " : " << getType();
}

LogicalResult SpinOp::verify() {
  // The getter is unsigned, so this refuses a negative length too.
  if (getLength() > 100000)
    return emitOpError("is too long: ") << getLength();
  if (std::optional<StringRef> label = getLabel(); label && label->empty())
    return emitOpError("has an empty label");
  return success();
}

void SpinOp::getAsmResultNames(OpAsmSetValueNameFn name) {
  name(getYarn(), getLabel().value_or(stringifyFibre(getType().getFibre())));
}

LogicalResult TwistOp::inferReturnTypes(MLIRContext *context, std::optional<Location> location,
                                        Adaptor adaptor, SmallVectorImpl<Type> &types) {
  std::optional<Fibre> fibre;
  unsigned plies = 0;
  for (Type type : adaptor.getStrands().getTypes()) {
    auto yarn = dyn_cast<YarnType>(type);
    if (!yarn || (fibre && *fibre != yarn.getFibre()))
      return emitOptionalError(location, "cannot twist in ", type);
    fibre = yarn.getFibre();
    plies += yarn.getPlies();
  }
  if (!fibre)
    return emitOptionalError(location, "nothing to twist");
  types.push_back(YarnType::get(context, *fibre, std::min(plies, 1000u)));
  return success();
}

static int64_t widthOf(StripesAttr stripes) {
  int64_t width = 0;
  for (int64_t each : stripes.getWidths())
    width += each;
  return width << stripes.getMirrored();
}

int64_t WeaveOp::getWeight() { return widthOf(getStripes()); }

LogicalResult WeaveOp::inferReturnTypes(MLIRContext *context, std::optional<Location> location,
                                        Adaptor adaptor, SmallVectorImpl<Type> &types) {
  int64_t rows = adaptor.getRows();
  if (rows < 1)
    return emitOptionalError(location, "cannot weave ", rows, " rows");
  types.assign({ClothType::get(context, {rows, widthOf(adaptor.getStripes())},
                               adaptor.getWarp().getType())});
  return success();
}

bool WeaveOp::isCompatibleReturnTypes(TypeRange inferred, TypeRange given) {
  auto a = cast<ClothType>(inferred.front()), b = cast<ClothType>(given.front());
  return a.getRank() == b.getRank() &&
         llvm::all_of(llvm::zip(a.getShape(), b.getShape()), [](auto sizes) {
           auto [exact, stated] = sizes;
           return exact == stated || ShapedType::isDynamic(stated);
         });
}

LogicalResult FlipOp::inferReturnTypes(MLIRContext *context, std::optional<Location>,
                                       ValueRange operands, DictionaryAttr, OpaqueProperties,
                                       RegionRange, SmallVectorImpl<Type> &types) {
  auto cloth = dyn_cast<ClothType>(operands[0].getType());
  if (!cloth)
    return failure();
  auto shape = llvm::to_vector(llvm::reverse(cloth.getShape()));
  types.push_back(ClothType::get(context, shape, cloth.getThread()));
  return success();
}

LogicalResult CutOp::verify() {
  ClothType cloth = getCloth().getType();
  if (getFixed().size() != cloth.getRank())
    return emitOpError() << "has the sizes [" << getFixed() << "] for " << cloth;
  if (llvm::count_if(getFixed(), ShapedType::isDynamic) != getSizes().size())
    return emitOpError("needs one operand for each open size");
  for (auto [i, wanted, has] : llvm::enumerate(getFixed(), cloth.getShape())) {
    if (ShapedType::isDynamic(has) || wanted <= has)
      continue;
    InFlightDiagnostic error = emitOpError("cuts ") << wanted << " from " << has;
    error.attachNote(getCloth().getLoc()) << "side " << i << " is made here";
    return error;
  }
  return success();
}

ParseResult PatternOp::parse(OpAsmParser &parser, OperationState &result) {
  StringAttr name;
  SmallVector<OpAsmParser::Argument> arguments;
  return failure(
      parser.parseSymbolName(name, SymbolTable::getSymbolAttrName(), result.attributes) ||
      parser.parseArgumentList(arguments, AsmParser::Delimiter::Paren, /*allowType=*/true) ||
      parser.parseOptionalAttrDictWithKeyword(result.attributes) ||
      parser.parseRegion(*result.addRegion(), arguments));
}

void PatternOp::print(OpAsmPrinter &printer) {
  printer << ' ';
  printer.printSymbolName(getSymName());
  printer << '(';
  llvm::interleaveComma(getBody().getArguments(), printer,
                        [&](BlockArgument argument) { printer.printRegionArgument(argument); });
  printer << ')';
  printer.printOptionalAttrDictWithKeyword((*this)->getAttrs(), {getSymNameAttrName()});
  printer << ' ';
  printer.printRegion(getBody(), /*printEntryBlockArgs=*/false);
}

StringRef PatternOp::getDefaultDialect() { return "loom"; }

void PatternOp::getAsmBlockArgumentNames(Region &region, OpAsmSetValueNameFn name) {
  for (BlockArgument argument : region.getArguments())
    name(argument, ("in" + Twine(argument.getArgNumber())).str());
}

LogicalResult PatternOp::verifyRegions() {
  auto knot = dyn_cast<KnotOp>(getBody().front().back());
  if (!knot)
    return emitOpError("must end in a knot");
  for (OpOperand &end : knot->getOpOperands())
    if (isa<BlockArgument>(end.get()))
      return knot.emitOpError("ties end ") << end.getOperandNumber() << ", which was never worked";
  return success();
}

LogicalResult RepeatOp::verifySymbolUses(SymbolTableCollection &symbols) {
  auto pattern = symbols.lookupNearestSymbolFrom<PatternOp>(*this, getPatternAttr());
  if (!pattern)
    return emitOpError() << getPatternAttr() << " is not a pattern";
  if (!llvm::equal(pattern.getBody().getArgumentTypes(), getInputs().getTypes()))
    return emitOpError("does not fit @").append(getPattern()).attachNote(pattern.getLoc())
           << "it takes " << pattern.getBody().getNumArguments();
  return success();
}

LogicalResult SumOp::verify() {
  if (getNumbers().size() < 3)
    return emitOpError("needs three numbers");
  if (std::string answers = ask(getKind(), getNumbers(), *this); !answers.empty())
    return emitError() << getKind() << ": " << answers;
  return emitError() << getKind() << ": " << sum(getKind(), getNumbers());
}
