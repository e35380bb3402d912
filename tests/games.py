"""Shipped scenarios and games of them, shared between tests."""

from functools import cache

from skirmish.engine.questions import Choose
from skirmish.files.library import SHIPPED
from skirmish.files.scenarios.loading import load_scenario
from skirmish.play.match import Match
from skirmish.play.seats import HUMAN, bot_order, seating

SCENARIOS = sorted(path.stem for path in (SHIPPED / "scenarios").glob("*.toml"))
TUTORIALS = [
    name for name in SCENARIOS if "\ntutorial = true" in (SHIPPED / "scenarios" / f"{name}.toml").read_text("utf-8")
]
ONE_OF_EACH = ["countdown", "lot-forty", "night-freight", "harbour-run", "heron-lake", "ring-road", "the-ledger"]
"""One for each game, for the slowest tests of what no single scenario could break. Some have stairs or later stages."""


@cache
def shipped(name, *changes):
    return load_scenario(name, changes)


def scenarios_of(system):
    return [
        name
        for name in SCENARIOS
        if f'system = "{system}"' in (SHIPPED / "scenarios" / f"{name}.toml").read_text("utf-8")
    ]


def bots(loaded, seed, bot="careful"):
    return Match(loaded, seating(loaded.scenario, others=bot), seed)


def people(loaded, seed, *sides):
    return Match(
        loaded, seating(loaded.scenario) | dict.fromkeys(sides or list(loaded.scenario.sides)[:1], HUMAN), seed
    )


def advice(match, question=None):
    """What the careful bot would do in a person's place."""
    question = question or match.waiting
    return bot_order(match.scenario, seating(match.scenario), match.seed, match.game.world, question)


def choices(match):
    """Play a game of bots, stopping at each real choice."""
    while match.tick():
        question = match.game.question
        if isinstance(question, Choose) and not question.forced:
            yield question


def moved(world, who, at):
    return world._replace(pieces={**world.pieces, who: world.pieces[who]._replace(at=at)})
