"""The music: sixteen bars in E minor, in three layers that loop together. More are heard as the tension rises.

Every note of every layer is taken from the bar's chord, so any of them can sound together.
"""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from skirmish.geometry.segments import Floats
from skirmish.ui.sound.synth import brass, drum, echoing, hiss, looped, mixed, peaking, plucked, vibes

CALM, WARY, ALARMED = TENSIONS = range(3)
"""Each is also the number of the layer that it brings in."""

EIGHTH = 0.26
"""In seconds, which makes about 115 beats a minute."""
BAR = 8 * EIGHTH


class Chord(NamedTuple):
    """Its `root` is a note for the bass, and the rest are semitones above that."""

    root: int
    third: int
    colour: int
    """Its sixth or seventh."""
    top: int = 14


_E, _A, _C, _B = Chord(40, 3, 9), Chord(45, 3, 10), Chord(36, 4, 11), Chord(35, 4, 10, 12)
_BARS = (_E, _E, _E, _E, _A, _A, _E, _E, _C, _C, _A, _A, _E, _C, _B, _B)
_FIFTH, _OCTAVE = 7, 12

Notes = Iterator[tuple[float, Floats]]
"""Each with the eighth of the bar on which it falls."""


class _Band:
    """Each note is made once, however often it is played."""

    def __init__(self) -> None:
        self.bass = cache(lambda note: plucked(note, 2.8 * EIGHTH, 0.5, 2.6))
        self.vibes = cache(lambda note: vibes(note, 1.4 * BAR))
        self.muted = cache(lambda note: echoing(plucked(note, 0.2, 0.62, 15), 0.2))
        self.twang = cache(lambda note: echoing(plucked(note, 1.5 * EIGHTH, 0.85, 3)))
        self.horns = cache(
            lambda chord, seconds: echoing(
                brass([chord.root + 2 * _OCTAVE + step for step in (0, chord.third, _FIFTH)], seconds)
            )
        )
        self.brush, self.tick = hiss(0.3, 2000, 6500, 12, 0.03), hiss(0.08, 5500, 9500, 45)
        self.bongos = (drum(0.14, 400, 330, 30), drum(0.18, 300, 247, 24))
        self.kick = drum(0.22, 120, 52, 16)
        self.snare = mixed((0, hiss(0.18, 1200, 6500, 22)), (0, 0.5 * drum(0.1, 240, 185, 35)))


def _calm(bar: int, chord: Chord, play: _Band) -> Notes:
    """A double bass, brushes, and now and then a vibraphone."""
    line = ((0, 0), (3, _FIFTH), (4, _OCTAVE), (7, _FIFTH)) if bar % 2 else ((0, 0), (3, 0), (6, chord.third))
    yield from ((eighth, play.bass(chord.root + step) * (0.7 if eighth else 1)) for eighth, step in line)
    yield from ((eighth, play.brush * 0.1) for eighth in (2, 6))
    high = chord.root + 2 * _OCTAVE
    if bar % 2 == 0:
        spread = (chord.third, _FIFTH, chord.colour, chord.top)
        yield from ((n * 0.12, play.vibes(high + step) * 0.16) for n, step in enumerate(spread))
    elif bar % 4 == 3:
        phrase = (chord.top, chord.colour, _FIFTH) if bar % 8 == 3 else (_FIFTH, chord.colour, _OCTAVE)
        yield from ((eighth, play.vibes(high + step) * 0.25) for eighth, step in zip((2, 3, 5), phrase, strict=True))


def _wary(bar: int, chord: Chord, play: _Band) -> Notes:
    """A ticking cymbal, bongos, and a muted guitar that will not keep still."""
    yield from ((eighth, play.tick * (0.14 if eighth % 2 else 0.24)) for eighth in range(8))
    taps = ((1.5, 0), (3, 1), (5, 0), (6, 0), (6.5, 0), (7, 1)) if bar % 4 == 3 else ((3, 0), (6, 1), (7, 1))
    yield from ((eighth, play.bongos[which] * 0.4) for eighth, which in taps)
    figure = (0, _FIFTH, 0, chord.colour, 0, _FIFTH, chord.third, _FIFTH)
    yield from ((eighth, play.muted(chord.root + _OCTAVE + step) * 0.55) for eighth, step in enumerate(figure))


def _alarmed(bar: int, chord: Chord, play: _Band) -> Notes:
    """Drums, a twanging guitar, and horns."""
    yield from ((eighth, play.kick * 0.7) for eighth in (0, 3, 4))
    yield from ((eighth, play.snare * 0.45) for eighth in ((2, 5, 6, 6.5, 7, 7.5) if bar % 4 == 3 else (2, 3, 6)))
    yield from ((eighth + 0.5, play.tick * 0.13) for eighth in range(8))
    if bar % 2 == 0:
        riff = ((0, _OCTAVE), (1.5, _OCTAVE), (3, _FIFTH), (4, chord.colour), (5, _FIFTH), (6, chord.third), (7, 0))
        yield from ((eighth, play.twang(chord.root + _OCTAVE + step) * 0.45) for eighth, step in riff)
    else:
        yield from ((eighth, play.horns(chord, seconds) * 0.6) for eighth, seconds in ((0, 0.2), (3, 0.75)))


_LAYERS: tuple[tuple[Callable[[int, Chord, _Band], Notes], float], ...] = (
    (_calm, 0.09),
    (_wary, 0.07),
    (_alarmed, 0.11),
)
"""With the peak of each, as a share of full scale."""


def layer(number: int) -> Floats:
    (part, peak), band = _LAYERS[number], _Band()
    notes = (
        (bar * BAR + eighth * EIGHTH, wave)
        for bar, chord in enumerate(_BARS)
        for eighth, wave in part(bar, chord, band)
    )
    return peaking(looped(notes, len(_BARS) * BAR), peak)
