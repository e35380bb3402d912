"""The expert is not shown a puzzle's plan, and must come within ten points of it."""

import os
from fractions import Fraction
from math import sqrt

import pytest

from skirmish.files.scenarios.loading import load_scenario
from skirmish.play.match import Match
from skirmish.play.seats import seating
from tests.expert.test_puzzles import PUZZLES, noted

GAMES = 50
FINDING_OUT = "He puts no value on finding things out."
UNSOLVED = {
    "keep-him-in-mind": FINDING_OUT,
    "second-sight": FINDING_OUT,
    "through-the-wall": FINDING_OUT,
    "where-is-he": FINDING_OUT,
    "what-is-the-combination": "It takes three deeds in one go, of which the first two show no gain.",
    "dressed-to-kill": "He finds some of the three styles that help, and not all.",
    "while-it-runs": "He waits by a job that would finish by itself.",
}

SLOW = {
    "a-hard-bargain", "a-partner-with-savings", "a-penny-for-them", "a-quiet-word", "after-you", "all-in-on-brains",
    "born-to-it", "borrowed-rifle", "camera-room", "centre-mass", "click", "dig-deep", "divide-the-work", "double-tap",
    "dress-the-part", "field-surgery", "four-turns-of-noise", "from-head-office", "homework", "inspector-calls",
    "keep-to-the-shadows", "let-there-be-light", "lie-low", "light-fingers", "made-for-the-job", "many-hands",
    "master-switch", "may-i-borrow-that", "mind-the-drop", "mind-your-step", "no-time-for-finesse", "one-up-the-spout",
    "pack-a-rifle", "pass-the-pick", "patch-him-up", "remote-entry", "second-round", "second-wind", "seed-money",
    "side-gate", "sleeping-dogs", "small-change", "smelling-salts", "stand-well-back", "stay-at-home", "steady-hands",
    "the-keyhole", "the-pen-remembers", "the-right-degree", "the-right-tool", "the-right-training",
    "the-seventh-bullet", "the-weak-wall", "things-that-go-bump", "this-side-toward-enemy", "three-round-burst",
    "tidy-up", "turn-it-off-and-on", "turn-out-his-pockets", "under-the-counter", "you-lift-i-run",
}  # fmt: skip


def case(puzzle):
    reason = UNSOLVED.get(puzzle.stem)
    marks = [pytest.mark.xfail(reason=reason, run=False)] if reason else []
    if puzzle.stem in SLOW and not os.environ.get("ALL_PUZZLES"):
        marks.append(pytest.mark.skip(reason="It is slow. Set ALL_PUZZLES=1 to try it."))
    return pytest.param(puzzle, id=f"{puzzle.parent.name}/{puzzle.stem}", marks=marks)


def share_won(loaded, side, games=GAMES):
    won = 0
    for seed in range(games):
        match = Match(loaded, seating(loaded.scenario, [f"{side}=expert"]), seed)
        match.play()
        won += match.game.world.result == side
    return won / games


@pytest.mark.parametrize("puzzle", [case(puzzle) for puzzle in PUZZLES])
def test_he_does_as_well_as_the_plan_and_no_better_than_honest_play_can(puzzle):
    [side], [plan], [most] = noted(puzzle, "side"), noted(puzzle, "plan"), noted(puzzle, "most") or ["1"]
    plan, most = Fraction(plan), Fraction(most)
    luck = sqrt(plan * (1 - plan) / GAMES)
    assert plan - 0.1 - luck <= share_won(load_scenario(str(puzzle)), side) <= most + 0.1 + luck
