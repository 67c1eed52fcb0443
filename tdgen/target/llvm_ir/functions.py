"""A function: its signature, its attributes and its body."""

from typing import Any

from xdsl.dialects import builtin

from tdgen.runtime import Op, mlir
from tdgen.runtime.llvm.llvm_ops import keyword
from tdgen.target.llvm_ir import attributes
from tdgen.target.llvm_ir.bodies import Blocks, lowering
from tdgen.target.llvm_ir.calls import behaviour, convention
from tdgen.target.llvm_ir.globals import placement_words
from tdgen.target.llvm_ir.instructions import case
from tdgen.target.llvm_ir.lowering import Lowering
from tdgen.target.llvm_ir.symbols import joined, linkage_words, symbol_text
from tdgen.target.llvm_ir.types import name_text, string_text
from tdgen.target.llvm_ir.unit import Body
from tdgen.target.llvm_ir.values import Value

# Properties that become the string attribute of the same name, with `-` for `_`.
_STRING_ATTRIBUTES = (
    *("denormal_fp_math", "denormal_fp_math_f32", "fp_contract", "frame_pointer"),
    *("no_infs_fp_math", "no_nans_fp_math", "no_signed_zeros_fp_math"),
    *("target_cpu", "target_features", "tune_cpu"),
)
# The names in `passthrough` that LLVM knows as keywords. Any other is a string attribute.
_KEYWORDS = """
    alwaysinline builtin cold convergent coro_elide_safe
    coro_only_destroy_when_complete disable_sanitizer_instrumentation
    fn_ret_thunk_extern hot hybrid_patchable inlinehint jumptable minsize mustprogress
    naked nobuiltin nocallback nocf_check nocreateundeforpoison nodivergencesource
    noduplicate nofree noimplicitfloat noinline nomerge nonlazybind noprofile
    norecurse noredzone noreturn nosanitize_bounds nosanitize_coverage nosync nounwind
    null_pointer_is_valid optdebug optforfuzzing optnone optsize presplitcoroutine
    returns_twice safestack sanitize_address sanitize_alloc_token sanitize_hwaddress
    sanitize_memory sanitize_memtag sanitize_numerical_stability sanitize_realtime
    sanitize_realtime_blocking sanitize_thread sanitize_type shadowcallstack
    skipprofile speculatable ssp sspreq sspstrong strictfp willreturn
"""
_KEYWORD_ATTRIBUTES = frozenset(_KEYWORDS.split())


def function(op: Op, body: Body) -> str:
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
        before = ["define" if region.blocks else "declare", *linkage_words(op, out)]
        middle = [
            *(w for d in out.take("res_attrs") or () for w in attributes.words(d.data)),
            out.type(signature.output),
            f"{name_text('@', out.take('sym_name').data)}({', '.join(listed)})",
            case(op, out, "unnamed_addr"),
            *behaviour(out),
            *_passed_through(out),
        ]
        out.convention, placement = convention(op, out), placement_words(out)
        if (collector := out.take("garbageCollector")) is not None:
            placement.append(f"gc {string_text(collector.data)}")
        if (personality := out.take("personality")) is not None:
            placement.append(f"personality ptr {symbol_text(personality)}")
        _take_settings(out)
        if region.blocks:
            _aim_at_machine(out)
            if tables := body.unit.line_tables:
                body.has_lines = True
                out.attach_node("dbg", tables.enter(op, op.field("sym_name").data))
        lines = blocks.lines()
    strings = (
        string_text(key) + (f"={string_text(text)}" if text else "")
        for key, text in out.function_attributes.items()
    )
    nodes = [f"!{kind} {node}" for kind, node in out.function_metadata.items()]
    rest = [out.convention, *middle, *strings, *placement]
    if not lines:
        return joined(before[0], *nodes, *before[1:], *rest)
    return "\n".join([joined(*before, *rest, *nodes, "{"), *lines, "}"])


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
        elif key not in _KEYWORD_ATTRIBUTES:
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


def _aim_at_machine(out: Lowering) -> None:
    """A function's own features would replace the module's, so the two are joined."""
    machine, stated = out.unit.machine, out.function_attributes
    if machine is None:
        return
    chip = stated.setdefault("target-cpu", machine.chip)
    if chip != machine.chip:
        raise ValueError(
            f"is for {chip}, but the module is compiled for {machine.chip}"
        )
    own = filter(None, stated.get("target-features", "").split(","))
    if features := ",".join(dict.fromkeys([*machine.features, *own])):
        stated["target-features"] = features
