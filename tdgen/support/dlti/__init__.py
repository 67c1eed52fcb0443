"""What MLIR writes in C++ for the `dlti` dialect."""
