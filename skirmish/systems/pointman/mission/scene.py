"""What the table shows of a view."""

from collections.abc import Iterator

from skirmish.engine.scene import Area, Ghost, Line, Mark, Meter, Ring, Scene, Token, Tone
from skirmish.engine.values import counted, sentence
from skirmish.geometry.plane import BASE
from skirmish.rules.mission.patrols import mobile_beat
from skirmish.rules.mission.scene import clock, goal_areas, goals, memories
from skirmish.rules.mission.state import AWAY, Thing, carried, shut_in, standing, thing_named, things
from skirmish.systems.pointman.agents import Agent
from skirmish.systems.pointman.cards import sheet_of, tone_of
from skirmish.systems.pointman.kit import BANDS, CLOSE, FAR, REACHES, WEAPONS
from skirmish.systems.pointman.mission.alarm import CAMERA
from skirmish.systems.pointman.mission.hacking import WOUNDS_A_RATING, awake, crashed, net_defense, systems, wounds_left
from skirmish.systems.pointman.mission.hazards import described
from skirmish.systems.pointman.mission.sneaking import guard_cone, guards
from skirmish.systems.pointman.mission.state import MOVE, Job, strangler_of
from skirmish.systems.pointman.tables import AGENTS, CIVILIANS, title


def scene(table: Job) -> Scene:
    ledger, people = table.ledger, [p for p in table.pieces.values() if p.status != "reserve"]
    hidden = {t.id for t in things(table, "terminal") if table.setting.tasks[t.id].rating} - {
        s.id for s in systems(table)
    }
    loose = [t for t in ledger.things if not t.holder and not shut_in(table, t) and t.id not in hidden]
    watching = {guard.id for guard in guards(table)}
    return Scene(
        tokens=(
            *(_thing_token(table, thing) for thing in loose),
            *memories(table),
            *(
                _token(table, p, p.id in watching)
                for p in sorted(people, key=lambda p: p.standing)
                if p.status not in AWAY
            ),
        ),
        marks=(*goal_areas(table), *_marks(table)),
        details=tuple(
            (p.id, ring) for p in standing(table) if ledger.alarm for ring in bands_round(table, p, _longest(p))
        ),
        shut=ledger.doors.shut,
        locked=ledger.doors.locked,
        sheets=tuple(sheet_of(table, p, _state(table, p)[1]) for p in people),
        goals=tuple(goals(table)),
        clock=clock(table),
        meter=_meter(table),
        order=tuple(who for who in ledger.order if table[who].standing) if ledger.alarm else (),
        acting=ledger.acting,
    )


def _longest(agent: Agent) -> int:
    return max((WEAPONS[weapon].band for weapon in agent.weapons if not WEAPONS[weapon].held), default=0)


def bands_round(table: Job, agent: Agent, longest: int) -> list[Ring]:
    """Those that a weapon reaches, and that end on the table."""
    bands = (band for band in range(CLOSE, min(longest, FAR) + 1) if REACHES[band] < max(table.setting.board.plan.size))
    return [Ring(agent.at, REACHES[band] + BASE, "band", BANDS[band]) for band in bands]


def _state(table: Job, agent: Agent) -> tuple[str, str]:
    """A badge, and the same in words."""
    items, own = carried(table, agent.id), agent.dossier
    states = (
        (not agent.standing, "flag" * (agent.status == "surrendered"), agent.status.title()),
        (agent.captive, "lock", "A captive"),
        (strangler_of(table, agent.id), "link", "In a garrotte"),
        (agent.borrowed, "users", f"Will add {agent.borrowed} from the group to his next check"),
        (agent.poison, "biohazard", title(agent.poison)),
        (agent.surprised, "!", "Surprised: he cannot parry or dodge"),
        (agent.forfeited, "hourglass", "Has lost his next action"),
        (crashed(agent), "circle-x", "His computer has crashed"),
        (agent.seriously_wounded, "heart-crack", "Seriously wounded: −3 on every check"),
        (agent.hacking, "laptop", f"Plugged in, with {counted(own.computer - agent.computer_wounds, 'wound')} left"),
        (items, items[0].icon if items else "", f"Has the {items[0].name}" if items else ""),
        (agent.called, "scan-eye", f"Calls the {agent.called}"),
        (agent.disguised, "venetian-mask", "In disguise"),
    )
    return next(((badge, words) for holds, badge, words in states if holds), ("", ""))


def _token(table: Job, agent: Agent, watching: bool) -> Token:
    badge = _state(table, agent)[0]
    token = Token(agent.id, agent.at, agent.facing, agent.name, agent.icon, tone_of(agent), badge=badge)
    if not agent.standing:
        return token._replace(shape="body", icon=badge or "skull", badge="")
    note = "A witness. Espionage in his sight brings Exposure." * (agent.side == CIVILIANS and not agent.captive)
    return token._replace(cone=guard_cone(table) if watching else None, note=note)


def _thing_token(table: Job, thing: Thing) -> Token:
    token = Token(thing.id, thing.at, thing.facing, sentence(thing.name), thing.icon, "attention", "thing")
    if thing.done:
        return token._replace(tone="plain", note="Dealt with.")
    if thing.kind == "item":
        return token._replace(note="An action to take, from beside it.")
    if thing.kind == "camera":
        note = "Each turn in its cone takes Stealth 9. Being filmed raises the Alarm, and brings Exposure."
        return token._replace(tone="theirs", cone=CAMERA if not table.ledger.alarm else None, note=note)
    task = table.setting.tasks[thing.id]
    if task.rating:
        wounds = counted(wounds_left(table, thing), "wound")
        note = f"Rating {task.rating}, Net Defense {net_defense(task.rating)}, {wounds}."
        note += " It is fighting back." * awake(table, thing)
        return token._replace(tone="theirs" if awake(table, thing) else "attention", note=note)
    note = f"{title(task.skill)} {task.difficulty}." if task.skill else "An action to use."
    return token._replace(note=note + f" It takes the {title(task.needs or '')}." * bool(task.needs))


def _marks(table: Job) -> Iterator[Mark]:
    zones = table.setting.board.zones
    yield from (Area(zones[zone].outline, "dark", "Dark: +2 to hide, −2 to be hit") for zone in table.setting.dark)
    yield from (Area(zones[hazard.zone].outline, "restricted", described(hazard)) for hazard in table.setting.hazards)
    for guard in guards(table):
        if guard.duty:
            beat = mobile_beat(table, guard, guard.duty, MOVE)
            yield Line(guard.duty.patrol, "patrol")
            yield Ghost(beat.path[-1], beat.facing, "next", cone=guard_cone(table)._replace(style="next"))
    for agent in standing(table):
        if agent.hacking:
            yield Line((agent.at, thing_named(table, agent.hacking, "terminal").at), "route")


def _meter(table: Job) -> Meter:
    for system in systems(table):
        if not system.done and (system.value or awake(table, system)):
            whole = WOUNDS_A_RATING * table.setting.tasks[system.id].rating
            label = "ICE online" if awake(table, system) else "Hacking"
            tone: Tone = "theirs" if table.ledger.alarm else "attention"
            return Meter(label, f"{wounds_left(table, system)} of {whole} wounds left", "laptop", tone)
    if not table.ledger.alarm:
        return Meter("All quiet", "", "siren", "ours")
    first = table.ledger.first
    return Meter("Alarm", f"{'Agents act' if first == AGENTS else 'They act'} first" * bool(first), "siren", "theirs")
