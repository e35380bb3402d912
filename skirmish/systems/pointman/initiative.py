"""Which side acts first."""

from skirmish.engine.questions import Rule, roll
from skirmish.engine.rolls import Roll
from skirmish.rules.mission.state import active
from skirmish.systems.pointman.state import SHARED, AnyGame, record
from skirmish.systems.pointman.tables import AGENTS, OPPOSITION, SIDES, SKILLED


@SHARED.add("initiative")
def initiative(table: AnyGame) -> Rule[None]:
    """Once for the whole fight: the agents' die, then the opposition's."""
    ours, theirs = (SKILLED * any(a.dossier.knows("perception") for a in active(table, side)) for side in SIDES)

    def read(_: int, faces: tuple[int, ...]) -> str:
        lead = faces[0] + ours - faces[1] - theirs
        return AGENTS if lead > 0 else OPPOSITION if lead else ""

    news = {AGENTS: "The agents have the initiative", OPPOSITION: "The opposition has the initiative"}
    edge = f"Perception gives the {AGENTS if ours else OPPOSITION} +2." * (ours != theirs)
    question = Roll(
        key="initiative",
        figure="",
        prompt="Initiative: the agents’ die, then the opposition’s",
        dice=(6, 6),
        read=read,
        tell=lambda side: (news.get(side, "Initiative is tied"), edge),
        side=AGENTS,
        good=lambda side: side == AGENTS,
    )
    while not (first := (yield from roll(question))):
        pass
    record(table, first=first)
