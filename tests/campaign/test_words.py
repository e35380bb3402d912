"""A book's own sentences may use only the facts that will be at hand when they are told."""

import re
import tomllib

import pytest

from skirmish.campaign.books import SYSTEMS
from skirmish.campaign.terms import FOLDER, terms_of

COMMON = tomllib.loads((FOLDER / "common.toml").read_text("utf-8"))["lines"]
PARTS = ("", "_short", "_about", "_he", "_him", "_his")
ALWAYS = {"he", "him", "his", "org", "week", *(f"villain{part}" for part in PARTS)}
TARGET = {f"target{part}" for part in PARTS}
GENERATORS = {"site", "city", "dawn", "at_dawn", "tonight", "thing", "room", "in_room"}
GENERATORS |= {f"{who}{part}" for who in ("visitor", "captive", "lieutenant") for part in PARTS}


def slots(*texts):
    return {name.lower() for text in texts for name in re.findall(r"\{(\w+)\}", text)}


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_fact_will_be_at_hand(system):
    terms = terms_of(system)
    known = ALWAYS | set(terms.words)
    for topic, usual in COMMON.items():
        given = slots(*usual) | (TARGET if "target" in slots(*usual) else set())
        assert slots(*terms.lines[topic]) <= known | given, topic
    for plot in terms.plots:
        assert slots(plot.foiled, plot.done) <= known, plot.name
        assert not slots(plot.name, *plot.steps), plot.name
    for kind in terms.kinds.values():
        given = known | GENERATORS | (TARGET if kind.needs in ("hidden", "known", "captive") else set())
        for premise in kind.premises:
            assert slots(*premise.titles, premise.blurb, premise.hook, premise.goal) <= given, premise.titles[0]
