"""What MLIR's `bufferization` dialect has in C++."""
