"""Filling in the Python that a function of the model stands for.

`docs/translation.md` describes the notation.
"""

import ast
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from tdgen.backends.translation.lowering.frames import has_effects
from tdgen.backends.translation.lowering.overloads import Choice, Overloads
from tdgen.backends.translation.lowering.values import VOID, Blocked, CppType, Value
from tdgen.cpp.python import Binding, quote, tuple_of
from tdgen.cpp.source.declarations import Function

_HOLE = re.compile(r"([$@])(\w+)")
_ASSIGNMENT = re.compile(r"(\$\w+(?:, \$\w+)*) = (.*)")
_LAZINESS = re.compile(r"\b(?:lambda|if|and|or|for)\b")
_COUNTS = re.compile(
    r"size|count.*|index|get(Num[A-Z](?!lements).*|Rank|.*Width|.*Number)"
)
_OPPOSITE_ENDS = (
    (" is None", " is not None"),
    (" is not None", " is None"),
    (" == 0", " != 0"),
)
_BINDINGS = {
    ast.IfExp: Binding.CONDITIONAL,
    ast.Lambda: Binding.CONDITIONAL,
    ast.BoolOp: Binding.OR,
    ast.UnaryOp: Binding.NOT,
    ast.Compare: Binding.COMPARISON,
    ast.BinOp: Binding.BIT_OR,
}


class _Hole(NamedTuple):
    # The text since the hole before.
    before: str
    sigil: str
    name: str
    # Whether anything may stand there without brackets.
    is_open: bool
    has_dot: bool


class _Step(NamedTuple):
    # "assign", "raise" or "do".
    kind: str
    targets: Sequence[str]
    holes: Sequence[_Hole]
    end: str


class _Meaning(NamedTuple):
    steps: Sequence[_Step]
    raises: bool
    binding: Binding
    uses: Mapping[str, int]
    # The argument that it gives back as it is.
    same: str
    # Whether it may work an argument out late, or never.
    is_lazy: bool


@cache
def _read(text: str) -> _Meaning:
    steps = text.removeprefix("!").split("; ")
    last = ast.parse(_HOLE.sub(r"_\2", steps[-1])).body
    value = last[0].value if last and isinstance(last[0], ast.Expr) else None
    return _Meaning(
        [*map(_step, steps)],
        text.startswith("!"),
        _BINDINGS.get(type(value), Binding.ATOM),
        Counter(name for _, name in _HOLE.findall(text)),
        steps[-1][1:],
        bool(_LAZINESS.search(text)),
    )


def _step(text: str) -> _Step:
    kind, targets = "do", []
    if assignment := _ASSIGNMENT.fullmatch(text):
        kind, text = "assign", assignment[2]
        targets = [name[1:] for name in assignment[1].split(", ")]
    elif text.startswith("raise "):
        kind, text = "raise", text.removeprefix("raise ")
    holes, done = [], 0
    for hole in _HOLE.finditer(text):
        before, after = text[: hole.start()], text[hole.end() :]
        is_open = (
            re.search(r"(^|[(\[=]|, |= )$", before)
            and re.match(r"$|[)\],]", after)
            and not before.endswith(("== ", "!= ", "<= ", ">= "))
        )
        has_dot = after.startswith(".")
        holes.append(_Hole(before[done:], hole[1], hole[2], bool(is_open), has_dot))
        done = hole.end()
    return _Step(kind, targets, holes, text[done:])


def _is_count(function: Function) -> bool:
    return function.file.origin == "model" and bool(_COUNTS.fullmatch(function.name))


def _opposite(test: str) -> str:
    for end, other in _OPPOSITE_ENDS:
        if test.endswith(end):
            return test.removesuffix(end) + other
    return ""


class Meanings(Overloads):
    def class_code(self, type_: CppType) -> str:
        """What stands for a type at run time, as `cpp.isa` takes it."""
        raise NotImplementedError

    def construct(self, type_: CppType, arguments: Sequence[Value]) -> Value:
        raise NotImplementedError

    def pointee(self, pointer: Value) -> Value:
        if pointer.type.kind != "box":
            return pointer
        if pointer.items:
            return pointer.items[0]
        code = f"{pointer.atom}.value"
        return (
            Value("None", VOID)
            if pointer.code == "None"
            else Value(code, pointer.type.args[0], place=code)
        )

    def apply_meaning(
        self, choice: Choice, given: Mapping[str, Value], returns: CppType
    ) -> Value:
        meaning = _read(choice.function.meaning or "")
        if (
            any(type_.kind == "result" for type_ in returns.args)
            and any(value.type.kind == "function" for value in given.values())
            and self.derives(returns, "ArrayRef")
        ):
            # Its function would raise at the first failure.
            raise Blocked("a range of results")
        # A function that only answers a question needs no copy of what it is given.
        may_keep = not (
            returns.is_reference or returns.is_number or "ods" in choice.function.around
        )
        named = {
            name: self._argument(
                name,
                value,
                choice.function,
                uses > 1 or meaning.is_lazy and has_effects(value),
                may_keep,
            )
            for name, value in given.items()
            if (uses := meaning.uses.get(name))
        }
        for name in [name for name in given if name not in named]:
            if has_effects(given[name]):
                self.discard(given[name])
        if "_" in meaning.uses:
            named["_"] = self.variable("found", returns)
        has_value = not meaning.raises and returns.kind != "void"
        if meaning.raises:
            with self.captured() as steps:
                self._take(meaning.steps, named, choice)
            return Value("", returns, steps=steps)
        self._take(meaning.steps[: -1 if has_value else None], named, choice)
        if not has_value:
            return Value("", VOID)
        is_changeable = returns.is_reference and not returns.is_const
        if same := named.get(meaning.same):
            return same._replace(
                type=returns, place=same.place if is_changeable else None, constant=None
            )
        code = self._filled(meaning.steps[-1], named, choice)
        if code.startswith("cpp.held(") and (whole := named["this"]).place:
            return Value(
                code,
                returns,
                place=lambda new: self.store(whole, f"cpp.present({new})"),
            )
        is_place = is_changeable and not code.endswith(")")
        is_small = returns.kind == "int" and _is_count(choice.function)
        return Value(
            code,
            returns,
            meaning.binding,
            code if is_place else None,
            is_small=is_small,
            opposite=_opposite(code) if meaning.binding == Binding.COMPARISON else "",
        )

    def _argument(
        self, name: str, value: Value, of: Function, is_reused: bool, may_keep: bool
    ) -> Value:
        # `$x` of a parameter `T *x` is what it points to.
        if value.type.kind == "box" and (
            name == "this"
            or any(
                p.text == name and p.children[0].kind == "pointer"
                for p in of.parameters
            )
        ):
            value = self.pointee(value)
        type_ = value.type
        if may_keep and name != "this" and type_.kind == "class" and not type_.is_const:
            value = self.copied(value, type_)
        if name == "key" and not type_.is_pointer and self.is_struct(type_):
            value = Value(f"cpp.copy({value.code})", type_)
        elif name == "key" and self._holds_container(type_):
            value = Value(f"cpp.frozen({value.code})", type_)
        if name != "this" and (may_keep or name == "key"):
            value = self.kept(value)
        if type_.kind == "pack":
            items = (
                self.kept(self.copied(v, v.type)) if may_keep else v
                for v in value.items
            )
            value = value._replace(code=", ".join(self.settled(v).code for v in items))
        elif is_reused and not re.fullmatch(r"[\w.]+", str(value.place or "(")):
            value = self.held(self.settled(value))
        return self.settled(value)

    def _holds_container(self, type_: CppType) -> bool:
        """Python takes no list as a key."""
        return self.derives(type_, "Sequence") or any(
            map(self._holds_container, type_.args)
        )

    def _take(
        self, steps: Sequence[_Step], named: Mapping[str, Value], choice: Choice
    ) -> None:
        for step in steps:
            code = self._filled(step, named, choice)
            if step.targets:
                self.store_all([named[name] for name in step.targets], code)
            elif code:
                self.emit(step.kind, code)

    def _filled(self, step: _Step, named: Mapping[str, Value], choice: Choice) -> str:
        code = ""
        for before, sigil, name, is_open, has_dot in step.holes:
            if (value := named.get(name)) is None:
                code += before + self._of_type(sigil, choice.scope.bindings[name])
            elif has_dot and value.code.isdigit():
                code += f"{before}({value.code})"
            else:
                code += before + (value.code if is_open else value.atom)
        return code + step.end

    def _of_type(self, sigil: str, type_: CppType) -> str:
        if sigil == "@" and type_.kind == "pack":
            return tuple_of(
                quote(t.short.removesuffix("_Trait") or t.kind) for t in type_.args
            )
        if sigil == "@":
            return self.construct(type_, ()).code
        return ", ".join(
            map(self.class_code, type_.args if type_.kind == "pack" else [type_])
        )
