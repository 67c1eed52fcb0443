"""An op's `verify_`, in MLIR's order of checks, and the methods that hooks supply."""

from tdgen.backends.python import code, trait_table
from tdgen.backends.python.op_context import HOOK_METHODS, OpContext
from tdgen.backends.python.trait_table import Stage
from tdgen.backends.python.views import MethodView
from tdgen.cpp.python import TRUE, quote
from tdgen.cpp.translate import Translator
from tdgen.hooks import HookKind
from tdgen.ods.inference import solve
from tdgen.ods.model import NativeTrait, PredicateTrait

_HOOK_STAGES: dict[HookKind, Stage] = {
    "verifier": "op",
    "region_verifier": "regions",
    "symbol_uses": "symbols",
}
_SIGNATURES = {
    "region_verifier": ("(self) -> None", ""),
    "symbol_uses": ("(self, symbols: Any) -> None", ", symbols"),
    "fold": ("(self, constants: Sequence[rt.Attribute | None]) -> Any", ", constants"),
    "result_names": ("(self) -> Any", ""),
    "argument_names": ("(self, region: rt.Body) -> Any", ", region"),
    "effects": ("(self) -> Any", ""),
}


def verifier(context: OpContext) -> list[str]:
    op, gaps = context.op, context.gaps
    lines = _traits(context, "structure")
    if op.attributes:
        lines.append("check.attributes()")
    for attribute in op.attributes:
        where = f"the constraint on '{attribute.name}'"
        gaps.untranslated("verification", where, context.kind(attribute).missing)
    lines += _members(context, "type")
    for predicate in op.traits:
        if isinstance(predicate, PredicateTrait):
            lines += _predicate(context, predicate)
    lines += _members(context, "member")
    lines += _traits(context, "op")
    if hook := context.symbols.hook_of("verifier", op.name):
        lines.append(f"{hook}(self)")
    elif op.has_verifier and not context.symbols.has_hook("region_verifier", op.name):
        gaps.add("verification", "its verifier is written in C++", op.name, "verifier")
    if op.trait("InferTypeOpInterface"):
        lines += _inferred_types(context)
    uses_check = any(line.startswith("check.") for line in lines)
    return ["check = " * uses_check + "rt.OpVerifier(self)", *lines]


def hook_methods(context: OpContext) -> list[MethodView]:
    op, symbols, methods = context.op, context.symbols, []
    for kind, name in HOOK_METHODS.items():
        signature, arguments = _SIGNATURES[kind]
        body = _traits(context, _HOOK_STAGES[kind]) if kind in _HOOK_STAGES else []
        if hook := symbols.hook_of(kind, op.name):
            body.append(
                f"{'return ' * (kind not in _HOOK_STAGES)}{hook}(self{arguments})"
            )
        if body:
            methods.append(MethodView([f"def {name}{signature}:"], body))
    closers = (op.name, "SymbolUserOpInterface")
    if op.trait(closers[1]) and not any(
        symbols.has_hook("symbol_uses", name) for name in closers
    ):
        what = "its symbol uses are verified in C++"
        context.gaps.add("verification", what, op.name, "symbol_uses")
    return methods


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


def _traits(context: OpContext, stage: Stage) -> list[str]:
    op, symbols, lines = context.op, context.symbols, []
    subjects = ["self", "symbols"] if stage == "symbols" else ["self"]
    for trait in op.traits:
        if not isinstance(trait, NativeTrait):
            continue
        hooks = {
            s: hook
            for k, s in _HOOK_STAGES.items()
            if (hook := symbols.hook_of(k, trait.name))
        }
        if hooks:
            if stage in hooks:
                arguments = [*subjects, *code.quoted(trait.arguments)]
                lines += code.call(hooks[stage], arguments, code.METHOD_BODY)
            continue
        meaning = trait_table.meaning_of(trait)
        calls = [
            (check, check.arguments(op, trait, symbols))
            for check in (meaning.checks if meaning else ())
        ]
        if meaning is None or any(given is None for _, given in calls):
            what = f"the {'interface' if trait.is_interface else 'trait'} {trait.name} is written in C++"
            context.gaps.add("verification", what, trait.name, "verifier")
        for check, given in calls:
            if check.stage == stage and given is not None:
                lines += code.call(
                    f"rt.{check.function}", [*subjects, *given], code.METHOD_BODY
                )
    return lines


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


def xdsl_traits(context: OpContext) -> list[str]:
    op, symbols = context.op, context.symbols
    found = trait_table.xdsl_traits(op)
    if symbols.has_hook("effects", op.name):
        found.append("rt.HookEffects()")
    if symbols.has_hook("canonicalizer", op.name):
        found.append("rt.Canonicalizer(HOOKS)")
    elif op.has_folder and not symbols.has_hook("fold", op.name):
        context.gaps.add(
            "folding", "its folds are written in C++", op.name, "canonicalizer"
        )
    return found
