"""C++ that is odd, unsafe, broken or too large, and hooks beside it."""

import codecs
import itertools
import shutil
import subprocess
import sys
import textwrap

import pytest

import tdgen
from tdgen import opt
from tdgen.backends.translation.project import MAX_FILE_SIZE

RECORDS = """include "mlir/IR/OpBase.td"
def Peg_Dialect : Dialect { let name = "peg"; let cppNamespace = "::peg"; }
class Peg_Op<string name> : Op<Peg_Dialect, name> {
  let arguments = (ins I32Attr:$size);
  let assemblyFormat = "$size attr-dict";
  let hasVerifier = 1;
}
def FitOp : Peg_Op<"fit">;
def PullOp : Peg_Op<"pull">;
def TapOp : Op<Peg_Dialect, "tap"> { let hasCustomAssemblyFormat = 1; }
"""
HEAD = "using namespace mlir; using namespace peg;\n"
PULL = 'LogicalResult PullOp::verify() { return emitOpError("is stuck"); }\n'
PARSE = 'ParseResult TapOp::parse(OpAsmParser &p, OperationState &) { return p.parseKeyword("twice"); }\n'
PRINT = 'void TapOp::print(OpAsmPrinter &p) { p << " twice"; }\n'
_numbers = itertools.count()


def fit(body):
    """A verifier whose body is on its second line."""
    return f"LogicalResult FitOp::verify() {{\n{body}\nreturn success(); }}\n"


@pytest.fixture
def peg(tmp_path, monkeypatch, translated):
    """The dialect with this code in Peg.cpp, from line 2 on. Other.cpp has what it lacks."""
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.chdir(tmp_path)

    def make(code, hooks="", name="Peg.cpp", head=HEAD):
        number, data = next(_numbers), (
            code if isinstance(code, bytes) else (head + code).encode()
        )
        (folder := tmp_path / f"project_{number}").mkdir()
        (folder / "Peg.td").write_text(RECORDS)
        (folder / name).write_bytes(data)
        rest = PULL * (b"PullOp::" not in data) + (PARSE + PRINT) * (
            b"TapOp::" not in data
        )
        (folder / "Other.cpp").write_text(HEAD + rest)
        module = tmp_path / f"peg_hooks_{number}.py"
        module.write_text(
            "from tdgen.hooks import Hooks\nhooks = Hooks()\n" + textwrap.dedent(hooks)
        )
        output = tmp_path / f"peg_{number}"
        result = tdgen.generate(
            folder / "Peg.td", output, cpp=folder, hooks=[module.stem] * bool(hooks)
        )
        made = translated(result, output)
        made.sources, made.code = folder, (output / "peg/translated.py").read_text(
            "utf-8"
        )
        return made

    return make


def gaps(made):
    return [(gap.kind, gap.owner, gap.what) for gap in made.gaps]


@pytest.mark.parametrize(
    ("call", "name"),
    [
        ('system("touch made");', "system"),
        ('std::system("touch made");', "std::system"),
        ('fopen("made", "w");', "fopen"),
        ('open("made", "w");', "open"),
        ("exec(\"open('made', 'w')\");", "exec"),
        ('__import__("os").mkdir("made");', "__import__"),
        ('getOperation()->erase_from_disk("made");', "Operation::erase_from_disk"),
        ("PEG_ONLY_IN_THE_BUILD(getSize());", "PEG_ONLY_IN_THE_BUILD"),
    ],
)
def test_a_call_outside_the_model_is_a_gap(call, name, peg, tmp_path):
    made = peg(
        fit(
            f'if (getSize() == 1) return emitOpError("is loose"); {call} return failure();'
        )
    )
    assert gaps(made) == [
        ("verification", "peg.fit", f"its verifier needs `{name}` (Peg.cpp:3)")
    ]
    assert made("peg.fit 1").messages == ("'peg.fit' op is loose",)
    assert "peg.fit 2" in made("peg.fit 2").printed
    assert not (tmp_path / "made").exists()


def test_a_function_may_have_a_name_that_python_has(peg, tmp_path):
    made = peg(
        "static int exec(StringRef) { return 1; } static int _support(int HOOKS) { return HOOKS; }\n"
        + fit(
            "int cpp = exec(\"open('made', 'w')\"), def = _support(2); return emitError() << cpp + def;"
        )
    )
    assert made("peg.fit 1").messages == ("3",)
    assert not (tmp_path / "made").exists()


@pytest.mark.parametrize(
    ("literal", "text"),
    [
        (r'''"\"); open('made', 'w') # \\"''', "\"); open('made', 'w') # \\"),
        (
            r'"{0} {{x}} {% raw %} $this $_ @T %s; => a = b"',
            "{0} {{x}} {% raw %} $this $_ @T %s; => a = b",
        ),
        ('R"x(\'\'\'"""\n\\n)x"', "'''\"\"\"\n\\n"),
        ('"größe \u2028 \U0001f9f5"', "größe \u2028 \U0001f9f5"),
        ('"f(a = {}) + (b) - c PEG_API ; // x"', "f(a = {}) + (b) - c PEG_API ; // x"),
        (r'"\u00e9\x41\101"', "éAA"),
    ],
    ids=["quotes", "templates", "raw", "unicode", "code", "escapes"],
)
def test_a_string_stays_text(literal, text, peg, tmp_path):
    made = peg(fit(f'/* """ */ return emitError({literal}); // \'\'\' "'))
    assert made("peg.fit 1").messages == (text,)
    assert not (tmp_path / "made").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="no file can have this name")
def test_a_file_name_stays_text(peg, tmp_path):
    name = "P\"'\nopen('made', 'w')\r#.cpp"
    made = peg(fit('if (getSize()) return emitError("no"); unknown();'), name=name)
    assert made("peg.fit 1").messages == ("no",)
    assert made("peg.fit 0").printed
    assert not (tmp_path / "made").exists()


@pytest.mark.parametrize(
    ("code", "what"),
    [
        (fit("int a = = 1 @;"), "its verifier needs this syntax (Peg.cpp:3)"),
        ("\0\1 }}} (( \x7f" * 50, "its verifier needs `FitOp::verify` (Peg.td:8)"),
        (
            fit(
                "if (" + "!(" * 3000 + "getSize()" + ")" * 3000 + ") return failure();"
            ),
            "its verifier needs code that is nested too deep (Peg.td:8)",
        ),
        (
            fit("if (getSize()) {" * 150 + "return failure();" + "}" * 150),
            "its verifier needs code that is nested too deep (Peg.cpp:3)",
        ),
        (
            fit("for (int i = 0; i < 1; ++i) {" * 25 + "return failure();" + "}" * 25),
            "its verifier needs code that is nested too deep (Peg.cpp:3)",
        ),
        (
            fit(
                "int n = getSize(); if (n"
                + " - (n" * 210
                + ")" * 210
                + ") return failure();"
            ),
            "its verifier needs code that is nested too deep (Peg.cpp:3)",
        ),
        (
            "#define LOOP(x) LOOP(x) + LOOP(x)\n" + fit("LOOP(1);"),
            "its verifier needs `LOOP` (Peg.cpp:4)",
        ),
        (
            fit("return failure();") + " " * MAX_FILE_SIZE,
            "its verifier needs `FitOp::verify` (Peg.td:8)",
        ),
    ],
    ids=["syntax", "noise", "brackets", "ifs", "loops", "sums", "macro", "size"],
)
def test_what_cannot_be_read_is_a_located_gap(code, what, peg):
    made = peg(code)
    assert gaps(made) == [("verification", "peg.fit", what)]
    assert made("peg.fit 1").printed
    assert made("peg.pull 1").messages == ("'peg.pull' op is stuck",)


def test_a_mistake_in_one_function_costs_no_other(peg):
    made = peg(
        "static int spare() { if (( ; ]] ; }\n"
        + "auto twice = [](int n) { return 2 * n; };\n"
        + 'static int third(int n) { /* } */ return n / 3 + ("}" == StringRef()); }\n'
        + fit(
            "struct Local { int get() { return 7; } }; return emitError() << third(9) + Local().get();"
        )
    )
    assert made.gaps == []
    assert made("peg.fit 1").messages == ("10",)


def test_a_template_without_end_is_a_gap(peg):
    made = peg(
        "template <typename T> int grow(T x) { return grow(std::make_pair(x, 1)); }\n"
        + fit("if (grow(1)) return failure();")
    )
    assert [what for *_, what in gaps(made)] == [
        "its verifier needs code that is nested too deep (Peg.cpp:2)"
    ]
    assert made("peg.fit 1").printed


SAVED = (
    HEAD
    + "#define OVER(n) \\\n  (getSize() > n)\n// Größe\n"
    + fit('if (OVER(2)) return emitError("too " \n "large");')
)


@pytest.mark.parametrize(
    "data",
    [
        SAVED.replace("\n", "\r\n").encode(),
        codecs.BOM_UTF8 + SAVED.encode(),
        SAVED.encode("latin-1"),
        SAVED.replace("Größe", "大きさ").rstrip().encode(),
    ],
    ids=["crlf", "bom", "latin-1", "no last newline"],
)
def test_how_a_file_is_saved_changes_nothing(data, peg):
    made = peg(data)
    assert made("peg.fit 3").messages == ("too large",)
    assert made.code == peg(SAVED.encode()).code


@pytest.mark.parametrize("broken", ["p.parseKeyword", 'p << " twice"'])
def test_half_of_a_syntax_is_not_installed(broken, peg):
    made = peg((PARSE + PRINT).replace(broken, "spell" + "(p)" * ("<<" in broken)))
    [(kind, owner, what)] = {gap for gap in gaps(made) if gap[1] == "peg.tap"}
    assert (kind, what.rpartition(", and ")[2]) == (
        "syntax",
        f"needs `spell` (Peg.cpp:{2 + ('<<' in broken)})",
    )
    assert '"peg.tap"() : () -> ()' in made('"peg.tap"() : () -> ()').printed
    assert "twice" not in made.code


SHARED = (
    "bool isTight(unsigned size) { return gauge::measure(size); }\n"
    + fit('if (isTight(getSize())) return emitError("tight");')
    + fit('if (!isTight(getSize())) return emitError("loose");').replace("Fit", "Pull")
)


@pytest.mark.parametrize("helper", ["measure", "isTight"])
def test_a_stand_in_frees_all_its_callers(helper, peg):
    assert [(gap.owner, gap.hook) for gap in peg(SHARED).gaps] == [
        (op, '@hooks.function("measure")') for op in ("peg.fit", "peg.pull")
    ]
    made = peg(SHARED, f"hooks.function({helper!r})(lambda size: size > 4)")
    assert made.gaps == []
    verdicts = [
        made(f"peg.{op} {size}").messages for op in ("fit", "pull") for size in (4, 5)
    ]
    assert verdicts == [(), ("tight",), ("loose",), ()]


DECLARED = "LogicalResult check(unsigned size);\n" + fit(
    'if (failed(check(getSize()))) return emitError("fails");'
)


def test_a_stand_in_may_fail_by_returning_false(peg):
    made = peg(DECLARED, 'hooks.function("check")(lambda size: size < 5)')
    assert [made(f"peg.fit {size}").messages for size in (4, 5)] == [(), ("fails",)]


def test_a_fault_in_a_stand_in_does_not_pass(peg):
    made = peg(DECLARED, 'hooks.function("check")(lambda size: size.widht)')
    assert made("peg.fit 1").messages == (
        "'peg.fit' op the hook for `check` raised AttributeError (--traceback shows where)",
    )


def test_a_users_hook_wins(peg):
    made = peg(
        fit('return emitError("in C++");'), 'hooks.verifier("peg.fit")(lambda op: None)'
    )
    assert made("peg.fit 1").printed
    assert made("peg.pull 1").messages == ("'peg.pull' op is stuck",)


def test_the_output_needs_neither_the_sources_nor_a_cpp_parser(peg):
    made = peg(fit('if (getSize()) return emitError("no");'))
    shutil.rmtree(made.sources)
    program = (
        "import sys; sys.modules['tree_sitter'] = sys.modules['tree_sitter_cpp'] = None;"
        "from tdgen.opt.cli import main; sys.exit(main())"
    )
    done = subprocess.run(
        [sys.executable, "-c", program, "--load", made.output, "--split-input-file"],
        input="peg.tap twice\n// -----\npeg.fit 1",
        capture_output=True,
        text=True,
    )
    assert "peg.tap twice" in done.stdout
    assert done.stderr.startswith("<stdin>:3:1: error: no\n")


@pytest.mark.parametrize("has_name", [True, False])
def test_printing_an_op_in_generic_form(peg, has_name):
    call = f"p.printGenericOp(*this, {str(has_name).lower()});"
    made = peg(PARSE + f'void TapOp::print(OpAsmPrinter &p) {{ p << " "; {call} }}')
    name = '"peg.tap"' * has_name
    assert f"peg.tap {name}() : () -> ()" in made("peg.tap twice").printed


def test_whether_an_unregistered_op_ends_a_block_stays_open(peg):
    body = """if (llvm::range_size((*this)->getBlock()->without_terminator()) > 0)
      return emitOpError("is not alone");"""
    made = peg(fit(body))
    assert made("peg.fit 1").messages == ("'peg.fit' op is not alone",)
    made.context = opt.make_context(load=[made.output], allow_unregistered=True)
    assert made('peg.fit 1\n"other.end"() : () -> ()').messages == ()
