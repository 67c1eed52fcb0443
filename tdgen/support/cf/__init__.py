"""What MLIR writes in C++ for the cf dialect."""
