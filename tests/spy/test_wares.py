"""All that the team builder offers changes the exact odds of something in a shipped scenario."""

import pytest

from skirmish.files.scenarios.orders import parse_orders
from skirmish.play.forecast import forecast
from skirmish.play.seats import ORDERS, Orders, seating
from skirmish.rules.mission.gadgets import GADGETS
from skirmish.systems.spy_skirmish import book
from skirmish.systems.spy_skirmish.deployment import ARMOURY
from tests.games import shipped

BARE = (
    "deployment.team=true",
    *(f"figures.{who}.{kit}=[]" for who in ("ashby", "vale") for kit in ("abilities", "gadgets")),
    "figures.ashby.weapons=[]",
    "figures.vale.weapons=[silenced pistol]",
    "figures.vale.grenades={}",
)
QUIET = ("figures.ashby.at=[24.48, 4.5]", "figures.vale.at=[3, 15.5]")
"""He is beside the Curator, at the lair's locked door. She is behind the Snow Guard."""
LOUD = ("figures.ashby.at=[24, 11]", "figures.vale.at=[28.5, 1]", "alarm=true")
"""He faces Fräulein Frost, and she is outside the lair's window."""

USES = {
    "crackshot": (QUIET, "vale", "vale shoot snow-guard", "snow-guard.status"),
    "softly softly": (QUIET, "vale", "vale move 3,12", "alarm"),
    "sex appeal": (QUIET, "vale", "vale charm snow-guard; vale move 3,12", "alarm"),
    "ruthless": (QUIET, "ashby", "ashby charge curator", "curator.status"),
    "debonair": (LOUD, "ashby", "frost shoot ashby", "ashby.brawn"),
    "silenced pistol": (QUIET, "ashby", "ashby shoot curator", "curator.status"),
    "silenced smg": (QUIET, "vale", "vale shoot snow-guard", "snow-guard.status"),
    "scoped rifle": (QUIET, "vale", "vale shoot snow-guard", "snow-guard.status"),
    "cosh": (QUIET, "ashby", "ashby charge curator", "curator.status"),
    **{kind: (QUIET, "ashby", f"ashby throw {kind} 19.5,6", "curator.status") for kind in book.GRENADES},
    "dart": (QUIET, "ashby", "ashby dart curator", "curator.status"),
    "laser": (QUIET, "ashby", "ashby laser private", "private.state"),
    "grapple": (LOUD, "vale", "vale grapple 28.5,3.5", "vale.y"),
    "smoke": (QUIET, "ashby", "ashby smoke 20.5,6; ashby move 19.5,4.3", "alarm"),
    "uniform": (QUIET, "ashby", "ashby uniform; ashby move 22,7.5 21,9.5 23.5,10", "alarm"),
    "cricket": (QUIET, "ashby", "ashby cricket 22,7.5", "curator.facing"),
}
SOLD = {
    "abilities": [name for name, ability in book.ABILITIES.items() if "agent" in ability.ranks],
    "weapons": ARMOURY,
    "grenades": book.GRENADES,
    "gadgets": GADGETS,
}


@pytest.mark.parametrize(("field", "ware"), [(field, ware) for field, wares in SOLD.items() for ware in wares])
def test_it_matters_in_the_eyrie(field, ware):
    places, who, orders, fact = USES[ware]
    loaded = shipped("the-eyrie", *BARE, *places)

    def odds(set_up):
        text = f"turn 0\n{set_up}\nturn 1\n{orders}".replace(";", "\n")
        written = Orders(parse_orders(text, loaded.scenario))
        found = forecast(loaded, seating(loaded.scenario, others=ORDERS), written, 1, 0)
        assert not found.games
        return found.facts[fact]

    assert odds(f"{who} build {field}={ware.replace(' ', '-')}") != odds("")
