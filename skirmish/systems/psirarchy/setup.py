"""From an operation's file to a setting and the world at its start, checking that they fit the board."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count, cycle

from skirmish.engine.scene import Cone
from skirmish.engine.values import Id, Point, listed
from skirmish.engine.world import NEXT_TURN, World
from skirmish.geometry.board import Board
from skirmish.rules.mission.patrols import Duty
from skirmish.rules.mission.placing import patrol_of, reserves_of, things_of
from skirmish.rules.mission.setup import MissionBuilder
from skirmish.rules.mission.state import Kind, Thing
from skirmish.rules.schema import Place, Problem, fold, in_a_word, title_of
from skirmish.systems.psirarchy import tables
from skirmish.systems.psirarchy.cell import ADVANCEMENT
from skirmish.systems.psirarchy.model import AssetEntry, FigureEntry, Member, OperationFile, Psychic
from skirmish.systems.psirarchy.outcome import members
from skirmish.systems.psirarchy.rules import Rules
from skirmish.systems.psirarchy.state import Asset, Barrier, Figure, Ledger, PsiWorld, Setting
from skirmish.systems.psirarchy.tables import AGENT, CAMERA, CELL, HITS, LOCK, NULL, ORDINARY, STALKER, WATCHER, WEIGHT
from skirmish.systems.psirarchy.turn import recruit, set_up

_ICONS = {AGENT: "glasses", WATCHER: "user", STALKER: "brain", NULL: "circle-off"}
_THING_ICONS = {CAMERA: "cctv", "terminal": "monitor", "prop": "package"}
_PSYCHIC_KEYS = ("tp", "esp", "pk", "talents", "stress", "burnouts", "scarred")
_BARRIERS = {LOCK: Barrier(LOCK, "lock", tables.LOCK_GRAMS), WEIGHT: Barrier(WEIGHT, "weight", tables.WEIGHT_GRAMS)}


def _asset(entry: AssetEntry) -> Asset:
    name = next((name for name in tables.ASSETS if fold(name) == fold(entry.name)), entry.name)
    return Asset(name, entry.tags or tables.ASSETS[name])


def _figure(entry: Psychic, who: Id, name: str, role: str) -> Figure:
    return Figure(
        who,
        name,
        tables.SIDES[role != AGENT],
        role,
        entry.icon or _ICONS[role],
        (0.0, 0.0),
        hits=HITS[role],
        stats=(entry.tp, entry.esp, entry.pk),
        talents=entry.talents,
        burnouts=entry.burnouts,
        scarred=entry.scarred or entry.burnouts > 1,
    )


def _role(entry: FigureEntry) -> str:
    return entry.role or (AGENT if entry.side == CELL else WATCHER)


def _unused(wanted: Id, taken: Iterable[Id]) -> Id:
    folded = {*map(fold, taken), "turn", *tables.SIDES, *tables.POWERS}
    return next(who for n in count(1) if fold(who := wanted if n == 1 else f"{wanted[:36]}-{n}") not in folded)


def _in_their_places(
    board: Board, figures: dict[Id, Figure], cell: Iterable[Figure], ids: Sequence[Id]
) -> dict[Id, Figure]:
    """A cell from elsewhere takes the ready cell's places, and as many more as it needs beside them."""
    ready = [figure for figure in figures.values() if figure.side == CELL]
    rest = {who: figure for who, figure in figures.items() if figure.side != CELL}
    others, placed = [who for who in ids if who not in {figure.id for figure in ready}], dict[Id, Figure]()
    for agent, place in zip(cell, cycle(ready)):
        taken = tuple(figure.at for figure in (*rest.values(), *placed.values()))
        at = board.footing.nearest_stand(place.at, board.doors.shut, taken)
        who = _unused(agent.id, (*others, *placed))
        placed[who] = agent._replace(id=who, at=at, facing=place.facing)
    return placed | rest


class Builder(MissionBuilder):
    def __init__(self, file: OperationFile, board: Board) -> None:
        things = {CAMERA: file.cameras, "terminal": file.terminals, "item": file.items, "prop": file.props}
        super().__init__(file, board, tables.SIDES, {"figure": file.figures, **things})
        self.file = file
        self.names[CAMERA] = {entry.id: entry.name or title_of(entry.id).lower() for entry in file.cameras}
        self._tags: dict[Id, tuple[str, ...]] = {}

    def build(self) -> tuple[Setting, PsiWorld]:
        file, cell = self.file, self.file.cell
        self.check_ids()
        triggers, terminals = self.triggers(), self.terminals()
        figures = self._figures(reserves_of(triggers, terminals.values()))
        things, barriers, codes = tuple(self._things()), self._barriers(), self._codes()
        goals = self.objectives((*figures, *(thing.id for thing in things)))
        self.check_worthless()
        assets = self._assets()
        self.checks.close()
        if cell:
            figures = _in_their_places(self.board, figures, map(self._member, cell.members), self.ids)
            self.names["figure"] |= {who: figure.name for who, figure in figures.items()}
        rooms = {t.id: room for t in things if t.kind in ("item", "terminal") and (room := self._room(t.at))}
        setting = Rules(
            board=self.board,
            sides=tables.SIDES,
            turn_limit=file.turn_limit,
            fog=file.rules.fog,
            objectives=goals,
            triggers=tuple(trigger for trigger in triggers if trigger.present),
            terminals=terminals,
            file=file,
            rules=file.rules,
            cone=Cone(file.rules.watcher_sight, tables.ARC, "watch"),
            names=self.names["door"] | {thing.id: thing.name for thing in things} | self.names["terminal"],
            barriers=barriers,
            machines={terminal.id: terminal for terminal in file.terminals},
            props={prop.id: prop for prop in file.props},
            codes=codes,
            tags=self._tags,
            rooms=rooms,
            staff=tuple((f.id, f.name) for f in figures.values() if f.role in (WATCHER, STALKER)),
            prize=_asset(file.prize) if file.prize else None,
        )
        doors = self.board.doors
        for obstacle in file.obstacles:
            if obstacle.present:
                doors = doors.with_state(self.board.door_index[self.find((), obstacle.door, "door")], "locked")
        plain = (t.id for t in things if not file.rules.fog or (t.kind != CAMERA and t.id not in rooms))
        ledger = Ledger(doors, things, cell=cell.name if cell else "", assets=assets, found=tuple(sorted(plain)))
        return setting, World(figures, ledger, (recruit(), set_up(), NEXT_TURN))

    def check_ids(self) -> None:
        super().check_ids()
        self.checks.distinct((("obstacles", n, "id"), each.id) for n, each in enumerate(self.file.obstacles))
        for kind, entries in self.entries.items():
            for number, entry in enumerate(entries):
                if fold(entry.id) in tables.POWERS:
                    self.checks.add((f"{kind}s", number, "id"), f'"{entry.id}" is a power. Choose another id.')

    def _room(self, at: Point) -> Id:
        named = (zone for zone in reversed(self.board.zones_at(at)) if self.board.zones[zone].name)
        return next((zone for zone in named if self.board.stands_in(zone)), "")

    def _assets(self) -> tuple[Asset, ...]:
        """A kept cell brings its own, and has the use of the scenario's too."""
        own = {fold(entry.name): entry for entry in self.file.cell.assets} if self.file.cell else {}
        return tuple(map(_asset, ({fold(entry.name): entry for entry in self.file.assets} | own).values()))

    def _member(self, member: Member) -> Figure:
        letters = "".join(c if in_a_word(c) or c == "_" else " " for c in fold(member.name))
        who = member.id or "-".join(letters.split())[:36] or AGENT
        return _figure(member, who, member.name, AGENT)

    def _figures(self, reserves: set[Id]) -> dict[Id, Figure]:
        figures: dict[Id, Figure] = {}
        for number, entry in enumerate(self.file.figures):
            if entry.present:
                place, role, waiting = ("figures", number), _role(entry), entry.id in reserves
                self._check_keys(place, entry)
                self.check_room(
                    (*place, "at"), entry.at, {f.id: f.at for f in figures.values() if f.standing and not waiting}
                )
                self._tags[entry.id] = (role,) if entry.tags is None else entry.tags
                figures[entry.id] = _figure(entry, entry.id, self.names["figure"][entry.id], role)._replace(
                    at=entry.at,
                    facing=entry.facing,
                    status="reserve" if waiting else "active",
                    stress=entry.stress,
                    duty=None if role == AGENT else self._duty((*place, "patrol"), entry),
                )
        if not any(figure.side == CELL for figure in figures.values()):
            self.checks.add(("figures",), 'nobody is in the cell. Give at least one figure: side = "cell"')
        return figures

    def _check_keys(self, place: Place, entry: FigureEntry) -> None:
        role = _role(entry)
        if (role == AGENT) != (entry.side == CELL):
            self.checks.add((*place, "role"), 'an "agent" is on the side "cell", and every other role on "opposition"')
        if entry.stress >= (burnout := self.file.rules.burnout_at):
            self.checks.add((*place, "stress"), f"{burnout} stress is a burn-out. Give {burnout - 1} at most")
        for key in ("patrol", "knows", "tags") if role == AGENT else () if role == STALKER else _PSYCHIC_KEYS:
            if getattr(entry, key):
                owner = "the opposition" if role == AGENT else 'a psychic. Write role = "stalker", or leave it out'
                self.checks.add((*place, key), f"this is only for {owner}")

    def _duty(self, place: Place, entry: FigureEntry) -> Duty:
        return patrol_of(self, place, entry) or Duty(entry.at, entry.facing)

    def _things(self) -> Iterator[Thing]:
        for kind, usual in ((CAMERA, CAMERA), ("terminal", tables.COMPUTER)):
            self._tags |= {each.id: (usual,) if each.tags is None else each.tags for each in self.entries[kind]}
        kinds: tuple[Kind, ...] = ("camera", "terminal", "item", "prop")
        return things_of(self, kinds, lambda kind, entry: _THING_ICONS.get(kind) or entry.icon)

    def _barriers(self) -> dict[Id, Barrier]:
        """A door with no obstacle of its own has a plain lock."""
        given: dict[Id, Barrier] = {}
        self._tags |= dict.fromkeys(self.names["door"], (LOCK,))
        for number, entry in enumerate(self.file.obstacles):
            door = self.find(("obstacles", number, "door"), entry.door, "door")
            if door and entry.present:
                if door in given:
                    self.checks.add(("obstacles", number, "door"), f'"{door}" has an obstacle already')
                usual = _BARRIERS[entry.kind]
                given[door] = Barrier(entry.kind, entry.name or usual.name, entry.grams or usual.grams)
                self._tags[door] = (entry.kind,) if entry.tags is None else entry.tags
        return dict.fromkeys(self.names["door"], _BARRIERS[LOCK]) | given

    def _codes(self) -> dict[Id, tuple[Id, ...]]:
        coded = [*self.names["door"], *(terminal.id for terminal in self.file.terminals if terminal.coded)]
        sources = [(("figures", n, "knows"), each.id, each.knows) for n, each in enumerate(self.file.figures)]
        sources += [(("props", n, "recalls"), each.id, each.recalls) for n, each in enumerate(self.file.props)]
        return {
            source: tuple(
                dict.fromkeys(
                    self.checks.find((*place, n), code, coded, "door or coded terminal") for n, code in enumerate(codes)
                )
            )
            for place, source, codes in sources
        }


def carried_on(setting: Setting, start: PsiWorld, ids: Sequence[Id], last: PsiWorld) -> PsiWorld:
    """The next operation of a mission. Stress, burn-outs and spent Talents come along; points and hits do not."""
    rested = (agent._replace(status="active", hits=HITS[AGENT], points=0, burnt_out=False) for agent in members(last))
    if last.ledger.phase == ADVANCEMENT:  # One mission has ended, and this is another.
        rested = (agent._replace(stress=0, spent=()) for agent in rested)
    assets = {asset.name: asset._replace(spent=False) for asset in (*start.ledger.assets, *last.ledger.assets)}
    ledger = start.ledger._replace(began=last.turn, cell=last.ledger.cell, assets=tuple(assets.values()))
    figures = _in_their_places(setting.board, dict(start.pieces), rested, ids)
    return World(figures, ledger, (set_up(), NEXT_TURN), last.turn)


def unanswered(setting: Setting, start: PsiWorld) -> Iterator[Problem]:
    """Nulls and codes that the cell has no way to deal with."""
    talents = (name for agent in members(start) for name in agent.talents if name in ORDINARY)
    means = {
        tag for tags in (*map(ORDINARY.__getitem__, talents), *(a.tags for a in start.ledger.assets)) for tag in tags
    }
    for number, entry in enumerate(setting.file.figures):
        if entry.present and entry.role == NULL and means.isdisjoint(tags := setting.tags[entry.id]):
            answers = [name for name, own in (tables.ASSETS | ORDINARY).items() if not set(own).isdisjoint(tags)]
            fix = f"Give it {listed(answers, 'or')}" if answers else 'Give him tags = ["null"]'
            yield Problem(
                ("figures", number), f'the cell has no Asset or Talent that deals with the Null "{entry.id}". {fix}'
            )
    open_minds = {who for who, _ in setting.staff} | {thing.id for thing in start.ledger.things}
    to_be_had = {code for source, codes in setting.codes.items() if source in open_minds for code in codes}
    for number, terminal in enumerate(setting.file.terminals):
        if (
            terminal.present
            and terminal.coded
            and terminal.id not in to_be_had
            and means.isdisjoint(setting.tags[terminal.id])
        ):
            message = f'the code of "{terminal.id}" cannot be had. Name it in a watcher’s knows or a prop’s recalls'
            yield Problem(("terminals", number, "coded"), message)
