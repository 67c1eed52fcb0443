"""The hooks of the `rocdl` dialect: what MLIR writes in C++ for it."""

from typing import Any

from xdsl.dialects import builtin
from xdsl.utils.exceptions import VerifyException

from tdgen import runtime as rt
from tdgen.hooks import Hooks
from tdgen.runtime import mlir
from tdgen.support.rocdl import builders, lowering

hooks = Hooks(builders.hooks, lowering.hooks)

_POLICY = "_cache_policy"
_BUFFER_OPS = [
    f"rocdl.raw.buffer.{name}"
    for name in (
        "load",
        "store",
        "atomic.fadd",
        "atomic.fmax",
        "atomic.smax",
        "atomic.umin",
    )
]


@hooks.parser(*_BUFFER_OPS)
def parse_buffer_op(p: rt.OpParser[Any]) -> None:
    """`%vdata, %rsrc, %offset, %soffset, %aux : type`, where a load has no `%vdata`."""
    p.all("operand")
    p.literal(":")
    p.type("vdata" if "vdata" in p.layout.members else "res")
    p.set_type("rsrc", mlir.vector_type(4, builtin.i32))
    for name in ("offset", "soffset", "aux"):
        p.set_type(name, builtin.i32)


@hooks.printer(*_BUFFER_OPS)
def print_buffer_op(p: rt.OpPrinter) -> None:
    # MLIR's own printer drops attributes and other types without a word.
    implied = (mlir.vector_type(4, builtin.i32), *[builtin.i32] * 3)
    if p.op.attributes or tuple(p.op.operand_types[-4:]) != implied:
        p.generic()
        return
    p.text(" ")
    p.all("operand")
    p.text(" : ")
    p.type("vdata" if "vdata" in p.op.layout.members else "res")


@hooks.directive_parser("CachePolicy")
def parse_cache_policy(parser: rt.Parser) -> rt.Attribute:
    """`0` or `gfx12<nt|scope_se>`, in definitions newer than MLIR 22's."""
    start = parser.pos
    if (bits := parser.parse_optional_integer(allow_boolean=False)) is not None:
        if not 0 <= bits < 1 << 32:
            parser.raise_error("integer value too large", start)
        return mlir.integer_attr(builtin.i32, bits)
    family = parser.parse_optional_identifier()
    policy: Any = parser.ctx.get_optional_attr(f"rocdl.{family}{_POLICY}")
    if policy is None or not issubclass(policy, rt.Definition):
        parser.raise_error("expected a cache policy family or a 32-bit integer", start)
    with parser.in_angle_brackets():
        words = [parser.parse_identifier()]
        while parser.parse_optional_punctuation("|"):
            words.append(parser.parse_identifier())
    try:
        return policy("|".join(words))  # type: ignore[no-any-return]
    except (TypeError, ValueError) as problem:
        parser.raise_error(str(problem), start)


@hooks.directive_printer("CachePolicy")
def print_cache_policy(printer: rt.Printer, _op: rt.Op, policy: Any) -> None:
    if isinstance(policy, builtin.IntegerAttr):
        printer.print_string(str(policy.value.data % (1 << 32)))
    else:
        family = policy.name.removeprefix("rocdl.").removesuffix(_POLICY)
        printer.print_string(f"{family}<{mlir.value_of(policy)}>")


@hooks.verifier("#rocdl.target")
def verify_target(target: rt.Definition) -> None:
    values = target.values
    if not 0 <= values["O"] <= 3:
        raise VerifyException(
            "The optimization level must be a number between 0 and 3."
        )
    for name in ("triple", "chip"):
        if not values[name]:
            raise VerifyException(f"The target {name} cannot be empty.")
    if values["abi"] not in ("400", "500", "600"):
        raise VerifyException("Invalid ABI version, it must be `400`, `500` or '600'.")
    if not all(isinstance(file, builtin.StringAttr) for file in values["link"] or ()):
        raise VerifyException("All the elements in the `link` array must be strings.")


@hooks.attribute_verifier("rocdl")
def verify_attribute(op: rt.Operation, name: str, _value: rt.Attribute) -> None:
    if name == "rocdl.kernel" and op.name != "llvm.func":
        raise rt.OpError(op, f"'{name}' attribute attached to unexpected op")
