"""A module, its globals and its functions."""

import re
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Operation

from tdgen.ir.context import LayeredContext
from tdgen.ir.places import blamed, op_error
from tdgen.ir.verifier import verify_module
from tdgen.runtime import Op, mlir
from tdgen.support.llvm.attributes import keyword
from tdgen.target.llvm_ir import attributes, values
from tdgen.target.llvm_ir.bodies import Blocks, lower_op, lowering, no_translation
from tdgen.target.llvm_ir.calls import behaviour, convention
from tdgen.target.llvm_ir.data_layout import DataLayout
from tdgen.target.llvm_ir.instructions import case
from tdgen.target.llvm_ir.lowering import Lowering
from tdgen.target.llvm_ir.types import name_text, string_text, type_text
from tdgen.target.llvm_ir.unit import Body, Unit
from tdgen.target.llvm_ir.values import Value

_MODULES = ("builtin.module", "gpu.module")
# Properties that become the string attribute of the same name, with `-` for `_`.
_STRING_ATTRIBUTES = (
    *("denormal_fp_math", "denormal_fp_math_f32", "fp_contract", "frame_pointer"),
    *("no_infs_fp_math", "no_nans_fp_math", "no_signed_zeros_fp_math"),
    *("target_cpu", "target_features", "tune_cpu"),
)
# The names in `passthrough` that LLVM knows as keywords. Any other is a string attribute.
_KEYWORD_ATTRIBUTES = re.compile(
    "alwaysinline|builtin|cold|convergent|hot|inlinehint|jumptable|minsize|mustprogress"
    "|naked|no(builtin|callback|cf_check|divergencesource|duplicate|free|implicitfloat"
    "|inline|merge|nlazybind|profile|recurse|redzone|return|sync|unwind)"
    "|null_pointer_is_valid|opt(debug|forfuzzing|none|size)|returns_twice|safestack"
    "|sanitize_[a-z_]+|speculatable|ssp(req|strong)?|strictfp|willreturn"
)


def translate(module: Operation, context: LayeredContext | None = None) -> str:
    """Verify a module and give its LLVM IR. Raises `TdgenError` rather than lose anything.

    A module that holds only another one, such as a `gpu.module`, stands for that one.
    `context` supplies the hooks of discardable attributes.
    """
    context = context or LayeredContext()
    if module.name not in _MODULES:
        raise op_error(module, "is no module, so it cannot be translated by itself")
    verify_module(module, context)
    nest = [module]
    while len(ops := list(nest[-1].regions[0].ops)) == 1 and ops[0].name in _MODULES:
        nest += ops
    settings = {k: v for op in nest for k, v in op.attributes.items()}
    layout, triple = (
        getattr(settings.get(name), "data", "")
        for name in ("llvm.data_layout", "llvm.target_triple")
    )
    unit = Unit(nest[-1].regions[0].block, DataLayout(layout), context)
    # MLIR writes this flag too, so that the two number their metadata alike.
    flag = unit.metadata.node("i32 2", '!"Debug Info Version"', "i32 3")
    for op in nest:
        with lowering(op, Body(unit)) as out:
            for name in (
                "sym_name",
                "targets",
                "llvm.data_layout",
                "llvm.target_triple",
            ):
                out.take(name)
            if layout:
                out.take("dlti.dl_spec")
    definitions = [(op.name, _definition(op, unit)) for op in ops]
    target = {"datalayout": layout, "triple": triple}
    sections = [
        [
            f"target {kind} = {string_text(text)}"
            for kind, text in target.items()
            if text
        ],
        [
            f"{name_text('%', name)} = type {body}"
            for name, body in unit.structs.items()
        ],
        [text for name, text in definitions if name != "llvm.func"],
        *([text] for name, text in definitions if name == "llvm.func"),
        _declarations(unit),
        [f"!llvm.module.flags = !{{{flag}}}", *unit.metadata.lines()],
    ]
    return "\n".join("\n".join(lines) + "\n" for lines in sections if lines)


def _declarations(unit: Unit) -> list[str]:
    lines = []
    for name, (result, parameters) in unit.declarations.items():
        own = unit.symbol(name)
        if own is None:
            lines.append(f"declare {result} {name_text('@', name)}({parameters})")
        elif own.name != "llvm.func" or (
            type_text(own.properties["function_type"]) != f"{result} ({parameters})"
        ):
            raise op_error(
                own,
                f"must be a function of type '{result} ({parameters})', as ops call it",
            )
    return lines


def _definition(op: Operation, unit: Unit) -> str:
    if isinstance(op, Op) and op.name == "llvm.func":
        return _function(op, Body(unit))
    if isinstance(op, Op) and op.name == "llvm.mlir.global":
        return _global(op, Body(unit))
    if op.name in _MODULES:
        raise op_error(op, "can be translated only when nothing stands beside it")
    raise blamed(op, no_translation(op))


def _linkage(op: Op, out: Lowering) -> list[str]:
    return [
        case(op, out, "linkage"),
        *out.flags(dso_local="dso_local"),
        case(op, out, "visibility_"),
    ]


def _placement(out: Lowering) -> list[str]:
    section, alignment = out.take("section"), mlir.value_of(out.take("alignment"))
    words = [] if section is None else [f"section {string_text(section.data)}"]
    return words + ([f"align {int(alignment)}"] if alignment else [])


def _joined(*words: str) -> str:
    return " ".join(filter(None, words))


def _global(op: Op, body: Body) -> str:
    with lowering(op, body) as out:
        type_, value = out.take("global_type"), out.take("value")
        linkage, *visibility = _linkage(op, out)
        initial: Value | None = None
        if block := op.regions[0].first_block:
            *steps, last = block.ops
            for step in steps:
                lower_op(step, body)
                if body.lines:
                    raise op_error(step, "gives no constant, as an initializer needs")
            initial = body.values[last.operands[0]]
        elif value is not None:
            initial = out.constant(value, type_)
        elif linkage not in ("", "extern_weak"):
            word = "zeroinitializer" if linkage == "common" else "undef"
            initial = values.filler(type_, word)
        if initial and linkage == "extern_weak":
            raise ValueError(
                "would lose its initializer, as its linkage is 'extern_weak'"
            )
        space = int(mlir.value_of(out.take("addr_space")))
        head = _joined(
            name_text("@", out.take("sym_name").data) + " =",
            linkage or ("" if initial else "external"),
            *visibility,
            *out.flags(thread_local_="thread_local"),
            case(op, out, "unnamed_addr"),
            f"addrspace({space})" if space else "",
            *out.flags(externally_initialized="externally_initialized"),
            *out.flags(constant="constant") or ["global"],
            str(initial or out.type(type_)),
        )
        return ", ".join([head, *_placement(out)])


def _function(op: Op, body: Body) -> str:
    region = op.regions[0]
    with lowering(op, body) as out:
        if "#llvm.di_" in str(getattr(op.location, "metadata", "")):
            raise ValueError("would lose its debug information in LLVM IR")
        signature, blocks = out.take("function_type"), Blocks(region, body)
        if region.first_block:
            arguments = [body.values[argument] for argument in region.first_block.args]
        else:
            arguments = [Value(type_, "") for type_ in signature.inputs]
        listed = attributes.parameters(
            arguments, [d.data for d in out.take("arg_attrs") or ()]
        )
        listed += ["..."] * signature.is_variadic
        before = ["define" if region.blocks else "declare", *_linkage(op, out)]
        middle = [
            *(w for d in out.take("res_attrs") or () for w in attributes.words(d.data)),
            out.type(signature.output),
            f"{name_text('@', out.take('sym_name').data)}({', '.join(listed)})",
            case(op, out, "unnamed_addr"),
            *behaviour(out),
            *_passed_through(out),
        ]
        out.convention, placement = convention(op, out), _placement(out)
        _take_settings(out)
        lines = blocks.lines()
    strings = (
        string_text(key) + (f"={string_text(text)}" if text else "")
        for key, text in out.function_attributes.items()
    )
    nodes = [f"!{kind} {node}" for kind, node in out.function_metadata.items()]
    rest = [out.convention, *middle, *strings, *placement]
    if not lines:
        return _joined(before[0], *nodes, *before[1:], *rest)
    return "\n".join([_joined(*before, *rest, *nodes, "{"), *lines, "}"])


def _passed_through(out: Lowering) -> list[str]:
    """Keep the string attributes of `passthrough`, and give the keywords."""
    keywords = []
    for entry in out.take("passthrough") or ():
        pair: Any = entry.data if isinstance(entry, builtin.ArrayAttr) else [entry]
        if not 0 < len(pair) <= 2 or not all(
            isinstance(p, builtin.StringAttr) for p in pair
        ):
            raise ValueError(
                "expected 'passthrough' to hold strings and pairs of strings"
            )
        key, text = pair[0].data, pair[1].data if len(pair) == 2 else ""
        if key == "alignstack" and text.isdecimal():
            keywords.append(f"{key}({text})")
        elif key in ("allocsize", "memory", "uwtable", "vscale_range", "allockind"):
            raise ValueError(f"would lose '{key}' of 'passthrough' in LLVM IR")
        elif not _KEYWORD_ATTRIBUTES.fullmatch(key):
            out.function_attributes[key] = text
        elif text:
            raise ValueError(f"gives a value to '{key}', which takes none")
        else:
            keywords.append(key)
    return keywords


def _take_settings(out: Lowering) -> None:
    for name in _STRING_ATTRIBUTES:
        if (value := out.take(name)) is not None:
            out.function_attributes[name.replace("_", "-")] = _setting_text(value)
    for name in ("work_group_size_hint", "reqd_work_group_size"):
        if (sizes := out.take(name)) is not None:
            out.attach(name, *(f"i32 {size}" for size in mlir.elements(sizes)))


def _setting_text(value: Any) -> str:
    if isinstance(value, builtin.StringAttr):
        return value.data
    if isinstance(value, builtin.IntegerAttr):
        return "true" if value.value.data else "false"
    if mlir.is_a(value, "#llvm.target_features"):
        return ",".join(feature.data for feature in value.values["features"] or ())
    return keyword(value)
