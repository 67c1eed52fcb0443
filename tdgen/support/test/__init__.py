"""What MLIR writes in C++ for the bundled part of the test dialect."""
