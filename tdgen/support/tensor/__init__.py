"""What MLIR's `tensor` dialect has in C++."""
