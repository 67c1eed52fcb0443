// Integers of any width, and floats.

struct APInt : Plain {
  static auto classof() { return ods::apint(); }
  APInt() => cpp.apint(0, 1)
  APInt(unsigned width, int64_t value, bool isSigned = false, bool truncates = false) => cpp.apint($value if $isSigned else mlir.uint64($value), $width)
  APInt(unsigned width, StringRef digits, int radix) => cpp.apint(int($digits, $radix), $width)
  static APInt getZero(unsigned width) => cpp.apint(0, $width)
  static APInt getZeroWidth() => cpp.apint(0, 0)
  static APInt getAllOnes(unsigned width) => cpp.apint(-1, $width)
  static APInt getMaxValue(unsigned width) => cpp.apint(-1, $width)
  static APInt getMinValue(unsigned width) => cpp.apint(0, $width)
  static APInt getSignedMaxValue(unsigned width) => cpp.apint((1 << $width - 1) - 1, $width)
  static APInt getSignedMinValue(unsigned width) => cpp.apint(1 << $width - 1, $width)
  static APInt getOneBitSet(unsigned width, unsigned bit) => cpp.apint(1 << $bit, $width)
  static APInt getLowBitsSet(unsigned width, unsigned count) => cpp.apint((1 << $count) - 1, $width)
  static bool isSameValue(APInt left, APInt right) => mlir.zero_extended($left) == mlir.zero_extended($right)
  unsigned getBitWidth() => mlir.width_of($this)
  uint64_t getZExtValue() => mlir.zero_extended($this)
  int64_t getSExtValue() => mlir.sign_extended($this)
  optional<uint64_t> tryZExtValue() => None if mlir.zero_extended($this) >> 64 else mlir.zero_extended($this)
  optional<int64_t> trySExtValue() => None if cpp.significant_bits($this) > 64 else mlir.sign_extended($this)
  uint64_t getLimitedValue(uint64_t limit = UINT64_MAX) => min(mlir.zero_extended($this), $limit)
  bool getBoolValue() => $this != 0
  unsigned getActiveBits() => mlir.zero_extended($this).bit_length()
  unsigned getSignificantBits() => cpp.significant_bits($this)
  unsigned getNumSignBits() => mlir.width_of($this) - cpp.significant_bits($this) + 1
  unsigned countLeadingZeros() => mlir.width_of($this) - mlir.zero_extended($this).bit_length()
  unsigned countl_zero() { return countLeadingZeros(); }
  unsigned countTrailingZeros() => cpp.trailing_zeros($this)
  unsigned countr_zero() => cpp.trailing_zeros($this)
  unsigned popcount() => mlir.zero_extended($this).bit_count()
  unsigned logBase2() => mlir.uint32(mlir.zero_extended($this).bit_length() - 1)
  unsigned ceilLogBase2() => mlir.zero_extended(cpp.like($this, $this - 1)).bit_length()
  bool isZero() => $this == 0
  bool isOne() => mlir.zero_extended($this) == 1
  bool isAllOnes() => mlir.sign_extended($this) == -1 or mlir.width_of($this) == 0
  bool isMaxValue() { return isAllOnes(); }
  bool isMinValue() => $this == 0
  bool isNegative() => mlir.sign_extended($this) < 0
  bool isSignBitSet() => mlir.sign_extended($this) < 0
  bool isNonNegative() => mlir.sign_extended($this) >= 0
  bool isStrictlyPositive() => mlir.sign_extended($this) > 0
  bool isNonPositive() => mlir.sign_extended($this) <= 0
  bool isPowerOf2() => mlir.is_power_of_two($this)
  bool isIntN(unsigned width) { return getActiveBits() <= width; }
  bool isSignedIntN(unsigned width) { return getSignificantBits() <= width; }
  APInt zext(unsigned width) => cpp.apint(mlir.zero_extended($this), $width)
  APInt zextOrTrunc(unsigned width) => cpp.apint(mlir.zero_extended($this), $width)
  APInt sext(unsigned width) => cpp.apint(mlir.sign_extended($this), $width)
  APInt sextOrTrunc(unsigned width) => cpp.apint(mlir.sign_extended($this), $width)
  APInt trunc(unsigned width) => cpp.apint($this, $width)
  APInt extractBits(unsigned width, unsigned lowest) => cpp.apint($this >> $lowest, $width)
  APInt abs() => cpp.like($this, abs(mlir.sign_extended($this)))
  APInt shl(unsigned count) => cpp.like($this, $this << $count)
  APInt lshr(unsigned count) => cpp.like($this, mlir.zero_extended($this) >> $count)
  APInt ashr(unsigned count) => cpp.like($this, mlir.sign_extended($this) >> $count)
  APInt udiv(APInt other) => cpp.like($this, mlir.zero_extended($this) // mlir.zero_extended($other))
  APInt urem(APInt other) => cpp.like($this, mlir.zero_extended($this) % mlir.zero_extended($other))
  APInt sdiv(APInt other) => cpp.like($this, mlir.quotient(mlir.sign_extended($this), mlir.sign_extended($other)))
  APInt srem(APInt other) => cpp.like($this, mlir.remainder(mlir.sign_extended($this), mlir.sign_extended($other)))
  APInt shl(APInt count) { return shl(count.getLimitedValue(getBitWidth())); }
  APInt lshr(APInt count) { return lshr(count.getLimitedValue(getBitWidth())); }
  APInt ashr(APInt count) { return ashr(count.getLimitedValue(getBitWidth())); }
  APInt udiv(uint64_t other) => cpp.like($this, mlir.zero_extended($this) // $other)
  APInt sdiv(int64_t other) => cpp.like($this, mlir.quotient(mlir.sign_extended($this), $other))
  uint64_t urem(uint64_t other) => mlir.zero_extended($this) % $other
  int64_t srem(int64_t other) => mlir.remainder(mlir.sign_extended($this), $other)
  APInt concat(APInt low) => cpp.apint(mlir.zero_extended($this) << mlir.width_of($low) | mlir.zero_extended($low), mlir.width_of($this) + mlir.width_of($low))
  double roundToDouble(bool isSigned = false) => float(mlir.sign_extended($this) if $isSigned else mlir.zero_extended($this))
  double signedRoundToDouble() { return roundToDouble(true); }
  unsigned nearestLogBase2() { return isZero() ? UINT32_MAX : isOne() ? 0 : logBase2() + (*this)[logBase2() - 1]; }
  int32_t exactLogBase2() { return isPowerOf2() ? logBase2() : -1; }
  bool isMinSignedValue() { return *this == getSignedMinValue(getBitWidth()); }
  bool isMaxSignedValue() { return *this == getSignedMaxValue(getBitWidth()); }
  bool isMask() { return !isZero() && popcount() == getActiveBits(); }
  unsigned getMinSignedBits() { return getSignificantBits(); }
  static void udivrem(APInt left, APInt right, APInt &quotient, APInt &rest) { quotient = left.udiv(right), rest = left.urem(right); }
  static void sdivrem(APInt left, APInt right, APInt &quotient, APInt &rest) { quotient = left.sdiv(right), rest = left.srem(right); }
  void negate() => $this = cpp.like($this, -$this)
  void flipAllBits() => $this = cpp.like($this, ~$this)
  void clearAllBits() => $this = cpp.like($this, 0)
  void setAllBits() => $this = cpp.like($this, -1)
  ArrayRef<uint64_t> getRawData() => [mlir.zero_extended($this) >> _i & 2**64 - 1 for _i in range(0, mlir.width_of($this) or 1, 64)]
  void lshrInPlace(unsigned count) => $this = cpp.like($this, mlir.zero_extended($this) >> $count)
  void ashrInPlace(unsigned count) => $this = cpp.like($this, mlir.sign_extended($this) >> $count)
  void setLowBits(unsigned count) => $this = cpp.like($this, $this | (1 << $count) - 1)
  void setBits(unsigned low, unsigned high) => $this = cpp.like($this, $this | (1 << $high) - (1 << $low))
  void setBit(unsigned bit) => $this = cpp.like($this, $this | 1 << $bit)
  void clearBit(unsigned bit) => $this = cpp.like($this, $this & ~(1 << $bit))
  bool operator[](unsigned bit) => $this >> $bit & 1 == 1
  APInt operator-() => cpp.like($this, -$this)
  APInt operator~() => cpp.like($this, ~$this)
  APInt operator<<(unsigned count) => cpp.like($this, $this << $count)
  template <typename T> APInt operator+(T other) => cpp.like($this, $this + $other)
  template <typename T> APInt operator-(T other) => cpp.like($this, $this - $other)
  template <typename T> APInt operator*(T other) => cpp.like($this, $this * $other)
  template <typename T> APInt operator&(T other) => cpp.like($this, $this & $other)
  template <typename T> APInt operator|(T other) => cpp.like($this, $this | $other)
  template <typename T> APInt operator^(T other) => cpp.like($this, $this ^ $other)
  template <typename T> bool operator==(T other) => mlir.zero_extended($this) == mlir.zero_extended($other)
  template <typename T> bool eq(T other) => mlir.zero_extended($this) == mlir.zero_extended($other)
  template <typename T> bool ne(T other) => mlir.zero_extended($this) != mlir.zero_extended($other)
  template <typename T> bool ult(T other) => mlir.zero_extended($this) < mlir.zero_extended($other)
  template <typename T> bool ule(T other) => mlir.zero_extended($this) <= mlir.zero_extended($other)
  template <typename T> bool ugt(T other) => mlir.zero_extended($this) > mlir.zero_extended($other)
  template <typename T> bool uge(T other) => mlir.zero_extended($this) >= mlir.zero_extended($other)
  template <typename T> bool slt(T other) => mlir.sign_extended($this) < mlir.sign_extended($other)
  template <typename T> bool sle(T other) => mlir.sign_extended($this) <= mlir.sign_extended($other)
  template <typename T> bool sgt(T other) => mlir.sign_extended($this) > mlir.sign_extended($other)
  template <typename T> bool sge(T other) => mlir.sign_extended($this) >= mlir.sign_extended($other)
  int64_t read(bool isSigned) => mlir.sign_extended($this) if $isSigned else mlir.zero_extended($this)
  void print(raw_ostream &out, bool isSigned) { out << read(isSigned); }
  void toString(StringRef &text, unsigned radix, bool isSigned, bool isLiteral = false, bool isUpper = true) { text += ods::inRadix(read(isSigned), radix, isLiteral, isUpper); }
  void toStringUnsigned(StringRef &text, unsigned radix = 10) { toString(text, radix, false); }
  void toStringSigned(StringRef &text, unsigned radix = 10) { toString(text, radix, true); }
};
StringRef toString(APInt number, unsigned radix, bool isSigned) { return ods::inRadix(number.read(isSigned), radix); }
namespace ods {
Handle apint() => mlir.APInt
StringRef inRadix(int64_t number, unsigned radix, bool isLiteral = false, bool isUpper = true) => cpp.in_radix($number, $radix, $isLiteral, $isUpper)
}

namespace APIntOps {
APInt GreatestCommonDivisor(APInt left, APInt right) => cpp.like($left, cpp.math.gcd(mlir.zero_extended($left), mlir.zero_extended($right)))
APInt smin(APInt left, APInt right) { return left.slt(right) ? left : right; }
APInt smax(APInt left, APInt right) { return left.sgt(right) ? left : right; }
APInt umin(APInt left, APInt right) { return left.ult(right) ? left : right; }
APInt umax(APInt left, APInt right) { return left.ugt(right) ? left : right; }
}

// It is an `APInt` that knows its sign.
struct APSInt : APInt {
  APSInt() => cpp.signed_apint(cpp.apint(0, 1), False)
  explicit APSInt(APInt bits, bool isUnsigned = true) => cpp.signed_apint($bits, not $isUnsigned)
  explicit APSInt(unsigned width, bool isUnsigned = true) => cpp.signed_apint(cpp.apint(0, $width), not $isUnsigned)
  bool isSigned() => $this.is_signed
  bool isUnsigned() => not $this.is_signed
  bool isNegative() => $this < 0
  bool isNonNegative() => $this >= 0
  bool isStrictlyPositive() => $this > 0
  int64_t getExtValue() => int($this)
  APSInt extOrTrunc(unsigned width) => cpp.signed_apint(cpp.apint($this, $width), $this.is_signed)
  APSInt trunc(unsigned width) { return extOrTrunc(width); }
  APSInt extend(unsigned width) { return extOrTrunc(width); }
  APSInt operator-() => cpp.signed_like($this, -$this)
  APSInt operator~() => cpp.signed_like($this, ~$this)
  APSInt operator<<(unsigned count) => cpp.signed_like($this, $this << $count)
  APSInt operator>>(unsigned count) => cpp.signed_like($this, $this >> $count)
  template <typename T> APSInt operator+(T other) => cpp.signed_like($this, $this + $other)
  template <typename T> APSInt operator-(T other) => cpp.signed_like($this, $this - $other)
  template <typename T> APSInt operator*(T other) => cpp.signed_like($this, $this * $other)
  template <typename T> APSInt operator&(T other) => cpp.signed_like($this, $this & $other)
  template <typename T> APSInt operator|(T other) => cpp.signed_like($this, $this | $other)
  template <typename T> APSInt operator^(T other) => cpp.signed_like($this, $this ^ $other)
  template <typename T> bool operator==(T other) => $this == $other
  template <typename T> bool operator<(T other) => $this < $other
  template <typename T> bool operator>(T other) => $this > $other
  template <typename T> bool operator<=(T other) => $this <= $other
  template <typename T> bool operator>=(T other) => $this >= $other
};

// The semantics of a float are its builtin type.
struct fltSemantics : Plain {
  bool operator==(fltSemantics other) => $this == $other
};
struct APFloat : Plain {
  static auto classof() { return ods::apfloat(); }
  APFloat(double value) => $value
  APFloat(float value) => cpp.apfloat($value, builtin.f32)
  APFloat(fltSemantics type) => cpp.apfloat(0.0, $type)
  APFloat(fltSemantics type, APInt bits) => cpp.apfloat(cpp.floats.attribute(mlir.zero_extended($bits), $type).value.data, $type)
  static fltSemantics IEEEhalf() => builtin.f16
  static fltSemantics BFloat() => builtin.bf16
  static fltSemantics IEEEsingle() => builtin.f32
  static fltSemantics IEEEdouble() => builtin.f64
  static unsigned getSizeInBits(fltSemantics type) => $type.bitwidth
  static unsigned semanticsSizeInBits(fltSemantics type) => $type.bitwidth
  static APFloat getZero(fltSemantics type, bool isNegative = false) => cpp.apfloat(-0.0 if $isNegative else 0.0, $type)
  fltSemantics getSemantics() => cpp.semantics($this)
  double convertToDouble() => float($this)
  float convertToFloat() => float($this)
  bool isZero() => $this == 0
  bool isNegative() => mlir.is_negative($this)
  bool isNaN() => cpp.math.isnan($this)
  bool isInfinity() => cpp.math.isinf($this)
  bool isFinite() => cpp.math.isfinite($this)
  bool isInteger() => $this.is_integer()
  void toString(StringRef &text) => $text = $text + cpp.shortest_text($this)
  void print(raw_ostream &out) => $out.add(cpp.shortest_text($this))
  void changeSign() => $this = cpp.rounded_like($this, -$this)
  bool isPosZero() { return isZero() && !isNegative(); }
  bool isNegZero() { return isZero() && isNegative(); }
  bool isNonZero() { return !isZero(); }
  bool bitwiseIsEqual(APFloat other) => $this.hex() == $other.hex()
  APFloat operator-() => cpp.rounded_like($this, -$this)
  APFloat operator+(APFloat other) => cpp.rounded_like($this, $this + $other)
  APFloat operator-(APFloat other) => cpp.rounded_like($this, $this - $other)
  APFloat operator*(APFloat other) => cpp.rounded_like($this, $this * $other)
  APFloat operator/(APFloat other) => cpp.rounded_like($this, cpp.divide($this, $other))
  bool isExactlyValue(double other) => $this.hex() == cpp.rounded_like($this, $other).hex()
  bool operator==(APFloat other) => $this == $other
  bool operator<(APFloat other) => $this < $other
  bool operator>(APFloat other) => $this > $other
  bool operator<=(APFloat other) => $this <= $other
  bool operator>=(APFloat other) => $this >= $other
};
namespace ods {
Handle apfloat() => cpp.APFloat
}
