"""Timing, and one line of results."""

import sys
from time import perf_counter


def timed(action, *args):
    start = perf_counter()
    action(*args)
    return (perf_counter() - start) * 1000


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
