"""The scenarios of the library as a player stands with them: what is won, with which medals, and what comes next."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from skirmish.draw.covers import Cover, Covers
from skirmish.files.errors import BadInput
from skirmish.files.library import home
from skirmish.files.record import Record, Result, read_record
from skirmish.files.scenarios.listings import UNREADABLE, Listing, listing_of, listings
from skirmish.generator.recent import recent_named
from skirmish.rules.schema import fold


class Standing(NamedTuple):
    """A scenario, with the record of its present edition. That is not known until it has its `cover`."""

    listing: Listing
    cover: Cover | None
    best: Result | None
    holders: Mapping[str, Result]
    edited: bool
    """Whether the record has games of it, but none of this edition."""
    faulty: bool


def without_folders(error: BadInput) -> str:
    """A fault in one of the user's own files, which needs only that file's name."""
    return "\n\n".join(error.messages).replace(str(home() / "_")[:-1], "")


class Shelf:
    def __init__(self, in_play: Iterable[str] = ()) -> None:
        """A mission that was not kept is not listed, but is known by its name if that is among those `in_play`."""
        self.listings = sorted(listings(), key=lambda each: (not each.tutorial, each.order, each.title))
        unkept = (listing_of(path) for path in map(recent_named, in_play) if path)
        self._by_name = {fold(each.name): each for each in (*filter(None, unkept), *self.listings)}
        self.record, self.fault = Record(), ""
        self.read_record()
        self.covers = Covers(each.path for each in self._by_name.values() if each.system != UNREADABLE)

    def read_record(self) -> None:
        try:
            self.record, self.fault = read_record(), ""
        except BadInput as error:
            self.record, self.fault = Record(), without_folders(error)

    def named(self, name: str) -> Listing | None:
        return self._by_name.get(fold(name))

    def emblem(self, system: str) -> Listing | None:
        """The scenario whose board stands for a game. A tutorial's is the least like a mission's."""
        return min((e for e in self.listings if e.system == system), key=lambda e: e.tutorial, default=None)

    def _games_called(self, listing: Listing) -> list[Result]:
        return [game for game in self.record.games if self.named(game.scenario) is listing]

    def standing(self, listing: Listing) -> Standing:
        cover = self.covers.made.get(listing.path)
        faulty = listing.system == UNREADABLE or listing.path in self.covers.faulty
        if cover is None:
            return Standing(listing, None, None, {}, edited=False, faulty=faulty)
        best = self.record.best(cover.facts.edition)
        edited = best is None and bool(self._games_called(listing))
        return Standing(listing, cover, best, self.record.holders(cover.facts.edition), edited=edited, faulty=faulty)

    def awaited(self) -> list[Listing]:
        """Those that have games in the record, and whose medals cannot be told until their covers are made."""
        played = {self.named(game.scenario) for game in self.record.games}
        return [each for each in self.listings if each in played and self.covers.is_coming(each.path)]

    def is_won(self, listing: Listing) -> bool:
        """Until its edition is known, a win under its name will do."""
        cover = self.covers.made.get(listing.path)
        games = self.record.of(cover.facts.edition) if cover else self._games_called(listing)
        return any(game.won for game in games)

    def next_for(self, system: str, but: Listing | None = None) -> Listing | None:
        """The first that is not yet won: of this game if any is left, and a tutorial before the rest.

        One for two players is passed over, since hot-seat is not recorded and it would be next for ever.
        """
        solo = (each for each in self.listings if each.players == 1 and each.system != UNREADABLE and each != but)
        left = [each for each in solo if each.path not in self.covers.faulty and not self.is_won(each)]
        return min(left, key=lambda each: each.system != system, default=None)
