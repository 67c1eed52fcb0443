// The C++ halves of MLIR's interfaces. Their `.td` files supply the rest.

struct MutableOperandRange : ArrayRef<OpOperand> {
  MutableOperandRange(Operation *op) => cpp.operand_uses($op)
  MutableOperandRange(Operation *op, unsigned start, unsigned count) => cpp.operand_uses($op)[$start:][:$count]
  MutableOperandRange(OpOperand only) => [$only]
  operator OperandRange() => cpp.Operands.of($this)
  OperandRange getAsOperandRange() => cpp.Operands.of($this)
  MutableOperandRange slice(unsigned start, unsigned count) => $this[$start:][:$count]
  Operation *getOwner() => $this[0][0]
};
namespace ods {
MutableOperandRange uses(Anything op, StringRef name) => cpp.mutable_operands($op, $name)
OpOperand use(Anything op, StringRef name) => cpp.mutable_operands($op, $name)[0]
LogicalResult verifyCast(Operation *op, bool isCompatible) => !cpp.require(cpp.casts.verify_cast, $op, lambda *_: $isCompatible)
LogicalResult verifySignatureAttributes(Operation *op, unsigned inputs, unsigned results) => !cpp.require(cpp.functions.verify_signature_attributes, $op, $inputs, $results)
}

// CastInterfaces.h
namespace impl {
LogicalResult verifyCastInterfaceOp(Operation *op) { return ods::verifyCast(op, op->getNumResults() && cast<CastOpInterface>(op).areCastCompatible(op->getOperandTypes(), op->getResultTypes())); }
}

// DestinationStyleOpInterface.h
namespace detail {
LogicalResult verifyDestinationStyleOpInterface(Operation *op) {
  SmallVector<OpOperand> tensors;
  for (OpOperand init : cast<DestinationStyleOpInterface>(op).getDpsInitsMutable()) {
    if (isa<TensorType>(init.get().getType())) tensors.push_back(init);
    else if (!isa<BaseMemRefType>(init.get().getType())) return op->emitOpError("expected that operand #") << init.getOperandNumber() << " is a tensor or a memref";
  }
  size_t count = count_if(op->getResultTypes(), [](Type type) { return isa<TensorType>(type); });
  if (count != tensors.size()) return op->emitOpError("expected the number of tensor results (") << count << ") to be equal to the number of output tensors (" << tensors.size() << ")";
  for (OpOperand init : tensors) {
    Type type = cast<DestinationStyleOpInterface>(op).getTiedOpResult(&init).getType();
    if (type != init.get().getType())
      return op->emitOpError("expected type of operand #") << init.getOperandNumber() << " (" << init.get().getType() << ") to match type of corresponding result (" << type << ")";
  }
  return success();
}
}

// InferTypeOpInterface.h
using ReifiedRankedShapedTypeDims = SmallVector<SmallVector<OpFoldResult>>;
// It is a shaped type. `none` stands for an element type that it lacks.
struct ShapeAdaptor : ShapedType {
  ShapeAdaptor(Type type) => $type if mlir.is_shaped($type) else None
  ShapeAdaptor(Attribute sizes) => mlir.tensor_type([*map(int, mlir.elements($sizes))], builtin.NoneType()) if mlir.is_dense_int_elements($sizes) else None
  ShapeAdaptor(ShapedTypeComponents parts) => mlir.tensor_type($parts.dims, $parts.element_type or builtin.NoneType()) if $parts.ranked else builtin.UnrankedTensorType($parts.element_type or builtin.NoneType())
  void getDims(SmallVector<int64_t> &sizes) => $sizes[:] = cpp.shape($this)
  void getDims(ShapedTypeComponents &found) { found.dims = getShape(), found.ranked = true; }
};
struct ShapedTypeComponents {
  SmallVector<int64_t> dims;
  Type elementType;
  Attribute attr;
  bool ranked = false;
  ShapedTypeComponents() {}
  ShapedTypeComponents(Type element) : elementType(element) {}
  ShapedTypeComponents(ShapedType type) : elementType(type.getElementType()), ranked(type.hasRank()) {
    if (ranked) dims = type.getShape();
  }
  ShapedTypeComponents(ArrayRef<int64_t> sizes, Type element = {}, Attribute encoding = {}) : dims(sizes), elementType(element), attr(encoding), ranked(true) {}
  ArrayRef<int64_t> getDims() { return dims; }
  bool hasRank() { return ranked; }
  Type getElementType() { return elementType; }
  Attribute getAttribute() { return attr; }
};
struct ValueShapeRange : ValueRange {
  ValueShapeRange(ValueRange values) => $values
  ValueRange getValues() => $this
  ShapeAdaptor getShape(Value value) { return value.getType(); }
  ShapeAdaptor getShape(int index) { return index < size() ? getShape((*this)[index]) : ShapeAdaptor(Type()); }
  ShapeAdaptor getValueAsShape(int index) {
    auto sizes = dyn_cast_or_null<DenseIntElementsAttr>(ods::constantOf((*this)[index]));
    return ShapeAdaptor(sizes && sizes.getType().getRank() == 1 ? Attribute(sizes) : Attribute());
  }
};
namespace detail {
LogicalResult inferReturnTensorTypes(ArrayRef<ShapedTypeComponents> components, SmallVector<Type> &types) {
  for (auto &each : components) {
    if (each.hasRank()) types.push_back(RankedTensorType::get(each.getDims(), each.getElementType(), each.getAttribute()));
    else types.push_back(UnrankedTensorType::get(each.getElementType()));
  }
  return success();
}
}

// CallInterfaces.h
using CallInterfaceCallable = PointerUnion<SymbolRefAttr, Value>;

// SymbolTable.h
namespace detail {
LogicalResult verifySymbol(Operation *op) {
  if (!op->getAttrOfType<StringAttr>("sym_name")) return op->emitOpError("requires string attribute 'sym_name'");
  auto word = op->getAttrOfType<StringAttr>("sym_visibility");
  if (word && word.getValue() != "public" && word.getValue() != "private" && word.getValue() != "nested")
    return op->emitOpError("visibility expected to be one of [\"public\", \"private\", \"nested\"], but got ") << word;
  return success();
}
}
namespace impl {
ParseResult parseOptionalVisibilityKeyword(OpAsmParser &parser, NamedAttrList &entries) {
  StringRef word;
  if (parser.parseOptionalKeyword(&word, {"public", "private", "nested"})) return failure();
  entries.append("sym_visibility", parser.getBuilder().getStringAttr(word));
  return success();
}
}

namespace ods {
// `(i32 {a.b}, f32)`, or one bare type.
ParseResult parseResults(OpAsmParser &parser, SmallVector<Type> &types, SmallVector<DictionaryAttr> &dictionaries) {
  bool isBare = !parser.starts("(");
  auto one = [&]() -> ParseResult {
    NamedAttrList entries;
    if (parser.parseType(types.emplace_back()) || (!isBare && parser.parseOptionalAttrDict(entries))) return failure();
    dictionaries.push_back(entries.getDictionary(parser.getContext()));
    return success();
  };
  return isBare ? one() : parser.parseCommaSeparatedList(AsmParser::Delimiter::Paren, one);
}
ArrayRef<NamedAttribute> entriesAt(ArrayAttr dictionaries, unsigned index) => () if $dictionaries is None else cpp.entries($dictionaries.data[$index])
void storeDictionaries(OperationState &state, StringRef name, ArrayRef<DictionaryAttr> dictionaries) => any(map(cpp.entries, $dictionaries)) and $state.attributes.append(($name, builtin.ArrayAttr(cpp.dictionary(cpp.entries(_d)) for _d in $dictionaries)))
}

namespace call_interface_impl {
Operation *resolveCallable(CallOpInterface call, SymbolTableCollection *tables = nullptr) {
  CallInterfaceCallable callee = call.getCallableForCallee();
  if (isa<Value>(callee)) return cast<Value>(callee).getDefiningOp();
  return SymbolTable::lookupNearestSymbolFrom(call.getOperation(), cast<SymbolRefAttr>(callee));
}
ParseResult parseFunctionResultList(OpAsmParser &parser, SmallVector<Type> &types, SmallVector<DictionaryAttr> &dictionaries) { return ods::parseResults(parser, types, dictionaries); }
ParseResult parseFunctionSignature(OpAsmParser &parser, SmallVector<Type> &inputs, SmallVector<DictionaryAttr> &inputAttrs, SmallVector<Type> &results, SmallVector<DictionaryAttr> &resultAttrs, bool needsArrow = true) {
  if (!parser.starts("(")) return parser.parseLParen();
  if (ods::parseResults(parser, inputs, inputAttrs)) return failure();
  if (succeeded(parser.parseOptionalArrow())) return ods::parseResults(parser, results, resultAttrs);
  return needsArrow ? parser.parseArrow() : success();
}
void printFunctionSignature(OpAsmPrinter &printer, TypeRange inputs, ArrayAttr inputAttrs, bool isVariadic, TypeRange results, ArrayAttr resultAttrs, Region *body = nullptr, bool showsNoResults = true) {
  printer << "(";
  for (unsigned i = 0; i < inputs.size(); ++i) {
    printer << (i ? ", " : "");
    if (body && !body->empty()) {
      printer.printRegionArgument(body->getArgument(i), ods::entriesAt(inputAttrs, i));
    } else {
      printer << inputs[i];
      printer.printOptionalAttrDict(ods::entriesAt(inputAttrs, i));
    }
  }
  printer << (!isVariadic ? ")" : inputs.empty() ? "...)" : ", ...)");
  if (results.empty() && !showsNoResults) return;
  bool isBare = results.size() == 1 && !isa<FunctionType>(results[0]) && ods::entriesAt(resultAttrs, 0).empty();
  printer << (isBare ? " -> " : " -> (");
  for (unsigned i = 0; i < results.size(); ++i) {
    printer << (i ? ", " : "") << results[i];
    printer.printOptionalAttrDict(ods::entriesAt(resultAttrs, i));
  }
  printer << (isBare ? "" : ")");
}
void addArgAndResultAttrs(Builder builder, OperationState &state, ArrayRef<DictionaryAttr> inputAttrs, ArrayRef<DictionaryAttr> resultAttrs, StringAttr inputName, StringAttr resultName) {
  ods::storeDictionaries(state, inputName, inputAttrs);
  ods::storeDictionaries(state, resultName, resultAttrs);
}
void addArgAndResultAttrs(Builder builder, OperationState &state, ArrayRef<OpAsmParser::Argument> arguments, ArrayRef<DictionaryAttr> resultAttrs, StringAttr inputName, StringAttr resultName) {
  ods::storeDictionaries(state, inputName, ods::mapped(arguments, [](OpAsmParser::Argument &argument) { return argument.attrs; }));
  ods::storeDictionaries(state, resultName, resultAttrs);
}
}

namespace function_interface_impl {
using call_interface_impl::addArgAndResultAttrs;
struct VariadicFlag : Plain {
  VariadicFlag(bool isSet) => $isSet
  bool isVariadic() => $this
};
using FuncTypeBuilder = function_ref<Type(Builder, ArrayRef<Type>, ArrayRef<Type>, VariadicFlag, StringRef &)>;

DictionaryAttr getArgAttrDict(FunctionOpInterface op, unsigned index) { return op.getArgAttrsAttr() ? cast<DictionaryAttr>(op.getArgAttrsAttr()[index]) : DictionaryAttr(); }
DictionaryAttr getResultAttrDict(FunctionOpInterface op, unsigned index) { return op.getResAttrsAttr() ? cast<DictionaryAttr>(op.getResAttrsAttr()[index]) : DictionaryAttr(); }
ArrayRef<NamedAttribute> getArgAttrs(FunctionOpInterface op, unsigned index) { return ods::entriesAt(op.getArgAttrsAttr(), index); }
ArrayRef<NamedAttribute> getResultAttrs(FunctionOpInterface op, unsigned index) { return ods::entriesAt(op.getResAttrsAttr(), index); }
template <typename T> LogicalResult verifyTrait(T op) {
  if (failed(op.verifyType()) || failed(ods::verifySignatureAttributes(op, op.getNumArguments(), op.getNumResults()))) return failure();
  return op->getNumRegions() == 1 ? op.verifyBody() : op.emitOpError("expects one region");
}

ParseResult parseFunctionSignatureWithArguments(OpAsmParser &parser, bool allowsVariadic, SmallVector<OpAsmParser::Argument> &arguments, bool &isVariadic, SmallVector<Type> &results, SmallVector<DictionaryAttr> &resultAttrs) {
  isVariadic = false;
  auto one = [&]() -> ParseResult {
    SMLoc place = parser.getCurrentLocation();
    if (isVariadic) return parser.emitError(place, "variadic arguments must be in the end of the argument list");
    if (allowsVariadic && succeeded(parser.parseOptionalEllipsis())) return isVariadic = true, success();
    bool isNamed = parser.starts("%");
    if (!arguments.empty() && arguments.back().ssaName.name.empty() == isNamed)
      return parser.emitError(place, isNamed ? "expected type instead of SSA identifier" : "expected SSA identifier");
    OpAsmParser::Argument &argument = arguments.emplace_back();
    if (isNamed) return parser.parseArgument(argument, true, true);
    NamedAttrList entries;
    if (parser.parseType(argument.type) || parser.parseOptionalAttrDict(entries)) return failure();
    argument.attrs = entries.getDictionary(parser.getContext());
    return parser.parseOptionalLocationSpecifier(argument.sourceLoc);
  };
  if (parser.parseCommaSeparatedList(AsmParser::Delimiter::Paren, one)) return failure();
  return succeeded(parser.parseOptionalArrow()) ? ods::parseResults(parser, results, resultAttrs) : success();
}
ParseResult parseFunctionSignature(OpAsmParser &parser, bool allowsVariadic, SmallVector<OpAsmParser::Argument> &arguments, bool &isVariadic, SmallVector<Type> &results, SmallVector<DictionaryAttr> &resultAttrs) {
  return parseFunctionSignatureWithArguments(parser, allowsVariadic, arguments, isVariadic, results, resultAttrs);
}
ParseResult parseFunctionOp(OpAsmParser &parser, OperationState &state, bool allowsVariadic, StringAttr typeName, FuncTypeBuilder makeType, StringAttr inputName, StringAttr resultName) {
  SmallVector<OpAsmParser::Argument> arguments;
  SmallVector<Type> results;
  SmallVector<DictionaryAttr> resultAttrs;
  NamedAttrList written;
  StringAttr name;
  StringRef why;
  bool isVariadic;
  (void)impl::parseOptionalVisibilityKeyword(parser, state.attributes);
  if (parser.parseSymbolName(name, "sym_name", state.attributes)) return failure();
  SMLoc place = parser.getCurrentLocation();
  if (parseFunctionSignature(parser, allowsVariadic, arguments, isVariadic, results, resultAttrs)) return failure();
  Type type = makeType(Builder(), ods::mapped(arguments, [](OpAsmParser::Argument &argument) { return argument.type; }), results, isVariadic, why);
  if (!type) return parser.emitError(place, "failed to construct function type") << (why.empty() ? "" : ": ") << why;
  state.addAttribute(typeName, TypeAttr::get(type));
  place = parser.getCurrentLocation();
  if (parser.parseOptionalAttrDictWithKeyword(written)) return failure();
  for (StringRef implied : {"sym_visibility", "sym_name", typeName.getValue()})
    if (written.get(implied))
      return parser.emitError(place, "'") << implied << "' is an inferred attribute and should not be specified in the explicit attribute dictionary";
  state.addAttributes(written);
  addArgAndResultAttrs(Builder(), state, arguments, resultAttrs, inputName, resultName);
  Region *body = state.addRegion();
  if (!parser.starts("{")) return success();
  place = parser.getCurrentLocation();
  if (parser.parseRegion(*body, arguments)) return failure();
  return body->empty() ? parser.emitError(place, "expected non-empty function body") : success();
}
void printFunctionSignature(OpAsmPrinter &printer, FunctionOpInterface op, TypeRange inputs, bool isVariadic, TypeRange results) {
  call_interface_impl::printFunctionSignature(printer, inputs, op.getArgAttrsAttr(), isVariadic, results, op.getResAttrsAttr(), &op->getRegion(0), false);
}
void printFunctionAttributes(OpAsmPrinter &printer, Operation *op, ArrayRef<StringRef> elided = {}) => $printer.dictionary(cpp.attributes_of($op), ["sym_name", *$elided], keyword=True)
void printFunctionOp(OpAsmPrinter &printer, FunctionOpInterface op, bool isVariadic, StringRef typeName, StringRef inputName, StringRef resultName) {
  printer << " ";
  if (auto visibility = op->getAttrOfType<StringAttr>("sym_visibility")) printer << visibility.getValue() << " ";
  printer.printSymbolName(SymbolTable::getSymbolName(op));
  printFunctionSignature(printer, op, op.getArgumentTypes(), isVariadic, op.getResultTypes());
  printFunctionAttributes(printer, op, {"sym_visibility", typeName, inputName, resultName});
  if (op->getRegion(0).empty()) return;
  printer << " ";
  printer.printRegion(op->getRegion(0), false);
}
}
