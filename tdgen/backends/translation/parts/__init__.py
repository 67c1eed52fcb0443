"""Which C++ of each part of a dialect is translated, and how mlir-tblgen would call it."""
