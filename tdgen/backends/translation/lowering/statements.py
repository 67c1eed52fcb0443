"""Each kind of statement. One that has no translation raises, and those before it count."""

import ast
import logging
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial

from tdgen.backends.translation.lowering import values
from tdgen.backends.translation.lowering.callables import Closure
from tdgen.backends.translation.lowering.changes import may_change
from tdgen.backends.translation.lowering.expressions import Expressions
from tdgen.backends.translation.lowering.failures import FAILURE
from tdgen.backends.translation.lowering.frames import Blocker
from tdgen.backends.translation.lowering.values import (
    VOID,
    Blocked,
    CppType,
    Statement,
    Value,
    flat,
    leaves,
    negation,
)
from tdgen.cpp.python import quote, tuple_of
from tdgen.cpp.source import macros
from tdgen.cpp.source.declarations import (
    Alias,
    Case,
    Class,
    Enum,
    File,
    Function,
    read_file,
)
from tdgen.cpp.source.nodes import NOTHING, Node

_MAX_DEPTH = 40
_MAX_TYPE_DEPTH = 12
_EMPTY_VALUES = ("None", "False")


class Statements(Expressions):
    _nesting = 0

    def loop(self, node: Node) -> None:
        raise NotImplementedError

    def switch(self, test: Node, body: Node) -> None:
        raise NotImplementedError

    def write_body(self, write: Callable[[], None]) -> list[Statement]:
        frame = self.frame
        with self.captured() as body:
            types = (value.type for value in frame.variables.values())
            self.attempt(_too_deep if any(map(_is_too_deep, types)) else write)
            if (
                not leaves(body)
                and frame.outs
                and (frame.returns or VOID).kind in ("void", "result")
            ):
                self.give(None)
        _without_last_return(body)
        if frame.fallback is None:
            return body
        if not leaves(body) and frame.fallback.code:
            body.append(Statement("return", frame.fallback.code))
        return [
            Statement("with", "cpp.Attempt()", "", body),
            *[frame.fallback] * bool(frame.fallback.code),
        ]

    def attempt(self, write: Callable[[], None]) -> None:
        """`write`, or else a statement that says what has no translation."""
        frame = self.frame
        line = frame.line
        self._nesting += 1
        try:
            with self.captured() as written:
                if self._nesting > _MAX_DEPTH * 3:
                    raise RecursionError
                write()
            _check_syntax(written)
            self.out += written
            return
        except Blocked as failure:
            blocked = failure.with_traceback(None)
        except RecursionError:
            blocked = Blocked("code that is nested too deep")
        except (
            ArithmeticError,
            AttributeError,
            LookupError,
            TypeError,
            ValueError,
            AssertionError,
            StopIteration,
            SyntaxError,
        ):
            logging.getLogger(__name__).debug("not translated", exc_info=True)
            blocked = Blocked("this statement")
        finally:
            self._nesting -= 1
        place = (
            frame.scope.file.place(frame.line or line)
            if frame.scope.file.origin != "model"
            else frame.unit.place or frame.unit.called_at
        )
        frame.unit.blockers.append(Blocker(blocked.what, blocked.name, place))
        self.emit("raise", f"cpp.Untranslated({quote(blocked.what)}, {quote(place)})")

    def statements(self, listed: Sequence[Node]) -> None:
        for node in listed:
            if leaves(self.out):
                break
            self.frame.line = node.line or self.frame.line
            self.attempt(partial(self.statement, node))

    def body(self, *listed: Node) -> list[Statement]:
        with self.captured() as found:
            self.statement(Node("block", "", listed))
        return found

    def statement(self, node: Node) -> None:
        children = node.children
        match node.kind:
            case "block":
                if children:
                    with self.block():
                        self.statements(children)
                        self._close_streams()
            case "group":
                self.statements(children)
            case "expression":
                for child in children:
                    self.effect(child)
            case "return":
                self.give(self.lower(children[0]) if children else None)
            case "declare" if _is_recursive(node):
                self.statement(node._replace(children=(children[0], NOTHING)))
                self.assign(self.frame.variables[node.text], self.lower(children[1]))
            case "declare":
                type_ = self.resolve(children[0], self.frame.scope)
                self.declare(
                    node.text, type_, self.initial(type_, children[1]), children[1]
                )
                self._pad(node.text, *children)
            case "unpack":
                whole = self.settled(self.lower(children[1]))
                if children[0].kind != "reference":
                    whole = self.copied(whole, whole.type.plain)
                self.unpack(node.text.split(), whole, children[0].kind == "reference")
            case "if":
                with self.block():
                    self.statements(children[0].children)
                    if not leaves(self.out):
                        self._if(*children[1:])
            case "switch":
                with self.block():
                    self.statement(children[0])
                    self.switch(children[1], children[2])
            case "while" | "do" | "for" | "each":
                with self.block():
                    self.loop(node)
            case "break" | "continue" if self.frame.loops:
                if node.kind == "continue":
                    self.frame.loops[-1]()
                self.emit(node.kind)
            case "labeled":
                self.statement(children[0])
            case "goto" if (
                node.line
                < (rest := self.frame.labels.get(node.text, (NOTHING,)))[0].line
            ):
                self.out += self.body(*rest, Node("return"))
            case "macro":
                self._macro(node)
            case "local":
                self._local(node.text)
            case _:
                raise Blocked(f"this {node.text or node.kind}")

    def effect(self, node: Node) -> None:
        """An expression whose value is not wanted."""
        if node.kind == "comma":
            for child in node.children:
                self.effect(child)
        elif node.kind in ("unary", "postfix") and node.text in ("++", "--"):
            target = self.lower(node.children[0])
            if own := node.kind == "postfix" and self.own_postfix(node.text, target):
                self.discard(own)
            else:
                self.stepped(node.text, target)
        elif node is not NOTHING and node.last != "LLVM_FALLTHROUGH":
            value = self.lower(node)
            if node.kind != "assignment":
                self.discard(value)

    def _macro(self, node: Node) -> None:
        """A statement that starts like a call of a macro."""
        name, _, rest = node.text.partition("(")
        if macros.DEBUGGING.fullmatch(name.strip()):
            if rest.startswith("FATAL"):
                self.emit("raise", f"cpp.unreachable({quote(name)})")
            return
        code = node.text.encode()
        if (text := macros.expanded(code, self.lookup.macros)) == code:
            self.statement(node.children[0])
            return
        [function] = read_file(File(""), b"void f() {%s}" % text).entities
        assert isinstance(function, Function)
        line = self.frame.line
        for inner in function.body.children:
            self.statements([_on_line(inner, line)])

    def _local(self, code: str) -> None:
        scope = self.frame.scope
        file = File(
            scope.file.path,
            scope.file.origin,
            self.frame.line,
            directives=[*scope.file.directives],
        )
        bindings = dict(scope.bindings)
        for entity in read_file(file, code.encode(), around=scope.namespace).entities:
            entity.file = scope.file
            if isinstance(entity, Case) and entity.enum:
                self.frame.variables[entity.name] = self.enum_case(
                    bindings[entity.enum.name], entity.name
                )
            elif isinstance(entity, Alias) and (entity.is_namespace or entity.is_using):
                self.lookup.load([replace(file, entities=[entity])])
            elif isinstance(entity, Alias):
                bindings[entity.name] = self.resolve(entity.target, scope)
            elif isinstance(entity, Class | Enum):
                kind = "class" if isinstance(entity, Class) else "enum"
                given = ", ".join(t.as_argument for t in scope.bindings.values())
                name = f"{file.place(0)}::{entity.name}" + f"<{given}>" * bool(given)
                bindings[entity.name] = CppType(kind, name, entity=entity)
                self.local_names[entity] = bindings
        for directive in file.directives[len(scope.file.directives) :]:
            self.lookup.use(scope.file, directive)
        self.frame.scope = scope.binding(bindings)

    def declare(
        self, name: str, declared: CppType, value: Value, given: Node = NOTHING
    ) -> None:
        type_ = value.type
        if type_.kind == "callable" or type_.kind == "box" and value.items:
            if isinstance(type_.entity, Closure):
                type_.entity.refuse_copy()
                type_.entity.name = name
            self.frame.variables[name] = value
            return
        value = self.settled(value)
        if type_.name == "mlir::ArrayRef" and re.fullmatch(
            r"\([a-z]\w*,\)", value.code
        ):
            # A view of one variable shows what that is given later.
            self.frame.variables[name] = value._replace(place=None)
            return
        if type_.name == "mlir::ArrayRef" and self._may_change_under(given):
            # A view keeps its size, whatever the vector does.
            value = Value(f"cpp.part({value.code}, 0)", type_)
        is_alias = declared.is_reference and not declared.is_const
        is_variable = value.place == value.code and value.code.isidentifier()
        if declared.is_reference and is_variable and given.kind == "name":
            self.frame.variables[name] = value
            return
        if (
            (is_alias or declared.is_reference and self._may_change_under(given))
            and value.place == value.code
            and self.is_out(type_.marked(is_reference=True, is_const=False))
        ):
            self.frame.variables[name] = self.pinned(name, value)
            return
        variable = self.variable(
            name, type_.marked(is_reference=declared.is_reference, is_const=False)
        )
        self.emit("assign", value.code, variable.code)
        if is_alias and self.is_out(variable.type):
            variable = self.written_through(variable, value)
        elif declared.is_const and value.constant is not None:
            variable = variable._replace(
                constant=value.constant, is_small=value.is_small
            )
        self.frame.variables[name] = variable
        if self.derives(type_, "raw_string_ostream") and given.kind in (
            "arguments",
            "list",
        ):
            self._open_stream(variable, given.children[0])

    def _may_change_under(self, place: Node) -> bool:
        """Whether the function may write to the variable that an item or a field is of."""
        while place.kind in ("member", "index", "call"):
            place = place.children[0]
        whole = self.frame.variables.get(place.last)
        is_own = whole and self.is_copied(whole.type) and not whole.type.is_const
        return bool(is_own) and may_change(self.frame.code, {place.last})

    def _pad(self, name: str, type_: Node, given: Node) -> None:
        """An array has its stated size, however few items are listed."""
        size = type_.children[1] if type_.kind == "array" else NOTHING
        if size is not NOTHING and given.kind != "string":
            count = self.lower(size)
            if count.constant != len(given.children):
                resized = self.method(self.frame.variables[name], "resize", count)
                self.discard(resized or Value("", VOID))

    def _open_stream(self, stream: Value, buffer: Node) -> None:
        """Until the block ends, a string that a stream writes to is the stream's text."""
        text = f"{stream.code}.text"
        if len(buffer.path) != 1:
            # It has been evaluated for the stream already.
            with self.captured():
                original = self.lower(buffer)
            if not original.place:
                raise Blocked("a stream into this kind of string")
            self.frame.variables[f"<{text}>"] = original._replace(label=text)
            return
        original = self.lower(buffer)
        is_alias = sum(v == original for v in self.frame.variables.values()) > 1
        self.frame.variables[buffer.last] = Value(text, self.string, place=text)
        is_own = original.place == original.code and original.code.isidentifier()
        if is_alias or not is_own or buffer.last in self.frame.enclosing:
            self.frame.variables[f"<{text}>"] = original._replace(label=text)
            self.frame.outs = [
                Value(text, self.string) if o == original else o
                for o in self.frame.outs
            ]

    def _close_streams(self) -> None:
        for name, original in self.frame.variables.items():
            if name[:1] == "<" and original is not self.frame.enclosing.get(name):
                self.frame.outs = [
                    original._replace(label="") if o.code == original.label else o
                    for o in self.frame.outs
                ]
                if not leaves(self.out):
                    self.store(original, original.label)

    def unpack(self, names: Sequence[str], whole: Value, is_shared: bool) -> str:
        """Binds the names. Returns what to assign to if `whole` has no code yet."""
        if row := self.base(whole.type, "tuple"):
            types = row.args
        elif self.is_struct(whole.type):
            fields = self.fields(whole.type)
            types = tuple(
                self.resolve(f.type, self.inside(owner)) for f, owner in fields
            )
        else:
            raise Blocked(f"the parts of `{whole.type}`")
        made = [
            self.variable(name, type_) for name, type_ in zip(names, types, strict=True)
        ]

        def store(part: Value, code: str) -> None:
            self.emit("assign", code, part.code)
            self.store(whole, tuple_of(each.code for each in made))

        for name, part in zip(names, made, strict=True):
            if is_shared and self.has_identity(part.type):
                type_ = part.type.marked(is_reference=True)
                part = part._replace(place=None, type=type_)
            elif is_shared and row and whole.place:
                part = part._replace(place=partial(store, part))
            elif is_shared:
                part = part.read_only()
            self.frame.variables[name] = part
        targets = ", ".join(variable.code for variable in made) + "," * (len(made) == 1)
        if whole.code:
            self.emit("assign", whole.code, targets)
        return targets

    def give(self, value: Value | None) -> None:
        frame, given = self.frame, []
        if frame.returns is None:
            frame.returns = self.decayed(value) if value else VOID
            if frame.returns.kind == "callable" and value:
                frame.returns = self.own_signature(value)
        if value is None:
            pass
        elif frame.returns == VOID:
            self.discard(value)
        elif frame.returns.kind == "result":
            self.require(self.convert(value, frame.returns))
        else:
            is_local = value.code in frame.own and not value.type.is_reference
            converted = (self.convert if is_local else self.copied)(
                value, frame.returns
            )
            given = [self.settled(converted)]
        if not leaves(self.out):
            self.emit("return", ", ".join(v.code for v in (*given, *frame.outs)))

    def _if(self, test: Node, then: Node, other: Node) -> None:
        if exit_ := self._exit_of(then):
            self.refuse(test, exit_)
            self.statement(other)
            return
        held = self.truth(self.lower(test))
        if held.constant is not None:
            self.statement(then if held.constant else other)
        else:
            self.emit("if", held.code, "", self.body(then), self.body(other))

    def _exit_of(self, then: Node) -> Statement | None:
        """The statement, if all that it does is to pass a failure on."""
        while then.kind == "block" and len(then.children) == 1:
            then = then.children[0]
        returns = self.frame.returns
        if then.kind != "return" or sum(1 for _ in then.walk()) > 6:
            return None
        if returns is None and not any(n.last == "failure" for n in then.walk()):
            return None
        try:
            with self.captured() as found:
                self.statement(then)
        except Blocked:
            return None
        only = found[0] if len(found) == 1 else None
        if only is None or only == FAILURE:
            return only
        first, fallback = only.code.partition(", ")[0], self.frame.fallback
        is_empty = first in _EMPTY_VALUES or returns == VOID
        is_like_others = fallback in (None, only) and only.kind == "return"
        return (
            only
            if is_empty and is_like_others and returns and returns.kind != "result"
            else None
        )

    def refuse(self, test: Node, exit_: Statement = FAILURE) -> None:
        """A step that raises needs no test around it."""
        if test.kind == "binary" and test.text in ("||", "or"):
            for side in test.children:
                if not leaves(self.out):
                    self.refuse(side, exit_)
        elif test.kind == "binary" and test.text in ("&&", "and"):
            first = self.truth(self.lower(test.children[0]))
            with self.captured() as rest:
                if first.constant != 0:
                    self.refuse(test.children[1], exit_)
            self.emit("if", first.code, body=rest)
        else:
            value = self.lower(test)
            if value.steps is not None and value.type in (
                values.FAILED,
                values.PARSE_RESULT,
            ):
                self.out += value.steps
                self.frame.fallback = self.frame.fallback if exit_ == FAILURE else exit_
            elif (held := self.truth(value)).constant is None:
                self.emit("if", held.code, body=[exit_])
            elif held.constant:
                self.out.append(exit_)

    def otherwise_break(self, test: Node) -> str:
        """Leaves the loop unless the test holds. Returns the test if that takes no statement."""
        with self.captured() as steps:
            held = (
                values.boolean(True)
                if test is NOTHING
                else self.truth(self.lower(test))
            )
        if any(flat(steps)) or any(flat(self.out)):
            self.out += steps
            if held.constant != 1:
                self.emit("if", negation(held).code, body=[Statement("break")])
            return "True"
        return held.code


def _is_too_deep(type_: CppType, room: int = _MAX_TYPE_DEPTH) -> bool:
    """A template may call itself with ever larger types."""
    return not room or any(_is_too_deep(arg, room - 1) for arg in type_.args)


def _too_deep() -> None:
    raise RecursionError


def _check_syntax(statements: Sequence[Statement]) -> None:
    """A fault of ours must cost one statement, and not the whole module."""
    for statement in statements:
        needs_code = statement.kind in ("if", "while", "for", "assign", "raise")
        if needs_code or statement.kind in ("do", "return") and statement.code:
            _parse(statement.code, "exec" if statement.kind == "do" else "eval")


@lru_cache(maxsize=16384)
def _parse(code: str, mode: str) -> None:
    try:
        ast.parse(code, mode=mode)
    except (SyntaxError, MemoryError) as problem:
        if isinstance(problem, MemoryError) or "nested" in problem.msg:
            raise RecursionError from None
        raise


def _is_recursive(declared: Node) -> bool:
    """A `std::function` whose lambda calls it."""
    type_, value = declared.children
    is_function = value.kind == "lambda" and type_.last == "function"
    return is_function and any(node.last == declared.text for node in value.walk())


def _on_line(node: Node, line: int) -> Node:
    children = tuple(_on_line(child, line) for child in node.children)
    return node._replace(children=children, line=node.line and line)


def _without_last_return(body: list[Statement]) -> None:
    if body and body[-1] == Statement("return"):
        body.pop()
    elif body and body[-1].kind == "if":
        for branch in (body[-1].body, body[-1].otherwise):
            if isinstance(branch, list):
                _without_last_return(branch)
