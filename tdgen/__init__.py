"""Generate Python MLIR dialects from TableGen definitions."""

__version__ = "0.1.0"
