"""The bundled packages. Type checkers know them only by their folder in the source."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from generated import amdgpu, llvm, rocdl
else:
    from tdgen.dialects import amdgpu, llvm, rocdl

__all__ = ["amdgpu", "llvm", "rocdl"]
