"""The object through which one op becomes LLVM IR. Lowering hooks get it too."""

from collections.abc import Mapping, Sequence
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute, Operation, SSAValue

from tdgen.runtime import Op, mlir
from tdgen.runtime.llvm.llvm_ops import keyword
from tdgen.target.llvm_ir import attributes, folding, values
from tdgen.target.llvm_ir.types import (
    mangled,
    name_text,
    string_text,
    takes_fastmath,
    type_text,
)
from tdgen.target.llvm_ir.unit import Body
from tdgen.target.llvm_ir.values import Value

# These repeat what the operands or the op's syntax say, or they serve only MLIR's passes.
_WITHOUT_EFFECT = {
    *("operandSegmentSizes", "resultSegmentSizes", "op_bundle_sizes", "sym_visibility"),
    *(
        "gpu.container_module",
        "gpu.kernel",
        "gpu.known_block_size",
        "gpu.known_grid_size",
    ),
    *("gpu.known_cluster_size", "llvm.emit_c_interface", "workgroup_attributions"),
}


class Lowering:
    """An attribute of the op that nothing takes would be lost, and is refused."""

    def __init__(self, op: Operation, body: Body) -> None:
        self.op = op
        self.body = body
        self.unit = body.unit
        # For a function: its calling convention, string attributes and metadata.
        self.convention = ""
        self.function_attributes: dict[str, str] = {}
        self.function_metadata: dict[str, str] = {}
        self._first_line = len(body.lines)
        self._inherent = op.layout.inherent if isinstance(op, Op) else {}
        self._untaken = {*op.properties, *op.attributes} - _WITHOUT_EFFECT

    @property
    def operands(self) -> list[Value]:
        return [self.body.values[operand] for operand in self.op.operands]

    def value(self, operand: SSAValue) -> Value:
        return self.body.values[operand]

    def take(self, name: str) -> Any:
        """The op's attribute of this name, its default or None; the caller honours it."""
        self._untaken.discard(name)
        found = self.op.get_attr_or_prop(name)
        if found is None and name in self._inherent:
            return self._inherent[name].default
        return found

    def flags(self, **words: str) -> list[str]:
        """The word for each of these unit attributes that the op has."""
        return [word for name, word in words.items() if self.take(name) is not None]

    def fastmath(self, type_: Attribute | None) -> list[str]:
        """The flags mean nothing unless they apply to floats of this type."""
        listed = keyword(self.take("fastmathFlags"), "none").replace(",", " ").split()
        return listed if listed != ["none"] and takes_fastmath(type_) else []

    def type(self, type_: Attribute) -> str:
        self.unit.note_structs(type_)
        return type_text(type_)

    def constant(self, value: Attribute | int, type_: Attribute | None = None) -> Value:
        """A constant of `type_`, or else of the attribute's own type."""
        if isinstance(value, int):
            return values.number(builtin.i32 if type_ is None else type_, value)
        return values.constant(value, mlir.type_of(value) if type_ is None else type_)

    def emit(self, *words: object) -> None:
        """Add an instruction that has no result."""
        self.body.lines.append(" ".join(map(str, words)))

    def compute(self, type_: Attribute, *words: object) -> Value:
        """Add an instruction whose result has `type_`."""
        result = Value(type_, self.body.new_name())
        self.emit(result.text, "=", *words)
        return result

    def cast(self, opcode: str, value: Value, type_: Attribute) -> Value:
        """Such as `zext`. This and the next two give a constant for constants."""
        folded = folding.cast(opcode, value, type_, self.unit.layout)
        return folded or self.compute(type_, opcode, value, "to", self.type(type_))

    def binary(self, opcode: str, left: Value, right: Value) -> Value:
        folded = folding.binary(opcode, left, right)
        return folded or self.compute(left.type, opcode, f"{left}, {right.text}")

    def member(self, whole: Value, index: int) -> Value:
        """Of a struct or an array."""
        type_ = (values.part_types(whole.type) or ())[index]
        folded = folding.member(whole, [index], type_)
        return folded or self.compute(type_, f"extractvalue {whole}, {index}")

    def call(
        self,
        name: str,
        arguments: Sequence[Value] = (),
        result: Attribute | None = None,
        overloads: Sequence[Attribute] = (),
        **options: Any,
    ) -> Value | None:
        """Call an intrinsic or an external function, and declare it.

        `options` are those of `call_value`.
        """
        name = ".".join([name, *map(mangled, overloads)])
        returned = "void" if result is None else self.type(result)
        parameters = ", ".join(self.type(argument.type) for argument in arguments)
        self.unit.declare(name, returned, parameters)
        return self.call_value(name_text("@", name), arguments, result, **options)

    def call_value(
        self,
        callee: str,
        arguments: Sequence[Value],
        result: Attribute | None,
        *,
        tail: Sequence[str] = (),
        convention: Sequence[str] = (),
        signature: Attribute | None = None,
        argument_attributes: Sequence[Mapping[str, Attribute]] = (),
        call_attributes: Sequence[str] = (),
        opcode: str = "call",
    ) -> Value | None:
        """A call that carries the op's flags, parameter attributes, range and bundles."""
        if callee.startswith("@"):
            self.unit.callers.setdefault(callee[1:].strip('"'), self.op)
        stated = argument_attributes or [d.data for d in self.take("arg_attrs") or ()]
        listed = attributes.parameters(arguments, stated)
        returned = [
            w for d in self.take("res_attrs") or () for w in attributes.words(d.data)
        ]
        if result is not None and (bounds := self.take("range")) is not None:
            returned.append(attributes.range_text(bounds, result))
        shown = result if signature is None else signature
        words = [
            *(*tail, opcode, *self.fastmath(result), *convention, *returned),
            "void" if shown is None else self.type(shown),
            f"{callee}({', '.join(listed)})",
            *(*call_attributes, *self._bundles()),
        ]
        if result is not None:
            return self.compute(result, *words)
        self.emit(*words)
        return None

    def _bundles(self) -> list[str]:
        tags = self.take("op_bundle_tags")
        if not (tags and isinstance(self.op, Op)):
            return []
        bundles = (
            f"{string_text(tag.data)}({', '.join(str(self.value(v)) for v in run)})"
            for tag, run in zip(tags, self.op.field("op_bundle_operands"), strict=True)
        )
        return [f"[ {', '.join(bundles)} ]"]

    def attach(self, kind: str, *items: object) -> None:
        """Give the function, or the op's last instruction, a node that holds `items`."""
        self.attach_node(kind, self.unit.metadata.node(*map(str, items)))

    def attach_node(self, kind: str, node: str) -> None:
        if self.op.name == "llvm.func":
            self.function_metadata[kind] = node
        elif len(self.body.lines) > self._first_line:
            self.body.lines[-1] += f", !{kind} {node}"
        else:
            raise ValueError(f"becomes no instruction that could carry '!{kind}'")

    def finish(self) -> None:
        """Translate the attributes that any op may have, and refuse what is left."""
        if not self._untaken:
            return
        self._attach_metadata()
        # MLIR's lowering leaves this on casts that have no flags in its `llvm` dialect.
        if mlir.is_a(self.op.attributes.get("fastmath"), "#arith.fastmath"):
            self.take("fastmath")
        for name in sorted(self._untaken):
            value, field = self.op.get_attr_or_prop(name), self._inherent.get(name)
            if field is not None and value == field.default:
                continue
            dialect, dot, _ = name.partition(".")
            hook = self.unit.attribute_hook(dialect) if dot else None
            if not (hook and hook(self.op, name, value, self)):
                raise ValueError(f"would lose its attribute '{name}' in LLVM IR")

    def _attach_metadata(self) -> None:
        metadata = self.unit.metadata
        for name, kind, node in (
            ("access_groups", "llvm.access.group", metadata.one_or_list),
            ("alias_scopes", "alias.scope", metadata.list_of),
            ("noalias_scopes", "noalias", metadata.list_of),
            ("tbaa", "tbaa", metadata.one_or_list),
            ("llvm.mmra", "mmra", metadata.one_or_list),
            ("loop_annotation", "llvm.loop", metadata.of),
        ):
            if name not in self._untaken:
                continue
            value = self.take(name)
            count = len(value) if isinstance(value, builtin.ArrayAttr) else 1
            if name == "tbaa" and count > 1:
                raise ValueError(f"has {count} TBAA tags, but LLVM IR keeps only one")
            if count:
                self.attach_node(kind, node(value))
