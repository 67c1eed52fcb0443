"""The hand-written half of the `llvm` dialect."""
