// The checks of MLIR's traits, for a project's own traits to call.

namespace OpTrait::impl {
LogicalResult verifyZeroOperands(Operation *op) { return op->getNumOperands() == 0 ? success() : op->emitOpError("requires zero operands"); }
LogicalResult verifyOneOperand(Operation *op) { return op->getNumOperands() == 1 ? success() : op->emitOpError("requires a single operand"); }
LogicalResult verifyNOperands(Operation *op, unsigned count) { return op->getNumOperands() == count ? success() : op->emitOpError("expected ") << count << " operands, but found " << op->getNumOperands(); }
LogicalResult verifyAtLeastNOperands(Operation *op, unsigned count) { return op->getNumOperands() >= count ? success() : op->emitOpError("expected ") << count << " or more operands, but found " << op->getNumOperands(); }
LogicalResult verifyZeroResults(Operation *op) { return op->getNumResults() == 0 ? success() : op->emitOpError("requires zero results"); }
LogicalResult verifyOneResult(Operation *op) { return op->getNumResults() == 1 ? success() : op->emitOpError("requires one result"); }
LogicalResult verifyNResults(Operation *op, unsigned count) { return op->getNumResults() == count ? success() : op->emitOpError("expected ") << count << " results"; }
LogicalResult verifyAtLeastNResults(Operation *op, unsigned count) { return op->getNumResults() >= count ? success() : op->emitOpError("expected ") << count << " or more results"; }
LogicalResult verifyZeroRegions(Operation *op) { return op->getNumRegions() == 0 ? success() : op->emitOpError("requires zero regions"); }
LogicalResult verifyOneRegion(Operation *op) { return op->getNumRegions() == 1 ? success() : op->emitOpError("requires one region"); }
LogicalResult verifyNRegions(Operation *op, unsigned count) { return op->getNumRegions() == count ? success() : op->emitOpError("expected ") << count << " regions"; }
LogicalResult verifyAtLeastNRegions(Operation *op, unsigned count) { return op->getNumRegions() >= count ? success() : op->emitOpError("expected ") << count << " or more regions"; }
LogicalResult verifyZeroSuccessors(Operation *op) { return op->getNumSuccessors() == 0 ? success() : op->emitOpError("requires 0 successors but found ") << op->getNumSuccessors(); }
LogicalResult verifyOneSuccessor(Operation *op) { return op->getNumSuccessors() == 1 ? success() : op->emitOpError("requires 1 successor but found ") << op->getNumSuccessors(); }
LogicalResult verifyNSuccessors(Operation *op, unsigned count) { return op->getNumSuccessors() == count ? success() : op->emitOpError("requires ") << count << " successors but found " << op->getNumSuccessors(); }
LogicalResult verifyAtLeastNSuccessors(Operation *op, unsigned count) { return op->getNumSuccessors() >= count ? success() : op->emitOpError("requires at least ") << count << " successors but found " << op->getNumSuccessors(); }
LogicalResult verifyOperandsAreFloatLike(Operation *op) => !cpp.require(cpp.checks.float_operands, $op)
LogicalResult verifyOperandsAreSignlessIntegerLike(Operation *op) => !cpp.require(cpp.checks.integer_operands, $op)
LogicalResult verifySameTypeOperands(Operation *op) => !cpp.require(cpp.checks.same_type_operands, $op)
LogicalResult verifySameOperandsShape(Operation *op) => !cpp.require(cpp.checks.same_operands_shape, $op)
LogicalResult verifySameOperandsAndResultShape(Operation *op) => !cpp.require(cpp.checks.same_operands_and_result_shape, $op)
LogicalResult verifySameOperandsElementType(Operation *op) => !cpp.require(cpp.checks.same_operands_element_type, $op)
LogicalResult verifySameOperandsAndResultElementType(Operation *op) => !cpp.require(cpp.checks.same_operands_and_result_element_type, $op)
LogicalResult verifySameOperandsAndResultType(Operation *op) => !cpp.require(cpp.checks.same_operands_and_result_type, $op)
LogicalResult verifySameOperandsAndResultRank(Operation *op) => !cpp.require(cpp.checks.same_operands_and_result_rank, $op)
LogicalResult verifyResultsAreBoolLike(Operation *op) => !cpp.require(cpp.checks.bool_results, $op)
LogicalResult verifyResultsAreFloatLike(Operation *op) => !cpp.require(cpp.checks.float_results, $op)
LogicalResult verifyResultsAreSignlessIntegerLike(Operation *op) => !cpp.require(cpp.checks.integer_results, $op)
LogicalResult verifyIsTerminator(Operation *op) => !cpp.require(cpp.checks.is_terminator, $op)
LogicalResult verifyNoRegionArguments(Operation *op) => !cpp.require(cpp.checks.no_region_arguments, $op)
LogicalResult verifyElementwise(Operation *op) => !cpp.require(cpp.checks.elementwise, $op)
LogicalResult verifyIsIsolatedFromAbove(Operation *op) => !cpp.require(cpp.checks.isolated_from_above, $op)
LogicalResult verifyCompatibleOperandBroadcast(Operation *op) => !cpp.require(cpp.checks.broadcastable_shapes, $op)
}

// What an op may do. If its effects are only in C++, the question stays open.
bool isMemoryEffectFree(Operation *op) => not cpp.effect_kinds($op)
bool isSpeculatable(Operation *op) => cpp.is_speculatable($op)
bool isPure(Operation *op) { return isSpeculatable(op) && isMemoryEffectFree(op); }

// tblgen gives these to every op. A record may also name one.
namespace OpTrait {
template <typename Concrete> struct ZeroOperands : OpState { static LogicalResult verifyTrait(Operation *op) { return impl::verifyZeroOperands(op); } };
template <typename Concrete> struct OneOperand : OpState { static LogicalResult verifyTrait(Operation *op) { return impl::verifyOneOperand(op); } };
template <typename Concrete> struct ZeroResults : OpState { static LogicalResult verifyTrait(Operation *op) { return impl::verifyZeroResults(op); } };
template <typename Concrete> struct OneResult : OpState { static LogicalResult verifyTrait(Operation *op) { return impl::verifyOneResult(op); } };
template <typename Concrete> struct ZeroRegions : OpState { static LogicalResult verifyTrait(Operation *op) { return impl::verifyZeroRegions(op); } };
template <typename Concrete> struct OneRegion : OpState { static LogicalResult verifyTrait(Operation *op) { return impl::verifyOneRegion(op); } };
template <int N> struct NOperands { template <typename Concrete> struct Impl : OpState { static LogicalResult verifyTrait(Operation *op) { return impl::verifyNOperands(op, N); } }; };
template <int N> struct NResults { template <typename Concrete> struct Impl : OpState { static LogicalResult verifyTrait(Operation *op) { return impl::verifyNResults(op, N); } }; };
template <int N> struct NRegions { template <typename Concrete> struct Impl : OpState { static LogicalResult verifyTrait(Operation *op) { return impl::verifyNRegions(op, N); } }; };
template <int N> struct AtLeastNOperands { template <typename Concrete> struct Impl : OpState { static LogicalResult verifyTrait(Operation *op) { return impl::verifyAtLeastNOperands(op, N); } }; };
template <int N> struct AtLeastNResults { template <typename Concrete> struct Impl : OpState { static LogicalResult verifyTrait(Operation *op) { return impl::verifyAtLeastNResults(op, N); } }; };
}
