"""The cast: people as miniatures and portraits, both drawn from a `Look`."""

from skirmish.draw.cast.miniatures import miniature, outline
from skirmish.draw.cast.portraits import portrait
from skirmish.draw.cast.things import thing

__all__ = ["miniature", "outline", "portrait", "thing"]
