"""One rule's variables and gaps, and the translation of its C++."""

import builtins
import re
from collections.abc import Sequence
from typing import NamedTuple

from tdgen.backends.patterns.rule_symbols import RuleSymbols, field_code
from tdgen.backends.shared import names
from tdgen.backends.shared.gaps import GapList
from tdgen.cpp.predicates import Leaf
from tdgen.cpp.python import NONE, TRUE, Expression
from tdgen.cpp.scope import Untranslatable, Variables
from tdgen.cpp.translate import Translator
from tdgen.ods.model import Constraint, Op
from tdgen.ods.pattern_tree import Cpp, Rule, Use

RESERVED = {
    *("rt", "rewriting", "passes", "mlir", "builtin", "llvm_types", "dataclass", "cpp"),
    *(
        "Any",
        "ClassVar",
        "HOOKS",
        "PASSES",
        "PATTERNS",
        "Callable",
        "Sequence",
        "op",
        "out",
        "self",
        "item",
    ),
    *("all", "any", "bool", "dict", "float", "int", "isinstance", "len", "list"),
    *("map", "max", "min", "str", "tuple"),
}
_CALLEE = re.compile(r"[\w:]*?(\w+)\s*\(")
_NULL_ATTRIBUTE = re.compile(r"(?:[\w:]*::)?(?:[A-Z]\w*Attr|Attribute)\s*(?:\(\)|\{\})")
_INTEGER_ATTR = re.compile(
    r"""("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')|mlir\.integer_attr"""
)
_FROM_HERE_ON = re.compile(r"\$(\d+)\.\.\.")


class Bound(NamedTuple):
    """What a name of the rule stands for."""

    # Code for each value; one entry may be a whole variadic.
    values: tuple[Expression, ...]
    # For an op: code for itself.
    op: str = ""
    is_variadic: bool = False


class RuleScope:
    def __init__(self, rule: Rule, symbols: RuleSymbols) -> None:
        self.rule = rule
        self.symbols = symbols
        self.gaps = GapList(rule.name, rule.span)
        self.bound: dict[str, Bound] = {}
        # Code for the matched ops other than the root.
        # The names of the fields of each op that the rule matches.
        self.fields: dict[str, str] = {}
        self.matched: list[str] = []
        self._names = names.Namespace(RESERVED)

    def variable(self, wanted: str) -> str:
        name, count = names.snake_case(wanted), 1
        name += "_" * (name in RESERVED or hasattr(builtins, name) or name in "lo")
        candidate = name
        while not self._names.is_free(candidate):
            count += 1
            candidate = f"{name.rstrip('_')}_{count}"
        return self._names.add(candidate)

    def op_variable(self, op: Op, name: str) -> str:
        return self.variable(name or op.name.rpartition(".")[2])

    def results(self, op: Op, code: str) -> Bound:
        values = [
            value_of(field_code(code, op, r.name), r.arity == "variadic")
            for r in op.results
        ]
        return Bound(
            tuple(values), code, any(r.arity == "variadic" for r in op.results)
        )

    def values(self, use: Use) -> tuple[Expression, ...]:
        """An op without results stands for itself."""
        bound = self.bound[use.name]
        if use.index is not None:
            return (bound.values[use.index],)
        return bound.values or (Expression(bound.op),)

    def value(self, use: Use) -> Expression:
        found = self.values(use)
        return found[0] if len(found) == 1 else _tuple(found)

    def test(
        self,
        constraint: Constraint,
        subject: Expression | None,
        arguments: Sequence[Expression] = (),
    ) -> Expression:
        leaf = constraint.predicate
        cpp = Cpp(leaf.code if isinstance(leaf, Leaf) else "", constraint.record_name)
        if hooked := self._hooked(cpp, subject, arguments):
            return hooked._replace(is_bool=True)
        translator = Translator(self.symbols)
        test = translator.predicate(leaf, _variables(subject, arguments))
        for missing in translator.missing:
            self.lacks(cpp, missing)
        return TRUE if translator.missing else test

    def call(
        self,
        cpp: Cpp,
        subject: Expression | None = None,
        arguments: Sequence[Expression] = (),
        location: str = "out.location",
    ) -> Expression:
        if hooked := self._hooked(cpp, subject, arguments):
            return hooked
        if _NULL_ATTRIBUTE.fullmatch(cpp.code):
            return NONE
        code = _FROM_HERE_ON.sub(
            lambda m: ", ".join(f"${n}" for n in range(int(m[1]), len(arguments))),
            cpp.code,
        )
        try:
            variables = _variables(subject, arguments, location)
            value = Translator(self.symbols).expression(code, variables)
        except Untranslatable as failure:
            is_whole = failure.name == " ".join(code.split())
            self.lacks(cpp, _normalized(cpp) if is_whole else failure.name)
            return NONE
        # A constructor refuses a number that is too wide, where C++ cuts it.
        return value._replace(
            code=_INTEGER_ATTR.sub(
                lambda m: m[1] or "rewriting.wrapped_attr", value.code
            )
        )

    def hook(self, cpp: Cpp) -> str | None:
        """The hook for all of it: named after its record, or else by its text."""
        return self.symbols.hook(cpp.record_name) or self.symbols.hook(_normalized(cpp))

    def lacks(self, cpp: Cpp, missing: str) -> None:
        """A plain call is named after its function, and more after its record."""
        is_plain = callee(cpp) == missing
        name = missing if is_plain or not cpp.record_name else cpp.record_name
        self.gaps.add("pattern", f"it needs the C++ `{missing}`", name, "function")

    def _hooked(
        self, cpp: Cpp, subject: Expression | None, arguments: Sequence[Expression]
    ) -> Expression | None:
        # A record that is named after its function leaves the hook to the function.
        if cpp.record_name == callee(cpp) or not (hook := self.hook(cpp)):
            return None
        given = [subject, *arguments] if subject else arguments
        return Expression(f"{hook}({', '.join(value.code for value in given)})")


def value_of(code: str, is_variadic: bool) -> Expression:
    return Expression(
        code, cpp_class=("mlir", "ValueRange" if is_variadic else "Value")
    )


def callee(cpp: Cpp) -> str | None:
    found = _CALLEE.match(cpp.code)
    return found and found[1]


def _normalized(cpp: Cpp) -> str:
    return " ".join(cpp.code.split())


def _tuple(values: Sequence[Expression]) -> Expression:
    return Expression(f"({', '.join(value.code for value in values)})")


def _variables(
    subject: Expression | None,
    arguments: Sequence[Expression],
    location: str = "out.location",
) -> Variables:
    placeholders = {str(index): value for index, value in enumerate(arguments)}
    placeholders["_loc"] = Expression(location, cpp_class=("mlir", "Location"))
    return Variables(placeholders | ({"_self": subject} if subject else {}))
