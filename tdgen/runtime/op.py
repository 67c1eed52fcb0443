"""The base of generated ops."""

from io import StringIO
from typing import Any, ClassVar

from xdsl.ir import Operation, OpTraits
from xdsl.printer import Printer
from xdsl.utils.exceptions import VerifyException

from tdgen.runtime.errors import OpError
from tdgen.runtime.fields import Field
from tdgen.runtime.op_layout import Layout


class _LazyLayout:
    """Most classes of a package are never used, so each lays itself out on demand."""

    def __get__(self, op: object, owner: "type[Op]") -> Layout:
        members = (m for cls in reversed(owner.__mro__) for m in vars(cls).values())
        layout = Layout(
            (m for m in members if isinstance(m, Field)), owner.sized_segments
        )
        if owner is not Op:
            owner.layout = layout  # type: ignore[assignment]
        return layout


class Op(Operation):
    layout = _LazyLayout()
    traits = OpTraits(tuple)
    # Whether the op has a custom form, besides the generic one.
    has_syntax: ClassVar[bool] = False
    # The dialect whose prefix the ops in its regions may leave out.
    default_dialect: ClassVar[str] = ""
    # The roles, "operand" or "result", whose field lengths are stored in an attribute.
    sized_segments: ClassVar[tuple[str, ...]] = ()
    # The names of the traits and interfaces that the `.td` file lists.
    interfaces: ClassVar[tuple[str, ...]] = ()

    def __post_init__(self) -> None:
        layout, properties = self.layout, self.properties
        if self.attributes:
            for name in layout.property_names.intersection(self.attributes):
                properties[name] = self.attributes.pop(name)
        for field in layout.prepared:
            stored = properties.pop(field.name, None)
            if stored is None:
                stored = field.default if field.required else None
            elif field.kind.is_property:
                stored = field.kind.normalized(stored)
            if stored is not None:
                properties[field.name] = stored
        # xDSL's ImplicitBuilder inserts new ops from here.
        super().__post_init__()  # type: ignore[no-untyped-call]

    def field(self, name: str) -> Any:
        """The operand, result, region, successor or attribute of this `.td` name."""
        return self.layout.fields[name].read(self)

    def op_error(self, message: str) -> OpError:
        """For a verifier to raise."""
        return OpError(self, message)

    def __str__(self) -> str:
        """The custom form needs a valid op; any other prints in generic form."""
        stream, is_valid = StringIO(), True
        try:
            self.verify_()
        except VerifyException:
            is_valid = False
        Printer(stream, print_generic_format=not is_valid).print_op(self)
        return stream.getvalue()
