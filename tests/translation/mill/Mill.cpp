// Idioms of real projects that need no comparison with a compiled build.
using namespace mlir;

namespace mill {

struct GrainStorage : TypeStorage {
  using KeyTy = std::tuple<int, char>;
  GrainStorage(int size, bool isWhole) : size(size), isWhole(isWhole) {}
  static GrainStorage *construct(TypeStorageAllocator &room, const KeyTy &key) {
    return new (room.allocate<GrainStorage>()) GrainStorage(std::get<0>(key), std::get<1>(key));
  }
  int size;
  bool isWhole;
};

// It has no record, and its name does not start with its dialect's.
class GrainType : public Type::TypeBase<GrainType, Type, GrainStorage> {
public:
  using Base::Base;
  static constexpr StringLiteral name = "grain";

  static Type parse(AsmParser &parser) {
    int size;
    bool isWhole = succeeded(parser.parseOptionalKeyword("whole"));
    if (parser.parseLess() || parser.parseInteger(size) || parser.parseGreater())
      return {};
    SmallVector<int> sizes = {0, 1, 2, 4};
    return parser.getChecked<GrainType>(parser.getContext(), sizes[size] ? size : 0, isWhole);
  }
  static LogicalResult verifyInvariants(function_ref<InFlightDiagnostic()> emitError, int size, bool isWhole) {
    if (isWhole && size == 0)
      return emitError() << "dust is never whole";
    return success();
  }
  // MLIR does not call this.
  static LogicalResult verify(function_ref<InFlightDiagnostic()> emitError, int, bool) {
    return emitError() << "is never valid";
  }
  void print(AsmPrinter &printer) const {
    printer << (getImpl()->isWhole ? "whole<" : "<") << getImpl()->size << ">";
  }
};

class WatermillDialect : public Dialect {
public:
  static StringRef getDialectNamespace() { return "mill"; }
  void initialize();
  Type parseType(DialectAsmParser &parser) const override;
  void printType(Type type, DialectAsmPrinter &printer) const override;
  llvm::StringSet<> reserved;
};

struct Miller : DialectInterface::Base<Miller> {
  using Base::Base;
  virtual StringRef employer() const = 0;
};

struct Watermiller : Miller {
  using Miller::Miller;
  StringRef employer() const override { return getDialect()->getNamespace(); }
};

void WatermillDialect::initialize() {
  addInterfaces<Watermiller>();
  addOperations<
#define GET_OP_LIST
#include "Mill.cpp.inc"
      >();
  constexpr StringLiteral waste = "chaff";
  reserved.insert(waste);
}

Type WatermillDialect::parseType(DialectAsmParser &parser) const {
  if (!parser.getContext() || parser.parseKeyword("grain"))
    return {};
  return GrainType::parse(parser);
}

void WatermillDialect::printType(Type type, DialectAsmPrinter &printer) const {
  printer << "grain";
  cast<GrainType>(type).print(printer);
}

LogicalResult LabelOp::verify() {
  if (getContext()->getLoadedDialect<WatermillDialect>()->reserved.contains(getName()))
    return emitOpError("has a reserved name");
  if (auto text = dyn_cast<StringAttr>(getValue()); text && text.getType().isF32())
    return emitOpError("has a text of type ") << text.getType();
  return success();
}

ParseResult SackOp::parse(OpAsmParser &parser, OperationState &state) {
  if (parser.parseOptionalAttrDict(state.attributes))
    return failure();
  state.getOrAddProperties<Properties>().setWeight(parser.getBuilder().getI32IntegerAttr(50));
  return success();
}

void SackOp::print(OpAsmPrinter &printer) { printer.printOptionalAttrDict((*this)->getAttrs()); }

template <typename Op> LogicalResult checkWeight(Op op) {
#ifdef HEAVY
  unsigned most = 100;
#else
  unsigned most = 60;
#endif
  return op->getWeight() > most ? op->emitOpError("weighs more than ") << most : success();
}

LogicalResult SackOp::verify() { return checkWeight(this); }

LogicalResult WeighOp::verify() {
  if (isa<bakery::KneadOp>(getLoad().getDefiningOp()))
    return success();
  return emitOpError("cannot weigh what ") << getLoad().getDefiningOp()->getName() << " gives";
}

LogicalResult BlendOp::verify() {
  absl::Span<const int64_t> parts = getParts();
  if (parts.empty())
    throw std::invalid_argument("nothing to blend");
  if (!absl::c_any_of(parts, [](int64_t part) { return part < 0; }))
    return success();
  std::string said = absl::StrFormat("has %d of %v: ", absl::c_count(parts, -1), parts.size());
  absl::StrAppend(&said, absl::StrJoin(parts, "+"), " at ", 0.5);
  return emitOpError(said);
}

LogicalResult SwapOp::verify() {
  Operation *maker = getLoad().getDefiningOp();
  if (maker->hasTrait<OpTrait::ConstantLike>() || maker->hasTrait<OpTrait::IsCommutative>())
    return success();
  auto *miller = (*this)->getDialect()->getRegisteredInterface<Miller>();
  return emitOpError("is of no use to the ") << miller->employer();
}

Attribute TollAttr::parse(AsmParser &parser, Type) {
  llvm::DenseMap<StringAttr, int64_t> rates;
  auto one = [&]() -> ParseResult {
    StringAttr name;
    return failure(parser.parseAttribute(name) || parser.parseInteger(rates[name]));
  };
  if (parser.parseCommaSeparatedList(AsmParser::Delimiter::LessGreater, one))
    return {};
  return get(parser.getContext(), &rates);
}

void TollAttr::print(AsmPrinter &printer) const {
  printer << '<';
  llvm::interleaveComma(*getRates(), printer, [&](auto rate) { printer << rate.first << ' ' << rate.second; });
  printer << '>';
}

static ParseResult parseTag(OpAsmParser &parser, StringAttr &text) {
  std::string read = "plain";
  (void)parser.parseOptionalString(&read);
  text = parser.getBuilder().getStringAttr(read);
  return success();
}

static void printTag(OpAsmPrinter &printer, Operation *, StringAttr text) { printer << text; }

} // namespace mill
