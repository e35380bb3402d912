"""Everything that the builder offers matters in the mission's last operation."""

from functools import cache

import pytest

from skirmish.engine.questions import Order
from skirmish.engine.world import Table
from skirmish.rules.mission.state import change, record
from skirmish.rules.schema import fold
from skirmish.rules.verbs import refusal
from skirmish.systems.psirarchy import book
from skirmish.systems.psirarchy.state import Notice
from skirmish.systems.psirarchy.verbs.mundane import CALL
from skirmish.systems.psirarchy.verbs.psi import PSI, price_of
from tests.games import shipped


@cache
def kingmaker():
    return shipped("kingmaker", "build=true", "rules.fog=false").scenario


def ana_at(at, *talents, stats=(0, 0, 0)):
    """She has been seen and hurt, and the work is done."""
    table = Table(kingmaker().setting, kingmaker().start._replace(turn=1))
    record(table, notices=(Notice("ambassador", "ana", 1),), met=("deeds", "proof"))
    change(table, "stalker", status="active")
    return table, change(table, "ana", at=at, stats=stats, talents=talents, points=8, hits=1)


def prices(power, *talents, stats=(0, 0, 0)):
    table, ana = ana_at((20, 12), *talents, stats=stats)
    orders = (order for order in PSI.candidates(table, ana) if order.words[0] == power.word)
    return {order: price_of(table, ana, order) for order in orders}


@pytest.mark.parametrize("power", book.POWERS.values(), ids=book.POWERS)
def test_each_psi_talent_and_each_stat_changes_the_price_of_some_order(power):
    usual = prices(power)
    gifted = prices(power, stats=tuple(int(stat == power.stat) for stat in book.STATS))
    for cheaper in (prices(power, power.name), gifted):
        assert any(cheaper.get(order) == price - 1 for order, price in usual.items())


USES = {
    "Assassin": ("stalker", (6, 15)),
    "Diplomat": ("secretary", (28, 6)),
    "Doctor": ("ana", (20, 12)),
    "Engineer": ("gallery-camera", (20, 3)),
    "Hacker": ("cipher-machine", (28, 6)),
    "Journalist": ("ambassador", (14, 12)),
    "Pilot": ("ana", (20, 12)),
    "Thief": ("study-private-door", (29, 10)),
}
"""On whom or what, and from where."""


@pytest.mark.parametrize("talent", book.ORDINARY)
def test_each_ordinary_talent_opens_an_order(talent):
    target, at = USES[talent]
    order = Order("call", (target, fold(talent)))
    assert not refusal(CALL.accept, *ana_at(at, talent), order)
    assert refusal(CALL.accept, *ana_at(at), order)
