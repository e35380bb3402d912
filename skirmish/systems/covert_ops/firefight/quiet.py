"""Before the Alarm: rounds, being noticed, the search at a checkpoint, and what gives an attack away.

The manual has the Thief check that conceals a gun, the contest of Thief against LOG, and a silencer. The rest is ours.
"""

from collections.abc import Iterator
from fractions import Fraction

from skirmish.engine.events import Moved
from skirmish.engine.questions import Rule, roll
from skirmish.engine.rolls import Modifier
from skirmish.engine.scene import Cone
from skirmish.engine.values import Id, Path, Point, counted
from skirmish.engine.world import Step
from skirmish.geometry.plane import bearing
from skirmish.rules import homemade
from skirmish.rules.dice import when
from skirmish.rules.mission import triggers
from skirmish.rules.mission.circuits import Circuit, next_leg
from skirmish.rules.mission.darkness import dark_squares
from skirmish.rules.mission.fog import observe
from skirmish.rules.mission.gadget_verbs import put_to_sleep
from skirmish.rules.mission.gadgets import is_blinded, is_fooled
from skirmish.rules.mission.reacting import react, reaction_of
from skirmish.rules.mission.signs import look_for_signs
from skirmish.rules.mission.squares import pass_doors
from skirmish.rules.mission.state import DOWN, active, distance, sees, whereabouts
from skirmish.rules.mission.vigil import Vigilance
from skirmish.rules.mission.watching import squares_watched
from ..checks import Check, attempt, check_of
from ..people import Person, change
from .book import CLOSE, EXPOSED, FURTHER_WEAPON, HINDERED, SILENCED
from .file import AGENTS, OPPOSITION
from .state import STEPS, Fight

SNEAK, CONCEAL = "sneak", "conceal"
"""The kinds of check by which an agent keeps his secret."""


def raise_alarm(table: Fight, cause: str, who: Id, at: Point, detail: str) -> None:
    """Everyone has his gun out from then on."""
    if triggers.raise_alarm(table, cause, who, at, detail):
        for person in table.pieces.values():
            change(table, person.id, concealed=False, startled=False, looked_at=(), searched=())


def is_unaware(table: Fight, person: Person) -> bool:
    return not table.ledger.alarm and person.side == OPPOSITION and not person.startled


def watchers(table: Fight) -> list[Person]:
    guards = [] if table.ledger.alarm else active(table, OPPOSITION)
    return [guard for guard in guards if not guard.stunned and not guard.swayed]


def cone_of(table: Fight) -> Cone:
    return Cone(table.setting.rules.guard_sight, table.setting.rules.guard_arc, "watch")


def watched(table: Fight, guard: Person) -> frozenset[Point]:
    if is_blinded(table, guard.id):
        return frozenset()
    return squares_watched(table.setting.board, guard.at, guard.facing, cone_of(table), table.ledger.doors.shut)


class CovertVigilance(Vigilance):
    def watchers(self, table: Fight) -> list[Person]:
        return [guard for guard in watchers(table) if not guard.startled]

    def cone(self, table: Fight, watcher: Person) -> Cone | None:
        return cone_of(table)

    def holds(self, table: Fight, watcher: Person) -> bool:
        return watcher.id in table.setting.posts or watcher.id in table.setting.checkpoints

    def patrols(self, watcher: Person) -> bool:
        return bool(watcher.beat and watcher.beat.corners[1:])


# Being noticed.


def blends_in(table: Fight, person: Person, at: Point) -> bool:
    """Whether he passes for a member of the public there."""
    return at in table.setting.public and not person.working and not shows_arms(person)


def look_checks(table: Fight, guard: Person, person: Person, at: Point) -> tuple[Check, Check]:
    """The guard's and the agent's. The guard notices only if he wins the contest."""
    bare = not any(table.setting.board.sight.cover(guard.at, at, table.ledger.doors.shut) or ())
    near, dark = distance(table, guard.at, at) <= CLOSE, at in dark_squares(table)
    looking: tuple[Modifier, ...] = (
        when(bare, "In the open", EXPOSED),
        when(near, "Close by", EXPOSED),
        when(dark, "Darkness", HINDERED),
    )
    hiding: tuple[Modifier, ...] = (when(bare, "In the open", -EXPOSED), when(person.ran, "Running", HINDERED))
    looking += homemade.helping(guard, homemade.WATCHING)
    hiding += homemade.helping(person, homemade.SNEAKING)
    glance, words = ("sees nothing", "looks twice"), (f"is spotted by {guard.name}", f"slips past {guard.name}")
    return (
        check_of(guard, "log", "keeps watch", glance, *looking, kind="watch", against=person.id),
        check_of(person, "thief", f"keeps out of {guard.name}’s sight", words, *hiding, kind=SNEAK, against=guard.id),
    )


def chance_noticed(table: Fight, guard: Person, person: Person, at: Point) -> Fraction:
    looks, hides = look_checks(table, guard, person, at)
    return looks.chance(bool) * (1 - hides.chance(bool))


def notices(table: Fight, person: Person, path: Path, *, blatant: bool = False) -> list[Step]:
    """A step for each guard who would look at a move, or search him on it. Nothing `blatant` passes for innocent."""
    found = []
    for guard in watchers(table) if person.side == AGENTS else ():
        if is_blinded(table, guard.id) or (not blatant and is_fooled(table, guard.at, person.id, ((path, 0),))):
            continue
        if person.id not in guard.searched and (stop := _stopped_at(table, guard, path)):
            found.append(search(guard.id, person.id, stop))
        cone = watched(table, guard) if person.id not in guard.looked_at else frozenset()
        if seen := [at for at in path if at in cone and (blatant or not blends_in(table, person, at))]:
            plainest = max(seen, key=lambda at: look_checks(table, guard, person, at)[0].target)
            found.append(notice(guard.id, person.id, plainest))
    return found


@STEPS.add("notice")
def notice(table: Fight, who: Id, whom: Id, at: Point) -> Rule[None]:
    """Each guard has one look at each agent in a turn. The agent rolls only if there is something to beat."""
    guard, person = table[who], table[whom]
    if table.ledger.alarm or whom in guard.looked_at:
        return
    change(table, who, looked_at=(*guard.looked_at, whom))
    looks, hides = look_checks(table, guard, person, at)
    if (yield from roll(looks)) and not (yield from attempt(table, hides)):
        raise_alarm(table, "Seen", who, at, f"{guard.name} sees {person.name}{whereabouts(table, at)}.")


# Concealed weapons, and the search for them.


def weapons_of(person: Person) -> list[str]:
    return [*dict(person.guns), *filter(None, [person.hand_weapon]), *person.grenades]


def too_long(person: Person) -> str:
    """A gun of his that no coat will hide, if he has one."""
    return next((gun for gun, _ in person.guns if person.gun(gun).conceal is None), "")


def shows_arms(person: Person) -> bool:
    return bool(weapons_of(person)) and not person.concealed


def conceal_check(person: Person, guard: Person) -> Check:
    """His bulkiest gun counts."""
    guns = [Modifier(gun, person.gun(gun).conceal or 0) for gun, _ in person.guns]
    others = len(weapons_of(person)) - 1
    parts = (
        *sorted(guns, key=lambda gun: gun.amount)[:1],
        Modifier(counted(others, "more weapon"), FURTHER_WEAPON * others),
    )
    words = (f"cannot hide his weapons from {guard.name}", f"passes {guard.name}’s search")
    return check_of(person, "thief", f"is searched by {guard.name}", words, *parts, kind=CONCEAL, against=guard.id)


def chance_found(person: Person, guard: Person) -> Fraction:
    if not weapons_of(person):
        return Fraction(0)
    return 1 - conceal_check(person, guard).chance(bool) if person.concealed else Fraction(1)


def checkpoint_of(table: Fight, guard: Person) -> frozenset[Point]:
    return table.setting.checkpoints.get(guard.id, frozenset())


def _stopped_at(table: Fight, guard: Person, path: Path) -> Point | None:
    """He stops whoever sets foot in his checkpoint within his sight, whichever way he faces."""
    squares = checkpoint_of(table, guard)
    return next((at for at in path if at in squares and sees(table, guard.at, at)), None)


@STEPS.add("frisk")
def search(table: Fight, who: Id, whom: Id, at: Point) -> Rule[None]:
    guard, person = table[who], table[whom]
    if table.ledger.alarm or whom in guard.searched:
        return
    change(table, who, searched=(*guard.searched, whom))
    if not weapons_of(person):
        table.note(who, f"{guard.name} searches {person.name}, and waves him through")
    elif not person.concealed or not (yield from attempt(table, conceal_check(person, guard))):
        raise_alarm(table, "Searched", who, at, f"{guard.name} finds {person.name}’s {weapons_of(person)[0]}.")


# Attacks.


def is_silenced(person: Person, gun: str) -> bool:
    return person.silencer and person.gun(gun).takes_a_silencer


def bang(table: Fight, who: Id, cause: str, at: Point) -> None:
    raise_alarm(table, cause, who, at, "Everybody has heard it.")


def given_away(table: Fight, person: Person, target: Person, gun: str = "") -> list[Step]:
    """What follows a blow, a threat or the shot of a `gun`, once it has done its work."""
    return [] if table.ledger.alarm else [aftermath(person.id, target.id, gun)]


@STEPS.add("aftermath")
def aftermath(table: Fight, who: Id, whom: Id, gun: str) -> None:
    person, target = table[who], table[whom]
    if gun and not is_silenced(person, gun):
        bang(table, who, "Gunfire", person.at)
    others = [guard for guard in watchers(table) if guard.id != whom]
    for guard in others:
        if not watched(table, guard).isdisjoint((person.at, target.at)):
            raise_alarm(table, "A witness", guard.id, target.at, f"{guard.name} sees {person.name} attack.")
    startle(table, whom, person.at)
    if gun and not table.ledger.alarm:
        table.then(*(listen(guard.id, person.at) for guard in in_earshot(table, others, person.at)))


@STEPS.add("fall_asleep")
def fall_asleep(table: Fight, who: Id, whom: Id) -> None:
    put_to_sleep(table, who, whom)
    table.then(*given_away(table, table[who], table[whom]))


def startle(table: Fight, who: Id, at: Point) -> None:
    """One who is still able to will shout as his go comes."""
    if any(guard.id == who and not guard.startled for guard in watchers(table)):
        guard = change(table, who, startled=True, facing=bearing(table[who].at, at))
        table.note(who, f"{guard.name} is about to shout", "He raises the Alarm as his go comes.")


def in_earshot(table: Fight, guards: list[Person], at: Point) -> Iterator[Person]:
    return (guard for guard in guards if table.setting.space.hears(guard.at, at, SILENCED))


def listen_check(table: Fight, guard: Person, at: Point) -> Check:
    muffled = when(not sees(table, guard.at, at), "Through a wall", HINDERED)
    words = ("makes nothing of it", "knows that sound")
    return check_of(guard, "log", "hears a cough", words, Modifier("Silencer", HINDERED), muffled, kind="listen")


@STEPS.add("listen")
def listen(table: Fight, who: Id, at: Point) -> Rule[None]:
    guard = table[who]
    if not table.ledger.alarm and (yield from roll(listen_check(table, guard, at))):
        raise_alarm(table, "Heard", who, at, f"{guard.name} hears a silenced shot.")


# A guard's go.


def usual_move(table: Fight, guard: Person) -> tuple[Path, float, Circuit | None]:
    """His path, his facing after it, and what is then left of his round."""
    if not guard.beat:
        return (guard.at,), guard.facing, None
    path, facing, corner = next_leg(table, guard, guard.beat, table.setting.rules.patrol_speed)
    return path, facing, guard.beat._replace(next=corner)


def next_pose(table: Fight, guard: Person) -> Person:
    """As his next go will leave him."""
    path, facing = (reaction_of(table, guard) or usual_move(table, guard))[:2]
    return guard._replace(at=path[-1], facing=facing)


@STEPS.add("keep_watch")
def keep_watch(table: Fight, who: Id) -> None:
    """He keeps his post or walks his round, and then looks before him."""
    guard = table[who]
    if all(each.id != who for each in watchers(table)):
        return
    if guard.startled:
        raise_alarm(table, "A shout", who, guard.at, f"{guard.name} shouts for help.")
        return
    guard = _walk_his_round(table, guard)
    look_for_signs(table, who)
    cone = watched(table, guard)
    for body in table.pieces.values():
        if body.status in DOWN and body.at in cone:
            detail = f"{guard.name} finds {body.name}{whereabouts(table, body.at)}."
            raise_alarm(table, "A body found", who, body.at, detail)
    for person in active(table, AGENTS):
        table.then(*(step for step in notices(table, person, (person.at,)) if step.args[0] == who))


def _walk_his_round(table: Fight, guard: Person) -> Person:
    if reaction := react(table, guard.id):
        path, facing, beat = reaction.path, reaction.facing, guard.beat
    else:
        path, facing, beat = usual_move(table, guard)
    pass_doors(table, guard, path, shut=True)
    guard = change(table, guard.id, at=path[-1], facing=facing, beat=beat)
    if path[1:]:
        table.emit(Moved(figure=guard.id, path=path))
        observe(table, guard.id, path)
    return guard
