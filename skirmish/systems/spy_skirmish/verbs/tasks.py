"""What takes a whole turn (locks, terminals, searching a body, finishing off a sleeper), and walking up to it."""

from fractions import Fraction
from functools import partial

from skirmish.engine.questions import Order, Rule, roll
from skirmish.engine.rolls import Modifier, Roll
from skirmish.engine.scene import Preview, Row, Share
from skirmish.engine.values import Id, Refused, percent
from skirmish.geometry.plan import Door
from skirmish.geometry.plane import BASE, ahead, bearing, between, nearest_on, point_along
from skirmish.rules import homemade
from skirmish.rules.dice import mishap, modifier_rows, trial
from skirmish.rules.mission.doors import door_at_hand, doors_in, set_door
from skirmish.rules.mission.fog import observe
from skirmish.rules.mission.inches import best_route, route_to_touch
from skirmish.rules.mission.keys import keys_to_take, refuse_if_unpickable
from skirmish.rules.mission.moving import SHUT
from skirmish.rules.mission.previews import Danger, alarm_risk, chance_preview, extended
from skirmish.rules.mission.state import THING_RADIUS, Thing, figure_named, thing_named, touching, untouched
from skirmish.rules.mission.subjects import Subject, radius_of, touches_door
from skirmish.rules.mission.things import finish_terminal, unused_terminal
from skirmish.rules.verbs import Grammar, Offer, Plan, first_word, one_named, simple_verb
from ..book import AGENTS, RUN
from ..combat import kill, nerve, refuse_if_smitten, spoils, spoils_of
from ..guards import check_witnesses, raise_alarm
from ..risk import after_guards, rehearsed, walk_preview
from ..state import STEPS, Figure, Spy, bodies, change
from .moving import WALK_TO_GRAMMAR, arrive, check_on_foot, route_to, walk, wanted_items

DOING = {"pick": "picking a lock", "use": "at a terminal", "search": "searching", "finish": "finishing off"}


def _locks(table: Spy, figure: Figure) -> list[Door]:
    return doors_in(table, table.ledger.doors.locked) if figure.rank == "agent" else []


def _terminals(table: Spy, figure: Figure) -> list[Thing]:
    return untouched(table, "terminal") if figure.rank == "agent" else []


def _with_spoils(table: Spy, figure: Figure) -> list[Figure]:
    return [body for body in bodies(table) if spoils_of(figure, body) or keys_to_take(figure, body)]


def _sleepers(table: Spy, figure: Figure) -> list[Figure]:
    return [body for body in bodies(table) if body.status == "unconscious" and body.side != figure.side]


def _accept_work(table: Spy, figure: Figure, order: Order) -> Plan:
    """An order to `pick` or `use`."""
    check_on_foot(table, figure)
    if figure.rank != "agent":
        raise Refused("Only Agents do that")
    if order.verb == "pick":
        door = door_at_hand(table, figure, order)
        if table.ledger.doors.state(door) != "locked":
            raise Refused("It is not locked")
        refuse_if_unpickable(table.setting.board.plan.doors[door])
    else:
        terminal = unused_terminal(table, order)
        if not touching(table, figure.at, terminal.at, THING_RADIUS):
            raise Refused(f"{figure.name} must start the turn at the {terminal.name}")
    return (set_to_work(figure.id, order.verb, order.words[0]), arrive(figure.id))


def _accept_body(table: Spy, figure: Figure, order: Order) -> Plan:
    """An order to `search` or `finish`."""
    check_on_foot(table, figure)
    body = figure_named(table, first_word(order, "a figure"))
    if order.verb == "finish":
        if body.status != "unconscious" or body.side == figure.side:
            raise Refused("Only an unconscious enemy can be finished off")
        refuse_if_smitten(figure, body)
    elif body.standing or not (spoils_of(figure, body) or keys_to_take(figure, body)):
        raise Refused("There is nothing to take")
    if body.moved or not touching(table, figure.at, body.at):
        raise Refused(f"{figure.name} must start the turn touching {body.name}")
    return (set_to_work(figure.id, order.verb, body.id), arrive(figure.id))


@STEPS.add("set_to_work")
def set_to_work(table: Spy, who: Id, verb: str, target: Id) -> None:
    figure = change(table, who, task=(verb, target))
    table.note(who, f"{figure.name} spends the turn {DOING[verb]}")


@STEPS.add("complete_task")
def complete_task(table: Spy, who: Id) -> Rule[None]:
    """In the End Phase, if no melee broke in."""
    figure, board = table[who], table.setting.board
    if figure.task is None or figure.status != "active":
        return
    verb, target = figure.task
    if verb == "pick":
        door = board.door_index[target]
        name = board.plan.doors[door].name
        if table.ledger.doors.state(door) == "locked" and (yield from _work(table, figure, verb, name)):
            set_door(table, door, "closed", who)
            observe(table)
    elif verb == "use":
        terminal = thing_named(table, target, "terminal")
        if not terminal.done and (yield from _work(table, figure, verb, terminal.name)):
            finish_terminal(table, who, terminal)
    elif not table[target].hidden and touching(table, figure.at, table[target].at):
        if verb == "search":
            table.then(spoils(who, target))
        elif table[target].status == "unconscious":
            kill(table, target, deliberate=figure.side == AGENTS)
            check_witnesses(table, [(who, target)])


def _knacks(figure: Figure, verb: str) -> tuple[Modifier, ...]:
    return homemade.helping(figure, homemade.LOCKS if verb == "pick" else homemade.TERMINALS)


def brains_roll(figure: Figure, verb: str, name: str) -> Roll[bool]:
    brains = figure.brains + sum(knack.amount for knack in _knacks(figure, verb))
    need = max(1, min(5, brains))  # A 6 always fails.
    prompt = f"{figure.name} works on the {name}"
    words = (f"fails at the {name}", f"{'unlocks' if verb == 'pick' else 'works'} the {name}")
    return trial(figure, verb, prompt, words, passes=lambda total: total <= need, detail=f"Needed {need} or less.")


def _work(table: Spy, figure: Figure, verb: str, name: str) -> Rule[bool]:
    """Whether he succeeds. If not, he may trip the Alarm."""
    if (yield from roll(brains_roll(figure, verb, name))):
        return True
    prompt, words = f"Does {figure.name}’s slip trip the Alarm?", ("A bell rings", "Nobody notices")
    fumble = mishap(figure.side, "fumble", figure.id, prompt, words, "A 1 raises the Alarm.")
    if not table.ledger.alarm and (yield from roll(fumble)):
        raise_alarm(table, "A fumble", figure.id, figure.at, f"{figure.name} trips a bell on the {name}.")
    return False


def _work_preview(table: Spy, figure: Figure, order: Order, plan: Plan) -> Preview:
    made, verb = rehearsed(table, *plan), order.verb
    works = brains_roll(figure, verb, "").chance(bool)
    rows = [Row("Needs Brains or less on a d6", f"1–{int(works * 6)}"), Row("No moving, shooting or melee")]
    rows[1:1] = modifier_rows(_knacks(figure, verb))
    risk = later = Fraction(0)
    if not made.table.ledger.alarm:
        risk, (later, movers) = alarm_risk(made.table, complete_task(figure.id)), after_guards(made, {})
        rows += [Row("Alarm from a fumble", percent(risk), True), *movers]
    bar = (Share("Done", works, "ours"), Share("Alarm", risk, "theirs"))
    shown = chance_preview(works, "to open it this turn" if verb == "pick" else "to work it this turn", rows, bar)
    return extended(shown, perils=Danger().perils(risk, later))


def _finish_preview(table: Spy, figure: Figure, order: Order, plan: Plan) -> Preview:
    dares, rows = nerve(figure, table[order.words[0]])
    if not rows:
        return walk_preview(table, figure, order, plan)
    return chance_preview(dares, "to bring herself to it", rows)


_PICK = Offer("Pick lock", "key-round", "Spend the turn on the lock.", none="Start the turn touching a locked door")
_USE = Offer("Use", "monitor", "Spend the turn at the terminal.", none="Start the turn touching a terminal")
_SEARCH = Offer("Search", "search", "Spend the turn taking weapons.", none="Start the turn touching a body")
_FINISH = Offer("Finish off", "skull", "Spend the turn: a silent kill.", none="Start the turn touching a sleeper")
PICK = simple_verb(Grammar("pick vault", "id"), _PICK, _accept_work, targets=_locks, preview=_work_preview)
USE = simple_verb(Grammar("use vault", "id"), _USE, _accept_work, targets=_terminals, preview=_work_preview)
SEARCH = simple_verb(Grammar("search gate", "id"), _SEARCH, _accept_body, targets=_with_spoils, preview=walk_preview)
FINISH = simple_verb(Grammar("finish gate", "id"), _FINISH, _accept_body, targets=_sleepers, preview=_finish_preview)

# Walking up to a task.


def _destinations(table: Spy, figure: Figure) -> list[Subject]:
    """What is worth walking up to."""
    people = (
        other
        for other in table.pieces.values()
        if (other.status in ("dead", "unconscious") and not other.hidden)
        or (other.captive and other.standing and figure.side == AGENTS)
    )
    return [*_locks(table, figure), *_terminals(table, figure), *wanted_items(table, figure), *people]


def _accept_approach(table: Spy, figure: Figure, order: Order) -> Plan:
    which = first_word(order, "what to approach")
    subject = one_named(_destinations(table, figure), which, "There is nothing to do there")
    if isinstance(subject, Door):
        ends, beside = subject.ends, partial(touches_door, table, subject)
        points = [point_along(ends, nearest_on(ends, figure.at)[1])[0], *(between(*ends, n / 4) for n in (1, 2, 3))]
        spots = [ahead(p, bearing(*ends) + side, BASE) for p in points for side in (90, -90)]
        route = best_route(table, figure, spots, beside, RUN, via=order.points, router=route_to)
    else:
        route = route_to_touch(table, figure, subject.at, RUN, radius_of(subject), via=order.points, router=route_to)
    return (walk(figure.id, route.points, SHUT in order.words[1:]), arrive(figure.id))


_HINT = "Walk up to a lock, terminal, item or body. An item is picked up at once."
_GO_TO = Offer("Go to", "locate-fixed", _HINT, none="Nothing is within reach")
_GRAMMAR = WALK_TO_GRAMMAR.like("approach vault")
APPROACH = simple_verb(_GRAMMAR, _GO_TO, _accept_approach, targets=_destinations, preview=walk_preview)
