"""Compiles the translations whenever the package is built or installed."""

import subprocess
import sys
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileCatalogues(BuildHookInterface):
    def initialize(self, _version: str, _build_data: dict[str, Any]) -> None:
        command = ["-m", "babel.messages.frontend", "compile", "--directory=webapp/translations"]
        subprocess.run([sys.executable, *command], cwd=self.root, check=True)  # noqa: S603
