"""The hooks of each bundled dialect: what MLIR writes in C++ for it."""
