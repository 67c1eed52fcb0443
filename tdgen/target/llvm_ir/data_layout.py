"""Sizes and alignments, in bytes, under an LLVM data layout string."""

import re
from typing import Any

from tdgen.asm.attribute_printer import attribute_text
from tdgen.runtime import mlir
from tdgen.runtime.llvm import llvm_types as types
from tdgen.target.llvm_ir.types import struct_head

# What LLVM assumes where a layout is silent.
_DEFAULT = "p:64:64-i1:8-i8:8-i16:16-i32:32-i64:32:64-a:0:64"
_SPECIFICATION = re.compile(r"([pifva])[ue]*(\d*)((?::\d+)+)")


def _round_up(size: int, alignment: int) -> int:
    return -(-size // alignment) * alignment


class DataLayout:
    def __init__(self, text: str = "") -> None:
        # The numbers after each letter and width, or letter and address space, in bits.
        self._rules: dict[tuple[str, int], list[int]] = {}
        for part in f"{_DEFAULT}-{text}".split("-"):
            if found := _SPECIFICATION.fullmatch(part):
                numbers = list(map(int, found[3][1:].split(":")))
                self._rules[found[1], int(found[2] or 0)] = numbers
        self.is_big_endian = "E" in text.split("-")

    def _pointer(self, type_: Any) -> list[int]:
        return self._rules.get(("p", types.address_space(type_)), self._rules["p", 0])

    def index_width(self, pointer: Any) -> int:
        rule = self._pointer(pointer)
        return rule[3] if len(rule) > 3 else rule[0]

    def bits(self, type_: Any) -> int:
        if types.is_pointer(type_):
            return self._pointer(type_)[0]
        if mlir.is_integer(type_) or mlir.is_float(type_):
            return mlir.bit_width(type_)
        if lanes := types.lanes(type_):
            return lanes[0] * self.bits(type_.element_type)
        if mlir.is_a(type_, "!llvm.array"):
            return 8 * mlir.element_count(type_) * self.stride(type_.type)
        return 8 * self.offsets(type_)[-1]

    def size(self, type_: Any) -> int:
        """How many bytes a store writes."""
        return _round_up(self.bits(type_), 8) // 8

    def stride(self, type_: Any) -> int:
        return _round_up(self.size(type_), self.alignment(type_))

    def offsets(self, struct: Any) -> list[int]:
        """Where each member starts, and last where the struct ends."""
        offsets, end, widest = [], 0, 1
        for member in self._members(struct):
            alignment = 1 if struct_head(struct)[1] else self.alignment(member)
            offsets.append(_round_up(end, alignment))
            end, widest = offsets[-1] + self.stride(member), max(widest, alignment)
        return [*offsets, _round_up(end, widest)]

    def alignment(self, type_: Any, preferred: bool = False) -> int:
        def chosen(rule: list[int]) -> int:
            return max(rule[:2][-1 if preferred else 0] // 8, 1)

        if types.is_pointer(type_):
            return chosen(self._pointer(type_)[1:])
        if mlir.is_integer(type_):
            widths = sorted(width for kind, width in self._rules if kind == "i")
            fitting = next((w for w in widths if w >= type_.bitwidth), widths[-1])
            return chosen(self._rules["i", fitting])
        if mlir.is_float(type_) or types.lanes(type_):
            rule = self._rules.get(
                ("f" if mlir.is_float(type_) else "v", self.bits(type_))
            )
            return chosen(rule) if rule else 1 << (self.size(type_) - 1).bit_length()
        if mlir.is_a(type_, "!llvm.array"):
            return self.alignment(type_.type, preferred)
        members = self._members(type_)
        if struct_head(type_)[1]:
            return chosen(self._rules["a", 0]) if preferred else 1
        return max([chosen(self._rules["a", 0]), *map(self.alignment, members)])

    def _members(self, type_: Any) -> tuple[Any, ...]:
        members = types.members(type_)
        if members is None:
            raise ValueError(
                f"needs the size of '{attribute_text(type_)}', which has none"
            )
        return members
