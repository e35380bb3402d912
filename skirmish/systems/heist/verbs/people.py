"""Dealing with people: bluffing, conning, distracting, intimidating and tying up NPCs, and caring for the crew."""

from collections.abc import Iterator
from functools import partial
from math import floor
from typing import NamedTuple

from skirmish.engine.forms import Field, PickForm, Review, sole
from skirmish.engine.questions import Order, Rule, roll
from skirmish.engine.rolls import Modifier
from skirmish.engine.values import Id, Point, Refused
from skirmish.geometry.plane import bearing
from skirmish.rules.builders import plain_choices
from skirmish.rules.dice import die_of, total_of, when
from skirmish.rules.mission.keys import copy_keys
from skirmish.rules.mission.state import AWAY, active, distance, figure_named, foes, sees
from skirmish.rules.verbs import Grammar, Offer, Plan, Verb, first_word, placed
from .. import book, suspicion
from ..book import CREW, SECURITY
from ..checks import Check, attempt, check_of, tool_check
from ..combat import wake
from ..state import STEPS, Figure, Heist, board_of, change, restock
from .parts import HeistVerb, check_beside, with_tool


class Talk(NamedTuple):
    """`reach` is in squares, and it holds for so many `rounds`. `words` tell of a failure and of a success."""

    label: str
    icon: str
    skill: str
    reach: int
    rounds: int
    hint: str
    words: tuple[str, str]


TALKS = book.TABLES.read("talks", dict[str, Talk])


def _offers(word: str, table: Heist, figure: Figure) -> Iterator[Offer]:
    talk = TALKS[word]
    if figure.side == CREW:
        none = "" if word == "con" else f"Nobody who would listen is within {talk.reach} squares"
        yield Offer(talk.label, talk.icon, talk.hint.format(rounds=talk.rounds), placed(foes(table, figure)), none=none)


def at_hand(table: Heist, a: Point, b: Point) -> bool:
    """Whether keys can change hands, which they can as far off as a threat works."""
    return board_of(table).in_contact(a, b, table.ledger.doors.shut, TALKS["intimidate"].reach)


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
    if order.verb == "con" and (npc.suspicion >= 1 or suspicion.flaunted(table, figure._replace(drawn=""))):
        raise Refused(f"{npc.name} is too suspicious to lend any keys")
    return (talk_to(figure.id, npc.id, order.verb),)


def talk_check(table: Heist, figure: Figure, npc: Figure, word: str) -> Check:
    talk, extra = TALKS[word], suspicion.romance(figure, npc)
    if word == "con":
        outwits = figure.conditions.intelligence > npc.conditions.intelligence
        extra += (Modifier("A big favour", -4), when(outwits, "Higher Intelligence", 2))
    elif word == "intimidate":
        bloody = dict(figure.boosts).get("Bloody", 0)
        extra += (when(figure.guns, "Armed", 2), Modifier("Bloody", bloody))
    words = (f"{talk.words[0]} {npc.name}", f"{talk.words[1]} {npc.name}")
    return check_of(table, figure, talk.skill, f"speaks to {npc.name}", words, extra=extra, against=npc.id)


@STEPS.add("talk_to")
def talk_to(table: Heist, who: Id, npc: Id, word: str) -> Rule[None]:
    threat, until = word == "intimidate", table.turn + TALKS[word].rounds
    figure = change(table, who, sneaking=False, drawn=table[who].guns[0][0] if threat and table[who].guns else "")
    change(table, npc, facing=bearing(table[npc].at, figure.at))
    if suspicion.flaunted(table, figure):
        suspicion.see_weapon(table, npc, who, figure.at)
    if not (yield from attempt(table, talk_check(table, figure, table[npc], word))):
        suspicion.slip(table, npc, who, "A failed threat" if threat else "A story doubted")
    elif word == "distract":
        change(table, npc, distracted=until)
    elif threat:
        change(table, npc, cowed=until)
        suspicion.suspect(table, npc, who, book.PUSHED, "A threat")
        if at_hand(table, figure.at, table[npc].at):
            copy_keys(table, who, npc)
    else:
        change(table, npc, convinced=tuple({**dict(table[npc].convinced), who: until}.items()))
        suspicion.reassure(table, npc, 1)
        if word == "con":
            copy_keys(table, who, npc)
    for witness in suspicion.onlookers(table, figure.at) if threat else ():
        if witness.id != npc:
            suspicion.suspect(table, witness.id, who, book.CONCERNED, "A threat seen")
        if suspicion.flaunted(table, figure):
            table.then(suspicion.be_noticed(who, witness.id, suspicion.WEAPON, figure.at))


def _tie_offers(table: Heist, figure: Figure) -> Iterator[Offer]:
    npcs = placed(f for f in table.pieces.values() if f.side != figure.side and f.status not in AWAY)
    yield Offer("Tie up", "link", "Light Tool check: someone cowed or unconscious does nothing more this job.", npcs)


def _accept_tie(table: Heist, figure: Figure, order: Order) -> Plan:
    npc = figure_named(table, first_word(order, "someone to tie up"))
    if npc.side == figure.side or npc.tied or not (npc.status == "unconscious" or npc.cowed >= table.turn):
        raise Refused("Only someone cowed or unconscious can be tied up")
    check_beside(table, figure, npc)
    return (tie_up(figure.id, npc.id), *suspicion.tampering(table, figure))


@STEPS.add("tie_up")
def tie_up(table: Heist, who: Id, npc: Id) -> Rule[None]:
    figure, name = table[who], table[npc].name
    words = (f"fumbles the knots on {name}", f"ties up {name}")
    if (yield from tool_check(table, figure, f"ropes {name}", words, figure.at)):
        restock(table, who, "Rope", -1)
        change(table, npc, tied=True)


# A figure's care of himself and his friends: medical kits, lying low, stances and styles.

_KITS = book.TABLES.read("treatments", dict[str, tuple[str, str, str]])


def _kit_verb(word: str) -> HeistVerb:
    tool, label, hint = _KITS[word]

    def offers(table: Heist, figure: Figure) -> Iterator[Offer]:
        friends = [f for f in table.pieces.values() if f.side == figure.side and f.status not in AWAY]
        too_late = word != "operate" and any(f.status == "dying" for f in friends)
        none = "The dying need a Surgeon’s Kit" if too_late else ""
        yield Offer(label, "heart-pulse", hint, placed(friends), none=none)

    def accept(table: Heist, figure: Figure, order: Order) -> Plan:
        patient = figure_named(table, first_word(order, "a patient"))
        hurting = patient.status == "active" and patient.health < patient.conditions.health
        fits = {"operate": patient.status in ("dying", "unconscious"), "rouse": patient.status == "unconscious"}
        if not fits.get(word, hurting or fits["rouse"]):
            raise Refused(f"That kit can do nothing for {patient.name}")
        check_beside(table, figure, patient)
        return (treat(figure.id, patient.id, tool),)

    return with_tool(tool, Verb(Grammar(f"{word} mark", "id"), offers, accept, rank=book.ITEM))


@STEPS.add("treat")
def treat(table: Heist, who: Id, patient: Id, tool: str) -> Rule[None]:
    figure, name = table[who], table[patient].name
    restock(table, who, tool, -1)
    words = (f"fails to help {name}", f"patches up {name}")
    if tool != "Smelling Salts" and not (yield from tool_check(table, figure, f"treats {name}", words, figure.at)):
        return
    if tool == "First Aid Kit":
        prompt = f"The Health that {name} regains"
        healing = total_of((10,), "first aid", who, prompt, lambda total: f"{name} regains up to {total} Health")
        healed = yield from roll(healing)
        change(table, patient, health=min(table[patient].conditions.health, table[patient].health + healed))
        if table[patient].health < book.AWAKE:
            return
    if not table[patient].standing:
        wake(table, patient, book.AWAKE)


# Lying low.

RESTED = 0.5
"""The suspicion that a turn's rest takes from each NPC."""


def _doubters(table: Heist, figure: Figure) -> list[Figure]:
    """Those who would forget about him: not yet sure, and not looking at him."""
    unsure = (npc for npc in active(table, SECURITY) if npc.suspect == figure.id and npc.suspicion < book.PUSHED)
    return [npc for npc in unsure if figure.at not in suspicion.watched(table, npc)]


def _rest_offers(table: Heist, figure: Figure) -> Iterator[Offer]:
    if figure.side == CREW and not figure.moved and not figure.task and (figure.stress or _doubters(table, figure)):
        yield Offer("Lie low", "moon", "Rest for the turn: −1 stress, and NPCs who cannot see you lose half a level.")


def _accept_rest(table: Heist, figure: Figure, order: Order) -> Plan:
    if figure.moved or figure.task:
        raise Refused("Resting takes the whole turn")
    return (rest(figure.id),)


@STEPS.add("rest")
def rest(table: Heist, who: Id) -> None:
    figure = table[who]
    stress = figure.stress - 1
    if "Meditation" in figure.character.perks:
        stress = min(stress, floor(figure.stress / 2))
    change(table, who, stress=max(0, stress), drawn="", step=book.END)
    table.note(who, f"{figure.name} lies low")
    for npc in _doubters(table, figure):
        suspicion.reassure(table, npc.id, RESTED * (1 + 0.5 * figure.conditions.styles.count("Scrappy")))


# Stances.

_POSES = {
    "stand": ("standing", "Stand", "person-standing"),
    "crouch": ("crouched", "Crouch", "chevron-down"),
    "prone": ("prone", "Go prone", "chevrons-down"),
}


def _stance_verb(word: str) -> HeistVerb:
    name, label, icon = _POSES[word]
    speed, sneak, shot = book.STANCES[name]
    hint = f"{speed:.0%} Speed, +{sneak} to Sneak, −{-shot} to be shot. It looks odd, even on public ground."

    def offers(table: Heist, figure: Figure) -> Iterator[Offer]:
        # Prone is reached by way of crouching, to keep the buttons few.
        if name != figure.stance and (word != "prone" or figure.stance == "crouched"):
            yield Offer(label, icon, hint if sneak else "Full Speed.")

    return Verb(Grammar(word), offers, lambda table, figure, order: (shift(figure.id, name),), free=True)


@STEPS.add("shift")
def shift(table: Heist, who: Id, stance: str) -> None:
    table.note(who, f"{change(table, who, stance=stance).name} is now {stance}")


# Activating a Lucky, Bloody or Romantic garment.


def _styles(figure: Figure) -> PickForm | None:
    ready = [s for s in dict.fromkeys(figure.conditions.styles) if book.STYLES[s].gains and s not in figure.spent]
    fields = [Field("style", "Style", 1, 1, tuple((style, book.STYLES[style].effect) for style in ready))]
    if "Lucky" in ready:
        fields.append(Field("stat", "Stat, if Lucky", 1, 1, plain_choices(book.STATS)))
    draft = {"style": tuple(ready[:1]), "stat": book.STATS[:1]}
    return PickForm(tuple(fields), draft, lambda _: Review("A free action, once a job", ())) if ready else None


def _style_offers(table: Heist, figure: Figure) -> Iterator[Offer]:
    if form := _styles(figure):
        yield Offer("Style", "sparkles", "Activate a garment’s style", pick=form)


def _accept_style(table: Heist, figure: Figure, order: Order) -> Plan:
    if not (form := _styles(figure)):
        raise Refused(f"{figure.name} wears no style that can still be activated")
    draft = form.filled(order.words)
    return (activate(figure.id, sole(draft, "style"), sole(draft, "stat")),)


@STEPS.add("activate")
def activate(table: Heist, who: Id, style: str, stat: str) -> Rule[None]:
    figure, gains = table[who], (0, 0, 0, *book.STYLES[style].gains)
    key, prompt = f"style {book.STYLES[style].id}", f"{figure.name} tries the {style} garment"
    gives = f"{figure.name}’s {style} garment gives"
    die = die_of(gains, key, who, prompt, lambda n: f"{gives} +{n}" if n else f"{gives} nothing", side=figure.side)
    gain = yield from roll(die)
    change(table, who, spent=(*figure.spent, style))
    if style == "Lucky":
        lucky = figure.character._replace(luck=(stat, gain))
        # Else a higher Body would leave him short of his full Health, and slowed as if wounded.
        gained = book.conditions(lucky).health - figure.conditions.health
        change(table, who, character=lucky, health=figure.health + gained)
    else:
        change(table, who, boosts=(*figure.boosts, (style, gain)))


def _activations(table: Heist, figure: Figure) -> list[Order]:
    return [Order("activate")] if _styles(figure) else []


_ACTIVATE = Grammar("activate style=lucky stat=body", "entries?")


VERBS = (
    *(Verb(Grammar(f"{word} mark", "id"), partial(_offers, word), _accept, rank=book.GENERAL) for word in TALKS),
    with_tool("Rope", Verb(Grammar("tie mark", "id"), _tie_offers, _accept_tie, rank=book.ITEM)),
    *map(_kit_verb, _KITS),
)
PERSONAL = (
    Verb(Grammar("rest"), _rest_offers, _accept_rest, rank=book.GENERAL),
    *map(_stance_verb, _POSES),
    Verb(_ACTIVATE, _style_offers, _accept_style, candidates=_activations, free=True),
)
