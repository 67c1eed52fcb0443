"""The hatchling hook `[tool.hatch.build.hooks.tdgen]`, which runs the `[tool.tdgen]` jobs."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.plugin import hookimpl

from tdgen.build.command.config import FILE_NAME, read_jobs


class GenerateDialects(BuildHookInterface):  # type: ignore[type-arg]
    PLUGIN_NAME = "tdgen"

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if self.target_name == "sdist":
            return
        # Includes and hooks are sought in the working folder.
        command = [sys.executable, "-P", "-m", "tdgen"]
        if status := subprocess.run(command, cwd=self.root).returncode:
            sys.exit(status)
        # Output is mostly in `.gitignore`, and hatchling would leave it out for that.
        for job in read_jobs(os.path.join(self.root, FILE_NAME)):
            folder = Path(os.path.relpath(job.output or "", self.root)).as_posix()
            if job.emit != ("docs",):
                build_data["artifacts"] += [f"/{folder}/", "!__pycache__/"]


@hookimpl
def hatch_register_build_hook() -> type[GenerateDialects]:
    return GenerateDialects
