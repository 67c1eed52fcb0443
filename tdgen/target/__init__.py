"""LLVM IR text, data layout and machine code."""
