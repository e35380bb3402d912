"""The Alarm, and the witnesses and bodies that raise it."""

from collections.abc import Iterable

from skirmish.engine.events import Noted
from skirmish.engine.values import Id, Point
from skirmish.rules.mission import triggers
from skirmish.rules.mission.fog import observe
from skirmish.rules.mission.state import DOWN, sees
from skirmish.systems.spy_skirmish.state import STEPS, Figure, Spy, change, lookouts, record
from skirmish.systems.spy_skirmish.tables import AGENTS, ANTAGONISTS, CIVILIANS


def raise_alarm(table: Spy, cause: str, who: Id, at: Point, detail: str) -> None:
    """It is global and permanent. `at` is the place that the Antagonists will make for."""
    if not triggers.raise_alarm(table, cause, who, at, detail):
        return
    record(table, trouble=at, finders=())
    for figure in list(table.pieces.values()):
        duty = figure.duty and figure.duty._replace(paused=0, listening=False, heard=())
        if figure.charmed or duty != figure.duty:
            change(table, figure.id, charmed=(), duty=duty)
    observe(table)


def witnesses(table: Spy, at: Point, but: Iterable[Id] = ()) -> list[Figure]:
    """Those who would see a killing or a body: all round, and at any distance."""
    return [figure for figure in lookouts(table) if figure.id not in but and sees(table, figure.at, at)]


def check_witnesses(table: Spy, fights: Iterable[tuple[Id, Id]]) -> None:
    """After a batch of simultaneous attacks. Only those still conscious count."""
    for attacker, target in fights:
        if table.ledger.alarm:
            return
        victim = table[target]
        fell = victim.status in DOWN and victim.side == ANTAGONISTS
        for witness in witnesses(table, victim.at):
            if fell or witness.side == CIVILIANS:
                what = f"{victim.name} fall" if fell else "the fight"
                raise_alarm(table, "A witness", witness.id, victim.at, f"{witness.name} sees {what}.")
        for witness in witnesses(table, table[attacker].at):
            if witness.side == CIVILIANS:
                raise_alarm(table, "A witness", witness.id, victim.at, f"{witness.name} sees the fight.")


def bodies(table: Spy) -> list[Figure]:
    return [figure for figure in table.pieces.values() if figure.status in DOWN and not figure.hidden]


@STEPS.add("find_bodies")
def find_bodies(table: Spy) -> None:
    """After the Guards move. A civilian screams at once; an Antagonist calls it in next turn."""
    for body in bodies(table):
        if table.ledger.alarm:
            return
        for finder in witnesses(table, body.at):
            if finder.side == CIVILIANS:
                raise_alarm(table, "A body found", finder.id, body.at, f"{finder.name} finds {body.name}.")
            elif not table.ledger.alarm and finder.id not in dict(table.ledger.finders):
                record(table, finders=(*table.ledger.finders, (finder.id, body.id)))
                detail = "The Alarm sounds next turn, unless every finder is silenced first."
                table.emit(Noted(figure=finder.id, text=f"{finder.name} finds a body", detail=detail))


def check_alarm_status(table: Spy) -> None:
    for finder, body in table.ledger.finders:
        if table[finder].standing:
            detail = f"{table[finder].name} reports finding {table[body].name}."
            raise_alarm(table, "A body found", finder, table[body].at, detail)
    record(table, finders=(), roused=table.ledger.alarm)


def give_away(table: Spy, who: Id) -> None:
    """An Agent's noise tells the Antagonists where to look."""
    if table[who].side == AGENTS and table.ledger.alarm:
        record(table, trouble=table[who].at)
