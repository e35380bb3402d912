"""A figure's care of himself and his friends: medical kits, lying low, stances and styles."""

from collections.abc import Iterator
from functools import partial
from math import floor

from skirmish.engine.events import Noted
from skirmish.engine.forms import Field, PickForm, Review, sole
from skirmish.engine.questions import Order, Rule, roll
from skirmish.engine.rolls import Roll
from skirmish.engine.values import Id, Refused
from skirmish.rules.dice import total_of
from skirmish.rules.mission.state import AWAY, active, figure_named
from skirmish.rules.verbs import Grammar, Offer, Plan, Verb, first_word, placed
from skirmish.systems.heist.book.character import conditions
from skirmish.systems.heist.book.kit import STYLES
from skirmish.systems.heist.book.tables import AWAKE, CREW, END, GENERAL, ITEM, PUSHED, SECURITY, STANCES, STATS
from skirmish.systems.heist.checks import tool_check
from skirmish.systems.heist.state import STEPS, Figure, Heist, change, needs, restock
from skirmish.systems.heist.suspicion import reassure, watched
from skirmish.systems.heist.verbs.parts import HeistVerb, check_beside
from skirmish.systems.heist.wounds import wake

_KITS = {
    "aid": ("First Aid Kit", "First aid", "Light Tool check: restore 1d10 Health, and wake anyone brought to 4."),
    "operate": ("Surgeon’s Kit", "Operate", "Light Tool check: bring the dying or unconscious round, at 4 Health."),
    "rouse": ("Smelling Salts", "Salts", "Wake someone unconscious."),
}


def _kit_verb(word: str) -> HeistVerb:
    tool, label, hint = _KITS[word]

    def offers(table: Heist, figure: Figure) -> Iterator[Offer]:
        if figure.has(tool):
            friends = [f for f in table.pieces.values() if f.side == figure.side and f.status not in AWAY]
            too_late = word != "operate" and any(f.status == "dying" for f in friends)
            none = "The dying need a Surgeon’s Kit" if too_late else ""
            yield Offer(label, "heart-pulse", hint, placed(friends), none=none)

    def accept(table: Heist, figure: Figure, order: Order) -> Plan:
        needs(figure, tool)
        patient = figure_named(table, first_word(order, "a patient"))
        hurting = patient.status == "active" and patient.health < patient.conditions.health
        fits = {"operate": patient.status in ("dying", "unconscious"), "rouse": patient.status == "unconscious"}
        if not fits.get(word, hurting or fits["rouse"]):
            raise Refused(f"That kit can do nothing for {patient.name}")
        check_beside(table, figure, patient)
        return (treat(figure.id, patient.id, tool),)

    return Verb(Grammar(f"{word} mark", "id"), offers, accept, rank=ITEM)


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
        if table[patient].health < AWAKE:
            return
    if not table[patient].standing:
        wake(table, patient, AWAKE)


TREATMENTS = tuple(map(_kit_verb, _KITS))

# Lying low.

RESTED = 0.5
"""The suspicion that a turn's rest takes from each NPC."""


def _doubters(table: Heist, figure: Figure) -> list[Figure]:
    """Those who would forget about him: not yet sure, and not looking at him."""
    npcs = active(table, SECURITY)
    return [n for n in npcs if n.suspect == figure.id and n.suspicion < PUSHED and figure.at not in watched(table, n)]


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
    change(table, who, stress=max(0, stress), drawn="", step=END)
    table.emit(Noted(figure=who, text=f"{figure.name} lies low"))
    for npc in _doubters(table, figure):
        reassure(table, npc.id, RESTED * (1 + 0.5 * figure.conditions.styles.count("Scrappy")))


# Stances.

_POSES = {
    "stand": ("standing", "Stand", "person-standing"),
    "crouch": ("crouched", "Crouch", "chevron-down"),
    "prone": ("prone", "Go prone", "chevrons-down"),
}


def _stance_offers(word: str, table: Heist, figure: Figure) -> Iterator[Offer]:
    name, label, icon = _POSES[word]
    speed, sneak, shot = STANCES[name]
    hint = f"{speed:.0%} Speed, +{sneak} to Sneak, −{-shot} to be shot. It looks odd, even on public ground."
    # Prone is reached by way of crouching, to keep the buttons few.
    if name != figure.stance and (word != "prone" or figure.stance == "crouched"):
        yield Offer(label, icon, hint if sneak else "Full Speed.")


def _accept_stance(table: Heist, figure: Figure, order: Order) -> Plan:
    return (shift(figure.id, _POSES[order.verb][0]),)


@STEPS.add("shift")
def shift(table: Heist, who: Id, stance: str) -> None:
    table.emit(Noted(figure=who, text=f"{change(table, who, stance=stance).name} is now {stance}"))


# Activating a Lucky, Bloody or Romantic garment.


def _styles(figure: Figure) -> PickForm | None:
    ready = [s for s in dict.fromkeys(figure.conditions.styles) if STYLES[s].gains and s not in figure.spent]
    fields = [Field("style", "Style", 1, 1, tuple((style, STYLES[style].effect) for style in ready))]
    if "Lucky" in ready:
        fields.append(Field("stat", "Stat, if Lucky", 1, 1, tuple((stat, "") for stat in STATS)))
    draft = {"style": tuple(ready[:1]), "stat": STATS[:1]}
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
    figure, gains = table[who], (0, 0, 0, *STYLES[style].gains)
    trial = Roll(
        key=f"style {STYLES[style].id}",
        figure=who,
        prompt=f"{figure.name} tries the {style} garment",
        read=lambda total, _: gains[total - 1],
        tell=lambda gain: (f"{figure.name}’s {style} garment gives {f'+{gain}' if gain else 'nothing'}", ""),
        side=figure.side,
    )
    gain = yield from roll(trial)
    change(table, who, spent=(*figure.spent, style))
    if style == "Lucky":
        lucky = figure.character._replace(luck=(stat, gain))
        # Else a higher Body would leave him short of his full Health, and slowed as if wounded.
        change(table, who, character=lucky, health=figure.health + conditions(lucky).health - figure.conditions.health)
    else:
        change(table, who, boosts=(*figure.boosts, (style, gain)))


def _activations(table: Heist, figure: Figure) -> list[Order]:
    return [Order("activate")] if _styles(figure) else []


_ACTIVATE = Grammar("activate style=lucky stat=body", "entries?")

VERBS = (
    Verb(Grammar("rest"), _rest_offers, _accept_rest, rank=GENERAL),
    *(Verb(Grammar(word), partial(_stance_offers, word), _accept_stance, free=True) for word in _POSES),
    Verb(_ACTIVATE, _style_offers, _accept_style, candidates=_activations, free=True),
)
