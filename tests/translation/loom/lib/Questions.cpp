// Questions to MLIR's own classes. Each function writes the answers to a stream.
#include "Loom/Sums.h"
#include "mlir/Dialect/Traits.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/APSInt.h"
#include "llvm/ADT/SmallBitVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace questions {
using Given = ArrayRef<int64_t>;
using Numbers = SmallVector<int64_t>;

SmallVector<Type> types(Builder &b) {
  Type f = b.getF32Type();
  int64_t q = ShapedType::kDynamic;
  return {b.getI1Type(),
          b.getI8Type(),
          b.getIntegerType(8, true),
          b.getIntegerType(8, false),
          b.getIndexType(),
          f,
          b.getBF16Type(),
          b.getNoneType(),
          ComplexType::get(f),
          b.getTupleType({}),
          b.getFunctionType({}, {}),
          VectorType::get({2}, f),
          VectorType::get({2}, f, {true}),
          RankedTensorType::get({}, f),
          RankedTensorType::get({2}, f),
          RankedTensorType::get({q}, f),
          RankedTensorType::get({3}, f),
          UnrankedTensorType::get(f),
          MemRefType::get({2}, f),
          UnrankedMemRefType::get(f, 0)};
}

SmallVector<Attribute> attrs(Builder &b) {
  return {b.getUnitAttr(),
          b.getBoolAttr(true),
          b.getIntegerAttr(b.getI1Type(), 1),
          b.getI32IntegerAttr(1),
          b.getI64IntegerAttr(1),
          b.getIndexAttr(1),
          b.getF32FloatAttr(1),
          b.getStringAttr("a"),
          FlatSymbolRefAttr::get(b.getContext(), "a"),
          SymbolRefAttr::get(b.getContext(), "a", {FlatSymbolRefAttr::get(b.getContext(), "b")}),
          b.getArrayAttr({}),
          b.getDenseI64ArrayAttr({1}),
          b.getDenseI32ArrayAttr({1}),
          b.getI64TensorAttr({1, 2}),
          b.getI64TensorAttr({1, 1}),
          b.getIndexTensorAttr({1}),
          DenseElementsAttr::get(RankedTensorType::get({2}, b.getF32Type()), b.getF32FloatAttr(1)),
          TypeAttr::get(b.getI1Type()),
          b.getDictionaryAttr({})};
}

SmallVector<AffineMap> maps(Builder &b) {
  auto c = b.getContext();
  AffineExpr x = b.getAffineDimExpr(0), y = b.getAffineDimExpr(1), z = b.getAffineConstantExpr(0);
  return {AffineMap::get(c),
          AffineMap::get(2, 0, c),
          AffineMap::get(2, 0, {x, y}, c),
          AffineMap::get(2, 0, {y, x}, c),
          AffineMap::get(2, 0, y),
          AffineMap::get(2, 0, {x, x}, c),
          AffineMap::get(2, 0, {z, y}, c),
          AffineMap::get(2, 0, x + y),
          AffineMap::get(2, 1, {x, y}, c),
          AffineMap::get(0, 0, z),
          AffineMap::get(2, 0, {x, y, z}, c)};
}

void kindsOfTypes(Given v, Operation *op, raw_ostream &os) {
  Builder b(op->getContext());
  for (Type t : types(b))
    os << t.isIntOrIndex() << t.isIntOrFloat() << t.isIntOrIndexOrFloat() << t.isSignlessInteger()
       << t.isSignlessIntOrIndex() << t.isSignlessIntOrFloat() << t.isSignlessIntOrIndexOrFloat()
       << t.isSignedInteger() << t.isUnsignedInteger() << t.isInteger() << t.isInteger(8)
       << t.isIndex() << t.isF32() << t.isBF16() << t.isFloat() << " ";
}

void classesOfTypes(Given v, Operation *op, raw_ostream &os) {
  Builder b(op->getContext());
  for (Type t : types(b))
    os << isa<ShapedType>(t) << isa<TensorType>(t) << isa<RankedTensorType>(t)
       << isa<BaseMemRefType>(t) << isa<MemRefType>(t) << isa<FloatType>(t) << isa<IntegerType>(t)
       << isa<VectorType>(t) << isa<NoneType>(t) << isa<ComplexType>(t) << isa<TupleType>(t)
       << isa<FunctionType>(t) << " ";
}

void elementTypes(Given v, Operation *op, raw_ostream &os) {
  Builder b(op->getContext());
  for (Type t : types(b))
    os << TensorType::isValidElementType(t) << VectorType::isValidElementType(t)
       << getElementTypeOrSelf(t) << " ";
}

void shapedTypes(Given v, Operation *op, raw_ostream &os) {
  Builder b(op->getContext());
  for (Type t : types(b))
    if (auto s = dyn_cast<ShapedType>(t)) {
      os << s.hasRank() << s.hasStaticShape() << s.getElementType();
      if (s.hasRank())
        os << s.getRank() << s.getNumDynamicDims() << s.clone(b.getI1Type())
           << s.clone(s.getShape()) << s.cloneWith(std::nullopt, b.getF32Type());
      if (s.hasStaticShape())
        os << s.getNumElements();
    }
}

void unrankedClones(Given v, Operation *op, raw_ostream &os) {
  Builder b(op->getContext());
  auto u = UnrankedTensorType::get(b.getF32Type());
  os << u.clone(b.getI1Type()) << u.clone({1, 2}) << u.cloneWith(std::nullopt, b.getI8Type());
}

void encodings(Given v, Operation *op, raw_ostream &os) {
  Builder b(op->getContext());
  auto t = RankedTensorType::get({2, ShapedType::kDynamic}, b.getF32Type(), b.getUnitAttr());
  os << t.clone(b.getI1Type()) << t.clone({3}) << t.getDimSize(1) << t.isDynamicDim(1)
     << t.getDynamicDimIndex(1) << (t.getEncoding() != nullptr)
     << (bool)RankedTensorType::get({}, b.getI1Type()).getEncoding() << t.getElementTypeBitWidth();
}

void vectorTypes(Given v, Operation *op, raw_ostream &os) {
  Builder b(op->getContext());
  auto t = VectorType::get({2, 4}, b.getF32Type(), {false, true});
  os << t << t.isScalable() << t.getNumScalableDims() << t.allDimsScalable()
     << t.clone(b.getI1Type()) << t.cloneWith(std::nullopt, b.getI8Type())
     << VectorType::get({}, b.getI1Type()).getNumElements();
}

void memRefTypes(Given v, Operation *op, raw_ostream &os) {
  Builder b(op->getContext());
  MLIRContext *c = op->getContext();
  auto m = MemRefType::get({2, 3}, b.getF32Type());
  auto n = MemRefType::get({2, 3}, b.getF32Type(), StridedLayoutAttr::get(c, 4, {6, 1}),
                           b.getI64IntegerAttr(3));
  os << m << n << (bool)m.getMemorySpace() << n.getMemorySpaceAsInt() << m.getLayout().isIdentity()
     << n.getLayout().isIdentity() << n.clone(b.getI1Type());
  auto [s, o] = n.getStridesAndOffset();
  os << s[0] << o << m.getStridesAndOffset().first[0];
}

void compatibleShape(Given v, Operation *op, raw_ostream &os) {
  Builder b(op->getContext());
  for (Type t : types(b))
    for (Type u : types(b))
      os << succeeded(verifyCompatibleShape(t, u));
}

void compatibleShapes(Given v, Operation *op, raw_ostream &os) {
  Builder b(op->getContext());
  for (Type t : types(b))
    for (Type u : types(b)) {
      SmallVector<Type> both = {t, u};
      os << succeeded(verifyCompatibleShapes(both));
    }
}

void widths(Given v, Operation *op, raw_ostream &os) {
  Builder b(op->getContext());
  for (Type t : types(b))
    if (t.isIntOrFloat())
      os << t.getIntOrFloatBitWidth() << " ";
  os << b.getF32Type().getWidth() << b.getTF32Type().getWidth();
}

void integerAttributes(Given v, Operation *op, raw_ostream &os) {
  Builder b(op->getContext());
  auto a = b.getIntegerAttr(b.getI8Type(), v[0] % 100);
  auto u = b.getIntegerAttr(b.getIntegerType(8, false), 200);
  os << a << a.getInt() << a.getValue().getZExtValue() << a.getValue() << u << u.getUInt()
     << u.getValue().getSExtValue() << u.getValue() << b.getIndexAttr(v[1]).getValue().getBitWidth()
     << b.getBoolAttr(true) << cast<IntegerAttr>(b.getBoolAttr(true)).getValue().getSExtValue()
     << b.getUI32IntegerAttr(7) << b.getSI32IntegerAttr(-7) << b.getI64IntegerAttr(3);
}

void classesOfAttributes(Given v, Operation *op, raw_ostream &os) {
  Builder b(op->getContext());
  for (Attribute a : attrs(b))
    os << isa<IntegerAttr>(a) << isa<BoolAttr>(a) << isa<FloatAttr>(a) << isa<TypedAttr>(a)
       << isa<ElementsAttr>(a) << isa<DenseElementsAttr>(a) << isa<DenseIntElementsAttr>(a)
       << isa<DenseFPElementsAttr>(a) << isa<SplatElementsAttr>(a) << isa<DenseArrayAttr>(a)
       << isa<DenseI64ArrayAttr>(a) << isa<DenseI32ArrayAttr>(a) << isa<SymbolRefAttr>(a)
       << isa<FlatSymbolRefAttr>(a) << isa<StringAttr>(a) << isa<ArrayAttr>(a)
       << isa<LocationAttr>(a) << isa<DenseIntOrFPElementsAttr>(a) << " ";
}

void textsOfAttributes(Given v, Operation *op, raw_ostream &os) {
  Builder b(op->getContext());
  for (Attribute a : attrs(b)) {
    os << a;
    if (auto t = dyn_cast<TypedAttr>(a))
      os << t.getType();
  }
}

void equalAttributes(Given v, Operation *op, raw_ostream &os) {
  Builder b(op->getContext());
  for (Attribute a : attrs(b))
    for (Attribute o : attrs(b))
      os << (a == o);
}

void denseIntegers(Given v, Operation *op, raw_ostream &os) {
  Builder b(op->getContext());
  auto d = b.getI64TensorAttr(v);
  os << d << d.size() << d.isSplat() << d.getValues<int64_t>()[1]
     << d.getValues<APInt>()[0].getSExtValue() << d.getValues<IntegerAttr>()[2] << d.empty();
  for (APInt x : d)
    os << x;
  auto s =
      DenseElementsAttr::get(RankedTensorType::get({3}, b.getI32Type()), b.getI32IntegerAttr(4));
  os << s << s.isSplat() << s.getSplatValue<int32_t>() << s.getValues<int32_t>()[2]
     << s.getSplatValue<Attribute>() << s.reshape(RankedTensorType::get({1, 3}, b.getI32Type()))
     << b.getI64TensorAttr({1, 1}).isSplat();
}

void denseBools(Given v, Operation *op, raw_ostream &os) {
  Builder b(op->getContext());
  auto d = cast<DenseElementsAttr>(b.getBoolVectorAttr({true, false}));
  for (bool x : d.getValues<bool>())
    os << x;
  for (APInt x : d.getValues<APInt>())
    os << x.getZExtValue() << x.getSExtValue();
  auto e = b.getDenseBoolArrayAttr({true, false});
  os << e << e[0];
}

void floatAttributes(Given v, Operation *op, raw_ostream &os) {
  Builder b(op->getContext());
  auto f = b.getF32FloatAttr(v[0] / 3.0);
  os << f << f.getValueAsDouble() << f.getValue().isNegative() << f.getValue().isZero()
     << f.getValue().isNaN() << b.getF64FloatAttr(0.1)
     << (b.getF32FloatAttr(0.0) == b.getF32FloatAttr(-0.0)) << f.getValue().convertToFloat()
     << b.getZeroAttr(b.getF32Type()) << b.getZeroAttr(VectorType::get({2}, b.getI8Type()))
     << (bool)b.getZeroAttr(b.getNoneType());
}

void dictionaries(Given v, Operation *op, raw_ostream &os) {
  Builder b(op->getContext());
  MLIRContext *c = op->getContext();
  NamedAttrList l;
  l.append("z", b.getUnitAttr());
  l.append("a", b.getI32IntegerAttr(1));
  l.set("z", b.getBoolAttr(false));
  NamedAttrList m = l;
  m.erase("a");
  auto d = l.getDictionary(c);
  for (auto e : d)
    os << e.getName().getValue() << e.getValue();
  os << d << d.size() << d.contains("a") << (bool)d.get("q") << (bool)d.getAs<StringAttr>("a")
     << m.getDictionary(c) << d.getNamed("z")->getName();
}

void arrayAttributes(Given v, Operation *op, raw_ostream &os) {
  Builder b(op->getContext());
  auto a = b.getI64ArrayAttr(v);
  os << a << a.size() << a[1] << a.empty();
  for (auto x : a.getAsRange<IntegerAttr>())
    os << x.getInt();
  for (APInt x : a.getAsValueRange<IntegerAttr>())
    os << x;
  os << b.getStrArrayAttr({"a", "b\n"}) << b.getTypeArrayAttr({b.getI1Type()})
     << b.getIndexArrayAttr({1}) << b.getI32ArrayAttr({1}) << b.getBoolArrayAttr({true})
     << b.getDenseI32ArrayAttr({}) << b.getDenseI64ArrayAttr(v);
}

void symbolReferences(Given v, Operation *op, raw_ostream &os) {
  Builder b(op->getContext());
  MLIRContext *c = op->getContext();
  auto s = SymbolRefAttr::get(c, "a",
                              {FlatSymbolRefAttr::get(c, "b"), FlatSymbolRefAttr::get(c, "c d")});
  os << s << s.getRootReference() << s.getLeafReference().getValue()
     << s.getNestedReferences().size() << FlatSymbolRefAttr::get(c, "x").getValue()
     << FlatSymbolRefAttr::get(c, "x").getAttr() << b.getStringAttr("q").size()
     << (b.getStringAttr("q") == "q") << b.getStringAttr("").empty() << (bool)b.getStringAttr("");
}

void affineExpressions(Given v, Operation *op, raw_ostream &os) {
  Builder b(op->getContext());
  AffineExpr x = b.getAffineDimExpr(0), y = b.getAffineDimExpr(1), s = b.getAffineSymbolExpr(0);
  os << x + 0 << "," << x * 1 << "," << 2 + x << "," << (x + 2) + 3 << "," << x - y << "," << x - x
     << "," << (x * 4).floorDiv(2) << "," << (x * 4) % 2 << "," << x.ceilDiv(1) << "," << s * x
     << "," << x * 2 + x << "," << -x << "," << b.getAffineConstantExpr(v[0]).floorDiv(7) << ","
     << (x + y * 3).isPureAffine() << (x * s).isPureAffine() << (x * 6).getLargestKnownDivisor()
     << (x + s).isFunctionOfDim(1) << (x * 4).isMultipleOf(2) << (x + y == y + x);
}

void kindsOfMaps(Given v, Operation *op, raw_ostream &os) {
  Builder b(op->getContext());
  for (AffineMap m : maps(b))
    os << m << m.isIdentity() << m.isPermutation() << m.isProjectedPermutation()
       << m.isProjectedPermutation(true) << m.isMinorIdentity() << m.isEmpty() << m.isConstant()
       << m.isSingleConstant() << m.getNumInputs() << m.isFunctionOfDim(0) << " ";
}

void partsOfMaps(Given v, Operation *op, raw_ostream &os) {
  Builder b(op->getContext());
  for (AffineMap m : maps(b))
    if (m.getNumSymbols() == 0) {
      AffineMap i = inversePermutation(m);
      if (i)
        os << i;
      os << compressUnusedDims(m) << getUnusedDimsBitVector({m}).count() << " ";
      if (m.getNumResults())
        os << m.dropResult(0) << m.getSubMap({0}) << m.getMinorSubMap(1) << m.getMajorSubMap(1);
    }
}

void permutationMaps(Given v, Operation *op, raw_ostream &os) {
  MLIRContext *c = op->getContext();
  auto p = AffineMap::getPermutationMap(ArrayRef<unsigned>{1, 2, 0}, c);
  os << p << p.compose(p) << inversePermutation(p) << AffineMap::getMinorIdentityMap(3, 2, c)
     << p.getDimPosition(0) << concatAffineMaps({p, p}, c);
  for (auto x : applyPermutationMap<int64_t>(p, v.take_front(3)))
    os << x;
  for (auto x : p.compose(v.take_front(3)))
    os << x;
}

void permutations(Given v, Operation *op, raw_ostream &os) {
  Numbers p = {1, 2, 0}, n(v.take_front(3));
  for (auto x : invertPermutationVector(p))
    os << x;
  for (auto x : applyPermutation(n, p))
    os << x;
  applyPermutationToVector(n, p);
  os << n[0] << isPermutationVector(p) << isPermutationVector(v) << isIdentityPermutation(p)
     << isPermutationVector({});
  for (auto x : computeStrides({2, 3, 4}))
    os << x;
  os << linearize({1, 2}, {3, 1}) << computeProduct({2, 3});
}

void broadcasts(Given v, Operation *op, raw_ostream &os) {
  Numbers r;
  int64_t q = ShapedType::kDynamic;
  SmallVector<Numbers> all = {{}, {1}, {3}, {q}, {2, 1}, {q, 3}, {2, 4}};
  for (auto &x : all)
    for (auto &y : all) {
      bool ok = OpTrait::util::getBroadcastedShape(x, y, r);
      os << ok;
      if (ok)
        for (auto d : r)
          os << (d == q ? -1 : d);
      os << succeeded(verifyCompatibleShape(x, y));
    }
}

void functionTypes(Given v, Operation *op, raw_ostream &os) {
  Builder b(op->getContext());
  auto f = b.getFunctionType({b.getI1Type(), b.getF32Type()}, {b.getFunctionType({}, {})});
  os << f << f.getNumInputs() << f.getInput(1) << f.getResults().size();
  auto t = b.getTupleType({b.getI1Type(), b.getTupleType({b.getF32Type()})});
  SmallVector<Type> flat;
  t.getFlattenedTypes(flat);
  os << t << t.size() << flat[1] << (TypeRange(flat) == f.getInputs());
}

void theOpItself(Given v, Operation *op, raw_ostream &os) {
  os << op->getName() << op->getName().stripDialect() << op->getNumResults()
     << op->getAttrs().size() << op->hasAttr("kind") << (bool)op->getDiscardableAttr("kind")
     << op->getAttrDictionary() << op->getParentOp()->getName()
     << (bool)op->getParentOfType<ModuleOp>() << op->getDialect()->getNamespace() << op->use_empty()
     << op->hasTrait<OpTrait::ZeroResults>() << op->hasTrait<OpTrait::IsTerminator>()
     << op->getParentOp()->hasTrait<OpTrait::SymbolTable>()
     << op->getParentOp()->hasTrait<OpTrait::IsIsolatedFromAbove>()
     << op->getParentOp()->isAncestor(op) << op->isProperAncestor(op)
     << op->getBlock()->isEntryBlock() << op->getParentRegion()->hasOneBlock()
     << (op->getNextNode() == nullptr) << op->getParentOp()->hasTrait<OpTrait::NoTerminator>();
  os << op->hasTrait<OpTrait::ConstantLike>() << op->hasTrait<OpTrait::IsCommutative>();
}

void wideFloats(Given v, Operation *op, raw_ostream &os) {
  APFloat a(1.5), z = APFloat::getZero(APFloat::IEEEsingle(), true);
  os << a.convertToDouble() << z.isNegZero() << (a > APFloat(1.0)) << a.isInteger();
}

void seventyBits(Given v, Operation *op, raw_ostream &os) {
  APInt a(70, v[0], true);
  os << a.isNegative() << a.getActiveBits() << a.zext(80) << a.sextOrTrunc(32) << a.isSignedIntN(8)
     << a.isIntN(8) << (a == 3) << a.sgt(-5) << a.ugt(5) << a.sdiv(APInt(70, 7))
     << a.srem(APInt(70, 7)) << a.udiv(APInt(70, 7)) << APInt::getSignedMinValue(8)
     << APInt::getMaxValue(8) << APInt::getAllOnes(4).getZExtValue() << a.getLimitedValue(100)
     << APInt::isSameValue(a, APInt(8, 3)) << a.isStrictlyPositive();
}

void failureInATypeSwitch(Given v, Operation *op, raw_ostream &os) {
  Builder b(op->getContext());
  for (Type t : types(b)) {
    auto fits = llvm::TypeSwitch<Type, LogicalResult>(t)
                    .Case<IntegerType>([](auto integer) { return success(integer.getWidth() > 1); })
                    .Case<FloatType, IndexType>([](auto) { return failure(); })
                    .Default([](auto) { return success(); });
    os << failed(fits);
  }
}

void identityLayouts(Given v, Operation *op, raw_ostream &os) {
  Builder b(op->getContext());
  Type f = b.getF32Type();
  {
    auto m = MemRefType::get({2}, f);
    os << (bool)m.getLayout() << isa<AffineMapAttr>(m.getLayout())
       << isa<StridedLayoutAttr>(m.getLayout());
  }
  {
    auto m = MemRefType::get({2}, f);
    os << m.getLayout();
  }
  {
    auto m = MemRefType::get({2, 3}, f), n = MemRefType::get({2}, f);
    os << (m.getLayout() == n.getLayout()) << (m.getLayout() == m.getLayout());
  }
}

void stridedIdentity(Given v, Operation *op, raw_ostream &os) {
  MLIRContext *c = op->getContext();
  Builder b(op->getContext());
  Type f = b.getF32Type();
  auto m = MemRefType::get({2, 2}, f);
  os << MemRefType::get({2, 2}, b.getI1Type(), m.getLayout(), m.getMemorySpace())
     << m.isLastDimUnitStride() << m.getLayout().isIdentity()
     << StridedLayoutAttr::get(c, 0, {1}).isIdentity()
     << cast<MemRefLayoutAttrInterface>(StridedLayoutAttr::get(c, 0, {})).isIdentity();
}

void floatsAsText(Given v, Operation *op, raw_ostream &os) {
  os << 1.5 << " " << 1.0f / 3 << " " << 1e20 << " " << std::to_string(1.5)
     << llvm::formatv("{0}", 1.5).str();
  os << std::to_string(true) << std::to_string('a') << std::to_string(uint8_t(65));
}

void floatStyles(Given v, Operation *op, raw_ostream &os) {
  os << APFloat(-0.0).isExactlyValue(0.0) << APFloat(1.0).isExactlyValue(1)
     << APFloat(0.1).isExactlyValue(0.1) << APFloat(0.5).isExactlyValue(0.1)
     << llvm::formatv("{0:e} {0:f4} {0:P} {0:E1}", 1.0 / 3).str();
}

void emptyParts(Given v, Operation *op, raw_ostream &os) {
  StringRef s = " \tab c\n";
  os << s.trim().size() << s.ltrim().size() << s.rtrim(" \n").size() << s.slice(3, 1).size()
     << s.substr(20).size() << s.take_back(0).size() << s.drop_back(0).size()
     << s.take_back(30).size() << s.count("ab") << s.count("") << s.find("", 3) << s.rfind('z');
}

void onlyAsciiHasCase(Given v, Operation *op, raw_ostream &os) {
  StringRef s = "h\xc3\xa9Llo";
  os << s.size() << s.upper().size() << (s.upper() == "H\xc3\xa9LLO") << s.find('L')
     << s.equals_insensitive("H\xc3\x89llo") << llvm::isAlpha(s[1]) << llvm::isDigit(s[1])
     << llvm::isAlnum(s[2]);
}

void logarithmsOfZero(Given v, Operation *op, raw_ostream &os) {
  APInt a(8, v[0] & 255);
  os << a.logBase2() << " " << a.ceilLogBase2() << " " << a.exactLogBase2();
}

void escapes(Given v, Operation *op, raw_ostream &os) {
  Builder b(op->getContext());
  os << b.getStringAttr("a\"\\\n\xc3\xa9") << " ";
  llvm::printEscapedString("a\"\\\n\xc3\xa9", os);
  os << " ";
  os.write_escaped("a\"\\\n\t\xc3");
}

void sortedLists(Given v, Operation *op, raw_ostream &os) {
  MLIRContext *c = op->getContext();
  Builder b(op->getContext());
  {
    NamedAttrList l;
    l.append("z", b.getUnitAttr());
    l.append("a", b.getUnitAttr());
    l.getDictionary(c);
    for (auto e : l)
      os << e.getName().getValue();
  }
  {
    NamedAttrList l;
    l.set("z", b.getUnitAttr());
    l.set("a", b.getUnitAttr());
    for (auto e : l)
      os << e.getName().getValue();
    os << (bool)l.set("a", b.getBoolAttr(true)) << (bool)l.erase("k");
  }
  {
    SmallVector<NamedAttribute> n = {b.getNamedAttr("z", b.getUnitAttr()),
                                     b.getNamedAttr("a", b.getUnitAttr())};
    NamedAttrList l(n);
    for (auto e : l)
      os << e.getName().getValue();
    l.append("b", b.getUnitAttr());
    l.set("a", b.getBoolAttr(true));
    l.set("c", b.getUnitAttr());
    for (auto e : l)
      os << e.getName().getValue();
  }
}

void dialectsOfNames(Given v, Operation *op, raw_ostream &os) {
  Builder b(op->getContext());
  NamedAttribute n(b.getStringAttr("nope.x"), b.getUnitAttr()),
      k(b.getStringAttr("loom.x"), b.getUnitAttr());
  os << (n.getNameDialect() != nullptr) << (k.getNameDialect() != nullptr);
}

void registeredNames(Given v, Operation *op, raw_ostream &os) {
  MLIRContext *c = op->getContext();
  os << OperationName("loom.nothing", c).isRegistered()
     << OperationName("loom.sum", c).isRegistered() << OperationName("plain", c).stripDialect()
     << OperationName("plain", c).getDialectNamespace();
}

void partsOfTypes(Given v, Operation *op, raw_ostream &os) {
  Builder b(op->getContext());
  for (Type t : types(b)) {
    t.walk([&](Type k) { os << k << ";"; });
    t.walkImmediateSubElements([&](Attribute a) { os << a << "a"; },
                               [&](Type k) { os << k << "t"; });
  }
}

void partsOfAttributes(Given v, Operation *op, raw_ostream &os) {
  Builder b(op->getContext());
  for (Attribute t : attrs(b))
    if (!isa<TypeAttr>(t)) {
      t.walk([&](Type k) { os << k << ";"; });
      t.walk([&](Attribute k) { os << k << ";"; });
    }
  b.getDictionaryAttr({b.getNamedAttr("k", b.getUnitAttr())}).walk([&](StringAttr s) { os << s; });
  b.getArrayAttr({b.getI32IntegerAttr(1), b.getI32IntegerAttr(1), b.getStringAttr("a")})
      .walk([&](Attribute t) { os << t << ";"; });
}

void blockWithoutTerminator(Given v, Operation *op, raw_ostream &os) {
  os << llvm::range_size(op->getBlock()->without_terminator());
}

void zerosOfNarrowIntegers(Given v, Operation *op, raw_ostream &os) {
  os << llvm::countr_zero(uint32_t(0)) << llvm::countr_zero(uint64_t(0))
     << llvm::countr_zero(uint8_t(0)) << llvm::countl_zero(uint8_t(1))
     << llvm::countl_zero(uint16_t(1)) << llvm::bit_width(5u);
  os << llvm::alignTo(v[0], 8);
}

void wideIntegersAsText(Given v, Operation *op, raw_ostream &os) {
  {
    APInt a(8, 200);
    SmallString<8> s;
    a.toString(s, 16, false, true);
    os << s;
  }
  {
    APInt k;
    os << StringRef("255").getAsInteger(10, k) << k.getBitWidth() << " " << k;
  }
  {
    APInt k;
    os << StringRef("-5").getAsInteger(10, k);
  }
  {
    unsigned k = 1;
    uint64_t w = 1;
    os << StringRef("-0").getAsInteger(10, k) << StringRef("-1").getAsInteger(10, w)
       << StringRef("0x").getAsInteger(0, k) << StringRef("0X1F").getAsInteger(0, k)
       << StringRef("09").getAsInteger(0, k);
  }
}

void growingAString(Given v, Operation *op, raw_ostream &os) {
  {
    std::string s = "ab";
    s.resize(4, 'x');
    os << s;
  }
  {
    std::string s = "ab";
    s.resize(4);
    os << s.size();
  }
}

void integersThatKnowTheirSign(Given v, Operation *op, raw_ostream &os) {
  APSInt a(APInt(8, v[0] & 255), true), s(APInt(8, v[0] & 255), false);
  os << a << " " << s << " " << a.getExtValue() << s.getExtValue() << a.isNegative() << (a > 100)
     << (s > 100) << (s == -1);
}

void arithmeticWithASign(Given v, Operation *op, raw_ostream &os) {
  {
    APSInt a(APInt(8, 200), true), k(APInt(8, 1), true);
    APSInt s = a + k;
    os << s << s.getExtValue() << (s > 100) << s.isUnsigned();
  }
  {
    APSInt a(APInt(8, 200), true);
    os << (a.trunc(4)) << " " << a.extend(16) << " " << a.getSExtValue() << " "
       << a.isStrictlyPositive() << a.isNonPositive() << " " << (a << 1) << " " << -a;
  }
  {
    APSInt a(APInt(8, 255), true);
    ++a;
    os << a;
    a -= APSInt(APInt(8, 1), true);
    os << a << (a >> 1) << ~a;
  }
}

void roundingDoubles(Given v, Operation *op, raw_ostream &os) {
  os << std::round(-0.5) << std::round(0.49999999999999994) << std::ceil(-0.5) << std::floor(2.5)
     << std::pow(2, 10) << std::trunc(-1.5) << std::fmod(-5, 3);
}

void nativeElements(Given v, Operation *op, raw_ostream &os) {
  Builder b(op->getContext());
  auto d =
      DenseElementsAttr::get(RankedTensorType::get({2}, b.getI8Type()), ArrayRef<int8_t>{-1, 1});
  os << succeeded(d.tryGetValues<int64_t>()) << succeeded(d.tryGetValues<int8_t>())
     << succeeded(d.tryGetValues<APFloat>()) << succeeded(d.tryGetValues<APInt>())
     << succeeded(d.tryGetValues<bool>());
}

void singlePrecision(Given v, Operation *op, raw_ostream &os) {
  {
    float x = 0.1;
    double y = x;
    os << (y == 0.1) << (x * 3 == 0.3f) << (int64_t)(float)16777217;
  }
  {
    float x = v[0], y = 16777217;
    x /= 3;
    x += 0.1;
    y += 1;
    y++;
    os << (x * 7 - v[0] * 7.0f / 3) * 1e9 << (int64_t)y << (int64_t)(v[0] > 0 ? 16777217 : 0.f)
       << (int64_t)std::ceil(v[0] / 10.f * 10) << (y == 16777217) << -0.1f * 1e9 + 1e8;
  }
}

void floatsInTheirOwnType(Given v, Operation *op, raw_ostream &os) {
  Builder b(op->getContext());
  Type f = b.getF32Type();
  for (Type t : {f, (Type)b.getF16Type(), (Type)b.getBF16Type(), (Type)b.getF64Type()}) {
    APFloat x = b.getFloatAttr(t, v[0] / 7.0).getValue(), y = b.getFloatAttr(t, 0.1).getValue();
    APFloat r = (x * y + x) / y - y;
    SmallString<16> s;
    r.toString(s);
    os << s << b.getFloatAttr(t, r) << y.isExactlyValue(0.1) << FloatAttr::get(t, 1)
       << FloatAttr::get(t, 0.1f) << " ";
  }
  {
    auto d = DenseElementsAttr::get(RankedTensorType::get({2}, f), ArrayRef<float>{0.1f, 2.f});
    for (APFloat x : d.getValues<APFloat>())
      os << x.isExactlyValue(0.1) << (x * x * x).convertToDouble() * 1e9 - 1e6;
    os << succeeded(d.tryGetValues<APFloat>());
  }
  {
    APFloat x(1.0f / 3);
    SmallString<8> s;
    x.toString(s);
    os << s;
  }
  {
    APFloat x(0.1f), y(0.2f);
    os << ((x + y) == APFloat(0.1f + 0.2f));
  }
}

void floatsInArrays(Given v, Operation *op, raw_ostream &os) {
  Builder b(op->getContext());
  os << b.getF32ArrayAttr({0.1f}) << b.getF64ArrayAttr({0.1}) << b.getDenseF32ArrayAttr({0.1f})
     << b.getDenseI8ArrayAttr({-1}) << b.getF16FloatAttr(0.1f);
}

} // namespace questions

#undef KIND
#define KIND(name)                                                                                 \
  if (kind == #name)                                                                               \
  questions::name(v, op, os)

std::string loom::ask(StringRef kind, ArrayRef<int64_t> v, Operation *op) {
  std::string answers;
  llvm::raw_string_ostream os(answers);
  KIND(kindsOfTypes);
  KIND(classesOfTypes);
  KIND(elementTypes);
  KIND(shapedTypes);
  KIND(unrankedClones);
  KIND(encodings);
  KIND(vectorTypes);
  KIND(memRefTypes);
  KIND(compatibleShape);
  KIND(compatibleShapes);
  KIND(widths);
  KIND(integerAttributes);
  KIND(classesOfAttributes);
  KIND(textsOfAttributes);
  KIND(equalAttributes);
  KIND(denseIntegers);
  KIND(denseBools);
  KIND(floatAttributes);
  KIND(dictionaries);
  KIND(arrayAttributes);
  KIND(symbolReferences);
  KIND(affineExpressions);
  KIND(kindsOfMaps);
  KIND(partsOfMaps);
  KIND(permutationMaps);
  KIND(permutations);
  KIND(broadcasts);
  KIND(failureInATypeSwitch);
  KIND(functionTypes);
  KIND(theOpItself);
  KIND(wideFloats);
  KIND(seventyBits);
  KIND(identityLayouts);
  KIND(stridedIdentity);
  KIND(floatsAsText);
  KIND(floatStyles);
  KIND(emptyParts);
  KIND(onlyAsciiHasCase);
  KIND(logarithmsOfZero);
  KIND(escapes);
  KIND(sortedLists);
  KIND(dialectsOfNames);
  KIND(registeredNames);
  KIND(partsOfTypes);
  KIND(partsOfAttributes);
  KIND(blockWithoutTerminator);
  KIND(zerosOfNarrowIntegers);
  KIND(wideIntegersAsText);
  KIND(growingAString);
  KIND(integersThatKnowTheirSign);
  KIND(arithmeticWithASign);
  KIND(roundingDoubles);
  KIND(nativeElements);
  KIND(singlePrecision);
  KIND(floatsInTheirOwnType);
  KIND(floatsInArrays);
  return os.str();
}
