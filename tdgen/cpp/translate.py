"""C++ expressions and predicate trees as Python expressions."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress

from tdgen.cpp import api, literals, numbers, operators
from tdgen.cpp.logic import comparison, conjunction, disjunction, negation
from tdgen.cpp.operators import conditional, converted, truth
from tdgen.cpp.predicates import AllOf, AnyOf, Leaf, Not, Predicate, Wrapped, text_of
from tdgen.cpp.python import FALSE, NONE, TRUE, Binding, Expression, quote, tuple_of
from tdgen.cpp.scope import Symbols, Untranslatable, Variables
from tdgen.cpp.source.nodes import Node, bare
from tdgen.cpp.syntax import (
    GROUP,
    CppSyntaxError,
    Name,
    Path,
    initial,
    name_of,
    parse_expression,
    searched_for_twins,
)

# Python needs neither an MLIRContext nor a Builder, so calls drop this argument.
_CONTEXT = Expression("None", cpp_class=("MLIRContext",))
# A project may have a function of its own by the name of one of MLIR's.
_CALLED = re.compile(r"(?<![.>\w])(?<!std::)(?<!llvm::)([a-z]+[A-Z]\w*)\s*\(")
_WRAPPED = "_wrapped"
_CLASS_TESTS = {
    *("isa", "isa_and_nonnull", "isa_and_present", "hasTrait"),
    "hasPromiseOrImplementsInterface",
}
_CHECKED_CASTS = {"dyn_cast", "dyn_cast_or_null", "dyn_cast_if_present"}
_OF_ANY_OP = {
    *("getOperation", "getParentOp", "getLoc", "getAttr", "hasAttr", "getOperand"),
    *("getNumOperands", "getOperandTypes", "getNumResults", "getResultTypes"),
    *_CLASS_TESTS,
}
_LOOPS = {"all_of": "all", "any_of": "any", "none_of": "any", "map_range": "tuple"}
_LIBRARIES = ("mlir", "llvm", "std")
_COMPARISON = re.compile(r"\((\S+) ([=!<>]=|[<>]) (\S+)\)")
_MAX_INLINING = 8


def short_path(path: Path) -> Path:
    """The path without the namespace of the library that it starts with."""
    return path[1:] if len(path) > 1 and path[0] in _LIBRARIES else path


class Translator:
    """Translates snippets, gathering in `missing` the hooks that predicates lack."""

    def __init__(self, symbols: Symbols) -> None:
        self.symbols = symbols
        self.missing: list[str] = []
        self._wrapped: Callable[[Variables], Expression] | None = None
        self._inlining = 0

    def expression(
        self, code: str, variables: Variables, is_test: bool = False
    ) -> Expression:
        """Raises Untranslatable when some part has no meaning."""
        try:
            called = {*_CALLED.findall(code)} & {*api.FUNCTIONS, *api.FUNCTION_TESTS}
            if own := next(filter(self.symbols.is_defined_by_project, called), None):
                raise Untranslatable(own)
            return self._inline_expression(code, variables)
        except Untranslatable as failure:
            if _WRAPPED in code:
                raise
            try:
                found = self.symbols.translated(code, variables, is_test)
            except Untranslatable as deeper:
                raise deeper if deeper.name else failure from None
            if found is None:
                raise
            return Expression(found, is_bool=is_test)

    def _inline_expression(self, code: str, variables: Variables) -> Expression:
        text = " ".join(code.split())
        if hook := self.symbols.hook(text):
            subject = variables.placeholders.get("_self") or variables.locals.get(
                "this"
            )
            return Expression(f"{hook}({subject.code if subject else ''})")
        try:
            return self._translate(parse_expression(code), variables)
        except (CppSyntaxError, RecursionError):
            raise Untranslatable(text) from None

    def predicate(
        self, predicate: Predicate, variables: Variables, lenient: Expression = TRUE
    ) -> Expression:
        """An untranslatable leaf takes whichever value lets more through."""
        try:
            match predicate:
                case AllOf(parts):
                    return conjunction(
                        [self.predicate(p, variables, lenient) for p in parts]
                    )
                case AnyOf(parts):
                    return disjunction(
                        [self.predicate(p, variables, lenient) for p in parts]
                    )
                case Not(part):
                    return negation(self.predicate(part, variables, negation(lenient)))
                case Leaf(code):
                    return truth(self.expression(code, variables, True))
                case Wrapped():
                    return self._unwrap(predicate, variables, lenient)
        except Untranslatable as failure:
            self.missing.append(failure.name)
            return lenient

    def _unwrap(
        self, wrapped: Wrapped, variables: Variables, lenient: Expression
    ) -> Expression:
        outer, known = self._wrapped, len(self.missing)
        self._wrapped = lambda inner: self.predicate(wrapped.part, inner, lenient)
        try:
            code = f"{wrapped.prefix} ${_WRAPPED} {wrapped.suffix}"
            result = truth(self.expression(code, variables))
        except Untranslatable:
            # The project's C++ may know what stands around the predicate.
            whole = None
            with suppress(Untranslatable):
                whole = self.symbols.translated(text_of(wrapped), variables, True)
            if whole is None:
                raise
            del self.missing[known:]
            return Expression(whole, is_bool=True)
        finally:
            self._wrapped = outer
        # Under a negation, a lenient guess for the inner part would be a strict one.
        inverts = re.search(r"!(?!=)|none_of", wrapped.prefix)
        return lenient if inverts and len(self.missing) > known else result

    def _translate(self, node: Node, variables: Variables) -> Expression:
        match node.kind:
            case "number":
                return literals.number(node.text)
            case "string":
                return Expression(quote(node.text))
            case "name" if node.last.startswith("$"):
                return self._placeholder(node.last[1:], variables)
            case "name":
                return self._name(name_of(node).path, variables)
            case "member":
                return self._field(node, variables)
            case "call" if len(node.children) == 2 and node.children[0].last == GROUP:
                return self._translate(node.children[1], variables)
            case "call":
                return self._call(node.children[0], node.children[1:], variables)
            case "binary" if items := searched_for_twins(node):
                code = f"mlir.has_twins({self._translate(items, variables).code})"
                found = Expression(code, is_bool=True)
                return negation(found) if node.text == "==" else found
            case "cast":
                return self._call(bare(node.children[0]), node.children[1:], variables)
        operands = [self._translate(child, variables) for child in node.children]
        match node.kind, len(operands):
            case "list", _:
                return Expression(tuple_of(operand.code for operand in operands))
            case "index", 2:
                sequence, index = operands
                return Expression(f"mlir.elements({sequence.code})[{index.code}]")
            case "conditional", _:
                return conditional(*operands)
            case "unary", _ if node.text in operators.UNARY:
                return operators.unary(node.text, operands[0])
            case "binary", _ if node.text in operators.BINARY:
                return operators.binary(node.text, operands)
        raise CppSyntaxError

    def _placeholder(self, name: str, variables: Variables) -> Expression:
        if name == _WRAPPED and self._wrapped:
            return self._wrapped(variables)
        if name in ("_ctxt", "_builder"):
            return _CONTEXT
        if name not in variables.placeholders:
            raise CppSyntaxError
        return variables.placeholders[name]

    def _name(self, path: Path, variables: Variables) -> Expression:
        name = "::".join(short_path(path))
        if name in variables.locals:
            return variables.locals[name]
        if name in ("true", "false"):
            return TRUE if name == "true" else FALSE
        if name in numbers.MACROS and (found := literals.limit(*numbers.MACROS[name])):
            return found
        if name == "ShapedType::kDynamic":
            return Expression(api.CONSTANTS[name], integer=numbers.INT64)
        if code := api.CONSTANTS.get(name) or self.symbols.constant(path):
            return Expression(code)
        return self._hooked(path[-1], ())

    def _field(self, node: Node, variables: Variables) -> Expression:
        """Only `getProperties().name` reads a field."""
        owner = node.children[0]
        if owner.kind == "call" and owner.children[0].last == "getProperties":
            return self._name((f"getProperties().{node.last}",), variables)
        raise CppSyntaxError

    def _call(
        self, node: Node, nodes: Sequence[Node], variables: Variables
    ) -> Expression:
        if node.kind == "call" and len(node.children) == 1:
            node = node.children[0]  # a functor, as in `equal_to<>()(a, b)`
        callee = name_of(node)
        if callee.text in _LOOPS and len(nodes) == 2 and nodes[1].kind == "lambda":
            return self._loop(callee.text, nodes[0], nodes[1], variables)
        arguments = [self._translate(each, variables) for each in nodes]
        if node.kind == "lambda":
            return self._applied(node, arguments, variables)
        arguments = [argument for argument in arguments if argument != _CONTEXT]
        if callee.text == "getContext":
            return _CONTEXT
        if not callee.path or "$" in callee.text:
            raise CppSyntaxError
        if node.kind == "name":
            return self._function(callee, arguments, variables)
        receiver = self._translate(node.children[0], variables)
        if receiver in (_CONTEXT, variables.locals.get("this")):
            return self._function(callee, arguments, variables)
        if "".join(receiver.cpp_class).endswith("Op") and callee.text not in _OF_ANY_OP:
            # A getter of its own need not mean what MLIR's method of that name does.
            is_own = receiver.code == "self" and not arguments
            found = variables.getters.get(callee.text) if is_own else None
            return found or self._hooked(callee.text, [receiver, *arguments])
        return self._method(callee, [receiver, *arguments])

    def _applied(
        self, function: Node, arguments: Sequence[Expression], variables: Variables
    ) -> Expression:
        _, parameters, body = function.children
        if len(parameters.children) != len(arguments):
            raise CppSyntaxError
        bound = {
            parameter.text: _declared(argument, parameter)
            for parameter, argument in zip(parameters.children, arguments, strict=True)
        }
        return self._statements(body.children, variables.binding(bound))

    def _function(
        self, callee: Name, arguments: list[Expression], variables: Variables
    ) -> Expression:
        name, path, templates = callee.text, callee.path, callee.templates
        if self.symbols.hook(name):
            return self._hooked(name, arguments)
        is_getter = len(path) == 1 and not arguments
        if is_getter and (
            found := variables.getters.get(name) or self._inline(name, variables)
        ):
            return found
        is_limit = path[-2:-1] == ("numeric_limits",) and len(templates) == 1
        if is_limit and (found := literals.limit(templates[0].text, name)):
            return found
        if _is_of_library(path) and (found := self._cast(callee, arguments)):
            return found
        if name in ("getType", "getAttr") and len(templates) == 1:
            name, path = "get", (*templates[0].path, "get")
        codes = [argument.code for argument in arguments]
        if name == "get" and (code := self.symbols.construct(path[:-1], codes)):
            return Expression(code, cpp_class=path[:-1])
        for key in ("::".join(path[-2:]), *[name] * _is_of_library(path)):
            if found := _meaning(key, api.FUNCTION_TESTS, api.FUNCTIONS, arguments):
                return found
        if _is_of_library(path) and (found := _construction(name, arguments)):
            return found
        if len(path) == 1 and "this" in variables.locals:
            return self._method(callee, [variables.locals["this"], *arguments])
        raise Untranslatable("::".join(path[-2:]) if name == "get" else name)

    def _method(self, callee: Name, arguments: list[Expression]) -> Expression:
        name, receiver = callee.text, arguments[0]
        if self.symbols.hook(name):
            return self._hooked(name, arguments)
        if name == "getDefiningOp" and callee.templates:
            arguments = [Expression(f"mlir.defining_op({receiver.code})")]
            callee = callee._replace(path=("dyn_cast",))
        if found := self._cast(callee, arguments):
            return found
        if name == "getSplatValue" and any("Attr" in t.text for t in callee.templates):
            raise Untranslatable(name)
        if receiver.cpp_class and self.symbols.is_text(receiver.cpp_class):
            raise Untranslatable(name)
        accessor = self.symbols.accessor(receiver.cpp_class, name, receiver.code)
        if accessor and len(arguments) == 1:
            return accessor
        declarations = self.symbols.declarations(receiver.cpp_class) or ""
        if re.search(rf"[\w>&*]\s+(?<!return )[&*]?{name}\s*\(", declarations):
            # Its own method need not mean what MLIR's of that name does.
            inside = Variables(locals={"this": receiver}, declarations=declarations)
            if len(arguments) == 1 and (found := self._inline(name, inside)):
                return found
            raise Untranslatable(name)
        if found := _meaning(name, api.METHOD_TESTS, api.METHODS, arguments):
            is_apint = name == "getValue" and receiver.cpp_class[-1:] == (
                "IntegerAttr",
            )
            return found._replace(cpp_class=("APInt",)) if is_apint else found
        raise Untranslatable(name)

    def _cast(self, callee: Name, arguments: list[Expression]) -> Expression | None:
        """A class test, a cast or another conversion, if the call is one."""
        if len(arguments) != 1:
            return None
        subject, templates = arguments[0], callee.templates
        if callee.text in _CLASS_TESTS and templates:
            return disjunction([self._isa(t.path, subject.code) for t in templates])
        target = templates[0].path if templates else ()
        if callee.text in _CHECKED_CASTS and target:
            cast = conditional(self._isa(target, subject.code), subject, NONE)
            return cast._replace(cpp_class=target)
        type_name = (
            target[-1] if target and callee.text == "static_cast" else callee.text
        )
        if type_name in (*numbers.INTEGERS, "bool", "float", "double"):
            return converted(subject, type_name)
        if callee.text == "cast" and target:
            # Nothing can be asked of a class that cannot even be recognized.
            self._isa(target, subject.code)
        if callee.text in api.CONVERSIONS:
            return subject._replace(cpp_class=target or subject.cpp_class)
        return None

    def _isa(self, path: Path, subject: str) -> Expression:
        name = "::".join(short_path(path))
        hook_name = f"isa<{path[-1]}>"
        if hook := self.symbols.hook(hook_name):
            return truth(Expression(f"{hook}({subject})"))
        code = None
        if name in api.CLASS_TESTS:
            code = api.CLASS_TESTS[name].format(subject)
        elif name in api.CLASSES:
            code = f"isinstance({subject}, {api.CLASSES[name]})"
        # An unqualified name may be one of the dialect's own, which hides MLIR's.
        if not code or len(path) == 1:
            code = self.symbols.class_test(path, subject) or code
            if code and self.symbols.is_attachable(path):
                self.missing.append(hook_name)
        if not code:
            raise Untranslatable(hook_name)
        return Expression(code, is_bool=True)

    def _hooked(self, name: str, arguments: Sequence[Expression]) -> Expression:
        if not (hook := self.symbols.hook(name)):
            raise Untranslatable(name)
        return Expression(f"{hook}({', '.join(a.code for a in arguments)})")

    def _inline(self, name: str, variables: Variables) -> Expression | None:
        """The value of a method whose body stands in `extraClassDeclaration`."""
        pattern = rf"\b{name}\s*\(\s*\)\s*(?:const\s*)?(\{{[^{{}}]*\}})"
        found = re.search(pattern, variables.declarations)
        if not found or self._inlining >= _MAX_INLINING:
            return None
        self._inlining += 1
        try:
            return self._translate(parse_expression(f"[&]{found[1]}()"), variables)
        except CppSyntaxError:
            return None
        finally:
            self._inlining -= 1

    def _loop(
        self, name: str, sequence: Node, function: Node, variables: Variables
    ) -> Expression:
        items = self._translate(sequence, variables).code
        taken = " ".join(value.code for value in variables.locals.values())
        item = "item"
        while re.search(rf"\b{item}\b", taken):
            item = "sub" + item
        body = self._applied(function, [Expression(item)], variables)
        is_test = name != "map_range"
        value = truth(body) if is_test else body
        code = f"{_LOOPS[name]}({value.code} for {item} in mlir.elements({items}))"
        loop = Expression(code, is_bool=is_test)
        return negation(loop) if name == "none_of" else loop

    def _statements(self, body: Sequence[Node], variables: Variables) -> Expression:
        """A function body as one expression; locals are replaced by their values."""
        if not body:
            raise CppSyntaxError
        first, rest = body[0], body[1:]
        if first.kind in ("group", "block") or first[:3] == ("expression", "", ()):
            return self._statements((*first.children, *rest), variables)
        if first.kind == "return" and first.children:
            return self._translate(first.children[0], variables)
        if first.kind == "declare":
            value = _declared(self._translate(initial(first), variables), first)
            return self._statements(rest, variables.binding({first.text: value}))
        if first.kind != "if":
            raise CppSyntaxError
        before, test, *branches = first.children
        if before.children:
            alone = first._replace(children=(Node("group"), test, *branches))
            return self._statements((before, alone, *rest), variables)
        # What follows a branch must not see the branch's own names.
        own = {n.text for b in branches for n in b.walk() if n.kind == "declare"}
        if any(
            node.last in own & variables.locals.keys()
            for r in rest
            for node in r.walk()
        ):
            raise CppSyntaxError
        value = self._translate(test, variables)
        ends = (self._statements((branch, *rest), variables) for branch in branches)
        return conditional(value, *ends)


def _meaning(
    name: str,
    tests: dict[str, str],
    values: dict[str, str],
    arguments: Sequence[Expression],
) -> Expression | None:
    """Apply a table's entry, unless it was written for another argument count."""
    meaning = tests.get(name) or values.get(name)
    if not meaning:
        return None
    if "{*}" in meaning:
        code = meaning.replace("{*}", ", ".join(a.code for a in arguments))
    elif len(set(re.findall(r"\{\d\}", meaning))) == len(arguments):
        code = meaning.format(*(argument.at(Binding.UNARY) for argument in arguments))
    else:
        return None
    if meaning == "mlir.equal({0}, {1})":
        return Expression(code, is_bool=True, operator="equal", operands=(*arguments,))
    if test := _COMPARISON.fullmatch(meaning):
        codes = [argument.at(Binding.UNARY) for argument in arguments]
        left, right = (Expression(test[side].format(*codes)) for side in (1, 3))
        return comparison(left, test[2], right)
    if meaning.startswith("("):
        return Expression(
            code[1:-1], Binding.OR if " or " in meaning else Binding.NOT, True
        )
    return Expression(code, is_bool=name in tests, integer=api.RETURN_TYPES.get(name))


def _construction(name: str, arguments: Sequence[Expression]) -> Expression | None:
    """The constructors of C++'s containers."""
    if name in ("SmallVector", "ArrayRef", "vector") and not arguments:
        return Expression("()")
    if name == "SmallVector" and len(arguments) == 2:
        count, item = arguments
        code = f"({item.code},) * {count.at(Binding.UNARY)}"
        return Expression(code, Binding.PRODUCT)
    return None


def _declared(value: Expression, variable: Node) -> Expression:
    """A variable's value. One of an unknown type is taken to fit the widest integer."""
    type_ = name_of(variable.children[0])
    if numbers.INTEGERS.get(type_.text) == numbers.INT64 and not value.integer:
        return value._replace(integer=numbers.INT64)
    return converted(value, type_.text)


def _is_of_library(path: Path) -> bool:
    """Whether the name can be MLIR's, LLVM's or C++'s, and not another's namesake."""
    return all(part in api.NAMESPACES or part in api.CLASSES for part in path[:-1])
