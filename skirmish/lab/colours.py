"""The colour of each way that a game can end, alike in the window and the report."""

from collections import Counter

from skirmish.draw.palette import FAINT, GOLD, INK, TEAL, VERMILION, Colour, mix
from skirmish.engine.world import DRAW
from skirmish.lab.batch import Batch, Outcome


def coloured(batch: Batch) -> list[tuple[Outcome, Colour]]:
    """Each of a batch's outcomes, with its colour. A side's several kinds of win are shades of its own colour."""
    colours = dict(zip(batch.sides, (TEAL, VERMILION), strict=False)) | {DRAW: GOLD}
    seen, found = Counter[str](), []
    for outcome in batch.outcomes():
        found.append((outcome, mix(colours.get(outcome.result, FAINT), INK, 1 - 0.62 ** seen[outcome.result])))
        seen[outcome.result] += 1
    return found
