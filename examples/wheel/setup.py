"""Generate `kiln.dialects` as part of the build."""

from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py

import tdgen


class BuildWithDialects(build_py):
    def run(self):
        super().run()
        # An editable install imports from the source tree.
        root = Path("src" if self.editable_mode else self.build_lib)
        try:
            result = tdgen.generate("defs/Kiln.td", root / "kiln/dialects", strict=True)
        except tdgen.TdgenError as error:
            raise SystemExit(str(error)) from None
        for warning in result.warnings:
            self.warn(warning)


setup(cmdclass={"build_py": BuildWithDialects})
