"""The `llvm`, `dlti` and `gpu` dialects against mlir-opt."""

from pathlib import Path

import pytest

HERE = Path(__file__).parent


@pytest.mark.parametrize("dialect", ["llvm", "gpu"])
def test_valid_ir_prints_as_in_mlir(dialect, prints_as_mlir):
    prints_as_mlir(HERE / dialect / "valid.mlir")


@pytest.mark.parametrize("dialect", ["llvm", "gpu"])
def test_invalid_ir_gets_mlir_s_message(dialect, refuses_as_mlir):
    refuses_as_mlir(HERE / dialect / "invalid.mlir")


@pytest.mark.parametrize("dialect", ["llvm", "gpu"])
def test_folds_are_mlir_s(dialect, rewrites_as_mlir):
    rewrites_as_mlir(HERE / dialect / "folds.mlir")


@pytest.mark.parametrize(
    ("attribute", "message"),
    [
        (
            "#llvm.di_basic_type<tag = DW_TAG_x>",
            "invalid debug info tag name: DW_TAG_x",
        ),
        ("#dlti.target_device_spec<i32 = 1>", "type as DLTI key is not allowed: 'i32'"),
        ('#gpu.object<#rocdl.target, elf = "">', "expected a valid object format"),
    ],
)
def test_bad_attributes(attribute, message, ours):
    assert ours([f'"a.b"() {{a = {attribute}}} : () -> ()'])[0].error == message


def test_a_data_layout_must_be_well_formed(ours):
    (outcome,) = ours(['module attributes {llvm.data_layout = "e-llvm"} {}'])
    assert outcome.error.endswith("descriptor: cannot read the part 'llvm'")
