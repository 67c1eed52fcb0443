"""The errors of verifiers that MLIR words without the op's name."""

from xdsl.ir import Operation

from tdgen.runtime.errors import OpError


class PlainError(OpError):
    """A fault of `op` whose message stands alone, as those of MLIR's `emitError` do."""

    def __init__(self, op: Operation, message: str) -> None:
        super().__init__(op, message)
        self.args = (message,)
