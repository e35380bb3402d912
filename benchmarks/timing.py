"""Timing, and one line of results."""

import os
import sys
import tempfile
from contextlib import contextmanager
from time import perf_counter


@contextmanager
def apart():
    """Keep this process, and any that it starts, away from the user's own saves and settings."""
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"SKIRMISH_HOME": home, "PYGAME_HIDE_SUPPORT_PROMPT": "1", "OPENBLAS_NUM_THREADS": "1"}
        os.environ["SDL_AUDIODRIVER"] = "dummy"  # Sounds are then made and mixed, but not heard.
        if sys.platform == "linux" and not os.environ.get("DISPLAY") and not os.environ.get("WAYLAND_DISPLAY"):
            os.environ["SDL_VIDEODRIVER"] = "dummy"
        yield


def timed(action, *args, clock=perf_counter):
    start = clock()
    action(*args)
    return (clock() - start) * 1000


def percentile(times, share):
    return sorted(times)[min(len(times) - 1, int(len(times) * share))]


def report(name, times):
    middle, most = percentile(times, 0.5), percentile(times, 0.95)
    print(f"{name:<58} median {middle:8.2f} ms   95% {most:8.2f} ms   worst {max(times):8.2f} ms   n={len(times)}")


def peak_megabytes():
    if sys.platform == "win32":
        return float("nan")
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
