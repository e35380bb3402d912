"""From a scenario file to a setting and the world at its start, checking that they fit the board."""

from collections.abc import Iterator

from skirmish.engine.world import Table
from skirmish.rules.kit import first_given
from skirmish.rules.mission.patrols import Duty
from skirmish.rules.mission.setup import Entry, MissionBuilder
from skirmish.rules.mission.state import VEHICLE_RADIUS, Thing, active
from skirmish.rules.mission.vehicles import OVERHANG
from skirmish.rules.schema import Place, Problem, title_of
from skirmish.systems.spy_skirmish.alarm import cameras_on
from skirmish.systems.spy_skirmish.book import ABILITIES, AGENTS, ANTAGONISTS, CIVILIANS, LONGEST_PATROL, RANKS, STATS
from skirmish.systems.spy_skirmish.deployment import camera_ids, deploy
from skirmish.systems.spy_skirmish.file import Deployment, FigureEntry, Profile, SpyFile
from skirmish.systems.spy_skirmish.rules import Rules
from skirmish.systems.spy_skirmish.state import Figure, Ledger, Setting, SpyWorld
from skirmish.systems.spy_skirmish.turn import set_up


class Builder(MissionBuilder[FigureEntry, Figure]):
    file: SpyFile
    sides = (AGENTS, ANTAGONISTS)
    kinds = ("camera", "vehicle", "item", "terminal", "container")

    def build(self) -> tuple[Setting, SpyWorld]:
        file = self.file
        if file.deployment.cameras:
            # So that written orders can name a camera that is not yet placed.
            self.names["free camera"] = {which: title_of(which) for which in camera_ids(list(self.ids))}
        terms, deployment = self.lay_out(), self._deployment()
        # Under free deployment, the scenario's own Guards and cameras are only suggestions.
        duties = {f.id: f.duty for f in self.figures.values() if f.duty and f.rank == "goon" and deployment.guards}
        self.figures |= {who: self.figures[who]._replace(duty=None) for who in duties}
        cameras = tuple(thing for thing in self.things if thing.kind == "camera" and deployment.cameras)
        setting = Rules(
            **terms,
            fog=file.rules.fog,
            rules=file.rules,
            fragile=frozenset(terminal.id for terminal in file.terminals if terminal.fragile),
            deployment=deployment,
            suggested_duties=duties,
            suggested_cameras=cameras,
        )
        things = tuple(thing for thing in self.things if thing not in cameras)
        ledger = Ledger(self.board.doors, things, alarm=file.alarm, roused=file.alarm)
        return setting, self.first_world(ledger, deploy(), set_up())

    def takes_part(self, entry: FigureEntry) -> bool:
        return entry.present or entry.id in self.reserves

    def check_figures(self) -> None:
        """Everyone may start in reserve."""

    def _deployment(self) -> Deployment:
        given = self.file.deployment
        zones = self.find_all(("deployment", "zones"), given.zones, "zone")
        start = given.start and self.find(("deployment", "start"), given.start, "zone")
        return given.model_copy(update={"zones": zones, "start": start})

    def figure(self, place: Place, entry: FigureEntry) -> Figure:
        rank, usual = RANKS[entry.rank], self.file.ranks.get(entry.rank, Profile())
        cool, brains, brawn = self._stats(place, entry, usual)
        self._check_traits(place, entry)
        grenades = first_given("grenades", entry, usual) or {}
        return Figure(
            id=entry.id,
            name=self.names["figure"][entry.id],
            rank=entry.rank,
            side=rank.side,
            icon=entry.icon or rank.icon,
            at=entry.at,
            facing=entry.facing,
            cool=cool,
            brains=brains,
            brawn=brawn,
            full_brawn=brawn,
            abilities=tuple(dict.fromkeys(entry.abilities)),
            weapons=first_given("weapons", entry, usual) or (),
            grenades=tuple(sorted(kind for kind, count in grenades.items() for _ in range(count))),
            female=entry.female,
            duty=self._duty(place, entry),
            holds=entry.holds,
            captive=entry.captive,
            hatch=entry.hatch,
        )

    def _stats(self, place: Place, entry: FigureEntry, usual: Profile) -> Iterator[int]:
        """Each is his own, or else what the scenario gives his rank, or else what the book does."""
        rank = RANKS[entry.rank]
        for stat, fallback in zip(STATS, rank.profile, strict=True):
            value = getattr(entry, stat) or getattr(usual, stat) or fallback
            if value > rank.cap:
                where = (*place, stat) if getattr(entry, stat) else ("ranks", entry.rank, stat)
                self.checks.add(where, f"a {entry.rank.title()}’s {stat.title()} is at most {rank.cap}, not {value}")
            yield value

    def _check_traits(self, place: Place, entry: FigureEntry) -> None:
        rank, title = RANKS[entry.rank], entry.rank.title()
        if len(set(entry.abilities)) > rank.abilities:
            self.checks.add((*place, "abilities"), f"the {title} rank has room for {rank.abilities or 'no'} abilities")
        for number, ability in enumerate(entry.abilities):
            if rank.abilities and entry.rank not in ABILITIES[ability].ranks:
                self.checks.add((*place, "abilities", number), f"{ability.title()} is not open to the {title} rank")
        if ("escape hatch" in entry.abilities) != bool(entry.hatch):
            self.checks.add((*place, "hatch"), 'the ability "escape hatch" and hatch = [x, y] go together')
        elif entry.hatch and (obstacle := self.board.footing.obstacle(entry.hatch, 0)):
            self.checks.add((*place, "hatch"), f"the hatch is {obstacle}")
        if entry.captive and rank.side != CIVILIANS:
            self.checks.add((*place, "captive"), "only a civilian can be a captive")
        if rank.side != ANTAGONISTS:
            self.check_unused(place, entry, ("guard", "holds"), only_for="Antagonists")

    def _duty(self, place: Place, entry: FigureEntry) -> Duty | None:
        if (entry.guard == "mobile") != bool(entry.patrol):
            self.checks.add((*place, "patrol"), 'guard = "mobile" and patrol = [[x, y], [x, y]] go together')
        elif entry.patrol:
            return self.patrol((*place, "patrol"), entry.at, entry.patrol, LONGEST_PATROL)
        return Duty(entry.at, entry.facing) if entry.guard else None

    def thing(self, place: Place, entry: Entry, thing: Thing) -> Thing:
        if thing.kind == "vehicle" and not self.board.footing.wide_enough((thing.at,), VEHICLE_RADIUS - OVERHANG, -1):
            self.checks.add((*place, "at"), "a vehicle needs 1″ clear of walls, doors, cover and the table’s edge")
        return thing


def filmed_starts(setting: Setting, world: SpyWorld) -> list[Problem]:
    """Agents who start in view of a camera."""
    table = Table(setting, world)
    return [
        Problem(("cameras",), f'"{camera.id}" covers where "{agent.id}" starts, so he cannot stay there unseen')
        for agent in active(table, AGENTS)
        for camera in cameras_on(table, agent.at)
    ]
