"""What MLIR writes in C++ for the scf dialect."""
