"""Quiet sound effects, made with numpy. Without an audio device they are simply silent."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property

import numpy as np
import pygame

from skirmish.geometry.segments import Floats

RATE = 22_050
LOUDEST = 0.22


def _time(seconds: float) -> Floats:
    return np.arange(int(seconds * RATE)) / RATE


def _thump(seconds: float, decay: float, muffle: int) -> Floats:
    t = _time(seconds)
    noise = np.convolve(np.random.default_rng(muffle).uniform(-1, 1, len(t)), np.ones(muffle), "same")
    thump: Floats = noise * np.exp(-decay * t)
    return thump


def _notes(pitches: tuple[float, ...], seconds: float) -> Floats:
    t = _time(seconds)
    return np.concatenate([np.sin(2 * np.pi * pitch * t) * np.sin(np.pi * t / seconds) ** 0.5 for pitch in pitches])


WAVES: dict[str, Callable[[], Floats]] = {
    "dice": lambda: np.concatenate(
        [_thump(gap, 110, 3) * level for gap, level in ((0.07, 1), (0.05, 0.6), (0.09, 0.35))]
    ),
    "shot": lambda: _thump(0.25, 24, 9),
    "blow": lambda: _thump(0.18, 28, 60),
    "blast": lambda: _thump(0.9, 5, 90),
    "crash": lambda: np.concatenate([_thump(0.16, 9, 50), _thump(0.1, 30, 12) * 0.9, _thump(0.3, 16, 6) * 0.7]),
    "doubt": lambda: _notes((294, 370), 0.08),
    "alarm": lambda: _notes((660, 495) * 3, 0.19),
    "chime": lambda: _notes((523, 784), 0.13),
}


def samples(name: str) -> bytes:
    wave = WAVES[name]()
    return bytes((wave / np.abs(wave).max() * LOUDEST * 32767).astype(np.int16).tobytes())


@contextmanager
def _hushed() -> Iterator[None]:
    """Without a sound card, ALSA writes a page of complaints straight to standard error."""
    kept, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    try:
        os.dup2(nowhere, 2)
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)
        os.close(nowhere)


class Sounds:
    @cached_property
    def _sounds(self) -> dict[str, pygame.mixer.Sound]:
        try:
            with _hushed():
                pygame.mixer.init(RATE, -16, 1, allowedchanges=0)
            return {name: pygame.mixer.Sound(buffer=samples(name)) for name in WAVES}
        except (pygame.error, NotImplementedError, OSError):
            return {}

    def play(self, name: str) -> None:
        if name in self._sounds:
            self._sounds[name].play()
