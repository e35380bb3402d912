"""The Psirarchy: from a file to a scenario, checking that it is sound, and the parts that each client is given."""

from collections.abc import Iterable, Iterator, Sequence

from skirmish.ai.choosing import bots_with
from skirmish.engine.events import Event
from skirmish.engine.questions import Order
from skirmish.engine.scene import Cone
from skirmish.engine.values import Fact, Id, Point, listed, sentence
from skirmish.engine.world import NEXT_TURN, AnyWorld, Table, World
from skirmish.geometry.board import Board
from skirmish.geometry.space import Space
from skirmish.rules.help import read_help
from skirmish.rules.mission.intents import REACTING_HELP
from skirmish.rules.mission.keys import with_keys_of
from skirmish.rules.mission.patrols import Duty
from skirmish.rules.mission.schemes import Scheming
from skirmish.rules.mission.setup import MissionBuilder
from skirmish.rules.mission.state import NOWHERE
from skirmish.rules.mission.system import MissionCommands, MissionScenario, MissionSystem, MissionTuning
from skirmish.rules.mission.vigil_file import vigilance_of
from skirmish.rules.parameters import Change, Parameter, Span, removal, stats_of
from skirmish.rules.phrases import common_noun
from skirmish.rules.rosters import LONGEST_STEM, in_their_places, unused_id
from skirmish.rules.rulings import SharedWithCopies
from skirmish.rules.schema import Place, Problem, fold, ids_in, in_a_word, named
from skirmish.rules.system import AlarmWords, CarryOver, Roster, Words, facts_of
from skirmish.rules.tables import read_authoring
from . import book
from .book import ASSETS, CAMERA, CELL, OPPOSITION, ORDINARY, POWERS, STATS, uses_of
from .bots import careful
from .cell import ADVANCEMENT, CELL_GRAMMAR, kept, members
from .file import AssetEntry, CellFile, FigureEntry, Member, OperationFile, Psychic
from .powers import stat_of
from .present import PsiPresenter
from .rulings import PsiRulings
from .schemes.devising import first_look, schemes
from .schemes.following import follower
from .state import Asset, Barrier, Figure, Ledger, PsiWorld, Setting
from .stealth import PsiStealth
from .turn import GO, Rules, recruit, set_up
from .verbs.psi import PUSH_GRAMMAR
from .watchers import PsiVigilance, follows, is_private

_ICONS = {book.AGENT: "glasses", book.WATCHER: "user", book.STALKER: "brain", book.NULL: "circle-off"}
_PSYCHIC_KEYS = ("tp", "esp", "pk", "talents", "stress", "burnouts", "scarred", "abilities")
_BARRIERS = {
    book.LOCK: Barrier(book.LOCK, "lock", book.LOCK_GRAMS),
    book.WEIGHT: Barrier(book.WEIGHT, "weight", book.WEIGHT_GRAMS),
}


def _asset(entry: AssetEntry) -> Asset:
    name = next((name for name in book.ASSETS if fold(name) == fold(entry.name)), entry.name)
    return Asset(name, entry.tags or book.ASSETS[name])


def _figure(entry: Psychic, who: Id, name: str, role: str) -> Figure:
    return Figure(
        id=who,
        name=name,
        side=CELL if role == book.AGENT else OPPOSITION,
        role=role,
        icon=entry.icon or _ICONS[role],
        at=NOWHERE,
        hits=book.HITS[role],
        stats=(entry.tp, entry.esp, entry.pk),
        talents=entry.talents,
        stress=entry.stress,
        burnouts=entry.burnouts,
        scarred=entry.scarred or entry.burnouts > 1,
        look=entry.dress,
    )


def _tags(given: tuple[str, ...] | None, usual: str) -> tuple[str, ...]:
    return (usual,) if given is None else given


def _role(entry: FigureEntry) -> str:
    return entry.role or (book.AGENT if entry.side == CELL else book.WATCHER)


def _member(member: Member) -> Figure:
    words = "".join(c if in_a_word(c) else " " for c in fold(member.name)).split()
    return _figure(member, member.id or "-".join(words)[:LONGEST_STEM] or book.AGENT, member.name, book.AGENT)


def _with_cell(space: Space, figures: Iterable[Figure], cell: Iterable[Figure], ids: Iterable[Id]) -> dict[Id, Figure]:
    """The figures, with a cell from elsewhere in the ready cell's places. `ids` are those that the scenario uses."""
    rest = {figure.id: figure for figure in figures}
    ready = [rest.pop(who) for who, figure in list(rest.items()) if figure.side == CELL]
    taken = {*ids, *book.POWERS} - {figure.id for figure in ready}
    agents = []
    for agent in cell:
        agents.append(agent._replace(id=unused_id(agent.id, taken, first=2)))
        taken.add(agents[-1].id)
    return in_their_places(space, agents, ready, (figure.at for figure in rest.values())) | rest


class Builder(MissionBuilder[FigureEntry, Figure]):
    file: OperationFile
    sides = book.SIDES
    kinds = ("camera", "terminal", "item", "prop")

    def __init__(self, file: OperationFile, board: Board) -> None:
        super().__init__(file, board)
        self.names[book.CAMERA] = {entry.id: entry.name or common_noun(entry.id) for entry in file.cameras}
        self._tags = {entry.id: _tags(entry.tags, book.CAMERA) for entry in file.cameras}
        self._tags |= {entry.id: _tags(entry.tags, book.COMPUTER) for entry in file.terminals}
        self._tags |= {door.id: (book.LOCK,) if door.pickable else () for door in board.plan.doors}

    def build(self) -> tuple[Setting, PsiWorld]:
        file, terms, barriers = self.file, self.lay_out(), self._barriers()
        self.check_worthless()
        # Where an item's place varies, the cell is told the places instead of a room.
        fixed = [t for t in self.things if t.id not in {each.target for each in self.variations if each.places}]
        rooms = {t.id: room for t in fixed if t.kind in ("item", "terminal") and (room := self._room(t.at))}
        rooms = {} if file.battle else rooms
        setting = Rules(
            **terms,
            fog=file.rules.fog,
            rules=file.rules,
            vigilance=vigilance_of(PsiVigilance, file.rules, file.figures),
            builds=file.build and not file.cell,
            cone=Cone(file.rules.watcher_sight, book.ARC, "watch"),
            names=self.names["door"] | self.names["terminal"],
            # A door with no obstacle of its own has a plain lock.
            barriers=dict.fromkeys(self.names["door"], _BARRIERS[book.LOCK]) | barriers,
            switches={terminal.id: terminal.grams for terminal in file.terminals if terminal.grams},
            coded=frozenset(terminal.id for terminal in file.terminals if terminal.coded),
            props={prop.id: prop for prop in file.props},
            codes=self._codes(),
            tags=SharedWithCopies(self._tags),
            rooms=rooms,
            staff=tuple((f.id, f.name) for f in self.figures.values() if f.side != CELL and f.role != book.NULL),
            prize=_asset(file.prize) if file.prize else None,
        )
        doors = self.board.doors
        for door in barriers:
            doors = doors.with_state(self.board.door_index[door], "locked")
        found = sorted(
            t.id
            for t in self.things
            if not file.rules.fog or file.battle or (t.kind != book.CAMERA and t.id not in rooms)
        )
        cell = file.cell.name if file.cell else ""
        ledger = Ledger(doors, self.things, cell=cell, assets=self._assets(), found=tuple(found))
        return setting, self.first_world(ledger, recruit(), set_up())

    def check_ids(self) -> None:
        super().check_ids()
        self.checks.distinct(ids_in(self.file, "obstacles"))
        for place, name in ids_in(self.file, *(f"{kind}s" for kind in self.entries)):
            if fold(name) in book.POWERS:
                self.checks.add(place, f'"{name}" is a power. Choose another id.')

    def _room(self, at: Point) -> Id:
        named = (zone for zone in reversed(self.board.zones_at(at)) if self.board.zones[zone].name)
        return next((zone for zone in named if self.board.stands_in(zone)), "")

    def _assets(self) -> tuple[Asset, ...]:
        """A kept cell brings its own, and has the use of the scenario's too."""
        own = {fold(entry.name): entry for entry in self.file.cell.assets} if self.file.cell else {}
        return tuple(map(_asset, ({fold(entry.name): entry for entry in self.file.assets} | own).values()))

    def field_roster(self) -> None:
        if cell := self.file.cell:
            # A cell's file cannot know what stress burns out here.
            most = self.file.rules.burnout_at - 1
            agents = (agent._replace(stress=min(most, agent.stress)) for agent in map(_member, cell.members))
            self.figures = _with_cell(self.space, self.figures.values(), agents, self.ids)
            self.names["figure"] |= {who: figure.name for who, figure in self.figures.items()}

    def figure(self, place: Place, entry: FigureEntry) -> Figure:
        role = _role(entry)
        self._check_keys(place, entry)
        self._tags[entry.id] = _tags(entry.tags, role)
        figure = _figure(entry, entry.id, self.names["figure"][entry.id], role)._replace(side=entry.side)
        if role == book.AGENT or self.file.battle:
            return figure
        patrol = self.rounds(place, entry)
        return figure._replace(duty=patrol or Duty(entry.at, self.facing_of(entry, entry.at)))

    def check_figures(self) -> None:
        if not any(figure.side == CELL for figure in self.figures.values()):
            self.checks.add(("figures",), 'nobody is in the cell. Give at least one figure: side = "cell"')

    def _check_keys(self, place: Place, entry: FigureEntry) -> None:
        role = _role(entry)
        if (role == book.AGENT) != (entry.side == CELL) and not self.file.battle:
            self.checks.add((*place, "role"), 'an "agent" is on the side "cell", and every other role on "opposition"')
        if entry.stress >= (burnout := self.file.rules.burnout_at):
            self.checks.add((*place, "stress"), f"{burnout} stress is a burn-out. Give {burnout - 1} at most")
        if role == book.AGENT:
            self.check_unused(place, entry, ("patrol", "knows", "tags"), only_for="the opposition")
        elif role != book.STALKER:
            advice = 'Write role = "stalker", or leave it out'
            self.check_unused(place, entry, _PSYCHIC_KEYS, only_for=f"a psychic. {advice}")

    def _barriers(self) -> dict[Id, Barrier]:
        """Each door that has an obstacle, with what holds it."""
        given: dict[Id, Barrier] = {}
        for number, entry in enumerate(self.file.obstacles):
            door = self.find(("obstacles", number, "door"), entry.door, "door")
            if door and entry.present:
                if door in given:
                    self.checks.add(("obstacles", number, "door"), f'"{door}" has an obstacle already')
                usual = _BARRIERS[entry.kind]
                given[door] = Barrier(entry.kind, entry.name or usual.name, entry.grams or usual.grams)
                if self._tags[door] or entry.kind != book.LOCK or entry.tags:
                    self._tags[door] = _tags(entry.tags, entry.kind)
        return given

    def _codes(self) -> dict[Id, tuple[Id, ...]]:
        coded = [*self.names["door"], *(terminal.id for terminal in self.file.terminals if terminal.coded)]
        sources = [(("figures", n, "knows"), each.id, each.knows) for n, each in enumerate(self.file.figures)]
        sources += [(("props", n, "recalls"), each.id, each.recalls) for n, each in enumerate(self.file.props)]
        codes, kind = {}, "door or coded terminal"
        for place, source, names in sources:
            found = (self.checks.find((*place, n), name, coded, kind) for n, name in enumerate(names))
            codes[source] = tuple(dict.fromkeys(found))
        return codes


def carried_on(setting: Setting, start: PsiWorld, ids: Sequence[Id], last: PsiWorld) -> PsiWorld:
    """The next operation of a mission. Stress, burn-outs and spent Talents come along; points and hits do not."""
    rested = (
        agent._replace(status="active", hits=book.HITS[book.AGENT], points=0, burnt_out=False, keys=())
        for agent in members(last)
    )
    if last.ledger.phase == ADVANCEMENT:  # One mission has ended, and this is another.
        rested = (agent._replace(stress=0, spent=()) for agent in rested)
    assets = {asset.name: asset._replace(spent=False) for asset in (*start.ledger.assets, *last.ledger.assets)}
    ledger = start.ledger._replace(began=last.turn, cell=last.ledger.cell, assets=tuple(assets.values()))
    figures = with_keys_of(start.pieces.values(), _with_cell(setting.space, start.pieces.values(), rested, ids), CELL)
    return World(figures, ledger, (set_up(), NEXT_TURN), last.turn)


def unanswered(file: OperationFile, setting: Setting, start: PsiWorld) -> Iterator[Problem]:
    """Nulls and codes that the cell has no way to deal with."""
    means = {tag for agent in members(start) for talent in agent.talents for tag in book.ORDINARY.get(talent, ())}
    means |= {tag for asset in start.ledger.assets for tag in asset.tags}
    for number, entry in enumerate(file.figures):
        if entry.present and entry.role == book.NULL and means.isdisjoint(tags := setting.tags[entry.id]):
            answers = [name for name, own in (book.ASSETS | book.ORDINARY).items() if not set(own).isdisjoint(tags)]
            fix = f"Give it {listed(answers, 'or')}" if answers else 'Give him tags = ["null"]'
            message = f'the cell has no Asset or Talent that deals with the Null "{entry.id}". {fix}'
            yield Problem(("figures", number), message)
    open_minds = {who for who, _ in setting.staff} | {thing.id for thing in start.ledger.things}
    to_be_had = {code for source, codes in setting.codes.items() if source in open_minds for code in codes}
    for number, terminal in enumerate(file.terminals):
        needed = terminal.present and terminal.coded and means.isdisjoint(setting.tags[terminal.id])
        if needed and terminal.id not in to_be_had:
            message = f'the code of "{terminal.id}" cannot be had. Name it in a watcher’s knows or a prop’s recalls'
            yield Problem(("terminals", number, "coded"), message)


# The parts that each client is given.

_POWERS = {
    power.name: f"{power.stat.upper()}; {', '.join(each.name for each in power.measures)}. {power.effect}"
    for power in POWERS.values()
}
TOPICS = read_help(__file__, powers=_POWERS, means={n: f"{uses_of(tags)}." for n, tags in (ASSETS | ORDINARY).items()})


class PsiScenario(MissionScenario):
    file: OperationFile

    def witnessed(self, before: AnyWorld, after: AnyWorld, event: Event, side: str) -> Event | None:
        table = Table(self.setting, after)
        if is_private(table, side, event):
            return None
        return event if follows(table, side, event) else super().witnessed(before, after, event, side)

    def facts(self, world: AnyWorld) -> dict[str, Fact]:
        table, ledger = Table(self.setting, world), world.ledger
        facts = super().facts(world) | {"notices": len(ledger.notices), "assets": len(ledger.assets)}
        facts |= {f"{thing.id}.disabled": thing.done for thing in ledger.things if thing.kind == CAMERA}
        for figure in world.pieces.values():
            own = {"hits": figure.hits}
            if figure.psychic:
                own |= {"points": figure.points, "stress": figure.stress, "burnouts": figure.burnouts}
                own |= {stat: stat_of(table, figure, stat) for stat in STATS}
            facts |= facts_of(figure.id, own)
        return facts

    def warnings(self) -> list[Problem]:
        return [*super().warnings(), *unanswered(self.file, self.setting, self.start)]


class PsiCommands(MissionCommands):
    def excuse(self, world: AnyWorld, figure: Id, order: Order) -> str:
        piece = world.pieces.get(figure)
        if piece and piece.burnt_out:
            return f"{piece.name} has burnt out"
        if piece and piece.standing and not piece.psychic:
            return f"{piece.name} takes orders only in the turns after being roused"
        if piece and piece.standing and order.verb == "push":
            return "No power fell short. To push anyway, add push=N to the power’s own order"
        return super().excuse(world, figure, order)


class PsiTuning(MissionTuning):
    file: OperationFile
    turns = Span(1, 40, nudge=3)
    stats = stats_of(Span(-2, 3), "TP", "ESP", "PK")
    gifts = "talents"

    def choices(self) -> tuple[Parameter[Fact], ...]:
        """A kept cell is already built."""
        return tuple(choice for choice in super().choices() if not (choice.key == "build" and self.file.cell))

    def piece_changes(self) -> Iterator[Change]:
        yield from self.figures_removed(figure.id for figure in self.defenders())
        yield from self.cameras_removed()
        for obstacle in self.file.obstacles:
            if obstacle.present:
                barrier = self.setting.barriers[named(obstacle.door, self.board.door_index, "door")]
                yield removal(sentence(barrier.name), f"obstacles.{obstacle.id}")
        yield from self.doors_unlocked()

    def harder(self, level: int) -> list[str]:
        """Each level against the cell is one notice fewer before it is exposed."""
        return [f"rules.notices={max(1, min(20, self.file.rules.notices - level))}"]


SYSTEM = MissionSystem(
    id="psirarchy",
    title="The Psirarchy",
    sides={CELL: "Cell", OPPOSITION: "Opposition"},
    records=(Figure, Ledger),
    rules=Rules,
    builder=Builder,
    scenario=PsiScenario,
    forms={**GO.grammar, "push": PUSH_GRAMMAR, **CELL_GRAMMAR},
    bots=bots_with(careful),
    stealth=PsiStealth(),
    scheming=Scheming(first_look, schemes, follower),
    authoring=read_authoring(OperationFile, __file__),
    presenter=PsiPresenter,
    commands=PsiCommands,
    tuning=PsiTuning,
    rulings=PsiRulings,
    carry_over=CarryOver(
        roster=Roster("cell", CellFile),
        kept=lambda scenario, world: kept(world),
        sequel=lambda scenario, end: carried_on(scenario.setting, scenario.start, scenario.ids, end),
    ),
    words=Words(
        (*TOPICS, *REACTING_HELP),
        alarm=AlarmWords(
            "the first notice", "comes", "notices", "Where the Cell is noticed", "with nobody remembering the Cell"
        ),
    ),
)
