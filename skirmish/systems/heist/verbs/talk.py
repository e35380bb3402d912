"""Dealing with NPCs: bluffing, conning, distracting, intimidating and tying them up."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from skirmish.engine.events import Noted
from skirmish.engine.questions import Order, Rule
from skirmish.engine.rolls import Modifier
from skirmish.engine.values import Id, Point, Refused
from skirmish.geometry.plane import bearing
from skirmish.rules.mission.state import AWAY, distance, figure_named, foes, sees
from skirmish.rules.verbs import Grammar, Offer, Plan, Verb, first_word, placed
from skirmish.systems.heist.book.tables import (
    CONCERNED,
    CONVINCED,
    COWED,
    CREW,
    DISTRACTED,
    GENERAL,
    ITEM,
    NEAR,
    PUSHED,
    SHOUT,
    THREAT,
)
from skirmish.systems.heist.checks import Check, attempt, check_of, tool_check
from skirmish.systems.heist.state import STEPS, Figure, Heist, board_of, change, needs, restock
from skirmish.systems.heist.suspicion import (
    WEAPON,
    be_noticed,
    flaunted,
    onlookers,
    reassure,
    romance,
    see_weapon,
    slip,
    suspect,
    tampering,
)
from skirmish.systems.heist.verbs.parts import check_beside


class Talk(NamedTuple):
    label: str
    icon: str
    skill: str
    reach: int
    hint: str
    words: tuple[str, str]


TALKS = {
    "bluff": Talk(
        "Bluff", "message-circle", "Speech", NEAR,
        f"Speech check: suspicion falls by 1, and you pass for staff for {CONVINCED} rounds.",
        ("fails to bluff", "bluffs"),
    ),
    "con": Talk(
        "Con keys", "key-round", "Speech", NEAR,
        "Speech check at −4, or −2 with the higher Intelligence: borrow someone’s keys.",
        ("gets no keys out of", "talks the keys out of"),
    ),
    "distract": Talk(
        "Distract", "megaphone", "Distraction", SHOUT,
        f"Distraction check: the target faces you and notices only violence and guns for {DISTRACTED} more rounds.",
        ("only annoys", "distracts"),
    ),
    "intimidate": Talk(
        "Threaten", "angry", "Intimidation", THREAT,
        f"Intimidation check: the target gives up any keys and does nothing for {COWED} rounds. Onlookers go to 2.",
        ("does not frighten", "cows"),
    ),
}  # fmt: skip


def _offers(word: str, table: Heist, figure: Figure) -> Iterator[Offer]:
    talk = TALKS[word]
    if figure.side == CREW:
        none = "" if word == "con" else f"Nobody who would listen is within {talk.reach} squares"
        yield Offer(talk.label, talk.icon, talk.hint, placed(foes(table, figure)), none=none)


def at_hand(table: Heist, a: Point, b: Point) -> bool:
    return board_of(table).in_contact(a, b, table.ledger.doors.shut, THREAT)


def _accept(table: Heist, figure: Figure, order: Order) -> Plan:
    talk, npc = TALKS[order.verb], figure_named(table, first_word(order, "an NPC"))
    if figure.side != CREW or npc.side == CREW or not npc.standing or npc.tied:
        raise Refused(f"{npc.name} cannot be talked round")
    if npc.hostile and (order.verb != "intimidate" or npc.guns):
        raise Refused(f"{npc.name} is past listening")
    if distance(table, figure.at, npc.at) > talk.reach or not sees(table, figure.at, npc.at):
        raise Refused(f"{npc.name} is not in sight within {talk.reach} squares")
    if order.verb == "con" and set(npc.keys) <= set(figure.keys):
        raise Refused(f"{npc.name} has no key that {figure.name} needs")
    if order.verb == "con" and not at_hand(table, figure.at, npc.at):
        raise Refused("Keys cannot be handed through a window")
    if order.verb == "con" and (npc.suspicion >= 1 or flaunted(table, figure._replace(drawn=""))):
        raise Refused(f"{npc.name} is too suspicious to lend any keys")
    return (talk_to(figure.id, npc.id, order.verb),)


def talk_check(table: Heist, figure: Figure, npc: Figure, word: str) -> Check:
    talk, extra = TALKS[word], romance(figure, npc)
    if word == "con":
        outwits = figure.conditions.intelligence > npc.conditions.intelligence
        extra += (Modifier("A big favour", -4), Modifier("Higher Intelligence", 2 if outwits else 0))
    elif word == "intimidate":
        bloody = dict(figure.boosts).get("Bloody", 0)
        extra += (Modifier("Armed", 2 if figure.guns else 0), Modifier("Bloody", bloody))
    words = (f"{talk.words[0]} {npc.name}", f"{talk.words[1]} {npc.name}")
    return check_of(table, figure, talk.skill, f"speaks to {npc.name}", words, extra=extra, against=npc.id)


def take_keys(table: Heist, who: Id, owner: Id) -> None:
    if keys := tuple(key for key in table[owner].keys if key not in table[who].keys):
        change(table, who, keys=(*table[who].keys, *keys))
        table.emit(Noted(figure=who, text=f"{table[who].name} has {table[owner].name}’s keys"))


@STEPS.add("talk_to")
def talk_to(table: Heist, who: Id, npc: Id, word: str) -> Rule[None]:
    threat = word == "intimidate"
    figure = change(table, who, sneaking=False, drawn=table[who].guns[0][0] if threat and table[who].guns else "")
    change(table, npc, facing=bearing(table[npc].at, figure.at))
    if flaunted(table, figure):
        see_weapon(table, npc, who, figure.at)
    if not (yield from attempt(table, talk_check(table, figure, table[npc], word))):
        slip(table, npc, who, "A failed threat" if threat else "A story doubted")
    elif word == "distract":
        change(table, npc, distracted=table.turn + DISTRACTED)
    elif threat:
        change(table, npc, cowed=table.turn + COWED)
        suspect(table, npc, who, PUSHED, "A threat")
        if at_hand(table, figure.at, table[npc].at):
            take_keys(table, who, npc)
    else:
        change(table, npc, convinced=tuple({**dict(table[npc].convinced), who: table.turn + CONVINCED}.items()))
        reassure(table, npc, 1)
        if word == "con":
            take_keys(table, who, npc)
    for witness in onlookers(table, figure.at) if threat else ():
        if witness.id != npc:
            suspect(table, witness.id, who, CONCERNED, "A threat seen")
        if flaunted(table, figure):
            table.then(be_noticed(who, witness.id, WEAPON, figure.at))


def _tie_offers(table: Heist, figure: Figure) -> Iterator[Offer]:
    if figure.has("Rope"):
        hint = "Light Tool check: someone cowed or unconscious does nothing more this job."
        npcs = (f for f in table.pieces.values() if f.side != figure.side and f.status not in AWAY)
        yield Offer("Tie up", "link", hint, placed(npcs))


def _accept_tie(table: Heist, figure: Figure, order: Order) -> Plan:
    needs(figure, "Rope")
    npc = figure_named(table, first_word(order, "someone to tie up"))
    if npc.side == figure.side or npc.tied or not (npc.status == "unconscious" or npc.cowed >= table.turn):
        raise Refused("Only someone cowed or unconscious can be tied up")
    check_beside(table, figure, npc)
    return (tie_up(figure.id, npc.id), *tampering(table, figure))


@STEPS.add("tie_up")
def tie_up(table: Heist, who: Id, npc: Id) -> Rule[None]:
    figure, name = table[who], table[npc].name
    words = (f"fumbles the knots on {name}", f"ties up {name}")
    if (yield from tool_check(table, figure, f"ropes {name}", words, figure.at)):
        restock(table, who, "Rope", -1)
        change(table, npc, tied=True)


VERBS = (
    *(Verb(Grammar(f"{word} mark", "id"), partial(_offers, word), _accept, rank=GENERAL) for word in TALKS),
    Verb(Grammar("tie mark", "id"), _tie_offers, _accept_tie, rank=ITEM),
)
