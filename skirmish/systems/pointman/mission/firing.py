"""An attack as it is carried out: the roll, and whether it stays a secret."""

from contextlib import suppress

from skirmish.engine.events import Burst, Fired, Fought, Noted
from skirmish.engine.questions import Rule
from skirmish.engine.values import Id, Path, Refused
from skirmish.geometry.plane import bearing
from skirmish.rules.mission.inches import until_shut
from skirmish.rules.mission.state import touching
from skirmish.systems.pointman.agents import Agent, change
from skirmish.systems.pointman.attacks import Attack
from skirmish.systems.pointman.checks import attempt
from skirmish.systems.pointman.kit import (
    GARROTTE,
    PISTOL,
    THROWN,
    WEAPONS,
)
from skirmish.systems.pointman.mission.aiming import (
    BLAST,
    HAND,
    attack_on,
    blast_at,
)
from skirmish.systems.pointman.mission.alarm import in_public, onlookers, raise_alarm, sensing
from skirmish.systems.pointman.mission.concealed import SUPPRESSOR
from skirmish.systems.pointman.mission.defending import hit
from skirmish.systems.pointman.mission.sneaking import guards, watches
from skirmish.systems.pointman.mission.state import (
    STEPS,
    Job,
    aware,
    strangler_of,
)


def is_quiet(agent: Agent, weapon: str) -> bool:
    return WEAPONS[weapon].held or (weapon == PISTOL and SUPPRESSOR in agent.revealed)


@STEPS.add("open_fire")
def open_fire(table: Job, who: Id, weapon: str, rate: str, targets: tuple[Id, ...]) -> None:
    """Before the Alarm it is an ambush, which a Sixth Sense may forestall."""
    agent = table[who]
    if not is_quiet(agent, weapon):
        raise_alarm(table, "Gunfire", who, agent.at, f"{agent.name} opens fire.", ambush=True)
    elif not table.ledger.alarm:
        table.then(*(step for whom in targets for step in sensing(table[whom])))
    table.then(fire(who, weapon, rate, targets))


def _still_on(table: Job, agent: Agent, weapon: str, rate: str, targets: tuple[Id, ...]) -> Attack | None:
    """Someone who sensed it coming may have changed everything."""
    first = table[targets[0]]
    spoilt = rate == HAND and (not touching(table, agent.at, first.at) or (weapon == GARROTTE and aware(table, first)))
    with suppress(Refused):
        if agent.standing and not spoilt and all(table[whom].standing for whom in targets):
            return attack_on(table, agent, weapon, rate, targets)
    return None


def _roll_to_hit(table: Job, agent: Agent, attack: Attack) -> Rule[int]:
    if attack.weapon in THROWN and attack.ranged:
        weapons = list(agent.weapons)
        weapons.remove(attack.weapon)
        change(table, agent.id, weapons=tuple(weapons))
    in_public(table, agent.id)
    total = (yield from attempt(table, attack.check)) if attack.aims else 0
    hits = (aim for aim in attack.aims if total >= aim.need)
    table.then(
        *(hit(agent.id, aim.whom, attack.weapon, attack.ranged, total + aim.edge, aim.need + aim.edge) for aim in hits)
    )
    return total


@STEPS.add("fire")
def fire(table: Job, who: Id, weapon: str, rate: str, targets: tuple[Id, ...]) -> Rule[None]:
    agent = table[who]
    if (attack := _still_on(table, agent, weapon, rate, targets)) is None:
        table.emit(Noted(figure=who, text=f"{agent.name} has lost his chance"))
        return
    change(table, who, facing=bearing(agent.at, table[targets[0]].at))
    total = yield from _roll_to_hit(table, agent, attack)
    for aim in attack.aims:
        end, struck = table[aim.whom].at, total >= aim.need
        shot = Fired(figure=who, target=aim.whom, start=agent.at, end=end, hit=struck)
        table.emit(shot if attack.ranged else Fought(figure=who, other=aim.whom, at=end))
    table.then(*[hush(who, tuple(aim.whom for aim in attack.aims))] * (not table.ledger.alarm))


def witnesses(table: Job, agent: Agent, victims: tuple[Id, ...]) -> list[Agent]:
    """Those who would see a quiet attack: guards by their cones, and civilians anywhere in sight."""
    places = [agent.at, *(table[whom].at for whom in victims)]
    seeing = [g for g in guards(table) if g.id not in victims and any(watches(table, g, at) for at in places)]
    return [*seeing, *{each.id: each for at in places for each in onlookers(table, at)}.values()]


@STEPS.add("hush")
def hush(table: Job, who: Id, victims: tuple[Id, ...]) -> None:
    """A quiet attack stays a secret only if nobody saw it, and nobody is left to cry out."""
    agent = table[who]
    if criers := [table[whom] for whom in victims if table[whom].standing and not strangler_of(table, whom)]:
        raise_alarm(table, "A failed takedown", who, agent.at, f"{criers[0].name} cries out.", ambush=True)
    elif seen := witnesses(table, agent, victims):
        raise_alarm(table, "A takedown seen", who, agent.at, f"{seen[0].name} sees it.", ambush=True)


@STEPS.add("throw")
def throw(table: Job, who: Id, path: Path) -> None:
    raise_alarm(table, "Grenade", who, table[who].at, f"{table[who].name} throws a grenade.", ambush=True)
    table.then(burst(who, until_shut(table, path)))


@STEPS.add("burst")
def burst(table: Job, who: Id, path: Path) -> Rule[None]:
    agent = table[who]
    if agent.standing:
        area = table.setting.board.sight.field(path[-1], 0, 360, BLAST, table.ledger.doors.shut).outline
        table.emit(Burst(figure=who, kind="frag", path=path, area=area, text=f"{agent.name} throws a grenade"))
        yield from _roll_to_hit(table, agent, blast_at(table, agent, path[-1]))
