"""The LLVM types for which xDSL's classes stand, even in a package that defines them.

Programs and xDSL's passes know those classes, so every dialect must agree on them. The
generator needs the names and may not import xDSL; `runtime/llvm/llvm_classes.py` has the rest.
"""

HOSTED_TYPES = ("!llvm.array", "!llvm.func", "!llvm.ptr", "!llvm.struct", "!llvm.void")
