"""The syntax and the checks that functions, returns and calls have in common."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute, BlockArgument, Operation
from xdsl.parser import Parser
from xdsl.printer import Printer

from tdgen.runtime.errors import OpError, PlainError
from tdgen.runtime.ops.hook_parser import OpParser
from tdgen.runtime.ops.hook_printer import OpPrinter
from tdgen.runtime.xdsl_private import peek

Types = Sequence[Attribute]

# The attributes that a function's own syntax spells, and its dictionary leaves out.
SPELLED = ("sym_name", "sym_visibility", "function_type", "arg_attrs", "res_attrs")


@dataclass
class Parameters:
    """The arguments or the results of a signature."""

    types: list[Attribute] = field(default_factory=list)
    dictionaries: list[dict[str, Attribute]] = field(default_factory=list)
    # For the entry block. Either every entry has a name, or none has.
    named: list[Parser.Argument] = field(default_factory=list)
    is_variadic: bool = False

    def store(self, p: OpParser[Any], name: str) -> None:
        """Keep the dictionaries as the attribute `name`, unless all are empty."""
        if any(self.dictionaries):
            listed = map(builtin.DictionaryAttr, self.dictionaries)
            _store(p, name, builtin.ArrayAttr(listed))


def parse_function(p: OpParser[Any]) -> None:
    """`private @name(%a: i32 {x.y}) -> f32 attributes {...} { ... }`: a parser hook."""
    visibility = parse_visibility(p.parser)
    name = p.parser.parse_optional_symbol_name()
    if name is None:
        p.fail("expected valid '@'-identifier for symbol name")
    arguments = parse_parameters(p.parser)
    results = parse_results(p.parser)
    p.attr_dict(keyword=True)
    for inferred in ("sym_visibility", "sym_name", "function_type"):
        if inferred in p.properties or inferred in p.attributes:
            p.fail(
                f"'{inferred}' is an inferred attribute and should not be specified "
                "in the explicit attribute dictionary"
            )
    _store(p, "sym_name", name)
    if visibility is not None:
        _store(p, "sym_visibility", visibility)
    function_type = builtin.FunctionType.from_lists(arguments.types, results.types)
    _store(p, "function_type", function_type)
    arguments.store(p, "arg_attrs")
    results.store(p, "res_attrs")
    parse_body(p, arguments.named)


def print_function(p: OpPrinter) -> None:
    """What `parse_function` reads: a printer hook."""
    op, printer = p.op, p.printer
    name, type_ = op.get_attr_or_prop("sym_name"), op.get_attr_or_prop("function_type")
    if not isinstance(name, builtin.StringAttr) or not isinstance(
        type_, builtin.FunctionType
    ):
        p.generic()
        return
    p.text(" ")
    print_visibility(printer, op.get_attr_or_prop("sym_visibility"))
    printer.print_symbol_name(name)
    entry = op.regions[0].first_block
    print_parameters(
        printer,
        type_.inputs.data,
        op.get_attr_or_prop("arg_attrs"),
        entry.args if entry else (),
    )
    print_results(printer, type_.outputs.data, op.get_attr_or_prop("res_attrs"))
    p.attr_dict(*SPELLED, keyword=True)
    print_body(p)


def parse_visibility(parser: Parser) -> builtin.StringAttr | None:
    """`public`, `private`, `nested` or nothing."""
    if (word := peek(parser)) not in ("public", "private", "nested"):
        return None
    return builtin.StringAttr(parser.parse_keyword(word))


def print_visibility(printer: Printer, visibility: Attribute | None) -> None:
    """The keyword and a space, or nothing."""
    if isinstance(visibility, builtin.StringAttr):
        printer.print_string(visibility.data + " ")


def parse_parameters(parser: Parser, may_vary: bool = False) -> Parameters:
    """`(%a: i32 {x.y}, ...)`, with or without the names; `...` only if `may_vary`."""
    found = Parameters()

    def parse_entry() -> None:
        start = parser.pos
        if found.is_variadic:
            parser.raise_error(
                "variadic arguments must be in the end of the argument list"
            )
        if may_vary and parser.parse_optional_punctuation("..."):
            found.is_variadic = True
            return
        argument = parser.parse_optional_argument()
        if argument and len(found.named) < len(found.types):
            parser.raise_error("expected type instead of SSA identifier", start)
        if not argument and found.named:
            parser.raise_error("expected SSA identifier", start)
        found.types.append(argument.type if argument else parser.parse_type())
        found.dictionaries.append(parser.parse_optional_attr_dict())
        location = parser.parse_optional_location()
        if argument:
            argument.location = location or argument.location
            found.named.append(argument)

    parser.parse_comma_separated_list(parser.Delimiter.PAREN, parse_entry)
    return found


def print_parameters(
    printer: Printer,
    types: Types,
    attributes: Attribute | None = None,
    arguments: Sequence[BlockArgument] = (),
    is_variadic: bool = False,
) -> None:
    """`attributes` is an array of dictionaries, such as `arg_attrs`."""
    listed = _dictionaries(attributes)
    printer.print_string("(")
    for index, type_ in enumerate(types):
        if index:
            printer.print_string(", ")
        if arguments:
            printer.print_ssa_value(arguments[index])
            printer.print_string(": ")
        printer.print_attribute(type_)
        if index < len(listed) and listed[index]:
            printer.print_string(" ")
            printer.print_attr_dict(dict(sorted(listed[index].items())))
        if arguments and printer.print_debuginfo:
            printer.print_string(" ")
            printer.print_attribute(arguments[index].location)
    if is_variadic:
        printer.print_string(", ..." if types else "...")
    printer.print_string(")")


def parse_results(parser: Parser) -> Parameters:
    """Nothing, `-> i32` or `-> (i32 {x.y}, f32)`."""
    found = Parameters()
    if parser.parse_optional_punctuation("->") is None:
        return found
    if peek(parser) != "(":
        return Parameters([parser.parse_type()], [{}])

    def parse_entry() -> None:
        found.types.append(parser.parse_type())
        found.dictionaries.append(parser.parse_optional_attr_dict())

    parser.parse_comma_separated_list(parser.Delimiter.PAREN, parse_entry)
    return found


def print_results(
    printer: Printer, types: Types, attributes: Attribute | None = None
) -> None:
    """What `parse_results` reads, after a space."""
    if not types:
        return
    printer.print_string(" -> ")
    is_bare = len(types) == 1 and not isinstance(types[0], builtin.FunctionType)
    if is_bare and not any(_dictionaries(attributes)):
        printer.print_attribute(types[0])
    else:
        print_parameters(printer, types, attributes)


def parse_body(p: OpParser[Any], arguments: Sequence[Parser.Argument]) -> None:
    """The op's first region, which a declaration leaves out."""
    body = p.parser.parse_optional_region(arguments or None)
    if body is not None and body.first_block is None:
        p.fail("expected non-empty function body")
    p.set(p.layout.groups["region"].members[0].name, body)


def print_body(p: OpPrinter) -> None:
    if (body := p.op.regions[0]).first_block is not None:
        p.text(" ")
        p.printer.print_region(
            body, print_entry_block_args=False, print_empty_block=False
        )


def signature(function: Operation) -> tuple[Types, Types]:
    """The argument and result types in a `function_type` that is MLIR's builtin one."""
    type_ = function.get_attr_or_prop("function_type")
    if not isinstance(type_, builtin.FunctionType):
        raise OpError(function, "requires 'function_type' attribute of function type")
    return type_.inputs.data, type_.outputs.data


def verify_function(op: Operation) -> None:
    """What `FunctionOpInterface` asks of an op with a builtin function type."""
    inputs, outputs = signature(op)
    verify_signature_attributes(op, len(inputs), len(outputs))
    if len(op.regions) != 1:
        raise OpError(op, "expects one region")
    verify_entry_block(op, inputs)


def verify_signature_attributes(op: Operation, arguments: int, results: int) -> None:
    """`arg_attrs` and `res_attrs` must fit a signature with these counts."""
    for name, noun, count in (
        ("arg_attrs", "argument", arguments),
        ("res_attrs", "result", results),
    ):
        listed: Any = op.get_attr_or_prop(name)
        if not isinstance(listed, builtin.ArrayAttr):
            continue
        if len(listed) != count:
            raise OpError(
                op,
                f"expects {noun} attribute array to have the same number of elements "
                f"as the number of function {noun}s, got {len(listed)}, "
                f"but expected {count}",
            )
        for entry in listed.data:
            if not isinstance(entry, builtin.DictionaryAttr):
                raise OpError(
                    op,
                    f"expects {noun} attribute dictionary to be a DictionaryAttr, "
                    f"but got `{entry}`",
                )
            if any("." not in key for key in entry.data):
                raise OpError(op, f"{noun}s may only have dialect attributes")


def verify_entry_block(op: Operation, inputs: Types) -> None:
    if (entry := op.regions[0].first_block) is None:
        return
    if len(entry.args) != len(inputs):
        raise OpError(
            op,
            f"entry block must have {len(inputs)} arguments to match function signature",
        )
    if (at := _first_difference(entry.arg_types, inputs)) is not None:
        raise OpError(
            op,
            f"type of entry block argument #{at}('{entry.args[at].type}') must match "
            f"the type of the corresponding argument in function signature('{inputs[at]}')",
        )


def verify_return(op: Operation) -> None:
    """The operands must be the results of the function that holds `op`."""
    function = op.parent_op()
    if function is None:
        raise OpError(op, "expects a function around it")
    given, wanted = op.operand_types, signature(function)[1]
    name = getattr(function.get_attr_or_prop("sym_name"), "data", "")
    if len(given) != len(wanted):
        raise OpError(
            op,
            f"has {len(given)} operands, but enclosing function (@{name}) "
            f"returns {len(wanted)}",
        )
    if (at := _first_difference(given, wanted)) is not None:
        raise PlainError(
            op,
            f"type of return operand {at} ('{given[at]}') doesn't match function "
            f"result type ('{wanted[at]}') in function @{name}",
        )


def verify_call(op: Operation, callee: Operation) -> None:
    """The operands and results must be those of `callee`."""
    given, (inputs, outputs) = op.operand_types, signature(callee)
    if len(given) != len(inputs):
        raise OpError(op, "incorrect number of operands for callee")
    if (at := _first_difference(given, inputs)) is not None:
        raise OpError(
            op,
            f"operand type mismatch: expected operand type '{inputs[at]}', "
            f"but provided '{given[at]}' for operand number {at}",
        )
    if len(op.results) != len(outputs):
        raise OpError(op, "incorrect number of results for callee")
    if (at := _first_difference(op.result_types, outputs)) is not None:
        raise OpError(op, f"result type mismatch at index {at}")


def _first_difference(left: Types, right: Types) -> int | None:
    pairs = enumerate(zip(left, right, strict=True))
    return next((index for index, (a, b) in pairs if a is not b and a != b), None)


def _dictionaries(attributes: Any) -> list[Any]:
    return [] if attributes is None else [entry.data for entry in attributes.data]


def _store(p: OpParser[Any], name: str, value: Attribute) -> None:
    """As a property if the op's definition lists it, and else as a plain attribute."""
    entries = p.properties if name in p.layout.inherent else p.attributes
    if entries.setdefault(name, value) is not value:
        p.fail(f"attribute '{name}' occurs more than once in the attribute list")
