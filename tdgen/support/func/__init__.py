"""What MLIR writes in C++ for the func dialect."""
