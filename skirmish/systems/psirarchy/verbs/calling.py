"""The verbs `call` and `refresh`: an Asset or an ordinary Talent overcomes one obstacle."""

from collections.abc import Iterator
from typing import NamedTuple

from skirmish.engine.events import Escaped, Noted
from skirmish.engine.questions import Order
from skirmish.engine.rehearsal import rehearse
from skirmish.engine.scene import Preview
from skirmish.engine.values import Id, Refused, inches
from skirmish.geometry.plane import SLACK
from skirmish.rules.mission.fog import observe
from skirmish.rules.mission.objectives import ready, review_objectives
from skirmish.rules.mission.previews import what_happens
from skirmish.rules.mission.state import has_sight, room_near, untouched
from skirmish.rules.mission.subjects import Subject, gap_to
from skirmish.rules.schema import fold
from skirmish.rules.verbs import Grammar, Offer, Plan, Verb, first_word, placed
from skirmish.systems.psirarchy import book
from skirmish.systems.psirarchy.book import CELL
from skirmish.systems.psirarchy.obstacles import disable, foes_in_view, lacks_code, learn, locked_doors, unbar
from skirmish.systems.psirarchy.state import STEPS, Figure, Op, agents, change, record
from skirmish.systems.psirarchy.stress import take_out
from skirmish.systems.psirarchy.watchers import forget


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
    escapes = (goal for goal in table.setting.objectives if (goal.kind, goal.side) == ("escape", CELL))
    if any(notice.of == agent.id for notice in table.ledger.notices):
        yield book.SIGHTING
    if agent.hits < book.HITS[book.AGENT] and not agent.burnt_out and agent.status != "escaped":
        yield book.WOUND
    if agent.standing and any(ready(table, goal) for goal in escapes):
        yield book.GETAWAY


def _obstacles(table: Op) -> Iterator[tuple[Subject, tuple[str, ...]]]:
    """Each that the cell knows of, with its tags."""
    coded = (thing for thing in untouched(table, "terminal") if lacks_code(table, thing.id))
    subjects: tuple[Subject, ...] = (
        *foes_in_view(table, CELL),
        *locked_doors(table),
        *coded,
        *untouched(table, book.CAMERA),
    )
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
    table.emit(Noted(figure=who, text=f"{agent.name} {how}"))
    if which in table.setting.barriers:
        unbar(table, who, which)
    elif which in table.setting.coded:
        learn(table, who, [which])
    elif which not in table.pieces:
        disable(table, who, which)
    elif table[which].side == CELL:
        _help(table, table[which], tag)
    else:
        take_out(table, which, "surrendered", f"{table[which].name} is got out of the way")


def _help(table: Op, agent: Figure, tag: str) -> None:
    if tag == book.SIGHTING:
        forget(table, [notice for notice in table.ledger.notices if notice.of == agent.id][-1:])
        table.emit(Noted(figure=agent.id, text=f"A sighting of {agent.name} is hushed up"))
    elif tag == book.WOUND:
        at = agent.at if agent.standing else room_near(table, agent.at)
        change(table, agent.id, hits=book.HITS[book.AGENT], status="active", at=at)
        table.emit(Noted(figure=agent.id, text=f"{agent.name} is patched up"))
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
    table.emit(Noted(figure=who, text=f"The {_refresher(table)} makes the {name} ready again"))
    _set_spent(table, _refresher(table), spent=True)
    _set_spent(table, name, spent=False)


def _preview(table: Op, agent: Figure, order: Order, plan: Plan) -> Preview:
    return Preview(caption=what_happens(rehearse(table, *plan)))


CALL = Verb(Grammar("call vault criminal contact", "id", "kit"), _offer_call, _accept_call, preview=_preview)
RENEW = Verb(Grammar("refresh criminal contact", "kit"), _offer_refresh, _accept_refresh, preview=_preview)
