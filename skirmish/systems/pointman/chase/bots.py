"""The careful bot of a chase, and the crude styles beside it."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from skirmish.ai.choosing import Ideas, careful_bot, without
from skirmish.engine.questions import Order
from skirmish.engine.scene import FAST, SLOW
from skirmish.engine.values import Refused
from skirmish.rules.chases import COAST, PUSH, in_pursuit, quarry_of, rivals, vehicle_of
from skirmish.rules.reactions import react
from skirmish.rules.schema import fold
from ..attacks import REACTIONS
from ..book import CLOSE, FAR, MEDIUM, PISTOL
from ..state import Agent
from .roads import CROWDED, ROADS
from .state import Track, aboard, road_of
from .verbs import NITRO, SHIELD, SLICK, guns_of, pushes_left, shot_at


def _road(table: Track, agent: Agent, key: int) -> Iterator[Order]:
    """The fast road with a lead, and the sure one without. The crowd is risked only when nothing comes after it."""
    if ROADS[SLOW].miles < table.ledger.miles <= ROADS[CROWDED].miles:
        yield Order("road", (CROWDED,))
    has_a_lead = min(ride.gap for ride in in_pursuit(table)) > MEDIUM and table.ledger.miles > ROADS[SLOW].miles
    yield Order("road", (FAST if has_a_lead else SLOW,))


def _driving(table: Track, agent: Agent, key: int) -> Iterator[Order]:
    """Gadgets and the group's points are kept for a roll that could end the chase. So is pushing the vehicle."""
    ride = vehicle_of(table, agent.id)
    gap = min(other.gap for other in rivals(table, ride)) if ride.id == quarry_of(table).id else ride.gap
    may_end_it = gap <= CLOSE or (gap == FAR and not table.setting.rules.routes)
    if may_end_it and not (ride.boost or agent.borrowed or ride.pushed):
        yield from (Order("reveal", (fold(item),)) for item in (SLICK, NITRO))
        if points := min(2, table.ledger.group[0]):
            yield Order("borrow", (str(points),))
    if pushes_left(table, ride) and not (ride.boost or agent.borrowed):
        road = road_of(table) if ride.id == quarry_of(table).id else None
        if may_end_it or (road and not road.sure):
            yield Order(PUSH)


def _always_pushing(table: Track, agent: Agent, key: int) -> Iterator[Order]:
    yield from _driving(table, agent, key)
    yield Order(PUSH)


def _shooting(table: Track, agent: Agent, key: int) -> Iterator[Order]:
    """Each shot is worth its chance, times the share that it should take of what keeps a vehicle going."""
    ride, ideas = vehicle_of(table, agent.id), []
    if any(each.hp < each.dossier.hp for each in aboard(table, ride)):
        yield Order("reveal", (fold(SHIELD),))
    for other in rivals(table, ride):
        crew = aboard(table, other)
        for gun, target in ((gun, target) for gun in guns_of(table, agent) for target in (other.id, crew[0].id)):
            with suppress(Refused):
                attack, kind = shot_at(table, agent, gun, target), agent.weapon(gun.weapon)
                usual = kind.usual + max(1, attack.check.bonus + 3.5 - attack.aims[0].need)
                whole = attack.aims[0].whom == other.id
                share = (usual - other.make.armor) / other.body if whole else usual / sum(each.hp for each in crew)
                worth = float(attack.check.chance()) * min(1, share) / (1 + other.gap)
                ideas.append((-worth, Order("shoot", (target, fold(gun.weapon)))))
    yield from (order for worth, order in sorted(ideas) if worth < 0)
    if not guns_of(table, agent):
        yield Order("reveal", (PISTOL,))


_IDEAS: dict[str, Ideas] = {"road": _road, "drive": _driving, "shoot": _shooting}
_REACT = partial(react, REACTIONS)
careful = careful_bot(_IDEAS, _REACT)
STYLES_OF_PLAY = {PUSH: careful_bot(_IDEAS | {"drive": _always_pushing}, _REACT), COAST: without(PUSH, careful)}
