"""The body of an interface's method as Python statements, for a run without C++ files.

The translator of whole projects takes longer to start than such a run may take in all.
A C++ container is a tuple here, so that a copy never shares its changes.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from tdgen.cpp import numbers
from tdgen.cpp.logic import negation
from tdgen.cpp.operators import converted, truth
from tdgen.cpp.python import FALSE, NONE, TRUE, Expression
from tdgen.cpp.scope import Symbols, Untranslatable, Variables
from tdgen.cpp.source.nodes import NOTHING, Node
from tdgen.cpp.syntax import (
    CppSyntaxError,
    Name,
    initial,
    name_of,
    parse_body,
    parse_type,
)
from tdgen.cpp.translate import Translator

SEQUENCES = (
    *(
        "ArrayRef",
        "SmallVector",
        "SmallVectorImpl",
        "vector",
        "ValueRange",
        "TypeRange",
    ),
    *("OperandRange", "ResultRange", "operand_range", "result_range"),
)
_NULLABLE = ("Value", "Type", "Attribute", "optional", "OpFoldResult", "FailureOr")
_VERDICTS = ("LogicalResult", "bool")
# What every op has. Any other getter is of its own class, whatever it is called.
_OF_EVERY_OP = (
    *("getOperation", "getOperands", "getNumOperands", "getOperandTypes", "getLoc"),
    *("getResults", "getNumResults", "getResultTypes", "getParentOp"),
)
_REGIONS = {
    ("getRegion", 1): "{0}.regions[{1}]",
    ("getRegions", 0): "{0}.regions",
    ("getNumRegions", 0): "len({0}.regions)",
    ("getBlock", 0): "{0}.parent_block()",
}


class Statement(NamedTuple):
    """`kind` is "assign", "return", "if", "for", "while" or "do"."""

    kind: str
    code: str
    # The variable that it sets.
    name: str = ""
    then: Sequence["Statement"] = ()
    otherwise: Sequence["Statement"] = ()
    # Set where it declares the variable.
    annotation: str = ""


class Signature(NamedTuple):
    """A method that a body may call on its own object."""

    python_name: str
    return_type: str


class Receiver(NamedTuple):
    """The op, type or attribute whose method it is."""

    code: str
    is_op: bool
    methods: Mapping[tuple[str, int], Signature]
    # Code for the call of a getter that only the object's own class can know.
    own_getter: Callable[[str], str]


def type_node(cpp_type: str) -> Name:
    """The type's name and template arguments; nameless if it is no type."""
    try:
        return parse_type(cpp_type)
    except CppSyntaxError:
        return Name()


def typed(code: str, type_: Name) -> Expression:
    """An expression that is known to hold a value of the C++ type."""
    integer = numbers.INTEGERS.get(type_.text)
    path = () if integer or type_.text == "auto" else type_.path
    return Expression(
        code, is_bool=type_.text in _VERDICTS, cpp_class=path, integer=integer
    )


class BodyTranslator(Translator):
    """`new_name` gives an unused Python name for a C++ variable."""

    def __init__(
        self, symbols: Symbols, receiver: Receiver, new_name: Callable[[str], str]
    ) -> None:
        super().__init__(symbols)
        self._receiver = receiver
        self._new_name = new_name
        # The C++ type of each variable that may be assigned, by its Python name.
        self._assignable: dict[str, Name] = {}
        # What each loop around the statement at hand does before its next round.
        self._steps: list[list[Statement]] = []

    def body(
        self,
        code: str,
        return_type: str,
        parameters: Sequence[tuple[str, str, str]],
        variables: Variables,
    ) -> list[Statement]:
        """Each parameter has a C++ name and type, then its Python name.

        Raises Untranslatable when some part has no meaning.
        """
        self._returns = type_node(return_type)
        this = Expression(self._receiver.code)
        known = {"this": this}
        for name, cpp_type, python_name in parameters:
            known[name] = typed(python_name, type_node(cpp_type))
            # A change through a reference would not reach a Python caller.
            if "&" not in cpp_type and "*" not in cpp_type:
                self._assignable[python_name] = type_node(cpp_type)
        selves = dict.fromkeys(("_self", "_op", "_type", "_attr"), this)
        variables = variables._replace(placeholders=selves).binding(known)
        try:
            return self._block(parse_body(code), variables)
        except (CppSyntaxError, RecursionError):
            raise Untranslatable(" ".join(code.split())) from None

    def _block(self, block: Node, variables: Variables) -> list[Statement]:
        found: list[Statement] = []
        pending = [*reversed(block.children)] if block.kind == "block" else [block]
        while pending:
            node = pending.pop()
            if node.kind == "group":
                pending += reversed(node.children)
            elif node.kind == "declare":
                value = self._value(initial(node), name_of(node.children[0]), variables)
                name, variables = self._declare(node, value, variables)
                found.append(Statement("assign", value.code, name, annotation="Any"))
            else:
                found += self._statement(node, variables)
        return found

    def _declare(
        self, node: Node, value: Expression, variables: Variables
    ) -> tuple[str, Variables]:
        name, type_ = self._new_name(node.text), name_of(node.children[0])
        variable = typed(name, type_)
        if type_.text == "auto":
            variable = variable._replace(
                is_bool=value.is_bool, cpp_class=value.cpp_class, integer=value.integer
            )
            names = (n for n, i in numbers.INTEGERS.items() if i == value.integer)
            type_ = Name(("bool" if value.is_bool else next(names, "auto"),))
        if node.children[0].kind != "reference":
            self._assignable[name] = type_
        return name, variables.binding({node.text: variable})

    def _statement(self, node: Node, variables: Variables) -> Iterator[Statement]:
        match node.kind, node.children:
            case "block", _:
                yield from self._block(node, variables)
            case "return", ():
                yield Statement("return", "")
            case "return", (value,):
                code = self._value(value, self._returns, variables).code
                yield Statement("return", code)
            case "break" | "continue", _ if self._steps:
                yield from self._steps[-1] if node.kind == "continue" else ()
                yield Statement("do", node.kind)
            case "expression", effects:
                yield from (s for e in effects for s in self._effects(e, variables))
            case "each", (variable, body) if variable.kind == "declare":
                items = self._translate(variable.children[1], variables).code
                name, inner = self._declare(variable, Expression(""), variables)
                steps = self._loop_body(body, [], inner)
                yield Statement("for", f"mlir.elements({items})", name, steps)
            case "if" | "for", (first, *rest) if first.children:
                alone = node._replace(children=(NOTHING, *rest))
                yield from self._block(Node("block", "", (first, alone)), variables)
            case "if", (_, test, then, other):
                code = truth(self._translate(test, variables)).code
                branches = self._block(then, variables), self._block(other, variables)
                yield Statement("if", code, "", *branches)
            case ("for", (first, test, step, body)) | (
                "while",
                (first, test, body, step),
            ):
                if first.children:
                    raise CppSyntaxError
                code = truth(self._translate(test, variables)).code
                last = [*self._effects(step, variables)] if step.children else []
                steps = self._loop_body(body, last, variables)
                yield Statement("while", code, "", steps + last)
            case _:
                raise CppSyntaxError

    def _loop_body(
        self, block: Node, steps: list[Statement], variables: Variables
    ) -> list[Statement]:
        self._steps.append(steps)
        body = self._block(block, variables)
        self._steps.pop()
        return body

    def _target(self, node: Node, variables: Variables) -> str:
        variable = variables.locals.get("::".join(node.path))
        if variable is None or variable.code not in self._assignable:
            raise CppSyntaxError
        return variable.code

    def _effects(self, node: Node, variables: Variables) -> Iterator[Statement]:
        """Only these are known to change what the C++ ones change."""
        if node.kind == "comma":
            yield from (s for e in node.children for s in self._effects(e, variables))
        elif node.kind == "assignment" or node.text in ("++", "--") and node.children:
            target, value = (*node.children, Node("number", "1"))[:2]
            if node.text != "=":
                value = Node("binary", node.text[:-1], (target, value))
            name = self._target(target, variables)
            code = self._value(value, self._assignable[name], variables).code
            yield Statement("assign", code, name)
        elif node.kind != "call":
            raise CppSyntaxError
        # An assertion is left out, as in a release build of MLIR.
        elif node.children[0].last != "assert":
            yield self._called(node, variables)

    def _called(self, call: Node, variables: Variables) -> Statement:
        callee, *given = call.children
        if callee.last in ("push_back", "emplace_back") and len(given) == 1:
            name = self._target(callee.children[0], variables)
            item_type = (*self._assignable[name].templates, Name())[0]
            item = self._value(given[0], item_type, variables)
            return Statement("assign", f"(*{name}, {item.code})", name)
        is_own = (callee.last, len(given)) in self._receiver.methods
        if not is_own and not self.symbols.hook(callee.last):
            raise Untranslatable(callee.last)
        return Statement("do", self._translate(call, variables).code)

    def _value(self, node: Node, type_: Name, variables: Variables) -> Expression:
        """The node, or nothing, as a value of the C++ type."""
        node = Node("list") if node is NOTHING else node
        if node.kind == "list" and type_.text not in (*SEQUENCES, "pair", "tuple"):
            if len(node.children) > 1:
                raise CppSyntaxError
            if not node.children:
                return _empty(type_)
            node = node.children[0]
        if type_.text in ("optional", "FailureOr"):
            if node.kind == "call" and node.children[0].last == "failure":
                return NONE
            if type_.templates and type_.templates[0].text in numbers.INTEGERS:
                value = self._translate(node, variables)
                return (
                    converted(value, type_.templates[0].text)
                    if value.integer
                    else value
                )
        value = self._translate(node, variables)
        return (
            value
            if value.is_bool and type_.text in _VERDICTS
            else converted(value, type_.text)
        )

    def _function(
        self, callee: Name, arguments: list[Expression], variables: Variables
    ) -> Expression:
        name = callee.text
        if name in ("success", "failure") and len(arguments) < 2:
            test = truth(arguments[0]) if arguments else TRUE
            return test if name == "success" else negation(test)
        if not arguments and (name in _NULLABLE or name in SEQUENCES):
            return _empty(callee)
        is_own = len(callee.path) == 1 and not callee.templates
        if is_own and not self.symbols.hook(name):
            is_known = name in variables.getters and not arguments
            if not is_known and (found := self._own(name, arguments, variables)):
                return found
        return super()._function(callee, arguments, variables)

    def _own(
        self, name: str, arguments: list[Expression], variables: Variables
    ) -> Expression | None:
        """A call on the object itself."""
        receiver, codes = self._receiver, [argument.code for argument in arguments]
        if method := receiver.methods.get((name, len(arguments))):
            call = f"{receiver.code}.{method.python_name}({', '.join(codes)})"
            return typed(call, type_node(method.return_type))
        if receiver.is_op and (meaning := _REGIONS.get((name, len(arguments)))):
            return Expression(meaning.format(receiver.code, *codes))
        if arguments or receiver.is_op and name in _OF_EVERY_OP:
            return None
        return self._inline(name, variables) or Expression(receiver.own_getter(name))


def _empty(type_: Name) -> Expression:
    """What C++ makes from `{}`."""
    if type_.text in SEQUENCES:
        return Expression("()")
    if type_.text in numbers.INTEGERS:
        return converted(Expression("0"), type_.text)
    if type_.text in ("StringRef", "string"):
        return Expression('""')
    if type_.text in ("float", "double"):
        return Expression("0.0")
    if type_.text.endswith((*_NULLABLE, "Attr", "Operation", "Region", "Block")):
        return NONE
    if type_.text != "bool":
        raise Untranslatable(type_.text)
    return FALSE
