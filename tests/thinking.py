"""Small scenarios for the expert to plan, and stand-ins for the processes in which he thinks."""

import gc
import pickle
import time
from concurrent.futures import BrokenExecutor, Executor, Future

from skirmish.files.errors import BadInput
from skirmish.files.scenarios.loading import load_scenario
from skirmish.play import thinker

ONE_TRY = """format = 1
system = "spy-skirmish"
name = "One Try"
turn_limit = 3
figures = [{ id = "quill", rank = "agent", at = [2, 5], brains = 3, weapons = [] }]
items = [{ id = "deeds", at = [14, 5] }]
objectives = [{ id = "steal", kind = "take", target = "deeds" }]

[map]
size = [16, 10]
walls = [{ points = [[10, 0], [10, 4]] }, { points = [[10, 6], [10, 10]] }]
doors = [{ id = "vault", points = [[10, 4], [10, 6]], state = "locked" }]
"""
"""A turn to reach the lock, one even chance to pick it, and a turn to take the deeds."""

TWO_DOORS = """format = 1
system = "spy-skirmish"
name = "Two Doors"
turn_limit = 5
figures = [{ id = "quill", rank = "agent", at = [2, 4], brains = 3, weapons = [] }]
items = [{ id = "deeds", at = [9, 15] }]
objectives = [{ id = "steal", kind = "take", target = "deeds" }]

[map]
size = [12, 30]
walls = [{ points = [[6, 0], [6, 3]] }, { points = [[6, 5], [6, 25]] }, { points = [[6, 27], [6, 30]] }]
doors = [
    { id = "north", points = [[6, 3], [6, 5]], state = "locked" },
    { id = "south", points = [[6, 25], [6, 27]], state = "locked" },
]
"""

PATROL = """format = 1
system = "spy-skirmish"
name = "Mind The Gap"
turn_limit = 5
figures = [
    { id = "quill", rank = "agent", at = [2, 6], weapons = [] },
    { id = "sentry", rank = "goon", at = [10, 12], facing = 0, guard = "mobile", patrol = [[10, 17], [10, 2]] },
]
objectives = [{ id = "cross", kind = "reach", target = "yard" }, { id = "hush", kind = "quiet" }]

[rules]
guard_sight = 10

[map]
size = [20, 20]
walls = [
    { points = [[8, 0], [8, 2]] }, { points = [[8, 4], [8, 20]] },
    { points = [[12, 0], [12, 2]] }, { points = [[12, 4], [12, 20]] },
]
zones = [{ id = "yard", rect = [16, 0, 4, 8] }]
"""
"""The lane can be crossed unseen once the sentry has walked away."""


def written(folder, text, *changes):
    path = folder / "scenario.toml"
    path.write_text(text, "utf-8")
    return load_scenario(str(path), changes)


class Absent(Executor):
    """It never answers."""

    def __init__(self, size, **manners):
        pass

    def submit(self, fn, /, *args):
        return Future()


class AtOnce(Absent):
    """It answers in this process, but what it is asked and answers must be fit to send to another."""

    def submit(self, fn, /, *args):
        future = Future()
        fn, args = pickle.loads(pickle.dumps((fn, args)))
        future.set_result(pickle.loads(pickle.dumps(fn(*args))))
        return future


class Forgiving(AtOnce):
    """As a real process does, it hands back a fault, and does not raise it."""

    def submit(self, fn, /, *args):
        try:
            return super().submit(fn, *args)
        except BadInput as error:
            future = Future()
            future.set_exception(error)
            return future


class Doomed(Absent):
    def submit(self, fn, /, *args):
        future = Future()
        future.set_exception(BrokenExecutor())
        return future


def think_with(monkeypatch, executor):
    monkeypatch.setattr(thinker, "Local", executor)
    monkeypatch.setattr(thinker, "RARE_COLLECTING", gc.get_threshold()[0])


def until(happened, seconds=240):
    deadline = time.monotonic() + seconds
    while not happened():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
