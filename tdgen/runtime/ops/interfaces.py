"""The bases of generated interfaces."""

from abc import ABC
from functools import cache, partial
from typing import TYPE_CHECKING, Any, ClassVar

from xdsl.dialects import builtin

from tdgen.runtime import mlir
from tdgen.runtime.attributes.codecs import Case, Unit
from tdgen.runtime.attributes.definitions import AttrDef, TypeDef
from tdgen.runtime.hook_modules import HookModules
from tdgen.runtime.ops.base import Op


class Interface(ABC):  # noqa: B024
    """Each package has its own copy of an interface, so `isinstance` goes by its name."""

    # With its C++ namespace.
    interface_name: ClassVar[str]

    @classmethod
    def __subclasshook__(cls, other: type) -> Any:
        name = vars(cls).get("interface_name")
        if name is None:
            return NotImplemented
        short = name.rpartition("::")[2]
        for base in other.__mro__:
            inherited = vars(base).get("interface_name", "")
            if inherited.rpartition("::")[2] == short:
                return inherited == name
        return short in getattr(other, "interfaces", ())


if TYPE_CHECKING:

    class OpInterface(Interface, Op): ...

    class TypeInterface(Interface, TypeDef): ...

    class AttrInterface(Interface, AttrDef): ...

else:
    OpInterface = TypeInterface = AttrInterface = Interface


def call_own(owner: Any, hooks: HookModules, method: str, *arguments: Any) -> Any:
    """Call what C++ leaves to the class of `owner`: a hook, a translation or a getter.

    An interface's own helper is named with the interface, as in `Tied::getFirst`.
    """
    interface, _, method = method.rpartition("::")
    name = _sigil(owner) + owner.name
    for home in filter(None, (name, interface)):
        for key in (method, f"{method}({len(arguments)})"):
            if hook := hooks.find("method", f"{home}::{key}"):
                return hook(owner, *arguments)
    if not arguments and not isinstance(owner, type):
        cls: Any = type(owner)
        if method in getters(cls):
            return getters(cls)[method](owner)
    raise NotImplementedError(
        f"'{name}' has {method} only in C++: "
        f'supply it with @hooks.method("{name}::{method}")'
    )


def own_method(hooks: HookModules, method: str) -> Any:
    """For a class that does not use the interface's default."""

    class Method:
        def __get__(self, instance: object, cls: type) -> Any:
            return partial(
                call_own, cls if instance is None else instance, hooks, method
            )

    return Method()


def _sigil(owner: Any) -> str:
    cls = owner if isinstance(owner, type) else type(owner)
    return "" if issubclass(cls, Op) else "#!"[issubclass(cls, TypeDef)]


@cache
def getters(cls: Any) -> dict[str, Any]:
    """What mlir-tblgen gives the class, by C++ name."""
    if not issubclass(cls, Op):
        return {_getter(name): partial(_parameter, name) for name in cls.fields}
    found: dict[str, Any] = {}
    if cls.layout.results.fixed_count == 1:
        found["getResult"] = lambda op: op.results[0]
        found["getType"] = lambda op: op.results[0].type
    for name, field in cls.layout.fields.items():
        found[_getter(name)] = field.read
    for name, field in cls.layout.inherent.items():
        found[_getter(name) + "Attr"] = field.read
        found[_getter(name)] = partial(_plain_value, field)
    return found


def _getter(field: str) -> str:
    return "get" + "".join(word[:1].upper() + word[1:] for word in field.split("_"))


def _parameter(name: str, owner: Any) -> Any:
    return owner.values[name]


def _plain_value(field: Any, op: Op) -> Any:
    stored, kind = field.read(op), field.kind
    if isinstance(kind.codec, Unit):
        return stored is not None
    if kind.is_property or isinstance(kind.codec, Case):
        return kind.plain(stored)
    is_nested = isinstance(stored, builtin.SymbolRefAttr) and stored.nested_references
    if is_nested or isinstance(stored, builtin.ArrayAttr | builtin.DictionaryAttr):
        return stored
    value = mlir.value_of(stored)
    is_unsigned = isinstance(value, mlir.APInt) and mlir.is_signless_integer(
        stored.type
    )
    return mlir.zero_extended(value) if is_unsigned else value
