"""Random clicks and keys, on every screen of every system. MONKEY_EVENTS sets how many for each, for a longer run."""

import os
import random
from importlib import import_module

import pygame
import pytest

from skirmish.play.autosaves import saved
from skirmish.systems import SYSTEMS
from skirmish.ui.dialogs.forms import FormDialog
from skirmish.ui.dialogs.help import Help
from skirmish.ui.dialogs.messages import Radio
from skirmish.ui.routes import ToBriefing, ToDebrief, ToMenu, ToReplay, ToTable
from tests.games import bots, people, shipped

EVENTS = int(os.environ.get("MONKEY_EVENTS", "4"))
SIZE = (960, 540)
GAMES = {
    "spy-skirmish": ("first-night", "deployment.team=true"),
    "heist": ("luckys-loans", "plan.crew=true", "plan.market=true"),
    "covert-ops": ("night-freight", "build.abilities=fixed"),
    "covert-ops-chase": ("border-run", "build.abilities=fixed"),
    "pointman": ("heron-lake", "build=true"),
    "pointman-chase": ("ring-road", "build=true"),
    "psirarchy": ("kingmaker", "build=true"),
}
"""A small scenario of each system, and the changes that bring its builders."""
KEYS = [
    *map(ord, "\r\b\t\x1b mlq0123456zy,.=-"),
    *(pygame.K_F1, pygame.K_LEFT, pygame.K_DELETE),
]
AVOIDED = ("Quit", "Full screen", "Settings", "Balance lab", "Edit", "Make your own")
"""These end the run, change the window, or lead to screens with tests of their own."""


def act(window, chance):
    hots = [hot for hot in window.app.ui.hots if hot.action and hot.area and not hot.name.startswith(AVOIDED)]
    luck, anywhere = chance.random(), (chance.randrange(SIZE[0]), chance.randrange(SIZE[1]))
    scene, ordering = (getattr(window.screen, name, None) for name in ("scene", "ordering"))
    if luck < 0.4 and hots:
        window.click_pixel(chance.choice(hots).area.center)
    elif luck < 0.55 and ordering and not window.app.dialog:
        window.click_at(
            chance.choice([*scene.tokens, *getattr(ordering.option and ordering.option.pick, "targets", ())]).at
        )
    elif luck < 0.7 and not window.app.ui.hot_at(anywhere):
        window.click_pixel(anywhere, chance.choice((1, 1, 3)), chance.choice((None, (SIZE[0] / 2, SIZE[1] / 2))))
    elif luck < 0.75:
        window.hover(anywhere)
        window.send(pygame.MOUSEWHEEL, y=chance.choice((-3, 2)))
    elif luck < 0.8:
        window.type(chance.choice(("a", " ", "7", "é″", "W" * 50)))
    else:
        window.key(chance.choice(KEYS), chance.choice((0, 0, 0, pygame.KMOD_LCTRL, pygame.KMOD_LSHIFT)))
    window.frames(1, chance.choice((0.1, 3.0)))


def start_at(app, *routes):
    """With nothing left of where the monkey had got to."""
    app.replace(routes[0], screens=len(app.screens))
    for route in routes[1:]:
        app.push(route)
    return True


def sit(window, match):
    """At the table, past any messages."""
    start_at(window.app, ToTable(match))
    window.settle()
    while isinstance(window.app.dialog, Radio):
        window.click("Go on")
        window.settle()


def openers(window, name, builders, chance):
    """Each opens a screen, and says whether it is there. A system may have no fog, or no dial."""
    app, loaded, seed = window.app, shipped(name), 1
    over = bots(shipped(name, "turn_limit=1"), seed)
    over.play()
    dialled = []

    def rules():
        start_at(app, ToMenu())
        app.open(Help(app, loaded.scenario.system))
        return True

    def table():
        sit(window, match := people(loaded, chance.randrange(1000)))
        match.dice = chance.choice((None, match.dice, match.dice))
        dialled.extend(option for option in app.screen.ordering.options if option.dial)
        return app.screen.ordering

    def form():
        sit(window, people(shipped(name, *builders), seed))
        for _ in range(3):
            if not app.dialog:
                window.click(app.screen.ordering.options[0].label)
                window.settle()
        return isinstance(app.dialog, FormDialog)

    def handover():
        sit(window, people(shipped(name, "rules.fog=true"), seed, *loaded.scenario.sides))
        return "Lift the curtain" in window.names

    def dial():
        window.click(next(o.label for o in table().options if o.dial and not o.barred))
        return app.screen.ordering.dialling.knobs

    yield lambda: start_at(app, ToBriefing(loaded, seed=seed))
    yield rules
    yield lambda: start_at(app, ToTable(over), ToDebrief(over))
    yield lambda: start_at(app, ToReplay(saved(over)))
    yield from (form, table)
    if dialled:
        yield dial
    if any(each.key == "rules.fog" for each in loaded.scenario.tuning.choices()):
        yield handover


@pytest.mark.parametrize("system", SYSTEMS)
def test_random_clicks_and_keys_crash_nothing(window, monkeypatch, system):
    chance, (name, *builders) = random.Random(system), GAMES[system]
    for module in ("ui.screens.briefing", "play.match"):
        monkeypatch.setattr(import_module(f"skirmish.{module}"), "fresh_seed", lambda: chance.randrange(1000))
    window = window(ToMenu(), size=SIZE)
    for open_screen in openers(window, name, builders, chance):
        for event in range(EVENTS):
            # The monkey soon wanders off, and so is brought back now and then.
            if event % 100 == 0:
                assert open_screen(), open_screen.__name__
                window.frames(2)
            act(window, chance)
    assert window.app.running
