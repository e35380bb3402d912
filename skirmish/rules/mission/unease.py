"""The vigil as each turn begins: Unease rises and takes effect, Guards pair up, and open doors are shut.

All that one watcher does to another happens here, so that within a turn their moves stay independent, as previews need.
"""

from itertools import combinations

from skirmish.engine.events import Told
from skirmish.engine.values import Id
from skirmish.geometry.plane import point_along
from skirmish.rules.mission.darkness import dark_zones
from skirmish.rules.mission.doors import set_door
from skirmish.rules.mission.fog import observe
from skirmish.rules.mission.noises import FURTHEST, add_unease, way_to
from skirmish.rules.mission.state import CORE, NOWHERE, MissionTable, distance, doorway_blocked, standing, things
from skirmish.rules.mission.vigil import (
    ALARM,
    HOLD,
    LENGTHEN,
    PAIR,
    TURN,
    Post,
    Search,
    Vigil,
    Vigilance,
    in_force,
    keep,
    lurk_of,
    vigil_of,
)

ARMS_LENGTH = 2.5
"""From so near, someone who has come to look at a door shuts it."""

STEP_WORDS = {
    LENGTHEN: ("Patrols lengthen", "Each goes up to 4″ further at both ends."),
    TURN: ("Sentries turn", "Each looks left, ahead, right and ahead, a turn at a time."),
    PAIR: ("Guards pair up", "Patrols join in twos, and the second watches the first’s back."),
    HOLD: ("Posts hold", "Only patrols go to look. Anyone else just turns his head."),
    ALARM: ("The Alarm", "They have seen enough."),
}


def keep_vigil(table: MissionTable) -> None:
    """As a turn begins."""
    vigil, vigilance = vigil_of(table), table.setting.vigilance
    if vigilance is None:
        return
    if vigil is None:
        keep(table, _as_things_stand(table))
    elif not vigilance.is_calm(table):
        keep(table, vigil._replace(searches=(), pairs=(), lurks=(), noisy=()))
    else:
        keep(table, _tidied(table, vigilance, vigil))
        add_unease(table, 1)
        _take_effect(table, vigilance)
        _pair_up(table, vigilance)
        _shut_doors(table)


def _as_things_stand(table: MissionTable) -> Vigil:
    defenders = (figure for figure in table.pieces.values() if figure.side == table.setting.sides[1])
    return Vigil(
        posts=tuple(Post(figure.id, figure.at, figure.facing) for figure in defenders),
        prizes=tuple((item.id, item.at) for item in things(table, "item") if not item.holder),
        shut=table.ledger.doors.shut,
        dark=dark_zones(table),
    )


def _tidied(table: MissionTable, vigilance: Vigilance, vigil: Vigil) -> Vigil:
    """Without what is over. A Guard who has lost his partner goes back to his own round."""
    able, board = {figure.id for figure in standing(table)}, table.setting.board
    searches = [search for search in vigil.searches if search.who in able]
    for follower, leader in vigil.pairs:
        duty = getattr(table.pieces.get(follower), "duty", None)
        if follower in able and leader not in able and duty and duty.patrol:
            home, outward = point_along(duty.patrol, duty.along)
            searches.append(Search(follower, home, "colleague", "returning", home, outward))
    shut = {("door", door.id) for number, door in enumerate(board.plan.doors) if table.ledger.doors.shut >> number & 1}
    return vigil._replace(
        noticed=tuple(sign for sign in vigil.noticed if sign not in shut),
        searches=tuple(sorted(searches)),
        pairs=tuple(pair for pair in vigil.pairs if able.issuperset(pair)),
        lurks=tuple(lurk for lurk in vigil.lurks if lurk.who in able and lurk_of(table, table[lurk.who]) == lurk),
        noisy=(),
    )


def _take_effect(table: MissionTable, vigilance: Vigilance) -> None:
    vigil = vigil_of(table)
    if vigil is None or not vigilance.rise:
        return
    level = vigil.unease // vigilance.rise
    keep(table, vigil._replace(level=level))
    for step in vigilance.steps[vigil.level : level]:
        name, means = STEP_WORDS[step]
        if step == ALARM:
            place = vigil.searches[0].at if vigil.searches else next((post.at for post in vigil.posts), NOWHERE)
            table.setting.set_off_alarm(table, "", place)
        else:
            table.emit(Told(text=f"Unease rises. {name}.", detail=means))


def _pair_up(table: MissionTable, vigilance: Vigilance) -> None:
    """The two nearest patrols first. Whoever moves earlier leads."""
    vigil = vigil_of(table)
    if vigil is None or not in_force(table, PAIR):
        return
    busy = {*(who for pair in vigil.pairs for who in pair), *(search.who for search in vigil.searches)}
    free = [watcher for watcher in vigilance.watchers(table) if vigilance.patrols(watcher) and watcher.id not in busy]
    pairs = list(vigil.pairs)
    for leader, follower in sorted(combinations(free, 2), key=lambda two: distance(table, two[0].at, two[1].at)):
        if busy.isdisjoint((leader.id, follower.id)) and distance(table, leader.at, follower.at) <= FURTHEST:
            way = way_to(table, follower, leader.at)
            if way and way.cost <= FURTHEST:
                busy |= {leader.id, follower.id}
                pairs.append((follower.id, leader.id))
    keep(table, vigil._replace(pairs=tuple(pairs)))


def _shut_doors(table: MissionTable) -> None:
    vigil = vigil_of(table)
    for search in vigil.searches if vigil else ():
        door = table.setting.board.door_index.get(search.subject) if search.cause == "door" else None
        at_it = search.stage != "going" and distance(table, table[search.who].at, search.at) <= ARMS_LENGTH
        if door is not None and at_it and table.ledger.doors.state(door) == "open":
            table.then(put_right(search.who, door))


@CORE.add("put_right")
def put_right(table: MissionTable, who: Id, door: int) -> None:
    """It is a step of its own, so that under fog it is told only to those who see it."""
    if not (table.setting.is_broken(table, door) or doorway_blocked(table, door, (f.at for f in standing(table)))):
        set_door(table, door, "closed", who, f"{table[who].name} shuts the {table.setting.board.plan.doors[door].name}")
        observe(table)
