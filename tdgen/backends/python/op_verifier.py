"""An op's `verify_`, in MLIR's order of checks, and its xDSL traits."""

from typing import NamedTuple

from tdgen.backends.python import code
from tdgen.backends.python.op_context import OpContext
from tdgen.cpp.python import TRUE, quote
from tdgen.cpp.translate import Translator
from tdgen.ods.fields import cpp_path
from tdgen.ods.inference import solve
from tdgen.ods.model import NativeTrait, Op, PredicateTrait


class _Meaning(NamedTuple):
    check: str = ""
    xdsl_trait: str = ""


_MEANINGS = {
    "SameTypeOperands": _Meaning("same_type_operands"),
    "SameOperandsAndResultType": _Meaning("same_operands_and_result_type"),
    "SameOperandsShape": _Meaning("same_operands_shape"),
    "SameOperandsAndResultShape": _Meaning("same_operands_and_result_shape"),
    "SameOperandsElementType": _Meaning("same_operands_element_type"),
    "SameOperandsAndResultElementType": _Meaning(
        "same_operands_and_result_element_type"
    ),
    "SameOperandsAndResultRank": _Meaning("same_operands_and_result_rank"),
    "Elementwise": _Meaning("elementwise"),
    "ResultsBroadcastableShape": _Meaning("broadcastable_shapes"),
    "OperandsAreFloatLike": _Meaning("float_operands"),
    "OperandsAreSignlessIntegerLike": _Meaning("integer_operands"),
    "ResultsAreBoolLike": _Meaning("bool_results"),
    "ResultsAreFloatLike": _Meaning("float_results"),
    "ResultsAreSignlessIntegerLike": _Meaning("integer_results"),
    "NoRegionArguments": _Meaning("no_region_arguments"),
    "AliasAnalysisOpInterface": _Meaning("alias_analysis"),
    "AccessGroupOpInterface": _Meaning("access_groups"),
    "IsTerminator": _Meaning("is_terminator", "rt.xdsl_traits.IsTerminator()"),
    "IsIsolatedFromAbove": _Meaning(
        "isolated_from_above", "rt.xdsl_traits.IsolatedFromAbove()"
    ),
    "SymbolTable": _Meaning("symbol_table", "rt.xdsl_traits.SymbolTable()"),
    "NoTerminator": _Meaning("", "rt.xdsl_traits.NoTerminator()"),
    "IsCommutative": _Meaning("", "rt.xdsl_traits.Commutative()"),
    "ReturnLike": _Meaning("", "rt.xdsl_traits.ReturnLike()"),
    "ConstantLike": _Meaning("", "rt.xdsl_traits.ConstantLike()"),
    "HasRecursiveMemoryEffects": _Meaning("", "rt.xdsl_traits.RecursiveMemoryEffect()"),
    "AlwaysSpeculatableImplTrait": _Meaning("", "rt.xdsl_traits.AlwaysSpeculatable()"),
    "RecursivelySpeculatableImplTrait": _Meaning(
        "", "rt.xdsl_traits.RecursivelySpeculatable()"
    ),
    "HasOnlyGraphRegion": _Meaning("", "rt.GraphRegions()"),
    # These verify nothing at run time, or nothing beyond the counts.
    **dict.fromkeys(
        [
            "AffineScope",
            "AttrSizedOperandSegments",
            "AttrSizedResultSegments",
            "AutomaticAllocationScope",
            "FirstAttrDerivedResultType",
            "InferShapedTypeOpAdaptor",
            "InferTensorType",
            "InferTypeOpAdaptor",
            "IsIdempotent",
            "IsInvolution",
            "MemRefsNormalizable",
            "SameVariadicOperandSize",
            "SameVariadicResultSize",
            "Scalarizable",
            "Tensorizable",
            "Vectorizable",
        ],
        _Meaning(),
    ),
}
# MLIR checks these before anything that the op's own definition says.
_STRUCTURAL = ("HasParent", "SingleBlock", "SingleBlockImplicitTerminator")


def verifier(context: OpContext) -> list[str]:
    op, gaps = context.op, context.gaps
    natives = [trait for trait in op.traits if isinstance(trait, NativeTrait)]
    lines: list[str] = []
    for trait in natives:
        lines += _native(context, trait) if trait.name in _STRUCTURAL else []
    if op.attributes:
        lines.append("check.attributes()")
    for attribute in op.attributes:
        where = f"the constraint on '{attribute.name}'"
        gaps.untranslated("verification", where, context.kind(attribute).missing)
    lines += _members(context, "type")
    for predicate in op.traits:
        lines += (
            _predicate(context, predicate)
            if isinstance(predicate, PredicateTrait)
            else []
        )
    lines += _members(context, "member")
    for trait in natives:
        lines += _native(context, trait) if trait.name not in _STRUCTURAL else []
    if hook := context.symbols.hook_of("verifier", op.name):
        lines.append(f"{hook}(self)")
    elif op.has_verifier:
        gaps.add("verification", "its verifier is written in C++", op.name, "verifier")
    if op.trait("InferTypeOpInterface"):
        lines += _inferred_types(context)
    uses_check = any(line.startswith("check.") for line in lines)
    return ["check = " * uses_check + "rt.OpVerifier(self)", *lines]


def _members(context: OpContext, step: str) -> list[str]:
    op, lines = context.op, []
    for member in (
        (*op.operands, *op.results) if step == "type" else (*op.regions, *op.successors)
    ):
        check = context.table.check(member.constraint)
        context.gaps.untranslated(
            "verification", f"the constraint on '{member.name}'", check.missing
        )
        if check.code or member.arity in ("optional", "nested"):
            arguments = [quote(member.name), *filter(None, [check.code])]
            lines += code.call(f"check.{step}", arguments, code.METHOD_BODY)
    return lines


def _predicate(context: OpContext, trait: PredicateTrait) -> list[str]:
    translator = Translator(context.symbols)
    test = translator.predicate(trait.predicate, context.variables)
    context.gaps.untranslated(
        "verification", f"the check that {trait.summary}", translator.missing
    )
    if test == TRUE:
        return []
    return code.call(
        "check.that", [quote(trait.summary), f"lambda: {test.code}"], code.METHOD_BODY
    )


def _native(context: OpContext, trait: NativeTrait) -> list[str]:
    op, name = context.op, trait.name
    if hook := context.symbols.hook_of("verifier", name):
        return [f"{hook}({', '.join(['self', *code.quoted(trait.arguments)])})"]
    if name in _MEANINGS:
        check = _MEANINGS[name].check
        return [f"rt.checks.{check}(self)"] if check else []
    if name == "SingleBlock":
        return [
            f"rt.checks.single_block(self{', may_be_empty=True' * bool(op.trait('NoTerminator'))})"
        ]
    if name == "SymbolOpInterface":
        return [f"rt.checks.symbol(self{', optional=True' * _is_optional_symbol(op)})"]
    if name == "InferTypeOpInterface":
        return []
    if name in _STRUCTURAL and (ops := op_arguments(context, trait)):
        check = "has_parent" if name == "HasParent" else "implicit_terminator"
        return code.call(
            f"rt.checks.{check}", ["self", *code.quoted(ops)], code.METHOD_BODY
        )
    if trait.verifies or not trait.is_interface:
        what = f"the {'interface' if trait.is_interface else 'trait'} {name} is written in C++"
        context.gaps.add("verification", what, name, "verifier")
    return []


def op_arguments(context: OpContext, trait: NativeTrait) -> list[str]:
    """The names of the ops that a trait is applied to; none if any is not in sight."""
    found = [context.symbols.symbol(cpp_path(argument)) for argument in trait.arguments]
    return [name for name in found if name] if all(found) else []


def _inferred_types(context: OpContext) -> list[str]:
    op = context.op
    if context.result_hook:
        return [f"check.inferred({context.result_hook})"]
    known = [field.name for field in op.arguments]
    # Where rules settle the types, the checks that the rules come from cover them.
    if solve(context.rules, known, [member.name for member in op.results])[1]:
        context.gaps.add(
            "verification",
            "its result types are inferred in C++",
            op.name,
            "result_types",
        )
    return []


def _is_optional_symbol(op: Op) -> bool:
    return any(a.name == "sym_name" and a.optional for a in op.attributes)


def xdsl_traits(context: OpContext) -> list[str]:
    op = context.op
    natives = [trait.name for trait in op.traits if isinstance(trait, NativeTrait)]
    found = [_MEANINGS[name].xdsl_trait for name in natives if name in _MEANINGS]
    if "SymbolOpInterface" in natives:
        is_optional = _is_optional_symbol(op)
        found.append(
            "rt.OptionalSymbol()"
            if is_optional
            else "rt.xdsl_traits.SymbolOpInterface()"
        )
    always = _MEANINGS["AlwaysSpeculatableImplTrait"].xdsl_trait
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
    if context.symbols.has_hook("canonicalizer", op.name):
        found.append("rt.Canonicalizer(HOOKS)")
    elif op.has_folder:
        context.gaps.add(
            "folding", "its folds are written in C++", op.name, "canonicalizer"
        )
    return list(filter(None, found))
