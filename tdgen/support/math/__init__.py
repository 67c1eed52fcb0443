"""What MLIR writes in C++ for the math dialect."""
