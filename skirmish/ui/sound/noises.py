"""The sound effects."""

from collections.abc import Callable
from typing import Literal

import numpy as np

from skirmish.geometry.segments import Floats
from skirmish.ui.sound.synth import (
    brass,
    drum,
    echoing,
    hertz,
    hiss,
    mixed,
    noise,
    peaking,
    plucked,
    shaped,
    slide,
    times,
    tone,
    vibes,
)

Noise = Literal[
    "dice", "steps", "shot", "volley", "silenced", "ricochet", "blow", "wound", "fall", "throw", "blast", "bang", "gas",
    "breach", "psi", "open", "shut", "lock", "take", "beep", "doubt", "startle", "alarm", "chime", "won", "lost",
    "engine", "skid", "crash", "puff", "laser", "zip", "rustle", "chirp",
]  # fmt: skip

LOUDEST = 0.24
"""Of full scale. Three of the loudest at once, over all the music, still do not clip."""


def _shot() -> Floats:
    return mixed((0, hiss(0.09, 900, 7000, 55)), (0, hiss(0.35, 120, 1400, 16)), (0, drum(0.16, 190, 60, 26)))


def _click(pitch: float) -> Floats:
    return mixed((0, hiss(0.03, pitch, 2.5 * pitch, 150)), (0, 0.5 * drum(0.04, pitch, 0.9 * pitch, 110)))


def _knock(pitch: float, seconds: float = 0.2) -> Floats:
    return mixed((0, drum(seconds, 1.6 * pitch, pitch, 5 / seconds)), (0, 0.7 * hiss(seconds / 2, 150, 1100, 40)))


def _debris(count: int, low: float, high: float) -> Floats:
    """Pieces that land ever more quietly."""
    pitches = np.random.default_rng(count).uniform(low, high, count)
    return mixed(*((0.03 * n**1.25, 0.85**n * _click(pitch)) for n, pitch in enumerate(pitches)))


def _run(notes: tuple[int, ...], gap: float, seconds: float) -> Floats:
    return mixed(*((gap * n, vibes(note, seconds)) for n, note in enumerate(notes)))


def _beep() -> Floats:
    return mixed(*((0.07 * n, shaped(tone(slide(0.06, hertz(note))))) for n, note in enumerate((83, 79, 88))))


def _siren() -> Floats:
    wail = shaped(tone(slide(1.9, 392, 659, 494, 659, 494, 659, 392), (1, 0.3, 0.35, 0.1)), 0.3, 0.08, 0.6)
    return echoing(mixed((0, brass((52, 59, 64, 67), 0.45)), (0, _knock(55, 0.5)), (0.1, 0.55 * wail)))


def _psi() -> Floats:
    """A theremin."""
    waver = 1 + 0.018 * np.sin(2 * np.pi * 6.5 * times(0.75))
    return echoing(shaped(tone(slide(0.75, 494, 740, 988, 988) * waver, (1, 0.15)), 1.5, 0.15, 0.3), 0.45)


def _engine() -> Floats:
    """It pulls away, and changes gear."""
    revs = tone(slide(1.0, 52, 78, 104, 76, 92, 70), (0.7, 1, 0.8, 0.7, 0.5, 0.4, 0.3, 0.2, 0.15))
    return shaped(revs * (1 + 0.5 * noise(1.0, 15, 90)) + 0.25 * noise(1.0, 200, 900), 0.5, 0.1, 0.4)


def _skid() -> Floats:
    squeal = tone(slide(0.55, 1050, 1180, 1100, 860) * (1 + 0.05 * noise(0.55, 20, 120)), (1, 0.5, 0.2))
    return shaped(squeal + 0.7 * noise(0.55, 900, 3000), 1.5, 0.05, 0.25)


def _laser() -> Floats:
    whine = tone(slide(0.9, 900, 1800, 1850, 1700) * (1 + 0.03 * np.sin(2 * np.pi * 31 * times(0.9))), (1, 0.2))
    return shaped(whine + 0.5 * noise(0.9, 3000, 8000), 0.6, 0.05, 0.15)


def _chirp() -> Floats:
    return mixed(*((0.06 * n + 0.16 * (n // 3), shaped(tone(slide(0.04, 3300, 3600)), 20)) for n in range(6)))


def _won() -> Floats:
    stabs = ((0, (59, 63, 66), 0.16), (0.2, (60, 64, 67), 0.16), (0.4, (62, 66, 69), 0.16))
    horns = [(start, brass(notes, seconds)) for start, notes, seconds in (*stabs, (0.62, (52, 64, 68, 71, 78), 1.3))]
    return echoing(mixed(*horns, (0.62, 0.7 * plucked(40, 1.3, 0.6, 2)), (0.62, 0.25 * hiss(1.3, 3500, 9000, 3))))


def _lost() -> Floats:
    sinking = ((0, (55, 60, 64), 0.35), (0.36, (54, 59, 63), 0.35), (0.72, (40, 52, 55, 59), 1.3))
    return echoing(mixed(*((at, brass(notes, long)) for at, notes, long in sinking), (0.72, _knock(48, 0.7))))


_RECIPES: dict[Noise, tuple[float, Callable[[], Floats]]] = {
    "dice": (0.35, lambda: _debris(5, 1300, 2300)),
    "steps": (0.2, lambda: mixed(*((0.15 * n, 0.9**n * _knock(120 + 18 * (n % 2), 0.07)) for n in range(4)))),
    "shot": (0.9, lambda: echoing(_shot(), 0.2)),
    "volley": (0.9, lambda: echoing(mixed(*((0.08 * n, _shot()) for n in range(3))), 0.2)),
    "silenced": (0.55, lambda: mixed((0, hiss(0.12, 500, 2600, 38, 0.006)), (0, drum(0.07, 700, 160, 45)))),
    "ricochet": (0.3, lambda: mixed((0, _click(2200)), (0, shaped(tone(slide(0.3, 3100, 1900, 1400)), 9)))),
    "blow": (0.8, lambda: mixed((0, 0.3 * hiss(0.13, 500, 2200, 0, 0.09)), (0.12, _knock(85)), (0.12, _click(900)))),
    "wound": (0.55, lambda: _knock(105, 0.16)),
    "fall": (0.7, lambda: mixed((0, _knock(62, 0.3)), (0.13, 0.5 * _knock(78)))),
    "throw": (0.3, lambda: mixed((0, _click(2600)), (0.05, hiss(0.3, 400, 1600, 3, 0.15)))),
    "blast": (1, lambda: mixed((0, hiss(1.4, 30, 420, 3.2)), (0, 0.6 * _shot()), (0, drum(0.8, 95, 36, 5)))),
    "bang": (0.9, lambda: mixed((0, _shot()), (0.05, 0.1 * shaped(tone(slide(1.1, 2900)), 3, 0.05, 0.4)))),
    "gas": (0.4, lambda: mixed((0, _knock(210, 0.08)), (0.03, hiss(1.3, 2200, 7000, 1.6, 0.1)))),
    "breach": (0.95, lambda: mixed((0, _knock(52, 0.5)), (0, hiss(0.6, 60, 1200, 7)), (0.1, _debris(11, 400, 1500)))),
    "psi": (0.4, _psi),
    "open": (0.3, lambda: mixed((0, _click(1100)), (0.04, 0.35 * hiss(0.25, 200, 700, 4, 0.1)))),
    "shut": (0.35, lambda: mixed((0.14, _knock(95, 0.14)), (0.17, 0.6 * _click(1200)))),
    "lock": (0.45, lambda: mixed((0, 0.5 * _click(2600)), (0.08, 0.6 * _click(2100)), (0.2, _click(950)))),
    "take": (0.4, lambda: _run((76, 83), 0.07, 0.45)),
    "beep": (0.25, _beep),
    "doubt": (0.45, lambda: mixed((0, plucked(59, 0.2, 0.6, 12)), (0.13, plucked(66, 0.45, 0.6, 7)))),
    "startle": (0.6, lambda: brass((64, 70, 75), 0.22)),
    "alarm": (0.9, _siren),
    "chime": (0.55, lambda: _run((71, 76, 78, 83), 0.08, 0.9)),
    "won": (0.9, _won),
    "lost": (0.8, _lost),
    "puff": (0.4, lambda: mixed((0, _click(2400)), (0.12, hiss(0.14, 900, 3200, 22, 0.02)))),
    "laser": (0.25, _laser),
    "zip": (0.4, lambda: mixed((0, _knock(160)), (0.03, 0.5 * hiss(0.4, 1500, 5000, 3, 0.1)), (0.4, _click(1500)))),
    "rustle": (0.3, lambda: mixed(*((0.17 * n, hiss(0.16, 700 + 300 * n, 3500, 10, 0.06)) for n in range(3)))),
    "chirp": (0.2, _chirp),
    "engine": (0.45, _engine),
    "skid": (0.3, _skid),
    "crash": (0.95, lambda: mixed((0, _knock(58, 0.4)), (0, hiss(0.5, 300, 4000, 9)), (0.06, _debris(13, 1800, 4200)))),
}  # fmt: skip
"""How loud each is, as a share of the loudest, and how it is made."""
NOISES = tuple(_RECIPES)


def noise_named(name: Noise) -> Floats:
    level, make = _RECIPES[name]
    return peaking(make(), level * LOUDEST)
