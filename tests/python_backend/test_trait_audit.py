"""Each trait and interface of the installed MLIR is enforced, a gap, or checks nothing."""

import re

import pytest

from tdgen.backends.meanings.trait_table import (
    CHECKS_NOTHING,
    MEANINGS,
    VERIFIED_IN_USE,
)

# Interfaces with a method named for verifying that MLIR's verifier does not call itself.
# Passes call them, or the verifier of an op, which is then a gap of its own.
NOT_CALLED_BY_THE_VERIFIER = {
    *("AtomicCaptureOpInterface", "AtomicReadOpInterface", "AtomicUpdateOpInterface"),
    *("AtomicWriteOpInterface", "BufferizableOpInterface", "TensorLikeType", "Verify"),
    *("ConversionPatternDescriptorOpInterface", "RuntimeVerifiableOpInterface"),
}
# An op's own hooks stand for these, and it has a gap without them.
LEFT_TO_THE_OP = {"InferTypeOpInterface", "SymbolUserOpInterface"}
# Their verifiers test only how the op was defined, never the IR.
TEST_ONLY_THE_DEFINITION = {
    *("AffineScope", "AutomaticAllocationScope", "ConstantLike", "ReturnLike"),
    *(
        "FunctionalStyleTransformOpTrait",
        "HasDefaultDLTIDataLayout",
        "HasParallelRegion",
    ),
    *("IsIdempotent", "IsInvolution", "RegionBranchTerminatorOpInterface"),
    *("Scalarizable", "Tensorizable", "TransformEachOpTrait", "Vectorizable"),
    *("InferTensorType", "HasOnlyGraphRegion"),
}
# The runtime checks the sizes wherever it splits operands or results.
SEGMENTS = {"AttrSizedOperandSegments", "AttrSizedResultSegments"}


def definitions(headers, suffix, start):
    """The name and the text of each definition, up to the next one."""
    for path in headers.rglob(f"*.{suffix}"):
        text = re.sub(r"//.*", "", path.read_text())
        _, *parts = re.split(start, text)
        yield from zip(parts[::2], parts[1::2], strict=True)


@pytest.fixture(scope="module")
def headers(llvm_root):
    return llvm_root / "include/mlir"


def test_interfaces(headers):
    interfaces = dict(
        definitions(headers, "td", r'(?:Op|Type|Attr)Interface<\s*"(\w+)"')
    )
    # The reader sees these two forms, and makes a gap of any that the table lacks.
    seen = {
        n for n, t in interfaces.items() if re.search(r"let verify =|verifyTrait", t)
    }
    by_method = {n for n, t in interfaces.items() if re.search(r'"\w*[vV]erif\w*"', t)}
    assert len(seen) > 25
    assert by_method - seen - set(VERIFIED_IN_USE) - LEFT_TO_THE_OP == (
        NOT_CALLED_BY_THE_VERIFIER
    )
    trusted = {name for name in seen if MEANINGS.get(name) == CHECKS_NOTHING}
    assert trusted <= LEFT_TO_THE_OP | TEST_ONLY_THE_DEFINITION


def test_traits_without_a_check_have_none_in_mlir(headers):
    classes = definitions(headers, "h", r"(?m)^(?:class|struct) (\w+)")
    verifying = {
        name
        for name, text in classes
        if re.search(r"verify(Region)?Trait\(", text.partition("\n};")[0])
    }
    assert {"SameTypeOperands", "IsTerminator"} <= verifying
    unchecked = {name for name, meaning in MEANINGS.items() if not meaning.checks}
    assert unchecked & verifying <= TEST_ONLY_THE_DEFINITION | SEGMENTS
