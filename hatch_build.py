"""Compiles the catalogues whenever the package is built or installed, so that no compiled file is committed."""

import runpy
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileCatalogues(BuildHookInterface):
    def initialize(self, version, build_data):
        tool = runpy.run_path(str(Path(self.root, "tools", "catalogues.py")))
        tool["compile_all"](tool["shipped"](), tool["COMPILED"])
        build_data["artifacts"].append("src/thirtyone/language/compiled/*")
