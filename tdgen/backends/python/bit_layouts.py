"""The entries of a package's `BIT_LAYOUTS` table."""

from tdgen.backends.python import code
from tdgen.cpp.python import quote
from tdgen.ods.bit_layouts import BitField, BitLayout


def bit_layout_entry(layout: BitLayout) -> list[str]:
    rows = [line for field in layout.fields for line in _row(field)]
    arguments = [
        f"{quote(layout.name)},",
        f"groups={layout.groups},",
        f"word_width={layout.word_width},",
        *(["fields=(", *code.indented(rows), "),"] if rows else ["fields=(),"]),
    ]
    head = f"BIT_LAYOUTS[{quote(layout.name)}] = rt.BitLayout("
    return [head, *code.indented(arguments), ")"]


def _row(field: BitField) -> list[str]:
    arguments = [quote(field.name), *map(str, (field.group, field.offset, field.width))]
    options = {"log2": field.log2, "shift": field.shift, "bias": field.bias}
    arguments += [f"{name}={value}" for name, value in options.items() if value]
    for name, flags in (("when", field.when), ("unless", field.unless)):
        if flags:
            listed = ", ".join(code.quoted(flags)) + "," * (len(flags) == 1)
            arguments.append(f"{name}=({listed})")
    if field.default is not None:
        arguments.append(f"default={field.default}")
    return code.bracketed("rt.BitField(", arguments, "),", depth=2)
