"""Idioms of real projects, in mill/."""

import shutil
from pathlib import Path

import pytest

import tdgen
from tdgen import opt

MILL = Path(__file__).parent / "mill"


def generated(translated, output, **options):
    result = tdgen.generate(MILL / "Mill.td", output, cpp=MILL, **options)
    return translated(result, output)


@pytest.fixture(scope="module")
def mill(translated, tmp_path_factory):
    return generated(translated, tmp_path_factory.mktemp("idioms") / "mills")


def line(verdict):
    assert verdict.messages == ()
    return verdict.printed.splitlines()[1].strip()


def test_all_of_it_is_translated(mill):
    assert mill.gaps == []


@pytest.mark.parametrize(
    "text, printed",
    [
        ("%0 = mill.grind : <2>", None),
        ("%0 = mill.grind : whole<3>", None),
        ("%0 = mill.grind : !mill.grain<1>", "%0 = mill.grind : <1>"),
        ('mill.label "a" : "b" : i8', None),
        ("mill.sack", "mill.sack {weight = 50 : i32}"),
        ("mill.sack {weight = 7 : i32}", None),
        ("mill.sift", None),
        ("mill.blend [2, 1]", None),
        ("mill.blend []", None),
        ('mill.sift {toll = #mill.toll<"rye" 2>}', None),
        ("mill.tag", 'mill.tag "plain"'),
        ('mill.tag {text = "fine"}', 'mill.tag "fine"'),
    ],
)
def test_text_reads_back(mill, text, printed):
    assert line(mill(text)) == (printed or text)


@pytest.mark.parametrize(
    "text, message",
    [
        ("%0 = mill.grind : whole<0>", "custom op 'mill.grind' dust is never whole"),
        ("mill.blend [2, -1]", "'mill.blend' op has 1 of 2: 2+-1 at 0.5"),
        ('mill.label "chaff" : 1', "'mill.label' op has a reserved name"),
        ('mill.label "a" : "b" : f32', "'mill.label' op has a text of type 'f32'"),
        ("mill.sack {weight = 70 : i32}", "'mill.sack' op weighs more than 60"),
        (
            '%0 = mill.grind : <2> "mill.weigh"(%0) : (!mill.grain<2>) -> ()',
            "'mill.weigh' op cannot weigh what mill.grind gives",
        ),
    ],
)
def test_refusals(mill, text, message):
    assert mill(text).messages == (message,)


def test_an_op_of_another_dialect_shows_its_traits(mill):
    made = "%a = arith.constant 1 : i8 %b = arith.addi %a, %a : i8 %c = arith.subi %a, %a : i8"
    assert mill(f"{made} mill.swap %a mill.swap %b").messages == ()
    refused = mill(f"{made} mill.swap %c")
    assert refused.messages == ("'mill.swap' op is of no use to the mill",)


def test_a_define_reaches_the_cpp(translated, tmp_path):
    heavy = generated(translated, tmp_path / "heavy_mills", defines=["HEAVY"])
    assert line(heavy("mill.sack {weight = 70 : i32}")).startswith("mill.sack")
    refused = heavy("mill.sack {weight = 170 : i32}")
    assert refused.messages == ("'mill.sack' op weighs more than 100",)


def test_an_unregistered_op_may_be_of_another_projects_class(mill):
    context = opt.make_context(load=[mill.output], allow_unregistered=True)
    module = opt.parse(
        '%0 = "bakery.knead"() : () -> i8 "mill.weigh"(%0) : (i8) -> ()', context
    )
    opt.verify(module, context)
    assert "mill.weigh" in opt.to_text(module)


def test_a_type_that_the_translation_cannot_read_is_kept_as_text(mill):
    text = "func.func private @f(!mill.grain<9>)"
    assert line(mill(text)) == text


def test_a_method_of_a_dialect_interface_without_a_translation_is_reported(tmp_path):
    shutil.copytree(MILL, project := tmp_path / "mill")
    code = (project / "Mill.cpp").read_text()
    line = code.count("\n", 0, code.index("employer() const override")) + 1
    changed = code.replace("getDialect()->getNamespace()", "askTheGuild()")
    (project / "Mill.cpp").write_text(changed)
    [report] = tdgen.generate(
        project / "Mill.td", tmp_path / "out", cpp=project
    ).dialects
    assert [(gap.what, gap.hook) for gap in report.methods if gap.owner == "mill"] == [
        (
            f"a method of its Miller needs `askTheGuild` (Mill.cpp:{line})",
            '@hooks.function("askTheGuild")',
        )
    ]
