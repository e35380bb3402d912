"""One shot, wherever it is fired: which gun, in what manner, and the check to hit."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from skirmish.engine.rolls import Modifier
from skirmish.engine.values import Id, Refused
from skirmish.rules.names import squashed
from skirmish.systems.covert_ops.checks import Check, Ops, check_of, extra_actions
from skirmish.systems.covert_ops.kit import (
    ALIASES,
    BANDS,
    BURST_BONUS,
    BURST_ROUNDS,
    GUNS,
    TRACER,
)
from skirmish.systems.covert_ops.maneuvers import DEAD_TO_RIGHTS, RAPID_FIRE, SIGNATURE, TRICK_SHOT, WELL_MAINTAINED
from skirmish.systems.covert_ops.people import Person, change

RAPID, TRICK, HELD = "rapid", "trick", "hold"
STYLES = {RAPID: RAPID_FIRE, TRICK: TRICK_SHOT, HELD: DEAD_TO_RIGHTS}
"""Each with the maneuver that allows it."""


class Mode(NamedTuple):
    """`style` is a way of firing single shots that a maneuver allows."""

    gun: str
    burst: bool = False
    style: str = ""

    @property
    def manner(self) -> str:
        return "burst" if self.burst else self.style

    @property
    def word(self) -> str:
        return squashed(self.gun) + f"-{self.manner}" * bool(self.manner)

    @property
    def rounds(self) -> int:
        return BURST_ROUNDS if self.burst else 2 if self.style == RAPID else 1

    def answers_to(self, name: str) -> bool:
        gun = name.removesuffix(self.manner)
        return name.endswith(self.manner) and (not gun or squashed(ALIASES.get(gun, gun)) == squashed(self.gun))


def modes(person: Person, styles: Iterable[str] = ()) -> list[Mode]:
    """Single shots first. Of `styles`, only those that he knows."""
    plain = [Mode(gun, burst) for gun, _ in person.guns for burst in (False, True)[: 1 + GUNS[gun].bursts]]
    return plain + [Mode(gun, style=style) for style in styles if person.knows(STYLES[style]) for gun, _ in person.guns]


def mode_for(person: Person, named: str, band: str, styles: Iterable[str] = ()) -> Mode:
    """The first loaded gun that reaches, of those that answer to a name."""
    name = squashed(named)
    fitting = [mode for mode in modes(person, styles) if mode.answers_to(name)]
    if not fitting:
        raise Refused(f"{person.name} has no {'such ' * bool(name)}gun")
    reaching = [mode for mode in fitting if BANDS.index(GUNS[mode.gun].reach) >= BANDS.index(band)]
    if not reaching:
        raise Refused(f"That is {band} range, and the {fitting[0].gun} reaches {GUNS[fitting[0].gun].reach}")
    for mode in reaching:
        if dict(person.guns)[mode.gun] >= mode.rounds:
            return mode
    raise Refused(f"The {reaching[0].gun} must be reloaded")


def gun_parts(person: Person, mode: Mode) -> tuple[Modifier, ...]:
    """What the gun, and the way that he fires it, add to a Soldier check."""
    return (
        Modifier(mode.gun, GUNS[mode.gun].accuracy),
        Modifier(SIGNATURE, 5 * (person.knows(SIGNATURE) and mode.gun == person.guns[0][0])),
        Modifier("Burst", BURST_BONUS * mode.burst),
        Modifier("Tracers", 10 * (mode.burst and person.traced and person.ammunition == TRACER)),
        Modifier("Rapid-fire", 10 * (mode.style == RAPID)),
        Modifier("Snap Shot", -10 * person.snapped),
    )


def shot_check(person: Person, target: Person, mode: Mode, *parts: Modifier, located: bool = False) -> Check:
    words, doing = (f"misses {target.name}", f"is on target for {target.name}"), f"shoots at {target.name}"
    parts = (*gun_parts(person, mode), *parts, extra_actions(person))
    check = check_of(person, "soldier", doing, words, *parts, kind="shot", against=target.id, located=located)
    return replace(check, excusable=True) if person.knows(WELL_MAINTAINED) else check


def spend_rounds(table: Ops, who: Id, mode: Mode) -> None:
    change(table, who, guns=tuple((gun, left - mode.rounds * (gun == mode.gun)) for gun, left in table[who].guns))
