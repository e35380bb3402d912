"""Hits, and being put out of an operation."""

from skirmish.engine.events import Fell, Hurt, Noted
from skirmish.engine.values import Id
from skirmish.rules.mission.fog import observe
from skirmish.rules.mission.objectives import review_objectives
from skirmish.rules.mission.state import Status
from skirmish.rules.mission.things import let_fall
from skirmish.rules.mission.triggers import spring
from skirmish.systems.psirarchy.state import Figure, Op, at_work, change, record
from skirmish.systems.psirarchy.tables import PSYCHIC_SHIELD, STALKER


def is_shielded(table: Op, figure: Figure) -> bool:
    return any(each.use.user == figure.id for each in at_work(table, figure.side, PSYCHIC_SHIELD))


def feel_for_stalkers(table: Op) -> None:
    stalked = any(figure.role == STALKER and figure.standing for figure in table.pieces.values())
    if stalked != table.ledger.stalked:
        record(table, stalked=stalked)
        if stalked:
            table.emit(Noted(text="A Stalker is at work", detail="Every agent is at −1 to TP, ESP and PK."))
        else:
            table.emit(Noted(text="No Stalker is at work now", detail="The agents’ stats are their own again."))


def put_out(table: Op, who: Id, status: Status, text: str) -> None:
    figure = change(table, who, status=status, lure=None, roused=0)
    table.emit(Fell(figure=who, at=figure.at, status=status, side=figure.side, text=text))
    let_fall(table, who)
    feel_for_stalkers(table)
    spring(table, "fall", who)
    review_objectives(table)
    observe(table)


def hit(table: Op, who: Id) -> None:
    figure = table[who]
    if is_shielded(table, figure):
        table.emit(Noted(figure=who, text=f"{figure.name}’s Psychic Shield stops the hit"))
    elif change(table, who, hits=figure.hits - 1).hits:
        table.emit(Hurt(figure=who, at=figure.at, text=f"{figure.name} takes a hit"))
    else:
        put_out(table, who, "unconscious", f"{figure.name} is out cold")
