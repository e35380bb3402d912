"""What miniatures and portraits cost, in CPU time: made afresh, which is the baseline, and from what is kept."""

from functools import partial
from time import process_time

from benchmarks.timing import report, timed
from skirmish.draw.cast import miniature, portrait
from skirmish.rules.looks import STOCK, dressed

BASE = 46


cost = partial(timed, clock=process_time)


looks = [dressed("", rank, rank) for rank in STOCK]
portrait(looks[0], 10), miniature(looks[0], 10, pose="dead")  # The drawings are read once.
report("A portrait of 120 px", [cost(portrait, look, 120) for look in looks])
report("A rough miniature, which stands in", [cost(miniature, look, 24) for look in looks])
report("A miniature at 46 px, made afresh", [cost(miniature, look, BASE) for look in looks])
report("A new facing", [cost(miniature, look, BASE, turn) for look in looks[:4] for turn in range(10, 360, 10)])
report("A new size", [cost(miniature, look, size) for look in looks[:4] for size in range(BASE + 1, 62)])
report("One that is kept", [cost(miniature, look, 61) for look in looks[:4]])
