"""What MLIR writes in C++ for the index dialect."""
