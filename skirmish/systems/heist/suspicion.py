"""Suspicion from 0 to 4, and the call to the police."""

from skirmish.engine.events import Noted, Suspected
from skirmish.engine.values import Id, Point, counted
from skirmish.geometry.squares import apart
from skirmish.rules.mission import triggers
from skirmish.rules.mission.state import active, sees
from skirmish.systems.heist.checks import strain
from skirmish.systems.heist.state import Figure, Heist, change, record
from skirmish.systems.heist.tables import ARMED_ROLES, CREW, HOSTILE, JAMMED, SECURITY, SUSPICION

CONCERNED, PUSHED = 2, 3


def helpless(table: Heist, npc: Figure) -> bool:
    return npc.status != "active" or npc.tied or npc.stunned or npc.cowed >= table.turn > 0


def suspect(table: Heist, npc: Id, who: Id, level: float, cause: str, at: Point | None = None) -> None:
    """Raise an NPC's suspicion to `level`, if it is lower. `who` may be nobody."""
    before, culprit = table[npc], table.pieces.get(who)
    if level <= before.suspicion:
        return
    at, level = at or (culprit or before).at, min(level, HOSTILE)
    awed = culprit is not None and "Iconic" in culprit.conditions.styles
    change(table, npc, suspicion=level, suspect=who or before.suspect, stunned=before.stunned or awed)
    text = f"{before.name}: suspicion {level:g}"
    detail = f"{cause}. {SUSPICION[int(level)]}.{' Awe costs a turn.' * awed}"
    table.emit(Suspected(figure=npc, at=at, level=int(level), text=text, detail=detail))
    if level == HOSTILE:
        change(table, npc, distracted=0, convinced=())
        record(table, trouble=at)
        call_police(table, npc, cause, at)


def slip(table: Heist, npc: Id, who: Id, cause: str) -> None:
    """A failed check, or as good as one. It raises suspicion once a round, and pushes an NPC at 3 into calling."""
    before = table[npc]
    if PUSHED <= before.suspicion < HOSTILE:
        call_police(table, npc, cause, table[who].at)
    if not before.raised:
        change(table, npc, raised=True)
        gain = 0.5 if "Plastic Surgery" in table[who].character.perks else 1
        suspect(table, npc, who, table[npc].suspicion + gain, cause)
        if table[npc].suspicion >= CONCERNED:
            strain(table, who, 1)


def reassure(table: Heist, npc: Id, by: float) -> None:
    before = table[npc]
    if 0 < before.suspicion < HOSTILE:
        level = max(0, before.suspicion - by)
        change(table, npc, suspicion=level, suspect=before.suspect if level else "")
        table.emit(Noted(figure=npc, text=f"{before.name}: suspicion falls to {level:g}"))


def jammed(table: Heist, at: Point) -> bool:
    return any(apart(member.at, at) <= JAMMED and member.has("Cell Jammer") for member in active(table, CREW))


def call_police(table: Heist, npc: Id, cause: str, at: Point) -> None:
    caller = table[npc]
    if table.ledger.alarm or helpless(table, caller):
        return
    if jammed(table, caller.at):
        table.emit(Noted(figure=npc, text=f"{caller.name} gets no signal", detail="The Cell Jammer stops the call."))
    else:
        raise_alarm(table, cause, npc, at, f"{caller.name} calls the police.")


def raise_alarm(table: Heist, cause: str, who: Id, at: Point, detail: str) -> None:
    """The police are on their way, and the guards hear of it by radio."""
    if table.ledger.alarm:
        return
    delay = table.setting.file.police_delay
    record(table, police=table.turn + max(1, delay), trouble=at)
    if table.setting.police:
        detail += f" They are {counted(max(1, delay), 'round')} away."
    triggers.raise_alarm(table, cause, who, at, detail)
    for npc in table.pieces.values():
        if npc.role in ARMED_ROLES:
            change(table, npc.id, suspicion=HOSTILE, distracted=0, convinced=())


def onlookers(table: Heist, *places: Point) -> list[Figure]:
    """Those who would see violence at any of some places. It turns heads, so they see it all round."""
    reach = table.setting.rules.sight or float("inf")
    return [
        npc
        for npc in active(table, SECURITY)
        if not npc.hostile and any(apart(npc.at, at) <= reach and sees(table, npc.at, at) for at in places)
    ]


def hearers(table: Heist, at: Point, *, loud: bool) -> list[Figure]:
    """Tools carry a third as far as gunfire. Walls stop neither, and only gunfire gets through to the distracted."""
    reach = table.setting.rules.earshot / (1 if loud else 3)
    near = [npc for npc in active(table, SECURITY) if reach and not npc.hostile and apart(npc.at, at) <= reach]
    return near if loud else [npc for npc in near if not npc.tied and max(npc.distracted, npc.cowed) < table.turn]


def outrage(table: Heist, who: Id, places: tuple[Point, ...], *, loud: bool) -> None:
    """After an attack or a blast."""
    culprit = who if table[who].side == CREW else ""
    for npc in onlookers(table, *places):
        suspect(table, npc.id, culprit, HOSTILE, "Violence seen", places[0])
    for npc in hearers(table, places[0], loud=True) if loud else ():
        suspect(table, npc.id, culprit, HOSTILE, "Gunfire or a blast heard", places[0])


def din(table: Heist, who: Id, at: Point) -> None:
    for npc in hearers(table, at, loud=False) if table[who].side == CREW else ():
        slip(table, npc.id, who, "Noisy work heard")
