"""What people are shown of a chase."""

from collections.abc import Iterator
from typing import Any

from skirmish.engine.questions import Choose, Order
from skirmish.engine.rehearsal import begin
from skirmish.engine.scene import Goal, Meter, Preview, Scene, Sheet, Token, Tone
from skirmish.engine.values import counted, signed
from skirmish.engine.world import TIMEOUT, AnyWorld, Table
from skirmish.rules import chases
from skirmish.rules.chases import ChasePresenter
from skirmish.rules.mission.showing import State, first_state
from skirmish.rules.mission.state import stage_turn
from skirmish.rules.reactions import reaction_preview
from skirmish.rules.system import Verdict
from ..attacks import REACTIONS
from ..book import AGENTS, BANDS, CLOSE, MEDIUM, band_name, title
from ..present import sheet_of, team_rows
from .file import TrackFile
from .roads import PUSHED, SHAKEN
from .state import TRACK, Ride, Track, aboard, chart_of, personal_band, spot
from .turn import PHASES, drive_preview
from .verbs import SHOOTER

_OUT = {"lost": "Left behind", "stopped": "Stopped", "caught": "Caught"}


class TrackPresenter(ChasePresenter):
    file: TrackFile

    def scene(self, view: AnyWorld) -> Scene:
        table: Track = Table(self.setting, view)
        ledger = table.ledger
        return Scene(
            tokens=tuple(_token(table, ride) for ride in reversed(ledger.rides)),
            sheets=tuple(sheet for ride in ledger.rides for sheet in _sheets(table, ride)),
            goals=tuple(_goals(table)),
            clock=f"Turn {table.turn} of {ledger.began + table.setting.turn_limit}" if stage_turn(table) else "Set-up",
            phases=PHASES,
            phase=ledger.phase,
            meter=_meter(table),
            measuring=False,
            chart=chart_of(table.setting.rules),
        )

    def preview_of_answer(self, view: AnyWorld, question: Choose[Any], order: Order, plan: Any) -> Preview:
        table: Track = Table(self.setting, view)
        if question.key in ("road", "drive"):
            table = begin(table, plan[0]).table if plan else table
            return drive_preview(table, chases.vehicle_of(table, question.figure))
        if question.key == "shoot" and plan and (shown := SHOOTER[order.verb].preview):
            return shown(table, table[question.figure], order, plan)
        return reaction_preview(REACTIONS, question, plan)

    def verdict(self, world: AnyWorld) -> Verdict:
        team = (who for who, agent in world.pieces.items() if agent.side == AGENTS)
        quarry, rows = world.ledger.rides[0], team_rows(self.file, world, team)
        if world.result == TIMEOUT:
            return chases.OUT_OF_TIME._replace(account="The team", rows=rows)
        escaped, won = world.result == quarry.side, world.result == AGENTS
        detail = f"{quarry.name} {'shook off the pursuit' if escaped else 'was run down'}."
        if self.setting.rules.routes and not world.ledger.miles:
            detail = f"{quarry.name} got through to {self.setting.destination.name}."
        return Verdict(
            chases.chase_title(escaped=escaped, won=won), detail, "ours" if won else "theirs", "The team", rows
        )


def _tone(ride: Ride) -> Tone:
    return "plain" if ride.status in _OUT else "ours" if ride.side == AGENTS else "theirs"


def _state(ride: Ride) -> State:
    return first_state(
        (ride.status in _OUT, "", _OUT.get(ride.status, "")),
        (ride.severely_damaged, "triangle-alert", "Severe damage: −2 to Maneuver"),
        (ride.boost, "zap", f"{signed(ride.boost)} to this turn’s roll"),
        (ride.pushed, "zap", f"Pushed: {signed(PUSHED)} to this turn’s roll"),
        (ride.harmed, "users", f"Shaken: {signed(SHAKEN * ride.harmed)} to its rolls"),
        (ride.shielded, "shield", "Shielded: Heavy cover"),
    )


def _token(table: Track, ride: Ride) -> Token:
    facing, icon = TRACK.heading(None if ride.id == chases.quarry_of(table).id else ride.gap), ride.make.icon
    token = Token(ride.id, spot(table, ride), facing, ride.name, icon, _tone(ride), badge=_state(ride).badge)
    return token._replace(shape="car") if ride.make.body else token


def _sheets(table: Track, ride: Ride) -> Iterator[Sheet]:
    make, driver = ride.make, [each.id for each in aboard(table, ride)[:1]]
    if make.body:
        stats = {"Armor": make.armor, "Maneuver": signed(ride.maneuver), "Shift": make.shift, "Defense": ride.defense}
        yield Sheet(
            id=ride.id,
            side=ride.side,
            name=ride.name,
            icon=make.icon,
            tone=_tone(ride),
            health=(ride.body, make.body),
            stats=tuple((label, str(value)) for label, value in stats.items()),
            traits="" if ride.name == title(ride.kind) else title(ride.kind),
            kit=" · ".join(f"Mounted {title(weapon)}" for weapon in ride.mounts),
            state=_state(ride).words,
            out=ride.status in _OUT,
        )
    for agent in map(table.pieces.__getitem__, ride.crew):
        seat = f"{'Driving' if agent.id in driver else 'In'} {ride.name}" if make.body else title(ride.kind)
        state = f"Will add {agent.borrowed} from the group" if agent.borrowed else seat
        yield sheet_of(table, agent, agent.status.title() if not agent.standing else state)


def _goals(table: Track) -> Iterator[Goal]:
    quarry = chases.quarry_of(table)
    aims = {
        quarry.side: "Leave every pursuer beyond Far range, or stop it",
        table.ledger.rides[1].side: f"Close on {quarry.name} to Melee range, or stop it",
    }
    if table.setting.rules.routes:
        place = table.setting.destination.name
        aims[quarry.side] = f"Reach {place}"
        aims[table.ledger.rides[1].side] += f", before it reaches {place}"
    for side, text in aims.items():
        yield chases.chase_goal(side, text, table.result)


def _meter(table: Track) -> Meter:
    quarry, chasing = chases.quarry_of(table), chases.in_pursuit(table)
    if not chasing:
        return chases.IN_THE_CLEAR
    nearest = min(chasing, key=lambda ride: ride.gap)
    ours, theirs = (quarry, nearest) if quarry.side == AGENTS else (nearest, quarry)
    winning = (nearest.gap > CLOSE) == (ours is quarry)
    tone: Tone = "attention" if nearest.gap == MEDIUM else "ours" if winning else "theirs"
    more = f"{counted(table.ledger.miles, 'mile')} to go" if table.ledger.miles else counted(len(chasing), "pursuer")
    detail = f"Guns at {band_name(personal_band(ours, theirs))} · {more}"
    return Meter(BANDS[nearest.gap], detail, "car", tone)
