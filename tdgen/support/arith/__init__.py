"""What MLIR writes in C++ for the arith dialect."""
