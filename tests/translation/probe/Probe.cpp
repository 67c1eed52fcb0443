using namespace mlir;
using namespace probe;

LogicalResult AskOp::verify() {
  StringRef question = getQuestion();
  Attribute about = getAboutAttr();
  if (question == "quant") {
    auto type = cast<quant::QuantizedType>(cast<TypeAttr>(about).getValue());
    if (auto axis = dyn_cast<quant::UniformQuantizedPerAxisType>(type))
      return emitError() << axis.getQuantizedDimension() << "; " << axis.getZeroPoints();
    auto one = cast<quant::UniformQuantizedType>(type);
    Type halved = quant::UniformQuantizedType::get(one.getFlags(), one.getStorageType(), one.getExpressedType(), one.getScale() / 2, one.getZeroPoint(), one.getStorageTypeMin(), one.getStorageTypeMax());
    return emitError() << one.getStorageTypeMin() << ".." << one.getStorageTypeMax() << "; " << halved;
  }
  if (question == "regex") {
    SmallVector<StringRef> groups;
    if (!llvm::Regex("^([[:alpha:]$]+)\\.([0-9]*)$").match(cast<StringAttr>(about).getValue(), &groups))
      return emitError("no match");
    return emitError() << groups[2] << "/" << groups[1];
  }
  if (question == "path") {
    llvm::SmallString<16> path("top");
    llvm::sys::path::append(path, cast<StringAttr>(about).getValue());
    return emitError() << llvm::sys::path::parent_path(path) << " " << llvm::sys::path::stem(path);
  }
  if (question == "callee") {
    auto callee = SymbolTable::lookupNearestSymbolFrom<func::FuncOp>(*this, cast<SymbolRefAttr>(about));
    if (!callee) return emitError("no function");
    return emitError() << callee.getResultTypes() << " of " << cast<FunctionOpInterface>(callee.getOperation()).getNumArguments();
  }
  if (question == "maker") {
    Operation *maker = getValues()[0].getDefiningOp();
    if (auto constant = dyn_cast<arith::ConstantIndexOp>(maker)) return emitError("index ") << constant.value();
    if (auto slice = dyn_cast<OffsetSizeAndStrideOpInterface>(maker)) return emitError("sizes ") << *getConstantIntValues(slice.getMixedSizes());
    if (isa<transform::YieldOp>(maker)) return emitError("not loaded");
    return emitError(isPure(maker) ? "pure" : "impure");
  }
  if (question == "map") {
    AffineMap map = cast<AffineMapAttr>(about).getValue();
    AffineExpr first, second;
    bindDims(getContext(), first, second);
    return emitError() << compressUnusedDims(map) << "; " << map.compose(ArrayRef<int64_t>{2, 3, 5}) << "; " << map.replace(first, second * 2, 3, 0);
  }
  if (question == "maps") {
    auto found = linalg::inferContractionDims(llvm::to_vector(cast<ArrayAttr>(about).getAsValueRange<AffineMapAttr>()));
    return emitError() << (isRowMajorMatmul(cast<ArrayAttr>(about)) ? "rows " : "other ") << found->m << found->n << found->k;
  }
  if (question == "sizes") {
    ArrayRef<int64_t> sizes = cast<DenseI64ArrayAttr>(about).asArrayRef();
    return emitError() << delinearize(17, computeStrides(sizes)) << "; " << *computeShapeRatio(sizes, {2}) << "; " << computePermutationVector(4, {3}, {1});
  }
  return OpTrait::impl::verifySameTypeOperands(*this);
}

ParseResult PickOp::parse(OpAsmParser &parser, OperationState &state) {
  SmallVector<OpAsmParser::UnresolvedOperand> values;
  SmallVector<Type> types;
  DenseI64ArrayAttr numbers;
  DenseBoolArrayAttr scalable;
  if (parseDynamicIndexList(parser, values, numbers, scalable, &types, AsmParser::Delimiter::Paren)) return failure();
  state.addAttribute("numbers", numbers);
  state.addAttribute("scalable", scalable);
  return parser.resolveOperands(values, types, parser.getNameLoc(), state.operands);
}
void PickOp::print(OpAsmPrinter &printer) {
  printDynamicIndexList(printer, *this, getValues(), getNumbers(), getScalable(), getValues().getTypes(), AsmParser::Delimiter::Paren);
}

bool WidenOp::areCastCompatible(TypeRange inputs, TypeRange outputs) {
  return inputs[0].getIntOrFloatBitWidth() < outputs[0].getIntOrFloatBitWidth();
}

SuccessorOperands JumpOp::getSuccessorOperands(unsigned index) { return SuccessorOperands(getPassedMutable()); }

LogicalResult WeaveOp::verify() { return cast<IndexingMapOpInterface>(getOperation()).verifyImpl(); }

void OnceOp::getSuccessorRegions(RegionBranchPoint point, SmallVectorImpl<RegionSuccessor> &regions) {
  if (point.isParent()) regions.push_back(RegionSuccessor(&getBody()));
  else regions.push_back(RegionSuccessor(getOperation(), getResults()));
}

SmallVector<Region *> RepeatOp::getLoopRegions() { return {&getBody()}; }
MutableArrayRef<OpOperand> RepeatOp::getInitsMutable() { return getFirstsMutable(); }
Block::BlockArgListType RepeatOp::getRegionIterArgs() { return getBody().getArguments(); }

LogicalResult FlatAttr::verifyEncoding(ArrayRef<int64_t> shape, Type, function_ref<InFlightDiagnostic()> emitError) const {
  if (shape.size() != 1)
    return emitError() << "is not flat";
  return success();
}

AffineMap HeapAttr::getAffineMap() const { return AffineMap::getMultiDimIdentityMap(2, getContext()); }

LogicalResult HeapAttr::verifyLayout(ArrayRef<int64_t> shape, function_ref<InFlightDiagnostic()> emitError) const {
  if (shape.size() != 2)
    return emitError() << "a heap has two sides";
  return success();
}

/*override*/ LogicalResult OwnerAttr::verifySymbolUses(Operation *op, SymbolTableCollection &symbols) const {
  if (!symbols.lookupNearestSymbolFrom(op, getWho()))
    return op->emitOpError("belongs to nobody");
  return success();
}
