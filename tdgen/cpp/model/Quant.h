// The types of the `quant` dialect, whose parameters are read from their text.

namespace quant {
namespace QuantizationFlags {
enum FlagValue { Signed = 1 };
}
struct QuantizedType : Type {
  static Handle classof() => cpp.quantized.kind
  static unsigned MaxStorageBits => 32
  static int64_t getDefaultMinimumForInteger(bool isSigned, unsigned width) => cpp.quantized.limits($isSigned, $width)[0]
  static int64_t getDefaultMaximumForInteger(bool isSigned, unsigned width) => cpp.quantized.limits($isSigned, $width)[1]
  unsigned getFlags() => int(cpp.quantized.parameters($this).is_signed)
  bool isSigned() => cpp.quantized.parameters($this).is_signed
  Type getStorageType() => cpp.quantized.parameters($this).storage
  Type getExpressedType() => cpp.quantized.parameters($this).expressed
  int64_t getStorageTypeMin() => cpp.quantized.parameters($this).low
  int64_t getStorageTypeMax() => cpp.quantized.parameters($this).high
  bool hasStorageTypeBounds() => cpp.quantized.parameters($this).has_bounds
  unsigned getStorageTypeIntegralWidth() => cpp.quantized.parameters($this).storage.bitwidth
  bool isCompatibleExpressedType(Type type) { return getElementTypeOrSelf(type) == getExpressedType(); }
  static QuantizedType getQuantizedElementType(Type type) { return mlir::dyn_cast<QuantizedType>(getElementTypeOrSelf(type)); }
  static Type withElement(Type type, Type element) => cpp.clone($type, None, $element) if mlir.is_shaped($type) else $element
  static Type castToStorageType(Type type) { return getQuantizedElementType(type) ? withElement(type, getQuantizedElementType(type).getStorageType()) : Type(); }
  static Type castToExpressedType(Type type) { return getQuantizedElementType(type) ? withElement(type, getQuantizedElementType(type).getExpressedType()) : Type(); }
  Type castFromStorageType(Type type) { return getElementTypeOrSelf(type) == getStorageType() ? withElement(type, *this) : Type(); }
  Type castFromExpressedType(Type type) { return isCompatibleExpressedType(type) ? withElement(type, *this) : Type(); }
  Type castExpressedToStorageType(Type type) { return isCompatibleExpressedType(type) ? withElement(type, getStorageType()) : Type(); }
};
struct AnyQuantizedType : QuantizedType {
  static StringRef classof() => "!quant.any"
};
struct CalibratedQuantizedType : QuantizedType {
  static StringRef classof() => "!quant.calibrated"
};
struct UniformQuantizedSubChannelType : QuantizedType {
  static Handle classof() => lambda _t: cpp.quantized.kind(_t) == "sub_channel"
};
struct UniformQuantizedType : QuantizedType {
  static Handle classof() => lambda _t: cpp.quantized.kind(_t) == "uniform"
  static UniformQuantizedType get(unsigned flags, Type storage, Type expressed, double scale, int64_t zero, int64_t low, int64_t high) => cpp.quantized.Uniform(bool($flags & 1), $storage, $expressed, [$scale], [$zero], None, $low, $high).type()
  double getScale() => cpp.quantized.parameters($this).scales[0]
  int64_t getZeroPoint() => cpp.quantized.parameters($this).zero_points[0]
  bool isFixedPoint() { return isSigned() && getZeroPoint() == 0; }
};
struct UniformQuantizedPerAxisType : QuantizedType {
  static Handle classof() => lambda _t: cpp.quantized.kind(_t) == "per_axis"
  static UniformQuantizedPerAxisType get(unsigned flags, Type storage, Type expressed, ArrayRef<double> scales, ArrayRef<int64_t> zeros, int32_t axis, int64_t low, int64_t high) => cpp.quantized.Uniform(bool($flags & 1), $storage, $expressed, $scales, $zeros, $axis, $low, $high).type()
  ArrayRef<double> getScales() => cpp.quantized.parameters($this).scales
  ArrayRef<int64_t> getZeroPoints() => cpp.quantized.parameters($this).zero_points
  int32_t getQuantizedDimension() => cpp.quantized.parameters($this).axis
};
}
