"""Generated pages, read back with a Markdown parser."""

import html
import random
import re

import pytest
from markdown_it import MarkdownIt
from upstream_dialects import FILES, job

import tdgen
from tdgen.backends.docs import markdown

NASTY = r"a | b \\| `c|d` ` <script> <!-- [x](Gone.md#y)\n# e"
KILN = f"""
include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
def Kiln : Dialect {{ let name = "kiln"; let cppNamespace = "::kiln"; let summary = "# {NASTY}"; }}
def Fuel : I32Enum<"Fuel", "what burns", [I32EnumCase<"Gas", 3, "gas">]> {{ let cppNamespace = "::kiln"; }}
def PotType : TypeDef<Kiln, "Pot"> {{ let mnemonic = "pot"; let summary = "a pot"; }}
def PotAttr : AttrDef<Kiln, "Pot"> {{
  let mnemonic = "pot";
  let parameters = (ins "unsigned":$size);
  let assemblyFormat = "`<` $size `>`";
}}
def Heated : OpInterface<"Heated"> {{
  let cppNamespace = "::kiln";
  let methods = [InterfaceMethod<"{NASTY}", "int", "getHeat", (ins "bool":$peak)>];
}}
def Kiln_FireOp : Op<Kiln, "fire", [Heated, Commutative]> {{
  let summary = "{NASTY}";
  let description = [{{
    Fires a pot.

    ## Operations
    Types
    -----
    ```mlir
    kiln.fire %pot : !kiln.pot
  }}];
  let arguments = (ins Arg<PotType, "{NASTY}", [MemWrite]>:$pot, DefaultValuedAttr<I32Attr, "15">:$minutes);
  let results = (outs Optional<F32>:$heat);
  let assemblyFormat = "$pot attr-dict (`->` type($heat)^)?";
}}
"""


def check_page(text):
    """No table is broken, no HTML gets in, and every link leads somewhere."""
    tokens = MarkdownIt("commonmark").enable("table").parse(text.partition("\n")[2])
    headings, links, lines = [], [], text.split("\n")[1:]
    for before, token in zip(tokens, tokens[1:], strict=False):
        if before.type == "heading_open":
            slug = re.sub(r"[^\w\- ]", "", token.content.lower()).replace(" ", "-")
            repeats = sum(
                bool(re.fullmatch(rf"{slug}(-\d)?", h))
                for h in headings
                if h.startswith(slug)
            )
            headings.append(f"{slug}-{repeats}" if slug in headings else slug)
        if token.type == "table_open" and "| --- |" in lines[token.map[0] + 1]:
            rows = lines[slice(*token.map)]
            assert len({len(re.findall(r"(?<!\\)\|", row)) for row in rows}) == 1
        children = token.children or ()
        assert not any("html" in part.type for part in (token, *children))
        links += [part.attrs["href"] for part in children if part.type == "link_open"]
    assert {link for link in links if "://" not in link} <= {f"#{h}" for h in headings}
    return headings


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    folder = tmp_path_factory.mktemp("docs")
    (folder / "Kiln.td").write_text(KILN)
    tdgen.generate(folder / "Kiln.td", folder / "out", emit="docs")
    assert [path.name for path in (folder / "out").iterdir()] == ["kiln.md"]
    return (folder / "out/kiln.md").read_text()


def test_text_from_the_definitions_cannot_break_the_page(page):
    assert check_page(page) == [
        *("the-kiln-dialect", "operations", "kilnfire", "types", "kilnpot"),
        *("attributes", "kilnpot-1", "enums", "fuel", "interfaces", "heated"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "`kiln.fire` $pot attr-dict (`->` type($heat))?",
        "| `pot` | [a pot](#kilnpot) |",
        "| `minutes` | 32-bit signless integer attribute | optional | `15` |",
        "- Traits: `IsCommutative`",
        "[`Heated`](#heated)",
        "- Effects: write `pot`",
        "kiln.FireOp(\n    pot: ",
        "| `Gas` | `gas` | 3 |",
        "| `getHeat(bool peak)` | `int` |",
    ],
)
def test_the_page_says(page, text):
    assert text in page


def test_a_page_of_passes(llvm_root, tmp_path):
    source = llvm_root / "include/mlir/Transforms/Passes.td"
    tdgen.generate(source, tmp_path, emit="docs")
    text = (tmp_path / "passes.md").read_text()
    assert "canonicalize" in check_page(text)
    assert "| `top-down` | `bool` | `True` |" in text


@pytest.mark.parametrize("name", FILES)
def test_every_upstream_dialect_gets_a_sound_page(llvm_root, tmp_path, name):
    inputs, include = job(name, llvm_root / "include")
    tdgen.generate(inputs, tmp_path, emit="docs", dialect=name, include_dirs=include)
    (path,) = tmp_path.iterdir()
    assert len(check_page(path.read_text())) > 1


def words(text):
    """What a reader sees, with HTML live."""
    page = MarkdownIt("commonmark").enable("table").render(text)
    return html.unescape(re.sub(r"<[^>]*>", "", page)).split()


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        ("a\n\n    %t[%i](%x) : memref<4xf32>\nb", "a %t[%i](%x) : memref<4xf32> b"),
        ("reads %t[%i](%x), _not_ `y`", "reads %t[%i](%x), not y"),
        ("- a ` tick\n- <img src=x> and `x`", "a ` tick <img src=x> and x"),
        ("[the guide](Guide.md#a) ![plan](plan.png)", "the guide plan"),
        ("[x](javascript:alert(1))", "[x](javascript:alert(1))"),
        (
            "> 1. one\n>    two\n\n| a | b |\n|-|-|\n| `c\\|` | <i> |",
            "one two a b c| <i>",
        ),
        ("[0]: first\n\n&lt;b&gt; \\*x\\* &amp;amp;", "[0]: first <b> *x* &amp;"),
    ],
)
def test_a_description_keeps_its_words(text, seen):
    assert words(markdown.prose(text)) == seen.split()


@pytest.mark.parametrize("text", ["> 0", "- x", "1. one", "# a", "---", "~~~ a", "+"])
def test_a_summary_starts_no_block(text):
    assert words(markdown.inline(text)) == text.split()


def test_no_mix_of_markup_gets_html_or_a_heading_through():
    pieces = [*"`*_\\[]()<>#-=|!&~ a\n\n", "```", "    ", "<b>", "](http://a)", "&#10;"]
    rng = random.Random(19)
    for _ in range(1500):
        text = "".join(rng.choices(pieces, k=14))
        page = f"\n{markdown.prose(text)}\n\n{markdown.inline(text)}\n\n# end"
        assert check_page(page) == ["end"], text
