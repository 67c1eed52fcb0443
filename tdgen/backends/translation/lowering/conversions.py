"""C++'s implicit conversions, and results that either raise or are true."""

import ast
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from tdgen.backends.translation.lowering import values
from tdgen.backends.translation.lowering.failures import FAILURE, written_before_failure
from tdgen.backends.translation.lowering.frames import Frames
from tdgen.backends.translation.lowering.values import (
    BOOL,
    Blocked,
    CppType,
    Value,
    boolean,
    is_none,
    negation,
)
from tdgen.cpp import numbers
from tdgen.cpp.python import Binding, tuple_of

# What a conversion costs in the choice among overloads.
PROMOTION, CONVERSION, BY_FUNCTION, LENIENT = 1, 3, 10, 40
_FAMILIES = ("Type", "Attribute", "Value", "OpState")
# The kinds for which being of the wanted type already is not enough.
_NOT_BY_TYPE = ("list", "function", "result", "box")


class Conversion(NamedTuple):
    cost: float
    apply: Callable[[], Value]
    # The `&x` that it boxes.
    address: Value | None = None


class Conversions(Frames):
    def by_function(
        self, value: Value, target: CppType, is_explicit: bool
    ) -> Conversion | None:
        """By a constructor or a conversion operator."""
        raise NotImplementedError

    def from_braces(self, items: Sequence[Value], target: CppType) -> Conversion | None:
        raise NotImplementedError

    def as_function(self, value: Value, target: CppType) -> Conversion | None:
        raise NotImplementedError

    def method(self, receiver: Value, name: str, *arguments: Value) -> Value | None:
        raise NotImplementedError

    def virtuals(self, type_: CppType) -> list[str]:
        raise NotImplementedError

    def integer(self, type_: CppType) -> numbers.Integer:
        if type_.kind == "enum" and type_.entity.base.children:
            type_ = self.resolve(
                type_.entity.base, self.scope_of(type_.entity, type_.outer)
            )
        return numbers.INTEGERS.get(type_.name, numbers.INT)

    def convert(
        self, value: Value, target: CppType, is_explicit: bool = False
    ) -> Value:
        if value.type.key == target.key and target.kind not in _NOT_BY_TYPE:
            return self._as_it_is(value, target)
        if found := self.conversion(value, target, is_explicit):
            return found.apply()
        for type_ in (value.type, target):
            if type_.kind == "unknown":
                raise Blocked(f"the type `{type_}`")
        raise Blocked(f"a conversion from `{value.type}` to `{target}`")

    def conversion(
        self,
        value: Value,
        target: CppType,
        is_explicit: bool = False,
        is_nested: bool = False,
    ) -> Conversion | None:
        """With `is_nested`, only those that need no function."""
        source = value.type
        if source.key == target.key and source.kind not in _NOT_BY_TYPE:
            cost = (source.is_pointer != target.is_pointer) / 1000
            return Conversion(cost, partial(self._as_it_is, value, target))
        same = Conversion(0, partial(value.typed, target))
        if source.kind == "list":
            return self.from_braces(value.items, target)
        if (
            source.kind == "callable"
            or target.kind == "function"
            and source.kind == "function"
        ):
            return (
                same
                if source == target and source.kind == "callable"
                else self.as_function(value, target)
            )
        if target.kind == "function" and self.members(source, "operator()"):
            return self.as_function(value, target)
        if source.kind == "result":
            return self._from_result(value, target) or self._by_function(
                value, target, is_explicit, is_nested
            )
        if source.kind == "box" and value.items and target.kind == "box":
            fits = self.conversion(value.items[0], target.args[0], is_nested=True)
            return fits and Conversion(
                fits.cost,
                lambda: self.boxed(value).typed(target),
                value if source == target else None,
            )
        # Our ranges do not always know whether their items are pointers.
        if source.kind == "box" and value.items and source.args == (target,):
            pointer = value.items[0].typed(target)
            return Conversion(LENIENT, lambda: pointer) if target.is_pointer else None
        if source == target:
            return same
        if "any" in (source.kind, target.kind):
            is_test = target.kind == "bool"
            return Conversion(
                LENIENT, lambda: self.truth(value) if is_test else same.apply()
            )
        if (
            source.is_number
            and target.is_number
            and (is_explicit or target.kind != "enum")
        ):
            return self._arithmetic(value, target)
        if source.kind == "null" and self._may_be_null(target):
            return same._replace(cost=CONVERSION)
        if (steps := self.bases(source).get(target)) is not None:
            return Conversion(steps / 10, partial(self._as_base, value, target))
        if found := self._by_function(value, target, is_explicit, is_nested):
            return found
        if target.kind == "bool" and (
            is_explicit or source.is_pointer or self.derives(source, "OpState")
        ):
            return Conversion(BY_FUNCTION + CONVERSION, lambda: self.truth(value))
        return self._lenient(value, target)

    def _as_it_is(self, value: Value, target: CppType) -> Value:
        """What was a reference is still somebody's, until it is `copied`."""
        if value.type.is_reference and not value.place and self.is_copied(target):
            return value.read_only().typed(target)
        return value.typed(target)

    def _as_base(self, value: Value, target: CppType) -> Value:
        """A copy loses the overrides of its class."""
        is_copy = self.is_struct(target) and not (
            target.is_reference or target.is_pointer
        )
        if is_copy and (table := self.virtuals(target)):
            return Value(f"cpp.sliced({value.code}, {table[0]})", target)
        return self._as_it_is(value, target)

    def _by_function(
        self, value: Value, target: CppType, is_explicit: bool, is_nested: bool
    ) -> Conversion | None:
        return None if is_nested else self.by_function(value, target, is_explicit)

    def _may_be_null(self, type_: CppType) -> bool:
        is_pointer = type_.is_pointer or type_.kind in ("box", "function")
        return is_pointer or type_ == self.string or self.derives(type_, "Handle")

    def family(self, type_: CppType) -> str:
        """Which kind of thing in the IR it refers to."""
        if type_.name == "mlir::Operation":
            return "OpState"
        for name in _FAMILIES:
            if self.derives(type_, name):
                return name
        return ""

    def _lenient(self, value: Value, target: CppType) -> Conversion | None:
        """The model's types are less exact than MLIR's, and the code is known to compile."""
        source = value.type
        same = Conversion(LENIENT, lambda: value.typed(target))
        if (family := self.family(source)) and family == self.family(target):
            is_listed = any(base.args == (target,) for base in self.bases(source))
            return same._replace(cost=PROMOTION) if is_listed else same
        if source.kind == target.kind == "unknown":
            return same
        for base in self.bases(source) if target.kind == "class" else (source,):
            if (
                base.name == target.name
                and base.kind == target.kind
                and len(base.args) == len(target.args) > 0
            ):
                pairs = zip(base.args, target.args, strict=True)
                found = [
                    self.conversion(Value("", a), b, is_nested=True)
                    for a, b in pairs
                    if a.kind != "callable"
                ]
                if len(found) == len(base.args) and all(found):
                    cost = min(LENIENT, CONVERSION + sum(f.cost for f in found if f))
                    return Conversion(
                        cost, partial(self._refilled, value, base, target)
                    )
        return None

    def _refilled(self, value: Value, source: CppType, target: CppType) -> Value:
        """A range, a pair or an optional as one of other items. Integers wrap to fit."""
        narrowed = [
            self.integer(new).conversion
            * (
                old.kind == new.kind == "int"
                and not self.integer(new).holds(self.integer(old))
            )
            for old, new in zip(source.args, target.args, strict=True)
        ]
        if any(narrowed) and target.name == "mlir::ArrayRef":
            return Value(f"[*map({narrowed[0]}, {value.code})]", target)
        if any(narrowed) and self.derives(target, "tuple"):
            row = self.held(value).atom
            items = (f"{to}({row}[{at}])" for at, to in enumerate(narrowed))
            return Value(tuple_of(items), target)
        if any(narrowed) and self.derives(target, "optional"):
            old = self.held(value).atom
            code = f"None if {old} is None else {narrowed[0]}({old})"
            return Value(code, target, Binding.CONDITIONAL)
        return value.typed(target)

    def _arithmetic(self, value: Value, target: CppType) -> Conversion:
        source = value.type
        cost: float = CONVERSION + (target.kind != "int")
        if source.kind == target.kind or source.kind == "enum" and target.kind == "int":
            cost = PROMOTION
        is_narrow = source.kind in ("bool", "char") or (
            source.kind != "float" and numbers.INT.holds(self.integer(source))
        )
        if is_narrow and target == values.INT:
            cost = PROMOTION / 2
        return Conversion(cost, lambda: self.as_number(value, target))

    def as_number(self, value: Value, target: CppType) -> Value:
        source = value.type
        if source == target:
            return value
        if target.kind == "bool":
            return self.truth(value)
        if source.kind == "char":
            value = Value(f"cpp.byte({value.code})", values.INT)
        elif source.kind == "bool" and value.constant is None:
            value = Value(f"int({value.code})", values.INT, is_small=True)
        if target.kind == "char":
            return Value(f"cpp.character({value.code})", target)
        if target.kind == "float":
            if value.constant is not None and target.name == "double":
                return Value(repr(float(value.constant)), target, value.binding)
            return Value(
                f"{'float' if target.name == 'double' else 'mlir.float32'}({value.code})",
                target,
            )
        wanted = self.integer(target)
        if value.constant is not None:
            return values.number(wanted.wrap(value.constant), target)
        fits = (
            value.is_small
            and wanted.width >= 32
            or source.kind != "float"
            and wanted.holds(self.integer(source))
        )
        if fits or "enum" in (source.kind, target.kind) and wanted.width >= 32:
            return value._replace(type=target, place=None)
        return Value(f"{wanted.conversion}({value.code})", target)

    def boxed(self, address: Value) -> Value:
        """`&x` as an object through which `x` is read and written."""
        if not address.items:
            return address
        [target] = address.items
        if target.address:
            return Value(target.address(), address.type)
        item = (
            isinstance(target.place, str) and ast.parse(target.place, mode="eval").body
        )
        if isinstance(item, ast.Subscript):
            parts = ", ".join(map(ast.unparse, (item.value, item.slice)))
            return Value(f"cpp.Item({parts})", address.type)
        setter, argument = self.new_name("store", True), self.new_name("stored")
        with self.captured() as body:
            if target.place:
                self.store(target, argument)
            else:
                self.emit("do", f"cpp.unchanged({target.code}, {argument})")
        self.out.append(self.define(setter, [argument], body, {argument}))
        return Value(f"cpp.Pointer(lambda: {target.code}, {setter})", address.type)

    def copied(self, value: Value, target: CppType) -> Value:
        """The value for a new variable, which shares nothing that can change."""
        converted = self.convert(value, target)
        if target.is_reference or target.is_pointer:
            return converted
        is_shared = converted.code == value.code and (
            value.place or value.is_read_only or value.type.is_reference
        )
        if is_shared and self.is_copied(target):
            return Value(f"cpp.copy({converted.code})", target)
        return converted

    def kept(self, value: Value) -> Value:
        """For a container, which cannot tell a pointer from what it points to."""
        type_ = value.type
        if not (type_.is_pointer and self.is_copied(type_)):
            return value
        if not self.is_struct(type_):
            raise Blocked(f"a container of pointers to `{type_}`")
        return Value(f"cpp.pointed_to({value.code})", type_)

    def is_copied(self, type_: CppType) -> bool:
        if type_.name in ("mlir::optional", "mlir::pair", "mlir::tuple"):
            return any(not t.is_pointer and self.is_copied(t) for t in type_.args)
        return self.is_struct(type_) or self.derives(type_, "Container")

    def decayed(self, value: Value) -> CppType:
        """The type that `auto` takes."""
        if value.type.is_test:
            return BOOL
        if value.type.kind == "list" and value.items:
            if value.type == values.TIED:
                return self.model("tuple", *map(self.decayed, value.items))
            return self.model("ArrayRef", self.decayed(value.items[0]))
        return value.type.plain

    # Results

    def _from_result(self, value: Value, target: CppType) -> Conversion | None:
        is_test = value.type.is_test
        if target.kind == "result" and not is_test:
            return Conversion(value.type != target, lambda: value.typed(target))
        if target.is_number and (is_test or value.type == values.PARSE_RESULT):
            cost = (target != BOOL) * CONVERSION + (not is_test) * BY_FUNCTION
            return Conversion(cost, lambda: self.as_number(self.truth(value), target))
        return None

    def success(self, result: Value) -> Value:
        """Whether a result is one of success, with its steps taken."""
        if result.steps is None:
            return result._replace(type=BOOL, place=None)
        steps = list(values.flat(result.steps))
        if steps and steps[-1].kind == "raise":
            self.out += steps[:-1]
            if steps[-1] != FAILURE:
                self.emit("do", steps[-1].code)
            return boolean(False)
        name = self.new_name("attempt")
        self.emit("with", "cpp.Attempt()", name, steps)
        if written := [
            s for last in steps[-1:] for s in written_before_failure(name, last)
        ]:
            self.emit("if", f"{name}.failed", body=written)
        return Value(f"{name}.succeeded", BOOL, opposite=f"{name}.failed")

    def require(self, result: Value) -> None:
        """Go on only if the result is one of success."""
        if result.steps is not None:
            self.out += result.steps
        elif result.constant is None:
            self.emit("if", negation(result).code, body=[FAILURE])
        elif not result.constant:
            self.out.append(FAILURE)

    def settled(self, value: Value) -> Value:
        """The value as a Python expression, with nothing left to do."""
        if value.type.is_test:
            return self.truth(value)
        if value.steps is not None:
            return self.success(value).typed(value.type)
        if value.type.kind == "list":
            return Value(
                tuple_of(self.settled(item).code for item in value.items),
                self.decayed(value),
            )
        if value.type.kind == "callable":
            return self.convert(value, self.own_signature(value))
        return self.boxed(value) if value.type.kind == "box" else value

    def own_signature(self, callable_: Value) -> CppType:
        raise NotImplementedError

    def discard(self, value: Value) -> None:
        value = self.success(value) if value.steps is not None else value
        if "(" in value.code and value.type.kind != "callable":
            self.emit("do", value.code)

    def truth(self, value: Value) -> Value:
        type_ = value.type
        if type_.kind == "bool":
            return value
        if type_.kind == "result":
            success = self.success(value)
            return (
                negation(success)
                if type_ in (values.FAILED, values.PARSE_RESULT)
                else success
            )
        if type_.kind == "any":
            return Value(f"mlir.truth({value.code})", BOOL)
        if value.constant is not None:
            return boolean(bool(value.constant))
        if type_.is_number:
            zero, code = '"\\0"' if type_.kind == "char" else "0", value.at(
                Binding.BIT_OR
            )
            return Value(
                f"{code} != {zero}",
                BOOL,
                Binding.COMPARISON,
                opposite=f"{code} == {zero}",
            )
        if type_.kind == "callable" or type_.kind == "box" and value.items:
            return boolean(True)
        if not type_.is_pointer and (own := self.by_function(value, BOOL, True)):
            return own.apply()
        if type_.kind == "null" or self._may_be_null(type_):
            return is_none(value, False)
        raise Blocked(f"a test of `{type_}`")
