"""A mission so small that measuring it takes no time, and a process that is this one."""

import tomllib
from concurrent.futures import Future

from skirmish.ai.expert.expert import StageExpert
from skirmish.ai.expert.ways import IMPROVISED
from skirmish.generator import difficulties, generating, measuring, searches, workshop
from skirmish.generator.difficulties import BANDS
from skirmish.generator.missions import Mission, Story
from tests.thinking import ONE_TRY, Absent, Forgiving


def one_lock(system, seed, *, pressure, **others):
    """Each turn beyond two is an even chance at the lock: 97% with no pressure, and 50% with all."""
    title = f"Lock {seed % 1000}"
    own = {"name": title, "blurb": "One lock.", "briefing": "Pick it.\n", "turn_limit": 7 - round(4 * pressure)}
    return Mission(tomllib.loads(ONE_TRY) | own, Story(*[title] * len(Story._fields)))


def draft_with(monkeypatch, draft=one_lock, *, few_games=True):
    """One lock needs no plan, so the expert searches for none."""
    monkeypatch.setattr(StageExpert, "find_ways", lambda self, budget=0: (IMPROVISED,))
    monkeypatch.setattr(generating, "draft_mission", draft)
    if few_games:
        for name, band in BANDS.items():
            monkeypatch.setitem(BANDS, name, band._replace(games=20))
        for module in (measuring, difficulties):
            monkeypatch.setattr(module, "CAREFUL_GAMES", 5)
        for name, games in (("FIRST_LOOK", 10), ("PROBE_GAMES", 4), ("RIVAL_GAMES", 2)):
            monkeypatch.setattr(measuring, name, games)


class Bench(Absent):
    """It does its tasks only when it is told to."""

    made = []  # noqa: RUF012 - a test reads all that were started

    def __init__(self, size, **manners):
        self.tasks, self.stopped, self.urgent = [], False, None
        self.made.append(self)

    def submit(self, fn, /, *args, **keys):
        self.urgent = keys.get("urgent", self.urgent)
        self.tasks.append((future := Future(), fn, args, keys))
        return future

    def step(self):
        future, fn, args, keys = self.tasks.pop(0)
        if fn.__name__ != "_exit":
            done = Forgiving(1).submit(_call, fn, args, keys)
            future.set_exception(done.exception()) if done.exception() else future.set_result(done.result())

    def finish(self):
        while self.tasks:
            self.step()

    def shutdown(self, **how):
        self.stopped = True


def _call(fn, args, keys):
    return fn(*args, **keys)


def benches(monkeypatch):
    """The list of those that the workshop starts."""
    monkeypatch.setattr(Bench, "made", [])
    monkeypatch.setattr(workshop, "Local", Bench)
    monkeypatch.setattr(workshop, "give_way", lambda: None)
    monkeypatch.setattr(searches, "cores", lambda: 1)
    return Bench.made
