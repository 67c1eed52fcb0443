"""What MLIR writes in C++ for the affine dialect."""
