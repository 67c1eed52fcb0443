"""Bit layouts: the packer on plain integers, and the checks at generation."""

import doctest
import random
import re
from importlib import import_module
from importlib.resources import files

import pytest
from tdgen.dialects import amdgpu

import tdgen
from tdgen.diagnostics import TdgenError

DESCRIPTOR = amdgpu.BIT_LAYOUTS["tdm_descriptor"]
EMPTY = [1, 0, 0, 1 << 31] + [0] * 16


def test_fields_cross_words():
    groups = DESCRIPTOR.pack(
        global_address=0x1AB_CDEF_0123_4567,
        size0=0x1111_2222,
        size1=0x3333_4444,
        stride2=0x5555_6666_7777,
        size4=0x8888_9999,
    )
    assert groups == (
        (1, 0, 0x0123_4567, 0x81AB_CDEF),
        (0, 0x2222_0000, 0x4444_1111, 0x3333, 0, 0, 0x7777_0000, 0x5555_6666),
        (0, 0, 0, 0),
        (0, 0x9999_0000, 0x8888, 0),
    )


def test_encodings():
    groups = DESCRIPTOR.pack(
        element_bytes=8,
        pad=1,
        pad_interval=4,
        pad_amount=3,
        barrier=1,
        barrier_address=0x48,
    )
    assert groups[1][:2] == (3 << 16 | 1 << 18 | 1 << 20 | 1 << 22 | 2 << 25, 9)


def test_flags_decide_what_a_dump_holds():
    words = [*EMPTY[:12], 5, 6, 7, 8 << 16, *EMPTY[16:]]
    plain = DESCRIPTOR.unpack(words)
    assert [plain[name] for name in ("size2", "size3", "stride3", "tile3")] == [
        5,
        6,
        7,
        8,
    ]
    words[4] = 1 << 19
    iterating = DESCRIPTOR.unpack(words)
    assert (iterating["lds_increment"], iterating["iteration_count"]) == (6, 9)
    assert "size3" not in iterating
    words[0] |= 1 << 31
    assert [DESCRIPTOR.unpack(words)[f"row{i}"] for i in range(8)] == [
        5,
        0,
        6,
        0,
        7,
        0,
        0,
        8,
    ]


def test_words_may_be_signed():
    assert (
        DESCRIPTOR.unpack([1, -1, 0, -(1 << 31), *EMPTY[4:]])["lds_address"]
        == 2**32 - 1
    )


@pytest.mark.parametrize("layout", amdgpu.BIT_LAYOUTS.values(), ids=lambda t: t.name)
def test_unpack_undoes_pack(layout):
    rng = random.Random(3)
    for _ in range(200):
        values = {}
        for field in layout.fields:
            if field.exists(values):
                values[field.name] = field.decode(rng.getrandbits(field.width))
        assert layout.unpack(layout.pack(**values)) == values


@pytest.mark.parametrize(
    "values, message",
    [
        ({"tile0": 65536}, "'tile0' must be from 0 to 65535, but is 65536"),
        ({"size1": -1}, "'size1' must be from 0 to 4294967295, but is -1"),
        ({"pad": 1, "pad_amount": 0}, "'pad_amount' must be from 1 to 128, but is 0"),
        *(
            ({"pad": 1, "pad_interval": n}, f"'pad_interval' must be a power of two from 2 to 256, but is {n}")
            for n in (-4, 0, 1, 6, 512)
        ),
        ({"barrier": 1, "barrier_address": 12}, "'barrier_address' must be a multiple of 8 from 0 to 524280, but is 12"),
        ({"pad_amount": 1}, "'pad_amount' exists only when pad"),
        ({"iterate": 1, "size3": 1}, "'size3' exists only when not gather and not iterate"),
        ({"size5": 1}, "'tdm_descriptor' has no field 'size5'"),
    ],
)  # fmt: skip
def test_values_that_cannot_be_packed(values, message):
    with pytest.raises(ValueError) as raised:
        DESCRIPTOR.pack(**values)
    assert str(raised.value) == message


@pytest.mark.parametrize(
    "words, message",
    [
        (EMPTY[:12], "expected 20 words, got 12"),
        ([1 << 32, *EMPTY[1:]], "0x100000000 is no word of 32 bits"),
        ([*EMPTY[:19], 2], "bit 97 of group 3 is set, but in no field"),
    ],
)
def test_words_that_cannot_be_unpacked(words, message):
    with pytest.raises(ValueError) as raised:
        DESCRIPTOR.unpack(words)
    assert str(raised.value) == message


def test_stray_bits_can_be_ignored():
    assert DESCRIPTOR.unpack([*EMPTY[:19], 2], strict=False) == DESCRIPTOR.unpack(EMPTY)


@pytest.fixture
def generate(tmp_path):
    """Generates a dialect of another name, with one layout of the given fields."""
    bundled = (files("tdgen.defs") / "AMDGPUOps.td").read_text()
    classes = re.findall(r"^class Bit\w+<.*?^}", bundled, re.M | re.S)

    def run(*fields, groups="[2]", more=""):
        lines = [
            'class Dialect { string name; string cppNamespace = "kiln"; }',
            *classes,
            'def Kiln : Dialect { let name = "kiln"; }',
            f'def Dial : BitLayout<Kiln, "dial", {groups}, [',
            ",\n".join(f"BitField<{field}>" for field in fields),
            f"]> {{ let wordWidth = 8; }} {more}",
        ]
        (tmp_path / "Kiln.td").write_text("\n".join(lines))
        tdgen.generate([tmp_path / "Kiln.td"], tmp_path / "kiln_layouts")

    return run


def test_any_dialect_can_have_a_layout(generate, tmp_path, monkeypatch):
    generate(
        '"on", 0, 0, 1', '"peak \\"hot\\"", 0, 4, 10, BitEncoding<0, 1, 300>, ["on"]'
    )
    monkeypatch.syspath_prepend(tmp_path)
    dial = import_module("kiln_layouts.kiln").BIT_LAYOUTS["dial"]
    values = {"on": 1, 'peak "hot"': 1200}
    assert dial.pack(**values) == ((0xC1, 0x12),)
    assert dial.unpack([0xC1, 0x12]) == values


def test_an_overlap_points_at_both_fields(generate):
    with pytest.raises(TdgenError) as raised:
        generate('"low", 0, 0, 9', '"high", 0, 8, 4')
    [diagnostic] = raised.value.diagnostics
    assert diagnostic.message == (
        "field 'high' (bits 8 to 11) overlaps 'low' (bits 0 to 8) in group 0"
    )
    places = (diagnostic.span, diagnostic.notes[0].span)
    shown = [span.source.text.splitlines()[span.line - 1] for span in places]
    assert shown == ['BitField<"high", 0, 8, 4>', 'BitField<"low", 0, 0, 9>,']


@pytest.mark.parametrize(
    "fields, message",
    [
        (['"on", 0, 0, 1', '"a", 0, 1, 1, when_ = ["on"]', '"b", 0, 1, 2'], "field 'b' (bits 1 to 2) overlaps 'a' (bit 1) in group 0"),
        (['"a", 0, 0, 1', '"a", 0, 1, 1'], "field 'a' is defined twice"),
        (['"a", 0, 12, 5'], "field 'a' (bits 12 to 16) lies outside the 16 bits of group 0"),
        (['"a", 0, -1, 1'], "field 'a' (bit -1) lies outside the 16 bits of group 0"),
        (['"a", 1, 0, 1'], "field 'a' is in group 1, but the groups are 0 to 0"),
        (['"a", 0, 0, 0'], "field 'a' needs a positive width"),
        (['"a", 0, 0, 1, BitEncoding<0, -1>'], "field 'a' has a negative shift"),
        (['"a", 0, 0, 9, BitEncoding<1>'], "field 'a' holds a logarithm, so it can have no shift, no negative bias and at most 8 bits"),
        (['"on", 0, 0, 2', '"a", 0, 2, 1, unless_ = ["on"]'], "field 'a' depends on 'on', which is no plain one-bit field that always exists"),
    ],
)  # fmt: skip
def test_mistakes_in_fields(generate, fields, message):
    with pytest.raises(TdgenError) as raised:
        generate(*fields)
    assert raised.value.diagnostics[0].message == message


def test_mistakes_in_layouts(generate):
    with pytest.raises(
        TdgenError, match="'dial' needs a positive wordWidth, and groups"
    ):
        generate(groups="[1, 0]")
    with pytest.raises(TdgenError, match="bit layout 'dial' is defined twice"):
        generate(more='def Again : BitLayout<Kiln, "dial", [1], []>;')


def test_the_manuals_example(pytestconfig):
    page = pytestconfig.rootpath / "docs/amd-dialects.md"
    failed, attempted = doctest.testfile(
        str(page), module_relative=False, encoding="utf-8"
    )
    assert attempted and not failed
