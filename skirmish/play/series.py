"""A series of battles: its score, and the rematch, in which the players change sides.

The score is in the scenario's own `[battle]`, so a save carries it like any other key.
"""

from typing import NamedTuple

from skirmish.engine.values import listed
from skirmish.engine.world import DRAW
from skirmish.play.match import Match, fresh_seed
from skirmish.play.parties import swapped
from skirmish.play.seats import HUMAN
from skirmish.rules.mission.file import Battle
from skirmish.rules.system import EXPERT, Scenario


class Standing(NamedTuple):
    """One player's place in a series. `side` is the one that he has in this game."""

    player: str
    side: str
    wins: int


class Score(NamedTuple):
    """Whoever had the first side in the first game comes first."""

    standings: tuple[Standing, ...]
    draws: int

    @property
    def games(self) -> int:
        return self.draws + sum(each.wins for each in self.standings)


def battle_in(scenario: Scenario) -> Battle | None:
    """None unless the whole game is one battle."""
    battle: Battle | None = scenario.setting.battle if scenario.system.mapped and not scenario.stages[1:] else None
    return battle


def score_after(match: Match) -> Score:
    """Of a battle's series. This game counts once it is over."""
    battle, result = battle_in(match.scenario), match.game.world.result
    assert battle
    earlier = battle.draws + sum(battle.wins.values())
    sides = list(match.scenario.sides)[:: -1 if earlier % 2 else 1]
    standings = (
        Standing(_called(match, side, number), side, battle.wins.get(side, 0) + (result == side))
        for number, side in enumerate(sides, 1)
    )
    return Score(tuple(standings), battle.draws + (result == DRAW))


def _called(match: Match, side: str, number: int) -> str:
    if players := match.party.of_side(side):
        return listed(player.name for player in players)
    if len(match.humans) != 1:
        return f"{'Player' if match.humans else 'Bot'} {number}"
    return {HUMAN: "You", EXPERT: "The expert"}.get(match.seats[side], "The bot")


def rematch(match: Match) -> Match:
    """Each player takes the other's side, with its force and its ground, so two games are fair whatever those are."""
    (first, second), draws = score_after(match)
    wins = f'battle.wins={{"{first.side}" = {second.wins}, "{second.side}" = {first.wins}}}'
    seats = dict(zip(match.seats, reversed(match.seats.values()), strict=True))
    again = Match(match.loaded.changed([wins, f"battle.draws={draws}"]), seats, fresh_seed())
    again.trial, again.stakes = match.trial, match.stakes.afresh().forfeited("it is a rematch")
    again.party = swapped(match.party, again.scenario)
    if match.dice is None:
        again.dice = None
    return again
