"""From tree-sitter's nodes to ours. What has no kind of ours becomes "unsupported"."""

import re
from collections.abc import Callable, Iterator
from functools import cache, wraps
from typing import NamedTuple, TypeVar

import tree_sitter
import tree_sitter_cpp

from tdgen.cpp import numbers
from tdgen.cpp.source.macros import TEXT
from tdgen.cpp.source.nodes import NOTHING, Node, name

Raw = tree_sitter.Node
_Read = TypeVar("_Read")
_MOST_REMEMBERED = 50_000

# The grammar takes neither `= {}` as a default argument, nor macros that stand for
# attributes. Each is replaced by as many other bytes, so that places stay true.
_EMPTY_BRACES = b"_$"
_EMPTY_DEFAULT = re.compile(rb"(%s)|(=\s*)\{\}(?=\s*[,)])" % TEXT)
_ATTRIBUTE_MACRO = re.compile(
    rb"(%s)|\b(?:LLVM_ATTRIBUTE_\w+|LLVM_ABI|LLVM_NODISCARD|[A-Z][A-Z_]*_(?:EXPORT|EXPORTED|API)"
    rb"|MLIR_\w+_TYPE_ID\([\w:\s]*\))(?=[\s;])" % TEXT
)
_STATIC_NUMBER = re.compile(rb"static\s+(?:int|unsigned|bool|\w+_t)\s+\w+\s*[=;{]")
_MACRO_CALL = re.compile(rb"[A-Z][A-Z0-9]+(_\w*)?\s*\(")
# The grammar takes `(size) - 1` for a cast. Those brackets can go.
_IDLE_BRACKETS = re.compile(
    b"(" + TEXT + rb")|((?:[-+*/%&|^!~=<(,?:{]|\breturn|\s>)\s*)"
    rb"\(((?:\w+::)*(?!(?:int|unsigned|long|short|char|bool|float|double|\w+_t)\))[a-z]\w*(?:\([^()]*\))?)\)(?=\s*[-+*&][^>])"
)
# It also takes `i < 0 || i >= n` for a template. Such a `<` becomes a marked `<=`.
_LESS = b"/*<*/"
_LESS_THAN = re.compile(
    rb"(%s)|(?<=\w)(?<!template) <(?=\s[^;{}<]{0,200}?"
    rb"(?:[|&?,][^;{}]{0,200}?\s>[=\s]|(?:&&|\|\|)\s[^;{}]{0,200}?>))" % TEXT
)
_NAMES = {
    *("identifier", "type_identifier", "field_identifier", "namespace_identifier"),
    *("primitive_type", "this", "true", "false", "destructor_name"),
}
_TEMPLATES = ("template_type", "template_function", "template_method")
_ANY_NAME = {*_NAMES, *_TEMPLATES, "qualified_identifier"}
_VOID = name("void")
_ESCAPE = re.compile(
    rb"\\(?:x([0-9A-Fa-f]{1,2})|([0-7]{1,3})|(.(?:(?<=u)\w{4}|(?<=U)\w{8})?))",
    re.DOTALL,
)
_ESCAPED = dict(
    zip(b"ntrabfv\n", (*b"\n \t \r \a \b \f \v".split(b" "), b""), strict=True)
)


@cache
def _parser() -> tree_sitter.Parser:
    return tree_sitter.Parser(tree_sitter.Language(tree_sitter_cpp.language()))


def parse(code: bytes, first_row: int = 0) -> Raw:
    # Each pass is slow, and most texts have nothing for it.
    if re.search(rb"\{\}\s*[,)]", code):
        code = _EMPTY_DEFAULT.sub(lambda m: m[1] or m[2] + _EMPTY_BRACES, code)
    if re.search(rb"\)\s*[-+*&][^>]", code):
        code = _IDLE_BRACKETS.sub(lambda m: m[1] or b"%s %s " % (m[2], m[3]), code)
    if re.search(rb" <\s", code):
        code = _LESS_THAN.sub(lambda m: m[1] or b" <=" + _LESS, code)
    if re.search(rb"_(?:AT|AB|NOD|EXPORT|API|TYPE_ID)", code):
        code = _ATTRIBUTE_MACRO.sub(lambda m: m[1] or re.sub(rb".", b" ", m[0]), code)
    root = _parser().parse(code).root_node_with_offset(0, (first_row, 0))
    assert root
    return root


def text_of(raw: Raw | None) -> str:
    return (raw.text or b"").decode(errors="replace") if raw else ""


def parts(raw: Raw | None) -> list[Raw]:
    return (
        [c for c in raw.named_children if not c.is_extra or c.is_error] if raw else []
    )


def unsupported(raw: Raw) -> Node:
    what = "syntax" if raw.is_error or raw.has_error else raw.type.replace("_", " ")
    return Node("unsupported", what, (), raw.start_point.row + 1)


def _once_for_each_text(read: Callable[[Raw], _Read]) -> Callable[[Raw], _Read]:
    """The same few names and parameters make up most of a project."""
    known: dict[tuple[int, bytes], _Read] = {}

    @wraps(read)
    def remembering(raw: Raw) -> _Read:
        key = raw.kind_id, raw.text or b""
        if (found := known.get(key)) is None:
            found = read(raw)
            # The statements of a lambda know their lines.
            if b"{" not in key[1] and len(known) < _MOST_REMEMBERED:
                known[key] = found
        return found

    return remembering


def _name_parts(raw: Raw) -> Iterator[Node]:
    field = raw.child_by_field_name
    if raw.type in _TEMPLATES:
        arguments = tuple(map(expression, parts(field("arguments"))))
        yield Node("template", text_of(field("name")), arguments)
    elif raw.type == "operator_cast":
        yield Node("part", "operator")
    elif raw.type == "decltype":
        yield type_of(raw)
    elif raw.type == "operator_name":
        yield Node("part", "".join(text_of(raw).split()))
    elif raw.type in _NAMES:
        yield Node("part", text_of(raw))
    else:
        for part in parts(raw):
            yield from _name_parts(part)


@_once_for_each_text
def name_of(raw: Raw) -> Node:
    """Its text is `::` if it starts at the global namespace."""
    is_global = raw.type == "qualified_identifier" and raw.children[0].type == "::"
    return Node("name", "::" * is_global, tuple(_name_parts(raw)))


def type_of(raw: Raw | None) -> Node:
    """A name, or a "const", "reference", "pointer", "array" or "signature" around one."""
    if raw is None:
        return NOTHING
    match raw.type:
        case "type_descriptor":
            return declarator(
                specified(raw), raw.child_by_field_name("declarator")
            ).whole
        case "sized_type_specifier":
            return name(numbers.spelled(text_of(raw).split()))
        case "placeholder_type_specifier":
            return name("auto")
        case "decltype":
            return Node("decltype", "", (expression(parts(raw)[0]),))
        case "struct_specifier" | "class_specifier" | "enum_specifier":
            return type_of(raw.child_by_field_name("name"))
    return name_of(raw)


def specified(raw: Raw) -> Node:
    """The type that a declaration starts with."""
    type_ = type_of(raw.child_by_field_name("type"))
    is_const = "type_qualifier" in [child.type for child in raw.children]
    return Node("const", "", (type_,)) if is_const else type_


class Declarator(NamedTuple):
    # For a function, what it returns.
    type: Node
    name: Raw | None = None
    value: Raw | None = None
    # The node that has a function's parameters.
    function: Raw | None = None

    @property
    def whole(self) -> Node:
        if self.function is None:
            return self.type
        listed = (p.children[0] for p in parameters(self.function))
        return Node("signature", "", (self.type, *listed))


def declarator(type_: Node, raw: Raw | None) -> Declarator:
    value = function = None
    is_pack = False
    while raw is not None:
        kind = raw.type.removeprefix("abstract_").removesuffix("_declarator")
        inner = raw.child_by_field_name("declarator")
        if kind == "init":
            value = raw.child_by_field_name("value")
        elif kind == "function":
            function = raw
            for part in parts(raw):
                if part.type == "trailing_return_type":
                    type_ = type_of(parts(part)[0])
        elif kind in ("pointer", "array"):
            size = expression(raw.child_by_field_name("size"))
            type_ = type_ if function else Node(kind, "", (type_, size))
        elif kind in ("reference", "variadic", "parenthesized", "attributed"):
            inner = next(iter(parts(raw)), None)
            is_pack |= kind == "variadic"
            if kind == "reference":
                type_ = Node(kind, raw.children[0].type, (type_,))
        else:
            break
        raw = inner
    return Declarator(
        Node("expand", "", (type_,)) if is_pack else type_, raw, value, function
    )


def parameters(function: Raw | None) -> tuple[Node, ...]:
    """Each has its name as text, and its type and default as children."""
    listed = parts(function and function.child_by_field_name("parameters"))
    return tuple(p for p in map(_parameter, listed) if p.children[0] != _VOID)


@_once_for_each_text
def _parameter(raw: Raw) -> Node:
    declared = declarator(specified(raw), raw.child_by_field_name("declarator"))
    default = expression(raw.child_by_field_name("default_value"))
    return Node("parameter", text_of(declared.name), (declared.whole, default))


def _unescaped(literal: bytes) -> str:
    def byte(match: re.Match[bytes]) -> bytes:
        if len(match[3] or b"") > 1:
            return match[0].decode("unicode_escape", "replace").encode(errors="replace")
        if match[3]:
            return _ESCAPED.get(match[3][0], match[3])
        return bytes([int(match[1] or match[2], 16 if match[1] else 8) & 255])

    body = literal[literal.index(literal[-1:]) + 1 : -1]
    return _ESCAPE.sub(byte, body).decode(errors="surrogateescape")


def expression(raw: Raw | None) -> Node:
    if raw is None:
        return NOTHING
    if (kind := raw.type) in _ANY_NAME:
        return Node("list") if raw.text == _EMPTY_BRACES else name_of(raw)
    kind, field = kind.removesuffix("_expression"), raw.child_by_field_name

    def of(*fields: str) -> tuple[Node, ...]:
        return tuple(map(expression, map(field, fields)))

    def each(listed: Raw | None) -> tuple[Node, ...]:
        return tuple(map(expression, parts(listed)))

    match kind:
        case "call":
            # What may be a macro keeps its text.
            callee = expression(field("function"))
            is_macro = callee.kind == "name" and _MACRO_CALL.match(raw.text or b"")
            text = text_of(raw) if is_macro else ""
            return Node("call", text, (callee, *each(field("arguments"))))
        case "field":
            *base, member = name_of(field("field") or raw).children
            owner = expression(field("argument"))
            if base:
                owner = Node("base", "", (Node("name", "", (*base,)), owner))
            return Node("member", text_of(field("operator")), (owner, member))
        case "binary" if any(child.text == _LESS for child in raw.children[2:3]):
            return Node(kind, "<", of("left", "right"))
        case "binary" | "assignment":
            return Node(kind, text_of(field("operator")), of("left", "right"))
        case "unary" | "pointer":
            return Node("unary", text_of(field("operator")), of("argument"))
        case "update":
            is_postfix = raw.children[0].is_named
            return Node(
                "postfix" if is_postfix else "unary",
                text_of(field("operator")),
                of("argument"),
            )
        case "number_literal":
            digits = text_of(raw)
            number = Node("number", digits.lstrip("+-"))
            return Node("unary", "-", (number,)) if digits[0] == "-" else number
        case "string_literal" | "char_literal":
            return Node(kind.removesuffix("_literal"), _unescaped(raw.text or b""))
        case "raw_string_literal":
            content = (p for p in parts(raw) if p.type == "raw_string_content")
            return Node("string", text_of(next(content, None)).replace("\r\n", "\n"))
        case "concatenated_string" if all(p.kind == "string" for p in each(raw)):
            return Node("string", "".join(part.text for part in each(raw)))
        case "null":
            return name("nullptr")
        case "parenthesized" if len(parts(raw)) == 1:
            return each(raw)[0]
        case "compound_statement":
            return Node("statements", "", statement(raw).children)
        case "subscript":
            return Node("index", "", (*of("argument"), *each(field("indices"))))
        case "conditional" if field("consequence"):
            return Node(kind, "", of("condition", "consequence", "alternative"))
        case "comma":
            return Node(kind, "", of("left", "right"))
        case "initializer_list":
            return Node("list", "", each(raw))
        case "argument_list":
            return Node("arguments", "", each(raw))
        case "initializer_pair":
            return Node(
                "designated", text_of(field("designator")).lstrip("."), of("value")
            )
        case "cast" | "compound_literal":
            return Node("cast", "", (type_of(field("type")), *of("value")))
        case "new" if size := field("declarator"):
            vector = Node("template", "SmallVector", (type_of(field("type")),))
            return Node("call", "", (Node("name", "", (vector,)), *each(size)))
        case "new":
            made = Node(
                "call", "", (type_of(field("type")), *of("arguments")[0].children)
            )
            return Node(kind, "", (made,))
        case "lambda":
            head = declarator(name("auto"), field("declarator"))
            listed = Node("list", "", parameters(head.function))
            made = Node(kind, "", (head.type, listed, statement(field("body"))))
            return _with_captures(made, parts(field("captures")))
        case "parameter_pack_expansion":
            return Node("expand", "", of("pattern"))
        case "fold":
            *first, pattern = each(raw)
            operator = next(c.type for c in raw.children[2:] if not c.is_named)
            return Node(
                kind, operator, (Node("expand", "", (pattern,)), *first, NOTHING)[:2]
            )
        case "sizeof" if raw.children[1].type == "...":
            return Node("count", "", (Node("expand", "", of("value")),))
        case "sizeof":
            return Node(kind, "", of("type" if field("type") else "value"))
        case "type_descriptor" | "sized_type_specifier":
            return type_of(raw)
    return unsupported(raw)


def _with_captures(lambda_: Node, captures: list[Raw]) -> Node:
    """A "captures" has the lambda, then a "declare" for each copy that it takes."""
    copies, shared = {}, {"this"}
    for raw in captures:
        if raw.type == "lambda_capture_initializer":
            left, right = parts(raw)
            type_ = name("auto")
            if raw.children[0].type == "&":
                type_ = Node("reference", "&", (type_,))
            copies[text_of(left)] = (type_, expression(right))
        elif (
            raw.type == "identifier"
            and raw.prev_sibling
            and raw.prev_sibling.type == "&"
        ):
            shared.add(text_of(raw))
        elif raw.type == "identifier":
            copies[text_of(raw)] = (name("auto"), NOTHING)
    if captures and text_of(captures[0]) == "=":
        shared.update(parameter.text for parameter in lambda_.children[1].children)
        for node in lambda_.children[2].walk():
            if len(node.path) == 1 and node.last not in shared:
                copies.setdefault(node.last, (name("auto"), NOTHING))
    declared = [Node("declare", word, given) for word, given in copies.items()]
    return Node("captures", "", (lambda_, *declared)) if declared else lambda_


def _arguments(raw: Raw | None) -> Node:
    """`T x(a);` reads as the declaration of a function, whose parameters these are."""
    function = parse(b"void f() { g" + (raw and raw.text or b"()") + b"; }")
    call = statement(parts(function)[0].child_by_field_name("body")).children[0]
    return Node(
        "arguments", "", call.children[0].children[1:] if call.children else (call,)
    )


def _declarations(raw: Raw, value: Raw | None = None) -> Iterator[Node]:
    """Each has its type and its value. An "unpack" has several names in its text."""
    line, type_ = raw.start_point.row + 1, specified(raw)
    for each in raw.children_by_field_name("declarator"):
        found = declarator(type_, each)
        given = expression(found.value or value)
        if found.function:
            given = _arguments(found.function.child_by_field_name("parameters"))
        if found.name and found.name.type == "structured_binding_declarator":
            names = " ".join(map(text_of, parts(found.name)))
            yield Node("unpack", names, (found.type, given), line)
        else:
            yield Node("declare", text_of(found.name), (found.type, given), line)


def _condition(raw: Raw | None) -> tuple[Node, Node]:
    """What is declared first, and what is tested."""
    assert raw is not None
    first, test = raw.child_by_field_name("initializer"), raw.child_by_field_name(
        "value"
    )
    before = [statement(parts(first)[0])] if first and parts(first) else []
    if test is None or test.type != "declaration":
        return Node("group", "", tuple(before)), expression(test)
    [declared] = _declarations(test, test.child_by_field_name("value"))
    return Node("group", "", (*before, declared)), name(declared.text)


def statement(raw: Raw | None) -> Node:
    """A "group" is a block whose names stay in sight after it."""
    if raw is None:
        return Node("block")
    found = _statement(raw)
    if raw.type == "expression_statement" and _MACRO_CALL.match(raw.text or b""):
        return Node("macro", text_of(raw), (found,), found.line)
    return found


def _statement(raw: Raw) -> Node:
    kind, field = raw.type.removesuffix("_statement"), raw.child_by_field_name

    def made(kind: str, *children: Node, text: str = "") -> Node:
        return Node(kind, text, children, raw.start_point.row + 1)

    has_inner = ("compound", "if", "for", "for_range_loop", "while", "switch", "case")
    if raw.has_error and (
        kind not in has_inner or any(c.is_error for c in raw.children)
    ):
        return unsupported(raw)
    match kind:
        case "compound":
            return made("block", *map(statement, parts(raw)))
        case "expression" | "return":
            return made(kind, *map(expression, parts(raw)))
        case "declaration" if _STATIC_NUMBER.match(raw.text or b""):
            return made("unsupported", text="static variable")
        case "declaration" if not _defines_type(raw):
            return made("group", *_declarations(raw))
        case "if" | "while" | "switch" if not (field("condition") or raw).has_error:
            body = statement(field("consequence") or field("body"))
            other = [statement(part) for part in parts(field("alternative"))]
            return made(
                kind, *_condition(field("condition")), body, made("block", *other)
            )
        case "do":
            return made(kind, expression(field("condition")), statement(field("body")))
        case "for":
            first = field("initializer")
            is_declaration = first is None or first.type == "declaration"
            start = (
                statement(first)
                if is_declaration
                else made("expression", expression(first))
            )
            test, step = expression(field("condition")), expression(field("update"))
            return made(kind, start, test, step, statement(field("body")))
        case "for_range_loop" if not field("initializer"):
            [variable] = _declarations(raw, field("right"))
            return made("each", variable, statement(field("body")))
        case "case":
            body_parts = (part for part in parts(raw) if part != field("value"))
            return made(kind, expression(field("value")), *map(statement, body_parts))
        case "throw":
            # MLIR catches nothing.
            return made("expression", Node("call", "", (name("std", "abort"),)))
        case "break" | "continue":
            return made(kind)
        case "goto":
            return made(kind, text=text_of(field("label")))
        case "labeled":
            return made(kind, statement(parts(raw)[-1]), text=text_of(field("label")))
        case "attributed":
            return statement(parts(raw)[-1])
        case (
            "static_assert_declaration"
            | "preproc_call"
            | "preproc_def"
            | "preproc_function_def"
        ):
            return made("group")
        case (
            "using_declaration"
            | "alias_declaration"
            | "type_definition"
            | "struct_specifier"
            | "class_specifier"
            | "enum_specifier"
            | "namespace_alias_definition"
        ):
            return made("local", text=text_of(raw) + ";")
    return unsupported(raw)


def _defines_type(raw: Raw) -> bool:
    type_ = raw.child_by_field_name("type")
    return bool(type_ and type_.child_by_field_name("body"))
