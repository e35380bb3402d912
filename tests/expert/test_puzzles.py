"""The puzzles: tiny scenarios, each with a known plan and its exact chance in its opening comments."""

from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest

from skirmish.files.scenarios.loading import load_scenario
from skirmish.files.scenarios.orders import parse_orders
from skirmish.play.forecast import forecast
from skirmish.play.seats import ORDERS, Orders
from skirmish.rules.mission.gadgets import GADGETS
from skirmish.systems import SYSTEMS, system_named
from skirmish.systems.psirarchy.book import POWERS

PUZZLES = sorted((Path(__file__).parent / "puzzles").glob("*/*.toml"))

THE_CORES = "It is the core's own, and has a puzzle in the spy game."
NEVER_THE_KEY = {
    "spy-skirmish": {
        "drop": "A swap in `loot` frees a hand as well.",
        "go": "A side steers a civilian in only one turn out of six.",
        "nominate": "It is part of the defender's set-up, and no written plan is best against every attack.",
        "post": "As `nominate`.",
        "patrol": "As `nominate`.",
        "camera": "As `nominate`.",
        "suggested": "As `nominate`.",
    },
    "heist": {
        "crouch": "It is +1, which is worth at most 10 points on a check.",
        "stop": "Walking away gives the work up too.",
        "recall": "It only undoes `dismiss`.",
        **dict.fromkeys(("knock", "toss", "peek"), THE_CORES),
    },
    "covert-ops": {
        **dict.fromkeys(("knock", "toss", "peek"), THE_CORES),
        "wait": "It needs a Wild card, which fewer than one hand in four holds.",
        "jam": "As `wait`.",
        "redraw": "It answers a Skip card, which is as rare.",
        "surrender": "Whoever gives up counts as defeated.",
    },
    "pointman": {
        "call": "It costs 4, and a hit location has no effect.",
        **dict.fromkeys(("knock", "hide", "peek"), THE_CORES),
        "after": "It changes only who goes first.",
    },
    "psirarchy": {
        "after": "It changes only who goes first.",
        "strike": "Only a roused watcher strikes.",
        **dict.fromkeys(("knock", "hide", "peek"), THE_CORES),
        "awaken": "It comes after the mission is won.",
        "train": "As `awaken`.",
        "recover": "As `awaken`.",
    },
}


def noted(puzzle, key):
    """What the comments `# key: ...` say."""
    mark = f"# {key}: "
    return [line.removeprefix(mark) for line in puzzle.read_text("utf-8").splitlines() if line.startswith(mark)]


@cache
def opened(puzzle):
    loaded = load_scenario(str(puzzle))
    return loaded, parse_orders("\n".join(noted(puzzle, "order")), loaded.scenario)


def planned(system):
    """The orders that the puzzles of a system give to the side that is to win."""
    for puzzle in PUZZLES:
        if puzzle.parent.name == system:
            loaded, plan = opened(puzzle)
            [side] = noted(puzzle, "side")
            ours = {side} | {who for who, piece in loaded.scenario.start.pieces.items() if piece.side == side}
            yield from (written.order for written in plan if written.figure in ours)


@pytest.mark.parametrize("puzzle", PUZZLES, ids=lambda puzzle: f"{puzzle.parent.name}/{puzzle.stem}")
def test_a_plan_has_its_stated_chance(puzzle):
    loaded, plan = opened(puzzle)
    [side], [turns], [chance] = (noted(puzzle, key) for key in ("side", "turns", "plan"))
    odds = forecast(loaded, dict.fromkeys(loaded.scenario.sides, ORDERS), Orders(plan), int(turns), seed=0)
    assert loaded.scenario.system.id == puzzle.parent.name
    assert not odds.games, "The odds must be exact."
    assert odds.facts["result"][side] == Fraction(chance)
    assert all(Fraction(most) >= Fraction(chance) for most in noted(puzzle, "most"))
    # The dice may leave an order with nothing to do, such as a reroll after a success, but not in every game.
    for written in plan:
        assert sum(order.chance for order in odds.dropped if order.line == written.line) < 1 - odds.unexplored


@pytest.mark.parametrize("system", [name for name in SYSTEMS if system_named(name).mapped])
def test_every_verb_is_in_some_plan(system):
    used = {order.verb for order in planned(system)}
    assert set(system_named(system).forms) - used - set(GADGETS) == set(NEVER_THE_KEY[system])


def test_every_gadget_is_in_some_plan():
    assert {order.verb for system in NEVER_THE_KEY for order in planned(system)} >= set(GADGETS)


def test_every_psi_power_is_in_some_plan():
    assert {order.words[0] for order in planned("psirarchy") if order.verb == "psi"} == set(POWERS)
