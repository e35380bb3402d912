"""A game that belongs to something larger, such as a campaign, and is saved there in place of the player's saves."""

from collections.abc import Callable
from pathlib import Path

from skirmish.files.saves.file import Save
from skirmish.play.autosaves import saved
from skirmish.play.match import Match
from skirmish.play.session import Session


class KeptSession(Session):
    """It is saved after every order, so that no roll can be escaped by closing the window. `keep` says where."""

    def __init__(self, match: Match, keep: Callable[[Save], Path]) -> None:
        super().__init__(match)
        self._keep, self._kept_at = keep, self._reached

    @property
    def _reached(self) -> tuple[object, ...]:
        return (self._game.position, self.stakes)

    @property
    def autosave_due(self) -> bool:
        return self._reached != self._kept_at and self._match.waiting is not None

    def autosave(self) -> Path:
        self._kept_at = self._reached
        return self._keep(saved(self._match))

    def save(self) -> Path:
        return self.autosave()
