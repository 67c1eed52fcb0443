"""C++ that is taken to be the usual idiom, and what a directive's parser is told."""

import pytest

DIALECT = """
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/FunctionInterfaces.td"
def T_FuncOp : T_Op<"func", [FunctionOpInterface, IsolatedFromAbove,
    DeclareOpInterfaceMethods<OpAsmOpInterface, ["getDefaultDialect"]>]> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
    OptionalAttr<StrAttr>:$sym_visibility, OptionalAttr<DictArrayAttr>:$arg_attrs,
    OptionalAttr<DictArrayAttr>:$res_attrs);
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
}
def T_EndOp : T_Op<"end", [Terminator]> { let assemblyFormat = "attr-dict"; }
def T_GlobalOp : T_Op<"global"> {
  let arguments = (ins OptionalAttr<StrAttr>:$sym_visibility, DenseI64ArrayAttr:$sizes);
  let assemblyFormat = [{
    custom<SymbolVisibility>($sym_visibility) custom<DimensionList>($sizes) attr-dict
  }];
}
"""
HOOKS = """
from tdgen.runtime import functions

@hooks.parser("t.func")
def parse(p):
    p.literal("hooked")
    functions.parse_function(p)

@hooks.printer("t.func")
def write(p):
    p.text(" hooked")
    functions.print_function(p)

hooks.method("t.func::getDefaultDialect")(lambda: "")
hooks.directive_parser("DimensionList")(lambda parser: [parser.parse_integer()])
hooks.directive_printer("DimensionList")(lambda printer, op, sizes: printer.print_string("9"))
"""
FUNCTION = """\
builtin.module {
  t.func private @g(%arg7: i32 {t.a}) -> f32 {
    end
  }
}"""


def assumed(dialect):
    return [(found.owner, found.hook) for found in dialect.report.assumptions]


def test_the_usual_idioms_are_assumed_and_listed(generate):
    dialect = generate(DIALECT, strict=True)
    assert dialect.gaps == []
    assert [(owner, hook.split()[0]) for owner, hook in assumed(dialect)] == [
        ("t.global", '@hooks.directive_parser("SymbolVisibility")'),
        ("t.global", '@hooks.directive_parser("DimensionList")'),
        ("t.func", '@hooks.parser("t.func")'),
        ("t.func", '@hooks.method("t.func::getDefaultDialect")'),
    ]
    assert dialect.prints(FUNCTION) == FUNCTION
    for text in ("t.global nested 2x?", "t.global public 2", "t.global 2"):
        assert dialect.prints(text).split() == text.split()


def test_hooks_override_them(generate):
    dialect = generate(DIALECT, HOOKS)
    assert [hook.split('"')[1] for _, hook in assumed(dialect)] == ["SymbolVisibility"]
    hooked = "builtin.module {\n  t.func hooked @g() {\n    t.end\n  }\n}"
    assert dialect.prints(hooked) == hooked
    assert dialect.prints("t.global private 9") == "t.global private 9"


SPAN = """
def T_SpanOp : T_Op<"span"> {
  let arguments = (ins Variadic<AnyType>:$ends, I32Attr:$step);
  let assemblyFormat = "custom<Span>($ends, type($ends), $step) attr-dict";
}
"""
SPAN_HOOKS = """
@hooks.directive_parser("Span")
def parse(parser, *, returns):
    if parser.parse_optional_keyword("short"):
        return 1
    parser.raise_error(" ".join(f"{r.kind}:{r.name}:{r.arity}" for r in returns))

hooks.directive_printer("Span")(lambda *arguments: None)
"""


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("t.span", "operand:ends:variadic type:ends:variadic attribute:step:single"),
        (
            "t.span short",
            "custom op 't.span' needs a tuple of operand 'ends', type 'ends', "
            "attribute 'step' from parse, not 1",
        ),
    ],
)
def test_a_directives_parser_is_told_what_to_return(generate, text, message):
    assert generate(SPAN, SPAN_HOOKS).error(text) == message
