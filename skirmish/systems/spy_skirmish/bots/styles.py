"""Ways of playing the Agents. All but `careful` are deliberately crude, to show up a scenario that they can win."""

from typing import Literal, NamedTuple


class Style(NamedTuple):
    """`patience` scales the fear of the Alarm; with none, nothing is avoided.

    `throw_at` is the least harm that is worth a grenade.
    """

    patience: float = 1.0
    shoots: Literal["never", "carefully", "always"] = "carefully"
    throw_at: float = 1.9


CAREFUL = Style()
STYLES = {
    "sprint": Style(patience=0, shoots="never", throw_at=float("inf")),
    "shoot": Style(patience=0, shoots="always", throw_at=float("inf")),
    "grenade": Style(patience=0, shoots="always", throw_at=-1.0),
    "wait": Style(patience=1000, shoots="never", throw_at=float("inf")),
}
