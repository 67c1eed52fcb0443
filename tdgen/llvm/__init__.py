"""The hand-written half of the bundled `llvm` and `gpu` dialects."""
