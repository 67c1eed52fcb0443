"""Steps over MLIR's text that ops, types and attributes share."""
