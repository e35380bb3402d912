"""From what was chosen for a skirmish to an ordinary scenario."""

from copy import deepcopy
from functools import lru_cache
from math import ceil
from pathlib import Path
from typing import NamedTuple

from skirmish.engine.values import Id, Point
from skirmish.files.document import FORMAT, Data, Document
from skirmish.files.errors import BadInput
from skirmish.files.library import stamp_of
from skirmish.files.scenarios.loading import Loaded, assemble
from skirmish.generator.missions.books import words_of
from skirmish.generator.missions.lots import Lots
from skirmish.generator.missions.people import Namer, id_for
from skirmish.generator.missions.sites import generated_site, site_of
from skirmish.generator.missions.templates import filled, merge
from skirmish.generator.skirmishes.books import FIGHTS, USUAL_FIGHT, book_of
from skirmish.generator.skirmishes.forces import MOST_FIGURES, Force, points_of
from skirmish.generator.skirmishes.grounds import Field, Grounds, Patch
from skirmish.geometry.plane import bearing
from skirmish.rules.rosters import unused_id
from skirmish.rules.schema import title_of
from skirmish.systems import system_named

NAME = "quick-skirmish"
_COLOURS = ("navy", "wine")


class Skirmish(NamedTuple):
    """The same one always gives the same scenario. With no `map`, a place of some `kind` is made from the `seed`."""

    system: str
    forces: tuple[Force, Force]
    fight: str = USUAL_FIGHT
    map: Path | None = None
    kind: str | None = None
    seed: int = 0
    fog: bool = False

    def with_force(self, side: int, force: Force) -> "Skirmish":
        return self._replace(forces=(force, self.forces[1]) if side == 0 else (self.forces[0], force))


@lru_cache(2)
def _grounds(plan: Path | None, stamp: str, kind: str | None, seed: int) -> Grounds:
    """`stamp` tells when a map's file has changed."""
    return Grounds(site_of(plan) if plan else generated_site(kind, seed))


@lru_cache(8)
def _field(grounds: Grounds, apart: float, figures: int, seed: int) -> Field:
    return grounds.field(apart, figures, Lots("field", seed))


def draft_skirmish(skirmish: Skirmish) -> Data:
    """The data of a scenario's file, with its map in place."""
    plan, apart = skirmish.map, book_of(skirmish.system).apart
    grounds = _grounds(plan, stamp_of(plan), None, 0) if plan else _grounds(None, "", skirmish.kind, skirmish.seed)
    try:
        # With room for the largest forces, a change to one leaves the ground as it is.
        field = _field(grounds, apart, MOST_FIGURES + 1, skirmish.seed)
    except BadInput:
        first, second = (len(force.troops) for force in skirmish.forces)
        field = _field(grounds, apart, max(first + FIGHTS[skirmish.fight].envoy, second), skirmish.seed)
    spot = FIGHTS[skirmish.fight].spot
    return drafted_on(grounds, field, spot and grounds.goal(field, spot), skirmish)


def drafted_on(grounds: Grounds, field: Field, goal: Patch | None, skirmish: Skirmish) -> Data:
    """The same, on ground that has been chosen. `goal` is what is fought over."""
    book, fight, plan = book_of(skirmish.system), FIGHTS[skirmish.fight], grounds.site.board.plan
    sides, ids = system_named(skirmish.system).sides, [door.id for door in plan.doors]
    zones, place = [zone.id for zone in plan.zones], _map_of(grounds)

    def add_zone(name: str, shape: Data) -> Id:
        zones.append(unused_id(name, zones, first=2))
        place["zones"] = [*place.get("zones", ()), {"id": zones[-1], **shape}]
        return zones[-1]

    camps = {side: add_zone(f"{side}-start", camp.shape) for side, camp in zip(sides, field.camps, strict=True)}
    facts = dict(zip(("first", "second", "first_camp", "second_camp"), (*camps, *camps.values()), strict=True))
    facts |= {name: unused_id(called, ids, first=2) for name, called in (("prize", "case"), ("envoy", "envoy"))}
    data: Data = {
        "format": FORMAT,
        "system": skirmish.system,
        "name": f"{fight.title}: {plan.name or title_of(Path(grounds.site.source).stem)}"[:120],
        "blurb": " against ".join(force.name for force in skirmish.forces)[:120],
        "briefing": _briefing(skirmish),
        "turn_limit": ceil(field.apart / book.pace) + book.turns,
        "rules": {"fog": skirmish.fog},
        "battle": {"deploy": camps},
    }
    merge(data, deepcopy(book.scenario))
    data["figures"] = _figures(skirmish, field, [*ids, *facts.values()], facts["envoy"] if fight.envoy else "")
    if goal and fight.objectives:
        if fight.prize:
            data["items"] = [{"id": facts["prize"], "name": "case", "at": list(goal.places[0]), **book.prize}]
        else:
            facts["zone"] = add_zone("objective", goal.shape)
        data["objectives"] = filled(fight.objectives, facts, 0, Lots())
    return data | {"map": place}


def _map_of(grounds: Grounds) -> Data:
    """With no locks, since in most books only one side could deal with them."""
    place = {key: deepcopy(value) for key, value in grounds.site.map.items() if key != "format"}
    for door, entry in zip(grounds.site.board.plan.doors, place.get("doors", ()), strict=True):
        entry.pop("pickable", None)
        if door.state == "locked":
            entry["state"] = "closed"
    return place


def _briefing(skirmish: Skirmish) -> str:
    names = system_named(skirmish.system).sides.values()
    forces = (
        f"{name}: {force.name}, {points_of(skirmish.system, force.troops)} points. {force.words}."
        for name, force in zip(names, skirmish.forces, strict=True)
    )
    return "\n\n".join((about_the_fight(skirmish.system, skirmish.fight), *forces)) + "\n"


def about_the_fight(system: str, fight: str) -> str:
    first, second = system_named(system).sides.values()
    return FIGHTS[fight].about.format(first=first, second=second, turn=system_named(system).words.turn)


def _figures(skirmish: Skirmish, field: Field, ids: list[Id], envoy: Id) -> list[Data]:
    book, figures = book_of(skirmish.system), list[Data]()
    namer = Namer(words_of(skirmish.system), Lots("troops", skirmish.seed))

    def add(who: Id, name: str, entry: Data, number: int, at: Point) -> None:
        side, facing = list(system_named(skirmish.system).sides)[number], bearing(at, field.camps[1 - number].places[0])
        placed = {"id": who, "name": name, "side": side, "at": list(at), "facing": round(facing)}
        figures.append(placed | deepcopy(entry))
        figures[-1]["look"] |= dict.fromkeys(("colour", "hat_colour"), _COLOURS[number])

    for number, (force, camp) in enumerate(zip(skirmish.forces, field.camps, strict=True)):
        for kind, at in zip(force.troops, camp.places, strict=False):
            surname = namer.person("guard").short
            ids.append(unused_id(id_for(surname), ids, first=2))
            add(ids[-1], f"{title_of(kind)} {surname}", book.troops[kind].entry, number, at)
        if envoy and number == 0:
            add(envoy, "The Envoy", book.envoy, number, camp.places[len(force.troops)])
    return figures


def loaded_from(data: Data, *known: Loaded) -> Loaded:
    """Ready to play, as if it had been written to a file and read again. It shares the board of any of `known`."""
    data = deepcopy(data)
    # A document with no text is taken for a save's, which may not open a picture.
    document = Document(NAME, data, text="\n")
    return assemble(NAME, document, Document(NAME, {"format": FORMAT} | data.pop("map")), Path(), known=known)
