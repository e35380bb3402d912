"""The small things that a figure does for himself: stance, doors, styles, stopping work and resting."""

from collections.abc import Iterator
from functools import partial
from math import floor

from skirmish.engine.events import Noted
from skirmish.engine.questions import Field, Order, PickForm, Refused, Review, Roll, Rule, roll
from skirmish.engine.values import Id
from skirmish.systems.common.forms import sole
from skirmish.systems.common.offers import Offer
from skirmish.systems.common.state import active, change, first_word, record
from skirmish.systems.common.triggers import spring
from skirmish.systems.heist.character import conditions
from skirmish.systems.heist.kit import STYLES
from skirmish.systems.heist.locks import broken_doors, doors_beside
from skirmish.systems.heist.noticing import observe, watched
from skirmish.systems.heist.state import STEPS, Action, Figure, Heist, Plan
from skirmish.systems.heist.suspicion import PUSHED, reassure
from skirmish.systems.heist.tables import CREW, END, FREE, GENERAL, SECURITY, STANCES, STATS

_POSES = {
    "stand": ("standing", "Stand", "person-standing"),
    "crouch": ("crouched", "Crouch", "chevron-down"),
    "prone": ("prone", "Go prone", "chevrons-down"),
}
RESTED = 0.5


def _stance_offers(verb: str, table: Heist, figure: Figure) -> Iterator[Offer]:
    name, label, icon = _POSES[verb]
    speed, sneak, shot = STANCES[name]
    hint = f"{speed:.0%} Speed, +{sneak} to Sneak, −{-shot} to be shot. It looks odd, even on public ground."
    # Prone is reached by way of crouching, to keep the buttons few.
    if name != figure.stance and not figure.shifted and (verb != "prone" or figure.stance == "crouched"):
        yield Offer(label, icon, hint if sneak else "Full Speed.")


def _accept_stance(table: Heist, figure: Figure, order: Order) -> Plan:
    if figure.shifted:
        raise Refused("Stance changes once a turn")
    return (shift(figure.id, _POSES[order.verb][0]),)


@STEPS.add
def shift(table: Heist, who: Id, stance: str) -> None:
    table.emit(Noted(figure=who, text=f"{change(table, who, stance=stance, shifted=True).name} is now {stance}"))


def _door_offers(verb: str, table: Heist, figure: Figure) -> Iterator[Offer]:
    near = doors_beside(table, figure.at)
    doors = [(door.id, door.at) for n, door in enumerate(table.setting.board.plan.doors) if near >> n & 1]
    yield Offer(
        verb.title(), "door-open" if verb == "open" else "door-closed", f"{verb.title()} the door. Free.", doors
    )


def _accept_door(table: Heist, figure: Figure, order: Order) -> Plan:
    which = first_word(order, "a door")
    number = table.setting.board.door_index.get(which)
    if number is None or not doors_beside(table, figure.at) >> number & 1:
        raise Refused(f"That is not a door beside {figure.name}")
    state, wanted = table.ledger.doors.state(number), "open" if order.verb == "open" else "closed"
    if (state == "open") == (wanted == "open"):
        raise Refused(f"It is already {wanted}")
    if state == "locked" and which not in figure.keys:
        raise Refused("It is locked")
    if number in broken_doors(table):
        raise Refused("It is broken")
    return (swing_door(figure.id, number, wanted),)


@STEPS.add
def swing_door(table: Heist, who: Id, number: int, state: str) -> None:
    door = table.setting.board.plan.doors[number]
    if table.ledger.doors.state(number) == "locked":
        spring(table, "unlock", door.id)
    record(table, doors=table.ledger.doors.with_state(number, state))
    table.emit(Noted(figure=who, text=f"{table[who].name} {'opens' if state == 'open' else 'shuts'} the {door.name}"))
    observe(table)


def _styles(figure: Figure) -> PickForm | None:
    ready = [s for s in dict.fromkeys(figure.conditions.styles) if STYLES[s].gains and s not in figure.spent]
    fields = [Field("style", "Style", 1, 1, tuple((style, STYLES[style].effect) for style in ready))]
    fields += [Field("stat", "Stat, if Lucky", 1, 1, tuple((stat, "") for stat in STATS))] * ("Lucky" in ready)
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


@STEPS.add
def activate(table: Heist, who: Id, style: str, stat: str) -> Rule[None]:
    figure, gains = table[who], (0, 0, 0, *STYLES[style].gains)
    gain = yield from roll(
        Roll(
            key=style,
            figure=who,
            prompt=f"{figure.name} tries the {style} garment",
            read=lambda total, _: gains[total - 1],
            tell=lambda gain: (f"{figure.name}’s {style} garment gives {f'+{gain}' if gain else 'nothing'}", ""),
            side=figure.side,
        )
    )
    change(table, who, spent=(*figure.spent, style))
    if style == "Lucky":
        lucky = figure.character._replace(luck=(stat, gain))
        # Else a higher Body would leave him short of his full Health, and slowed as if wounded.
        change(table, who, character=lucky, health=figure.health + conditions(lucky).health - figure.conditions.health)
    else:
        change(table, who, boosts=(*figure.boosts, (style, gain)))


def _stop_offers(table: Heist, figure: Figure) -> Iterator[Offer]:
    if figure.task:
        yield Offer("Stop work", "x", "Give up the lock, to attack or use something else.")


def _accept_stop(table: Heist, figure: Figure, order: Order) -> Plan:
    if not figure.task:
        raise Refused(f"{figure.name} is not at work on anything")
    return (stop_work(figure.id),)


@STEPS.add
def stop_work(table: Heist, who: Id) -> None:
    table.emit(Noted(figure=who, text=f"{change(table, who, task=None).name} stops work"))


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


@STEPS.add
def rest(table: Heist, who: Id) -> None:
    figure = table[who]
    stress = min(
        figure.stress - 1, floor(figure.stress / 2) if "Meditation" in figure.character.perks else figure.stress
    )
    change(table, who, stress=max(0, stress), drawn="", step=END)
    table.emit(Noted(figure=who, text=f"{figure.name} lies low"))
    for npc in _doubters(table, figure):
        reassure(table, npc.id, RESTED * (1 + 0.5 * figure.conditions.styles.count("Scrappy")))


ACTIONS = {
    **{verb: Action(FREE, partial(_door_offers, verb), _accept_door) for verb in ("open", "close")},
    **{verb: Action(FREE, partial(_stance_offers, verb), _accept_stance) for verb in _POSES},
    "activate": Action(FREE, _style_offers, _accept_style),
    "stop": Action(FREE, _stop_offers, _accept_stop),
    "rest": Action(GENERAL, _rest_offers, _accept_rest),
}
