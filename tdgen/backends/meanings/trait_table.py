"""What each of MLIR's C++ traits and interfaces means for a generated op."""

import re
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from tdgen.backends.meanings.package_symbols import PackageSymbols
from tdgen.cpp.methods import method_texts
from tdgen.cpp.python import quote
from tdgen.ods.fields import cpp_path
from tdgen.ods.model import Attribute, NativeTrait, Op

# In MLIR's order: before the checks of the op's own definition, after them, after the
# nested ops have passed, and once symbol tables can be trusted.
Stage = Literal["structure", "op", "regions", "symbols"]
# Python for the arguments that follow the op; None if they cannot be worked out.
Arguments = Callable[[Op, NativeTrait, PackageSymbols], Sequence[str] | None]


class Check(NamedTuple):
    """A call of `function(op, *arguments)`; at "symbols" the tables follow the op."""

    # Its path under `tdgen.runtime`, such as `checks.elementwise`.
    function: str
    stage: Stage = "op"
    arguments: Arguments = lambda op, trait, symbols: ()


class Meaning(NamedTuple):
    checks: tuple[Check, ...] = ()
    # Python for the trait that xDSL's passes look for.
    xdsl_trait: str = ""


CHECKS_NOTHING = Meaning()

_FUNCTION_TYPE = (("mlir", "FunctionType"), ("FunctionType",))
_REGION_KIND = re.compile(r"\{\s*return\s+[\w:]*RegionKind::(\w+)\s*;\s*\}")
_FALSE = re.compile(r"\{\s*return\s+false\s*;\s*\}")
_ANY_REGIONS = "rt.UnknownRegions()"
# The usual ways in which `isDeclaration` says that the op has no body.
_HAS_NO_BODY = re.compile(
    r"\{\s*return\s+(isExternal\(\)|(getBody|getRegion|getFunctionBody)\(\)\.empty\(\))"
    r"\s*;\s*\}"
)


def op_arguments(trait: NativeTrait, symbols: PackageSymbols) -> list[str]:
    """The names of the ops that a trait is applied to; none if any is not in sight."""
    found = [symbols.symbol(cpp_path(argument)) for argument in trait.arguments]
    return [name for name in found if name] if all(found) else []


def _op_names(op: Op, trait: NativeTrait, symbols: PackageSymbols) -> list[str] | None:
    return [quote(name) for name in op_arguments(trait, symbols)] or None


def _may_be_empty(op: Op, trait: NativeTrait, symbols: PackageSymbols) -> list[str]:
    return ["may_be_empty=True"] if op.trait("NoTerminator") else []


def _symbol_options(op: Op, trait: NativeTrait, symbols: PackageSymbols) -> list[str]:
    options = ["optional=True"] * _is_optional_symbol(op)
    if _is_declaration_without_body(op):
        return [*options, "is_declaration=not self.regions[0].blocks"]
    return options


def _is_declaration_without_body(op: Op) -> bool:
    texts = method_texts(op.declarations + op.definitions, "isDeclaration")
    return bool(op.regions) and any(_HAS_NO_BODY.fullmatch(t.body) for t in texts)


def _is_optional_symbol(op: Op) -> bool:
    if op.declares("isOptionalSymbol"):
        texts = method_texts(op.declarations + op.definitions, "isOptionalSymbol")
        return not any(_FALSE.fullmatch(text.body) for text in texts)
    return any(a.name == "sym_name" and a.optional for a in op.attributes)


def _region_trait(op: Op) -> str:
    """What `getRegionKind` says, unless a trait supplies that method."""
    if op.trait("HasOnlyGraphRegion"):
        return ""
    texts = method_texts(op.declarations + op.definitions, "getRegionKind")
    kinds = (_REGION_KIND.fullmatch(text.body) for text in texts)
    return {"Graph": "rt.GraphRegions()", "SSACFG": ""}.get(
        next((kind[1] for kind in kinds if kind), ""), _ANY_REGIONS
    )


def _has_builtin_signature(op: Op) -> bool:
    """Whether `FunctionOpInterface` checks the op by its default methods alone."""
    type_ = op.fields.get("function_type")
    return (
        isinstance(type_, Attribute)
        and cpp_path(type_.constraint.return_type) in _FUNCTION_TYPE
        and not any(map(op.declares, ("verifyBody", "verifyType")))
    )


def _checked(function: str, xdsl_trait: str = "") -> Meaning:
    return _marked(xdsl_trait)._replace(checks=(Check(f"checks.{function}"),))


def _marked(xdsl_trait: str) -> Meaning:
    return Meaning((), xdsl_trait and f"rt.xdsl_traits.{xdsl_trait}()")


MEANINGS = {
    "HasParent": Meaning((Check("checks.has_parent", "structure", _op_names),)),
    "HasAncestor": Meaning((Check("checks.has_ancestor", "structure", _op_names),)),
    "SingleBlock": Meaning((Check("checks.single_block", "structure", _may_be_empty),)),
    "SingleBlockImplicitTerminator": Meaning(
        (Check("checks.implicit_terminator", "regions", _op_names),)
    ),
    "SymbolOpInterface": Meaning((Check("checks.symbol", "op", _symbol_options),)),
    "FunctionOpInterface": Meaning((Check("functions.verify_function"),)),
    "AtMostOneChildOf": Meaning(
        (Check("checks.at_most_one_child_of", "op", _op_names),)
    ),
    "WeightedBranchOpInterface": Meaning((Check("branches.verify_branch_weights"),)),
    "WeightedRegionBranchOpInterface": Meaning(
        (Check("branches.verify_region_weights"),)
    ),
    "DereferenceableOpInterface": _checked("dereferenceable"),
    "SameTypeOperands": _checked("same_type_operands"),
    "SameOperandsAndResultType": _checked("same_operands_and_result_type"),
    "SameOperandsShape": _checked("same_operands_shape"),
    "SameOperandsAndResultShape": _checked("same_operands_and_result_shape"),
    "SameOperandsElementType": _checked("same_operands_element_type"),
    "SameOperandsAndResultElementType": _checked(
        "same_operands_and_result_element_type"
    ),
    "SameOperandsAndResultRank": _checked("same_operands_and_result_rank"),
    "Elementwise": _checked("elementwise"),
    "ResultsBroadcastableShape": _checked("broadcastable_shapes"),
    "OperandsAreFloatLike": _checked("float_operands"),
    "OperandsAreSignlessIntegerLike": _checked("integer_operands"),
    "ResultsAreBoolLike": _checked("bool_results"),
    "ResultsAreFloatLike": _checked("float_results"),
    "ResultsAreSignlessIntegerLike": _checked("integer_results"),
    "NoRegionArguments": _checked("no_region_arguments"),
    "AliasAnalysisOpInterface": _checked("alias_analysis"),
    "AccessGroupOpInterface": _checked("access_groups"),
    "IsTerminator": _checked("is_terminator", "IsTerminator"),
    "IsIsolatedFromAbove": _checked("isolated_from_above", "IsolatedFromAbove"),
    "SymbolTable": _checked("symbol_table", "SymbolTable"),
    "NoTerminator": _marked("NoTerminator"),
    "IsCommutative": _marked("Commutative"),
    "ReturnLike": _marked("ReturnLike"),
    "ConstantLike": _marked("ConstantLike"),
    "HasRecursiveMemoryEffects": _marked("RecursiveMemoryEffect"),
    "AlwaysSpeculatableImplTrait": _marked("AlwaysSpeculatable"),
    "RecursivelySpeculatableImplTrait": _marked("RecursivelySpeculatable"),
    "HasOnlyGraphRegion": Meaning((), "rt.GraphRegions()"),
    # The op's own hooks stand for these two: `result_types` and `symbol_uses`.
    "InferTypeOpInterface": CHECKS_NOTHING,
    "SymbolUserOpInterface": CHECKS_NOTHING,
    # These verify nothing at run time, or nothing beyond the counts.
    **dict.fromkeys(
        [
            "AffineScope",
            "AttrSizedOperandSegments",
            "AttrSizedResultSegments",
            "AutomaticAllocationScope",
            "ConstantExprOpTrait",
            "DistinctObjectsTrait",
            "FirstAttrDerivedResultType",
            "FunctionalStyleTransformOpTrait",
            "HasDefaultDLTIDataLayout",
            "HasParallelRegion",
            "InferShapedTypeOpAdaptor",
            "InferTensorType",
            "InferTypeOpAdaptor",
            "IsIdempotent",
            "IsInvolution",
            "MemRefsNormalizable",
            "RegionBranchTerminatorOpInterface",
            "ReportTrackingListenerFailuresOpTrait",
            "SameVariadicOperandSize",
            "SameVariadicResultSize",
            "Scalarizable",
            "SignedOp",
            "Tensorizable",
            "TosaElementwiseOperator",
            "TransformEachOpTrait",
            "UnsignedOp",
            "UsableInSpecConstantOp",
            "Vectorizable",
        ],
        CHECKS_NOTHING,
    ),
}


def leaves_no_mark(name: str) -> bool:
    """Whether a trait is only checked, so that an op cannot be asked if it has it."""
    meaning = MEANINGS.get(name, CHECKS_NOTHING)
    is_checked = bool(meaning.checks) and not meaning.xdsl_trait
    return is_checked and not name.endswith("Interface") or name.startswith("AttrSized")


class Use(NamedTuple):
    """The method by which MLIR verifies a type or attribute where it is used."""

    method: str
    passes_by_default: bool
    # Whether tdgen-opt offers it what uses it. If not, its own verifier has to do.
    has_user: bool = False


VERIFIED_IN_USE = {
    "MemRefLayoutAttrInterface": Use("verifyLayout", False, True),
    "VerifiableTensorEncoding": Use("verifyEncoding", False, True),
    "SymbolUserAttrInterface": Use("verifySymbolUses", False, True),
    "TargetAttrVerifyInterface": Use("verifyTarget", False),
    "DataLayoutTypeInterface": Use("verifyEntries", True),
    "DataLayoutEntryInterface": Use("verifyEntry", True),
    "DataLayoutSpecInterface": Use("verifySpec", False),
    "TargetDeviceSpecInterface": Use("verifyEntry", True),
    "TargetSystemSpecInterface": Use("verifySpec", False),
}

# A check that cannot be made, beside those that can.
_UNKNOWN = Check("", arguments=lambda op, trait, symbols: None)


def _is_mlirs(trait: NativeTrait) -> bool:
    """A trait in another project's namespace only shares its name with MLIR's."""
    return trait.path[:-1][:1] in ((), ("mlir",))


def meaning_of(trait: NativeTrait, op: Op | None = None) -> Meaning | None:
    """None if only its C++ knows what it checks."""
    if op and trait.name == "RegionKindInterface" and _region_trait(op) == _ANY_REGIONS:
        return None
    meaning = MEANINGS.get(trait.name) if _is_mlirs(trait) else None
    if meaning is None:
        return CHECKS_NOTHING if trait.is_interface and not trait.verifies else None
    if op and trait.name == "FunctionOpInterface" and not _has_builtin_signature(op):
        return None
    is_symbol = trait.name == "SymbolOpInterface"
    if (
        op
        and is_symbol
        and op.declares("isDeclaration")
        and not _is_declaration_without_body(op)
    ):
        return meaning._replace(checks=(*meaning.checks, _UNKNOWN))
    return meaning


def xdsl_traits(op: Op, has_effects_hook: bool) -> list[str]:
    """Python for the xDSL traits that follow from the op's definition."""
    natives = [t.name for t in op.traits if isinstance(t, NativeTrait) and _is_mlirs(t)]
    found = [MEANINGS[name].xdsl_trait for name in natives if name in MEANINGS]
    if "MemoryEffectOpInterface" in natives and op.effects is None:
        # Its own effects are in C++, so those of its regions are not all.
        recursive = MEANINGS["HasRecursiveMemoryEffects"].xdsl_trait
        found = [trait for trait in found if has_effects_hook or trait != recursive]
    if "RegionKindInterface" in natives:
        found.append(_region_trait(op))
    if "SymbolOpInterface" in natives:
        found.append(
            "rt.OptionalSymbol()"
            if _is_optional_symbol(op)
            else "rt.xdsl_traits.SymbolOpInterface()"
        )
    always = MEANINGS["AlwaysSpeculatableImplTrait"].xdsl_trait
    if op.effects:
        pairs = (
            f"({quote(effect.kind)}, {quote(effect.target)})" for effect in op.effects
        )
        found.append(f"rt.Effects({', '.join(pairs)})")
    elif op.effects is not None and "HasRecursiveMemoryEffects" not in natives:
        found.append(
            "rt.xdsl_traits.Pure()"
            if always in found
            else "rt.xdsl_traits.NoMemoryEffect()"
        )
        found = [trait for trait in found if trait != always]
    return list(filter(None, found))
