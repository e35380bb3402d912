"""Reading what a system keeps as data: its book's tables, such as weapons and kit, and what the editor offers."""

import tomllib
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter

from skirmish.rules.system import Authoring, ScenarioFile, Stencil

T = TypeVar("T")


def _loaded(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text("utf-8"))


class Tables:
    """The file that is named after a module, as `book.toml` is after `book.py`."""

    def __init__(self, module_file: str) -> None:
        self._tables = _loaded(Path(module_file).with_suffix(".toml"))

    def read(self, name: str, kind: type[T]) -> T:
        """One table, checked against its type. A row of a named tuple gives its fields by name."""
        return TypeAdapter(kind).validate_python(self._tables[name])


def read_authoring(model: type[ScenarioFile], module_file: str) -> Authoring:
    """With the stencils and the starter of the `editor.toml` beside a module."""
    offered = _loaded(Path(module_file).with_name("editor.toml"))
    stencils = TypeAdapter(tuple[Stencil, ...]).validate_python(offered["stencils"])
    return Authoring(model, stencils, offered.get("starter", {}))
