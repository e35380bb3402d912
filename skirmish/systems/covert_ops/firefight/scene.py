"""What the table shows of a view."""

from collections.abc import Iterator

from skirmish.engine.scene import Area, Line, Mark, Meter, Scene, Sheet, Token, Tone
from skirmish.engine.values import counted, sentence
from skirmish.rules.mission.scene import clock, goal_areas, goals, memories
from skirmish.rules.mission.state import AWAY, Thing, active, carried, shut_in, things
from skirmish.systems.covert_ops.cards import sheet_of
from skirmish.systems.covert_ops.firefight.grenades import KINDS
from skirmish.systems.covert_ops.firefight.model import AGENTS, OPPOSITION
from skirmish.systems.covert_ops.firefight.state import Fight
from skirmish.systems.covert_ops.firefight.tasks import described
from skirmish.systems.covert_ops.locations import AREAS
from skirmish.systems.covert_ops.people import Person


def scene(table: Fight) -> Scene:
    ledger, people = table.ledger, [p for p in table.pieces.values() if p.status != "reserve"]
    loose = [thing for thing in ledger.things if not thing.holder and not shut_in(table, thing)]
    return Scene(
        tokens=(
            *(_thing_token(table, thing) for thing in loose),
            *memories(table),
            *(_token(table, p) for p in sorted(people, key=lambda p: p.standing) if p.status not in AWAY),
        ),
        marks=(*goal_areas(table), *_marks(table)),
        shut=ledger.doors.shut,
        locked=ledger.doors.locked,
        sheets=tuple(_sheet(table, person) for person in people),
        goals=tuple(goals(table)),
        clock=clock(table),
        meter=_meter(table),
        squares=True,
        order=tuple(who for who in ledger.order if table[who].standing),
        acting=ledger.acting,
    )


def _tone(person: Person) -> Tone:
    return "ours" if person.side == AGENTS else "theirs" if person.dossier.minor else "chief"


def _state(table: Fight, person: Person) -> tuple[str, str]:
    """A badge, and the same in words."""
    items = carried(table, person.id)
    states = (
        (not person.standing, "flag" * (person.status == "surrendered"), ""),
        (person.stunned, "sparkles", "Loses his next go"),
        (person.swayed, "handshake", "Staying out of it"),
        (person.working, "drill", "At work"),
        (items, items[0].icon if items else "", f"Has the {items[0].name}" if items else ""),
        (person.drop, "hand", "Has the drop"),
        (person.hesitant, "hourglass", "Hesitating"),
        (person.wild, "star", "Holds the Wild"),
        (person.called, "locate-fixed", f"Calls the {person.called}"),
        (person.aimed, "eye", "Aiming"),
        (person.actions, "", counted(person.actions, "action")),
    )
    return next(((badge, words) for holds, badge, words in states if holds), ("", ""))


def _token(table: Fight, person: Person) -> Token:
    badge = _state(table, person)[0]
    token = Token(person.id, person.at, person.facing, person.name, person.icon, _tone(person), badge=badge)
    return token if person.standing else token._replace(shape="body", icon=badge or person.icon)


def _thing_token(table: Fight, thing: Thing) -> Token:
    token = Token(thing.id, thing.at, 0, sentence(thing.name), thing.icon, "attention", "thing")
    if thing.kind == "item":
        return token._replace(note="One action to take, from beside it.")
    task = table.setting.tasks[thing.id]
    if thing.done:
        return token._replace(tone="plain", note="Dealt with.")
    return token._replace(note=f"{described(task)}.", gauge=(thing.value, task.points) if task.points else None)


def _sheet(table: Fight, person: Person) -> Sheet:
    grenades = [f"{word} ×{count}" for word, kind in KINDS.items() if (count := person.grenades.count(kind))]
    kit = [*filter(None, [person.hand_weapon]), *grenades]
    shown = ("soldier",) if person.dossier.minor else ("soldier", "thief", "dex", "wil")
    sheet = sheet_of(person, _tone(person), shown, _state(table, person)[1], kit)
    own = person.scores
    pace = (f"MOV {own['mov']}", *[f"INIT {own['init']}"] * (not person.dossier.minor))
    return sheet._replace(
        traits=" · ".join((sheet.traits, *pace, *person.dossier.maneuvers)),
        bars=tuple((AREAS[n].capitalize(), left, own["bp"]) for n, left in enumerate(person.body) if left < own["bp"]),
    )


def _marks(table: Fight) -> Iterator[Mark]:
    yield from (Area(table.setting.board.zones[zone].outline, "dark") for zone in table.setting.dark_zones)
    for person in table.pieces.values():
        if person.drop and (held := table.pieces.get(person.drop[0])) and held.standing:
            yield Line((person.at, held.at), "shot")


def _meter(table: Fight) -> Meter:
    for thing in things(table, "terminal"):
        if (points := table.setting.tasks[thing.id].points) and not thing.done:
            return Meter(sentence(thing.name), f"{thing.value} of {counted(points, 'point')}", thing.icon, "attention")
    odds = f"{len(active(table, AGENTS))} against {len(active(table, OPPOSITION))}"
    return Meter(odds, "in sight" * table.setting.fog, "crosshair", "plain")
