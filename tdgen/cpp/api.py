"""The Python meaning of each name of MLIR's C++ API.

A meaning is a format string over the arguments, a method's receiver first; `{*}` stands
for all of them. `mlir` is `tdgen.runtime.mlir` and `builtin` is xDSL's builtin dialect.
Context and builder arguments are dropped before a meaning applies.
"""

from tdgen.cpp.numbers import COUNT, INT64, SIZE, UNSIGNED

# A function in any other namespace only shares its name with one of these tables.
NAMESPACES = ("mlir", "llvm", "std", "LLVM", "OpTrait", "impl", "detail")

_FLOATS = {
    "F16": "Float16Type",
    "BF16": "BFloat16Type",
    "TF32": "FloatTF32Type",
    "F32": "Float32Type",
    "F64": "Float64Type",
    "F80": "Float80Type",
    "F128": "Float128Type",
}
_SMALL_FLOATS = (
    *("4E2M1FN", "6E2M3FN", "6E3M2FN", "8E3M4", "8E4M3", "8E4M3B11FNUZ", "8E4M3FN"),
    *("8E4M3FNUZ", "8E5M2", "8E5M2FNUZ", "8E8M0FNU"),
)
_PARAMETERLESS = (
    *_FLOATS.values(),
    *(f"Float{name}Type" for name in _SMALL_FLOATS),
    *("IndexType", "NoneType", "UnitAttr"),
)

_MATCHERS = (
    *("m_Constant", "m_Zero", "m_NonZero", "m_One"),
    *("m_AnyZeroFloat", "m_PosZeroFloat", "m_NegZeroFloat", "m_OneFloat"),
)

# The element type of each dense array class.
DENSE_ARRAYS = {
    "DenseBoolArrayAttr": "builtin.i1",
    **{f"DenseI{n}ArrayAttr": f"builtin.i{n}" for n in (8, 16, 32, 64)},
    **{f"DenseF{n}ArrayAttr": f"builtin.f{n}" for n in (32, 64)},
}

# C++ classes that are exactly one xDSL class.
CLASSES = {
    **{name: f"builtin.{name}" for name in _PARAMETERLESS},
    **{
        name: f"builtin.{name}"
        for name in (
            *("IntegerType", "ComplexType", "FunctionType", "TupleType", "VectorType"),
            *("MemRefType", "UnrankedMemRefType", "UnrankedTensorType", "IntegerAttr"),
            *("FloatAttr", "StringAttr", "ArrayAttr", "DictionaryAttr", "FusedLoc"),
            *("SymbolRefAttr", "AffineMapAttr", "StridedLayoutAttr", "OpaqueAttr"),
            "DenseIntOrFPElementsAttr",
        )
    },
    "RankedTensorType": "builtin.TensorType",
    "IntegerSetAttr": "builtin.AffineSetAttr",
    "DenseArrayAttr": "builtin.DenseArrayBase",
    "DenseElementsAttr": "builtin.DenseIntOrFPElementsAttr",
    "DenseResourceElementsAttr": "builtin.DenseResourceAttr",
    "MemRefLayoutAttrInterface": "builtin.MemRefLayoutAttr",
    "Type": "rt.TypeAttribute",
    "TypeAttr": "rt.TypeAttribute",
    "Attribute": "rt.Attribute",
    "DistinctAttr": "rt.DistinctAttr",
}

# C++ classes and interfaces that take a test of their own.
CLASS_TESTS = {
    # xDSL's floats are a closed set, so the newer one has to be a kind of the older.
    "Float8E3M4Type": 'mlir.is_float_named({0}, "f8E3M4")',
    "Float8E5M3FNUType": 'mlir.is_float_named({0}, "f8E5M3FNU")',
    "FloatType": "mlir.is_float({0})",
    "ShapedType": "mlir.is_shaped({0})",
    "TensorType": "mlir.is_tensor({0})",
    "BaseMemRefType": "mlir.is_memref({0})",
    "FixedVectorType": "mlir.is_fixed_vector({0})",
    "ScalableVectorType": "mlir.is_scalable_vector({0})",
    "PtrLikeTypeInterface": "mlir.is_pointer_like({0})",
    "VectorElementTypeInterface": "mlir.is_vector_element({0})",
    "MemRefElementTypeInterface": 'mlir.implements({0}, "MemRefElementTypeInterface")',
    "ValueSemantics": "mlir.has_value_semantics({0})",
    # Interfaces whose implementers MLIR attaches in C++, out of any `.td` file's sight.
    **{
        f"{namespace}::{name}": f'({builtin}mlir.implements({{0}}, "{name}"{others}))'
        for namespace, name, builtin, others in (
            ("bufferization", "TensorLikeType", "mlir.is_tensor({0}) or ", ""),
            ("bufferization", "BufferLikeType", "mlir.is_memref({0}) or ", ""),
            ("acc", "PointerLikeType", "mlir.is_memref({0}) or ", ', "!llvm.ptr"'),
            ("acc", "MappableType", "", ""),
            ("LLVM", "PointerElementTypeInterface", "", ""),
        )
    },
    "BlockArgument": "mlir.is_block_argument({0})",
    "SplatElementsAttr": "mlir.is_splat({0})",
    "BoolAttr": "mlir.is_bool_attr({0})",
    "FlatSymbolRefAttr": "mlir.is_flat_symbol_ref({0})",
    "TypedAttr": "mlir.is_typed_attr({0})",
    "LocationAttr": "mlir.is_location({0})",
    "ElementsAttr": "mlir.is_elements_attr({0})",
    "DenseIntElementsAttr": "mlir.is_dense_int_elements({0})",
    "DenseFPElementsAttr": "mlir.is_dense_float_elements({0})",
    **{name: f"mlir.is_dense_array({{0}}, {t})" for name, t in DENSE_ARRAYS.items()},
}

# MLIR's names for the classes that `.td` files use without including a definition.
KNOWN_SYMBOLS = {
    ("LLVM", "LLVMPointerType"): "!llvm.ptr",
    ("LLVM", "LLVMStructType"): "!llvm.struct",
    ("LLVM", "LLVMArrayType"): "!llvm.array",
    ("LLVM", "LLVMFunctionType"): "!llvm.func",
    ("LLVM", "LLVMVoidType"): "!llvm.void",
    ("LLVM", "LLVMTokenType"): "!llvm.token",
    ("LLVM", "LLVMMetadataType"): "!llvm.metadata",
    ("LLVM", "LLVMLabelType"): "!llvm.label",
    ("LLVM", "LLVMTargetExtType"): "!llvm.target",
    ("LLVM", "LLVMPPCFP128Type"): "!llvm.ppc_fp128",
    ("LLVM", "LLVMX86AMXType"): "!llvm.x86_amx",
    ("gpu", "AsyncTokenType"): "!gpu.async.token",
    ("gpu", "MMAMatrixType"): "!gpu.mma_matrix",
    ("gpu", "SparseDnTensorHandleType"): "!gpu.sparse.dntensor_handle",
    ("gpu", "SparseSpGEMMOpHandleType"): "!gpu.sparse.spgemmop_handle",
    ("gpu", "SparseSpMatHandleType"): "!gpu.sparse.spmat_handle",
    ("ModuleOp",): "builtin.module",
}

CONSTANTS = {
    "true": "True",
    "false": "False",
    "nullptr": "None",
    "nullopt": "None",
    "ShapedType::kDynamic": "mlir.DYNAMIC",
    **{
        f"{parser}::Delimiter::{name}": f'"{name}"'
        for parser in ("AsmParser", "OpAsmParser")
        for name in ("Paren", "Square", "Braces", "LessGreater")
    },
    "IntegerType::Signless": "None",
    "IntegerType::Signed": "True",
    "IntegerType::Unsigned": "False",
}

# Calls that change the C++ type of their argument and nothing else.
CONVERSIONS = {
    *("cast", "static_cast", "ArrayRef", "StringRef", "StringLiteral", "TypeRange"),
    *("to_vector", "move", "Type", "Attribute", "VectorType", "Builder", "optional"),
    *("APFloat", "string"),
}

# The integer types of the results of the methods and functions below.
RETURN_TYPES = {
    **dict.fromkeys(("size", "getUInt", "getZExtValue", "getNumDynamicDims"), SIZE),
    **dict.fromkeys(("getInt", "getSInt", "getSExtValue", "getDimSize"), INT64),
    **dict.fromkeys(("getRank", "getNumElements"), COUNT),
    **dict.fromkeys(
        (
            *("getWidth", "getIntOrFloatBitWidth", "getElementTypeBitWidth"),
            *("getMemorySpaceAsInt", "getAddressSpace", "getNumResults"),
            *("getNumOperands", "getBitWidth"),
        ),
        UNSIGNED,
    ),
}

METHOD_TESTS = {
    **{f"is{k}": f"isinstance({{0}}, builtin.{name})" for k, name in _FLOATS.items()},
    "isIndex": "isinstance({0}, builtin.IndexType)",
    "isFloat": "mlir.is_float({*})",
    "isInteger": "mlir.is_integer({*})",
    "isSignlessInteger": "mlir.is_signless_integer({*})",
    "isSignedInteger": "mlir.is_signed_integer({*})",
    "isUnsignedInteger": "mlir.is_unsigned_integer({*})",
    "isSignless": "mlir.is_signless_integer({0})",
    "isSigned": "mlir.is_signed_integer({0})",
    "isUnsigned": "mlir.is_unsigned_integer({0})",
    "isSignlessIntOrIndex": "mlir.is_signless_integer_or_index({0})",
    "isSignlessIntOrFloat": "(mlir.is_signless_integer({0}) or mlir.is_float({0}))",
    "isSignlessIntOrIndexOrFloat": (
        "(mlir.is_signless_integer_or_index({0}) or mlir.is_float({0}))"
    ),
    "isIntOrIndex": "mlir.is_integer_or_index({0})",
    "isIntOrFloat": "(mlir.is_integer({0}) or mlir.is_float({0}))",
    "isIntOrIndexOrFloat": "(mlir.is_integer_or_index({0}) or mlir.is_float({0}))",
    "hasRank": "mlir.has_rank({0})",
    "hasStaticShape": "mlir.has_static_shape({0})",
    "isDynamicDim": "(mlir.shape({0})[{1}] == mlir.DYNAMIC)",
    "isScalable": "mlir.is_scalable_vector({0})",
    "allDimsScalable": "all(mlir.scalable_dims({0}))",
    "isStrided": "mlir.is_strided({0})",
    "isIdentity": "mlir.is_identity_layout({0})",
    "isOpaque": "mlir.is_opaque_struct({0})",
    "isNegative": "mlir.is_negative({0})",
    "isNonNegative": "(mlir.sign_extended({0}) >= 0)",
    "isStrictlyPositive": "(mlir.sign_extended({0}) > 0)",
    "isZero": "({0} == 0)",
    "isOne": "(mlir.zero_extended({0}) == 1)",
    "isAllOnes": "(mlir.sign_extended({0}) == -1)",
    **{
        f"{sign}{name}": f"(mlir.{read}({{0}}) {operator} mlir.{read}({{1}}))"
        for sign, read in (("s", "sign_extended"), ("u", "zero_extended"))
        for name, operator in (("lt", "<"), ("le", "<="), ("gt", ">"), ("ge", ">="))
    },
    "isPowerOf2": "mlir.is_power_of_two({0})",
    "eq": "(mlir.zero_extended({0}) == mlir.zero_extended({1}))",
    "empty": "(mlir.size({0}) == 0)",
    "has_value": "({0} is not None)",
    "hasOneUse": "mlir.has_one_use({0})",
    "use_empty": "mlir.is_unused({0})",
    "isSplat": "mlir.is_splat({0})",
    "hasAttr": "(mlir.attribute_of({0}, {1}) is not None)",
    "hasOneBlock": "(mlir.size({0}) == 1)",
}

METHODS = {
    "getType": "mlir.type_of({0})",
    "getTypes": "mlir.types_of({0})",
    "getTypeID": "mlir.type_id({0})",
    "getElementType": "mlir.element_type({0})",
    "getShape": "mlir.shape({0})",
    "getRank": "mlir.rank({0})",
    "getDimSize": "mlir.shape({0})[{1}]",
    "getNumElements": "mlir.element_count({0})",
    "getNumDynamicDims": "mlir.shape({0}).count(mlir.DYNAMIC)",
    "getScalableDims": "mlir.scalable_dims({0})",
    "getWidth": "mlir.bit_width({0})",
    "getIntOrFloatBitWidth": "mlir.bit_width({0})",
    "getElementTypeBitWidth": "mlir.bit_width(mlir.element_type({0}))",
    "getEncoding": 'mlir.parameter({0}, "encoding")',
    "getLayout": 'mlir.parameter({0}, "layout")',
    "getMemorySpace": 'mlir.parameter({0}, "memorySpace")',
    "getMemorySpaceAsInt": "mlir.memory_space_number({0})",
    "getAddressSpace": 'mlir.parameter({0}, "addressSpace")',
    "getBody": 'mlir.parameter({0}, "body")',
    "getInputs": 'mlir.parameter({0}, "inputs")',
    "getResults": "mlir.results({0})",
    "getResult": "mlir.results({0})[{1}]",
    "getNumResults": "mlir.size(mlir.results({0}))",
    "getResultTypes": "mlir.types_of(mlir.results({0}))",
    "getOperands": "tuple({0}.operands)",
    "getOperand": "{0}.operands[{1}]",
    "getNumOperands": "mlir.size({0}.operands)",
    "getOperandTypes": "mlir.types_of({0}.operands)",
    "getParentOp": "{0}.parent_op()",
    "getDefiningOp": "mlir.defining_op({0})",
    "getOwner": "mlir.defining_op({0})",
    "getLoc": "mlir.location_of({0})",
    "getAttr": "mlir.attribute_of({0}, {1})",
    "getSplatValue": "mlir.splat_value({0})",
    "getOperation": "{0}",
    "getValue": "mlir.value_of({0})",
    "getInt": "mlir.sign_extended({0})",
    "getSInt": "mlir.sign_extended({0})",
    "getUInt": "mlir.zero_extended({0})",
    "getValueAsDouble": "mlir.value_of({0})",
    "asArrayRef": "mlir.elements({0})",
    "getValues": "mlir.elements({0})",
    "getSExtValue": "mlir.sign_extended({0})",
    "getBitWidth": "mlir.width_of({0})",
    "convertToDouble": "{0}",
    "convertToFloat": "{0}",
    "getZExtValue": "mlir.zero_extended({0})",
    "value": "{0}",
    "str": "{0}",
    "size": "mlir.size({0})",
    "front": "mlir.elements({0})[0]",
    "back": "mlir.elements({0})[-1]",
    "drop_front": "mlir.drop_front({*})",
    "drop_back": "mlir.drop_back({*})",
    "clone": "mlir.clone({*})",
    "cloneWith": "mlir.clone({*})",
    "setShape": "mlir.clone({*})",
    "setElementType": "mlir.clone({*})",
    "setDim": "mlir.with_dimension({*})",
    "dropDim": "mlir.without_dimension({*})",
    "scaleElementBitwidth": "mlir.scale_element_width({*})",
}

FUNCTION_TESTS = {
    "equal_to": "mlir.equal({0}, {1})",
    "equal": "(mlir.elements({0}) == mlir.elements({1}))",
    "is_contained": "mlir.contains({0}, {1})",
    "is_sorted": "mlir.is_sorted({0})",
    "all_equal": "mlir.all_equal({0})",
    "isPowerOf2_32": "mlir.is_power_of_two(mlir.uint32({0}))",
    "isPowerOf2_64": "mlir.is_power_of_two(mlir.uint64({0}))",
    "hasNItems": "(mlir.size({0}) == {1})",
    "hasNItemsOrMore": "(mlir.size({0}) >= {1})",
    "hasNItemsOrLess": "(mlir.size({0}) <= {1})",
    "hasSingleElement": "(mlir.size({0}) == 1)",
    "bitEnumContainsAny": "({0} & {1} != 0)",
    "bitEnumContainsAll": "({0} & {1} == {1})",
    "matchPattern": "mlir.matches({0}, {1})",
    "succeeded": "{0}",
    "failed": "(not {0})",
    "verifyCompatibleShape": "mlir.compatible_shapes({0}, {1})",
    "ShapedType::isDynamic": "({0} == mlir.DYNAMIC)",
    "ShapedType::isStatic": "({0} != mlir.DYNAMIC)",
    "isStrided": "mlir.is_strided({0})",
    "LLVM::isCompatibleType": "llvm_types.is_compatible({0})",
    "LLVM::isCompatibleOuterType": "llvm_types.is_compatible_outer({0})",
    "LLVM::isCompatibleVectorType": "llvm_types.is_vector({0})",
    "LLVM::isCompatibleFloatingPointType": "llvm_types.is_float({0})",
    "LLVM::isLoadableType": "llvm_types.is_loadable({0})",
    "isScalableVectorType": "any(mlir.scalable_dims({0}))",
}

# Methods of a builder are here too, since the builder is dropped.
FUNCTIONS = {
    **{name: f'"{name}"' for name in _MATCHERS},
    "getElementTypeOrSelf": "mlir.element_type_or_self({0})",
    "getI1SameShape": "mlir.i1_same_shape({0})",
    "getVectorNumElements": "mlir.element_count({0})",
    "APInt": "mlir.APInt({1}, {0})",
    "min": "mlir.minimum({0}, {1})",
    "max": "mlir.maximum({0}, {1})",
    **{f"{name}::get": f"builtin.{name}()" for name in _PARAMETERLESS},
    **{f"get{k}Type": f"builtin.{name}()" for k, name in _FLOATS.items()},
    **{f"getI{n}Type": f"mlir.integer_type({n})" for n in (1, 2, 4, 8, 16, 32, 64)},
    "getIndexType": "mlir.INDEX",
    "IndexType::get": "mlir.INDEX",
    "getNoneType": "builtin.NoneType()",
    "getIntegerType": "mlir.integer_type({*})",
    "IntegerType::get": "mlir.integer_type({*})",
    "VectorType::get": "mlir.vector_type({*})",
    "RankedTensorType::get": "mlir.tensor_type({*})",
    "UnrankedTensorType::get": "builtin.UnrankedTensorType({0})",
    "MemRefType::get": "builtin.MemRefType({1}, {0})",
    "ComplexType::get": "builtin.ComplexType({0})",
    "FunctionType::get": "builtin.FunctionType.from_lists({0}, {1})",
    "LLVMStructType::getLiteral": 'rt.make("!llvm.struct", {0})',
    "getUnitAttr": "builtin.UnitAttr()",
    "getBoolAttr": "mlir.integer_attr(builtin.i1, {0})",
    "BoolAttr::get": "mlir.integer_attr(builtin.i1, {0})",
    "getIntegerAttr": "mlir.integer_attr({0}, {1})",
    "IntegerAttr::get": "mlir.integer_attr({0}, {1})",
    "getIndexAttr": "mlir.integer_attr(mlir.INDEX, {0})",
    **{
        f"getI{n}IntegerAttr": f"mlir.integer_attr(builtin.i{n}, {{0}})"
        for n in (8, 16, 32, 64)
    },
    "getFloatAttr": "mlir.float_attr({0}, {1})",
    "FloatAttr::get": "mlir.float_attr({0}, {1})",
    "getStringAttr": "mlir.string_attr({0})",
    "StringAttr::get": "mlir.string_attr({0})",
    "SymbolRefAttr::get": "builtin.SymbolRefAttr({0})",
    "FlatSymbolRefAttr::get": "builtin.SymbolRefAttr({0})",
    "TypeAttr::get": "{0}",
    "AffineMapAttr::get": "builtin.AffineMapAttr({0})",
    "IntegerSetAttr::get": "builtin.AffineSetAttr({0})",
    "getArrayAttr": "builtin.ArrayAttr({0})",
    "ArrayAttr::get": "builtin.ArrayAttr({0})",
    "getTypeArrayAttr": "builtin.ArrayAttr({0})",
    "getDictionaryAttr": "builtin.DictionaryAttr(dict({0}))",
    "getStrArrayAttr": "builtin.ArrayAttr(map(mlir.string_attr, {0}))",
    "getAffineMapArrayAttr": "builtin.ArrayAttr(map(builtin.AffineMapAttr, {0}))",
    "getBoolArrayAttr": "mlir.number_array(builtin.i1, {0})",
    "getIndexArrayAttr": "mlir.number_array(mlir.INDEX, {0})",
    **{
        f"get{t.upper()}ArrayAttr": f"mlir.number_array(builtin.{t}, {{0}})"
        for t in ("i32", "i64", "f32", "f64")
    },
    **{f"get{k}": f"mlir.dense_array({t}, {{0}})" for k, t in DENSE_ARRAYS.items()},
    **{f"{k}::get": f"mlir.dense_array({t}, {{0}})" for k, t in DENSE_ARRAYS.items()},
    "DenseElementsAttr::get": "mlir.dense_elements({0}, {1})",
    "DenseIntElementsAttr::get": "mlir.dense_elements({0}, {1})",
}
