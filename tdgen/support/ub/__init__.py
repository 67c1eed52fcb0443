"""What MLIR writes in C++ for the ub dialect."""
