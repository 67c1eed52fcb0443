"""What MLIR's `linalg` dialect has in C++."""
