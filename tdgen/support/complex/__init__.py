"""What MLIR writes in C++ for the complex dialect."""
