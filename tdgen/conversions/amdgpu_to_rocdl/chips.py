"""AMD GPUs, ordered by version."""

import re
from typing import NamedTuple, Self


class Chip(NamedTuple):
    major: int
    minor: int
    stepping: int

    @classmethod
    def named(cls, name: str) -> Self:
        match = re.fullmatch(r"gfx([0-9]{1,2})([0-9a-f])([0-9a-f])", name)
        if match is None:
            raise ValueError(f"Invalid chipset name: {name}; expected one like gfx1250")
        return cls(int(match[1]), int(match[2], 16), int(match[3], 16))

    def __str__(self) -> str:
        return f"gfx{self.major}{self.minor:x}{self.stepping:x}"


GFX90A = Chip(9, 0, 0xA)
GFX950 = Chip(9, 5, 0)
GFX1200 = Chip(12, 0, 0)
GFX1250 = Chip(12, 5, 0)
