"""Maps that are made from a seed, and look designed."""

from contextlib import suppress
from random import Random

from skirmish.files.errors import BadInput
from skirmish.generator.places import catalogue
from skirmish.generator.places.approaches import lay_approaches
from skirmish.generator.places.doors import add_doors
from skirmish.generator.places.draft import Draft, Misfit
from skirmish.generator.places.furnishing import furnish
from skirmish.generator.places.grounds import lay_grounds
from skirmish.generator.places.lighting import add_lamps
from skirmish.generator.places.massing import storeys_of
from skirmish.generator.places.place import Arrival, Place, Room
from skirmish.generator.places.purposes import give_purposes
from skirmish.generator.places.sheet import place_of
from skirmish.generator.places.stairs import add_stairs
from skirmish.generator.places.windows import add_windows
from skirmish.rules.schema import named

__all__ = ["KINDS", "Arrival", "Place", "Room", "make_place"]

KINDS = tuple(catalogue.KINDS)
_STAGES = (lay_grounds, give_purposes, add_stairs, add_doors, lay_approaches, add_windows, furnish, add_lamps)
_ATTEMPTS = 200
_NIGHTS = 0.7


def make_place(kind: str, seed: int, *, one_storey: bool = False) -> Place:
    """One of `KINDS`. The same arguments give the same place on every machine."""
    try:
        kind = named(kind, KINDS, "kind of place")
    except ValueError as error:
        raise BadInput(str(error)) from None
    row, chance = catalogue.KINDS[kind], Random(f"{kind} {seed}")
    plans = [catalogue.PLANS[name] for name in row.plans]
    plans = [plan for plan in plans if not (one_storey and (plan.upstairs or plan.cellar))]
    for attempt in range(_ATTEMPTS):
        # A plan gets several tries, or those that are easily housed would crowd out the rest.
        if attempt % 4 == 0:
            plan = chance.choice(plans)
        with suppress(Misfit):
            draft = Draft(row, chance.choice(row.sites), chance, storeys_of(plan, row.formal, chance))
            for stage in _STAGES:
                stage(draft)
            return place_of(draft, kind, "night" if chance.random() < _NIGHTS else "day")
    raise RuntimeError(f"the rooms that a {kind} needs fit none of its plans")
