"""The people at a game: who has which figures, and whether a game master sits in. A save carries this."""

from collections.abc import Collection, Iterable
from typing import Annotated, Self

from pydantic import Field, model_validator

from skirmish.engine.values import Id
from skirmish.rules.rulings import original_of
from skirmish.rules.schema import MemberName, Model, fold, one_of

COLOURS = ("blue", "yellow", "pink", "green", "white", "orange")
MOST_PLAYERS = len(COLOURS)
LONGEST_NAME = 20
NO_MASTER, OPEN, CURTAINED = MASTERS = ("none", "open", "curtained")
"""A game master who is `curtained` keeps what he sees from the players, and only he takes a ruling back."""


class Player(Model):
    name: Annotated[MemberName, Field(max_length=LONGEST_NAME)]
    colour: Annotated[str, one_of("colour", COLOURS)]
    side: str
    figures: tuple[Id, ...] = ()


class Party(Model):
    """With no `players`, each side that people play is one nameless seat.

    Whatever of a side nobody has been given, such as a late arrival or its shopping, falls to its first player.
    """

    players: Annotated[tuple[Player, ...], Field(max_length=MOST_PLAYERS)] = ()
    bots: tuple[Id, ...] = ()
    """The figures that are left to a bot, on a side that is not."""
    master: Annotated[str, one_of("kind of game master", MASTERS)] = NO_MASTER

    @model_validator(mode="after")
    def _nothing_twice(self) -> Self:
        if name := _repeated(player.name for player in self.players):
            raise ValueError(f"two players are called {name}")
        if colour := _repeated(player.colour for player in self.players):
            raise ValueError(f"two players are {colour}")
        if figure := _repeated((*self.bots, *(who for player in self.players for who in player.figures))):
            raise ValueError(f"{figure} is given out twice")
        return self

    @property
    def has_master(self) -> bool:
        return self.master != NO_MASTER

    def of_side(self, side: str) -> list[Player]:
        return [player for player in self.players if player.side == side]

    def is_left_to_a_bot(self, who: Id) -> bool:
        return self._listed_as(who) in self.bots

    def holder(self, side: str, who: Id) -> Player | None:
        """None if the figure is a bot's, or nobody of its side has a name."""
        if self.is_left_to_a_bot(who):
            return None
        players, listed = self.of_side(side), self._listed_as(who)
        return next((player for player in players if listed in player.figures), players[0] if players else None)

    def _listed_as(self, who: Id) -> Id:
        """A copy goes with his original, and someone who is given a new id for a getaway stays his player's."""
        if who in self.bots or any(who in player.figures for player in self.players):
            return who
        return original_of(who.removesuffix("-away"))

    def on_sides(self, people: Collection[str]) -> "Party":
        """Without the players of any side but some."""
        return self.model_copy(update={"players": tuple(player for player in self.players if player.side in people)})

    def leaving(self, figures: Collection[Id]) -> "Party":
        """With some more figures left to a bot."""
        players = tuple(
            player.model_copy(update={"figures": tuple(who for who in player.figures if who not in figures)})
            for player in self.players
        )
        return Party(players=players, bots=tuple(dict.fromkeys((*self.bots, *figures))), master=self.master)


def _repeated(names: Iterable[str]) -> str:
    seen = set[str]()
    for name in names:
        if fold(name) in seen:
            return name
        seen.add(fold(name))
    return ""
