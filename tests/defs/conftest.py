import dataclasses
import re

import pytest

from tdgen.cpp.predicates import AllOf, AnyOf

CPP_FIELDS = {
    *("code", "prefix", "suffix", "builder", "type_builder"),
    *("cpp_type", "return_type", "default", "result"),
}
CPP_NOISE = re.compile(r"/\*.*?\*/|(::)?\b(llvm|mlir)::|\s|;$")


def flattened(predicate):
    for part in predicate.parts:
        while isinstance(part, AllOf | AnyOf) and len(part.parts) == 1:
            part = part.parts[0]
        if type(part) is type(predicate):
            yield from flattened(part)
        else:
            yield part


def plain(value, field=""):
    if isinstance(value, AllOf | AnyOf):
        parts = [plain(part) for part in flattened(value)]
        return parts[0] if len(parts) == 1 else {type(value).__name__: parts}
    if dataclasses.is_dataclass(value):
        names = [f.name for f in dataclasses.fields(value) if f.compare]
        compared = {name: plain(getattr(value, name), name) for name in names}
        return {"": type(value).__name__, **compared}
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    return CPP_NOISE.sub("", value) if field in CPP_FIELDS else value


@pytest.fixture(scope="session")
def meaning():
    """A model as plain data, less the layout of its C++ and the nesting of its ands."""
    return plain
