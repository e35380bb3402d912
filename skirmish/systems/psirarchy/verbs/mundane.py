"""What is done without psi. Moving, doors, codes, terminals and blows may each be noticed."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from skirmish.engine.events import Alerted, Escaped, Fought, Moved
from skirmish.engine.questions import Order
from skirmish.engine.rehearsal import rehearse
from skirmish.engine.scene import Peril, Preview, Row
from skirmish.engine.values import Id, Refused, counted, inches
from skirmish.geometry.plan import Door
from skirmish.geometry.plane import SLACK, bearing, length
from skirmish.rules.mission import ruses
from skirmish.rules.mission.doors import door_verbs
from skirmish.rules.mission.fog import observe
from skirmish.rules.mission.gadget_verbs import gadget_verbs
from skirmish.rules.mission.keys import TAKE_KEYS, bodies_with_keys, take_keys
from skirmish.rules.mission.moving import MOST_WAYPOINTS, SHUT, arrive, move_pick, move_verb, walk
from skirmish.rules.mission.objectives import ready, review_objectives
from skirmish.rules.mission.previews import endangered, extended, route_marks, what_happens, witness_ring
from skirmish.rules.mission.state import Thing, active, has_sight, room_near, target_of, touching, untouched
from skirmish.rules.mission.subjects import Subject, gap_to, is_beside, route_to_subject
from skirmish.rules.mission.varying import objectives_of
from skirmish.rules.schema import fold
from skirmish.rules.verbs import (
    Grammar,
    Offer,
    Plan,
    Verb,
    first_word,
    needing,
    one_named,
    placed,
    refusal,
    simple_verb,
)
from .. import book
from ..book import CELL, MOVE
from ..powers import disable, foes_in_view, lacks_code, learn, locked_doors, unbar, work
from ..state import STEPS, Figure, Op, agents, change, has_a_will, record
from ..stress import hit, take_out
from ..watchers import cameras, forget, is_looking, keep_watch, look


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
    which, wanted = first_word(order, "a terminal or a door"), "a locked door whose code is known"
    subject = one_named(_usable(table, figure), which, f"Name a terminal that has been found, or {wanted}")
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
    loose = untouched(table, "item") if figure.side == CELL or table.setting.battle else []
    item = one_named(loose, first_word(order, "an item"), "There is no such item to take")
    return _approach(table, figure, item, order) or (arrive(figure.id),)


def _accept_search(table: Op, figure: Figure, order: Order) -> Plan:
    body = one_named(bodies_with_keys(table, figure), first_word(order, "a body"), "No body there has keys")
    return (*_approach(table, figure, body, order), search(figure.id, body.id))


@STEPS.add("search")
def search(table: Op, who: Id, body: Id) -> None:
    if table[who].standing and touching(table, table[who].at, table[body].at):
        take_keys(table, who, body)


def _accept_strike(table: Op, figure: Figure, order: Order) -> Plan:
    if figure.side == CELL and not table.setting.battle:
        raise Refused("Agents fight with their minds")
    if figure.acted:
        raise Refused(f"{figure.name} has acted this turn")
    agent = target_of(table, figure, order)
    return (*_approach(table, figure, agent, order), strike(figure.id, agent.id))


def _offer_strike(table: Op, figure: Figure) -> Iterator[Offer]:
    if figure.side != CELL or table.setting.battle:
        whom = "enemy" if table.setting.battle else "agent"
        hint, enemies = f"Go to an {whom} and deal one hit.", active(table, table.setting.opponent(figure.side))
        yield Offer("Strike", "swords", hint, placed(enemies), none=f"No {whom} is within reach")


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
        shown = Preview(marks=route_marks(path, made.table[figure.id].facing), tag=f"Walks {inches(length(path))}")
    if figure.side == CELL and not table.setting.battle:
        return _with_notices(table, made.table, now, endangered(shown, Fraction(bool(now))))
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
        caption = "as far as the cell knows" if table.setting.fog else "this turn"
        return shown._replace(headline="Unseen", caption=caption, tone="ours", brief="Unseen")
    word = "noticed" if now else "noticed after they move"
    most = table.setting.rules.notices
    return shown._replace(
        headline=f"{len(table.ledger.notices) + len(now) + len(later)} of {most}",
        caption=f"notices, {'with this' if now else 'after they move'}. At {most} the cell is exposed.",
        perils=(Peril(f"gets the cell {word}"),),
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
    simple_verb(_going_to("search jailer"), TAKE_KEYS, _accept_search, targets=bodies_with_keys),
    *door_verbs(),
)
BY_HAND = tuple(replace(verb, preview=_preview) for verb in _VERBS)


@STEPS.add("use_up_the_action")
def use_up_the_action(table: Op, who: Id) -> None:
    change(table, who, acted=True)


def _in_place_of_a_power(verb: Verb[Op, Figure]) -> Verb[Op, Figure]:
    def check(table: Op, figure: Figure) -> None:
        if figure.acted:
            raise Refused(f"{figure.name} has acted this turn")

    def accept(table: Op, figure: Figure, order: Order) -> Plan:
        return (use_up_the_action(figure.id), *verb.accept(table, figure, order))

    return needing(check, replace(verb, accept=accept))


RUSES = (
    *map(_in_place_of_a_power, ruses.lure_verbs(_preview, "It takes the place of a power.")),
    ruses.hide_verb(BY_HAND[0], move_pick),
    ruses.PEEK_VERB,
)
GADGET_VERBS = gadget_verbs(_preview)


# The verbs `call` and `refresh`: an Asset or an ordinary Talent overcomes one obstacle.


class Means(NamedTuple):
    """An Asset, or one of an agent's ordinary Talents."""

    name: str
    tags: tuple[str, ...]
    asset: bool
    spent: bool

    @property
    def word(self) -> str:
        return fold(self.name)


def means_of(table: Op, agent: Figure) -> list[Means]:
    talents = (
        Means(name, book.ORDINARY[name], False, name in agent.spent) for name in agent.talents if name in book.ORDINARY
    )
    assets = (Means(asset.name, asset.tags, True, asset.spent) for asset in table.ledger.assets)
    return [*talents, *assets] if agent.side == CELL else []


def _troubles(table: Op, agent: Figure) -> Iterator[str]:
    """The tags of an agent's own obstacles, the most pressing first."""
    escapes = (goal for goal in objectives_of(table) if (goal.kind, goal.side) == ("escape", CELL))
    if any(notice.of == agent.id for notice in table.ledger.notices):
        yield book.SIGHTING
    if agent.hits < book.HITS[book.AGENT] and not agent.burnt_out and agent.status != "escaped":
        yield book.WOUND
    if agent.standing and any(ready(table, goal) for goal in escapes):
        yield book.GETAWAY


def _obstacles(table: Op) -> Iterator[tuple[Subject, tuple[str, ...]]]:
    """Each that the cell knows of, with its tags."""
    coded = (thing for thing in untouched(table, "terminal") if lacks_code(table, thing.id))
    subjects: list[Subject] = [*foes_in_view(table, CELL), *locked_doors(table), *coded, *cameras(table)]
    yield from ((subject, table.setting.tags[subject.id]) for subject in subjects)
    yield from ((agent, tuple(_troubles(table, agent))) for agent in agents(table))


def _named(table: Op, agent: Figure, word: str) -> Means:
    means = next((means for means in means_of(table, agent) if means.word == word), None)
    if means is None:
        raise Refused(f"Name one of the cell’s Assets or of {agent.name}’s ordinary Talents")
    return means


def _accept_call(table: Op, agent: Figure, order: Order) -> Plan:
    which = first_word(order, "an obstacle")
    means = _named(table, agent, "".join(order.words[1:2]))
    if means.spent:
        raise Refused(f"{means.name} has been used in this {'operation' if means.asset else 'mission'}")
    subject, tags = next((each for each in _obstacles(table) if each[0].id == which), (None, ()))
    if subject is None:
        raise Refused("There is no such obstacle in sight")
    if (tag := next((tag for tag in tags if tag in means.tags), None)) is None:
        raise Refused(f"{means.name} is no help there")
    far = not means.asset and gap_to(table, agent, subject) > book.TALENT_REACH + SLACK
    if far or not (means.asset or has_sight(table, agent, subject.at)):
        raise Refused(f"{agent.name} must be within {inches(book.TALENT_REACH)}, with a line of sight")
    return (call(agent.id, means.word, which, tag),)


def _offer_call(table: Op, agent: Figure) -> Iterator[Offer]:
    every = list(_obstacles(table))
    for means in means_of(table, agent):
        if tags := [tag for tag in means.tags if tag != book.REFRESH]:
            terms = "once an operation" if means.asset else f"within {inches(book.TALENT_REACH)}, once a mission"
            subjects = placed(subject for subject, own in every if not set(own).isdisjoint(tags))
            hint = f"{book.uses_of(tags)}, {terms}."
            none = f"{means.name} has been used" if means.spent else f"There is no use for it here. {hint[:-1]}"
            icon = "phone" if means.asset else "graduation-cap"
            yield Offer(means.name, icon, hint, subjects, (means.word,), none=none)


def _set_spent(table: Op, name: str, *, spent: bool) -> None:
    record(table, assets=tuple(a._replace(spent=spent) if a.name == name else a for a in table.ledger.assets))


@STEPS.add("call")
def call(table: Op, who: Id, word: str, which: Id, tag: str) -> None:
    agent = table[who]
    means = _named(table, agent, word)
    if means.asset:
        _set_spent(table, means.name, spent=True)
    else:
        change(table, who, spent=(*agent.spent, means.name))
    how = f"calls on the {means.name}" if means.asset else f"draws on the Talent {means.name}"
    table.note(who, f"{agent.name} {how}")
    if which in table.setting.barriers:
        unbar(table, who, which)
    elif which in table.setting.coded:
        learn(table, who, [which])
    elif which not in table.pieces:
        disable(table, who, which)
    elif table[which].side == CELL:
        _help(table, table[which], tag)
    else:
        take_out(table, which, "surrendered", f"{table[which].name} is drawn out of the way")


def _help(table: Op, agent: Figure, tag: str) -> None:
    if tag == book.SIGHTING:
        forget(table, [notice for notice in table.ledger.notices if notice.of == agent.id][-1:])
        table.note(agent.id, f"A sighting of {agent.name} is hushed up")
    elif tag == book.WOUND:
        at = agent.at if agent.standing else room_near(table, agent.at)
        change(table, agent.id, hits=book.HITS[book.AGENT], status="active", at=at)
        table.note(agent.id, f"{agent.name} is patched up")
        observe(table)
    else:
        change(table, agent.id, status="escaped")
        table.emit(Escaped(figure=agent.id, text=f"{agent.name} gets away"))
        review_objectives(table)


def _refresher(table: Op) -> str:
    return next((asset.name for asset in table.ledger.assets if book.REFRESH in asset.tags and not asset.spent), "")


def _accept_refresh(table: Op, agent: Figure, order: Order) -> Plan:
    means = _named(table, agent, first_word(order, "an Asset"))
    if not means.asset or not means.spent or book.REFRESH in means.tags:
        raise Refused("Name a spent Asset that does not itself refresh others")
    if not _refresher(table):
        raise Refused("The cell has no Asset ready that refreshes another")
    return (refresh(agent.id, means.name),)


def _offer_refresh(table: Op, agent: Figure) -> Iterator[Offer]:
    for means in means_of(table, agent) if _refresher(table) else ():
        if means.asset and means.spent and book.REFRESH not in means.tags:
            hint = f"Spend the {_refresher(table)} to make the {means.name} ready again."
            yield Offer(f"Renew {means.name}", "refresh-cw", hint, words=(means.word,))


@STEPS.add("refresh")
def refresh(table: Op, who: Id, name: str) -> None:
    table.note(who, f"The {_refresher(table)} makes the {name} ready again")
    _set_spent(table, _refresher(table), spent=True)
    _set_spent(table, name, spent=False)


def _call_preview(table: Op, agent: Figure, order: Order, plan: Plan) -> Preview:
    return Preview(caption=what_happens(rehearse(table, *plan)))


CALL = Verb(Grammar("call vault criminal contact", "id", "kit"), _offer_call, _accept_call, preview=_call_preview)
RENEW = Verb(Grammar("refresh criminal contact", "kit"), _offer_refresh, _accept_refresh, preview=_call_preview)
