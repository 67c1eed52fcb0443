// Parsers and printers.

struct AsmParser : Object {
  enum class Delimiter { None, Paren, Square, LessGreater, Braces, OptionalParen, OptionalSquare, OptionalLessGreater, OptionalBraces };
  MLIRContext *getContext() => cpp.CONTEXT
  Builder getBuilder() => None
  SMLoc getNameLoc() => $this.name_place
  SMLoc getCurrentLocation() => $this.place
  ParseResult getCurrentLocation(SMLoc *place) => !$place = $this.place
  StringRef getFullSymbolSpec() => $this.whole_text()
  Location getEncodedSourceLoc(SMLoc place) => $this.location($place)
  InFlightDiagnostic emitError(SMLoc place) => cpp.error($place)
  InFlightDiagnostic emitError(SMLoc place, StringRef message) => cpp.error($place, $message)
  template <typename T, typename... As> T getChecked(SMLoc place, As... given) { return T::getChecked([&] { return emitError(place); }, given...); }
  template <typename T, typename... As> T getChecked(As... given) { return T::getChecked([&] { return emitError(getNameLoc()); }, given...); }

  ParseResult parseArrow() => !$this.expect("->")
  ParseResult parseOptionalArrow() => $this.accept("->")
  ParseResult parseLBrace() => !$this.expect("{")
  ParseResult parseOptionalLBrace() => $this.accept("{")
  ParseResult parseRBrace() => !$this.expect("}")
  ParseResult parseOptionalRBrace() => $this.accept("}")
  ParseResult parseColon() => !$this.expect(":")
  ParseResult parseOptionalColon() => $this.accept(":")
  ParseResult parseComma() => !$this.expect(",")
  ParseResult parseOptionalComma() => $this.accept(",")
  ParseResult parseEqual() => !$this.expect("=")
  ParseResult parseOptionalEqual() => $this.accept("=")
  ParseResult parseLess() => !$this.expect("<")
  ParseResult parseOptionalLess() => $this.accept("<")
  ParseResult parseGreater() => !$this.expect(">")
  ParseResult parseOptionalGreater() => $this.accept(">")
  ParseResult parseQuestion() => !$this.expect("?")
  ParseResult parseOptionalQuestion() => $this.accept("?")
  ParseResult parsePlus() => !$this.expect("+")
  ParseResult parseOptionalPlus() => $this.accept("+")
  ParseResult parseMinus() => !$this.expect("-")
  ParseResult parseOptionalMinus() => $this.accept("-")
  ParseResult parseStar() => !$this.expect("*")
  ParseResult parseOptionalStar() => $this.accept("*")
  ParseResult parseSlash() => !$this.expect("/")
  ParseResult parseOptionalSlash() => $this.accept("/")
  ParseResult parseVerticalBar() => !$this.expect("|")
  ParseResult parseOptionalVerticalBar() => $this.accept("|")
  ParseResult parseLParen() => !$this.expect("(")
  ParseResult parseOptionalLParen() => $this.accept("(")
  ParseResult parseRParen() => !$this.expect(")")
  ParseResult parseOptionalRParen() => $this.accept(")")
  ParseResult parseLSquare() => !$this.expect("[")
  ParseResult parseOptionalLSquare() => $this.accept("[")
  ParseResult parseRSquare() => !$this.expect("]")
  ParseResult parseOptionalRSquare() => $this.accept("]")
  ParseResult parseEllipsis() => !$this.expect("...")
  ParseResult parseOptionalEllipsis() => $this.accept("...")

  ParseResult parseKeyword(StringRef word) => !$this.expect($word)
  ParseResult parseKeyword(StringRef word, StringRef context) => !$this.expect($word, $context)
  ParseResult parseKeyword(StringRef *word) => !$word = $this.required($this.optional_keyword(""), "valid keyword")
  ParseResult parseKeywordOrCompletion(StringRef *word) { return parseKeyword(word); }
  ParseResult parseOptionalKeyword(StringRef word) => $this.accept($word)
  ParseResult parseOptionalKeyword(StringRef *word) => $_, $word = $this.optional_keyword($word); $_
  ParseResult parseOptionalKeyword(StringRef *word, ArrayRef<StringRef> allowed) => $_, $word = $this.optional_keyword($word, $allowed); $_
  ParseResult parseKeywordOrString(StringRef *word) => !$word = $this.required($this.optional_word(""), "valid keyword or string")
  ParseResult parseOptionalKeywordOrString(StringRef *word) => $_, $word = $this.optional_word($word); $_
  ParseResult parseOptionalKeywordOrString(StringRef *word, ArrayRef<StringRef> allowed) => $_, $word = $this.optional_word($word, $allowed); $_
  ParseResult parseString(StringRef *text) => !$text = $this.required($this.optional_string(""), "string")
  ParseResult parseOptionalString(StringRef *text) => $_, $text = $this.optional_string($text); $_
  ParseResult parseSymbolName(StringAttr &name) => !$name = $this.required($this.optional_symbol_name(None), "valid '@'-identifier for symbol name")
  ParseResult parseOptionalSymbolName(StringAttr &name) => $_, $name = $this.optional_symbol_name($name); $_
  ParseResult parseSymbolName(StringAttr &name, StringRef key, NamedAttrList &entries) {
    if (parseSymbolName(name)) return failure();
    entries.append(key, name);
    return success();
  }
  ParseResult parseOptionalSymbolName(StringAttr &name, StringRef key, NamedAttrList &entries) {
    if (parseOptionalSymbolName(name)) return failure();
    entries.append(key, name);
    return success();
  }
  template <typename T> ParseResult parseInteger(T &number) => !$number = $this.required($this.optional_integer($T, None), "integer value")
  template <typename T> ParseResult parseDecimalInteger(T &number) => !$number = $this.required($this.optional_integer($T, None, True), "decimal integer value")
  template <typename T> OptionalParseResult parseOptionalInteger(T &number) => $_, $number = $this.optional_integer($T, $number); $_
  template <typename T> OptionalParseResult parseOptionalDecimalInteger(T &number) => $_, $number = $this.optional_integer($T, $number, True); $_
  ParseResult parseFloat(double &number) => !$number = $this.number()
  ParseResult parseFloat(fltSemantics type, APFloat &number) => !$number = cpp.apfloat($this.number($type), $type)
  ParseResult parseCommaSeparatedList(function_ref<ParseResult()> item) => !$this.listed(0, $item)
  ParseResult parseCommaSeparatedList(Delimiter around, function_ref<ParseResult()> item, StringRef context = "") => !$this.listed($around, $item, $context)
  ParseResult parseDimensionList(SmallVector<int64_t> &sizes, bool allowsDynamic = true, bool hasLastX = true) => !$this.dimensions($sizes, $allowsDynamic, $hasLastX)
  ParseResult parseXInDimensionList() => !$this.times()

  template <typename T> ParseResult parseType(T &type) => !$type = $this.type($T)
  template <typename T> OptionalParseResult parseOptionalType(T &type) => $_, $type = $this.optional_type($T, $type); $_
  template <typename T> ParseResult parseColonType(T &type) => !$this.expect(":"); $type = $this.type($T)
  template <typename T> ParseResult parseKeywordType(StringRef word, T &type) => !$this.expect($word); $type = $this.type($T)
  bool starts(StringRef opener) => $this.starts($opener)
  template <typename T> ParseResult readStrippedType(T &type) => !$type = $this.stripped($T, noun="type")
  template <typename T> ParseResult readOwnType(T &type) {
    if (starts("!")) return parseType(type);
    SMLoc place = getCurrentLocation();
    Type found = T::parse(*this);
    if (!found) return failure();
    type = dyn_cast<T>(found);
    return type ? success() : emitError(place, "invalid kind of Type specified");
  }
  template <typename T> ParseResult parseCustomTypeWithFallback(T &type) { return has_own_syntax<T> ? readOwnType(type) : readStrippedType(type); }
  ParseResult parseCustomTypeWithFallback(Type &type, function_ref<ParseResult(Type &)> read) { return starts("!") ? parseType(type) : read(type); }
  ParseResult parseCustomAttributeWithFallback(Attribute &value, Type type, function_ref<ParseResult(Attribute &, Type)> read) { return starts("#") ? parseAttribute(value, type) : read(value, type); }
  ParseResult parseTypeList(SmallVector<Type> &types) => !$types.extend($this.types())
  ParseResult parseColonTypeList(SmallVector<Type> &types) => !$this.expect(":"); $types.extend($this.types())
  ParseResult parseOptionalColonTypeList(SmallVector<Type> &types) => !$types.extend($this.types() if $this.accept(":") else ())
  ParseResult parseArrowTypeList(SmallVector<Type> &types) => !$this.expect("->"); $types.extend($this.result_types())
  ParseResult parseOptionalArrowTypeList(SmallVector<Type> &types) => !$types.extend($this.result_types() if $this.accept("->") else ())
  ParseResult addTypeToList(Type type, SmallVector<Type> &types) => !$types.append($type)
  ParseResult addTypesToList(TypeRange more, SmallVector<Type> &types) => !$types.extend($more)

  template <typename T> ParseResult parseAttribute(T &value, Type type = {}) => !$value = $this.attribute($T, $type)
  template <typename T> ParseResult parseAttribute(T &value, StringRef key, NamedAttrList &entries) => !$value = $this.attribute($T, None); $entries.append(($key, $value))
  template <typename T> ParseResult parseAttribute(T &value, Type type, StringRef key, NamedAttrList &entries) => !$value = $this.attribute($T, $type); $entries.append(($key, $value))
  template <typename T> OptionalParseResult parseOptionalAttribute(T &value, Type type = {}) => $_, $value = $this.optional_attribute($T, $type, $value); $_
  template <typename T> OptionalParseResult parseOptionalAttribute(T &value, StringRef key, NamedAttrList &entries) { return parseOptionalAttribute(value, Type(), key, entries); }
  template <typename T> OptionalParseResult parseOptionalAttribute(T &value, Type type, StringRef key, NamedAttrList &entries) {
    OptionalParseResult found = parseOptionalAttribute(value, type);
    if (found.has_value()) entries.append(key, value);
    return found;
  }
  template <typename T> ParseResult parseCustomAttributeWithFallback(T &value, Type type = {}) => !$value = $this.stripped($T, $type)
  template <typename T> ParseResult parseCustomAttributeWithFallback(T &value, Type type, StringRef key, NamedAttrList &entries) => !$value = $this.stripped($T, $type); $entries.append(($key, $value))
  ParseResult parseOptionalAttrDict(NamedAttrList &entries) => !$this.dictionary($entries)
  ParseResult parseOptionalAttrDictWithKeyword(NamedAttrList &entries) => !$this.dictionary($entries, keyword=True)
  ParseResult parseAffineMap(AffineMap &map) => !$map = cpp.affine_syntax.parse_map($this.raw)

  ParseResult parseAffineExpr(ArrayRef<pair<StringRef, AffineExpr>> names, AffineExpr &expr) => !$expr = cpp.affine_syntax.parse_expr($this.raw, dict($names))

  // Keywords that are tried in turn.
  template <typename R = ParseResult> struct KeywordSwitch : Object {
    KeywordSwitch(AsmParser &parser) => cpp.Switch($parser.required($parser.optional_keyword(""), "valid keyword"))
    KeywordSwitch &Case(StringRef word, R value) => $this.text(($word,), $value)
    R Default(R value) => $this.default(lambda _: $value)
  };
};
using DialectAsmParser = AsmParser;
Type parseType(StringRef text, MLIRContext *context) => cpp.parse_text($text, rt.TypeAttribute)
Attribute parseAttribute(StringRef text, MLIRContext *context) => cpp.parse_text($text, rt.Attribute)

struct OpAsmParser : AsmParser {
  struct UnresolvedOperand : Plain {
    UnresolvedOperand() => cpp.Use()
    SMLoc location => $this.start
    StringRef name => $this.name
    unsigned number => $this.index
    void set_name(StringRef name) => $this = cpp.Use($this.span, $name, $this.index)
    void set_number(unsigned number) => $this = cpp.Use($this.span, $this.name, $number)
    void set_location(SMLoc place) =>
  };
  struct Argument {
    UnresolvedOperand ssaName;
    Type type;
    DictionaryAttr attrs;
    optional<Location> sourceLoc;
  };
  pair<StringRef, unsigned> getResultName(unsigned index) => $this.result_name($index)
  ParseResult readOperationName(OperationName &name) => !$name = $this.operation_name()
  FailureOr<OperationName> parseCustomOperationName() {
    OperationName name("", nullptr);
    if (readOperationName(name)) return failure();
    return name;
  }
  size_t getNumResults() => $this.result_count()
  ParseResult parseOptionalLocationSpecifier(optional<Location> &where) => !$where = $this.optional_location($where)
  ParseResult parseOperand(UnresolvedOperand &use, bool allowsNumber = true) => !$use = $this.operand($allowsNumber)
  OptionalParseResult parseOptionalOperand(UnresolvedOperand &use, bool allowsNumber = true) => $_, $use = $this.optional_operand($use); $_
  ParseResult parseOperandList(SmallVector<UnresolvedOperand> &uses, Delimiter around = Delimiter::None, bool allowsNumber = true, int count = -1) => !$this.operands($uses, $around, $count)
  ParseResult parseOperandList(SmallVector<UnresolvedOperand> &uses, int count, Delimiter around = Delimiter::None) => !$this.operands($uses, $around, $count)
  ParseResult parseTrailingOperandList(SmallVector<UnresolvedOperand> &uses, Delimiter around = Delimiter::None) => !$this.accept(",") and $this.operands($uses, $around)
  ParseResult resolveOperand(UnresolvedOperand use, Type type, SmallVector<Value> &values) => !$values.extend($this.resolve([$use], [$type]))
  ParseResult resolveOperands(ArrayRef<UnresolvedOperand> uses, Type type, SmallVector<Value> &values) => !$values.extend($this.resolve($uses, [$type] * len($uses)))
  ParseResult resolveOperands(ArrayRef<UnresolvedOperand> uses, Type type, SMLoc place, SmallVector<Value> &values) { return resolveOperands(uses, type, values); }
  ParseResult resolveOperands(ArrayRef<UnresolvedOperand> uses, TypeRange types, SMLoc place, SmallVector<Value> &values) => !$values.extend($this.resolve($uses, $types, $place))
  ParseResult parseArgument(Argument &argument, bool isTyped = false, bool hasAttrs = false) => !$this.argument($argument, $isTyped, $hasAttrs)
  OptionalParseResult parseOptionalArgument(Argument &argument, bool isTyped = false, bool hasAttrs = false) => bool($this.argument($argument, $isTyped, $hasAttrs)) if $this.starts("%") else None
  ParseResult parseArgumentList(SmallVector<Argument> &arguments, Delimiter around = Delimiter::None, bool isTyped = false, bool hasAttrs = false) => !$this.arguments($arguments, $around, $isTyped, $hasAttrs)
  ParseResult parseRegion(Region &region, ArrayRef<Argument> arguments = {}, bool shadows = false) => !$this.region($region, $arguments, $shadows)
  OptionalParseResult parseOptionalRegion(Region &region, ArrayRef<Argument> arguments = {}, bool shadows = false) => $this.region($region, $arguments, $shadows) or True if $this.starts("{") else None
  ParseResult parseSuccessor(Block *&block) => !$block = $this.raw.parse_successor()
  OptionalParseResult parseOptionalSuccessor(Block *&block) => $_ = $this.starts("^") or None; $block = $this.raw.parse_successor() if $_ else $block; $_
  ParseResult parseSuccessorAndUseList(Block *&block, SmallVector<Value> &values) {
    SmallVector<UnresolvedOperand> uses;
    SmallVector<Type> types;
    if (parseSuccessor(block)) return failure();
    if (parseOptionalLParen()) return success();
    return failure(parseOperandList(uses) || parseOptionalColonTypeList(types) || resolveOperands(uses, types, getCurrentLocation(), values) || parseRParen());
  }
  ParseResult parseAssignmentList(SmallVector<Argument> &left, SmallVector<UnresolvedOperand> &right) {
    return parseCommaSeparatedList(Delimiter::Paren, [&] { return failure(parseArgument(left.emplace_back()) || parseEqual() || parseOperand(right.emplace_back())); });
  }
  ParseResult parseAffineMapOfSSAIds(SmallVector<UnresolvedOperand> &uses, Attribute &map, StringRef key, NamedAttrList &entries, Delimiter around = Delimiter::Square) => !$map = $this.affine_map_of_values($uses, $around); $entries.append(($key, $map))
  OptionalParseResult parseOptionalRegion(Region *&region, ArrayRef<Argument> arguments = {}, bool shadows = false) {
    if (!starts("{")) return nullopt;
    region = new Region();
    return parseRegion(*region, arguments, shadows);
  }
  OptionalParseResult parseOptionalAssignmentList(SmallVector<Argument> &left, SmallVector<UnresolvedOperand> &right) {
    if (!starts("(")) return nullopt;
    return parseAssignmentList(left, right);
  }
};

// How a parameter is read when its record does not say.
template <typename T, typename Unused = void> struct FieldParser {
  static FailureOr<T> parse(AsmParser &parser) {
    T value;
    if (ods::parseField(parser, value)) return failure();
    return value;
  }
};
namespace ods {
template <typename T, typename = enable_if_t<is_base_of_v<Type, T>>> ParseResult parseField(AsmParser &parser, T &type) { return parser.parseCustomTypeWithFallback(type); }
template <typename T, typename = enable_if_t<is_base_of_v<Attribute, T>>, int = 0> ParseResult parseField(AsmParser &parser, T &value) { return parser.parseCustomAttributeWithFallback(value); }
template <typename T, typename = enable_if_t<is_integral_v<T>>> ParseResult parseField(AsmParser &parser, T &number) { return parser.parseInteger(number); }
template <typename T, typename = enable_if_t<is_enum_v<T>>> ParseResult parseField(AsmParser &parser, T &value) => !$value = $parser.case($T)
ParseResult parseField(AsmParser &parser, APInt &number) { return parser.parseInteger(number); }
ParseResult parseField(AsmParser &parser, double &number) { return parser.parseFloat(number); }
ParseResult parseField(AsmParser &parser, StringRef &text) { return parser.parseString(&text); }
ParseResult parseField(AsmParser &parser, AffineMap &map) { return parser.parseAffineMap(map); }
template <typename T> ParseResult parseField(AsmParser &parser, optional<T> &value) {
  value = FieldParser<T>::parse(parser);
  return success(value.has_value());
}
template <typename T> ParseResult parseField(AsmParser &parser, SmallVector<T> &items) {
  return parser.parseCommaSeparatedList([&]() -> ParseResult {
    FailureOr<T> item = FieldParser<T>::parse(parser);
    if (failed(item)) return failure();
    items.push_back(*item);
    return success();
  });
}
ParseResult readArray(AsmParser &parser, Handle kind, Attribute &found) => !$found = $parser.stripped($kind)
Attribute parseArray(AsmParser &parser, Handle kind) {
  Attribute found;
  if (readArray(parser, kind, found)) return {};
  return found;
}
}

struct AsmPrinter : raw_ostream {
  using Stream::show;
  static StringRef show(bool item) => "true" if $item else "false"
  static FloatAttr show(APFloat number) => cpp.float_text($number)
  static FloatAttr show(double number) => cpp.float_text($number)
  static Block *show(Block *block) => $block
  raw_ostream &getStream() => $this
  void printType(Type type) => $this.add($type)
  void printAttribute(Attribute value) => $this.add($value)
  void printAttributeWithoutType(Attribute value) => $this.without_type($value)
  void printFloat(APFloat number) => $this.add(cpp.float_text($number))
  void printInteger(int64_t number) => $this.add($number)
  void printKeywordOrString(StringRef word) => $this.word($word)
  void printString(StringRef text) => $this.add('"', cpp.escaped($text), '"')
  void printSymbolName(StringRef name) => $this.symbol_name($name)
  void printDimensionList(ArrayRef<int64_t> sizes) => $this.dimensions($sizes)
  void printArrowTypeList(TypeRange types) => $this.arrow_types($types)
  void printOptionalArrowTypeList(TypeRange types) => len($types) and $this.arrow_types($types)
  void printFunctionalType(TypeRange inputs, TypeRange results) => $this.add("(", $inputs, ")").arrow_types($results)
  void printNamedAttribute(NamedAttribute entry) => $this.word($entry[0]); isinstance($entry[1], builtin.UnitAttr) or $this.add(" = ", $entry[1])
  LogicalResult printAlias(Handle value) => $this.alias($value)
  void printNewline() => $this.newline()
  void increaseIndent() => $this.indent(1)
  void decreaseIndent() => $this.indent(-1)
  template <typename T> void writeStripped(T value) => $this.stripped($value, $T)
  template <typename T> void writeOwn(T value) {
    if (succeeded(printAlias(value))) return;
    uint64_t start = tell();
    value.print(*this);
    if (start == tell()) *this << value;
  }
  template <typename T, typename = enable_if_t<is_base_of_v<Storable, T>>> void printStrippedAttrOrType(T value) { return has_own_syntax<T> ? writeOwn(value) : writeStripped(value); }
  template <typename T> void printStrippedAttrOrType(ArrayRef<T> items) { return interleaveComma(items, *this, [&](T item) { printStrippedAttrOrType(item); }); }
  template <typename T, typename = enable_if_t<!is_base_of_v<Storable, T> && !is_base_of_v<Sequence, T>>> void printStrippedAttrOrType(T value) { *this << value; }
};
using DialectAsmPrinter = AsmPrinter;

struct OpAsmPrinter : AsmPrinter {
  void printOperand(Value value) => $this.add($value)
  void printOperand(Value value, raw_ostream &out) => $out.add($this.name_of($value))
  void printOperands(ValueRange values) => $this.add(list($values))
  void printOperands(iterator<Value> first, iterator<Value> last) => $this.add(cpp.between($first, $last))
  void printSuccessor(Block *block) => $this.add($block)
  void printSuccessorAndUseList(Block *block, ValueRange values) => $this.add($block, *("(", list($values), " : ", mlir.types_of($values), ")") * bool(len($values)))
  void printOptionalAttrDict(ArrayRef<NamedAttribute> entries, ArrayRef<StringRef> elided = {}) => $this.dictionary($entries, $elided)
  void printOptionalAttrDictWithKeyword(ArrayRef<NamedAttribute> entries, ArrayRef<StringRef> elided = {}) => $this.dictionary($entries, $elided, keyword=True)
  void printOptionalLocationSpecifier(Location where) => $this.location($where)
  void printRegionArgument(BlockArgument argument, ArrayRef<NamedAttribute> entries = {}, bool omitsType = false) => $this.argument($argument, $entries, $omitsType)
  void printRegion(Region &region, bool hasArguments = true, bool hasTerminators = true, bool hasEmptyBlock = false) => $this.region($region, $hasArguments, $hasTerminators, $hasEmptyBlock)
  void shadowRegionArgs(Region &region, ValueRange names) => $this.raw.shadow($region.blocks[0].args, $names)
  void printGenericOp(Operation *op, bool hasName = true) => $hasName and $this.add('"', cpp.escaped(cpp.op_name($op)), '"'); $this.raw.print_op_with_default_format($op)
  void printAffineMapOfSSAIds(AffineMapAttr map, ValueRange values) => cpp.affine_syntax.print_map_of_values($this.raw, $map.data, $values)
  void printAffineExprOfSSAIds(AffineExpr expr, ValueRange dims, ValueRange symbols) => cpp.affine_syntax.print_exprs_of_values($this.raw, [$expr], $dims, $symbols)
  using AsmPrinter::printFunctionalType;
  void printFunctionalType(Operation *op) { return printFunctionalType(op->getOperandTypes(), op->getResultTypes()); }
};
using OpAsmSetValueNameFn = function_ref<void(Value, StringRef)>;
struct OpPrintingFlags : Plain {
  OpPrintingFlags() => None
  bool shouldPrintDebugInfo() => False
  bool shouldPrintGenericOpForm() => False
  bool shouldElideElementsAttr(Attribute elements) => False
  OpPrintingFlags assumeVerified(bool on = true) => None
  OpPrintingFlags useLocalScope(bool on = true) => None
  OpPrintingFlags skipRegions(bool on = true) => None
};

struct AsmState : Plain {
  AsmState(OpPrintingFlags flags) => None
  AsmState(Operation *op, OpPrintingFlags flags = {}) => None
};

// For a format's `type($x)`, where the class of the type has a syntax of its own.
template <typename T> ParseResult parseOwnType(OpAsmParser &parser, Type &type) {
  T found;
  if (parser.parseCustomTypeWithFallback(found)) return failure();
  type = found;
  return success();
}
template <typename T> void printOwnType(OpAsmPrinter &printer, Operation *op, Type type) {
  if (T own = dyn_cast<T>(type)) printer.printStrippedAttrOrType(own);
  else printer << type;
}

namespace affine {
ParseResult parseDimAndSymbolList(OpAsmParser &parser, SmallVector<Value> &values, unsigned &dims) {
  SmallVector<OpAsmParser::UnresolvedOperand> uses;
  if (parser.parseOperandList(uses, AsmParser::Delimiter::Paren)) return failure();
  dims = uses.size();
  return failure(parser.parseOperandList(uses, AsmParser::Delimiter::OptionalSquare) || parser.resolveOperands(uses, Builder().getIndexType(), values));
}
}

void printDimensionList(OpAsmPrinter &printer, Operation *op, ArrayRef<int64_t> sizes) => $printer.dimensions($sizes) if len($sizes) else $printer.add("[]")
ParseResult parseDimensionList(OpAsmParser &parser, DenseI64ArrayAttr &found) {
  SmallVector<int64_t> sizes;
  if (succeeded(parser.parseOptionalLSquare()) ? parser.parseRSquare() : parser.parseDimensionList(sizes, true, false)) return failure();
  found = DenseI64ArrayAttr::get(parser.getContext(), sizes);
  return success();
}

// What mlir-tblgen writes for a dialect's own `parseType` and `printType` to call.
OptionalParseResult generatedTypeParser(AsmParser &parser, StringRef *mnemonic, Type &value) => $_, $mnemonic, $value = $parser.by_mnemonic("!", None); $_
OptionalParseResult generatedAttributeParser(AsmParser &parser, StringRef *mnemonic, Type type, Attribute &value) => $_, $mnemonic, $value = $parser.by_mnemonic("#", $type); $_
LogicalResult generatedTypePrinter(Type value, AsmPrinter &printer) => $printer.by_mnemonic($value)
LogicalResult generatedAttributePrinter(Attribute value, AsmPrinter &printer) => $printer.by_mnemonic($value)
