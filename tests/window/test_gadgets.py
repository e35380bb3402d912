"""Each gadget is used with the mouse, and acted out."""

import pytest

from skirmish.engine.events import GadgetUsed
from skirmish.play.match import Match
from skirmish.play.seats import HUMAN, seating
from skirmish.rules.mission.gadgets import GADGETS
from skirmish.ui.routes import ToTable
from tests.positions import wall
from tests.test_gadgets import position

AIMS = {"dart": (8.5, 6.5), "grapple": (4.5, 3.5), "smoke": (7, 7), "cricket": (4, 10)}


@pytest.mark.parametrize("kind", GADGETS)
def test_a_gadget_is_used_from_its_slot(window, kind):
    keys = {"doors": [wall((2, 6), (2, 7), id="vault", state="locked")], "windows": [wall((0, 5), (6, 5))]}
    tabletop = position("spy-skirmish", list(GADGETS), rules={"guards_react": True}, **keys)
    match = Match(tabletop.loaded, seating(tabletop.scenario) | {"agents": HUMAN}, 1)
    table = window(ToTable(match))
    table.settle()
    table.click(GADGETS[kind].name)
    if kind in AIMS and not match.game.world.ledger.deployed:
        table.click_at(AIMS[kind])
    table.frames(12, 0.1)
    assert [event.gadget for event in match.game.events() if isinstance(event, GadgetUsed)][:1] == [kind]
