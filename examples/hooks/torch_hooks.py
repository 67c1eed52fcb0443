"""Hooks that let tdgen read and print the IR of torch-mlir's `torch` dialect.

They stand in for its C++ syntax. Its C++ verifiers remain gaps.
"""

from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute

from tdgen.hooks import Hooks, calling
from tdgen.runtime import make

hooks = Hooks()

UNKNOWN_SIZE = -1


# Types


def parse_inner_type(parser: Any) -> Any:
    """Inside a `torch` type, another one may leave out its `!torch.`."""
    mnemonic = parser.parse_optional_identifier()
    if mnemonic is None:
        return parser.parse_type()
    cls = parser.ctx.get_type(f"torch.{mnemonic}")
    return cls.new(cls.parse_parameters(parser))


def print_inner_type(printer: Any, type_: Any) -> None:
    if type_.name.startswith("torch."):
        printer.print_string(type_.name.removeprefix("torch."))
        type_.print_parameters(printer)
    else:
        printer.print_attribute(type_)


def parse_inner_types(p: Any) -> tuple[Any, ...]:
    parser = p.parser
    types = parser.parse_comma_separated_list(
        parser.Delimiter.ANGLE, lambda: parse_inner_type(parser)
    )
    return tuple(types)


def print_inner_types(p: Any, *types: Attribute) -> None:
    p.text("<")
    p.printer.print_list(types, lambda type_: print_inner_type(p.printer, type_))
    p.text(">")


@hooks.parser("!torch.list", "!torch.optional")
def parse_container(p: Any) -> None:
    p.literal("<")
    p.values["containedType"] = parse_inner_type(p.parser)
    p.literal(">")


@hooks.printer("!torch.list", "!torch.optional")
def print_container(p: Any) -> None:
    print_inner_types(p, p.value("containedType"))


@hooks.parser("!torch.tuple", "!torch.union")
def parse_tuple(p: Any) -> None:
    p.values["containedTypes"] = parse_inner_types(p)


@hooks.printer("!torch.tuple", "!torch.union")
def print_tuple(p: Any) -> None:
    print_inner_types(p, *p.value("containedTypes"))


@hooks.parser("!torch.dict")
def parse_dict(p: Any) -> None:
    types = parse_inner_types(p)
    if len(types) != 2:
        p.parser.raise_error("expected a key type and a value type")
    p.values["keyType"], p.values["valueType"] = types


@hooks.printer("!torch.dict")
def print_dict(p: Any) -> None:
    print_inner_types(p, p.value("keyType"), p.value("valueType"))


@hooks.parser("!torch.nn.Module")
def parse_module_type(p: Any) -> None:
    p.literal("<")
    p.parameter("className")
    p.literal(">")


@hooks.printer("!torch.nn.Module")
def print_module_type(p: Any) -> None:
    p.text("<")
    p.parameter("className")
    p.text(">")


@hooks.parser("!torch.tensor", "!torch.vtensor")
def parse_tensor(p: Any) -> None:
    """`<[2,?],f32>`. `*` stands for unknown sizes, and `unk` for an unknown dtype."""
    parser = p.parser
    if not p.accepts("<"):
        return
    if not p.accepts("*"):
        p.values["optionalSizes"] = parser.parse_comma_separated_list(
            parser.Delimiter.SQUARE,
            lambda: UNKNOWN_SIZE if p.accepts("?") else parser.parse_integer(),
        )
    p.literal(",")
    if not p.accepts("unk"):
        p.parameter("optionalDtype")
    if p.accepts(","):
        p.parameter("optionalSparsity")
    p.literal(">")


@hooks.printer("!torch.tensor", "!torch.vtensor")
def print_tensor(p: Any) -> None:
    sizes, dtype = p.value("optionalSizes"), p.value("optionalDtype")
    if sizes is None and dtype is None:
        return
    listed = ",".join(
        "?" if size == UNKNOWN_SIZE else str(size) for size in sizes or ()
    )
    p.text("<*," if sizes is None else f"<[{listed}],")
    if dtype is None:
        p.text("unk")
    else:
        p.parameter("optionalDtype")
    if p.value("optionalSparsity") is not None:
        p.text(",")
        p.parameter("optionalSparsity")
    p.text(">")


@hooks.function("getWithValueSemantics")
def with_value_semantics(tensor: Any) -> Any:
    return make("!torch.vtensor", *tensor.values.values())


@hooks.function("getWithoutValueSemantics")
def without_value_semantics(tensor: Any) -> Any:
    return make("!torch.tensor", *tensor.values.values())


# Ops


@hooks.parser(calling("parseDefaultTorchOp"), "torch.onnx.rotary_embedding")
def parse_default(p: Any) -> None:
    """`%a, %b {...} : A, B -> C`, where either side of the arrow may be missing."""
    has_operands = not (p.follows(":") or p.follows("{"))
    p.all("operand")
    p.attr_dict()
    p.literal(":")
    if has_operands:
        p.all_types("operand")
    if not has_operands or p.accepts("->"):
        p.all_types("result")


@hooks.printer(calling("printDefaultTorchOp"), "torch.onnx.rotary_embedding")
def print_default(p: Any) -> None:
    if p.op.operands:
        p.text(" ")
        p.all("operand")
    p.attr_dict()
    p.text(" : ")
    p.all_types("operand")
    if p.op.operands and p.op.results:
        p.text(" -> ")
    p.all_types("result")


@hooks.parser("torch.constant.int")
def parse_int(p: Any) -> None:
    p.set("value", builtin.IntegerAttr(p.parser.parse_integer(), builtin.i64))
    p.attr_dict()
    p.set_type("result", make("!torch.int"))


@hooks.printer("torch.constant.int")
def print_int(p: Any) -> None:
    if p.op.value.type != builtin.i64:
        p.generic()
        return
    p.text(f" {p.op.value.value.data}")
    p.attr_dict("value")


@hooks.parser("torch.prim.If")
def parse_if(p: Any) -> None:
    p.operand("condition")
    p.set_type("condition", make("!torch.bool"))
    p.literal("->", "(")
    p.all_types("result")
    p.literal(")")
    p.region("thenRegion")
    p.literal("else")
    p.region("elseRegion")
    p.attr_dict()


@hooks.printer("torch.prim.If")
def print_if(p: Any) -> None:
    p.text(" ")
    p.operand("condition")
    p.text(" -> (")
    p.all_types("result")
    p.text(") ")
    p.region("thenRegion")
    p.text(" else ")
    p.region("elseRegion")
    p.attr_dict()


@hooks.parser("torch.initialize.global_slots")
def parse_slots(p: Any) -> None:
    """`[@slot(%value : type) ...]`, with no commas."""
    parser = p.parser
    names, values, types = [], [], []
    p.attr_dict()
    p.literal("[")
    while not p.accepts("]"):
        names.append(builtin.SymbolRefAttr(parser.parse_symbol_name()))
        p.literal("(")
        values.append(parser.parse_unresolved_operand())
        p.literal(":")
        types.append(parser.parse_type())
        p.literal(")")
    p.set("slotSymNames", builtin.ArrayAttr(names))
    p.set("initialValues", values)
    p.set_type("initialValues", types)


@hooks.printer("torch.initialize.global_slots")
def print_slots(p: Any) -> None:
    names, values, printer = p.op.slot_sym_names, p.op.initial_values, p.printer
    if len(names) != len(values):
        p.generic()
        return
    p.attr_dict("slotSymNames")
    p.text(" [")
    with printer.indented():
        for name, value in zip(names, values, strict=True):
            p.text("\n")
            printer.print_attribute(name)
            p.text("(")
            printer.print_ssa_value(value)
            p.text(" : ")
            printer.print_attribute(value.type)
            p.text(")")
    p.text("\n]")


@hooks.parser("torch.bind_symbolic_shape")
def parse_binding(p: Any) -> None:
    p.operand("operand")
    p.literal(",", "[")
    p.operand("shape_symbols")
    p.set_type("shape_symbols", make("!torch.int"))
    p.literal("]", ",")
    p.attribute("shape_expressions")
    p.attr_dict()
    p.literal(":")
    p.type("operand")


@hooks.printer("torch.bind_symbolic_shape")
def print_binding(p: Any) -> None:
    p.text(" ")
    p.operand("operand")
    p.text(", [")
    p.operand("shape_symbols")
    p.text("], ")
    p.attribute("shape_expressions")
    p.attr_dict("shape_expressions")
    p.text(" : ")
    p.type("operand")
