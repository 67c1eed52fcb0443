"""Whole programs against mlir-opt and mlir-translate."""

from pathlib import Path

import pytest

from tdgen import opt


def chunks(name):
    text = Path(__file__).with_name(name).read_text()
    return [
        pytest.param(chunk, id=chunk.strip().splitlines()[0].strip("/ .")[:40])
        for chunk in text.split("// -----")
    ]


PROGRAMS = chunks("programs.mlir")


@pytest.mark.parametrize("text", PROGRAMS + chunks("gpu.mlir"))
def test_both_forms_print_as_mlir_opt_s(text, tool):
    custom = tool("mlir-opt", text, "--mlir-print-local-scope").strip()
    generic = tool(
        "mlir-opt", text, "--mlir-print-local-scope", "--mlir-print-op-generic"
    ).strip()
    for source in (text, generic):
        module = opt.parse(source)
        opt.verify(module)
        assert opt.to_text(module).strip() == custom
        assert opt.to_text(module, generic=True).strip() == generic


@pytest.mark.parametrize("text", PROGRAMS)
def test_llvm_ir_is_mlir_translate_s(text, both_translations):
    ours, theirs = both_translations(text)
    assert ours == theirs
