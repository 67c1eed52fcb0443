// Branches, regions that branch, and loops.

struct SuccessorOperands : Plain {
  explicit SuccessorOperands(MutableOperandRange passed) => (0, $passed)
  SuccessorOperands(unsigned produced, MutableOperandRange passed) => ($produced, $passed)
  unsigned getProducedOperandCount() => $this[0]
  MutableOperandRange getMutableForwardedOperands() => $this[1]
  OperandRange getForwardedOperands() => cpp.Operands.of($this[1])
  unsigned size() => $this[0] + len($this[1])
  bool empty() { return size() == 0; }
  bool isOperandProduced(unsigned index) => $index < $this[0]
  unsigned getOperandIndex(unsigned index) => $this[1][$index - $this[0]][1]
  Value operator[](unsigned index) { return isOperandProduced(index) ? Value() : getForwardedOperands()[index - getProducedOperandCount()]; }
};

// A region, or None for what follows the op; and the inputs, if they were given.
struct RegionSuccessor : Plain {
  RegionSuccessor() => (None, None)
  RegionSuccessor(Region *region) => ($region, None)
  RegionSuccessor(Region *region, ValueRange inputs) => ($region, $inputs)
  RegionSuccessor(Operation *op) => (None, None)
  RegionSuccessor(Operation *op, ValueRange results) => (None, $results)
  RegionSuccessor(ResultRange results) => (None, $results)
  static RegionSuccessor parent() => (None, None)
  static RegionSuccessor parent(ValueRange results) => (None, $results)
  Region *getSuccessor() => $this[0]
  bool isParent() => $this[0] is None
  bool isOperation() => $this[0] is None
  bool isRegion() => $this[0] is not None
  ValueRange getSuccessorInputs() => $this[1] or ()
  bool operator==(RegionSuccessor other) => $this[0] is $other[0]
};
// A terminator, or None for the op itself.
struct RegionBranchPoint : Handle {
  RegionBranchPoint(OpState terminator) => $terminator
  static RegionBranchPoint parent() => None
  bool isParent() => $this is None
  OpState getTerminatorPredecessorOrNull() => $this
  Region *getRegionOrNull() => $this and $this.parent_region()
  bool operator==(RegionBranchPoint other) => $this is $other
  bool operator==(Region &region) => $this is not None and $this.parent_region() is $region
};
struct InvocationBounds : Plain {
  InvocationBounds(unsigned least, optional<unsigned> most) => ($least, $most)
  static InvocationBounds getUnknown() => (0, None)
  unsigned getLowerBound() => $this[0]
  optional<unsigned> getUpperBound() => $this[1]
};

namespace ods {
ArrayRef<Operation *> exits(Operation *op) => [_t for _r in $op.regions for _t in cpp.branches.exits(_r)]
optional<ValueRange> successorInputs(Operation *op, RegionSuccessor successor) => cpp.successor_inputs($op, $successor)
LogicalResult verifyEdge(Operation *op, RegionBranchPoint from, ValueRange values, Region *to, ValueRange inputs) => !cpp.require(cpp.branches.verify_edge, $op, $from, $values, $to, $inputs)
LogicalResult verifyLoop(Operation *op, ValueRange inits, ValueRange carried, ValueRange yielded, optional<ResultRange> results) => !cpp.require(cpp.branches.verify_loop, $op, $inits, $carried, $yielded, $results)
LogicalResult verifyEdgesFrom(RegionBranchOpInterface op, RegionBranchPoint from) {
  SmallVector<RegionSuccessor> successors;
  op.getSuccessorRegions(from, successors);
  for (RegionSuccessor to : successors) {
    optional<ValueRange> inputs = successorInputs(op, to);
    if (!inputs) continue;
    SmallVector<Value> values(from.isParent() ? op.getEntrySuccessorOperands(to) : cast<RegionBranchTerminatorOpInterface>(from).getSuccessorOperands(to));
    // A value that the op lets pass stands as the input itself.
    for (unsigned i = 0; i < min(values.size(), inputs->size()); ++i)
      if (op.areTypesCompatible(values[i].getType(), (*inputs)[i].getType())) values[i] = (*inputs)[i];
    if (failed(verifyEdge(op, from, values, to.getSuccessor(), *inputs))) return failure();
  }
  return success();
}
}

SmallVector<RegionBranchPoint> RegionBranchOpInterface::getAllRegionBranchPoints() { return ods::same<SmallVector<RegionBranchPoint>>(to_vector(concat<Operation *>(ArrayRef<Operation *>{nullptr}, ods::exits(*this)))); }
OperandRange RegionBranchOpInterface::getSuccessorOperands(RegionBranchPoint from, RegionSuccessor to) {
  return from.isParent() ? getEntrySuccessorOperands(to) : cast<RegionBranchTerminatorOpInterface>(from).getSuccessorOperands(to);
}

namespace detail {
optional<BlockArgument> getBranchSuccessorArgument(SuccessorOperands operands, unsigned number, Block *block) => next(($block.args[_i] for _i, _u in enumerate($operands[1], $operands[0]) if _u[1] == $number), None)
LogicalResult verifyBranchSuccessorOperands(Operation *op, unsigned number, SuccessorOperands operands) {
  Block *block = op->getSuccessor(number);
  if (operands.size() != block->getNumArguments())
    return op->emitError("branch has ") << operands.size() << " operands for successor #" << number << ", but target block has " << block->getNumArguments();
  for (unsigned i = operands.getProducedOperandCount(); i < operands.size(); ++i)
    if (!cast<BranchOpInterface>(op).areTypesCompatible(operands[i].getType(), block->getArgument(i).getType()))
      return op->emitError("type mismatch for bb argument #") << i << " of successor #" << number;
  return success();
}
LogicalResult verifyBranchWeights(Operation *op) => !cpp.require(cpp.branches.verify_branch_weights, $op)
LogicalResult verifyRegionBranchWeights(Operation *op) => !cpp.require(cpp.branches.verify_region_weights, $op)
LogicalResult verifyRegionBranchOpInterface(Operation *op) {
  if (failed(ods::verifyEdgesFrom(cast<RegionBranchOpInterface>(op), RegionBranchPoint::parent()))) return failure();
  for (Operation *exit : ods::exits(op))
    if (failed(ods::verifyEdgesFrom(cast<RegionBranchOpInterface>(op), cast<RegionBranchPoint>(exit)))) return failure();
  return success();
}
LogicalResult verifyTypesAlongControlFlowEdges(Operation *op) { return verifyRegionBranchOpInterface(op); }
LogicalResult verifyLoopLikeOpInterface(Operation *op) {
  auto loop = cast<LoopLikeOpInterface>(op);
  return ods::verifyLoop(op, loop.getInits(), loop.getRegionIterArgs(), loop.getYieldedValues(), loop.getLoopResults());
}
}
namespace scf {
ForOp getForInductionVarOwner(Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  return argument && argument.getArgNumber() == 0 ? dyn_cast_or_null<ForOp>(argument.getOwner()->getParentOp()) : ForOp();
}
}
