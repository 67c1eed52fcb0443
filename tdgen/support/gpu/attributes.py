"""The `gpu` attributes that describe compiled code and the mapping of loops."""

from typing import Any

from xdsl.dialects import builtin
from xdsl.utils.exceptions import VerifyException

from tdgen import runtime as rt
from tdgen.hooks import Hooks
from tdgen.runtime import affine_syntax, mlir
from tdgen.runtime.attributes.by_name import symbol_of
from tdgen.runtime.text.tokens import peek

hooks = Hooks()

_OBJECT_FORMATS = {"offload": 1, "assembly": 2, "bin": 3, "fatbin": 4}
_TARGETS = ("#nvvm.target", "#rocdl.target", "#spirv.target_env", "#xevm.target")


def case_of(attribute: Any) -> str:
    """The spelling of the enum case that an attribute wraps."""
    return str(mlir.parameter(attribute, "value"))


def is_in_space(memref: Any, space: str) -> bool:
    stated = memref.memory_space
    return mlir.is_a(stated, "#gpu.address_space") and case_of(stated) == space


@hooks.function("isa<TargetAttrInterface>")
def is_target(attribute: object) -> bool:
    return mlir.implements(attribute, "TargetAttrInterface", *_TARGETS) or (
        mlir.is_opaque(attribute) and "target" in symbol_of(attribute)
    )


@hooks.parser("#gpu.loop_dim_map")
def parse_loop_dimension(p: rt.DefinitionParser) -> None:
    def reader(name: str) -> Any:
        return lambda: p.bind(affine_syntax.parse_map(p.parser), name)

    p.literal("<")
    special = {name: reader(name) for name in ("map", "bound")}
    p.struct("processor", "map", "bound", special=special)
    p.literal(">")


@hooks.printer("#gpu.loop_dim_map")
def print_loop_dimension(p: rt.DefinitionPrinter) -> None:
    p.text(f"<processor = {p.value('processor')}")
    for name in ("map", "bound"):
        p.text(f", {name} = {affine_syntax.map_text(p.value(name))}")
    p.text(">")


@hooks.directive_parser("Object")
def parse_object(parser: rt.AttrParser) -> tuple[int, rt.Attribute]:
    """`bin = "..."`, where `fatbin =` goes unwritten."""
    word = "fatbin"
    if not peek(parser).startswith('"'):
        if (word := peek(parser)) not in _OBJECT_FORMATS:
            parser.raise_error("expected a valid object format")
        parser.parse_keyword(word)
        parser.parse_punctuation("=")
    if not peek(parser).startswith('"'):
        parser.raise_error("expected a string with the object")
    return _OBJECT_FORMATS[word], parser.parse_attribute()


@hooks.directive_printer("Object")
def print_object(printer: rt.Printer, _owner: object, format: Any, code: Any) -> None:
    if format != _OBJECT_FORMATS["fatbin"]:
        printer.print_string(f"{format} = ")
    printer.print_attribute(code)


@hooks.verifier("#gpu.object")
def verify_object(attribute: rt.Definition) -> None:
    if not is_target(attribute.values["target"]):
        raise VerifyException(
            "the target attribute must implement or promise the "
            "`gpu::TargetAttrInterface`"
        )


@hooks.verifier("#gpu.select_object")
def verify_selection(attribute: rt.Definition) -> None:
    target = attribute.values["target"]
    if isinstance(target, builtin.IntegerAttr):
        if target.value.data < 0:
            raise VerifyException("the object index must be positive")
    elif target is not None and not is_target(target):
        raise VerifyException("the target attribute must be a GPU Target attribute")


@hooks.verifier("#gpu.kernel_metadata")
def verify_kernel(attribute: rt.Definition) -> None:
    if not attribute.values["name"].data:
        raise VerifyException("the kernel name can't be empty")
    listed = attribute.values["arg_attrs"] or ()
    if not all(isinstance(entry, builtin.DictionaryAttr) for entry in listed):
        raise VerifyException(
            "all attributes in the array must be a dictionary attribute"
        )


def _kernel_name(kernel: Any) -> str:
    return str(kernel.values["name"].data)


@hooks.parser("#gpu.kernel_table")
def parse_kernels(p: rt.DefinitionParser) -> None:
    """The table is kept in the order of the kernels' names."""
    p.literal("<")
    if p.accepts("["):
        p.parameter("kernel_table")
        p.values["kernel_table"] = sorted(p.value("kernel_table"), key=_kernel_name)
        p.literal("]")
    p.literal(">")


@hooks.printer("#gpu.kernel_table")
def print_kernels(p: rt.DefinitionPrinter) -> None:
    with p.printer.in_angle_brackets():
        if p.value("kernel_table"):
            with p.printer.in_square_brackets():
                p.parameter("kernel_table", qualified=True)


@hooks.verifier("#gpu.kernel_table")
def verify_kernels(attribute: rt.Definition) -> None:
    names = [*map(_kernel_name, attribute.values["kernel_table"] or ())]
    if len(set(names)) != len(names):
        raise VerifyException("expected all kernels to be uniquely named")


@hooks.directive_parser("OffloadingHandler")
def parse_handler(parser: rt.Parser) -> Any:
    if peek(parser) != "<":
        return rt.make("#gpu.select_object", None)
    with parser.in_angle_brackets():
        return parser.parse_attribute()


@hooks.directive_printer("OffloadingHandler")
def print_handler(printer: rt.Printer, _op: object, handler: Any) -> None:
    if handler not in (None, rt.make("#gpu.select_object", None)):
        with printer.in_angle_brackets():
            printer.print_attribute(handler)
