from tests.core.conftest import context, ours, refuses_as_mlir, theirs

__all__ = ["context", "ours", "refuses_as_mlir", "theirs"]
