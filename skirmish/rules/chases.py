"""What the chases of every book tell alike."""

from skirmish.rules.system import Verdict

OUT_OF_TIME = Verdict("Out of time", "The last turn ended with the chase still on.", "attention")


def chase_title(*, escaped: bool, won: bool) -> str:
    """`escaped` is said of the quarry, and `won` of the side that the chase is written for."""
    if escaped:
        return "Away" if won else "They got away"
    return "Got them" if won else "Caught"
