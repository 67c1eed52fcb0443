"""Every row of the chip tables, on every chip that LLVM knows, against its assembler."""

import re
from functools import cache

import pytest
from tdgen.dialects import amdgpu

from tdgen.target.chips import Chip

TABLES = amdgpu.TABLES
DPP = "v_mov_b32_dpp v0, v1 {} row_mask:0xf bank_mask:0xf"
# Lines that assemble just where the feature is. `|` parts alternatives, and `!` negates.
WITNESSES = {
    "mfma": ["v_mfma_f32_4x4x1f32"],
    "early_mfma": ["v_mfma_f32_4x4x2bf16"],
    "cdna2_mfma": ["v_mfma_f64_4x4x4f64"],
    "cdna3_mfma": ["v_mfma_i32_16x16x32_i8"],
    "xf32_mfma": ["v_mfma_f32_16x16x8_xf32"],
    "cdna4_mfma": ["v_mfma_f32_16x16x32_f16"],
    "wmma": ["v_wmma_f32_16x16x16_f16", "!s_wait_xcnt"],
    "wmma_subwords": ["v_wmma_f16_16x16x16_f16 v[0:7], v[0:7], v[0:7], v[0:7] op_sel:[0,0,1]"],
    "rdna4_wmma": ["v_wmma_i32_16x16x32_iu4", "!s_wait_xcnt"],
    "deep_wmma": ["v_wmma_f32_16x16x32_f16"],
    "fp8": ["v_cvt_f32_fp8 | v_smfmac_f32_16x16x32_f16"],
    # The two kinds of float share their instructions; only gfx942 has xf32 too.
    "fnuz_floats": ["v_cvt_f32_fp8", "v_mfma_f32_16x16x8_xf32"],
    "ocp_floats": ["v_cvt_f32_fp8", "!v_mfma_f32_16x16x8_xf32"],
    "scaled_pairs": ["v_cvt_scalef32_pk_f32_fp8"],
    "scaled_tiles": ["v_cvt_scale_pk8_f32_fp8"],
    "buffers": ["global_load_dword | global_load_b32"],
    "gcn_buffers": ["!s_code_end"],
    "rdna_buffers": ["s_code_end", "!s_wait_xcnt"],
    "large_buffers": ["s_wait_xcnt"],
    "cache_swizzle": ["global_load_lds_dword"],
    "atomic_fadd_f32": ["buffer_atomic_add_f32"],
    "atomic_fadd_f16": ["buffer_atomic_pk_add_f16"],
    "atomic_fadd_bf16": ["buffer_atomic_pk_add_bf16"],
    "atomic_fmax_f32": ["buffer_atomic_fmax"],
    "atomic_fmax_f64": ["buffer_atomic_fmax_x2 | buffer_atomic_max_f64"],
    "load_to_lds": ["global_load_dword v[0:1], off lds | global_load_lds_dword"],
    "wide_load_to_lds": ["global_load_lds_dwordx4"],
    "transpose_load": ["ds_read_b64_tr_b8"],
    "rdna_transposes": ["ds_load_tr8_b64"],
    "returning_fadd": ["buffer_atomic_add_f32 v0, off, s[0:3], 0 glc | buffer_atomic_add_f32 v0, off, s[0:3], 0 sc0 | s_wait_loadcnt"],
    "async_copies": ["global_load_async_to_lds_b8", "tensor_load_to_lds"],
    "dpp": [DPP.format("row_mirror")],
    "wave_dpp": [DPP.format("wave_shl:1")],
    "bpermute": ["ds_bpermute_b32"],
    "half_bpermute": ["s_waitcnt_vscnt"],
    "half_swap": ["v_permlane64_b32"],
    "row_swaps": ["v_permlane16_swap_b32 | s_code_end"],
    "row_swap_16": ["v_permlane16_swap_b32"],
    "row_swap_32": ["v_permlane32_swap_b32"],
    "back_off_barrier": ["v_mfma_f64_4x4x4f64 | s_code_end"],
    "split_barrier": ["s_barrier_signal"],
    "lds_barriers": ["ds_atomic_barrier_arrive_rtn_b64"],
    "gfx6_waitcnt": ["s_waitcnt vmcnt(15)", "!s_waitcnt vmcnt(63)"],
    "gfx9_waitcnt": ["s_waitcnt vmcnt(63)", "!s_waitcnt lgkmcnt(63)"],
    "gfx10_waitcnt": ["s_waitcnt lgkmcnt(63)", "!s_delay_alu"],
    "gfx11_waitcnt": ["s_waitcnt_vscnt", "s_delay_alu"],
    "store_waitcnt": ["s_waitcnt_vscnt null, 0"],
    "split_waits": ["s_wait_loadcnt"],
    "export_wait": ["s_wait_expcnt"],
    "wave32": ["s_code_end"],
    "wave64": ["!s_wait_xcnt"],
}  # fmt: skip
MODIFIERS = {
    **dict.fromkeys(["row_shl", "row_shr", "row_ror"], ":1"),
    **dict.fromkeys(["wave_shl", "wave_shr", "wave_rol", "wave_ror"], ":1"),
    "quad_perm": ":[0,0,0,0]",
}
COUNTERS = {"load": "vmcnt", "exp": "expcnt", "ds": "lgkmcnt"}


def line_of(row):
    """The instruction that a row names."""
    if hasattr(row, "control"):
        return DPP.format(
            row.kind.replace("bcast_", "bcast:") + MODIFIERS.get(row.kind, "")
        )
    name = row.op.removeprefix("rocdl.").replace(".", "_")
    name = re.sub(r"ds_read_tr(\d+)_(b\d+)", r"ds_read_\2_tr_b\1", name)
    return name if name.startswith(("s_", "ds_")) else f"v_{name}"


def spellings(line):

    return [line.strip() for line in line.lstrip("!").split("|")]


ROWS = [
    row
    for table in ("matrix_product", "float_conversion", "transpose_load", "wait_op", "dpp_control")
    for row in TABLES[table]
]  # fmt: skip
LINES = sorted(
    {*map(line_of, ROWS), *(f"s_waitcnt {name}(0)" for name in COUNTERS.values())}
    | {s for lines in WITNESSES.values() for line in lines for s in spellings(line)}
)


@pytest.fixture(scope="module")
def chips(llvm):
    listed = llvm.run("llvm-mc", "-triple=amdgcn", "-mcpu=help", text="").stderr
    names = re.findall(r"^  (\S+) +- Select the", listed, re.M)
    return [Chip.named(name) for name in names if not name.startswith("generic")]


@pytest.fixture(scope="module")
def assembled(llvm):
    """For a chip: the lines that it has, and the listing of those that are whole."""

    @cache
    def assemble(chip):
        flags = "-triple=amdgcn-amd-amdhsa", f"-mcpu={chip}", "-show-encoding"
        done = llvm.run("llvm-mc", *flags, text="\n".join(LINES) + "\n", check=False)
        errors = re.findall(r"<stdin>:(\d+):\d+: error: (?!too few)", done.stderr)
        return set(LINES) - {LINES[int(n) - 1] for n in errors}, done.stdout

    return assemble


def test_each_feature_is_where_its_instructions_are(chips, assembled):
    assert {row.feature for row in TABLES["chip_feature"]} == WITNESSES.keys()
    assert len(chips) > 70
    wrong = [
        (str(chip), feature)
        for chip in chips
        for feature, lines in WITNESSES.items()
        if chip.has(feature)
        != all(
            assembled(chip)[0].isdisjoint(spellings(line)) == line.startswith("!")
            for line in lines
        )
    ]
    assert wrong == []


def is_offered(row, chip):
    """An 8-bit float also needs a chip that says which kind it is."""
    formats = {*getattr(row, "a", ()), getattr(row, "small", "")}
    is_known = chip.has("fnuz_floats") or chip.has("ocp_floats")
    return chip.has(row.feature) and (is_known or formats.isdisjoint({"fp8", "bf8"}))


def is_only_assembled(row, chip):
    """gfx1250 inherits gfx120x's encodings, and gfx942 has this name for the `.1k` form."""
    if chip.has("deep_wmma"):
        return row.feature in ("wmma", "rdna4_wmma") and not chip.has(row.feature)
    return chip.has("cdna3_mfma") and line_of(row) == "v_mfma_f32_32x32x4bf16"


def test_each_row_is_offered_just_where_its_instruction_is(chips, assembled):
    wrong = [
        (str(chip), line_of(row))
        for chip in chips
        for row in ROWS
        if is_offered(row, chip) != (line_of(row) in assembled(chip)[0])
        and not is_only_assembled(row, chip)
    ]
    assert wrong == []


def encoding(listing, line):
    found = re.search(rf"{re.escape(line)} *; encoding: \[(.*)\]", listing)[1]
    return int.from_bytes(bytes(int(n, 16) for n in found.split(",")), "little")


def test_each_counter_lies_where_the_assembler_puts_it(chips, assembled):
    for chip in (chip for chip in chips if not chip.has("split_waits")):
        fields = [row for row in TABLES["wait_field"] if chip.has(row.feature)]
        assert len(fields) == len(COUNTERS)
        for field in fields:
            others = sum(1 << at for f in fields if f != field for at in f.places)
            line = f"s_waitcnt {COUNTERS[field.counters[0]]}(0)"
            assert encoding(assembled(chip)[1], line) & 0xFFFF == others, (chip, line)


def test_each_dpp_pattern_has_the_assembler_s_control_word(assembled):
    listing = assembled(Chip.named("gfx942"))[1]
    for row in TABLES["dpp_control"]:
        distance = row.kind in ("row_shl", "row_shr", "row_ror")
        assert encoding(listing, line_of(row)) >> 40 & 0x1FF == row.control + distance


def test_each_old_name_is_the_chip_that_llvm_takes_it_for(llvm):
    for row in TABLES["chip_name"]:
        for name in (name for name in row.names if not name.endswith("-generic")):
            flags = "-triple=amdgcn-amd-amdhsa", f"-mcpu={name}"
            llvm.run(
                "llvm-mc",
                *flags,
                text=f'.amdgcn_target "amdgcn-amd-amdhsa--{row.chips[0]}"\n',
            )
