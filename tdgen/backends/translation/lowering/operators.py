"""C++'s operators, whether built in or overloaded."""

import operator as python
from collections.abc import Callable, Sequence

from tdgen.backends.translation.lowering import values
from tdgen.backends.translation.lowering.callables import Callables
from tdgen.backends.translation.lowering.conversions import CONVERSION, LENIENT
from tdgen.backends.translation.lowering.frames import has_effects
from tdgen.backends.translation.lowering.overloads import Choice
from tdgen.backends.translation.lowering.values import (
    BOOL,
    Blocked,
    CppType,
    Found,
    Value,
    flat,
    is_none,
    negation,
)
from tdgen.cpp import numbers
from tdgen.cpp.python import Binding
from tdgen.cpp.source import nodes
from tdgen.cpp.source.nodes import Node

_OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_BINDINGS = {
    **{
        "|": Binding.BIT_OR,
        "^": Binding.BIT_XOR,
        "&": Binding.BIT_AND,
        "*": Binding.PRODUCT,
    },
    **{"<<": Binding.SHIFT, ">>": Binding.SHIFT, "+": Binding.SUM, "-": Binding.SUM},
}
_FOLDS: dict[str, Callable[[int, int], int]] = {
    **{
        "+": python.add,
        "-": python.sub,
        "*": python.mul,
        "|": python.or_,
        "&": python.and_,
    },
    **{
        "==": python.eq,
        "!=": python.ne,
        "<": python.lt,
        ">": python.gt,
        "<=": python.le,
        ">=": python.ge,
    },
    **{"^": python.xor, "<<": lambda a, b: a << b % 64, ">>": lambda a, b: a >> b % 64},
}
WORDS = {"and": "&&", "or": "||", "not": "!", "not_eq": "!="}


class Operators(Callables):
    def associated(self, arguments: Sequence[Value]) -> list[nodes.Path]:
        """The namespaces of the arguments' types, where C++ looks for a function too."""
        found: dict[nodes.Path, None] = {}
        for argument in arguments:
            for type_ in (argument.type, *argument.type.args):
                if type_.kind in ("class", "enum"):
                    found[type_.entity.around] = None
            found |= self.namespaces_of_bases(argument.type)
        return [*found]

    def _overloads(
        self,
        operator: str,
        operands: Sequence[Value],
        is_own: bool,
        limit: float = LENIENT,
    ) -> Value | None:
        """By the project's own operators, or else by the model's.

        One of its own must take each operand at less than the cost `limit`.
        """
        name = "operator" + operator

        def of_origin(found: Sequence[Found]) -> list[Found]:
            return [f for f in found if (f.entity.file.origin != "model") == is_own]

        first, *rest = operands
        member = (
            None
            if first.type.is_pointer
            else self.choose(of_origin(self.members(first.type, name)), (), rest)
        )
        viewer = self.frame.scope
        if viewer.file.origin == "model":
            viewer = viewer.seen_from(self.anywhere)
        free = self.lookup.declared((name,), viewer, self.associated(operands))
        free = [
            *free,
            *(f for o in operands for f in self.members(o.type, name) if not f.owner),
        ]
        other = self.choose(of_origin(free), (), operands)

        def cost(choice: Choice | None) -> float:
            worst = (
                max((c.cost for c in choice.conversions), default=0)
                if choice
                else LENIENT * 9
            )
            return LENIENT * 9 if is_own and worst >= limit else worst

        if min(cost(member), cost(other)) >= LENIENT * 9:
            return None
        if member and cost(member) <= cost(other):
            return self.invoke(member, first)
        return other and self.invoke(other)

    def own_equality(self, struct: CppType) -> str:
        sides = [Value(name, struct.marked(is_reference=True)) for name in "ab"]
        with self.captured() as steps:
            test = self._overloads("==", sides, True)
        if any(flat(steps)):
            raise Blocked(f"the way that `{struct}` is compared")
        return f"lambda a, b: {test.code}" if test else ""

    def unary(self, operator: str, operand: Value) -> Value:
        type_ = operand.type
        if operator == "!":
            if operand.steps is not None:
                return operand.typed(
                    values.FAILED if type_ == values.SUCCEEDED else values.SUCCEEDED
                )
            return negation(self.truth(operand))
        if operator == "&":
            if (
                type_.kind == "callable"
                or self.has_identity(type_)
                and not type_.is_pointer
            ):
                return operand._replace(type=type_.pointed, place=None)
            return Value("", CppType("box", "", (type_.plain,)), items=[operand])
        if operator == "*" and (type_.kind == "box" or type_.is_pointer):
            return (
                self.pointee(operand)
                if type_.kind == "box"
                else operand._replace(type=type_.referred, place=None)
            )
        if not type_.is_number:
            found = self._overloads(operator, [operand], True) or self._overloads(
                operator, [operand], False
            )
            if (
                found
                or operator == "+"
                or operator == "*"
                and (self.family(type_) or self.has_identity(type_))
            ):
                return found or operand
            raise Blocked(f"`{operator}` on `{type_}`")
        if type_.kind == "float":
            return Value(operator + operand.at(Binding.UNARY), type_, Binding.UNARY)
        wide = numbers.common_type(self.integer(type_), numbers.INT)
        result = (
            type_
            if type_.kind == "enum" and operator == "~"
            else values.integer_type(wide)
        )
        if operand.constant is not None:
            found_ = {"-": -operand.constant, "~": ~operand.constant}.get(
                operator, operand.constant
            )
            return values.number(wide.wrap(found_), result)
        code = operator + (
            f"int({operand.code})"
            if type_.kind == "enum"
            else operand.at(Binding.UNARY)
        )
        return (
            Value(code, result, Binding.UNARY)
            if wide.signed
            else Value(f"{wide.conversion}({code})", result)
        )

    def logical(self, operator: str, left: Value, right: Node) -> Value:
        is_and, left = operator == "&&", self.truth(left)
        if left.constant is not None:
            return self.truth(self.lower(right)) if left.constant == is_and else left
        with self.captured() as steps:
            other = self.truth(self.lower(right))
        if not any(flat(steps)):
            binding, word = (Binding.AND, "and") if is_and else (Binding.OR, "or")
            return Value(
                f"{left.at(binding)} {word} {other.at(binding)}", BOOL, binding
            )
        test = self.variable("holds", BOOL)
        self.emit("assign", left.code, test.code)
        self.emit(
            "if",
            (test if is_and else negation(test)).code,
            body=[*steps, values.Statement("assign", other.code, test.code)],
        )
        return test._replace(place=None)

    def binary(self, operator: str, left: Value, right: Value) -> Value:
        if operator == "<<" and self.derives(left.type, "Stream"):
            return self._streamed(left, right)
        left, right = (
            self.truth(v) if v.type.kind == "result" else v for v in (left, right)
        )
        if left.type.kind == right.type.kind == "list":
            # Both sides are `std::tie`.
            left, right = (
                self.construct(self.model("tuple", *map(self.decayed, row)), row)
                for row in (left.items, right.items)
            )
        if left.type.is_number and right.type.is_number:
            if "enum" in (left.type.kind, right.type.kind) and (
                found := self._overloads(operator, [left, right], True, CONVERSION)
            ):
                return found
            return self._arithmetic_of(operator, left, right)
        if operator == "-" and left.type.kind == right.type.kind == "box":
            ends = [self.settled(side).atom for side in (left, right)]
            code = " - ".join(f"{end}.index" for end in ends)
            return Value(code, values.integer_type(numbers.INT64), Binding.SUM)
        if (
            right.constant == 0
            and self.derives(left.type, "Handle")
            and self.family(left.type)
        ):
            right = Value("None", values.NULL)
        if not (left.type.is_pointer and right.type.is_pointer):
            if found := self._overloads(operator, [left, right], True):
                return found
            if operator == "!=" and (
                found := self._overloads("==", [left, right], True)
            ):
                return negation(found)
        is_equality = operator in ("==", "!=")
        for one, other in ((left, right), (right, left)):
            if is_equality and other.code == "None":
                return is_none(self.settled(one), operator == "==")
        if is_equality and all(
            v.type.is_pointer and self.is_copied(v.type) for v in (left, right)
        ):
            return _identical(left, right, operator == "==")
        is_alike = self.family(left.type) and self.family(left.type) == self.family(
            right.type
        )
        if not (is_equality and is_alike):
            if found := self._overloads(
                "==" if is_equality else operator, [left, right], False
            ):
                return negation(found) if operator == "!=" else found
            if is_equality and (found := self._overloads("==", [right, left], False)):
                return negation(found) if operator == "!=" else found
        kinds = {left.type.kind, right.type.kind}
        if (
            not is_equality
            or "unknown" in kinds
            or not self._are_comparable(left, right)
        ):
            raise Blocked(f"`{left.type} {operator} {right.type}`")
        return self._compared(operator, self.settled(left), self.settled(right))

    def _are_comparable(self, left: Value, right: Value) -> bool:
        """Whether Python's `==` on them is C++'s."""
        for one, other in ((left, right), (right, left)):
            found = self.conversion(one._replace(code="x"), other.type)
            with self.captured():
                if found and one.type.kind != "list" and found.apply().code == "x":
                    return True
        return False

    def _compared(self, operator: str, left: Value, right: Value) -> Value:
        sides = left.at(Binding.BIT_OR), right.at(Binding.BIT_OR)
        # A float may be NaN.
        is_total = operator in ("==", "!=") or left.type.kind != "float"
        opposite = f" {_OPPOSITES[operator]} ".join(sides) * is_total
        return Value(
            f" {operator} ".join(sides), BOOL, Binding.COMPARISON, opposite=opposite
        )

    def _promoted(self, value: Value) -> Value:
        """Arithmetic on a project's plain enum gives an integer."""
        enum = value.type.entity if value.type.kind == "enum" else None
        if enum is None or enum.is_scoped or enum.file.origin != "project":
            return value
        return self.as_number(value, values.integer_type(self.integer(value.type)))

    def _arithmetic_of(self, operator: str, left: Value, right: Value) -> Value:
        if operator not in _OPPOSITES:
            left, right = self._promoted(left), self._promoted(right)
        kinds = left.type.kind, right.type.kind
        if operator == "<=>":
            left, right = self.held(left), self.held(right)
            above, below = (self._arithmetic_of(o, left, right).code for o in "><")
            return Value(f"({above}) - ({below})", values.INT, Binding.SUM)
        if (
            operator in _OPPOSITES
            and left.type == right.type
            and None in (left.constant, right.constant)
        ):
            return self._compared(operator, left, right)
        wide = numbers.common_type(
            self.integer(left.type),
            self.integer(right.type if operator not in ("<<", ">>") else left.type),
        )
        type_ = _common_float(left.type, right.type) or values.integer_type(wide)
        is_exact = operator in _OPPOSITES or operator in "/%" or "float" in kinds
        # Wrapping the result of a sum does for wrapping its terms.
        sides = [
            self.as_number(v, type_) if is_exact or v.type.kind == "char" else v
            for v in (left, right)
        ]
        if (
            left.constant is not None
            and right.constant is not None
            and operator in _FOLDS
            and "float" not in kinds
        ):
            value = _FOLDS[operator](*(side.constant or 0 for side in sides))
            return (
                values.boolean(bool(value))
                if operator in _OPPOSITES
                else values.number(
                    wide.wrap(value), left.type if kinds == ("enum", "enum") else type_
                )
            )
        if operator in _OPPOSITES:
            return self._compared(operator, *sides)
        if operator in "/%":
            if type_.kind == "float":
                code = f"cpp.divide({sides[0].code}, {sides[1].code})"
                return self.as_number(Value(code, values.DOUBLE), type_)
            return Value(
                f"mlir.{'quotient' if operator == '/' else 'remainder'}({sides[0].code}, {sides[1].code})",
                type_,
                is_small=left.is_small and right.is_small,
            )
        binding = _BINDINGS[operator]
        code = f"{sides[0].at(binding)} {operator} {sides[1].at(binding + 1)}"
        if (
            operator in "&|^"
            and left.type == right.type
            and kinds[0] in ("enum", "bool")
        ):
            return Value(code, left.type.plain, binding)
        if type_.kind == "float":
            return self.as_number(Value(code, values.DOUBLE, binding), type_)
        is_small = operator == "+" and left.is_small and right.is_small
        has_sign = any(
            self.integer(v.type).signed and not v.is_small and (v.constant or -1) < 0
            for v in (left, right)
        )
        may_wrap = (
            operator == "<<"
            or not (wide.signed or is_small)
            and (operator in "+-*" or operator in "&|^" and has_sign)
        )
        if may_wrap:
            return Value(f"{wide.conversion}({code})", type_)
        return Value(code, type_, binding, is_small=is_small)

    def _streamed(self, stream: Value, item: Value) -> Value:
        """A chain of `<<` becomes one call of `add`."""
        is_own = (
            item.type.kind in ("class", "enum")
            and item.type.entity.file.origin == "project"
        )
        if is_own and (found := self._overloads("<<", [stream, item], True)):
            return found
        shown = self.choose(self.members(stream.type, "show"), (), [item])
        if (
            shown is None
            and not is_own
            and (found := self._overloads("<<", [stream, item], True))
        ):
            return found
        if shown is None:
            raise Blocked(f"`<<` of `{item.type}`")
        code = self.settled(self.invoke(shown, stream)).code
        chain = (
            f"{stream.code[:-1]}, {code})"
            if stream.label == "add"
            else f"{stream.atom}.add({code})"
        )
        return Value(chain, stream.type, label="add")

    def assign(self, target: Value, value: Value) -> Value:
        if target.type.kind == "list":
            row = self.convert(
                value, self.model("tuple", *(item.type for item in target.items))
            )
            self.store_all(target.items, row.code)
            return Value("", values.VOID)
        type_ = target.type
        if (
            self.has_identity(type_)
            and not type_.is_pointer
            and (type_.is_reference or not target.place)
        ):
            self.emit(
                "do",
                f"cpp.assign({target.code}, {self.settled(self.convert(value, type_)).code})",
            )
        elif (
            self.has_identity(type_) and self.is_copied(type_) and not type_.is_pointer
        ):
            new = self.settled(self.copied(value, type_.plain))
            target = self._once(target)
            self.store(target, f"cpp.assigned({target.code}, {new.code})")
        else:
            self.store(target, self.settled(self.copied(value, type_.plain)).code)
        return target._replace(constant=None)

    def _once(self, target: Value) -> Value:
        """What is read and then written must be worked out once."""
        is_costly = target.place == target.code and has_effects(target)
        return self.pinned("item", target) if is_costly else target

    def own_postfix(self, operator: str, target: Value) -> Value | None:
        if target.type.is_pointer or not self.is_struct(target.type):
            return None
        return self._overloads(operator, [target, values.number(0)], True)

    def stepped(self, operator: str, target: Value) -> Value:
        """`++` or `--`."""
        own = (
            None if target.type.is_number else self._overloads(operator, [target], True)
        )
        if own is None:
            return self.updated(operator[0], target, values.number(1))
        self.discard(own)
        return target

    def updated(self, operator: str, target: Value, value: Value) -> Value:
        target = self._once(target)
        if not target.type.is_number and (
            found := self._overloads(operator + "=", [target, value], True)
            or self._overloads(operator + "=", [target, value], False)
        ):
            if found.code != target.code:
                self.discard(found)
            return target
        result = self.binary(operator, target._replace(is_small=False), value)
        return self.assign(
            target, self.convert(result, target.type.plain, is_explicit=True)
        )

    def conditional(self, test: Value, chosen: Node, other: Node) -> Value:
        test = self.truth(test)
        if test.constant is not None:
            return self.lower(chosen if test.constant else other)
        branches = []
        for node in (chosen, other):
            with self.captured() as steps:
                branches.append((self.lower(node), steps))
        type_ = self._common(branches[0][0], branches[1][0])
        # What it gives may be one of two variables.
        if self.is_copied(type_) and not type_.is_pointer:
            is_shared = any(v.place or v.type.is_reference for v, _ in branches)
            type_ = type_.marked(is_reference=is_shared)
        results = []
        for value, steps in branches:
            with self.captured() as more:
                results.append(self.convert(value, type_))
                if type_.kind == "result":
                    self.require(results[-1])
                else:
                    results[-1] = self.settled(results[-1])
            steps += more
        both = [steps for _, steps in branches]
        if type_.kind == "result":
            return Value(
                "", type_, steps=[values.Statement("if", test.code, "", *both)]
            )
        if type_ != values.VOID and not any(flat([*both[0], *both[1]])):
            code = f"{results[0].at(Binding.OR)} if {test.at(Binding.OR)} else {results[1].code}"
            return Value(
                code,
                type_,
                Binding.CONDITIONAL,
                is_small=all(r.is_small for r in results),
            )
        result = self.variable("chosen", type_)
        for steps, value in zip(both, results, strict=True):
            steps += [values.Statement("assign", value.code, result.code)] * bool(
                value.code
            )
        self.emit("if", test.code, "", *both)
        return result._replace(place=None) if type_ != values.VOID else Value("", type_)

    def _common(self, one: Value, other: Value) -> CppType:
        left, right = self.decayed(one), self.decayed(other)
        if left != right and left.is_number and right.is_number:
            wide = numbers.common_type(self.integer(left), self.integer(right))
            return _common_float(left, right) or values.integer_type(wide)
        forth, back = self.conversion(other, left), self.conversion(one, right)
        is_left = (
            forth
            and left.kind != "null"
            and not (back and (back.cost < forth.cost or right.kind == "result"))
        )
        return left if is_left else right


def _identical(left: Value, right: Value, is_it: bool) -> Value:
    sides = left.at(Binding.BIT_OR), right.at(Binding.BIT_OR)
    tests = [word.join(sides) for word in (" is ", " is not ")]
    return Value(tests[not is_it], BOOL, Binding.COMPARISON, opposite=tests[is_it])


def _common_float(*types: CppType) -> CppType | None:
    names = {type_.name for type_ in types if type_.kind == "float"}
    return (values.FLOAT if names == {"float"} else values.DOUBLE) if names else None
