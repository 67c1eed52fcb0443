"""The classes of types, attributes and ops: testing for one, making one, calling its methods."""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from itertools import chain, repeat
from typing import Any, NamedTuple

from xdsl import traits
from xdsl.dialects import builtin
from xdsl.ir import Attribute, Operation, TypeAttribute
from xdsl.utils.exceptions import VerifyException

from tdgen.runtime import mlir
from tdgen.runtime.attributes import by_name
from tdgen.runtime.attributes.definitions import (
    AttrDef,
    Definition,
    TypeDef,
    translated_hook,
)
from tdgen.runtime.attributes.spelling import spelled
from tdgen.runtime.cpp.copies import frozen
from tdgen.runtime.cpp.failures import RUN, Diagnostic, Untranslated
from tdgen.runtime.cpp.usual_methods import USUAL_METHODS
from tdgen.runtime.errors import Undecided
from tdgen.runtime.llvm.llvm_classes import CONSTRUCTORS
from tdgen.runtime.ops.interfaces import getters
from tdgen.runtime.ops.traits import GraphRegions
from tdgen.runtime.siblings import packages_of

_XDSL_TRAITS = {
    "IsTerminator": traits.IsTerminator,
    "SymbolTable": traits.SymbolTable,
    "IsIsolatedFromAbove": traits.IsolatedFromAbove,
    "NoTerminator": traits.NoTerminator,
    "SymbolOpInterface": traits.SymbolOpInterface,
    "IsCommutative": traits.Commutative,
    "ReturnLike": traits.ReturnLike,
    "ConstantLike": traits.ConstantLike,
    "HasRecursiveMemoryEffects": traits.RecursiveMemoryEffect,
    "AlwaysSpeculatableImplTrait": traits.AlwaysSpeculatable,
    "RecursivelySpeculatableImplTrait": traits.RecursivelySpeculatable,
    "HasOnlyGraphRegion": GraphRegions,
}
# These stand for interfaces, which a value that is kept as text may have.
_MAY_HOLD_OF_TEXT = (mlir.is_typed_attr, mlir.is_elements_attr)
_KEPT: dict[tuple[str, str], Any] = {}
# Nothing needs an `MLIRContext`, but C++ may test that it has one.
CONTEXT = object()


class Interface(NamedTuple):
    name: str
    # The classes to which C++ may give it, though their records do not list it.
    attached_to: str = ""

    def may_be_attached(self, subject: object) -> bool:
        cls = type(subject)
        name = "builtin" if cls.__module__.startswith("xdsl") else cls.__name__
        return not {name, "*"}.isdisjoint(self.attached_to.split())


class Native(NamedTuple):
    """A type or attribute that has no record. Its name has its sigil."""

    symbol: str
    interfaces: tuple[str, ...] = ()


class Foreign(NamedTuple):
    """A class of a project whose sources were not given."""

    name: str

    def __call__(self, subject: object) -> bool:
        if isinstance(subject, builtin.UnregisteredAttr | builtin.UnregisteredOp):
            raise Undecided(subject)
        return type(subject).__name__ == self.name or has_trait(subject, self.name)


class ClassOf(str):
    """The `TypeID` of a value. That of a class is what `isa` takes for it."""

    subject: Any

    def __new__(cls, subject: Any) -> "ClassOf":
        made = super().__new__(cls, getattr(subject, "native", mlir.type_id(subject)))
        made.subject = subject
        return made


def is_same_class(left: Any, right: Any) -> bool:
    for one, other in ((left, right), (right, left)):
        if isinstance(one, ClassOf) and not isinstance(other, str):
            return isa(one.subject, other)
    return bool(left == right)


def has_trait(subject: Any, name: str) -> bool:
    """`subject` may be the class of an op."""
    if name in _XDSL_TRAITS and hasattr(subject, "has_trait"):
        return bool(subject.has_trait(_XDSL_TRAITS[name], value_if_unregistered=False))
    return mlir.implements(subject, name)


def isa(subject: Any, *classes: Any) -> bool:
    """A class is a name, an `Interface`, a `Native`, one of xDSL's, or a test."""
    return subject is not None and any(_is_of(subject, cls) for cls in classes)


def _is_of(subject: Any, cls: Any) -> bool:
    if isinstance(cls, str):
        if isinstance(subject, builtin.UnregisteredOp):
            subject = subject.op_name.data
        found = subject == cls if isinstance(subject, str) else mlir.is_a(subject, cls)
        is_open = not found and mlir.is_unread_text(subject, cls)
    elif isinstance(cls, type):
        return isinstance(subject, cls)
    elif isinstance(cls, Interface):
        found = has_trait(subject, cls.name)
        is_open = cls.may_be_attached(subject) or isinstance(
            subject, builtin.UnregisteredAttr | builtin.UnregisteredOp
        )
    elif isinstance(cls, Native):
        name = getattr(subject, "native", None) or by_name.symbol_of(subject)
        found = name == cls.symbol
        # Kept as text, it goes by its mnemonic, which need not be its name.
        dialect, words = name[1:].partition(".")[0], cls.symbol[1:].split(".")
        is_open = isinstance(subject, builtin.UnregisteredAttr) and (
            dialect in words or not package_of(words[0])
        )
    else:
        found = bool(cls(subject))
        is_open = cls in _MAY_HOLD_OF_TEXT and isinstance(
            subject, builtin.UnregisteredAttr
        )
    if is_open and not found and RUN.get().is_check:
        raise Undecided(subject)
    return found


def dyn_cast(subject: Any, cls: Any) -> Any:
    return subject if isa(subject, cls) else None


class DenseArrayOf(NamedTuple):
    element: Attribute

    def __call__(self, subject: object) -> bool:
        return mlir.is_dense_array(subject, self.element)


def enum_attr(enum: Any, width: int) -> Callable[[Any], bool]:
    return lambda subject: mlir.is_enum_attr(subject, enum, width)


def is_dense(subject: object) -> bool:
    return (
        mlir.is_dense_int_elements(subject)
        or mlir.is_dense_float_elements(subject)
        or isinstance(subject, builtin.DenseIntOrFPElementsAttr)
    )


def is_sparse(subject: Any) -> bool:
    return mlir.is_elements_attr(subject) and spelled(subject).startswith("sparse<")


def package_of(dialect: str) -> Any:
    """The package beside the one whose code is running, or else the bundled one."""
    return next(packages_of(dialect, RUN.get().package), None)


def loaded_dialect(name: str) -> str | None:
    return name if name == "builtin" or package_of(name) else None


def is_known_op(name: str) -> bool:
    builtin_ops = (op.name for op in builtin.Builtin.operations)
    return name in builtin_ops or name in _classes(package_of(name.partition(".")[0]))


def class_of(name: str) -> Any:
    """By its name, with the sigil of a type or attribute."""
    found = _classes(package_of(name.lstrip("!#").partition(".")[0])).get(name)
    if found is None:
        raise Untranslated(f"`{name}`")
    return found


def spelled_by_dialect(p: object) -> None:
    """The syntax hook of a class that has no mnemonic, and so no body of its own."""


def has_mnemonic(symbol: str) -> bool:
    package = package_of(symbol[1:].partition(".")[0])
    cls = _classes(package).get(symbol)
    hook = translated_hook(package, "parser", symbol)
    return (
        getattr(cls, "has_syntax", cls is not None) and hook is not spelled_by_dialect
    )


@cache
def _classes(package: Any) -> dict[str, Any]:
    if package is None:
        return {}
    definitions = {
        "#!"[issubclass(cls, TypeAttribute)] + cls.name: cls
        for cls in package.DIALECT.attributes
    }
    return definitions | {cls.name: cls for cls in package.DIALECT.operations}


@cache
def _native_class(package: str, symbol: str, native: Native) -> Any:
    members = {
        "name": symbol[1:],
        "interfaces": native.interfaces,
        "native": native.symbol,
        "__module__": f"{package}.translated",
    }
    base = TypeDef if symbol[0] == "!" else AttrDef
    return type(base)(symbol[1:].title().replace(".", ""), (base,), members)  # type: ignore[misc]


def _class_of_native(native: Native) -> Any:
    """Its name need not start with its dialect's. None if that dialect cannot read it."""
    sigil, name = native.symbol[0], native.symbol[1:]
    own = sys.modules[RUN.get().package]
    for package in (own, *filter(None, map(package_of, name.split(".")))):
        dialect = package.DIALECT.name
        symbol = f"{sigil}{dialect}.{name.removeprefix(dialect + '.')}"
        if translated_hook(package, "method", f"{symbol}::native"):
            return _native_class(package.__name__, symbol, native)
    return None


def make(cls: str | Native, *values: Any) -> Any:
    """`Base::get`, which checks nothing."""
    if cls in CONSTRUCTORS:
        return CONSTRUCTORS[cls](*values)
    if isinstance(cls, Native):
        if (found := _class_of_native(cls)) is None:
            # The parser keeps it as text, and this one must equal those.
            if values or cls.symbol.count(".") != 1:
                raise Untranslated(f"the syntax of `{cls.symbol}`")
            return by_name.make(cls.symbol)
    elif not (values or package_of(cls[1:].partition(".")[0])):
        return by_name.make(cls)
    else:
        found = class_of(cls)
    if "<text>" in found.fields:
        raise Untranslated(f"the parameters of `{cls}`")
    stored = {f"{index}": frozen(value) for index, value in enumerate(values)}
    if len(values) == len(found.fields):
        stored = {
            f.name: _coerced(f.codec, v)
            for f, v in zip(found.fields.values(), stored.values(), strict=True)
        }
    made = found.__new__(found)
    object.__setattr__(made, "values", stored)
    return made


def _coerced(codec: Any, value: Any) -> Any:
    if codec is not None and value is not None:
        with suppress(TypeError, ValueError):
            return codec.coerce(plain(value))
    return value


def plain(value: Any) -> Any:
    """Each package has its own copy of an enum."""
    if type(value) is tuple:
        return tuple(map(plain, value))
    return int(value) if hasattr(value, "__spellings__") else value


def checked(emit: Callable[[], Diagnostic], made: Any) -> Any:
    try:
        made.verify()
    except Undecided:
        pass
    except VerifyException as problem:
        emit().add(str(problem))
        return None
    return made


def key_of(subject: Definition, types: Sequence[str]) -> Any:
    """What its storage class is made from. A key may keep a number as a `char`."""
    values = tuple(
        chr(value) if type_ == "char" and isinstance(value, int) else value
        for name, type_ in zip(subject.values, chain(types, repeat("")), strict=False)
        for value in [mlir.parameter(subject, name)]
    )
    return values[0] if len(values) == 1 else values


def storage(subject: Definition) -> Any:
    if "storage" not in vars(subject):
        vars(subject)["storage"] = method(subject, "storage")(subject)
    return vars(subject)["storage"]


def method(subject: Any, name: str) -> Callable[..., Any]:
    """An interface's method, as the subject's class has it. `name` ends in `_` and its arity."""
    cls: Any = type(subject)
    own = by_name.symbol_of(subject) or subject.name
    hooks = getattr(sys.modules.get(cls.__module__.rpartition(".")[0]), "HOOKS", None)
    bare = name.rpartition("_")[0]
    for key in (bare, name) if hooks else ():
        if found := hooks.find("method", f"{own}::{key}"):  # type: ignore[union-attr]
            return found  # type: ignore[no-any-return]
    if name in USUAL_METHODS:
        return USUAL_METHODS[name]
    if name.endswith("_0") and hasattr(cls, "interfaces") and bare in getters(cls):
        return getters(cls)[bare]  # type: ignore[no-any-return]
    raise Untranslated(f"`{bare or name}` of '{own}'")


def dialect_of(subject: Any) -> str:
    name = (
        subject.name
        if isinstance(subject, Operation)
        else by_name.symbol_of(subject)[1:]
    )
    return name.partition(".")[0] if "." in name else "builtin"


def dialect_in(package: str) -> str:
    return str(sys.modules[package].DIALECT.name)


def dialect_interface(dialect: str, name: str) -> Any:
    make = translated_hook(package_of(dialect), "method", f"{dialect}::{name}")
    if make is None and RUN.get().is_check and not package_of(dialect):
        raise Untranslated(f"the `{name}` of '{dialect}'")
    return make() if make else None


def kept(name: str, make: Callable[[], Any]) -> Any:
    """A dialect's field. Packages that were generated together share it."""
    key = RUN.get().package.rpartition(".")[0], name
    if key not in _KEPT:
        _KEPT[key] = make()
    return _KEPT[key]


def class_name(subject: Any) -> str:
    """The name under which a type or attribute is registered."""
    if dialect_of(subject) != "builtin":
        return by_name.symbol_of(subject)[1:]
    if mlir.is_float(subject) or subject == mlir.INDEX:
        return f"builtin.{subject}"
    if mlir.is_integer(subject):
        return "builtin.integer"
    raise Undecided(subject)


def spelling(enum: Any, value: int) -> str:
    if not hasattr(enum, "__spellings__"):
        return str(int(value))
    return "" if (case := case_of(enum, value)) is None else str(case)


def case_of(enum: Any, key: int | str) -> Any:
    """The case with this value or spelling, or None."""
    try:
        return enum.from_spelling(key) if isinstance(key, str) else enum(int(key))
    except ValueError:
        return None
