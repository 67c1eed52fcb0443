import sys
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

import pytest

import tdgen

HERE = Path(__file__).parent
STORED = sorted(path.parent.name for path in HERE.glob("format_*/forge"))


@pytest.fixture(scope="module", params=[*STORED, "regenerated"])
def forge(request, tmp_path_factory):
    """The `forge` package in each stored format, and as it is generated today."""
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(HERE / "forge")
        folder = HERE / request.param
        if request.param not in STORED:
            folder = tmp_path_factory.mktemp("forge")
            tdgen.generate(HERE / "forge/Forge.td", folder, hooks="forge_hooks")
        spec = spec_from_file_location(folder.name, folder / "forge/__init__.py")
        package = sys.modules[spec.name] = module_from_spec(spec)
        spec.loader.exec_module(package)
        yield package
