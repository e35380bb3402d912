"""The sound effects and the music, by their waveforms."""

import numpy as np
import pygame
import pytest

from skirmish.draw.render_queue import finish_all
from skirmish.engine.scene import Meter, Scene, Token
from skirmish.ui.board.director import tension_of
from skirmish.ui.sound.mixer import VOICES, Sounds, samples
from skirmish.ui.sound.music import ALARMED, CALM, TENSIONS, WARY
from skirmish.ui.sound.noises import NOISES
from skirmish.ui.sound.synth import RATE, hertz, plucked, vibes


def wave(track):
    return np.frombuffer(samples(track), np.int16) / 32768


def test_every_effect_is_heard_and_starts_and_ends_in_silence():
    for name in NOISES:
        assert abs(wave(name)).max() > 0.04 and wave(name)[0] == wave(name)[-1] == 0, name


def test_nothing_clips_with_every_voice_sounding_over_all_the_music():
    music = abs(sum(wave(layer) for layer in TENSIONS)).max()
    assert music + VOICES * max(abs(wave(name)).max() for name in NOISES) < 1


@pytest.mark.parametrize("layer", TENSIONS)
def test_a_layer_keeps_time_with_the_rest_and_loops_without_a_click(layer):
    steps = abs(np.diff(wave(layer)))
    assert len(wave(layer)) == len(wave(CALM))
    assert abs(wave(layer)[0] - wave(layer)[-1]) < np.percentile(steps, 90)


@pytest.mark.parametrize("note", [40, 57, 76])
def test_the_instruments_are_in_tune(note):
    for played in (plucked(note, 1, 0.6, 3), vibes(note, 1)):
        assert abs(np.fft.rfft(played, RATE)).argmax() == pytest.approx(hertz(note), abs=1)


def test_the_music_tightens_with_suspicion_and_the_alarm():
    guard = Token("guard", (1, 1), 0, "Guard", "shield", "theirs")
    assert tension_of(Scene((guard,))) == CALM
    assert tension_of(Scene((guard._replace(mood="suspicious"),))) == WARY
    assert tension_of(Scene(meter=Meter("Body found", "", "siren", "attention"))) == WARY
    assert tension_of(Scene(alarm=True)) == ALARMED


def test_layers_come_and_go_with_the_tension_and_stop_with_the_volume():
    sounds = Sounds()
    for _ in range(2):
        sounds.update(0, CALM, 1)
        finish_all()
    for tension, volume, heard in ((CALM, 1, [1, 0, 0]), (ALARMED, 0.5, [0.5] * 3), (WARY, 1, [1, 1, 0])):
        sounds.update(5, tension, volume)
        assert [pygame.mixer.Channel(layer).get_volume() for layer in TENSIONS] == heard
        assert all(pygame.mixer.Channel(layer).get_busy() for layer in TENSIONS)
    sounds.update(5, WARY, 0)
    assert not any(pygame.mixer.Channel(layer).get_busy() for layer in TENSIONS)
    sounds.play("alarm")
    assert pygame.mixer.get_busy()


def test_no_audio_device_is_no_error(monkeypatch):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "no-such-driver")
    sounds = Sounds()
    sounds.update(1, ALARMED, 1)
    sounds.play("alarm")
    assert not pygame.mixer.get_init()
