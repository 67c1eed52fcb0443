"""What MLIR's `memref` dialect has in C++."""
