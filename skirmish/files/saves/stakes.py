"""What a game is played for, and how far it may be taken back. A save carries this."""

from typing import Annotated

from pydantic import Field

from skirmish.rules.schema import Model, Text, Whole, one_of

UNLIMITED = "unlimited"
REWINDS = {UNLIMITED: None, "three": 3, "none": 0}
"""How many each choice allows, from the easiest to the hardest."""

OVERRULED = "it was overruled"
RULED_OVER = "a game master sits in"
LOOKED_INTO = "its secrets were seen in a “what if”"
_ON_RESTARTING = {OVERRULED: RULED_OVER, LOOKED_INTO: ""}
"""Reasons for earning no medals that are one game's own, and what is left of each in the next."""

Rewinds = Annotated[str, one_of("allowance of rewinds", REWINDS)]


class Stakes(Model):
    """The usual ones are those of a game that counts for nothing, so that none can count by an oversight."""

    edition: Text = ""
    """That of the scenario in whose record the result belongs. With none, it is not remembered."""
    no_medals: Text = "it was not begun from a briefing"
    """Why it earns none. It is empty if it can."""
    hard: bool = False
    rewinds: Rewinds = UNLIMITED
    rewound: Annotated[Whole, Field(ge=0)] = 0
    went_back: bool = False
    """Whether it was taken up from an earlier save than its last, which no allowance can count."""

    @property
    def rewinds_left(self) -> int | None:
        """None if there is no limit."""
        allowed = REWINDS[self.rewinds]
        return None if allowed is None else max(0, allowed - self.rewound)

    def after_a_rewind(self) -> "Stakes":
        return self.model_copy(update={"rewound": self.rewound + 1})

    def after_going_back(self) -> "Stakes":
        return self.model_copy(update={"went_back": True})

    def after_looking_into(self) -> "Stakes":
        return self.model_copy(update={"no_medals": self.no_medals or LOOKED_INTO})

    def forfeited(self, reason: str) -> "Stakes":
        return self.model_copy(update={"edition": "", "no_medals": reason})

    def afresh(self) -> "Stakes":
        """For another game with the same set-up."""
        no_medals = _ON_RESTARTING.get(self.no_medals, self.no_medals)
        return self.model_copy(update={"rewound": 0, "went_back": False, "no_medals": no_medals})
