// The arith dialect's flags and predicates, which other dialects borrow.

#ifndef ARITH_BASE
#define ARITH_BASE

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Arith_Dialect : Dialect {
  let name = "arith";
  let cppNamespace = "::mlir::arith";
  let summary = "Arithmetic on integers and floats, and on vectors and tensors of them";
  let hasConstantMaterializer = 1;
}

defvar _integerTests = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"];
defvar _floatTests = ["oeq", "ogt", "oge", "olt", "ole", "one", "ord",
                      "ueq", "ugt", "uge", "ult", "ule", "une", "uno"];
defvar _updates = ["addf", "addi", "andi", "assign", "maximumf", "maxnumf", "maxs", "maxu",
                   "minimumf", "minnumf", "mins", "minu", "mulf", "muli", "ori", "xori"];
defvar _roundings = ["to_nearest_even", "downward", "upward", "toward_zero",
                     "to_nearest_away"];

// `none`, then one bit for each name.
class _Flags<list<string> names> {
  list<BitEnumAttrCaseBase> none = [I32BitEnumAttrCaseNone<"none">];
  list<BitEnumAttrCaseBase> each =
      !foreach(i, !range(names), I32BitEnumAttrCaseBit<names[i], i>);
}
defvar _fastMath = _Flags<["reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn"]>;
defvar _overflow = _Flags<["nsw", "nuw"]>;

let cppNamespace = "::mlir::arith" in {
  def Arith_CmpIPredicateAttr : I64EnumAttr<"CmpIPredicate", "",
      !foreach(i, !range(_integerTests), I64EnumAttrCase<_integerTests[i], i>)>;
  def Arith_CmpFPredicateAttr : I64EnumAttr<"CmpFPredicate", "", !listconcat(
      [I64EnumAttrCase<"AlwaysFalse", 0, "false">],
      !foreach(i, !range(_floatTests),
               I64EnumAttrCase<!toupper(_floatTests[i]), !add(i, 1), _floatTests[i]>),
      [I64EnumAttrCase<"AlwaysTrue", 15, "true">])>;
  def AtomicRMWKindAttr : I64EnumAttr<"AtomicRMWKind", "",
      !foreach(i, !range(_updates), I64EnumAttrCase<_updates[i], i>)>;
  def Arith_RoundingModeAttr : I32EnumAttr<"RoundingMode", "Floating point rounding mode",
      !foreach(i, !range(_roundings), I32EnumAttrCase<_roundings[i], i>)>;

  let genSpecializedAttr = 0, printBitEnumPrimaryGroups = 1 in {
    let separator = "," in
      def FastMathFlags : I32BitEnumAttr<"FastMathFlags", "Floating point fast math flags",
          !listconcat(_fastMath.none, _fastMath.each,
                      [I32BitEnumAttrCaseGroup<"fast", _fastMath.each>])>;
    let separator = ", " in
      def Arith_IntegerOverflowFlags : I32BitEnumAttr<
          "IntegerOverflowFlags", "Integer overflow arith flags",
          !listconcat(_overflow.none, _overflow.each)>;
  }
}

let assemblyFormat = "`<` $value `>`" in {
  def Arith_FastMathAttr : EnumAttr<Arith_Dialect, FastMathFlags, "fastmath">;
  def Arith_IntegerOverflowAttr
      : EnumAttr<Arith_Dialect, Arith_IntegerOverflowFlags, "overflow">;
}

#endif
