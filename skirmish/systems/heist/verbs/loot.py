"""Taking loot, searching the fallen, and handing things over or putting them down."""

from collections.abc import Iterator

from skirmish.engine.events import Dropped, Noted, Taken
from skirmish.engine.forms import Draft, Field, PickForm, Review, picked
from skirmish.engine.questions import Order
from skirmish.engine.scene import Preview, Row
from skirmish.engine.values import Id, Refused, counted, listed
from skirmish.rules.kit import without
from skirmish.rules.mission.objectives import review_losses, review_objectives
from skirmish.rules.mission.state import (
    DOWN,
    Thing,
    carried,
    change_thing,
    figure_named,
    friends,
    thing_named,
    touching,
)
from skirmish.rules.mission.things import lying_about, take_up
from skirmish.rules.verbs import Grammar, Offer, Plan, Verb, first_word, placed
from skirmish.systems.heist.book.kit import AMMO, GOODS, GUNS
from skirmish.systems.heist.book.tables import CREW, GENERAL
from skirmish.systems.heist.checks import passing
from skirmish.systems.heist.state import STEPS, Figure, Heist, change, restock
from skirmish.systems.heist.suspicion import tampering
from skirmish.systems.heist.verbs.parts import check_beside, with_risk
from skirmish.systems.heist.verbs.talk import take_keys
from skirmish.systems.heist.wounds import load, squares_for

FLOOR, KEYS, ARMS = "the floor", "keys", "guns"


def worth(item: Thing) -> str:
    return f"${item.value:,}, {item.weight:g} lb"


# Taking.


def _take_offers(table: Heist, figure: Figure) -> Iterator[Offer]:
    lying = lying_about(table)
    if figure.side == CREW and lying:
        yield Offer("Take", "hand", "Pick up loot on the next square.", placed(lying), none="No loot is within reach")


def _accept_take(table: Heist, figure: Figure, order: Order) -> Plan:
    item = thing_named(table, first_word(order, "the loot"), "item")
    if item.holder or figure.side != CREW:
        raise Refused(f"The {item.name} is not there to take")
    if not touching(table, figure.at, item.at):
        raise Refused(f"The {item.name} is not within reach")
    if not item.done and item.id not in figure.keys:
        raise Refused(f"The {item.name} is behind a {table.setting.locks[item.id]} lock")
    return (take(figure.id, item.id), *tampering(table, figure))


@STEPS.add("take")
def take(table: Heist, who: Id, which: Id) -> None:
    item = thing_named(table, which, "item")
    change_thing(table, which, done=True)
    take_up(table, who, item, f"{worth(item)}.")
    review_objectives(table)


def _take_preview(table: Heist, figure: Figure, order: Order, plan: Plan) -> Preview:
    made = passing(table, *plan)
    before, squares = squares_for(table, figure), squares_for(made.table, figure)
    rows = (
        Row("Load", f"{load(made.table, figure):.1f} of {figure.conditions.carry:g} lb"),
        Row("Squares a turn", f"{squares}, from {before}", strong=squares < before),
    )
    return with_risk(table, figure, plan, Preview(rows=rows, tag=f"then {counted(squares, 'square')} a turn"))


# Frisking.


def _frisk_offers(table: Heist, figure: Figure) -> Iterator[Offer]:
    bodies = placed(f for f in table.pieces.values() if f.status in DOWN or f.tied)
    yield Offer("Frisk", "hand", "Take the keys, tools and rounds of someone who is down.", bodies)
    yield Offer("Take guns", "crosshair", "Frisk someone who is down, and take the guns too.", bodies, (ARMS,))


def _accept_frisk(table: Heist, figure: Figure, order: Order) -> Plan:
    body = figure_named(table, first_word(order, "someone to frisk"))
    if body.status not in DOWN and not body.tied:
        raise Refused(f"{body.name} would not stand for it")
    check_beside(table, figure, body)
    if ARMS in order.words[1:]:
        if not body.guns:
            raise Refused(f"{body.name} has no gun")
        return (frisk(figure.id, body.id), disarm(figure.id, body.id))
    if not body.stock and set(body.keys) <= set(figure.keys):
        raise Refused(f"{body.name} has nothing worth taking")
    return (frisk(figure.id, body.id),)


@STEPS.add("frisk")
def frisk(table: Heist, who: Id, body: Id) -> None:
    found = table[body].stock
    for name, count in found:
        restock(table, who, name, count)
    change(table, body, stock=())
    detail = listed(f"{count} × {name}" for name, count in found) + "." if found else ""
    table.emit(Noted(figure=who, text=f"{table[who].name} frisks {table[body].name}", detail=detail))
    take_keys(table, who, body)


def _pass_gun(table: Heist, owner: Id, taker: Id, name: str) -> None:
    """It goes as loaded as it is. Of a pair, one goes."""
    guns, drawn = table[owner].guns, table[owner].drawn
    gun = next(gun for gun in guns if gun[0] == name)
    change(table, owner, guns=without(guns, gun), drawn="" if drawn == name else drawn)
    change(table, taker, guns=(*table[taker].guns, gun))


@STEPS.add("disarm")
def disarm(table: Heist, who: Id, body: Id) -> None:
    names = [name for name, _ in table[body].guns]
    for name in names:
        _pass_gun(table, body, who, name)
    table.emit(Noted(figure=who, text=f"{table[who].name} takes {table[body].name}’s {listed(names)}"))


# Handing over.


def handover(table: Heist, figure: Figure) -> PickForm:
    """Loot can be put down. Anything else needs a taker."""
    beside = [f for f in friends(table, figure) if touching(table, figure.at, f.at)]
    loot = {item.id: worth(item) for item in carried(table, figure.id)}
    goods = {name: counted(count, "round") if name in AMMO else GOODS[name].effect for name, count in figure.stock}
    goods |= {name: f"It takes {listed(GUNS[name].calibres, 'or')} rounds." for name, _ in figure.guns}
    if figure.keys:
        goods[KEYS] = "A copy of each."
    held = loot | goods if beside else loot
    takers = tuple((f.id, f.name) for f in beside)
    if loot:
        takers += ((FLOOR, "For anyone to pick up."),)

    def review(draft: Draft) -> Review:
        loose = picked(draft, "to") == (FLOOR,) and not set(picked(draft, "what")) <= set(loot)
        if loose:
            return Review("A free action", ("Only loot can be put down",))
        return Review("A free action", () if picked(draft, "what") else ("Choose something",))

    fields = (Field("to", "To", 1, 1, takers), Field("what", "What", len(held), choices=tuple(held.items())))
    return PickForm(fields, {"to": tuple(name for name, _ in takers[:1]), "what": tuple(held)[:1]}, review)


def _give_offers(table: Heist, figure: Figure) -> Iterator[Offer]:
    if all((form := handover(table, figure)).draft.values()):
        yield Offer("Hand over", "arrow-left-right", "Hand something over, or put loot down", pick=form)


def _accept_give(table: Heist, figure: Figure, order: Order) -> Plan:
    form = handover(table, figure)
    if not all(form.draft.values()):
        raise Refused(f"{figure.name} has nothing to put down, and nobody near enough to hand anything to")
    draft = form.filled(order.words)
    return (give(figure.id, picked(draft, "to")[0], picked(draft, "what")),)


@STEPS.add("give")
def give(table: Heist, who: Id, taker: Id, what: tuple[str, ...]) -> None:
    figure, loot = table[who], {item.id: item.name for item in carried(table, who)}
    for name in what:
        if name in loot:
            change_thing(table, name, holder="" if taker == FLOOR else taker, at=figure.at)
            table.emit(Dropped(figure=who, item=name) if taker == FLOOR else Taken(figure=taker, item=name))
        elif name == KEYS:
            take_keys(table, taker, who)
        elif name in GUNS:
            _pass_gun(table, who, taker, name)
        else:
            restock(table, taker, name, figure.has(name))
            restock(table, who, name, -figure.has(name))
    names = listed(loot.get(name, name) for name in what)
    deed = f"puts down the {names}" if taker == FLOOR else f"hands {table[taker].name} the {names}"
    table.emit(Noted(figure=who, text=f"{figure.name} {deed}"))
    review_losses(table)


def _drops(table: Heist, figure: Figure) -> Iterator[Order]:
    """Each piece of loot, to whoever is beside him or else to the floor."""
    return (Order("give", (f"what={item.id}",)) for item in carried(table, figure.id))


VERBS = (
    Verb(Grammar("take vault", "id"), _take_offers, _accept_take, preview=_take_preview, rank=GENERAL),
    Verb(Grammar("frisk mark guns", "id", "guns?"), _frisk_offers, _accept_frisk, rank=GENERAL),
    Verb(Grammar("give to=ada what=lockpick", "entries?"), _give_offers, _accept_give, candidates=_drops, free=True),
)
