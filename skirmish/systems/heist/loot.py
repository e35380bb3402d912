"""Taking loot, searching the fallen, and handing things over or putting them down."""

from collections.abc import Iterator

from skirmish.engine.events import Noted
from skirmish.engine.forms import Draft, Field, PickForm, Review, picked
from skirmish.engine.questions import Order
from skirmish.engine.values import Id, Refused, counted, listed
from skirmish.rules.mission.objectives import review_losses, review_objectives
from skirmish.rules.mission.state import (
    DOWN,
    Thing,
    active,
    carried,
    change_thing,
    figure_named,
    thing_named,
    things,
    touching,
)
from skirmish.rules.verbs import Offer, Plan, first_word, placed
from skirmish.systems.heist.kit import AMMO, GOODS, GUNS
from skirmish.systems.heist.noticing import tampering
from skirmish.systems.heist.state import STEPS, Action, Figure, Heist, change, restock
from skirmish.systems.heist.tables import CREW, FREE, GENERAL
from skirmish.systems.heist.talk import take_keys

FLOOR, KEYS, ARMS = "the floor", "keys", "guns"


def worth(item: Thing) -> str:
    return f"${item.value:,}, {item.weight:g} lb"


def _take_offers(table: Heist, figure: Figure) -> Iterator[Offer]:
    lying = [item for item in things(table, "item") if not item.holder]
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
    change_thing(table, which, holder=who, done=True)
    table.emit(Noted(figure=who, text=f"{table[who].name} takes the {item.name}", detail=f"{worth(item)}."))
    review_objectives(table)


def _frisk_offers(table: Heist, figure: Figure) -> Iterator[Offer]:
    bodies = placed(f for f in table.pieces.values() if f.status in DOWN or f.tied)
    yield Offer("Frisk", "hand", "Take the keys, tools and rounds of someone who is down.", bodies)
    yield Offer("Take guns", "crosshair", "Frisk someone who is down, and take the guns too.", bodies, (ARMS,))


def _accept_frisk(table: Heist, figure: Figure, order: Order) -> Plan:
    body = figure_named(table, first_word(order, "someone to frisk"))
    if body.status not in DOWN and not body.tied:
        raise Refused(f"{body.name} would not stand for it")
    if not touching(table, figure.at, body.at):
        raise Refused(f"{body.name} is not on the next square")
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
    names = listed(f"{count} × {name}" for name, count in found)
    table.emit(Noted(figure=who, text=f"{table[who].name} frisks {table[body].name}", detail=f"{names}." * bool(names)))
    take_keys(table, who, body)


def _pass_gun(table: Heist, owner: Id, taker: Id, name: str) -> None:
    """It goes as loaded as it is. Of a pair, one goes."""
    guns = list(table[owner].guns)
    guns.remove(gun := next(gun for gun in guns if gun[0] == name))
    change(table, owner, guns=tuple(guns), drawn="" if table[owner].drawn == name else table[owner].drawn)
    change(table, taker, guns=(*table[taker].guns, gun))


@STEPS.add("disarm")
def disarm(table: Heist, who: Id, body: Id) -> None:
    names = [name for name, _ in table[body].guns]
    for name in names:
        _pass_gun(table, body, who, name)
    table.emit(Noted(figure=who, text=f"{table[who].name} takes {table[body].name}’s {listed(names)}"))


def handover(table: Heist, figure: Figure) -> PickForm:
    """Loot can be put down. Anything else needs a taker."""
    friends = [f for f in active(table, figure.side) if f.id != figure.id and touching(table, figure.at, f.at)]
    loot = {item.id: worth(item) for item in carried(table, figure.id)}
    goods = {name: counted(count, "round") if name in AMMO else GOODS[name].effect for name, count in figure.stock}
    goods |= {name: f"It takes {listed(GUNS[name].calibres, 'or')} rounds." for name, _ in figure.guns}
    held = loot | (goods | ({KEYS: "A copy of each."} if figure.keys else {}) if friends else {})
    takers = (*((f.id, f.name) for f in friends), *[(FLOOR, "For anyone to pick up.")] * bool(loot))

    def review(draft: Draft) -> Review:
        loose = picked(draft, "to") == (FLOOR,) and not set(picked(draft, "what")) <= set(loot)
        problems = ["Choose something"] * (not picked(draft, "what")) + ["Only loot can be put down"] * loose
        return Review("A free action", tuple(problems))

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
        elif name == KEYS:
            take_keys(table, taker, who)
        elif name in GUNS:
            _pass_gun(table, who, taker, name)
        else:
            restock(table, taker, name, figure.has(name))
            restock(table, who, name, -figure.has(name))
    names = listed(loot.get(name, name) for name in what)
    verb = f"puts down the {names}" if taker == FLOOR else f"hands {table[taker].name} the {names}"
    table.emit(Noted(figure=who, text=f"{figure.name} {verb}"))
    review_losses(table)


ACTIONS = {
    "take": Action(GENERAL, _take_offers, _accept_take),
    "frisk": Action(GENERAL, _frisk_offers, _accept_frisk),
    "give": Action(FREE, _give_offers, _accept_give),
}
