"""The steps that make a rule's new ops and give the root's replacement."""

from collections.abc import Sequence

from tdgen.backends.patterns.native_ops import as_create
from tdgen.backends.patterns.rule_scope import Bound, RuleScope
from tdgen.backends.patterns.rule_symbols import OUTSIDE_CALL, field_code
from tdgen.backends.patterns.steps import Step
from tdgen.cpp.python import Expression, quote
from tdgen.cpp.scope import Untranslatable, Variables
from tdgen.cpp.translate import Translator
from tdgen.ods.fields import cpp_path
from tdgen.ods.inference import solve
from tdgen.ods.model import Attribute, Op
from tdgen.ods.pattern_tree import Call, Cpp, Create, Result, Several, Use

# An op with one of these finds its own type even where it replaces the root.
_SELF_TYPED = ("SameOperandsAndResultType", "FirstAttrDerivedResultType")


def rewrite_steps(scope: RuleScope) -> list[Step]:
    builder, rule = _Builder(scope), scope.rule
    for result in rule.auxiliary:
        builder.run(result)
    given = [builder.value(result, index) for index, result in rule.replacements]
    for result in rule.supplemental:
        builder.run(result)
    steps = builder.steps
    if scope.matched:
        steps.insert(0, Step("do", f"out.matched({', '.join(scope.matched)})"))
    return [*steps, Step("return", _list(given))]


def _list(values: Sequence[Expression]) -> str:
    return f"[{', '.join(value.code for value in values)}]"


class _Builder:
    def __init__(self, scope: RuleScope) -> None:
        self._scope = scope
        self.steps: list[Step] = []

    def run(self, result: Result) -> None:
        """A pattern whose value, if it has one, goes only by its name."""
        value = self.value(result)
        if "HOOKS(" in value.code:
            self.steps.append(Step("do", f"out.keep({value.code})"))

    def value(self, result: Result, replaces: int | None = None) -> Expression:
        """`replaces` is the index of the first of the root's results that it stands for."""
        match result:
            case Use():
                return self._scope.value(result)
            case Several(items):
                return Expression(_list([self.value(item) for item in items]))
            case Create():
                return self._create(result, replaces)
        return self._call(result)

    def _call(self, call: Call) -> Expression:
        scope = self._scope
        if not scope.hook(call.cpp) and (create := as_create(call, scope.symbols)):
            names = self._named(call.arguments)
            return self._create(create(names), None)
        arguments = [self.value(argument) for argument in call.arguments]
        subject = scope.value(call.subject) if call.subject else None
        location = self._location(call.location) or "out.location"
        value = scope.call(call.cpp, subject, arguments, location)
        if not call.bound:
            return value
        stem, count = call.bound.name, call.returns
        wanted = [stem] if count == 1 else [f"{stem}_{n}" for n in range(count)]
        variables = [scope.variable(name) for name in wanted]
        is_hooked = bool(OUTSIDE_CALL.search(value.code))
        code = f"out.keep({value.code})" if is_hooked else value.code
        self.steps.append(Step("let", code, ", ".join(variables), has_effect=is_hooked))
        values = (Expression(v, cpp_class=value.cpp_class) for v in variables)
        scope.bound[stem] = Bound(tuple(values))
        return scope.value(call.bound)

    def _named(self, results: Sequence[Result]) -> list[Use]:
        """Evaluate each pattern once, for C++ that mentions it several times."""
        uses = []
        for result in results:
            if not isinstance(result, Use):
                name = self._once(self.value(result), "value").code
                self._scope.bound[f" {name}"] = Bound((Expression(name),))
                result = Use(f" {name}")
            uses.append(result)
        return uses

    def _once(self, value: Expression, name: str) -> Expression:
        """A hook may make an op, so its call must not be repeated."""
        if not OUTSIDE_CALL.search(value.code):
            return value
        variable = self._scope.variable(name)
        self.steps.append(Step("let", f"out.keep({value.code})", variable))
        return Expression(variable, cpp_class=value.cpp_class)

    def _create(self, create: Create, replaces: int | None) -> Expression:
        op, scope = create.op, self._scope
        given = {
            field.name: self._once(self.value(argument), field.name)
            for field, argument in zip(op.arguments, create.arguments, strict=False)
        }
        attributes = [
            f"{quote(field.name)}: {given[field.name].code}"
            for field in op.attributes
            if field.name in given
        ]
        arguments = [
            quote(op.name),
            _list([given[operand.name] for operand in op.operands]),
            f"{{{', '.join(attributes)}}}",
            self._types(create, given, replaces),
            *filter(None, [self._location(create.location)]),
        ]
        variable = scope.op_variable(op, create.bound.name if create.bound else "")
        code = f"out.create({', '.join(arguments)})"
        self.steps.append(Step("let", code, variable, has_effect=True))
        name = create.bound.name if create.bound else f" {variable}"
        scope.bound[name] = scope.results(op, variable)
        return scope.value(create.bound or Use(name))

    def _types(
        self, create: Create, given: dict[str, Expression], replaces: int | None
    ) -> str:
        op, root = create.op, self._scope.rule.source.op
        if create.types is not None:
            return _list([self._type(entry) for entry in create.types])
        is_whole = create.bound is None or create.bound.index is None
        takes_roots = replaces is not None and is_whole
        infers = not takes_roots or any(map(op.trait, _SELF_TYPED))
        if infers and (inferred := self._inferred(op, given)) is not None:
            return inferred
        if takes_roots:
            assert replaces is not None
            replaced = root.results[replaces : replaces + len(op.results)]
            return _list(
                [
                    _type_of(field_code("op", root, r.name), r.arity != "single")
                    for r in replaced
                ]
            )
        if not (hook := self._scope.symbols.inference(op)):
            what = f"the result types of '{op.name}' are inferred in C++"
            self._scope.gaps.add("pattern", what, op.name, "result_types")
        return hook or "None"

    def _type(self, entry: Use | Call) -> Expression:
        if isinstance(entry, Call):
            return self._call(entry)
        bound = self._scope.bound[entry.name]
        # MLIR asks for the value's type only if the name stands for a value.
        is_plain = len(self._scope.values(entry)) == 1 and not bound.is_variadic
        return _type_of(self._scope.value(entry).code, not is_plain)

    def _inferred(self, op: Op, given: dict[str, Expression]) -> str | None:
        """By the rules of the op's own definition."""
        arities = {m.name: m.arity for m in (*op.operands, *op.results)}
        known = {
            name: _type_of(
                value.code, not value.code.isidentifier() or name not in arities
            )
            for name, value in given.items()
            if arities.get(name, "single") == "single"
        }
        wanted = [result.name for result in op.results]
        if any(arities[name] != "single" for name in wanted):
            return None
        rules = [
            rule
            for rule in op.type_rules
            if not isinstance(field := op.fields.get(rule.source), Attribute)
            or not field.optional
        ]
        steps, unsolved = solve(rules, known, wanted)
        for rule in steps:
            source = known.get(rule.source)
            if source:
                cpp_type = op.fields[rule.source].constraint.cpp_type
                source = source._replace(cpp_class=cpp_path(cpp_type))
            try:
                variables = Variables({"_self": source} if source else {})
                translator = Translator(self._scope.symbols)
                known[rule.target] = translator.expression(rule.code, variables)
            except Untranslatable as failure:
                if self._scope.symbols.has_hook("result_types", op.name):
                    return None
                self._scope.lacks(Cpp(rule.code), failure.name)
                return "None"
        return None if unsolved else _list([known[name] for name in wanted])

    def _location(self, parts: Sequence[Use | str]) -> str:
        codes = [
            quote(part) if isinstance(part, str) else self._scope.value(part).code
            for part in parts
        ]
        return f"out.located({', '.join(codes)})" if parts else ""


def _type_of(code: str, is_of_any_kind: bool) -> Expression:
    return Expression(f"mlir.type_of({code})" if is_of_any_kind else f"{code}.type")
