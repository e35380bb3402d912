"""What costs a figure none of his move: charming a Guard, opening or closing a door, and dropping a weapon."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from skirmish.engine.events import Noted
from skirmish.engine.questions import Option, Order
from skirmish.engine.values import Id, Refused
from skirmish.geometry.plane import bearing
from skirmish.rules.mission.doors import door_verbs
from skirmish.rules.mission.state import active, figure_named
from skirmish.rules.verbs import Grammar, Offer, Plan, Verb, first_word, placed
from skirmish.systems.spy_skirmish.book import AGENTS, ANTAGONISTS, kit_name
from skirmish.systems.spy_skirmish.combat import kit_named, without
from skirmish.systems.spy_skirmish.risk import walk_preview
from skirmish.systems.spy_skirmish.state import STEPS, Figure, Spy, change


def _offer_charm(table: Spy, figure: Figure) -> Iterator[Offer]:
    if "sex appeal" in figure.abilities and figure.side == AGENTS and not table.ledger.alarm:
        guards = placed(g for g in active(table, ANTAGONISTS) if g.duty and g.id not in dict(figure.charmed))
        hint = "A Guard ignores her until she attacks, but will not let her past. It costs no movement."
        yield Offer("Charm", "heart", hint, guards, none="No Guard is left to charm")


def _accept_charm(table: Spy, figure: Figure, order: Order) -> Plan:
    guard = figure_named(table, first_word(order, "a Guard"))
    if "sex appeal" not in figure.abilities or figure.side != AGENTS:
        raise Refused(f"{figure.name} does not have Sex Appeal")
    if table.ledger.alarm:
        raise Refused("It is too late for that: the Alarm is up")
    if not guard.duty or guard.status != "active":
        raise Refused("It works only on Guards")
    if guard.id in dict(figure.charmed):
        raise Refused(f"{guard.name} is already charmed")
    return (charm(figure.id, guard.id),)


@STEPS.add("charm")
def charm(table: Spy, who: Id, guard: Id) -> None:
    figure = table[who]
    change(table, who, charmed=(*figure.charmed, (guard, bearing(table[guard].at, figure.at))))
    detail = "He ignores her, but will not let her past."
    table.emit(Noted(figure=who, text=f"{figure.name} charms {table[guard].name}", detail=detail))


def check_on_foot(figure: Figure) -> None:
    if figure.riding:
        raise Refused(f"{figure.name} is in a vehicle")


def _on_foot(verb: Verb[Spy, Figure]) -> Verb[Spy, Figure]:
    def accept(table: Spy, figure: Figure, order: Order) -> Plan:
        check_on_foot(figure)
        return verb.accept(table, figure, order)

    def offers(table: Spy, figure: Figure) -> Iterable[Offer | Option]:
        return () if figure.riding else verb.offers(table, figure)

    return replace(verb, offers=offers, accept=accept, preview=walk_preview)


def _accept_drop(table: Spy, figure: Figure, order: Order) -> Plan:
    weapon = kit_named(first_word(order, "a weapon"), figure.weapons, f"{figure.name} has no such weapon")
    return (drop(figure.id, weapon),)


@STEPS.add("drop")
def drop(table: Spy, who: Id, weapon: str) -> None:
    figure = change(table, who, weapons=without(table[who].weapons, weapon))
    table.emit(Noted(figure=who, text=f"{figure.name} throws away the {kit_name(weapon)}"))


CHARM = Verb(
    word="charm",
    grammar=Grammar(("id",), (0, 0), "charm gate"),
    offers=_offer_charm,
    accept=_accept_charm,
    preview=walk_preview,
    free=True,
)
OPEN, CLOSE = map(_on_foot, door_verbs())
DROP = Verb[Spy, Figure](
    word="drop",
    grammar=Grammar(("kit",), (0, 0), "drop cosh"),
    offers=lambda table, figure: (),  # Dropping only matters in a swap, which the loot question offers.
    accept=_accept_drop,
    free=True,
)
