"""A scenario's `[build]` table, and the dials and orders that go with it."""

from typing import Annotated

from pydantic import AfterValidator, Field

from skirmish.engine.values import Fact
from skirmish.rules.names import called
from skirmish.rules.schema import Model, Whole, one_of
from skirmish.rules.system import Dial
from skirmish.rules.verbs import Grammar

WRITTEN, ROLLED, PRIORITIZED, FIXED = "written", "rolled", "prioritized", "fixed"
ALLOWANCE, MONEY = "allowance", "money"

BUILD_FORMS = {
    "build": Grammar(("entries?",), (0, 0), "build primary=dex secondary=log"),
    "train": Grammar(("entries?",), (0, 0), "train primary=soldier secondary=thief soldier=1"),
    "outfit": Grammar(("entries?",), (0, 0), "outfit guns=m1911 armor=leather-jacket"),
}


def _method(name: str) -> str:
    return called(name, (WRITTEN, ROLLED, PRIORITIZED, FIXED), "way of finding abilities", {"prioritised": PRIORITIZED})


class Building(Model):
    abilities: Annotated[str, AfterValidator(_method)] = WRITTEN
    kit: Annotated[str, one_of("way of paying for kit", (ALLOWANCE, MONEY))] = ALLOWANCE
    allowance: Annotated[Whole, Field(ge=0, le=99)] = 6
    levels: Annotated[Whole, Field(ge=1, le=60)] = 1

    @property
    def wanted(self) -> bool:
        return self.abilities != WRITTEN


def build_dials(building: Building) -> tuple[Dial, ...]:
    """For a file that keeps its `Building` under the key `build`."""
    ways: tuple[tuple[Fact, str], ...] = (
        (WRITTEN, "Ready"), (ROLLED, "Roll"), (PRIORITIZED, "Prioritize"), (FIXED, "Fixed"),
    )  # fmt: skip
    return (
        Dial("build.abilities", "Operatives", building.abilities, ways),
        Dial("build.kit", "Their kit is bought with", building.kit, ((ALLOWANCE, "Allowance"), (MONEY, "Money"))),
    )
