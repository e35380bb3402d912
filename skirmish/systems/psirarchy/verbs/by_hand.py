"""What is done on foot and by hand: moving, doors, codes, terminals and blows. Each may be noticed."""

from collections.abc import Iterator
from dataclasses import replace

from skirmish.engine.events import Alerted, Fought, Moved
from skirmish.engine.questions import Order
from skirmish.engine.rehearsal import rehearse
from skirmish.engine.scene import Preview, Row
from skirmish.engine.values import Id, Refused, counted, inches
from skirmish.geometry.plan import Door
from skirmish.geometry.plane import bearing, length
from skirmish.rules.mission.doors import door_verbs
from skirmish.rules.mission.moving import MOST_WAYPOINTS, SHUT, arrive, move_verb, walk
from skirmish.rules.mission.previews import extended, route_marks, what_happens, witness_ring
from skirmish.rules.mission.state import Thing, active, target_of, touching, untouched
from skirmish.rules.mission.subjects import Subject, is_beside, route_to_subject
from skirmish.rules.verbs import Grammar, Offer, Plan, Verb, first_word, placed, refusal, simple_verb
from skirmish.systems.psirarchy.book import CELL, MOVE
from skirmish.systems.psirarchy.obstacles import lacks_code, locked_doors, work
from skirmish.systems.psirarchy.state import STEPS, Figure, Op, change, has_a_will
from skirmish.systems.psirarchy.stress import hit
from skirmish.systems.psirarchy.watchers import is_looking, keep_watch, look


def _approach(table: Op, figure: Figure, subject: Subject, order: Order) -> Plan:
    """The move that brings him to something, if he is not there and still has it."""
    if is_beside(table, figure, subject):
        return ()
    if figure.moved:
        raise Refused(f"{figure.name} has moved this turn, and is not beside it")
    route = route_to_subject(table, figure, subject, MOVE, order.points)
    return (walk(figure.id, route.points, SHUT in order.words[1:]),)


def _usable(table: Op, figure: Figure) -> list[Thing | Door]:
    coded = [door for door in locked_doors(table) if door.id in table.ledger.codes]
    return [*untouched(table, "terminal"), *coded] if figure.side == CELL else []


def _accept_use(table: Op, figure: Figure, order: Order) -> Plan:
    which = first_word(order, "a terminal or a door")
    subject = next((each for each in _usable(table, figure) if each.id == which), None)
    if subject is None:
        raise Refused("Name a terminal that has been found, or a locked door whose code is known")
    if isinstance(subject, Thing) and lacks_code(table, which):
        raise Refused(f"The {subject.name} needs its code")
    return (*_approach(table, figure, subject, order), use(figure.id, which))


@STEPS.add("use")
def use(table: Op, who: Id, which: Id) -> None:
    """Under fog the move there may have been cut short."""
    figure = table[who]._replace(moved=True)
    if figure.standing and not refusal(_accept_use, table, figure, Order("use", (which,))):
        work(table, who, which)


def _accept_take(table: Op, figure: Figure, order: Order) -> Plan:
    item = next((item for item in untouched(table, "item") if item.id == first_word(order, "an item")), None)
    if item is None or figure.side != CELL:
        raise Refused("There is no such item to take")
    return _approach(table, figure, item, order) or (arrive(figure.id),)


def _accept_strike(table: Op, figure: Figure, order: Order) -> Plan:
    if figure.side == CELL:
        raise Refused("Agents fight with their minds")
    if figure.acted:
        raise Refused(f"{figure.name} has acted this turn")
    agent = target_of(table, figure, order)
    return (*_approach(table, figure, agent, order), strike(figure.id, agent.id))


def _offer_strike(table: Op, figure: Figure) -> Iterator[Offer]:
    if figure.side != CELL:
        hint = "Go to an agent and deal one hit."
        yield Offer("Strike", "swords", hint, placed(active(table, CELL)), none="No agent is within reach")


@STEPS.add("strike")
def strike(table: Op, who: Id, target: Id) -> None:
    figure, agent = table[who], table[target]
    if touching(table, figure.at, agent.at):
        look(table, change(table, who, acted=True, facing=bearing(figure.at, agent.at)))
        table.emit(Fought(figure=who, other=target, at=agent.at, text=f"{figure.name} strikes {agent.name}"))
        hit(table, target)


def _preview(table: Op, figure: Figure, order: Order, plan: Plan) -> Preview:
    """Only the walk is run of a plan that goes on to a terminal, whose effects are the scenario's secret."""
    made = rehearse(table, *(step for step in plan if step.name != "use"))
    now, shown = made.told(Alerted), Preview()
    if walks := made.told(Moved):
        path = walks[0].path
        shown = Preview(marks=route_marks(path, 0, "barred" if now else "route"), tag=inches(length(path)))
    if figure.side == CELL:
        return _with_notices(table, made.table, now, shown)
    return shown._replace(caption=what_happens(made))


def _with_notices(table: Op, after: Op, now: list[Alerted], shown: Preview) -> Preview:
    """Who notices an agent at once, and who will when the watchers have moved."""
    watchers = [figure for figure in after.pieces.values() if is_looking(after, figure)]
    foreseen = [watcher.id for watcher in watchers if watcher.duty and not has_a_will(after, watcher)]
    later = rehearse(after, *map(keep_watch, foreseen)).told(Alerted)
    rows = [Row(event.detail) for event in now] + [Row(f"After they move: {event.detail}") for event in later]
    if unknown := len(watchers) - len(foreseen):
        rows.append(Row(f"The next move of {counted(unknown, 'watcher')} in view is unknown."))
    shown = extended(shown, rows, (witness_ring(event.at) for event in (*now, *later)))
    if not now and not later:
        caption = "by anyone that the cell knows of." if table.setting.fog else "this turn."
        return shown._replace(headline="Unseen", caption=caption, tone="ours", brief="Unseen")
    word = "noticed" if now else "noticed after they move"
    return shown._replace(
        headline=f"{len(table.ledger.notices) + len(now) + len(later)} of {table.setting.rules.notices}",
        caption=f"{word}.",
        tone="theirs" if now else "attention",
        tag=" · ".join(filter(None, (shown.tag, word))),
        brief="Noticed",
    )


def _going_to(example: str) -> Grammar:
    """Of an order that names something, and may give the way there."""
    return Grammar(example, "id", "shut?", points=(0, MOST_WAYPOINTS))


_TAKE = Offer("Take", "hand", "Go to an item and pick it up.")
_USE = Offer("Use", "keyboard", "Go to a terminal and use it, or key in a door’s code.")
_VERBS: tuple[Verb[Op, Figure], ...] = (
    move_verb(MOVE, lambda figure: figure.moved, "once a turn, before or after a power"),
    Verb(_going_to("strike ana"), _offer_strike, _accept_strike),
    simple_verb(_going_to("take ledger"), _TAKE, _accept_take, targets=lambda table, _: untouched(table, "item")),
    simple_verb(_going_to("use console"), _USE, _accept_use, targets=_usable),
    *door_verbs(),
)
BY_HAND = tuple(replace(verb, preview=_preview) for verb in _VERBS)
