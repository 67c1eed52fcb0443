"""What `llvm::Intrinsic::name` stands for, by LLVM's own list."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from hashlib import blake2b
from itertools import count
from pathlib import Path

from tdgen.backends.translation.lowering.values import Blocked
from tdgen.cpp.python import quote, tuple_of
from tdgen.ods import fields
from tdgen.tablegen import Record, SyntaxCache, load

_LIST = "llvm/IR/Intrinsics.td"
_VALUE_TYPE = re.compile(r"(?:(nx)?v(\d+))?(i\d+|bf16|f\d+)")


def intrinsic_code(table: Mapping[str, str], constant: str) -> str:
    """The Python for `llvm::Intrinsic::constant`."""
    if not table:
        raise Blocked(f"{_LIST} on the include path")
    if constant not in table:
        raise Blocked(f"the signature of `Intrinsic::{constant}`")
    return f"cpp.Intrinsic({table[constant]})"


def intrinsic_table(
    inputs: Iterable[str],
    include_dirs: Iterable[str],
    cache: SyntaxCache | None,
    observe: Callable[[str], None],
) -> Mapping[str, str]:
    """From LLVM's own list, if that can be found. Evaluating it takes seconds."""
    # An input that lies in an LLVM installation has the file in the same tree.
    trees = (folder for path in inputs for folder in Path(path).absolute().parents)
    folders = [*map(Path, include_dirs), *trees]
    for home in folders:
        observe(str(path := home / _LIST))
        if path.is_file():
            break
    else:
        return {}
    key = blake2b()
    for part in sorted(path.parent.glob("Intrinsics*.td")):
        observe(str(part))
        key.update(part.read_bytes())
    if cache and (stored := cache.get(key.hexdigest())):
        return dict(json.loads(stored))
    table = {}
    records = load(path, [home, *folders], cache=cache, observe=observe)
    for record in records.derived_from("Intrinsic"):
        with suppress(Blocked):
            table[record.name.removeprefix("int_")] = _arguments(record)
    if cache:
        cache.put(key.hexdigest(), json.dumps(table).encode())
    return table


def _arguments(record: Record) -> str:
    """Those of `cpp.Intrinsic`."""
    name, numbers = (
        "llvm." + record.name.removeprefix("int_").replace("_", "."),
        count(),
    )
    results = [_type(t, numbers) for t in fields.children(record, "RetTypes")]
    parameters = enumerate(fields.children(record, "ParamTypes"))
    overloaded = [str(at) for at, type_ in parameters if type_.is_a("LLVMAnyType")]
    parts = [quote(fields.text(record, "LLVMName") or name), tuple_of(results)]
    return (
        ", ".join([*parts, tuple_of(overloaded)])
        .removesuffix(", ()")
        .removesuffix(", ()")
    )


def _type(type_: Record, numbers: Iterator[int]) -> str:
    """A result's type as MLIR spells it, or the number of the overload that gives it."""
    if type_.is_a("LLVMAnyType"):
        return str(next(numbers))
    if type_.classes[-1] == "LLVMMatchType":
        return str(type_.get("OverloadIndex", type_.get("Number")))
    if type_.is_a("LLVMQualPointerType"):
        encoding = type_.get("Sig")
        space = encoding[1] if isinstance(encoding, tuple) and encoding[1:] else 0
        return quote(f"!llvm.ptr<{space}>")
    value_type = fields.child(type_, "VT")
    if not (parts := _VALUE_TYPE.fullmatch(value_type.name if value_type else "")):
        raise Blocked(f"an intrinsic's result of the type `{type_.name}`")
    length = f"[{parts[2]}]" if parts[1] else parts[2]
    return quote(f"vector<{length}x{parts[3]}>" if length else parts[3])
