"""Playing the sounds and the music. Without an audio device they are simply silent, and are never made."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, cached_property

import numpy as np
import pygame

from skirmish.draw.render_queue import RenderQueue
from skirmish.ui.sound.music import TENSIONS, layer
from skirmish.ui.sound.noises import NOISES, Noise, noise_named
from skirmish.ui.sound.synth import RATE

VOICES = 3
"""How many effects sound at once. A further one takes the place of the oldest."""
SWELL, EBB = 0.8, 2.0
"""The seconds that a layer of the music takes to come in, and to go."""

Track = Noise | int
"""An effect, or a layer of the music."""
_TRACKS: tuple[Track, ...] = (*NOISES, *TENSIONS)


@cache
def samples(track: Track) -> bytes:
    wave = layer(track) if isinstance(track, int) else noise_named(track)
    return bytes((wave * 32767).round().astype(np.int16).tobytes())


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
    """Nothing is opened or made until it is first wanted, and then it is made on another thread."""

    def __init__(self) -> None:
        self._queue = RenderQueue[Track, bytes](samples)
        self._made: dict[Track, pygame.mixer.Sound] = {}
        self._voices = [len(TENSIONS) + voice for voice in range(VOICES)]
        """The effects' channels, from the least lately used."""
        self.levels = [0.0 for _ in TENSIONS]
        """How far in each layer of the music is."""

    @cached_property
    def _audible(self) -> bool:
        try:
            with _hushed():
                pygame.mixer.init(RATE, -16, 1, allowedchanges=0)
        except (pygame.error, NotImplementedError, OSError):
            return False
        pygame.mixer.set_num_channels(len(TENSIONS) + VOICES)
        return True

    def play(self, name: Noise) -> None:
        if name in self._made:
            free = (voice for voice in self._voices if not pygame.mixer.Channel(voice).get_busy())
            voice = next(free, self._voices[0])
            self._voices.remove(voice)
            self._voices.append(voice)
            pygame.mixer.Channel(voice).play(self._made[name])

    def make(self) -> bool:
        """Go on with making them. False once there is no more to do."""
        if not self._audible or len(self._made) == len(_TRACKS):
            return False
        for track, data in self._queue.take(len(_TRACKS)):
            self._made[track] = pygame.mixer.Sound(buffer=data)
        self._queue.want(track for track in _TRACKS if track not in self._made)
        return True

    def update(self, seconds: float, tension: int | None, volume: float) -> None:
        """Bring the music toward a tension. With none, it dies away."""
        if (tension is None and not self._made) or self.make() or not self._audible:
            return
        silent = not any(self.levels)
        for number in TENSIONS:
            wanted = volume > 0 and tension is not None and number <= tension
            self.levels[number] = min(1.0, max(0.0, self.levels[number] + seconds / (SWELL if wanted else -EBB)))
        for number, level in enumerate(self.levels):
            channel = pygame.mixer.Channel(number)
            if not any(self.levels):
                channel.stop()
            elif silent:
                # All start together and never stop apart, so that they keep time.
                channel.play(self._made[number], loops=-1)
            channel.set_volume(level * volume)
