"""LLVM's types, intrinsic rows and bit layouts."""
