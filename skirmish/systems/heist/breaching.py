"""Attacking a wall, window or door."""

from collections.abc import Iterator

from skirmish.engine.questions import Order, Rule
from skirmish.engine.values import Id, Refused
from skirmish.geometry.squares import SIDES
from skirmish.rules.verbs import Offer, Plan, first_word
from skirmish.systems.heist.checks import attempt, check_of, darkness
from skirmish.systems.heist.kit import ROCKET
from skirmish.systems.heist.noticing import tampering
from skirmish.systems.heist.state import STEPS, Action, Figure, Heist
from skirmish.systems.heist.structures import batter, structure_at, structures_round
from skirmish.systems.heist.suspicion import din, outrage
from skirmish.systems.heist.tables import ATTACK, PROOF_AGAINST_SHOT
from skirmish.systems.heist.weapons import (
    FISTS,
    HANDS,
    Mode,
    check_rate,
    gun_modes,
    gunnery,
    hand_modes,
    loaded,
    modes_named,
    roll_damage,
    shots_of,
    spend_round,
)


def _wreckers(figure: Figure) -> list[Mode]:
    """Tools first, then guns, then fists."""
    *tools, fists = hand_modes(figure)
    return [*tools, *(m for m in gun_modes(figure) if m.calibre != ROCKET), fists]


def _breach_offers(table: Heist, figure: Figure) -> Iterator[Offer]:
    walls = [(side, wall.panel) for side, wall in structures_round(table, figure.at).items()]
    # A gun that is set for bursts stays so, since changing it may no longer be allowed.
    mode = next(
        m for m in _wreckers(figure) if loaded(figure, m) and dict(figure.rates).get(m.weapon, m.burst) == m.burst
    )
    hint = f"Attack the wall, window or door beside {figure.name}, with the {mode.weapon}. Noisy."
    yield Offer("Breach", "hammer", hint, walls, (mode.word,) if mode.burst else ())


def _accept_breach(table: Heist, figure: Figure, order: Order) -> Plan:
    side = first_word(order, "north, east, south or west")
    if side not in SIDES or not (wall := structure_at(table, figure.at, side)):
        raise Refused("No wall or shut door is on that side")
    modes = [mode for mode in modes_named(_wreckers(figure), order, figure) if loaded(figure, mode)]
    if not modes:
        raise Refused("It must be reloaded")
    if wall.material in PROOF_AGAINST_SHOT and (modes[0].calibre or modes[0].weapon == FISTS):
        raise Refused(f"Only explosives and tools harm {wall.material}")
    check_rate(figure, modes[0])
    blows = (wreck(figure.id, side, *modes[0]) for _ in range(shots_of(figure, modes[0])))
    return (*blows, *tampering(table, figure))


@STEPS.add("wreck")
def wreck(table: Heist, who: Id, side: str, weapon: str, calibre: str, burst: bool = False) -> Rule[None]:
    mode, wall = Mode(weapon, calibre, burst), structure_at(table, table[who].at, side)
    if wall is None:
        return
    figure, words = spend_round(table, who, mode), (f"makes no mark on the {wall.name}", f"damages the {wall.name}")
    skill, purpose, extra = gunnery(figure, mode) if calibre else (HANDS[weapon].wrecking, "", ())
    purpose += " destruction"
    extra += darkness(table, figure, figure.at)
    if (yield from attempt(table, check_of(table, figure, skill, f"attacks the {wall.name}", words, extra, purpose))):
        batter(table, who, wall, (yield from roll_damage(figure, mode)))
    if calibre:
        outrage(table, who, (figure.at,), loud=True)
    else:
        din(table, who, figure.at)


ACTIONS = {"breach": Action(ATTACK, _breach_offers, _accept_breach)}
