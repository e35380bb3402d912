"""A scenario as plain data, which can be sent to another process."""

from collections.abc import Iterable, Sequence
from copy import deepcopy
from typing import NamedTuple

from skirmish import __version__
from skirmish.files.document import Data, Document
from skirmish.files.scenarios.loading import Loaded, assemble
from skirmish.files.scenarios.sitters import Sitting


class Recipe(NamedTuple):
    """All that is needed to rebuild a scenario without its files. The rules never look at a map's picture.

    `changes` are as they were typed, and `portable` are the same with no file's name left in them.
    """

    name: str
    scenario: Data
    map: Data
    changes: tuple[str, ...] = ()
    portable: tuple[str, ...] = ()
    version: str = __version__
    sittings: tuple[tuple[str, Sitting], ...] = ()
    """Only the keys of the figures' pictures, so that a world is the same in every process."""

    @classmethod
    def of(cls, loaded: Loaded, changes: Sequence[str] = ()) -> "Recipe":
        data = (loaded.document.data, loaded.map_document.data)
        return cls(
            loaded.name, *data, tuple(changes), loaded.portable(changes), sittings=tuple(loaded.sittings.items())
        )

    def build(self, known: Iterable[Loaded] = ()) -> Loaded:
        """It shares the board of any of `known` that has its map."""
        document, map_document = (Document(self.name, deepcopy(data)) for data in (self.scenario, self.map))
        return assemble(
            self.name, document, map_document, b"", changes=self.portable, known=known, sittings=dict(self.sittings)
        )
