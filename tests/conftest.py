import gc
import os
from pathlib import Path

import pytest

LLVM_ROOT = Path(os.environ.get("LLVM_ROOT", "/usr/lib/llvm-22"))


@pytest.fixture(scope="session")
def llvm_root():
    """The LLVM/MLIR 22 prefix. Users without it skip; CI must have it."""
    needed = ["bin/llvm-tblgen", "bin/mlir-opt", "include/mlir/IR/OpBase.td"]
    if not all((LLVM_ROOT / path).exists() for path in needed):
        reason = f"needs LLVM and MLIR 22 under {LLVM_ROOT} (set LLVM_ROOT)"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return LLVM_ROOT


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """Keep tests out of the user's cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TDGEN_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(autouse=True)
def thawed_heap():
    """The commands freeze the heap to exit sooner, which slows a process that lives on."""
    yield
    gc.unfreeze()


@pytest.fixture
def with_lld(llvm_root, monkeypatch):
    if not (llvm_root / "bin/ld.lld").exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs ld.lld")
    monkeypatch.setenv("PATH", str(llvm_root / "bin"))
