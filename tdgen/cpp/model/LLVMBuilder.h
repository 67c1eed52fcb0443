// What an `llvmBuilder` writes LLVM IR with. `llvm::Value`, `llvm::Type` and the other names
// that MLIR has too are in `ir`. A type is held as that of the `llvm` dialect.

namespace Intrinsic {
struct ID : Handle {
  ID(int none) => None
};
ID not_intrinsic => None
bool operator==(ID left, ID right) => $left == $right
}

struct LLVMContext : Object {};
struct ElementCount : Plain {
  unsigned getFixedValue() => $this
  unsigned getKnownMinValue() => $this
};

namespace ir {
struct Type : Object {
  static Type *getInt1Ty(LLVMContext &context) => builtin.i1
  static Type *getInt8Ty(LLVMContext &context) => builtin.i8
  static Type *getInt16Ty(LLVMContext &context) => builtin.i16
  static Type *getInt32Ty(LLVMContext &context) => builtin.i32
  static Type *getInt64Ty(LLVMContext &context) => builtin.i64
  static Type *getIntNTy(LLVMContext &context, unsigned width) => mlir.integer_type($width)
  static Type *getHalfTy(LLVMContext &context) => builtin.f16
  static Type *getBFloatTy(LLVMContext &context) => builtin.bf16
  static Type *getFloatTy(LLVMContext &context) => builtin.f32
  static Type *getDoubleTy(LLVMContext &context) => builtin.f64
  bool isIntegerTy() => mlir.is_integer($this)
  bool isIntegerTy(unsigned width) => mlir.is_integer($this, $width)
  bool isFloatingPointTy() => mlir.is_float($this)
  bool isHalfTy() => $this == builtin.f16
  bool isBFloatTy() => $this == builtin.bf16
  bool isFloatTy() => $this == builtin.f32
  bool isDoubleTy() => $this == builtin.f64
  bool isVectorTy() => isinstance($this, builtin.VectorType)
  bool isPointerTy() => mlir.is_a($this, "!llvm.ptr")
  bool isStructTy() => mlir.is_a($this, "!llvm.struct")
  Type *getScalarType() => mlir.element_type_or_self($this)
  unsigned getIntegerBitWidth() => mlir.bit_width($this)
  unsigned getScalarSizeInBits() => mlir.bit_width(mlir.element_type_or_self($this))
  unsigned getPointerAddressSpace() => rt.llvm_types.address_space($this)
};
bool operator==(Type *left, Type *right) => $left == $right
struct VectorType : Type {
  static Handle classof() => builtin.VectorType
  Type *getElementType() => $this.element_type
  ElementCount getElementCount() => mlir.element_count($this)
};

struct Value : Object {
  Type *getType() => $this.type
};
}

struct FixedVectorType : ir::VectorType {
  static Handle classof() => mlir.is_fixed_vector
  static FixedVectorType *get(ir::Type *element, unsigned count) => mlir.vector_type($count, $element)
  unsigned getNumElements() => mlir.element_count($this)
};
struct Instruction : ir::Value {};
struct CallInst : Instruction {};
struct Constant : ir::Value {};
struct ConstantInt : Constant {
  static ConstantInt *get(ir::Type *type, uint64_t value, bool isSigned = false) => cpp.llvm_integer($value, $type)
  static ConstantInt *get(LLVMContext &context, APInt value) => cpp.llvm_integer($value, mlir.integer_type(mlir.width_of($value)))
};

struct IRBuilderBase : Object {
  LLVMContext &getContext() => $this
  ir::Type *getInt1Ty() => builtin.i1
  ir::Type *getInt8Ty() => builtin.i8
  ir::Type *getInt16Ty() => builtin.i16
  ir::Type *getInt32Ty() => builtin.i32
  ir::Type *getInt64Ty() => builtin.i64
  ir::Type *getIntNTy(unsigned width) => mlir.integer_type($width)
  ir::Type *getHalfTy() => builtin.f16
  ir::Type *getBFloatTy() => builtin.bf16
  ir::Type *getFloatTy() => builtin.f32
  ir::Type *getDoubleTy() => builtin.f64
  ir::Type *getPtrTy(unsigned space = 0) => rt.make("!llvm.ptr", $space)
  ConstantInt *getTrue() => $this.out.constant(1, builtin.i1)
  ConstantInt *getFalse() => $this.out.constant(0, builtin.i1)
  ConstantInt *getInt1(bool value) => $this.out.constant($value, builtin.i1)
  ConstantInt *getInt8(uint8_t value) => $this.out.constant($value, builtin.i8)
  ConstantInt *getInt16(uint16_t value) => $this.out.constant($value, builtin.i16)
  ConstantInt *getInt32(uint32_t value) => $this.out.constant($value, builtin.i32)
  ConstantInt *getInt64(uint64_t value) => $this.out.constant($value, builtin.i64)
  ConstantInt *getIntN(unsigned width, uint64_t value) => $this.out.constant($value, mlir.integer_type($width))
  ir::Value *CreateBitCast(ir::Value *value, ir::Type *type) => $this.out.cast("bitcast", $value, $type)
  ir::Value *CreateTrunc(ir::Value *value, ir::Type *type) => $this.out.cast("trunc", $value, $type)
  ir::Value *CreateZExt(ir::Value *value, ir::Type *type) => $this.out.cast("zext", $value, $type)
  ir::Value *CreateSExt(ir::Value *value, ir::Type *type) => $this.out.cast("sext", $value, $type)
  ir::Value *CreateFPExt(ir::Value *value, ir::Type *type) => $this.out.cast("fpext", $value, $type)
  ir::Value *CreateFPTrunc(ir::Value *value, ir::Type *type) => $this.out.cast("fptrunc", $value, $type)
  ir::Value *CreatePtrToInt(ir::Value *value, ir::Type *type) => $this.out.cast("ptrtoint", $value, $type)
  ir::Value *CreateIntToPtr(ir::Value *value, ir::Type *type) => $this.out.cast("inttoptr", $value, $type)
  ir::Value *CreateAddrSpaceCast(ir::Value *value, ir::Type *type) => $this.out.cast("addrspacecast", $value, $type)
  ir::Value *CreateZExtOrTrunc(ir::Value *value, ir::Type *type) {
    return value->getType()->getScalarSizeInBits() < type->getScalarSizeInBits() ? CreateZExt(value, type) : CreateTrunc(value, type);
  }
  ir::Value *CreateAdd(ir::Value *left, ir::Value *right) => $this.out.binary("add", $left, $right)
  ir::Value *CreateSub(ir::Value *left, ir::Value *right) => $this.out.binary("sub", $left, $right)
  ir::Value *CreateMul(ir::Value *left, ir::Value *right) => $this.out.binary("mul", $left, $right)
  ir::Value *CreateAnd(ir::Value *left, ir::Value *right) => $this.out.binary("and", $left, $right)
  ir::Value *CreateOr(ir::Value *left, ir::Value *right) => $this.out.binary("or", $left, $right)
  ir::Value *CreateXor(ir::Value *left, ir::Value *right) => $this.out.binary("xor", $left, $right)
  ir::Value *CreateShl(ir::Value *left, ir::Value *right) => $this.out.binary("shl", $left, $right)
  ir::Value *CreateLShr(ir::Value *left, ir::Value *right) => $this.out.binary("lshr", $left, $right)
  ir::Value *CreateShl(ir::Value *left, uint64_t count) { return CreateShl(left, ConstantInt::get(left->getType(), count)); }
  ir::Value *CreateLShr(ir::Value *left, uint64_t count) { return CreateLShr(left, ConstantInt::get(left->getType(), count)); }
  ir::Value *CreateExtractValue(ir::Value *whole, unsigned index) => $this.out.member($whole, $index)
};

namespace LLVM {
struct LLVMPointerType : Type {
  static Handle classof() => "!llvm.ptr"
  static LLVMPointerType get(MLIRContext *context, unsigned space = 0) => rt.make("!llvm.ptr", $space)
  unsigned getAddressSpace() => rt.llvm_types.address_space($this)
};
struct ModuleTranslation : Object {
  LLVMContext &getLLVMContext() => $this
  ir::Type *convertType(Type type) => $type
  ir::Value *lookupValue(Value value) => $this.value($value)
  SmallVector<ir::Value *> lookupValues(ValueRange values) => [*map($this.out.value, $values)]
  ir::Value *&mapValue(Value result) => $this.results[$result]
  void mapValue(Value result, ir::Value *value) => $this.results.update({$result: $value})
  // The writer attaches these to the op's last instruction by itself.
  void setAccessGroupsMetadata(Anything op, Instruction *call) =>
  void setAliasScopeMetadata(Anything op, Instruction *call) =>
  void setTBAAMetadata(Anything op, Instruction *call) =>
};
}

CallInst *createIntrinsicCall(IRBuilderBase &builder, Intrinsic::ID intrinsic, ArrayRef<ir::Value *> arguments = {}, ArrayRef<ir::Type *> overloads = {}) => $builder.call($intrinsic, $arguments, $overloads)
CallInst *createIntrinsicCall(IRBuilderBase &builder, Intrinsic::ID intrinsic, ir::Type *result, ArrayRef<ir::Value *> arguments) => $builder.call_for($intrinsic, $result, $arguments)
