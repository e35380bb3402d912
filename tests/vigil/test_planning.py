"""The expert finds a lure as a job of a way, and not only by trying every order in a small mission."""

from pathlib import Path

import pytest

from skirmish.ai.expert.expert import expert_of
from skirmish.ai.expert.searching import search
from skirmish.ai.expert.telling import name_of
from skirmish.files.scenarios.loading import load_scenario

PUZZLES = Path(__file__).parent.parent / "expert" / "puzzles" / "spy-skirmish"

WANDERING = ("figures.sentry.guard=static", "figures.ivo.abilities=[softly softly]", "rules.unease=9")
"""A Static Guard moves by dice, and may hear whoever runs past."""


@pytest.mark.parametrize(
    ("puzzle", "changes", "begins", "least"),
    [
        ("heads-or-tails", (), "Lure Sentry (toss at", 30),
        ("heads-or-tails", WANDERING, "Lure Sentry (toss at", 12),
        ("who-is-there", (), "Lure Sentry (knock at", 30),
    ],
)
def test_his_best_way_lures_a_watcher_and_slips_past(puzzle, changes, begins, least):
    expert = expert_of(load_scenario(str(PUZZLES / f"{puzzle}.toml"), changes).scenario, "agents").stages[0]
    way = search.find_ways(expert.planner, search.BUDGET)[0]
    assert name_of(expert.briefing, way).startswith(begins)
    assert sum(run.won for run in expert.rehearse(way, range(30))) >= least
