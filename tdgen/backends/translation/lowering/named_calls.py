"""A call as it is written: of a method, a function, a type, or what only looks like one."""

import re
from collections.abc import Sequence

from tdgen.backends.meanings import trait_table
from tdgen.backends.translation.lowering import values
from tdgen.backends.translation.lowering.moves import is_used_after_move
from tdgen.backends.translation.lowering.names import Names
from tdgen.backends.translation.lowering.values import (
    VOID,
    Blocked,
    CppType,
    Found,
    Value,
)
from tdgen.cpp import literals
from tdgen.cpp.python import Binding, quote
from tdgen.cpp.source.declarations import (
    Function,
    Variable,
)
from tdgen.cpp.source.nodes import Node, Path, bare

_LIBRARY_WORDS = {"mlir", "llvm", "std", "LogicalResult", "ParseResult"}
_REORDERING = ("reverse", "transform", "replace", "sort", "fill", "rotate")
_CASTS = ("static_cast", "const_cast", "reinterpret_cast")
# mlir-tblgen gives an op these by the number of its fields.
_COUNTING_TRAIT = re.compile(r"(Zero|One|N)(Operand|Result|Region|Successor)s?")
# As in a release build.
_IGNORED = ("assert", "LLVM_DEBUG", "DEBUG_WITH_TYPE", "static_assert")


class NamedCalls(Names):
    def refuse(self, test: Node) -> None:
        """Fail if the test holds."""
        raise NotImplementedError

    def cast(self, value: Value, target: CppType) -> Value:
        if target == VOID:
            self.discard(value)
            return Value("", VOID)
        if target.kind == "box" and value.type.kind == "class":
            return Value("", target, items=[value.typed(target.args[0])])
        is_related = (
            value.type in self.bases(target)
            or self.family(target)
            and value.type.entity
            and self.family(value.type) == self.family(target)
        )
        if is_related:
            return value.typed(target)
        return self.convert(value, target, is_explicit=True)

    def call_of(self, callee: Node, listed: Sequence[Node]) -> Value:
        scope = self.frame.scope
        if callee.kind == "member":
            return self._method_call(self.receiver(callee), callee.children[1], listed)
        if (
            callee.kind != "name"
            or len(callee.children) == 1
            and callee.last in self.frame.variables
        ):
            return self.call_value(self.lower(callee), self.lower_all(listed))
        if found := self._intrinsic(callee, listed):
            return found
        if callee.last in _REORDERING and (text := self._text_in(listed)):
            return self._on_characters(text, callee, listed)
        if callee.last == "hasTrait" and len(callee.children) > 1:
            owner = callee._replace(children=callee.children[:-1])
            cls = f"cpp.class_of({self.class_code(self.resolve(owner, scope))})"
            return self._has_trait(Value(cls, VOID), callee.children[-1].children[0])
        part, this = callee.children[-1], self.frame.variables.get("this")
        arguments = self.lower_all(listed)
        also = self.associated(arguments) if len(callee.children) == 1 else ()
        given = self.arguments(part.children, scope)
        for is_last in (False, True):
            candidates = self._unhidden(self.find(callee, scope, also), also)
            for argument in arguments if also else ():
                friends = self.members(argument.type, part.text)
                candidates += [found for found in friends if found.owner is None]
            if scope.file.origin == "model" and also:
                candidates += self.lookup.declared(
                    callee.path, scope.seen_from(self.anywhere), also
                )
            if choice := self.choose_defined(candidates, given, arguments):
                _refuse_literal_as_bool(choice.function, candidates, listed)
                return self.invoke(choice, this, is_direct=len(callee.children) > 1)
            if type_ := self.named_type(callee, scope):
                return self.construct(self.deduced(type_, listed), arguments)
            if any(isinstance(f.entity, Variable) for f in candidates[:1]):
                return self.call_value(self.lower(callee), arguments)
            if (
                is_last
                or scope.file.origin != "ods"
                or not self.lookup.widen(part.text)
            ):
                break
        return self._unknown(
            part.text, candidates, arguments, ("::".join(callee.path[-2:]))
        )

    def _unhidden(self, found: Sequence[Found], also: Sequence[Path]) -> list[Found]:
        """A function further up in this file hides its namesakes in outer namespaces."""
        frame, first = self.frame, found[0].entity if len(found) > 1 else None
        is_above = first and first.file is frame.scope.file and first.line <= frame.line
        if (
            not (first and is_above and first.file.origin == "project")
            or found[0].owner
        ):
            return [*found]
        outer = {first.around[:n] for n in range(len(first.around))} - {*also}
        return [
            each
            for each in found
            if each.distance == found[0].distance
            or each.entity.around not in outer
            or each.entity.file.origin != "project"
        ]

    def _text_in(self, listed: Sequence[Node]) -> str:
        """The name of a string whose `begin` is among the arguments."""
        for node in (node for argument in listed for node in argument.walk()):
            name = node.children[0].last if node.kind == "member" else ""
            found = self.frame.variables.get(name)
            if node.last == "begin" and found and found.type == self.string:
                return name if found.place else ""
        return ""

    def _on_characters(self, name: str, callee: Node, listed: Sequence[Node]) -> Value:
        """Python cannot change a string, so the call works on a list."""
        text = self.frame.variables[name]
        items = self.variable("characters", self.model("SmallVector", values.CHAR))
        self.emit("assign", f"list(cpp.raw({text.code}))", items.code)
        with self.within(self.frame.scope, {**self.frame.variables, name: items}):
            self.discard(self.call_of(callee, listed))
        self.store(text, f'cpp.whole("".join({items.code}))')
        return Value("", VOID)

    def _unknown(
        self,
        name: str,
        candidates: Sequence[Found],
        arguments: Sequence[Value],
        shown: str,
    ) -> Value:
        if hook := self.hook(name):
            return self.call_value(Value(hook, values.ANY), arguments)
        if unknown := next(
            (a.type for a in arguments if a.type.kind == "unknown"), None
        ):
            raise Blocked(f"`{shown}` with the type `{unknown}`", name)
        types = f"({', '.join(str(a.type) for a in arguments)})" * bool(candidates)
        raise Blocked(f"`{shown}{types}`", name)

    def _method_call(
        self, receiver: Value, part: Node, listed: Sequence[Node]
    ) -> Value:
        name, type_ = part.text, receiver.type
        if type_.kind == "result" and name in ("failed", "succeeded"):
            return receiver.typed(
                values.FAILED if name == "failed" else values.SUCCEEDED
            )
        if name in ("push_back", "emplace_back") and (moved := self._moved(listed)):
            self.discard(self._method_call(receiver, part, [moved]))
            self.emit("do", f"cpp.move_out({self.lower(moved).code})")
            return Value("", VOID)
        arguments = self.lower_all(listed)
        if name in ("hasTrait", "mightHaveTrait") and part.children:
            return self._has_trait(receiver, part.children[0])
        if name == "getParentWithTrait" and part.children:
            trait = quote(_trait_name(part.children[0]).text)
            code = f"cpp.parent_with_trait({receiver.atom}.parent_op(), {trait})"
            return Value(code, self.model("Operation").pointed)
        given = self.arguments(part.children, self.frame.scope)
        candidates = self.members(type_, name)
        if choice := self.choose(candidates, given, arguments):
            _refuse_literal_as_bool(choice.function, candidates, listed)
            return self.invoke(choice, receiver, is_direct=receiver.label == "base")
        if any(isinstance(f.entity, Variable) for f in candidates[:1]):
            return self.call_value(self.field_of(receiver, name), arguments)
        if type_.is_pointer and name in ("get", "release") and not arguments:
            return receiver
        if self.hook(name):
            arguments = [receiver, *arguments]
        return self._unknown(
            name, candidates, arguments, f"{type_.short or type_.kind}::{name}"
        )

    def _has_trait(self, subject: Value, name: Node) -> Value:
        trait = _trait_name(name)
        if subject.type.name == "mlir::OperationName":
            subject = Value(f"cpp.class_of({subject.code})", subject.type)
        if trait_table.leaves_no_mark(trait.text):
            raise Blocked(f"`hasTrait<{trait.text}>`")
        if not (counted := _COUNTING_TRAIT.fullmatch(trait.text)):
            return Value(
                f"cpp.has_trait({subject.code}, {quote(trait.text)})", values.BOOL
            )
        given = self.arguments(trait.children, self.frame.scope)
        count = given[0].name if given else int(counted[1] == "One")
        group = f"{subject.atom}.layout.{counted[2].lower()}s"
        return Value(f"{group}.fixed_count == {count}", values.BOOL, Binding.COMPARISON)

    def _intrinsic(self, callee: Node, listed: Sequence[Node]) -> Value | None:
        """The calls that no declaration in the model could describe."""
        name, scope = callee.last, self.frame.scope
        if name in _IGNORED:
            return Value("", VOID)
        qualifiers = callee.path[:-1]
        if qualifiers[-1:] == ("numeric_limits",):
            return self._limit(
                self.resolve(callee.children[-2].children[0], scope), name
            )
        if name in _CASTS:
            return self.cast(
                self.lower(listed[0]),
                self.resolve(callee.children[-1].children[0], scope),
            )
        if not _LIBRARY_WORDS.issuperset(qualifiers):
            return None
        if name == "tie":
            return Value("", values.TIED, items=self.lower_all(listed))
        if name in ("success", "failure") and not listed:
            return values.boolean(name == "success").typed(values.RESULT)
        if len(listed) != 1:
            return None
        if name == "failure":
            with self.captured() as steps:
                self.refuse(listed[0])
            return Value("", values.RESULT, steps=steps)
        if name == "success":
            return self.truth(self.lower(listed[0])).typed(values.RESULT)
        text = self.frame.variables.get(listed[0].last)
        if name == "size" and text and text.type.is_array:
            return with_last_zero(text)
        if name == "move" and self._is_left_empty(listed[0].last):
            raise Blocked(f"what `std::move` leaves in `{listed[0].last}`")
        if name in ("move", "forward", "as_const", "LLVM_LIKELY", "LLVM_UNLIKELY"):
            return self.lower(listed[0])
        if name not in ("failed", "succeeded"):
            return None
        result = self.convert(self.lower(listed[0]), values.RESULT)
        return result.typed(values.FAILED if name == "failed" else values.SUCCEEDED)

    def _moved(self, listed: Sequence[Node]) -> Node | None:
        """The `x` of a sole `std::move(x)`, if that must empty its containers."""
        match listed:
            case [Node("call", _, (callee, x))] if callee.last == "move" and x.path:
                if self._is_left_empty(x.last):
                    type_ = self.frame.variables[x.last].type
                    return (
                        None if type_.is_pointer or not self.has_identity(type_) else x
                    )
        return None

    def _is_left_empty(self, name: str) -> bool:
        """Whether a move would empty the variable, and the function uses it afterwards."""
        type_ = self.frame.variables.get(name, Value("", VOID)).type
        is_owner = self.is_copied(type_) or type_ == self.string or type_.is_pointer
        is_emptied = is_owner and not type_.is_const
        return is_emptied and is_used_after_move(self.frame.code, name)

    def _limit(self, type_: CppType, member: str) -> Value:
        found = literals.limit(type_.name, member)
        if found is None:
            raise Blocked(f"`numeric_limits<{type_}>::{member}`")
        return Value(
            found.code,
            type_,
            found.binding,
            constant=int(found.code) if found.integer else None,
        )


def _refuse_literal_as_bool(
    chosen: Function, candidates: Sequence[Found], listed: Sequence[Node]
) -> None:
    """To C++ a literal is a pointer, which is sooner a `bool` than a `StringRef`."""
    if len(candidates) < 2 or chosen.file.origin != "project":
        return
    rivals = [
        other.types
        for other, _, _ in candidates
        if isinstance(other, Function) and len(listed) in other.counts
    ]
    for at, (given, taken) in enumerate(zip(listed, chosen.types, strict=False)):
        others = (bare(type_).last for types in rivals for type_ in types[at : at + 1])
        is_converted = bare(taken).last not in ("char", "bool")
        if given.kind == "string" and is_converted and "bool" in others:
            raise Blocked(f"the choice of `{chosen.name}` for a literal")


def with_last_zero(text: Value) -> Value:
    """The size of an array of characters."""
    return Value(f"len({text.code}) + 1", values.SIZE, Binding.SUM)


def _trait_name(name: Node) -> Node:
    return [part for part in name.children if part.text not in ("Impl", "Trait")][-1]
