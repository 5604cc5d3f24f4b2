"""Compiles the translations whenever the package is built or installed."""

import subprocess
import sys
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileCatalogues(BuildHookInterface):
    def initialize(self, _version: str, _build_data: dict[str, Any]) -> None:
        script = "webapp/translations/compile_catalogues.py"
        subprocess.run([sys.executable, script], cwd=self.root, check=True)  # noqa: S603
