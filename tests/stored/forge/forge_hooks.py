"""One hook of each kind that format 1 has, on the documented API alone."""

from xdsl.dialects import builtin
from xdsl.utils.exceptions import VerifyException

from tdgen.hooks import Hooks

syntax, checks = Hooks(), Hooks()


@syntax.parser("forge.ring")
def parse_ring(p):
    p.operand("bell")
    p.literal("x")
    p.attribute("times")
    if p.accepts("softly"):
        p.set("tone", "soft")
    elif p.starts("tone"):
        p.attribute("tone")
    p.attr_dict()
    p.set_type("bell", builtin.i32)
    if p.follows(":"):
        p.parser.parse_punctuation(":")
        p.type("echo")


@syntax.printer("forge.ring")
def print_ring(p):
    if p.value("times").value.data == 0:
        p.generic()
        return
    p.text(" ")
    p.operand("bell")
    p.printer.print_string(" x ")
    p.attribute("times")
    if p.has("tone"):
        p.text(" ")
        p.attribute("tone")
    p.attr_dict("times", "tone")
    p.text(" : ")
    p.type("echo")


@syntax.parser("!forge.mould")
def parse_mould(p):
    p.literal("<")
    if p.accepts("flat"):
        p.values["depth"] = 0
    else:
        p.parameter("depth")
    p.literal(">")


@syntax.printer("!forge.mould")
def print_mould(p):
    p.text("<")
    if p.value("depth"):
        p.parameter("depth")
    else:
        p.text("flat")
    p.text(">")


@syntax.directive_parser("Tag")
def parse_tag(parser, stock_type, fixed):
    parser.parse_keyword(f"n{len(fixed)}_{stock_type}")
    return parser.parse_optional_attr_dict()


@syntax.directive_printer("Tag")
def print_tag(printer, _op, stock_type, fixed, entries):
    printer.print_string(f"n{len(fixed)}_{stock_type}")
    printer.print_op_attributes(entries)


@syntax.directive_parser("Scale")
def parse_scale(parser, _attributes, _properties):
    parser.parse_keyword("exactly")
    return ()


@syntax.directive_printer("Scale")
def print_scale(printer, _op, _attributes, _properties):
    printer.print_string("exactly")


@checks.verifier("forge.ring")
def verify_ring(op):
    if op.times.value.data > 12:
        raise op.op_error("rings too often")


@checks.verifier("Loud")
def verify_loud(op):
    if op.field("tone") == builtin.StringAttr("mute"):
        raise op.op_error("must be heard")


@checks.verifier("!forge.bar")
def verify_bar(bar):
    if bar.length == 13:
        raise VerifyException("an unlucky bar")


@checks.function("isTempered")
def is_tempered(bar):
    return not bar.hot


@checks.attribute_verifier("forge")
def verify_attribute(op, name, _value):
    if name != "forge.hot":
        raise VerifyException(f"has the unknown attribute '{name}'")


hooks = Hooks(syntax, checks)


@hooks.result_types("forge.cut")
def cut_types(op):
    return [op.stock.type]


@hooks.canonicalizer("forge.weld")
def weld_to_itself(op, rewriter):
    if op.left is op.right:
        rewriter.replace(op, [], [op.left])


@hooks.lowering("forge.ring")
def lower_ring(op, out):
    times = out.constant(out.take("times"))
    assert out.value(op.bell) == out.operands[0] and out.take("tone") is None
    out.emit("fence", "seq_cst")
    scaled = out.compute(op.echo.type, "mul", f"{out.operands[0]}, {times.text}")
    assert out.type(op.echo.type) == "i32"
    return out.call("llvm.bitreverse", [scaled], op.echo.type, [op.echo.type])


@hooks.lowering("forge")
def lower_attribute(op, name, value, out):
    out.attach("forge.heat", out.constant(value))
    out.function_attributes["forge-hot"] = out.convention or "plain"
    return name == "forge.hot"
