"""Making a noise at a place, and sending a watcher to look at one.

Any verb, gadget or trigger may call `make_noise`. With the house rule `guards_react` off, nobody answers it.
"""

from skirmish.engine.values import Id, Point
from skirmish.geometry.paths import Route
from skirmish.geometry.space import Grid
from skirmish.rules.mission.state import CORE, Figure, MissionTable, distance, space_of, whereabouts
from skirmish.rules.mission.vigil import (
    HOLD,
    Cause,
    Search,
    in_force,
    keep,
    leader_of,
    put_search,
    reacting,
    search_of,
    vigil_of,
)

FURTHEST = 25.0
"""Nobody leaves his round for a longer walk than this."""
LOOKS = 2
"""The turns that he spends searching or staring."""
SAME_PLACE = 1.75
UNEASE: dict[Cause, int] = {"noise": 1, "door": 2, "dark": 2, "prize": 3, "colleague": 3}
"""What each adds to the track. A second noise in one place counts double."""


def stand_by(table: MissionTable, at: Point) -> Point:
    """The nearest place to a point at which someone could stand."""
    space = space_of(table)
    if isinstance(space, Grid):
        return space.board.squares.nearest_stand(at)
    return space.board.footing.nearest_stand(at, 0)


def way_to(table: MissionTable, watcher: Figure, at: Point) -> Route | None:
    return space_of(table).route((watcher.at, stand_by(table, at)), table.setting.barred_doors(table, watcher))


def would_go(table: MissionTable, watcher: Figure, at: Point) -> bool:
    """Whether he would walk to a place to look at it, and not just turn his head."""
    vigilance = table.setting.vigilance
    if (
        vigilance is None
        or vigilance.holds(table, watcher)
        or (in_force(table, HOLD) and not vigilance.patrols(watcher))
    ):
        return False
    way = way_to(table, watcher, at)
    return way is not None and way.cost <= FURTHEST


def send_to_look(table: MissionTable, who: Id, at: Point, cause: Cause, subject: Id = "") -> Search | None:
    """He sets out with his next move. One of a pair leaves it to the one whom he follows."""
    if not (vigil_of(table) and reacting(table)):
        return None
    leader = table.pieces.get(leader_of(table, who))
    watcher = leader if leader and leader.status == "active" else table[who]
    earlier = search_of(table, watcher.id)
    home, outward = (earlier.home, earlier.outward) if earlier else (watcher.at, watcher.facing)
    search = Search(watcher.id, at, cause, "going", home, outward, LOOKS, subject)
    if not would_go(table, watcher, at):
        search = search._replace(stage="staring")
    put_search(table, watcher.id, search)
    return search


def intention(search: Search) -> str:
    """For the log, after what he has heard or seen."""
    return "He will go to look." if search.stage == "going" else "He will turn to look, but keeps his place."


def hearer_of(table: MissionTable, at: Point, carries: float) -> Figure | None:
    """Who would answer a noise: the nearest in earshot who is free to go, or else the nearest."""
    vigilance, space = table.setting.vigilance, space_of(table)
    watchers: list[Figure] = vigilance.watchers(table) if vigilance and vigilance.reacts else []
    hearers = [watcher for watcher in watchers if space.hears(watcher.at, at, carries)]
    hearers.sort(key=lambda watcher: distance(table, watcher.at, at))
    return next((watcher for watcher in hearers if would_go(table, watcher, at)), hearers[0] if hearers else None)


def was_noisy(table: MissionTable, at: Point) -> bool:
    """Whether a noise has been made at a place before."""
    vigil = vigil_of(table)
    return vigil is not None and any(distance(table, at, earlier) <= SAME_PLACE for earlier in vigil.noises)


def add_unease(table: MissionTable, amount: int) -> None:
    vigil, vigilance = vigil_of(table), table.setting.vigilance
    if vigil and vigilance and vigilance.rise:
        keep(table, vigil._replace(unease=min(vigil.unease + amount, vigilance.rise * len(vigilance.steps))))


def make_noise(table: MissionTable, at: Point, carries: float) -> None:
    """A noise that is no cause for the Alarm, and is heard through walls by those within `carries` of it."""
    vigil = vigil_of(table)
    if vigil is None:
        return
    again = was_noisy(table, at)
    if not again:
        keep(table, vigil._replace(noises=(*vigil.noises, at)))
    hearer = hearer_of(table, at, carries)
    if hearer and (search := send_to_look(table, hearer.id, at, "noise")):
        add_unease(table, UNEASE["noise"] * (2 if again else 1))
        table.note(search.who, f"{table[search.who].name} hears something{whereabouts(table, at)}", intention(search))


noise = CORE.add("noise")(make_noise)
