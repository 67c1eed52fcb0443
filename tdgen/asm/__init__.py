"""MLIR's text: lexer, parser and printer."""
