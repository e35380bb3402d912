"""Seating a party: the figures that can be given out, and players as the command line names them."""

from collections.abc import Iterable, Mapping, Sequence

from pydantic import ValidationError

from skirmish.engine.scene import Sheet
from skirmish.engine.values import Id
from skirmish.engine.world import AnyWorld
from skirmish.files.errors import BadInput
from skirmish.files.saves.party import COLOURS, LONGEST_NAME, MOST_PLAYERS, NO_MASTER, Party, Player
from skirmish.files.saves.stakes import RULED_OVER
from skirmish.play.match import Match
from skirmish.rules.rulings import is_a_copy
from skirmish.rules.schema import named
from skirmish.rules.system import Scenario


def figures_to_seat(scenario: Scenario, world: AnyWorld) -> list[Sheet]:
    """The people of both sides. Under fog the list must not tell of a defender who has come on since the start."""
    stage, first = scenario.at(world), next(iter(scenario.sides))
    known = {sheet.id: sheet for sheet in stage.rulings.cards_of_people(world)}
    if stage.fog:
        known = {who: sheet for who, sheet in known.items() if sheet.side == first}
        known |= {sheet.id: sheet for sheet in stage.rulings.cards_of_people(stage.start) if sheet.side != first}
    return [sheet for sheet in known.values() if sheet.side in scenario.sides and not is_a_copy(sheet.id)]


def sides_of(figures: Iterable[Sheet]) -> dict[Id, str]:
    return {sheet.id: sheet.side for sheet in figures}


def why_no_medals_for(party: Party) -> str:
    """The record is one person's."""
    if party.has_master:
        return RULED_OVER
    if party.players[1:]:
        return "several people play"
    return "a bot plays some of the team" if party.bots else ""


def reseat(match: Match, party: Party) -> None:
    """In a game under way."""
    if (why_not := why_no_medals_for(party)) and not match.stakes.no_medals:
        match.stakes = match.stakes.forfeited(why_not)
    match.party = party


def swapped(party: Party, scenario: Scenario) -> Party:
    """For a rematch: each player goes over to the other side, whose figures are dealt round."""
    figures, other = (
        figures_to_seat(scenario, scenario.start),
        dict(zip(scenario.sides, reversed([*scenario.sides]), strict=True)),
    )
    players = []
    for player in party.players:
        mates, theirs = party.of_side(player.side), [sheet.id for sheet in figures if sheet.side == other[player.side]]
        share = tuple(theirs[mates.index(player) :: len(mates)])
        players.append(player.model_copy(update={"side": other[player.side], "figures": share}))
    return Party(players=tuple(players), master=party.master)


def party_of(
    scenario: Scenario, world: AnyWorld, players: Sequence[str], bots: Iterable[str], master: str = NO_MASTER
) -> Party:
    """Each of `players` is `NAME[:COLOUR]=FIGURE+FIGURE`, or has a side in place of the figures."""
    sides = sides_of(figures_to_seat(scenario, world))
    if len(players) > MOST_PLAYERS:
        raise BadInput(f"--player: there are seats for {MOST_PLAYERS}, and {len(players)} are named.")
    asked_for = {given.partition("=")[0].rpartition(":")[2].lower() for given in players if ":" in given}
    spare = [colour for colour in COLOURS if colour not in asked_for]
    seated = []
    for given in players:
        try:
            seated.append(_player(scenario, sides, given, spare))
        except ValueError as error:
            raise BadInput(f"--player {given}: {_first_fault(error)}") from None
    left = []
    for given in bots:
        try:
            left.append(named(given, sides, "figure"))
        except ValueError as error:
            raise BadInput(f"--leave {given}: {error}") from None
    try:
        return Party(players=tuple(seated), bots=tuple(dict.fromkeys(left)), master=master)
    except ValidationError as error:
        raise BadInput(f"--player: {_first_fault(error)}.") from None


def _player(scenario: Scenario, sides: Mapping[Id, str], given: str, spare: list[str]) -> Player:
    who, _, takes = given.partition("=")
    name, colon, colour = who.rpartition(":") if ":" in who else (who, "", "")
    if not takes:
        raise ValueError(f"write NAME=FIGURE+FIGURE or NAME=SIDE, such as Ann={next(iter(sides))}")
    if not 0 < len(name.strip()) <= LONGEST_NAME:
        raise ValueError(f"a name takes 1 to {LONGEST_NAME} letters")
    names = [named(word, (*sides, *scenario.sides), "figure or side") for word in takes.split("+")]
    side, *others = dict.fromkeys(sides.get(name, name) for name in names)
    if others:
        raise ValueError("these are not all on one side")
    figures = tuple(dict.fromkeys(name for name in names if name in sides))
    return Player(name=name, colour=colour if colon else spare.pop(0), side=side, figures=figures)


def _first_fault(error: ValueError) -> str:
    if isinstance(error, ValidationError):
        return error.errors()[0]["msg"].removeprefix("Value error, ")
    return str(error)
