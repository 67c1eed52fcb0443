"""`tdgen-opt --upgrade-from` rewrites what has changed, and nothing else."""

import shutil
import sys

import pytest

from tdgen.opt.cli import main

SHARED = """
def SameOp : K<"same", (ins AnyType:$x, OptionalAttr<AnyAttr>:$note), "$x attr-dict `:` type($x)">;
class Call<string name, string callee, list<int> at = [], list<string> names = []>
  : LLVM_IntrOpBase<Kiln, name, callee, [], [], [], 0, immArgPositions = at, immArgAttrNames = names>;
"""
OLD = """
def Cone : I32EnumAttr<"Cone", "", [I32EnumAttrCase<"six", 0>, I32EnumAttrCase<"ten", 1>]>;
def Pot : TypeDef<Kiln, "Pot"> {
  let mnemonic = "pot"; let parameters = (ins "int":$litres); let assemblyFormat = "`<` $litres `>`";
}
def Glaze : AttrDef<Kiln, "Glaze"> {
  let mnemonic = "glaze"; let parameters = (ins "int":$coats); let assemblyFormat = "`<` struct(params) `>`";
}
def FireOp : K<"fire", (ins AnyType:$pot, I32Attr:$peak), "$pot `,` $peak attr-dict `:` type($pot)">;
def CoolOp : K<"cool", (ins I32Attr:$mins), "attr-dict", (outs I32:$left)>;
def SoakOp : K<"soak", (ins I32:$minutes), "$minutes attr-dict">;
def VentOp : K<"vent", (ins I32Attr:$gap), "$gap attr-dict">;
def StackOp : K<"stack", (ins Variadic<I32>:$all), "$all attr-dict">;
def ModeOp : K<"mode", (ins I32Attr:$mode), "$mode attr-dict">;
def ConeOp : K<"cone", (ins Cone:$cone), "$cone attr-dict">;
def MoreOp : K<"more", (ins I32:$x, DefaultValuedAttr<I32Attr, "1">:$turns), "$x attr-dict">;
def GrowOp : K<"grow", (ins I32:$x), "$x attr-dict">;
def SwapOp : K<"swap", (ins I32:$from, I32:$to), "operands attr-dict">;
def RoomOp : K<"room", (ins I32:$x), "$x $body attr-dict", (outs), [NoTerminator]> { let regions = (region AnyRegion:$body); }
def PickOp : K<"pick", (ins Variadic<I32>:$at, I1:$mask), "`[` $at `]` $mask attr-dict">;
def LidOp : K<"lid", (ins UnitAttr:$open), "attr-dict">;
def OldOp : K<"old", (ins), "attr-dict"> { let summary = "Old"; let description = "Rests."; }
def MinOp : K<"min", (ins I32:$x), "$x attr-dict">;
def FlagOp : K<"flag", (ins UnitAttr:$wet), "attr-dict">;
def NeedOp : K<"need", (ins), "attr-dict">;
def Draught : I32EnumAttr<"Draught", "", [I32EnumAttrCase<"slow", 0>, I32EnumAttrCase<"fast", 1>]> { let genSpecializedAttr = 0; }
def DraughtAttr : EnumAttr<Kiln, Draught, "draught">;
def FanOp : K<"fan", (ins DraughtAttr:$how), "$how attr-dict">;
def IdleOp : K<"idle", (ins), "attr-dict">;
def Ash : AttrDef<Kiln, "Ash"> { let mnemonic = "ash"; }
def SplitOp : K<"split", (ins I32:$x), "$x attr-dict", (outs I32:$y)>;
def DimsOp : K<"dims", (ins I64ArrayAttr:$dims), "attr-dict">;
def MixOp : Call<"mix", "mix"> { let arguments = (ins Variadic<AnyType>:$args); let assemblyFormat = "$args attr-dict `:` type($args)"; }
"""
NEW = """
def Cone : I32EnumAttr<"Cone", "", [I32EnumAttrCase<"ten", 0>, I32EnumAttrCase<"six", 1>]>;
def Mode : I32EnumAttr<"Mode", "", [I32EnumAttrCase<"slow", 0>, I32EnumAttrCase<"fast", 2>]> { let genSpecializedAttr = 0; }
def ModeAttr : EnumAttr<Kiln, Mode, "mode">;
def Pot : TypeDef<Kiln, "Pot"> {
  let mnemonic = "jar"; let parameters = (ins "int":$litres); let assemblyFormat = "`<` $litres `l` `>`";
}
def Glaze : AttrDef<Kiln, "Glaze"> {
  let mnemonic = "glaze"; let parameters = (ins "int":$layers); let assemblyFormat = "`<` struct(params) `>`";
}
def FireOp : K<"fire", (ins AnyType:$pot, I32Attr:$peak), "$pot `to` $peak attr-dict `:` type($pot)">;
def CoolOp : K<"chill", (ins I32Attr:$minutes), "attr-dict", (outs I32:$left)>;
def SoakOp : K<"soak", (ins I64Attr:$minutes), "$minutes attr-dict">;
def VentOp : K<"vent", (ins Index:$gap), "$gap attr-dict">;
def StackOp : K<"stack", (ins I32:$top, I32:$base), "$top `on` $base attr-dict">;
def ModeOp : K<"mode", (ins ModeAttr:$mode), "$mode attr-dict">;
def ConeOp : K<"cone", (ins Cone:$cone), "$cone attr-dict">;
def MoreOp : K<"more", (ins I32:$x, DefaultValuedAttr<I32Attr, "2">:$turns), "$x attr-dict">;
def GrowOp : K<"grow", (ins I32:$x, Optional<I32>:$by, DefaultValuedAttr<I32Attr, "2">:$n), "$x (`by` $by^)? attr-dict">;
def SwapOp : K<"swap", (ins I32:$to, I32:$from), "operands attr-dict">;
def RoomOp : K<"room", (ins I32:$x), "`for` $x $body attr-dict", (outs), [NoTerminator]> { let regions = (region AnyRegion:$body); }
def PickOp : K<"pick", (ins Variadic<I32>:$offsets, I1:$at), "`[` $offsets `]` $at attr-dict">;
def LidOp : K<"lid", (ins BoolAttr:$open), "$open attr-dict">;
def RestOp : K<"rest", (ins), "attr-dict"> { let summary = "New"; let description = "Rests."; }
def MaxOp : K<"max", (ins I32:$x), "$x attr-dict">;
def FlagOp : K<"flag", (ins UnitAttr:$hot), "attr-dict">;
def NeedOp : K<"need", (ins I32Attr:$fuel), "attr-dict">;
def FanOp : K<"fan", (ins ModeAttr:$how), "`at` $how attr-dict">;
def HalfOp : K<"half", (ins I32:$x), "$x attr-dict", (outs I32:$y)>;
def DimsOp : K<"dims", (ins DenseI64ArrayAttr:$dims), "attr-dict">;
def MixOp : Call<"mix", "mix", [0], ["wet"]> { let arguments = (ins I32:$a, I32:$b, I1Attr:$wet); let assemblyFormat = "$a `,` $b attr-dict"; }
"""
HOOKS = """
from tdgen.hooks import Hooks

hooks = Hooks()

@hooks.upgrade("kiln.split")
def split(op, kiln):
    half = kiln.HalfOp(op.x)
    return [half, kiln.HalfOp(half)]

hooks.upgrade("kiln.idle")(lambda op, kiln: [])
hooks.upgrade("#kiln.ash")(lambda ash, kiln: kiln.GlazeAttr(9))
hooks.upgrade("kiln.need")(lambda op, kiln: 1 / 0 if op.attributes else None)
"""
FUNCTION = """func.func @f(%a: i32, %b: i32) {{
  %c = arith.constant 7 : i32
  %yes = arith.constant true
  {}
  return
}}
"""


@pytest.fixture(scope="module")
def home(tmp_path_factory, generate):
    home = tmp_path_factory.mktemp("upgrade")
    (home / "kiln_upgrades.py").write_text(HOOKS)
    generate(home / "old", SHARED + OLD)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(home)
        generate(home / "new", SHARED + NEW, hooks="kiln_upgrades")
    # As a package of format 2 is.
    shutil.copytree(home / "old", home / "bare", ignore=lambda *_: ["spec.json"])
    yield home
    sys.modules.pop("kiln_upgrades", None)


@pytest.fixture
def upgrade(home, tmp_path, capsys):
    def upgrade(*texts, old="old"):
        """The status, each file's text afterwards, and the messages."""
        paths = [tmp_path / f"{index}.mlir" for index in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_bytes(text.encode())
        flags = ["--load", home / "new", "--upgrade-from", home / old, "-i"]
        status = main([*map(str, paths + flags)])
        said = capsys.readouterr().err.replace(f"{tmp_path}/", "")
        return status, *(path.read_bytes().decode() for path in paths), said

    return upgrade


CHANGES = {
    "syntax": (
        "kiln.fire   %a, 900 : i32  // hot",
        "kiln.fire   %a to 900 : i32  // hot",
    ),
    "comments inside": (
        'kiln.fire %a,  // first\n    900\n    : i32 loc("x")',
        'kiln.fire %a to  // first\n    900\n    : i32 loc("x")',
    ),
    "renamed": (
        "%r = kiln.cool {mins = 3 : i32}",
        "%r = kiln.chill {minutes = 3 : i32}",
    ),
    "generic": (
        '%r = "kiln.cool"() <{mins = 3 : i32}> : () -> i32',
        '%r = "kiln.chill"() <{minutes = 3 : i32}> : () -> i32',
    ),
    "another enum": ("kiln.fan fast", "kiln.fan at fast"),
    "operand to attribute": ("kiln.soak %c", "kiln.soak 7"),
    "attribute to operand": (
        "// CHECK: vent\n  kiln.vent 4",
        "%new0 = arith.constant 4 : index\n  // CHECK: vent\n  kiln.vent %new0",
    ),
    "list": ("kiln.stack %a, %b", "kiln.stack %a on %b"),
    "intrinsic": (
        "kiln.mix %yes, %a, %b : i1, i32, i32",
        "kiln.mix %a, %b {wet = true}",
    ),
    "integer to enum": ("kiln.mode 2", "kiln.mode fast"),
    "renumbered": (
        '"kiln.cone"() <{cone = 0 : i32}> : () -> ()',
        '"kiln.cone"() <{cone = 1 : i32}> : () -> ()',
    ),
    "another default": ("kiln.more %a", "kiln.more %a {turns = 1 : i32}"),
    "flag": ("kiln.lid\n  kiln.lid {open}", "kiln.lid false\n  kiln.lid true"),
    "same description": ("kiln.old", "kiln.rest"),
    "habits": (
        "kiln.fire %a, 0x10 {z, b = 1} : i32\n  %r = kiln.cool {z, mins = 3 : i32, a}",
        "kiln.fire %a to 0x10 {z, b = 1} : i32\n  %r = kiln.chill {z, minutes = 3 : i32, a}",
    ),
    "reordered": ("kiln.swap %a, %b", "kiln.swap %b, %a"),
    "dense array": ("kiln.dims {dims = [1, 2]}", "kiln.dims {dims = array<i64: 1, 2>}"),
    "region": (
        "kiln.room %a {  // in\n  ^x(%p: !kiln.pot<1> loc(unknown)):\n\n    kiln.soak %c // s\n  }",
        "kiln.room for %a {  // in\n  ^x(%p: !kiln.jar<1 l> loc(unknown)):\n\n    kiln.soak 7 // s\n  }",
    ),
    "nested attribute": (
        "kiln.same %a {note = [#kiln.glaze<coats = 2>]} : i32",
        "kiln.same %a {note = [#kiln.glaze<layers = 2>]} : i32",
    ),
    "deleted by a hook": ("kiln.idle // rest", " // rest"),
    "attribute by a hook": (
        '"other.op"() {a = #kiln.ash} : () -> ()',
        '"other.op"() {a = #kiln.glaze<layers = 9>} : () -> ()',
    ),
    "hook": (
        "%r = kiln.split %a  // two",
        "%new0 = kiln.half %a\n  %r = kiln.half %new0  // two",
    ),
}
KEPT = """kiln.same   %a {z, note = 0x10} : i32
  kiln.grow  %a
  "kiln.grow"( %a ) : (i32) -> ()
  kiln.cone  six
  kiln.flag
  kiln.pick[%a, %b] %yes
  "other.op"() : () -> ()"""


@pytest.mark.parametrize("name", CHANGES)
def test_a_change_is_carried(upgrade, name):
    before, after = map(FUNCTION.format, CHANGES[name])
    assert upgrade(before) == (0, after, "")


@pytest.mark.parametrize("old", ["old", "bare"])
def test_all_at_once_and_the_rest_stays(upgrade, old):
    rows = [row for name, row in CHANGES.items() if name != "same description"]
    before, after = (
        "// -----\n".join(FUNCTION.format(text) for text in (*side, KEPT))
        for side in zip(*rows, strict=True)
    )
    assert upgrade(before, old=old) == (0, after, "")


def test_aliases_line_ends_and_a_byte_order_mark_stay(upgrade):
    text = """\ufeff// é
!pot = !kiln.pot<2>  // kept
#g = #kiln.glaze<coats = 1>
!many = tuple<!pot, !kiln.pot<3>>
func.func @f(%p: !pot, %q: !kiln.pot<2>) {
  kiln.fire %p, 5 {g = #g} : !pot
  kiln.vent 1
  return
}""".replace("\n", "\r\n")
    wanted = text.replace("coats", "layers").replace("%p, 5", "%p to 5")
    wanted = wanted.replace("pot<2>", "jar<2 l>").replace("pot<3>", "jar<3 l>")
    constant = "%new0 = arith.constant 1 : index\r\n  kiln.vent %new0"
    assert upgrade(text) == (0, wanted.replace("kiln.vent 1", constant), "")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (
            "kiln.soak %a",
            "'minutes' is now an attribute, and its operand is no constant",
        ),
        ("kiln.stack %a, %b, %c", "it has lost its operand 'all'"),
        ("kiln.mode 1", "'mode' is now"),
        ("kiln.min %a", "it is gone, and nothing shows what replaces it"),
        ("kiln.flag {wet}", "it has lost its attribute 'wet'"),
        ("kiln.need {x}", "ZeroDivisionError('division by zero') at "),
        ("kiln.need", "it needs the new attribute 'fuel'"),
        (
            "kiln.mix %a : i32",
            "it passes 1 arguments to llvm.mix, and its new definition passes 3",
        ),
        ("kiln.mix %yes, %yes, %b : i1, i1, i32", "the new definitions refuse it"),
    ],
)
def test_what_is_not_certain_is_refused_and_its_file_stays(upgrade, line, reason):
    good, done = map(FUNCTION.format, CHANGES["syntax"])
    bad, name = f"{good}// -----\n{FUNCTION.format(line)}", line.split()[0]
    status, first, second, said = upgrade(bad, good)
    assert (status, first, second) == (1, bad, done)
    assert said.startswith(f"0.mlir:11:3: error: cannot upgrade '{name}': {reason}")
    assert f'@hooks.upgrade("{name}")' in said


def test_a_test_of_an_error_is_upgraded_or_left_with_a_warning(upgrade):
    expects = "// expected-error @+1 {{x}}\n  "
    lines = ("kiln.soak %a", "kiln.fire %a, 1 {llvm.linkage} : i32", "kiln.same ?")
    text = "// -----\n".join(FUNCTION.format(expects + line) for line in lines)
    status, after, said = upgrade(text)
    assert (status, after) == (0, text.replace("%a, 1", "%a to 1"))
    assert said.startswith("0.mlir:5:3: warning: cannot upgrade 'kiln.soak'")
    assert said.count("warning") == 1


def test_text_for_the_new_packages_is_left_alone(upgrade):
    text = FUNCTION.format(CHANGES["syntax"][1])
    assert upgrade(text) == (0, text, "")


def test_text_that_neither_reads_is_an_error(upgrade):
    status, after, said = upgrade("kiln.fire ?")
    assert (status, after) == (1, "kiln.fire ?")
    assert said.startswith("0.mlir:1:11: error: expected SSA operand")


def test_unreadable_text_that_names_no_change_does_not_hold_up_its_file(upgrade):
    before, after = (
        f"other.op 1\n// -----\n{FUNCTION.format(t)}" for t in CHANGES["syntax"]
    )
    status, text, said = upgrade(before)
    assert (status, text) == (0, after)
    assert said.startswith("0.mlir:1:1: warning: custom op 'other.op' is unknown")
