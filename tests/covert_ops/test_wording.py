"""Words are for people: no die and no decision depends on them."""

import sys

import pytest

from skirmish.systems.covert_ops import checks
from tests.games import bots, shipped


def played(name, seed, *changes):
    match = bots(shipped(name, *changes), seed)
    match.play(6)
    return [entry.answers for entry in match.game.journal], [event.text for event in match.game.events()]


@pytest.mark.parametrize("name", ["house-always-wins", "night-freight", "hot-pursuit", "night-city"])
def test_rewording_every_check_changes_no_game(name, monkeypatch):
    answers, log = played(name, 1)
    check_of = checks.check_of

    def reworded(person, skill, doing, words, *parts, **more):
        return check_of(person, skill, "has a go", ("does badly", "does well"), *parts, **more)

    for module in [module for key, module in sys.modules.items() if key.startswith("skirmish.systems.covert_ops")]:
        if getattr(module, "check_of", None) is check_of:
            monkeypatch.setattr(module, "check_of", reworded)
    monkeypatch.setattr(checks, "title", lambda skill: "Knack")
    other_answers, other_log = played(name, 1)
    assert other_log != log
    assert other_answers == answers


@pytest.mark.parametrize("name", ["house-always-wins", "harbour-run"])
def test_renaming_everyone_and_everything_changes_no_game(name):
    file = shipped(name).scenario.file
    lists = [key for key in ("figures", "terminals", "cars", "circles") if hasattr(file, key)]
    changes = [f'{key}.{entry.id}.name="Another {key}"' for key in lists for entry in getattr(file, key)]
    assert played(name, 1, *changes)[0] == played(name, 1)[0]
