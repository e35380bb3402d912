"""A scenario's `[build]` table, and the orders that go with it."""

from typing import Annotated

from pydantic import AfterValidator, Field

from skirmish.rules.names import called
from skirmish.rules.parameters import Tunable
from skirmish.rules.schema import Model, Whole, one_of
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
    abilities: Annotated[
        str,
        AfterValidator(_method),
        Tunable("Operatives", {WRITTEN: "Ready", ROLLED: "Roll", PRIORITIZED: "Prioritize", FIXED: "Fixed"}),
    ] = WRITTEN
    kit: Annotated[
        str,
        one_of("way of paying for kit", (ALLOWANCE, MONEY)),
        Tunable("Their kit is bought with", {ALLOWANCE: "Allowance", MONEY: "Money"}),
    ] = ALLOWANCE
    allowance: Annotated[Whole, Field(ge=0, le=99)] = 6
    levels: Annotated[Whole, Field(ge=1, le=60)] = 1

    @property
    def wanted(self) -> bool:
        return self.abilities != WRITTEN
