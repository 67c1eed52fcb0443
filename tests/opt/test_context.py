"""Loaded, bundled and xDSL's dialects, together."""

import gc
import importlib
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

import tdgen
from tdgen.asm.parser import ModuleParser
from tdgen.diagnostics import Source
from tdgen.opt import make_context, parse
from tdgen.runtime import make
from tdgen.runtime.siblings import op_class
from tdgen.runtime.text import peek
from tdgen.runtime.text.steps import LiteralParser

DIALECT = """
include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"
def D : Dialect {{ let name = "{name}"; let cppNamespace = "d"; }}
{body}
"""
SHOP = """
def Size : I32EnumAttr<"Size", "size", [I32EnumAttrCase<"Big", 0, "big">]> {
  let genSpecializedAttr = 0;
}
def SizeAttr : EnumAttr<D, Size, "size">;
def BoxType : TypeDef<D, "Box"> {
  let mnemonic = "box";
  let parameters = (ins "int64_t":$slots);
  let assemblyFormat = "`<` $slots `>`";
}
def OpenOp : Op<D, "open"> { let assemblyFormat = "`WORD` attr-dict"; }
def CountOp : Op<D, "count"> { let arguments = (ins I32:$items); }
"""
OWN_KINDS = """
include "mlir/IR/BuiltinTypeInterfaces.td"
class Shaped<string name> : TypeDef<D, name, [ShapedTypeInterface]> {
  let mnemonic = !tolower(name);
  let parameters = (ins ArrayRefParameter<"int64_t">:$shape, "Type":$elementType);
}
def Grid : Shaped<"Grid"> {
  let assemblyFormat = "`<` `[` $shape `]` `,` $elementType `>`";
}
def Tile : Shaped<"Tile"> { let hasCustomAssemblyFormat = 1; }
def Shelf : LocationAttrDef<D, "Shelf"> {
  let mnemonic = "shelf";
  let parameters = (ins "LocationAttr":$source);
  let assemblyFormat = "`<` $source `>`";
}
def FillOp : Op<D, "fill"> { let arguments = (ins AnyIntElementsAttr:$value); }
"""
HOOKS = """
from tdgen.hooks import Hooks

hooks = Hooks()

@hooks.verifier("shop.open")
def closed(op):
    raise op.op_error("is closed")
"""
OVERRIDES = """
def AddOp : Op<D, "addi"> {
  let arguments = (ins I32:$a, I32:$b);
  let results = (outs I32:$sum);
  let assemblyFormat = "$a `plus` $b attr-dict";
}
def AndOp : Op<D, "andi"> {
  let arguments = (ins AnyType:$a, AnyType:$b);
  let results = (outs AnyType:$both);
  let hasCustomAssemblyFormat = 1;
}
"""


@pytest.fixture(scope="module")
def generate(tmp_path_factory):
    def run(name, body):
        folder = tmp_path_factory.mktemp("dialect")
        (folder / "d.td").write_text(DIALECT.format(name=name, body=body))
        # A folder's name must not matter, even when it is that of a module.
        tdgen.generate([folder / "d.td"], folder / "math")
        return folder / "math"

    return run


@pytest.fixture(scope="module")
def shop(generate):
    return generate("shop", SHOP.replace("WORD", "early"))


@pytest.fixture(scope="module")
def arith(generate):
    return generate("arith", OVERRIDES)


@pytest.fixture(scope="module")
def own(generate):
    return generate("own", OWN_KINDS)


def inside(ops):
    return f"func.func @f(%a: i32, %x: f32) {{\n{ops}\nreturn\n}}"


def test_bundled_dialects_need_no_load(opt):
    op = "rocdl.workitem.id.x range <i32, 0, 32> : i32"
    assert f"%0 = {op}\n" in opt(inside(f"%i = {op}")).out


def test_a_generated_verifier_is_located(opt, shop):
    assert opt(inside('  "shop.count"(%x) : (f32) -> ()'), "--load", shop).errors == [
        "<stdin>:2:3: error: 'shop.count' op operand #0 must be 32-bit signless integer, but got 'f32'"
    ]


def test_types_and_attributes_take_the_form_that_their_text_allows(opt, shop):
    op = "shop.open early {a = !shop<box<0x10>>, b = #shop<size big>}"
    printed = opt(inside(op), "--load", shop).out
    assert "shop.open early {a = !shop.box<16>, b = #shop<size big>}" in printed


def test_an_op_without_syntax_needs_the_generic_form(opt, shop):
    assert opt(inside("shop.count %a"), "--load", shop).errors == [
        "<stdin>:2:1: error: custom op 'shop.count' has no custom assembly form here; write it in generic form"
    ]


def test_a_later_folder_wins(opt, generate, shop):
    later = generate("shop", SHOP.replace("WORD", "late"))
    assert opt(inside("shop.open late"), "--load", shop, "--load", later).status == 0
    assert opt(inside("shop.open late"), "--load", later, "--load", shop).errors == [
        "<stdin>:2:11: error: expected 'early'"
    ]


def test_a_loaded_op_wins_and_the_others_remain(opt, arith):
    text = inside("%s = arith.addi %a plus %a\n%p = arith.muli %s, %a : i32")
    printed = opt(text, "--load", arith).out
    assert "%0 = arith.addi %arg0 plus %arg0\n    %1 = arith.muli %0, %arg0" in printed


@pytest.mark.parametrize(
    "op, printed",
    [
        ("arith.andi %a, %a : i32", "arith.andi %arg0, %arg0 : i32"),
        ('"arith.andi"(%a, %a) : (i32, i32) -> i32', "arith.andi %arg0, %arg0 : i32"),
        # Only the loaded op allows this, and the borrowed syntax could not say it.
        ('"arith.andi"(%a, %x) : (i32, f32) -> i32', '"arith.andi"(%arg0, %arg1) :'),
    ],
)
def test_a_syntax_gap_falls_back(opt, arith, op, printed):
    assert printed in opt(inside(op), "--load", arith).out


def test_a_loaded_op_does_not_borrow_xdsls_syntax(opt, generate):
    folder = generate("comb", OVERRIDES.replace("andi", "and"))
    assert opt(inside("comb.and %a, %a : i32"), "--load", folder).errors == [
        "<stdin>:2:1: error: custom op 'comb.and' has no custom assembly form here; write it in generic form"
    ]
    generic = '"comb.and"(%arg0, %arg0) : (i32, i32) -> i32'
    assert generic in opt(inside(generic.replace("rg0", "")), "--load", folder).out


@pytest.mark.parametrize(
    "value",
    [
        "dense<[1, 2]> : !own.grid<[2], i32>",
        "dense<7> : !own.grid<[4096, 4096], i8>",
        "dense<[1, 2]> : !own.tile<2xi32>",
        "sparse<1, 5> : !own.grid<[2], i32>",
        "dense_resource<w> : !own.grid<[2], i32>",
    ],
)
def test_elements_of_a_dialects_own_shaped_type(opt, own, value):
    assert (
        f"t.a = {value}}}"
        in opt(f"module attributes {{t.a = {value}}} {{}}", "--load", own).out
    )


def test_such_elements_are_numbers_and_are_checked(opt, own):
    text = '"own.fill"() <{value = dense<[1, 2]> : !own.grid<[2], i32>}> : () -> ()'
    assert opt(text, "--load", own).status == 0
    value = parse(text, make_context([own])).ops.first.properties["value"]
    assert (value.get_values(), value.type.name) == ((1, 2), "own.grid")
    assert opt(text.replace("<[2]", "<[3]"), "--load", own).errors == [
        "<stdin>:1:30: error: inferred shape of elements literal ([2]) does not match type ([3])"
    ]


def test_a_dialects_own_location(opt, own):
    shelf = '#own.shelf<loc("k.py":3:1)>'
    op = f"rocdl.barrier {{a = loc({shelf})}} loc(callsite({shelf} at unknown))"
    text = "rocdl.barrier {a = #here} loc(callsite(#here at unknown))"
    printed = opt(f"#here = {shelf}\n{text}", "--load", own, "--print-debuginfo").out
    assert op in printed and op in opt(printed, "--load", own, "--print-debuginfo").out
    run = opt(f'"rocdl.cos"() : () -> () loc({shelf})', "--load", own)
    assert "k.py:3:1: note: the op comes from here" in run.err


@pytest.mark.parametrize(
    "text", ["!smt.bool", "!smt.int", "!other.a", "#other.a<1, 2>", "#other<a b>"]
)
def test_what_is_made_by_name_equals_what_is_read(text):
    read = parse(f"module attributes {{t.a = {text}}} {{}}").attributes["t.a"]
    assert make(text.partition("<")[0], spelling=text) == read


def test_generated_classes_are_the_default():
    text = "%0 = arith.constant 1"
    assert type(parse(text).ops.first).__module__ == "tdgen.dialects.arith.ops"
    of_xdsl = parse(text, make_context(generated=False)).ops.first
    assert type(of_xdsl).__module__ == "xdsl.dialects.arith"


def test_a_neighbour_is_found_whether_or_not_it_was_imported(generate, tmp_path):
    folder = generate("shop", SHOP.replace("WORD", "early"))
    body = 'def AddOp : Op<D, "addi">;'
    (tmp_path / "d.td").write_text(DIALECT.format(name="arith", body=body))
    tdgen.generate([tmp_path / "d.td"], folder)
    op = parse("shop.open early", make_context([folder])).ops.first
    assert op_class(op, "arith.addi").__name__ == "AddOp"
    assert op_class(op, "arith.muli").__module__ == "tdgen.dialects.arith.ops"


def test_the_command_leaves_the_settings_as_they_were(opt, shop):
    def settings():
        return (
            [*sys.path],
            sys.getrecursionlimit(),
            gc.get_threshold(),
            gc.get_freeze_count(),
        )

    before = settings()
    assert opt("", "--load", shop).status == 0 and settings() == before


def test_a_hook_can_peek():
    p = LiteralParser()
    p.parser = ModuleParser(make_context(), Source("", "vector<4xf32>"), 0, 13)
    assert (p.peek(), peek(p.parser), str(p.parser.parse_type())) == (
        "vector",
        "vector",
        "vector<4xf32>",
    )
    assert p.peek() == ""


def test_the_builtin_module_cannot_be_replaced(opt, generate):
    folder = generate("builtin", 'def ModuleOp : Op<D, "module">;')
    assert (
        opt('"builtin.module"() ({^bb0:}) : () -> ()', "--load", folder).out
        == "module {\n}\n"
    )


def test_a_dialect_named_like_a_keyword_is_found(opt, generate):
    folder = generate("async", SHOP.replace("WORD", "early"))
    assert "async.open early" in opt(inside("async.open early"), "--load", folder).out


def test_a_bundled_dialect_has_no_unknown_attributes(opt):
    assert opt("module attributes {t.a = #rocdl.nothing<1>} {}").errors == [
        "<stdin>:1:26: error: unknown attribute `nothing` in dialect `rocdl`"
    ]


def test_a_dialect_checks_its_discardable_attributes(opt):
    (message,) = opt("module attributes {rocdl.kernel} {}").errors
    assert message.startswith("<stdin>:1:1: error: ")
    assert "'rocdl.kernel' attribute attached to unexpected op" in message


@pytest.mark.parametrize("hooks_folder", ["work", "."])
def test_hooks_are_found_in_the_working_folder_or_beside_the_package(
    tmp_path, hooks_folder
):
    (tmp_path / "work").mkdir()
    (tmp_path / hooks_folder / "shop_hooks.py").write_text(HOOKS)
    body = 'def OpenOp : Op<D, "open"> { let hasVerifier = 1; }'
    (tmp_path / "d.td").write_text(DIALECT.format(name="shop", body=body))
    scripts, out = Path(sysconfig.get_path("scripts")), tmp_path / "out"
    command = [scripts / "tdgen", tmp_path / "d.td", "-o", out, "--hooks", "shop_hooks"]
    subprocess.run(command, cwd=tmp_path / hooks_folder, check=True)
    done = subprocess.run(
        [scripts / "tdgen-opt", "--load", out],
        cwd=tmp_path / "work",
        input='"shop.open"() : () -> ()',
        capture_output=True,
        text=True,
    )
    assert done.stderr.startswith("<stdin>:1:1: error: 'shop.open' op is closed\n")


def test_a_broken_package_is_named(opt, tmp_path):
    (tmp_path / "shop").mkdir()
    (tmp_path / "shop/__init__.py").write_text("# Generated by tdgen\nimport gone_away")
    assert opt(inside("shop.open"), "--load", tmp_path).errors == [
        f"tdgen-opt: error: cannot load '{tmp_path / 'shop'}': No module named 'gone_away'"
    ]


def test_an_imported_package_gives_its_own_classes(shop, monkeypatch, tmp_path):
    (tmp_path / "my_dialects").symlink_to(shop)
    monkeypatch.syspath_prepend(tmp_path)
    package = importlib.import_module("my_dialects.shop")
    module = parse("shop.open early", make_context([package]))
    assert type(module.body.block.first_op) is package.OpenOp
