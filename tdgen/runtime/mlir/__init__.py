"""What the functions of MLIR's C++ API mean over xDSL's objects.

Translated predicates call these with whatever the IR holds. A question that has no
answer, such as the rank of a scalar, raises `Undefined`.
"""

from tdgen.runtime.mlir.builders import *  # noqa: F403
from tdgen.runtime.mlir.classes import *  # noqa: F403
from tdgen.runtime.mlir.numbers import *  # noqa: F403
from tdgen.runtime.mlir.shapes import *  # noqa: F403
from tdgen.runtime.mlir.uses import *  # noqa: F403
from tdgen.runtime.mlir.values import *  # noqa: F403
