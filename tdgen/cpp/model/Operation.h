// Values, ops, blocks, regions and symbols.

struct Value : Handle {
  static Handle classof() => rt.SSAValue
  Type getType() => $this.type
  MLIRContext *getContext() => cpp.CONTEXT
  Location getLoc() => mlir.location_of($this)
  Operation *getDefiningOp() => mlir.defining_op($this)
  template <typename T> T getDefiningOp() => cpp.dyn_cast(mlir.defining_op($this), $T)
  Block *getParentBlock() => cpp.block_of($this)
  Region *getParentRegion() => cpp.block_of($this).parent
  ArrayRef<OpOperand> getUses() => cpp.uses_of([$this])
  ArrayRef<Operation *> getUsers() => [_u.operation for _u in $this.uses]
  iterator<OpOperand> use_begin() { return getUses().begin(); }
  iterator<OpOperand> use_end() { return getUses().end(); }
  iterator<Operation *> user_begin() { return getUsers().begin(); }
  iterator<Operation *> user_end() { return getUsers().end(); }
  unsigned getNumUses() { return getUses().size(); }
  bool use_empty() => mlir.is_unused($this)
  bool hasOneUse() => mlir.has_one_use($this)
  void setLoc(Location where) => $this.location = $where
  Handle getImpl() => $this
  Handle getAsOpaquePointer() => $this
  bool hasNUses(unsigned count) { return getNumUses() == count; }
  bool hasNUsesOrMore(unsigned count) { return getNumUses() >= count; }
  void print(raw_ostream &out, OpPrintingFlags flags = {}) => $out.add($this)
  void printAsOperand(raw_ostream &out, AsmState state) => $out.add("%", $this.name_hint or "")
};
template <typename T> struct TypedValue : Value {
  static bool classof(Value value) { return isa<T>(value.getType()); }
  T getType() => $this.type
};
struct BlockArgument : Value {
  static Handle classof() => mlir.is_block_argument
  Block *getOwner() => $this.block
  unsigned getArgNumber() => $this.index
};
struct OpResult : Value {
  static Handle classof() => rt.OpResult
  Operation *getOwner() => $this.op
  unsigned getResultNumber() => $this.index
};
// It is its op and its number.
struct OpOperand : Object {
  OpOperand() => None
  bool operator==(OpOperand &other) => $this == $other
  Value get() => $this[0].operands[$this[1]]
  Operation *getOwner() => $this[0]
  unsigned getOperandNumber() => $this[1]
};
using OpFoldResult = PointerUnion<Attribute, Value>;

struct ValueRange : ArrayRef<Value> {
  ValueRange() => ()
  ValueRange(nullopt_t none) => ()
  ValueRange(Value only) => ($only,)
  ValueRange(ArrayRef<Value> values) => $values
  ValueRange(iterator<OpOperand> first, size_t count) => [_u[0].operands[_u[1]] for _u in cpp.between($first, $first.moved($count))]
  ValueRange(iterator<Value> first, iterator<Value> last) => cpp.between($first, $last)
  using type_range = TypeRange;
  unsigned getBeginOperandIndex() => $this.start
};
using OperandRange = ValueRange;
using ResultRange = ArrayRef<OpResult>;
using OperandRangeRange = ArrayRef<ValueRange>;
using BlockRange = ArrayRef<Block *>;
using SuccessorRange = ArrayRef<Block *>;
using RegionRange = ArrayRef<Region *>;

// It is the name itself.
struct OperationName : Plain {
  OperationName(StringRef name, MLIRContext *context) => $name
  StringRef getStringRef() => $this
  StringAttr getIdentifier() => builtin.StringAttr($this)
  StringRef getDialectNamespace() => $this.partition(".")[0]
  StringRef stripDialect() => $this.partition(".")[2]
  MLIRContext *getContext() => cpp.CONTEXT
  Dialect *getDialect() => cpp.loaded_dialect($this.partition(".")[0])
  ArrayRef<StringAttr> getAttributeNames() => [*map(builtin.StringAttr, cpp.class_of($this).layout.inherent)]
  // The op's own verifier checks them again.
  LogicalResult verifyInherentAttrs(NamedAttrList &entries, function_ref<InFlightDiagnostic()> emitError) => True
  bool operator==(OperationName other) => $this == $other
  bool isRegistered() => cpp.is_known_op($this)
  optional<OperationName> getRegisteredInfo() { return isRegistered() ? optional<OperationName>(*this) : nullopt; }
};
using RegisteredOperationName = OperationName;
// It is the op or the `OperationState` that has them.
struct OpaqueProperties : Handle {
  template <typename T> T as() => $this
};
using PropertyRef = OpaqueProperties;

enum class WalkOrder { PreOrder, PostOrder };
struct WalkResult : Plain {
  WalkResult(LogicalResult result) => int($result)
  WalkResult(InFlightDiagnostic error) => $error; 0
  static WalkResult interrupt() => 0
  static WalkResult advance() => 1
  static WalkResult skip() => 2
  bool wasInterrupted() => $this == 0
  bool wasSkipped() => $this == 2
  bool operator==(WalkResult other) => $this == $other
};
struct Walkable {
  template <int Order = 1, typename T, typename R> WalkResult walk(function_ref<R(T)> visit) => cpp.walk($this, $T, $visit, $Order == 0)
};

// What an `Operation` and each op's class have in common.
struct AnyOp : Walkable {
  using operand_range = OperandRange;
  using operand_iterator = iterator<Value>;
  using result_iterator = iterator<OpResult>;
  using result_range = ResultRange;
  using operand_type_range = TypeRange;
  using result_type_range = TypeRange;
  MLIRContext *getContext() => cpp.CONTEXT
  Location getLoc() => $this.location
  Operation *getOperation() => $this
  InFlightDiagnostic emitError() => cpp.error($this)
  InFlightDiagnostic emitError(StringRef message) => cpp.error($this, $message)
  InFlightDiagnostic emitOpError() => cpp.op_error($this)
  InFlightDiagnostic emitOpError(StringRef message) => cpp.op_error($this, $message)
  InFlightDiagnostic emitWarning(StringRef message = "") => cpp.Diagnostic($this, $message)
  InFlightDiagnostic emitRemark(StringRef message = "") => cpp.Diagnostic($this, $message)
  OperandRange getOperands() => tuple($this.operands)
  Value getOperand(unsigned index = 0) => $this.operands[$index]
  unsigned getNumOperands() => len($this.operands)
  TypeRange getOperandTypes() => mlir.types_of($this.operands)
  iterator<Value> operand_begin() { return getOperands().begin(); }
  iterator<Value> operand_end() { return getOperands().end(); }
  iterator<Type> operand_type_begin() { return getOperandTypes().begin(); }
  iterator<Type> operand_type_end() { return getOperandTypes().end(); }
  ResultRange getResults() => tuple($this.results)
  OpResult getResult(unsigned index = 0) => $this.results[$index]
  unsigned getNumResults() => len($this.results)
  TypeRange getResultTypes() => mlir.types_of($this.results)
  Type getType(unsigned index) => $this.results[$index].type
  iterator<OpResult> result_begin() { return getResults().begin(); }
  iterator<OpResult> result_end() { return getResults().end(); }
  iterator<Type> result_type_begin() { return getResultTypes().begin(); }
  iterator<Type> result_type_end() { return getResultTypes().end(); }
  ArrayRef<Region> getRegions() => $this.regions
  Region &getRegion(unsigned index = 0) => $this.regions[$index]
  unsigned getNumRegions() => len($this.regions)
  SuccessorRange getSuccessors() => tuple($this.successors)
  Block *getSuccessor(unsigned index = 0) => $this.successors[$index]
  unsigned getNumSuccessors() => len($this.successors)
  Operation *getParentOp() => $this.parent_op()
  template <typename T> T getParentOp() => cpp.parent_of_kind($this.parent_op(), $T)
  bool use_empty() => mlir.is_unused($this)
  void setOperand(unsigned index, Value value) => $this.operands[$index] = $value
  void dump() =>
};

struct Operation : Object, AnyOp {
  static Handle classof() => rt.Operation
  static Operation *create(OperationState &state) => $state.create()
  OperationName getName() => cpp.op_name($this)
  Dialect *getDialect() => cpp.dialect_of($this)
  bool isRegistered() => cpp.is_registered($this)
  void print(raw_ostream &out, OpPrintingFlags flags = {}) => $out.add($this)
  Block *getBlock() => $this.parent
  Region *getParentRegion() => $this.parent_region()
  template <typename... Ts> nth<0, Ts...> getParentOfType() => cpp.parent_of_kind($this.parent_op(), $Ts)
  Operation *getNextNode() => $this.next_op
  Operation *getPrevNode() => $this.prev_op
  bool isAncestor(Operation *other) => $this.is_ancestor($other)
  bool isProperAncestor(Operation *other) => $this is not $other and $this.is_ancestor($other)
  bool isBeforeInBlock(Operation *other) => $this.is_before_in_block($other)
  ArrayRef<NamedAttribute> getAttrs() => cpp.attributes_of($this)
  ArrayRef<NamedAttribute> getDiscardableAttrs() => sorted($this.attributes.items())
  ArrayRef<NamedAttribute> getDialectAttrs() => [_e for _e in sorted($this.attributes.items()) if "." in _e[0]]
  DictionaryAttr getAttrDictionary() => cpp.dictionary(cpp.attributes_of($this))
  DictionaryAttr getRawDictionaryAttrs() => cpp.dictionary($this.attributes.items())
  DictionaryAttr getDiscardableAttrDictionary() => cpp.dictionary($this.attributes.items())
  Attribute getAttr(StringRef name) => $this.get_attr_or_prop($name)
  Attribute getDiscardableAttr(StringRef name) => $this.attributes.get($name)
  optional<Attribute> getInherentAttr(StringRef name) => cpp.inherent($this, $name)
  template <typename T> T getAttrOfType(StringRef name) => cpp.dyn_cast($this.get_attr_or_prop($name), $T)
  bool hasAttr(StringRef name) => $this.get_attr_or_prop($name) is not None
  template <typename T> bool hasAttrOfType(StringRef name) => cpp.isa($this.get_attr_or_prop($name), $T)
  void setAttr(StringRef name, Attribute value) => cpp.store($this, $name, $value)
  void setAttrs(ArrayRef<NamedAttribute> entries) => [cpp.store($this, *_e) for _e in (dict.fromkeys(dict(cpp.attributes_of($this))) | dict($entries)).items()]
  void removeAttr(StringRef name) => cpp.store($this, $name, None)
  OpaqueProperties getPropertiesStorage() => $this
  ArrayRef<OpOperand> getOpOperands() => cpp.operand_uses($this)
  OpOperand getOpOperand(unsigned index) => ($this, $index)
  ResultRange getOpResults() => tuple($this.results)
  OpResult getOpResult(unsigned index) => $this.results[$index]
  ArrayRef<OpOperand> getUses() => cpp.uses_of($this.results)
  ArrayRef<Operation *> getUsers() => [_u[0] for _u in cpp.uses_of($this.results)]
  iterator<Operation *> user_begin() { return getUsers().begin(); }
  bool hasOneUse() => mlir.has_one_use($this)
  template <typename T> bool hasPromiseOrImplementsInterface() => cpp.isa($this, $T)
};

// MLIR has these in traits. They lie deep, so that those of an interface come first.
struct TraitMethods : Handle, AnyOp {
  Block *getBody(unsigned index = 0) => $this.regions[$index].first_block
  Region &getBodyRegion(unsigned index = 0) => $this.regions[$index]
  ArrayRef<Operation> getOps() { return getRegion().getOps(); }
  template <typename T> ArrayRef<T> getOps() { return getRegion().template getOps<T>(); }
  Operation *lookupSymbol(StringRef name) { return SymbolTable::lookupSymbolIn(getOperation(), name); }
  Operation *lookupSymbol(SymbolRefAttr name) { return SymbolTable::lookupSymbolIn(getOperation(), name); }
  template <typename T, typename N> T lookupSymbol(N name) { return dyn_cast_or_null<T>(lookupSymbol(name)); }
  pair<unsigned, unsigned> getODSOperandIndexAndLength(unsigned index) => [*$this.layout.operands.extents($this).values()][$index]
  pair<unsigned, unsigned> getODSResultIndexAndLength(unsigned index) => [*$this.layout.results.extents($this).values()][$index]
  OperandRange getODSOperands(unsigned index) => $this.layout.operands.members[$index].items($this)
  ResultRange getODSResults(unsigned index) => $this.layout.results.members[$index].items($this)
  // The op's own verifier checks them again.
  static LogicalResult verifyInherentAttrs(OperationName name, NamedAttrList &entries, function_ref<InFlightDiagnostic()> emitError) => True
  static StringRef getOperandSegmentSizeAttr() => "operandSegmentSizes"
  static StringRef getResultSegmentSizeAttr() => "resultSegmentSizes"
  static StringAttr getOperandSegmentSizesAttrName(optional<OperationName> name = nullopt) => builtin.StringAttr("operandSegmentSizes")
  static StringAttr getResultSegmentSizesAttrName(optional<OperationName> name = nullopt) => builtin.StringAttr("resultSegmentSizes")
};
struct OpBase : TraitMethods {};
struct OpState : OpBase {
  static Handle classof() => rt.Operation
  OpState(Operation *op) => $op

  operator OperationPointer() => $this
  Operation *operator->() => $this
  Operation &operator*() => $this
};

struct Block : Object, Walkable {
  using BlockArgListType = ArrayRef<BlockArgument>;
  using OpListType = ArrayRef<Operation>;
  Block() => rt.Block()
  operator ArrayRef<Operation>() => cpp.ops_in($this)
  ArrayRef<Operation> getOperations() => cpp.ops_in($this)
  ArrayRef<Operation> without_terminator() => cpp.without_terminator($this)
  template <typename T> ArrayRef<T> getOps() => [_o for _o in $this.ops if cpp.isa(_o, $T)]
  iterator<Operation> begin() { return getOperations().begin(); }
  iterator<Operation> end() { return getOperations().end(); }
  iterator<Operation> rbegin() { return getOperations().rbegin(); }
  iterator<Operation> rend() { return getOperations().rend(); }
  template <typename T> iterator<T> op_begin() { return getOps<T>().begin(); }
  template <typename T> iterator<T> op_end() { return getOps<T>().end(); }
  bool empty() => $this.first_op is None
  Operation &front() => $this.first_op
  Operation &back() => $this.last_op
  Operation *getTerminator() => $this.last_op
  bool mightHaveTerminator() => cpp.has_terminator($this)
  void push_back(Operation *op) => $this.add_op($op)
  Region *getParent() => $this.parent
  Operation *getParentOp() => $this.parent_op()
  bool isEntryBlock() => $this.prev_block is None
  ArrayRef<BlockArgument> getArguments() => $this.args
  BlockArgument getArgument(unsigned index) => $this.args[$index]
  unsigned getNumArguments() => len($this.args)
  bool args_empty() => len($this.args) == 0
  iterator<BlockArgument> args_begin() => cpp.Cursor($this.args)
  iterator<BlockArgument> args_end() => cpp.end($this.args)
  TypeRange getArgumentTypes() => mlir.types_of($this.args)
  BlockArgument addArgument(Type type, Location where) => cpp.add_argument($this, $type, $where)
  ArrayRef<BlockArgument> addArguments(TypeRange types, ArrayRef<Location> locations) => [cpp.add_argument($this, *_p) for _p in zip($types, $locations)]
  ArrayRef<Block *> getPredecessors() => $this.predecessors()
  bool hasNoPredecessors() => len($this.predecessors()) == 0
  SuccessorRange getSuccessors() => tuple($this.last_op.successors) if $this.last_op else ()
  unsigned getNumSuccessors() { return getSuccessors().size(); }
  Operation *findAncestorOpInBlock(Operation &op) => $this.find_ancestor_op_in_block($op)
};

struct Region : Object, Walkable {
  using BlockArgListType = ArrayRef<BlockArgument>;
  using BlockListType = ArrayRef<Block>;
  Region() => rt.Body()
  operator ArrayRef<Block>() => list($this.blocks)
  ArrayRef<Block> getBlocks() => list($this.blocks)
  iterator<Block> begin() { return getBlocks().begin(); }
  iterator<Block> end() { return getBlocks().end(); }
  iterator<Block> rbegin() { return getBlocks().rbegin(); }
  iterator<Block> rend() { return getBlocks().rend(); }
  iterator<BlockArgument> args_begin() { return getArguments().begin(); }
  iterator<BlockArgument> args_end() { return getArguments().end(); }
  template <typename T> iterator<T> op_begin() { return getOps<T>().begin(); }
  template <typename T> iterator<T> op_end() { return getOps<T>().end(); }
  Region *get() => $this
  bool empty() => $this.first_block is None
  bool hasOneBlock() => len($this.blocks) == 1
  Block &front() => $this.blocks[0]
  Block &back() => $this.blocks[-1]
  Block &emplaceBlock() => cpp.add_block($this)
  void push_back(Block *block) => $this.add_block($block)
  void takeBody(Region &other) => cpp.take_body($this, $other)
  ArrayRef<Operation> getOps() => cpp.ops_in($this)
  template <typename T> ArrayRef<T> getOps() => [_o for _o in cpp.ops_in($this) if cpp.isa(_o, $T)]
  iterator<Operation> op_begin() { return getOps().begin(); }
  iterator<Operation> op_end() { return getOps().end(); }
  ArrayRef<BlockArgument> getArguments() => $this.first_block.args if $this.first_block else ()
  BlockArgument getArgument(unsigned index) => $this.blocks[0].args[$index]
  unsigned getNumArguments() { return getArguments().size(); }
  bool args_empty() { return getArguments().empty(); }
  TypeRange getArgumentTypes() { return getArguments(); }
  ArrayRef<BlockArgument> addArguments(TypeRange types, ArrayRef<Location> locations) { return front().addArguments(types, locations); }
  BlockArgument addArgument(Type type, Location where) { return front().addArgument(type, where); }
  MLIRContext *getContext() => cpp.CONTEXT
  Location getLoc() => $this.parent.location
  Operation *getParentOp() => $this.parent
  Region *getParentRegion() => $this.parent_region()
  template <typename T> T getParentOfType() => cpp.parent_of_kind($this.parent, $T)
  unsigned getRegionNumber() => $this.parent.regions.index($this)
  bool isAncestor(Region *other) => $other is not None and $this.is_ancestor($other)
  bool isProperAncestor(Region *other) => $this is not $other and $this.is_ancestor($other)
};

struct OperationState : Object {
  OperationState(Location where, StringRef name) => cpp.State($where, $name)
  OperationState(Location where, OperationName name) => cpp.State($where, $name)
  Location &location => $this.location
  OperationName name => $this.name
  Attribute &propertiesAttr => $this.dictionary
  SmallVector<Value> &operands => $this.operands
  SmallVector<Type> &types => $this.types
  NamedAttrList &attributes => $this.attributes
  SmallVector<Block *> &successors => $this.successors
  SmallVector<Region *> &regions => $this.regions
  MLIRContext *getContext() => cpp.CONTEXT
  void addOperands(ValueRange values) => $this.operands.extend($values)
  void addTypes(TypeRange types) => $this.types.extend($types)
  void addAttribute(StringRef name, Attribute value) => $this.attributes.append(($name, $value))
  void addAttributes(ArrayRef<NamedAttribute> entries) => $this.attributes.extend($entries)
  void addSuccessors(BlockRange blocks) => $this.successors.extend($blocks)
  Region *addRegion() => $this.add_region()
  void addRegion(Region *region) => $this.add_region($region)
  void addRegions(ArrayRef<Region *> regions) => $this.regions.extend($regions)
  template <typename T> T getOrAddProperties() => $this
  OpaqueProperties getRawProperties() => $this
};

using OperationPointer = Operation *;
// A table is the op that has it.
struct SymbolTable : Handle {
  enum class Visibility { Public, Private, Nested };
  SymbolTable(Operation *table) => $table
  static StringRef getSymbolAttrName() => "sym_name"
  static StringRef getVisibilityAttrName() => "sym_visibility"
  static StringAttr getSymbolName(Operation *symbol) => cpp.stored($symbol, "sym_name")
  static Visibility getSymbolVisibility(Operation *symbol) => cpp.visibility($symbol)
  static Operation *getNearestSymbolTable(Operation *from) => cpp.symbol_tables.nearest_table($from)
  template <typename N> static Operation *lookupSymbolIn(Operation *table, N name) => cpp.symbols().lookup_in($table, $name)
  template <typename T, typename N> static T lookupSymbolIn(Operation *table, N name, int typed = 0) => cpp.dyn_cast(cpp.symbols().lookup_in($table, $name), $T)
  template <typename T = OperationPointer, typename N> static T lookupNearestSymbolFrom(Operation *from, N name) => cpp.dyn_cast(cpp.symbols().lookup($from, $name), $T)
  template <typename T = OperationPointer, typename N> T lookup(N name) => cpp.dyn_cast(cpp.symbols().lookup_in($this, $name), $T)
  Operation *getOp() => $this
  static void setSymbolVisibility(Operation *symbol, Visibility to) => cpp.store($symbol, "sym_visibility", (None, builtin.StringAttr("private"), builtin.StringAttr("nested"))[$to])
  struct SymbolUse : Plain {
    Operation *getUser() => $this[0]
    SymbolRefAttr getSymbolRef() => $this[1]
  };
  using UseRange = ArrayRef<SymbolUse>;
  static optional<UseRange> getSymbolUses(Operation *from) => cpp.symbol_uses($from)
  static optional<UseRange> getSymbolUses(StringAttr name, Operation *from) => [_u for _u in cpp.symbol_uses($from) if _u[1].root_reference == $name]
  static optional<UseRange> getSymbolUses(Operation *symbol, Operation *from) => [_u for _u in cpp.symbol_uses($from, True) if cpp.symbols().lookup(*_u) is $symbol]
  static bool symbolKnownUseEmpty(StringAttr name, Operation *from) { return getSymbolUses(name, from)->empty(); }
  static bool symbolKnownUseEmpty(Operation *symbol, Operation *from) { return getSymbolUses(symbol, from)->empty(); }
};
struct SymbolTableCollection : Object {
  SymbolTableCollection() => cpp.symbol_tables.SymbolTables()
  template <typename T = OperationPointer, typename N> T lookupSymbolIn(Operation *table, N name) => cpp.dyn_cast($this.lookup_in($table, $name), $T)
  template <typename T = OperationPointer, typename N> T lookupNearestSymbolFrom(Operation *from, N name) => cpp.dyn_cast($this.lookup($from, $name), $T)
  LogicalResult lookupSymbolIn(Operation *table, SymbolRefAttr name, SmallVector<Operation *> &found) {
    table = lookupSymbolIn(table, name.getRootReference());
    for (FlatSymbolRefAttr inner : name.getNestedReferences()) {
      if (table) found.push_back(table);
      if (!table || !table->hasTrait<OpTrait::SymbolTable>()) return failure();
      table = lookupSymbolIn(table, inner.getAttr());
    }
    if (table) found.push_back(table);
    return success(table != nullptr);
  }
  SymbolTable getSymbolTable(Operation *table) => $table
};

struct ModuleOp : OpState {
  static StringRef classof() => "builtin.module"
  static StringRef getOperationName() => "builtin.module"
  optional<StringRef> getName() => cpp.symbol_tables.symbol_name($this)
  StringAttr getSymNameAttr() => cpp.stored($this, "sym_name")
  optional<StringRef> getSymName() => cpp.symbol_tables.symbol_name($this)
};
struct UnrealizedConversionCastOp : OpState {
  static StringRef classof() => "builtin.unrealized_conversion_cast"
  OperandRange getInputs() { return getOperands(); }
  ResultRange getOutputs() { return getResults(); }
};

namespace OpTrait {
template <typename Concrete, typename Trait> struct TraitBase : OpState {};
template <typename Concrete> struct AttrSizedOperandSegments : OpState {};
template <typename Concrete> struct AttrSizedResultSegments : OpState {};
template <typename Terminator> struct SingleBlockImplicitTerminator {
  template <typename Concrete> struct Impl : OpState {
    using ImplicitTerminatorOpT = Terminator;
    // The op's own verifier has checked it.
    static LogicalResult verifyRegionTrait(Operation *op) => True
    static void ensureTerminator(Region &region, Builder builder, Location where) { return ods::ensureTerminator(region, where, Terminator::getOperationName()); }
  };
};
template <typename... Parents> struct HasParent {
  template <typename Concrete> struct Impl : OpState {
    nth<0, Parents...> getParentOp() => $this.parent_op()
  };
};
}
namespace TypeTrait {
template <typename Concrete, typename Trait> struct TraitBase : Handle {};
}
namespace AttributeTrait {
template <typename Concrete, typename Trait> struct TraitBase : Handle {};
}

// Matchers.h. A matcher that binds is written out as a function of what it matches.
namespace ods {
Attribute constantOf(Value value) => cpp.constant_of($value)
Attribute constantOf(Operation *op) => cpp.constant_of($op)
Attribute constantOf(Attribute attribute) => $attribute
struct Named : Plain {};
bool matches(Attribute found, Named matcher) => $found is not None and mlir.matches($found, $matcher)
template <typename T> struct Binder {
  T *target;
};
struct IntegerBinder {
  APInt *target;
};
}
ods::Named m_Constant() => "m_Constant"
ods::Named m_Zero() => "m_Zero"
ods::Named m_NonZero() => "m_NonZero"
ods::Named m_One() => "m_One"
ods::Named m_AnyZeroFloat() => "m_AnyZeroFloat"
ods::Named m_OneFloat() => "m_OneFloat"
template <typename T> ods::Binder<T> m_Constant(T *target) { return {target}; }
ods::IntegerBinder m_ConstantInt(APInt *target) { return {target}; }
template <typename S> bool matchPattern(S subject, ods::Named matcher) { return ods::matches(ods::constantOf(subject), matcher); }
template <typename S, typename T> bool matchPattern(S subject, ods::Binder<T> binder) {
  T found = dyn_cast_or_null<T>(ods::constantOf(subject));
  if (found) *binder.target = found;
  return bool(found);
}
template <typename S> bool matchPattern(S subject, ods::IntegerBinder binder) {
  Attribute found = ods::constantOf(subject);
  if (auto splat = dyn_cast_or_null<SplatElementsAttr>(found)) found = splat.getSplatValue<Attribute>();
  if (!isa_and_nonnull<IntegerAttr>(found)) return false;
  *binder.target = cast<IntegerAttr>(found).getValue();
  return true;
}
optional<int64_t> getConstantIntValue(OpFoldResult value) {
  Attribute found = isa<Value>(value) ? ods::constantOf(cast<Value>(value)) : cast<Attribute>(value);
  if (auto number = dyn_cast_or_null<IntegerAttr>(found)) return number.getInt();
  return nullopt;
}
bool isConstantIntValue(OpFoldResult value, int64_t wanted) { return getConstantIntValue(value) == wanted; }
template <typename Op> struct PropertiesSelector {
  using type = typename Op::Properties;
};
// A project's own matcher.
template <typename M, typename = enable_if_t<has_match<M>>> bool matchPattern(Operation *op, M matcher) { return matcher.match(op); }
template <typename M, typename = enable_if_t<has_match<M>>> bool matchPattern(Value value, M matcher) { return value.getDefiningOp() && matcher.match(value.getDefiningOp()); }

// RegionUtils.h
void getUsedValuesDefinedAbove(ArrayRef<Region> regions, SetVector<Value> &found) => $found.update(dict.fromkeys(cpp.values_from_above($regions)))
void getUsedValuesDefinedAbove(Region &region, SetVector<Value> &found) => $found.update(dict.fromkeys(cpp.values_from_above([$region])))
