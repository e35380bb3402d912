"""Initiative, by dice or by cards. Minor NPCs neither roll nor draw."""

from skirmish.engine.events import Noted
from skirmish.engine.questions import Option, Order, Rule, Target, offer, roll
from skirmish.engine.rolls import Roll
from skirmish.engine.values import Id, Refused, counted
from skirmish.engine.world import Step
from skirmish.rules.mission.state import foes, standing
from skirmish.rules.mission.views import known
from skirmish.systems.covert_ops.asking import ask
from skirmish.systems.covert_ops.checks import initiative, spend_bone
from skirmish.systems.covert_ops.dossier import MINOR_INITIATIVE
from skirmish.systems.covert_ops.firefight.model import AGENTS
from skirmish.systems.covert_ops.firefight.state import STEPS, Fight, foe_named, record
from skirmish.systems.covert_ops.maneuvers import MANEUVERS, SNAP_SHOT
from skirmish.systems.covert_ops.people import Person, change

SKIP, WILD = 0, 11
DECK = (SKIP, *(number for number in range(1, 11) for _ in range(2)), WILD)


def finding_initiative(table: Fight) -> list[Step]:
    """Each roll or card has a step of its own."""
    find = deal if table.setting.rules.initiative_cards else roll_initiative
    people = [person for person in standing(table) if not person.dossier.minor]
    return [*(snap_shot(p.id) for p in people if p.knows(SNAP_SHOT) and p.guns), *(find(p.id) for p in people)]


def order_of_play(table: Fight) -> tuple[Id, ...]:
    """Highest first. Ties go to the agents, then to those who are not minor NPCs, then by the order of the file."""
    rolled = dict(table.ledger.initiatives)
    people = [person for person in standing(table) if rolled.get(person.id) != SKIP]
    people.sort(key=lambda p: (-rolled.get(p.id, MINOR_INITIATIVE), p.side != AGENTS, p.dossier.minor))
    return tuple(person.id for person in people)


def _settle(table: Fight, who: Id, value: int) -> None:
    record(table, initiatives=(*table.ledger.initiatives, (who, value)))


@STEPS.add("snap_shot")
def snap_shot(table: Fight, who: Id) -> Rule[None]:
    person, option = table[who], Option("snap", "Snap Shot", "zap", MANEUVERS[SNAP_SHOT])
    prompt = f"Will {person.name} hurry this turn?"
    if (yield from ask(person.side, who, prompt, option, "Take it steady", lambda _: True)):
        change(table, who, snapped=True)


@STEPS.add("roll_initiative")
def roll_initiative(table: Fight, who: Id) -> Rule[None]:
    _settle(table, who, (yield from initiative(table[who])))


@STEPS.add("deal")
def deal(table: Fight, who: Id) -> None:
    table.then(*[draw(who)] * (table[who].scores["init"] + table[who].snapped), play_card(who))


@STEPS.add("draw")
def draw(table: Fight, who: Id) -> Rule[None]:
    """An empty deck is made up again from every card that nobody holds."""
    ledger, name = table.ledger, table[who].name
    deck = list(ledger.deck or DECK)
    for card in () if ledger.deck else (*ledger.hand, *(card for _, card in ledger.initiatives)):
        if card in deck and deck[1:]:
            deck.remove(card)
    cards = tuple(deck)
    card = yield from roll(
        Roll(
            key="card",
            figure=who,
            prompt=f"{name} draws one of the {counted(len(cards), 'card')} left, counted from the lowest",
            dice=(len(cards),),
            read=lambda place, _: cards[place - 1],
            tell=lambda card: (f"{name} draws { {SKIP: 'Skip', WILD: 'Wild'}.get(card, card) }", ""),
        )
    )
    deck.remove(card)
    record(table, deck=tuple(deck), hand=(*ledger.hand, card))


def _exchange_wild(table: Fight, person: Person) -> Rule[Id | None]:
    seen = known(table, person.side)

    def accept(order: Order) -> Id:
        foe = foe_named(seen, person, order)
        if not foe.guns:
            raise Refused(f"{foe.name} has no gun")
        return foe.id

    hint = "Trade the Wild for another card, and an enemy’s first gun is useless until he reloads."
    targets = [Target(foe.id, foe.at) for foe in foes(seen, person) if foe.guns]
    option = offer("jam", "Jam a gun", "circle-x", hint, targets, "No enemy in sight has a gun")
    return ask(person.side, person.id, f"{person.name} holds the Wild", option, "Keep it", accept)


@STEPS.add("play_card")
def play_card(table: Fight, who: Id) -> Rule[None]:
    """He keeps the best of his hand."""
    person, card = table[who], max(table.ledger.hand)
    if card == WILD and (whom := (yield from _exchange_wild(table, person))):
        (gun, _), *others = table[whom].guns
        foe = change(table, whom, guns=((gun, 0), *others), reloads=table[whom].reloads + 1)
        table.emit(Noted(figure=whom, text=f"{foe.name}’s {gun} jams"))
    elif card == SKIP and person.bones and (yield from _redraws(person)):
        spend_bone(table, who, "to draw again")
    else:
        record(table, hand=())
        _settle(table, who, card)
        change(table, who, wild=card == WILD)
        return
    record(table, hand=())
    table.then(draw(who), play_card(who))


def _redraws(person: Person) -> Rule[bool | None]:
    option = Option("redraw", "Draw again", "dices", f"It costs a bone. {counted(person.bones, 'bone')} left.")
    return ask(person.side, person.id, f"{person.name} must skip this turn", option, "Skip it", lambda _: True)
