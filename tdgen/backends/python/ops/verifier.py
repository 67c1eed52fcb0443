"""An op's `verify_`, in MLIR's order of checks, and the methods that hooks supply."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from tdgen.backends.meanings import trait_table
from tdgen.backends.meanings.trait_table import Stage
from tdgen.backends.python.ops.context import OpContext
from tdgen.backends.python.ops.op_views import (
    Check,
    CheckByCall,
    CheckExactTypes,
    CheckFields,
    CheckInferredTypes,
    CheckPredicate,
    HookMethod,
    Parameter,
)
from tdgen.backends.shared.imports import Code
from tdgen.backends.shared.names import HOOK_METHODS
from tdgen.cpp.python import TRUE, Expression, quote
from tdgen.cpp.scope import Untranslatable, Variables
from tdgen.cpp.translate import Translator
from tdgen.hooks import HookKind
from tdgen.ods.fields import cpp_path
from tdgen.ods.inference import solve
from tdgen.ods.model import Attribute, NativeTrait, PredicateTrait

_HOOK_STAGES: dict[HookKind, Stage] = {
    "verifier": "op",
    "region_verifier": "regions",
    "symbol_uses": "symbols",
}
_PARAMETERS = {
    "symbol_uses": [Parameter("symbols", Code("Any"))],
    "fold": [Parameter("constants", Code("Sequence[rt.Attribute | None]"))],
    "argument_names": [Parameter("region", Code("rt.Body"))],
}


def verification(context: OpContext) -> tuple[list[Check], list[HookMethod]]:
    """The checks of `verify_`, which are none if only the fields need any; and the methods."""
    op, gaps = context.op, context.gaps
    for name, field in context.fields.items():
        missing = (
            context.kind(field).missing
            if isinstance(field, Attribute)
            else context.table.check(field.constraint).missing
        )
        gaps.untranslated("verification", f"the constraint on '{name}'", missing)
    checks: list[Check] = [*_predicates(context)]
    blocks = (*op.regions, *op.successors)
    if any(context.table.check(member.constraint).code for member in blocks):
        checks.append(CheckFields("blocks"))
    of_traits = _traits(context)
    checks += of_traits["op"]
    if hook := context.hook("verifier", op.name):
        checks.append(CheckByCall(hook))
    elif op.has_verifier and not context.hook("region_verifier", op.name):
        gaps.add("verification", "its verifier is written in C++", op.name, "verifier")
    checks += _inferred_types(context)
    if structure := of_traits["structure"]:
        checks = [CheckFields("counts"), *structure, CheckFields("fields"), *checks]
    elif checks:
        checks = [CheckFields("fields"), *checks]
    return checks, _hook_methods(context, of_traits)


def _hook_methods(
    context: OpContext, of_traits: Mapping[Stage, list[Check]]
) -> list[HookMethod]:
    op, methods = context.op, []
    for kind, name in HOOK_METHODS.items():
        parameters, hook = _PARAMETERS.get(kind, []), context.hook(kind, op.name)
        if kind in _HOOK_STAGES:
            checks = [*of_traits[_HOOK_STAGES[kind]]]
            if hook:
                checks.append(CheckByCall(hook, [Code(p.name) for p in parameters]))
            if checks:
                methods.append(HookMethod(name, parameters, Code("None"), checks, None))
            continue
        if kind == "result_names" and not hook and names_results(context):
            hook = Code("rt.result_field_names")
        if hook:
            methods.append(HookMethod(name, parameters, Code("Any"), (), hook))
    closers = (op.name, "SymbolUserOpInterface")
    if op.trait(closers[1]) and not any(
        context.hook("symbol_uses", name) for name in closers
    ):
        what = "its symbol uses are verified in C++"
        context.gaps.add("verification", what, op.name, "symbol_uses")
    return methods


def names_results(context: OpContext) -> bool:
    """Whether mlir-tblgen would print the results under their `.td` names."""
    op = context.op
    return (
        len(op.results) > 1
        and any(result.is_named for result in op.results)
        and not op.trait("OpAsmOpInterface")
    )


def _predicates(context: OpContext) -> Iterator[Check]:
    for trait in context.op.traits:
        if isinstance(trait, PredicateTrait):
            translator = Translator(context.symbols)
            test = translator.predicate(trait.predicate, context.variables)
            context.gaps.untranslated(
                "verification", f"the check that {trait.summary}", translator.missing
            )
            if test != TRUE:
                yield CheckPredicate(trait.summary, Code(test.code))


def _traits(context: OpContext) -> Mapping[Stage, list[Check]]:
    op, symbols = context.op, context.symbols
    found: dict[Stage, list[Check]] = defaultdict(list)

    def add(stage: Stage, function: Code, arguments: Iterable[str]) -> None:
        subjects = ["symbols"] if stage == "symbols" else []
        found[stage].append(
            CheckByCall(function, [*map(Code, (*subjects, *arguments))])
        )

    for trait in op.traits:
        if not isinstance(trait, NativeTrait):
            continue
        hooks = {
            stage: hook
            for kind, stage in _HOOK_STAGES.items()
            if (hook := context.hook(kind, trait.name))
        }
        if trait.name == "InferTypeOpInterface" and (
            hook := _translated_inference(context)
        ):
            add("regions", hook, ())
        for stage, hook in hooks.items():
            add(stage, hook, map(quote, trait.arguments))
        if hooks:
            continue
        meaning = trait_table.meaning_of(trait, op)
        is_known = meaning is not None
        for check in meaning.checks if meaning else ():
            if (given := check.arguments(op, trait, symbols)) is None:
                is_known = False
            else:
                add(check.stage, Code(f"rt.{check.function}"), given)
        if (
            not is_known
            and symbols.translation
            and (own := symbols.translation.trait(op, trait)) is not None
        ):
            for kind, name in own:
                add(_HOOK_STAGES[kind], Code(str(context.hook(kind, name))), ())
        elif not is_known:
            noun = "interface" if trait.is_interface else "trait"
            what = f"the {noun} {trait.name} is written in C++"
            context.gaps.add("verification", what, trait.name, "verifier")
    return found


def _translated_inference(context: OpContext) -> Code | None:
    return context.hook("region_verifier", f"{context.op.name}/InferTypeOpInterface")


def _inferred_types(context: OpContext) -> Iterator[Check]:
    op = context.op
    if _translated_inference(context):
        return
    is_declared = op.trait("InferTypeOpInterface")
    if context.result_hook and is_declared:
        yield CheckInferredTypes(context.result_hook)
    elif op.exact_results:
        yield from _exact_types(context)
    elif is_declared:
        # Where rules settle the types, the checks that the rules come from cover them.
        known = [field.name for field in op.arguments]
        if solve(context.rules, known, [member.name for member in op.results])[1]:
            what = "its result types are inferred in C++"
            context.gaps.add("verification", what, op.name, "result_types")


def _exact_types(context: OpContext) -> Iterator[Check]:
    types: dict[str, str] = {}
    for rule in context.op.exact_results:
        placeholders = {}
        if field := context.fields.get(rule.source):
            code = f"self.{context.names[rule.source]}"
            is_single = not isinstance(field, Attribute) and field.arity == "single"
            code = f"{code}.type" if is_single else f"mlir.type_of({code})"
            cpp_class = cpp_path(field.constraint.cpp_type)
            placeholders["_self"] = Expression(
                types.get(rule.source, code), cpp_class=cpp_class
            )
        try:
            translator = Translator(context.symbols)
            found = translator.expression(rule.code, Variables(placeholders))
        except Untranslatable as failure:
            where = f"the type of '{rule.target}'"
            context.gaps.untranslated("verification", where, [failure.name])
            return
        types[rule.target] = found.code
    yield CheckExactTypes([Code(types[result.name]) for result in context.op.results])


def xdsl_traits(context: OpContext) -> list[Code]:
    op, symbols = context.op, context.symbols
    has_effects_hook = symbols.has_hook("effects", op.name)
    found = trait_table.xdsl_traits(op, has_effects_hook)
    if has_effects_hook:
        found.append("rt.HookEffects()")
    if symbols.has_hook("canonicalizer", op.name):
        found.append("rt.Canonicalizer(HOOKS)")
    elif op.has_folder and not symbols.has_hook("fold", op.name):
        context.gaps.add("folding", "its folds are written in C++", op.name, "fold")
    return [Code(trait) for trait in found]
