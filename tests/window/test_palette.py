"""A window whose palette is changed draws just what one that started in that palette does."""

import pkgutil
import subprocess
import sys
import traceback
from importlib import import_module
from pathlib import Path

import pygame
import pytest

from skirmish.draw import palette
from skirmish.files.library import home
from skirmish.files.settings import COLOUR_BLIND, Settings, write_settings

SIZE = (960, 540)
SCREENS = ("menu", "table", "editor", "lab")
NIGHT_JOB = """format = 1
system = "spy-skirmish"
name = "Night Job"
order = 0
tutorial = true
turn_limit = 4
figures = [
    { id = "quill", rank = "agent", at = [2, 5] },
    { id = "sentry", rank = "goon", at = [8, 9], facing = 0, guard = "mobile", patrol = [[8, 9], [8, 2]] },
]
items = [{ id = "deeds", at = [14, 5] }]
objectives = [{ id = "steal", kind = "take", target = "deeds" }, { id = "out", kind = "escape", target = "yard" }]
rules = { guard_sight = 4 }

[map]
size = [16, 10]
time = "night"
lamps = [{ at = [12, 3] }]
walls = [{ points = [[10, 0], [10, 4]] }, { points = [[10, 6], [10, 10]] }]
doors = [{ id = "vault", points = [[10, 4], [10, 6]], state = "locked" }]
zones = [{ id = "yard", rect = [0, 0, 3, 3] }]
"""


def opened(screen):
    """Nothing of the window is imported before this, so that `main` can watch the imports."""
    from skirmish.draw.covers import make_cover
    from skirmish.files.scenarios.loading import load_scenario
    from skirmish.lab.session import LabSession
    from skirmish.lab.workers import Workers
    from skirmish.play.seats import seating
    from skirmish.ui.routes import ToEditFile, ToLab, ToMenu, ToTable
    from tests.games import people
    from tests.window.driver import Window

    path = str(home() / "scenarios" / "night-job.toml")
    loaded = load_scenario(path)
    if screen == "menu":
        make_cover(path)
        return Window(ToMenu(), SIZE)
    if screen == "editor":
        return Window(ToEditFile(path), SIZE)
    if screen == "lab":
        session = LabSession(loaded, seating(loaded.scenario), games=4, jobs=1)
        session.cancel()
        with Workers(1) as workers:  # Only these games, since how far the session would get depends on the clock.
            list(workers.play([session.study.base]))
        return Window(ToLab(session), SIZE)
    table = Window(ToTable(people(loaded, 1)), SIZE)
    table.settle()
    table.frames(30, 1.0)
    table.point_at((7, 5))
    return table


def read_while_importing():
    """The lines that take an accent's channels as their module is imported, and so would keep them for good."""
    found = set()

    def watched(method):
        def read(*args):
            frames = reversed(traceback.extract_stack())
            found.add(next(f"{each.filename}:{each.lineno}" for each in frames if each.name == "<module>"))
            return method(*args)

        return read

    with pytest.MonkeyPatch.context() as patch:
        for name in ("__iter__", "__getitem__", "__hash__"):
            patch.setattr(palette.Accent, name, watched(getattr(palette.Accent, name)))
        for package in map(import_module, ("skirmish.draw", "skirmish.ui")):
            for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
                import_module(module.name)
    return found


def main(folder):
    """In a process that has known no other palette."""
    from tests.thinking import Absent, think_with

    assert not (frozen := read_while_importing()), frozen
    think_with(patch := pytest.MonkeyPatch(), Absent)
    patch.setattr("skirmish.draw.covers.Local", Absent)
    for screen in SCREENS:
        window = opened(screen)
        window.pixels()
        pygame.image.save(window.app.surface, folder / f"{screen}-started.bmp")
        window.screen.leave()


def test_a_change_of_palette_leaves_no_pixel_in_the_old_one(own_home, tmp_path):
    (own_home / "scenarios").mkdir()
    (own_home / "scenarios" / "night-job.toml").write_text(NIGHT_JOB)
    write_settings(Settings(palette=COLOUR_BLIND))
    subprocess.run([sys.executable, "-m", __name__, tmp_path], check=True, cwd=Path(__file__).parents[2])
    differing = []
    for screen in SCREENS:
        write_settings(Settings())
        window = opened(screen)
        usual = window.pixels()
        window.app.change_setting("palette", COLOUR_BLIND)
        changed = window.pixels()
        pygame.image.save(window.app.surface, tmp_path / f"{screen}-changed.bmp")
        window.screen.leave()
        window.app.window.destroy()
        assert changed != usual
        if changed != pygame.image.tobytes(pygame.image.load(tmp_path / f"{screen}-started.bmp"), "RGB"):
            differing.append(screen)
    assert not differing, f"Compare the pictures in {tmp_path}"


if __name__ == "__main__":
    main(Path(sys.argv[1]))
