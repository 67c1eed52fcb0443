"""What a module is compiled for: its `#rocdl.target`, and the caller's choice of chip."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Operation

from tdgen.diagnostics import TdgenError, error
from tdgen.ir.places import op_error
from tdgen.runtime import mlir
from tdgen.target import waves

AMDGPU_TRIPLE = "amdgcn-amd-amdhsa"
# LLVM 22 gives every `amdgcn` chip this layout.
AMDGPU_LAYOUT = (
    "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32"
    "-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32"
    "-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048"
    "-n32:64-S32-A5-G1-ni:7:8:9"
)
MODULES = ("builtin.module", "gpu.module")

_WAVE_FLAGS = {"wave64": "+wavefrontsize64", "no_wave64": "+wavefrontsize32"}
# These only choose among the variants of ROCm's device library.
_LIBRARY_FLAGS = ("fast", "daz", "finite_only", "unsafe_math", "unsafe_sqrt")
_ID_FEATURE = re.compile(r"(sramecc|xnack)([+-])")


@dataclass(frozen=True)
class Machine:
    chip: str
    # As LLVM spells them: `+xnack`, `-sramecc`.
    features: tuple[str, ...] = ()
    triple: str = AMDGPU_TRIPLE
    # The version of the code object, times 100.
    abi: int = 600
    opt_level: int = 2
    flags: frozenset[str] = frozenset()
    link: tuple[str, ...] = ()

    @property
    def is_amd(self) -> bool:
        return self.triple.startswith("amdgcn")

    @property
    def wave_size(self) -> int:
        for size in (64, 32):
            if f"+wavefrontsize{size}" in self.features:
                return size
        return 32 if re.match(r"gfx1\d(\w\w|-.*)$", self.chip) else 64

    def for_functions(self, stated: Sequence[tuple[bool, int | None]]) -> "Machine":
        """With the wave size that the kernels agree on, for all that they call.

        `stated` says of each function whether it is a kernel, and its own size.
        """
        leading = [entry for entry in stated if entry[0]] or stated
        sizes = {size or self.wave_size for _, size in leading}
        if len(sizes) != 1 or self.wave_size in sizes:
            return self
        return replace(self, features=(*self.features, f"+wavefrontsize{min(sizes)}"))


def module_nest(module: Operation) -> list[Operation]:
    """`module`, then each module that stands alone in the one before."""
    nest = [module]
    while (only := _only_op(nest[-1])) is not None and only.name in MODULES:
        nest.append(only)
    return nest


def _only_op(module: Operation) -> Operation | None:
    block = module.regions[0].first_block
    return block.first_op if block and block.first_op is block.last_op else None


def machine_of(module: Operation, mcpu: str | None = None) -> Machine | None:
    """None if neither the module nor `mcpu` names a chip. They must not disagree."""
    nest = module_nest(module)
    if (machine := _stated_machine(nest, mcpu)) is None or not machine.is_amd:
        return machine
    return machine.for_functions(
        [
            (waves.is_kernel(op), waves.own_size(op, machine.features, machine.chip))
            for op in waves.functions_of(nest[-1])
        ]
    )


def _stated_machine(nest: Sequence[Operation], mcpu: str | None) -> Machine | None:
    triples = [op.attributes.get("llvm.target_triple") for op in nest]
    triple = next((t.data for t in reversed(triples) if _is_text(t)), "")  # type: ignore[union-attr]
    asked = None if mcpu is None else from_target_id(mcpu)
    holder = next((op for op in reversed(nest) if _targets(op)), None)
    if holder is None:
        return asked and replace(asked, triple=triple or asked.triple)
    try:
        machine = _chosen(_targets(holder), asked)
    except ValueError as problem:
        raise op_error(holder, str(problem)) from None
    if triple and triple != machine.triple:
        raise op_error(holder, f"has the triples '{machine.triple}' and '{triple}'")
    return machine


def _is_text(attribute: object) -> bool:
    return isinstance(attribute, builtin.StringAttr)


def _targets(op: Operation) -> Sequence[Any]:
    listed = op.get_attr_or_prop("targets") if op.name == "gpu.module" else None
    return listed.data if isinstance(listed, builtin.ArrayAttr) else ()


def from_target_id(text: str) -> Machine:
    """Read `gfx942` or `gfx942:sramecc+:xnack-`, which may follow `TRIPLE--`."""
    triple, _, name = text.rpartition("--")
    chip, *settings = name.split(":")
    matches = [_ID_FEATURE.fullmatch(setting) for setting in settings]
    features = {match[1]: match[2] + match[1] for match in matches if match}
    if len(features) < len(settings):
        raise _no_target_id(text)
    if not chip:
        raise error(f"LLVM knows no chip named '{text}'")
    return Machine(chip, tuple(features.values()), triple or AMDGPU_TRIPLE)


def _no_target_id(text: str) -> TdgenError:
    return error(f"'{text}' is no target id; expected one like gfx942:sramecc+:xnack-")


def _chosen(targets: Sequence[Any], asked: Machine | None) -> Machine:
    offered = [_read(t.values) for t in targets if mlir.is_a(t, "#rocdl.target")]
    if not offered:
        raise ValueError("has targets, but no #rocdl.target among them")
    names = " and ".join(map(_target_id, offered))
    if asked is None:
        if len(offered) > 1:
            raise ValueError(f"is for {names}; choose one with --mcpu")
        return offered[0]
    for machine in offered:
        features = (*machine.features, *asked.features)
        if machine.chip == asked.chip and not _contradicted(features):
            return replace(machine, features=tuple(dict.fromkeys(features)))
    raise ValueError(f"is for {names}, but --mcpu asks for {_target_id(asked)}")


def _target_id(machine: Machine) -> str:
    settings = sorted(feature[1:] + feature[0] for feature in machine.features)
    return ":".join([machine.chip, *filter(_ID_FEATURE.fullmatch, settings)])


def _contradicted(features: Iterable[str]) -> str:
    """The name of a feature that is both on and off, if there is one."""
    stated = set(features)
    return min(
        (f[1:] for f in stated if f[0] == "+" and f"-{f[1:]}" in stated), default=""
    )


def _read(target: Any) -> Machine:
    try:
        named = from_target_id(target["chip"])
    except TdgenError as failure:
        raise ValueError(f"has a bad chip: {failure.diagnostics[0].message}") from None
    flags = frozenset(target["flags"].data if target["flags"] is not None else ())
    if unknown := sorted(flags - {*_WAVE_FLAGS, *_LIBRARY_FLAGS}):
        raise ValueError(f"has the unknown target flag '{unknown[0]}'")
    listed = (feature.strip() for feature in target["features"].split(","))
    features = [
        *named.features,
        *(f if f[0] in "+-" else f"+{f}" for f in listed if f),
        *(feature for flag, feature in _WAVE_FLAGS.items() if flag in flags),
    ]
    if name := _contradicted(features):
        raise ValueError(f"turns the feature '{name}' both on and off")
    if size := waves.stated_size(features, named.chip):
        features.append(f"+wavefrontsize{size}")
    return Machine(
        named.chip,
        tuple(dict.fromkeys(features)),
        target["triple"],
        int(target["abi"]),
        int(target["O"]),
        flags,
        tuple(file.data for file in target["link"] or ()),
    )
