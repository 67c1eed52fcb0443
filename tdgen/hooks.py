"""Python stand-ins for the parts of a dialect that exist only as C++.

A hook module holds one `Hooks` object named `hooks`. The generator imports it to learn
which gaps are closed, so this file must stay cheap: it imports nothing of xDSL.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

HookKind = Literal[
    "verifier",
    "parser",
    "printer",
    "directive_parser",
    "directive_printer",
    "function",
    "result_types",
    "canonicalizer",
    "lowering",
    "attribute_verifier",
    "region_verifier",
    "symbol_uses",
    "fold",
    "constant",
    "result_names",
    "argument_names",
    "effects",
    "method",
    "patterns",
    "builder",
    "alias",
    "upgrade",
]
HookKey = tuple[HookKind, str]

# The kinds that are named by an op, type or attribute, so that one may serve many.
SHARED_KINDS = (
    *("verifier", "region_verifier", "symbol_uses", "parser", "printer", "builder"),
    *("result_types", "result_names", "argument_names", "effects", "fold"),
    *("canonicalizer", "lowering"),
)
OF_CLASS = "class "
CALLING = "calling "

_Function = TypeVar("_Function", bound=Callable[..., Any])


class _Decorator(Protocol):
    def __call__(self, function: _Function) -> _Function: ...


def of_class(name: str) -> str:
    """Names, for a hook, all that derives from a TableGen class."""
    return OF_CLASS + name


def calling(function: str) -> str:
    """Names, for a hook, all whose C++ in the `.td` file calls a function."""
    return CALLING + function


class Hooks:
    """A set of hooks. Each method is a decorator that takes one or more names.

    Ops are named as in the IR (`kiln.fire`), types and attributes with their sigil
    (`!kiln.pot`, `#kiln.glaze`). A name with `*`, `of_class` and `calling` stand for many.
    docs/hooks.md gives each kind's signature.
    """

    def __init__(self, *parts: "Hooks") -> None:
        """Start from the hooks of `parts`, for a hook module split over several files."""
        self._functions: dict[HookKey, Callable[..., Any]] = {}
        for part in parts:
            for (kind, name), function in part._functions.items():
                self._register(kind, (name,))(function)

    def verifier(self, *names: str) -> _Decorator:
        """Stand in for `hasVerifier`, `hasRegionVerifier` or `genVerifyDecl`."""
        return self._register("verifier", names)

    def parser(self, *names: str) -> _Decorator:
        """Stand in for the reading half of `hasCustomAssemblyFormat`."""
        return self._register("parser", names)

    def printer(self, *names: str) -> _Decorator:
        """Stand in for the writing half of `hasCustomAssemblyFormat`."""
        return self._register("printer", names)

    def directive_parser(self, *names: str) -> _Decorator:
        """Stand in for the reading half of `custom<Name>`."""
        return self._register("directive_parser", names)

    def directive_printer(self, *names: str) -> _Decorator:
        """Stand in for the writing half of `custom<Name>`."""
        return self._register("directive_printer", names)

    def function(self, *names: str) -> _Decorator:
        """Stand in for a C++ function, method or expression that has no translation."""
        return self._register("function", names)

    def result_types(self, *names: str) -> _Decorator:
        """Stand in for `inferReturnTypes`."""
        return self._register("result_types", names)

    def canonicalizer(self, *names: str) -> _Decorator:
        """Stand in for `hasFolder`, `hasCanonicalizer` or `hasCanonicalizeMethod`."""
        return self._register("canonicalizer", names)

    def lowering(self, *names: str) -> _Decorator:
        """Stand in for an `llvmBuilder` that is not translated."""
        return self._register("lowering", names)

    def attribute_verifier(self, *dialects: str) -> _Decorator:
        """Stand in for a dialect's `hasOperationAttrVerify`."""
        return self._register("attribute_verifier", dialects)

    def region_verifier(self, *names: str) -> _Decorator:
        """Stand in for `hasRegionVerifier`, after the nested ops have passed."""
        return self._register("region_verifier", names)

    def symbol_uses(self, *names: str) -> _Decorator:
        """Stand in for `verifySymbolUses`."""
        return self._register("symbol_uses", names)

    def fold(self, *names: str) -> _Decorator:
        """Stand in for `hasFolder`."""
        return self._register("fold", names)

    def constant(self, *dialects: str) -> _Decorator:
        """Stand in for a dialect's `materializeConstant`."""
        return self._register("constant", dialects)

    def result_names(self, *names: str) -> _Decorator:
        """Stand in for `getAsmResultNames`."""
        return self._register("result_names", names)

    def argument_names(self, *names: str) -> _Decorator:
        """Stand in for `getAsmBlockArgumentNames`."""
        return self._register("argument_names", names)

    def effects(self, *names: str) -> _Decorator:
        """Stand in for `getEffects`."""
        return self._register("effects", names)

    def method(self, *names: str) -> _Decorator:
        """Stand in for a C++ method, named as `kiln.fire::getHeat`."""
        return self._register("method", names)

    def patterns(self, *dialects: str) -> _Decorator:
        """Stand in for a dialect's `getCanonicalizationPatterns`."""
        return self._register("patterns", dialects)

    def builder(self, *names: str) -> _Decorator:
        """Stand in for an op's `builders`, as its function in `build`."""
        return self._register("builder", names)

    def alias(self, *dialects: str) -> _Decorator:
        """Stand in for a dialect's `OpAsmDialectInterface::getAlias`."""
        return self._register("alias", dialects)

    def upgrade(self, *names: str) -> _Decorator:
        """Carry an op, type or attribute of an older package over, for `--upgrade-from`."""
        return self._register("upgrade", names)

    def checks_nothing(self, *traits: str) -> None:
        """Declare that these C++ traits or interfaces have nothing to verify."""
        self._register("verifier", traits)(_accept)

    def __iter__(self) -> Iterator[HookKey]:
        return iter(self._functions)

    def __getitem__(self, key: HookKey) -> Callable[..., Any]:
        return self._functions[key]

    def _register(self, kind: HookKind, names: tuple[str, ...]) -> _Decorator:
        if not names or not all(isinstance(name, str) for name in names):
            raise TypeError(f'hooks.{kind} takes names, as in @hooks.{kind}("name")')

        def register(function: _Function) -> _Function:
            for name in () if _is_stub(function) else names:
                if self._functions.setdefault((kind, name), function) is not function:
                    raise ValueError(f"'{name}' already has a {kind} hook")
            return function

        return register


def _accept(*arguments: object) -> None:
    pass


def _is_stub(function: object) -> bool:
    """Whether all that it does is to raise `NotImplementedError`."""
    code, bare = getattr(function, "__code__", None), _bare_stub.__code__
    return code is not None and (code.co_code, code.co_names) == (
        bare.co_code,
        bare.co_names,
    )


def _bare_stub() -> None:
    raise NotImplementedError


class HookIndex(NamedTuple):
    """What the generator knows of a dialect's hooks. Earlier modules win."""

    modules: tuple[str, ...] = ()
    keys: frozenset[HookKey] = frozenset()
    # For a key that is served by a hook for many, that hook's name.
    shared: Mapping[HookKey, str] = {}
    # The module and the name of each `builder` hook that can be imported.
    builders: Mapping[str, tuple[str, str]] = {}
    # The default hooks that were written for another definition than the input's.
    withheld: frozenset[HookKey] = frozenset()
    # The keys that a default hook serves.
    defaults: frozenset[HookKey] = frozenset()

    def name_of(self, kind: HookKind, name: str) -> str:
        """The name under which the module has registered the hook."""
        return self.shared.get((kind, name), name)
