"""A module's metadata nodes, and the nodes that `llvm` attributes become."""

from collections.abc import Iterator, Sequence
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute

from tdgen.asm.attribute_printer import attribute_text
from tdgen.runtime import mlir
from tdgen.runtime.attributes.by_name import symbol_of
from tdgen.target.llvm_ir.attributes import understood
from tdgen.target.llvm_ir.types import string_text

# How each parameter of a loop hint is written, in LLVM's order, and the name that it has
# after `llvm.`. A parameter that is not here holds another hint, or a followup.
_LOOP_OPTIONS = {
    ("annotation", "disableNonforced"): ("unit", "loop.disable_nonforced"),
    ("annotation", "mustProgress"): ("unit", "loop.mustprogress"),
    ("annotation", "isVectorized"): ("count", "loop.isvectorized"),
    ("vectorize", "disable"): ("negated", "loop.vectorize.enable"),
    ("vectorize", "predicateEnable"): ("flag", "loop.vectorize.predicate.enable"),
    ("vectorize", "scalableEnable"): ("flag", "loop.vectorize.scalable.enable"),
    ("vectorize", "width"): ("count", "loop.vectorize.width"),
    ("interleave", "count"): ("count", "loop.interleave.count"),
    ("unroll", "disable"): ("switch", "loop.unroll"),
    ("unroll", "count"): ("count", "loop.unroll.count"),
    ("unroll", "runtimeDisable"): ("flag", "loop.unroll.runtime.disable"),
    ("unroll", "full"): ("unit", "loop.unroll.full"),
    ("unroll_and_jam", "disable"): ("switch", "loop.unroll_and_jam"),
    ("unroll_and_jam", "count"): ("count", "loop.unroll_and_jam.count"),
    ("licm", "disable"): ("unit", "licm.disable"),
    ("licm", "versioningDisable"): ("unit", "loop.licm_versioning.disable"),
    ("distribute", "disable"): ("negated", "loop.distribute.enable"),
    ("pipeline", "disable"): ("flag", "loop.pipeline.disable"),
    ("pipeline", "initiationinterval"): ("count", "loop.pipeline.initiationinterval"),
    ("peeled", "count"): ("count", "loop.peeled.count"),
    ("unswitch", "partialDisable"): ("unit", "loop.unswitch.partial.disable"),
}


def text_item(text: str) -> str:
    return "!" + string_text(text)


class Metadata:
    """Methods give a node's reference, such as `!3`."""

    def __init__(self) -> None:
        self._bodies: list[str] = []
        self._shared: dict[object, str] = {}

    def lines(self) -> list[str]:
        return [f"!{index} = {body}" for index, body in enumerate(self._bodies)]

    def node(self, *items: str) -> str:
        return self._unique(f"!{{{', '.join(items)}}}")

    def special(self, kind: str, /, distinct: bool = False, **fields: object) -> str:
        """A node with named fields, such as a `DILocation`."""
        body = f"!{kind}({', '.join(f'{name}: {v}' for name, v in fields.items())})"
        if not distinct:
            return self._unique(body)
        self._bodies.append(f"distinct {body}")
        return f"!{len(self._bodies) - 1}"

    def _unique(self, body: str) -> str:
        if body not in self._shared:
            self._shared[body] = f"!{len(self._bodies)}"
            self._bodies.append(body)
        return self._shared[body]

    def _distinct(self, items: Sequence[str], refers_to_itself: bool = True) -> str:
        reference = f"!{len(self._bodies)}"
        listed = [reference] * refers_to_itself + list(items)
        self._bodies.append(f"distinct !{{{', '.join(listed)}}}")
        return reference

    def list_of(self, attributes: Any) -> str:
        return self.node(*map(self.of, attributes))

    def one_or_list(self, attributes: Any) -> str:
        if not isinstance(attributes, builtin.ArrayAttr):
            return self.of(attributes)
        is_single = len(attributes) == 1
        return self.of(attributes.data[0]) if is_single else self.list_of(attributes)

    def of(self, attribute: Attribute) -> str:
        if attribute not in self._shared:
            self._shared[attribute] = self._translated(understood(attribute))
        return self._shared[attribute]

    def _translated(self, attribute: Any) -> str:
        values = getattr(attribute, "values", {})
        match "" if mlir.is_opaque(attribute) else symbol_of(attribute):
            case "#llvm.access_group":
                return self._distinct([], refers_to_itself=False)
            case "#llvm.alias_scope" | "#llvm.alias_scope_domain":
                rest = [self.of(values["domain"])] if "domain" in values else []
                if values["description"] is not None:
                    rest.append(text_item(values["description"].data))
                if isinstance(values["id"], builtin.StringAttr):
                    return self.node(text_item(values["id"].data), *rest)
                return self._distinct(rest)
            case "#llvm.tbaa_root" if values["id"] is None:
                return self._distinct([])
            case "#llvm.tbaa_root":
                return self.node(text_item(values["id"].data))
            case "#llvm.tbaa_type_desc":
                items = [text_item(values["id"])]
                for member in values["members"]:
                    items += (
                        self.of(member.values["typeDesc"]),
                        f"i64 {member.values['offset']}",
                    )
                return self.node(*items)
            case "#llvm.tbaa_tag":
                types = map(self.of, (values["base_type"], values["access_type"]))
                constant = ["i64 1"] * values["constant"]
                return self.node(*types, f"i64 {values['offset']}", *constant)
            case "#llvm.mmra_tag":
                return self.node(
                    text_item(values["prefix"]), text_item(values["suffix"])
                )
            case "#llvm.loop_annotation":
                return self._distinct(list(self._loop_options(attribute)))
        raise ValueError(f"cannot make metadata from {attribute_text(attribute)}")

    def _loop_options(self, hint: Any) -> Iterator[str]:
        kind = hint.name.removeprefix("llvm.loop_")
        given = {k: v for k, v in hint.values.items() if v is not None and v != ()}
        for name in sorted(given, key=lambda name: (kind, name) not in _LOOP_OPTIONS):
            value = given[name]
            if option := _LOOP_OPTIONS.get((kind, name)):
                yield from self._loop_option(*option, mlir.value_of(value))
            elif name.startswith("followup"):
                words = "".join(f"_{c.lower()}" if c.isupper() else c for c in name)
                yield self.node(text_item(f"llvm.loop.{kind}.{words}"), self.of(value))
            elif name == "parallelAccesses":
                label = text_item("llvm.loop.parallel_accesses")
                yield self.node(label, *map(self.of, value))
            elif symbol_of(value).startswith("#llvm.loop_"):
                yield from self._loop_options(value)
            else:
                raise ValueError(
                    f"would lose '{name}' of its loop annotation in LLVM IR"
                )

    def _loop_option(self, style: str, name: str, value: Any) -> Iterator[str]:
        label = text_item("llvm." + name)
        if style == "switch":
            yield self.node(
                text_item(f"llvm.{name}.{'disable' if value else 'enable'}")
            )
        elif style == "count":
            yield self.node(label, f"i32 {int(value)}")
        elif style != "unit":
            is_set = bool(value) != (style == "negated")
            yield self.node(label, f"i1 {str(is_set).lower()}")
        elif value:
            yield self.node(label)
