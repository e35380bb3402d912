"""The parts that sounds are made of: tones, filtered noise, envelopes, and a few instruments."""

from collections.abc import Iterable, Sequence

import numpy as np

from skirmish.geometry.segments import Floats

RATE = 22_050
_EDGE = 0.002
"""Every sound takes this many seconds to start and at least as long to stop, since a sudden edge is a click."""


def times(seconds: float) -> Floats:
    return np.arange(round(seconds * RATE)) / RATE


def hertz(note: float) -> float:
    """Of a MIDI note: 60 is middle C."""
    return float(440 * 2 ** ((note - 69) / 12))


def shaped(wave: Floats, decay: float = 0, attack: float = _EDGE, release: float = 0.02) -> Floats:
    """It rises from silence, dies away at `decay` a second, and ends in silence."""
    t = np.arange(len(wave)) / RATE
    whole: Floats = wave * np.exp(-decay * t) * np.minimum(1, t / attack) * np.minimum(1, t[::-1] / release)
    return whole


def peaking(wave: Floats, level: float) -> Floats:
    scaled: Floats = wave * (level / np.abs(wave).max())
    return scaled


def noise(seconds: float, low: float, high: float) -> Floats:
    """A hiss between two pitches. It is the same every time."""
    count = round(seconds * RATE)
    pitch = np.fft.rfftfreq(count, 1 / RATE) + 1e-6
    spectrum = np.fft.rfft(np.random.default_rng(round(low + high)).normal(size=count))
    return peaking(np.fft.irfft(spectrum / (1 + (low / pitch) ** 4) / (1 + (pitch / high) ** 4), count), 1)


def tone(pitch: Floats, partials: Sequence[float] = (1,)) -> Floats:
    """A note whose pitch is given for every sample, with the strength of each of its harmonics."""
    phase, wave = 2 * np.pi * np.cumsum(pitch) / RATE, np.zeros(len(pitch))
    for number, strength in enumerate(partials, 1):
        if number * pitch.max() < RATE / 2:  # A higher one would fold back as a stray note.
            wave += strength * np.sin(number * phase)
    return peaking(wave, 1)


def slide(seconds: float, *pitches: float) -> Floats:
    """A pitch that passes evenly through some others."""
    t = times(seconds)
    passing: Floats = np.exp(np.interp(t, np.linspace(0, seconds, len(pitches)), np.log(pitches)))
    return passing


def mixed(*parts: tuple[float, Floats]) -> Floats:
    """Some sounds together, each from its own second."""
    whole = np.zeros(max(round(start * RATE) + len(wave) for start, wave in parts))
    for start, wave in parts:
        whole[round(start * RATE) :][: len(wave)] += wave
    return whole


def looped(parts: Iterable[tuple[float, Floats]], seconds: float) -> Floats:
    """As `mixed`, but whatever rings on past the end is heard at the beginning, so that the loop has no seam."""
    whole, count = mixed(*parts), round(seconds * RATE)
    wrapped: Floats = np.pad(whole, (0, -len(whole) % count)).reshape(-1, count).sum(axis=0)
    return wrapped


def echoing(wave: Floats, level: float = 0.3) -> Floats:
    """As if in a hall."""
    return mixed((0, wave), *((delay, wave * level * 0.6**n) for n, delay in enumerate((0.083, 0.149, 0.231))))


# Instruments.


def hiss(seconds: float, low: float, high: float, decay: float, attack: float = _EDGE) -> Floats:
    return shaped(noise(seconds, low, high), decay, attack, seconds / 4)


def drum(seconds: float, start: float, end: float, decay: float) -> Floats:
    return shaped(tone(slide(seconds, start, end, end), (1, 0.2)), decay, release=seconds / 4)


def plucked(note: float, seconds: float, brightness: float, decay: float) -> Floats:
    """A string. Its higher harmonics die sooner, and with little `brightness` it is a double bass."""
    t, pitch = times(seconds), hertz(note)
    wave = np.zeros(len(t))
    for n in range(1, min(10, int(RATE / 2 / pitch))):
        wave += brightness ** (n - 1) / n**0.5 * np.sin(2 * np.pi * n * pitch * t) * np.exp(-decay * n**0.7 * t)
    return shaped(peaking(wave, 1), attack=0.004, release=0.04)


def vibes(note: float, seconds: float = 1.6) -> Floats:
    """A vibraphone, with its motor on."""
    t, pitch = times(seconds), hertz(note)
    bar = np.sin(2 * np.pi * pitch * t) + 0.25 * np.sin(8 * np.pi * pitch * t) * np.exp(-9 * t)
    return shaped(bar * (0.68 + 0.12 * np.cos(2 * np.pi * 5 * t)), 3 / seconds, 0.004, seconds / 3)


def brass(notes: Sequence[float], seconds: float) -> Floats:
    """A chord of horns, a little out of tune with each other as players are."""
    partials = (1, 0.8, 0.6, 0.4, 0.25, 0.14, 0.07)
    horns = [tone(slide(seconds, hertz(note + off)), partials) for note in notes for off in (-0.04, 0.04)]
    return shaped(peaking(np.sum(horns, axis=0), 1), 1.2 / seconds, 0.025, seconds / 3)
