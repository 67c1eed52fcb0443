"""How many lanes a wave has, by the features of a target and of its functions."""

import re
from collections.abc import Collection, Iterator
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Operation

from tdgen.ir.places import op_error
from tdgen.runtime import mlir
from tdgen.runtime.llvm.llvm_ops import keyword
from tdgen.runtime.symbol_tables import symbol_name
from tdgen.target.chips import Chip

_FEATURES = re.compile(r'"target-features"="([^"]*)"')


def stated_size(features: Collection[str], chip: str) -> int | None:
    """Turning one size off asks for the other. LLVM would let a chip's lack pass."""
    sizes = [
        size
        for size, other in ((32, 64), (64, 32))
        if f"+wavefrontsize{size}" in features or f"-wavefrontsize{other}" in features
    ]
    if len(sizes) > 1:
        raise ValueError("asks for waves of both 32 and 64 lanes")
    if sizes and (known := Chip.find(chip)) and not known.has(f"wave{sizes[0]}"):
        raise ValueError(f"asks for waves of {sizes[0]} lanes, which {chip} lacks")
    return sizes[0] if sizes else None


def is_kernel(op: Operation) -> bool:
    convention = op.properties.get("CConv")
    return (
        "rocdl.kernel" in op.attributes
        or "gpu.kernel" in op.attributes
        or (convention is not None and "kernel" in keyword(convention))
    )


def own_size(function: Operation, features: Collection[str], chip: str) -> int | None:
    """The size that a function states, which must go with its target's `features`."""
    try:
        return stated_size([*features, *_own_features(function)], chip)
    except ValueError as problem:
        raise op_error(function, str(problem)) from None


def _own_features(function: Operation) -> Iterator[str]:
    """Before lowering, a property of `llvm.func` is an attribute that may say `llvm.`."""
    for name, value in (function.attributes | function.properties).items():
        held: Any = value
        if mlir.is_a(value, "#llvm.target_features"):
            yield from (feature.data for feature in held.values["features"] or ())
        elif name.endswith("passthrough") and isinstance(held, builtin.ArrayAttr):
            for pair in held:
                texts = [getattr(part, "data", None) for part in _parts(pair)]
                if texts[:1] == ["target-features"]:
                    yield from str(texts[-1]).split(",")


def _parts(attribute: object) -> Any:
    return attribute.data if isinstance(attribute, builtin.ArrayAttr) else ()


def functions_of(module: Operation) -> list[Operation]:
    """Those that have a body."""
    return [
        op
        for op in module.regions[0].ops
        if op.name.endswith(".func") and op.regions and op.regions[0].first_block
    ]


def sizes_in_ir(ir: str, chip: str) -> list[tuple[bool, int | None]]:
    """For each function of LLVM IR: whether it is a kernel, and the size that it states."""
    groups = dict(re.findall(r"^attributes (#\d+) = (.*)", ir, re.MULTILINE))
    found = []
    for head in re.findall(r"^\s*define .*", ir, re.MULTILINE):
        whole = re.sub(r"#\d+", lambda group: groups.get(group[0], ""), head)
        features = ",".join(_FEATURES.findall(whole)).split(",")
        found.append((" amdgpu_kernel " in head, stated_size(features, chip)))
    return found


def check_calls(module: Operation, chip: str, usual: int) -> None:
    """Code for one size cannot run in a wave of the other. A library has the `usual`."""
    functions = functions_of(module)
    sizes = {symbol_name(f): own_size(f, (), chip) or usual for f in functions}
    for function in functions if set(sizes.values()) != {usual} else ():
        size = sizes[symbol_name(function)]
        for call in (op for op in function.walk() if op.name == "llvm.call"):
            callee: Any = call.properties.get("callee")
            name = callee and callee.root_reference.data
            if (other := sizes.get(name, usual)) != size:
                raise op_error(
                    call,
                    f"runs in waves of {size} lanes, but calls code for {other}; "
                    "give the module's kernels one wave size",
                )
