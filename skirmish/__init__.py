"""Skirmish: a tactical skirmish simulator. The names exported here are its API; every module below is internal."""

import sys
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from skirmish.api import balance, load, odds, solve
    from skirmish.api import play as play
    from skirmish.files.errors import BadInput

__version__ = "0.1.0"
__all__ = ["BadInput", "balance", "load", "odds", "play", "solve"]


class _Package(ModuleType):
    """Fetches the API when it is first wanted, so that the command line and the workers start quickly."""

    def __getattr__(self, name: str) -> Any:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("skirmish.api"), name)

    def __setattr__(self, name: str, value: object) -> None:
        # Importing the internal package `play` would otherwise put it in the place of the function.
        if not (name in __all__ and isinstance(value, ModuleType)):
            super().__setattr__(name, value)


sys.modules[__name__].__class__ = _Package
