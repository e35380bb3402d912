"""The Agents make for the next objective, by the quietest way before the Alarm and the safest after it.

The Antagonists fight what they see, follow what they know, and guard what matters.
"""

from collections.abc import Hashable, Iterator
from contextlib import suppress
from functools import partial
from math import dist
from typing import Any, Literal, NamedTuple

from skirmish.ai import keys
from skirmish.ai.battles import advancing
from skirmish.ai.caching import kept
from skirmish.ai.choosing import always, bots_with, careful_bot
from skirmish.ai.cones import gaze, watched
from skirmish.ai.goals import Errand, Goals, carriers, leads_of
from skirmish.ai.jams import closing_in, doors_first, going_round, held_door, jam_on, stays
from skirmish.engine.questions import PASS, Choose, Order
from skirmish.engine.values import Path, Point, Refused
from skirmish.geometry.lattice import Lattice, lattice_of
from skirmish.geometry.plane import BASE, SLACK, between, samples
from skirmish.geometry.segments import Floats
from skirmish.rules.mission.file import Objective
from skirmish.rules.mission.fog import in_sight, lookout
from skirmish.rules.mission.patrols import Duty
from skirmish.rules.mission.ruses import hides, peeks
from skirmish.rules.mission.state import active, foes, sees, standing, thing_named, touching
from skirmish.rules.mission.varying import objectives_of
from skirmish.rules.system import Bot
from .. import book
from ..book import AGENTS, ANTAGONISTS, CIVILIANS
from ..combat import aim, folded, guns, melee_modifiers, ranges
from ..guards import cone_of, witnesses
from ..state import Figure, Setting, Spy, SpyWorld, hostile, lookouts
from ..verbs.shooting import caught_by
from . import spots
from .planning import IDEAS, LOCK, Hazards, Heading, getaway_car, hazards, mission, quiet_moves
from .spots import chance_of, moves_to_best

FEAR = 45.0  # Inches of progress that a certain Alarm is worth, for each turn there is to spare.
MOST_SPARE = 4  # The most spare turns that count, or he would never start.
BOLD = 1  # The spare turns that count when he is being bold.
PACE = 18.0  # Inches a turn when he is pressed.
WAY_OUT = 4  # The turns to keep in hand for leaving.
FOLLOWING = 6.0  # How much more an Agent fears the Alarm when he has no job of his own.
CHARGES = 2  # The nearest enemies whom he thinks of charging in a battle. Each costs a route.
KEEPERS = 2  # So many Antagonists stay by the objective, or make for the exit once it is lost.


class Style(NamedTuple):
    """A way of playing the Agents. All but `CAREFUL` are crude on purpose, to show up a scenario that they can win.

    `patience` scales the fear of the Alarm; with none, nothing is avoided.
    `throw_at` is the least harm worth a grenade.
    """

    patience: float = 1.0
    shoots: Literal["never", "carefully", "always"] = "carefully"
    throw_at: float = 1.9


CAREFUL = Style()
STYLES = {
    "sprint": Style(patience=0, shoots="never", throw_at=float("inf")),
    "shoot": Style(patience=0, shoots="always", throw_at=float("inf")),
    "grenade": Style(patience=0, shoots="always", throw_at=-1.0),
    "wait": Style(patience=1000, shoots="never", throw_at=float("inf")),
}


def is_bold(key: int) -> bool:
    """Some risks never go away, so every few turns an Agent is bolder, and takes the least of them."""
    return key % 3 == 0


def brawl_edge(attacker: Figure, defender: Figure) -> int:
    return sum([m.amount for m in melee_modifiers(attacker)]) - sum([m.amount for m in melee_modifiers(defender)])


def agent_move(table: Spy, figure: Figure, key: int, style: Style) -> Iterator[Order]:
    lattice = lattice_of(table.setting.board)
    goal, heading, leads = mission(table, lattice, figure, wary=style.patience > 0)
    to_go = heading.ways(lattice).costs
    left, quiet = to_go[lattice.entry(figure.at)[0]], bool(style.patience) and not table.ledger.alarm
    yield from peeks(table, figure) if quiet else ()
    if goal and goal.kind == "escape" and figure.riding:
        yield from _drive_off(table, figure, goal)
    if goal and (car := getaway_car(table, figure, goal)) and (left < 3 or not quiet):
        yield Order("board", (car.id,))
    near = hazards(table, lattice, figure) if quiet else Hazards((), (), (), ())
    here = lattice.entry(figure.at)[0]
    about_to_be_seen = any(chance == 1 and watched(lattice, looking)[here] for looking, chance in near.later)
    if goal and goal.kind == "use" and left < 5 and not about_to_be_seen:
        yield Order("use", (goal.target,))
    if not quiet or (leads and not about_to_be_seen):
        yield from _locks(table, lattice, figure, to_go)
        if goal and goal.id == keys.FOR_A_KEY and left < 5:
            yield Order("charge" if goal.kind == "defeat" else goal.kind, (goal.target,))
        if goal and goal.kind in ("take", "use", "escort", keys.SEARCH) and left < (3 if quiet else 5):
            yield Order("approach", (goal.target, "shut"))
    for foe in foes(table, figure):
        if dist(figure.at, foe.at) <= book.RUN:
            sought = goal is None or goal.target == foe.id
            fights = touching(table, figure.at, foe.at) or (sought and (left < 5 or not guns(figure)))
            if fights and (brawl_edge(figure, foe) >= 2 or not guns(figure)):
                yield Order("charge", (foe.id,))
    yield from _past_a_blocker(table, lattice, figure, heading, leads=leads)
    if quiet:
        needed = min(left, 90) / PACE + (1 if goal and goal.kind == "escape" else WAY_OUT)
        spare = max(0.1, round(table.setting.turn_limit - table.turn - needed))
        nerve = BOLD if is_bold(key) else MOST_SPARE
        fear = FEAR * style.patience * min(spare, nerve) * (1 if leads else FOLLOWING)
        taken = tuple(
            f.at for f in standing(table) if f.id != figure.id and dist(f.at, figure.at) < book.RUN and not f.duty
        )
        for order in quiet_moves(lattice, figure.at, near, heading, fear, taken):
            yield from hides(table, figure) if order.verb == PASS else ()
            yield order
    elif style.patience:
        yield from moves_to_best(table, lattice, figure, spots.under_fire(table, lattice, figure, to_go))
    else:
        far = book.RUN if style.shoots == "never" else book.WALK
        yield from moves_to_best(table, lattice, figure, spots.headlong(lattice, figure.at, heading.locked, far, to_go))


@kept(2048)
def _way(lattice: Lattice, heading: Heading, start: Point) -> Path:
    return heading.ways(lattice).path(start)


def _past_a_blocker(table: Spy, lattice: Lattice, figure: Figure, heading: Heading, *, leads: bool) -> Iterator[Order]:
    """Before the Alarm he goes round anyone who will never step aside. Failing that, or after it, he fights."""
    if not leads:
        return
    alarm = table.ledger.alarm
    others = [f for f in standing(table) if f.side != figure.side and (alarm or stays(f))]
    way = _way(lattice, heading, figure.at)
    if not (jam := jam_on(table, figure, way, others)):
        return
    foe, armed = hostile(figure, jam.blocker), bool(guns(figure))
    if not (alarm and foe and armed):
        yield from going_round(table, figure, jam, book.RUN)
    if foe and not (alarm and armed and sees(table, figure.at, jam.blocker.at)):
        if not (alarm and armed):
            yield Order("charge", (jam.blocker.id,))
        yield from closing_in(table, figure, jam, book.WALK if alarm else book.RUN)


def _drive_off(table: Spy, figure: Figure, goal: Objective) -> Iterator[Order]:
    """Drive for the exit once everyone near enough is aboard. If it cannot be done, he gets out and walks."""
    car, exits = thing_named(table, figure.riding, "vehicle"), table.setting.board.stands_in(goal.target)
    coming = [f for f in active(table, AGENTS) if not f.riding and dist(f.at, car.at) < book.RUN]
    if car.done or (coming and table.turn < table.setting.turn_limit - 1 and figure.brawn > 2):
        yield Order(PASS)
    yield from (Order("drive", points=(p,)) for p in exits[:IDEAS])
    yield from (Order("drive", points=(between(car.at, p, 0.7),)) for p in exits[:1])


def _locks(table: Spy, lattice: Lattice, figure: Figure, to_go: Floats) -> Iterator[Order]:
    """Pick a lock that he touches, if the way on lies through it."""
    board, locked = table.setting.board, table.ledger.doors.locked
    for door in board.doors_touched(figure.at):
        beside = lattice.within(board.plan.doors[door].at, 1.0)
        if locked >> door & 1 and to_go[beside].min() < to_go[lattice.entry(figure.at)[0]] - LOCK / 2:
            yield from (Order(verb, (board.plan.doors[door].id,)) for verb in ("open", "pick"))


def antagonist_move(table: Spy, figure: Figure, key: int) -> Iterator[Order]:
    lattice = lattice_of(table.setting.board)
    # Even with the whole table in view, defenders act only on what their own figures can see.
    is_seen = lookout(table, active(table, ANTAGONISTS))
    theirs = [f for f in table.pieces.values() if f.side == AGENTS]
    spotted = [f for f in theirs if f.standing and is_seen(f.at)]
    prize, lost = _prize(table)
    for sleeper in theirs:
        if sleeper.status == "unconscious" and not spotted and is_seen(sleeper.at):
            yield Order("finish", (sleeper.id,))
            yield Order("approach", (sleeper.id,))
    if figure.holds and not lost and not in_sight(table, spotted, figure.at):
        return
    here = lattice.entry(figure.at)[0]
    near = [foe for foe in spotted if dist(foe.at, lattice.point(here)) < book.RUN + 2]
    for foe in sorted(near, key=lambda foe: dist(foe.at, figure.at)):
        would_brawl = not guns(figure) or brawl_edge(figure, foe) >= 1
        if would_brawl and lattice.reaches(foe.at, here, 0, book.RUN + 1):
            yield Order("charge", (foe.id,))

    keeping = prize and _is_keeper(table, lattice, figure, prize) and not in_sight(table, spotted, figure.at)
    if spotted and not keeping:
        yield from moves_to_best(table, lattice, figure, spots.firing_positions(table, lattice, figure, spotted))
    places = leads_of(table, ANTAGONISTS) + [p for p in (table.ledger.trouble,) if p]
    # With a foe in view he walks, so that he can still shoot straight.
    far = book.WALK if spotted or not places else book.RUN
    if prize and (keeping or (lost and not places)):
        ranked = spots.keeping(lattice, figure.at, far, prize, table.ledger.doors.shut)
    elif places:
        place = lattice.nearest(figure.at, places)
        near = [agent for agent in theirs if agent.status == "active" and dist(agent.at, figure.at) < book.WALK]
        if near and not in_sight(table, spotted, figure.at):
            yield from held_door(table, figure, place, near, book.WALK)
        ranked = spots.nearing(lattice, figure.at, far, place)
    else:
        ranked = spots.nearing(lattice, figure.at, far, lattice.point(key % lattice.spots))
    yield from moves_to_best(table, lattice, figure, ranked)


class BattleGoals(Goals[Spy, Figure]):
    move = book.WALK
    shooting = Errand(near=3, urge=0.02)  # A gun does its work from afar, so cover comes first.

    def hunt(self, at: Point) -> Errand:
        return (self.shooting if guns(self.figure) else self.hunting).to(self.beside(at))


def battle_move(table: Spy, figure: Figure, key: int) -> Iterator[Order]:
    """With a foe in view he walks, so that he can still shoot straight, unless he has somewhere to be."""
    errand = BattleGoals(table, figure).errand()
    near = sorted(foes(table, figure), key=lambda foe: dist(foe.at, figure.at))
    is_busy = errand.vital or figure.id in carriers(table)
    for foe in near[:CHARGES] if not is_busy else ():
        would_brawl = not guns(figure) or brawl_edge(figure, foe) >= 2
        keeps_his_ground = errand.zone and errand.zone not in table.setting.board.zones_at(foe.at) and guns(figure)
        if would_brawl and not keeps_his_ground and dist(foe.at, figure.at) <= book.RUN + 1:
            yield Order("charge", (foe.id,))
    yield from (Order("approach", order.words) for order in errand.orders if order.verb == "take")
    yield from errand.orders
    is_hurried = is_busy or errand.orders or not guns(figure) or not any(sees(table, figure.at, f.at) for f in near)
    far = book.RUN if is_hurried and errand.near < 2 else book.WALK
    for order in advancing(table, figure, errand, far, spots.threat, key):
        # If he had wanted a melee he would have charged.
        if not any(dist(foe.at, at) < spots.BESIDE_A_FOE for at in order.points for foe in near):
            yield order


def _prize(table: Spy) -> tuple[Point | None, bool]:
    """Where the Agents must go next, and whether that is now their way out."""
    places = {thing.id: thing.at for thing in table.ledger.things if not thing.holder}
    for goal in objectives_of(table):
        if goal.side != AGENTS or goal.optional or goal.id in table.ledger.met:
            continue
        if goal.target in places:
            return places[goal.target], False
        if goal.kind in ("reach", "escape"):
            return next(iter(table.setting.board.stands_in(goal.target)), None), goal.kind == "escape"
        if goal.target in table.pieces and table[goal.target].side != AGENTS:
            return table[goal.target].at, False
    return None, False


def _is_keeper(table: Spy, lattice: Lattice, figure: Figure, prize: Point) -> bool:
    """Whether he is one of the nearest few. Of equals, the earlier counts as the nearer."""
    ours, walks = active(table, ANTAGONISTS), lattice.walk(prize)
    wanted, his, earlier = min(KEEPERS, len(ours) // 2), walks.item(lattice.entry(figure.at)[0]), True
    for other in ours:
        earlier = earlier and other.id != figure.id
        theirs = walks.item(lattice.entry(other.at)[0])
        if theirs < his or (theirs == his and earlier):
            wanted -= 1
        if wanted <= 0:
            return False
    return True


def attacks(table: Spy, figure: Figure, key: int, style: Style) -> Iterator[Order]:
    sneaking = not table.ledger.alarm and style.shoots == "carefully"
    if figure.grenades and not sneaking:
        yield from _throws(table, figure, style.throw_at if figure.side == AGENTS and not table.setting.battle else 0.9)
    if "monologue" in figure.abilities:
        yield Order("monologue")
    aimed_at = [step.args[1] for _, step in table.ledger.declared if step.name == "fire"]
    carried = [gun for gun in guns(figure) if style.shoots != "never" and (figure.weapon(gun).silenced or not sneaking)]
    enemies, shots = foes(table, figure) if carried else [], []
    for gun in carried:
        reach = ranges(figure, gun)[-1] + 1.01
        in_range = [foe for foe in enemies if dist(figure.at, foe.at) <= reach and sees(table, figure.at, foe.at)]
        if len(in_range) == len(carried) == 1 and not sneaking and table.setting.rules.premeasure:
            yield Order("shoot", (in_range[0].id, folded(gun)))  # There is nothing to weigh it against.
            return
        for target in in_range:
            if sneaking and (target.id in aimed_at or not _must_be_silenced(table, figure, target)):
                continue
            with suppress(Refused):
                chance = chance_of(aim(table, figure, target.id, gun).need, figure.cool)
                if chance > 0.8 or not sneaking or target.id in dict(table.ledger.finders):
                    # Even a hopeless shot puts its target under fire, so it is still worth taking.
                    worth = (chance + 0.01) * _worth(table, target, aimed_at.count(target.id))
                    shots.append((-worth, target.id, folded(gun)))
    yield from (Order("shoot", (target, gun)) for _, target, gun in sorted(shots))


def _worth(table: Spy, target: Figure, shots_coming: int) -> float:
    """Of a hit on him. It is more if it might finish him, and little if friends' shots may do that already."""
    threat = 1.5 if any(target.weapon(gun).kind != "pistol" for gun in guns(target)) else 1.0
    if target.id in carriers(table):
        threat += 1
    sought = ("defeat", "escort") if table.setting.battle else ("defeat",)
    if any(goal.kind in sought and goal.target == target.id for goal in table.setting.objectives):
        threat += 3
    return threat * (0.2 if shots_coming >= target.hits_left else 0.5 + 0.5 / (target.hits_left - shots_coming))


def _must_be_silenced(table: Spy, agent: Figure, target: Figure) -> bool:
    """Before the Alarm, a shot is worth its risk only against a lone Goon who is likelier still to raise it."""
    if target.rank != "goon" or witnesses(table, target.at, but=[target.id]):
        return False
    if target.id in dict(table.ledger.finders):
        return True
    if target.keys and (goal := mission(table, lattice_of(table.setting.board), agent, wary=True).goal):
        return (goal.id, goal.target) == (keys.FOR_A_KEY, target.id)
    guards = [other.duty for other in lookouts(table) if other.duty and other.id != target.id]
    if any(sees(table, p, target.at) for duty in guards for p in _rounds(duty)):
        return False
    lattice, cone = lattice_of(table.setting.board), cone_of(table.setting, target)
    heading = mission(table, lattice, agent, wary=True).heading
    way = heading.ways(lattice).spots(agent.at)
    if target.duty is None:
        looking = cone and gaze(lattice, target.at, target.facing, cone, table.ledger.doors.shut)
        to_go, board = heading.ways(lattice).costs, table.setting.board
        locks = [lattice.within(door.at, 1.0) for n, door in enumerate(board.plan.doors) if heading.locked >> n & 1]
        wanted = way + [node for near in locks if to_go[near].min() < to_go[way[0]] for node in near.tolist()]
        return bool(looking and watched(lattice, looking)[wanted].any())
    # A Guard who is merely passed can be timed. One whose beat is never out of earshot of the way cannot.
    beat = _rounds(target.duty)
    return sum(bool(lattice.apart(p)[way].min() < book.HEARING) for p in beat) > 0.7 * len(beat)


def _rounds(duty: Duty) -> Path:
    """Places that a Guard will be at, sooner or later."""
    return samples(duty.patrol or (duty.post,), 2.5)


def _throws(table: Spy, figure: Figure, least_harm: float) -> Iterator[Order]:
    near = (foe.at for foe in foes(table, figure) if dist(foe.at, figure.at) < 2 * book.THROW)
    places = [at for at in near if figure.side == AGENTS or table.setting.battle or sees(table, figure.at, at)]
    if len(places) < least_harm:
        return
    points = [
        between(figure.at, at, min(1.0, (book.THROW + BASE - 0.01) / dist(figure.at, at)))
        for at in sorted(places, key=lambda at: dist(figure.at, at))[:3]
    ]
    # Tracing a blast is slow, so first he counts those who would be caught if there were no walls.
    others = [f.at for f in table.pieces.values() if f.side != figure.side and f.status == "active"]
    widest = max(map(table.setting.blast_radius, figure.grenades)) + BASE + SLACK
    points = [p for p in points if sum([dist(at, p) <= widest for at in others]) >= least_harm]
    throws = [(_harm(table, figure, kind, p), kind, p) for kind in dict.fromkeys(figure.grenades) for p in points]
    for harm, kind, point in sorted(throws, reverse=True):
        if harm >= least_harm:
            yield Order("throw", (kind,), (point,))


def _harm(table: Spy, thrower: Figure, kind: str, at: Point) -> float:
    harm = 0.0
    for victim in caught_by(table, kind, at):
        if victim.side == CIVILIANS or victim.rank == "civilian":
            harm -= 99 if kind == "frag" else 0  # A civilian's death may lose the game.
        elif victim.side == thrower.side:
            harm -= 0.8 if kind == "frag" and victim.brawn > 2 else 5
        elif victim.status == "active":
            harm += 1
    return harm


def looting(table: Spy, figure: Figure, key: int) -> Iterator[Order]:
    yield Order("loot", ("grenades",))
    if all(figure.weapon(gun).kind == "pistol" for gun in guns(figure)):
        spare = [folded(weapon) for weapon in figure.weapons if not figure.weapon(weapon).silenced]
        for better in ("smg", "rifle"):
            yield Order("loot", (better,))
            yield from (Order("loot", (better, weapon)) for weapon in spare)


def bot_of(style: Style) -> Bot:
    def moves(table: Spy, figure: Figure, key: int) -> Iterator[Order]:
        if table.setting.battle:
            return battle_move(table, figure, key)
        return agent_move(table, figure, key, style) if figure.side == AGENTS else antagonist_move(table, figure, key)

    shots = partial(attacks, style=style)
    decide = careful_bot({"move": doors_first(moves), "shoot": shots, "loot": looting, "camera": always("suggested")})

    def remembering(setting: Setting, view: SpyWorld, question: Choose[Any], key: int) -> Order:
        if view.ledger.alarm or question.seat != AGENTS:
            return decide(setting, view, question, key)
        # Few dice are rolled before the Alarm, so the games of a batch keep coming to the same positions.
        position = (question.figure, question.key, view.turn, view.ledger, *view.pieces.values())
        chosen = _chosen_in(setting, position, style, is_bold(key))
        if not chosen or not question.allows(chosen[0]):
            chosen[:] = [decide(setting, view, question, key)]
        return chosen[0]

    return remembering


@kept(16_000)
def _chosen_in(setting: Setting, position: Hashable, style: Style, bold: bool) -> list[Order]:
    """Where the Agents' answer in a position is kept. It is empty until they have met it."""
    return []


BOTS = bots_with(bot_of(CAREFUL), {AGENTS: {name: bot_of(style) for name, style in STYLES.items()}})
