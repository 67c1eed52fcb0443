"""What MLIR's `vector` dialect has in C++."""
