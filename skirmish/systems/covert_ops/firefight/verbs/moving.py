"""Walking and running from square to square."""

from collections.abc import Iterator
from fractions import Fraction

from skirmish.engine.questions import Order
from skirmish.engine.rehearsal import begin
from skirmish.engine.scene import Ghost, Line, Peril, Preview, Row
from skirmish.engine.values import Id, Path, Refused, counted
from skirmish.rules.mission import squares
from skirmish.rules.mission.doors import door_verbs
from skirmish.rules.mission.fog import observe
from skirmish.rules.mission.moving import MOST_WAYPOINTS, arrive, come_to_rest, walking_verb
from skirmish.rules.mission.previews import endangered, exposure, extended, out_of_fire, route_marks, tagged
from skirmish.rules.mission.state import foes, heading
from skirmish.rules.verbs import Grammar, Offer, Plan
from ...checks import count_action
from ...people import Person, change
from .. import quiet
from ..book import MOST_ACTIONS
from ..state import STEPS, Fight
from ..stealth import risk_preview
from .attacks import check_to_hit, chosen_mode


def furthest(person: Person) -> int:
    """A run is an action, so it takes one to spare."""
    return person.scores["mov"] * (2 if person.actions < MOST_ACTIONS else 1)


def _offers(table: Fight, person: Person) -> Iterator[Offer]:
    mov, most = person.scores["mov"], furthest(person)
    if mov and not person.moved:
        reach = ((mov, "Walk"), (most, "Run")) if most > mov else ((mov, "Walk"),)
        hint = f"Once a turn, before or after acting. {mov} spaces are free; a run of up to {2 * mov} is an action."
        yield Offer("Move", "footprints", hint, pick=squares.squares_pick(table, person, reach))


def _accept(table: Fight, person: Person, order: Order) -> Plan:
    if person.moved:
        raise Refused(f"{person.name} has moved this turn")
    way = squares.way_to_stop(table, person, order.points)
    if way.cost > furthest(person):
        raise Refused(f"That is {way.cost:g} spaces, and {person.name} can go {furthest(person)}")
    return (walk(person.id, way.path, way.cost > person.scores["mov"]),)


@STEPS.add("walk")
def walk(table: Fight, who: Id, path: Path, running: bool) -> None:
    """He stops short of anyone hidden who turns out to be in the way. Doors that he passes stay open."""
    person = change(table, who, moved=True)
    path = squares.to_free_square(table, person, squares.still_open(table, person, path))
    if len(path) == 1:
        return
    change(table, who, working="", aimed=False, ran=running)
    if running:
        count_action(table, who)
    squares.pass_doors(table, person, path, shut=False)
    text = f"{person.name} {'runs' if running else 'moves'} {counted(len(path) - 1, 'step')}"
    squares.step_along(table, who, path, f"{text} {heading(table, path)}")
    observe(table, who, path)
    if looks := quiet.notices(table, table[who], path):
        table.then(*looks, arrive(who))
    else:
        come_to_rest(table, who)


def _preview(table: Fight, person: Person, order: Order, plan: Plan) -> Preview:
    way, after = squares.way_through(table, person, order.points), begin(table, plan[0]).table
    mover = after[person.id]
    tag = f"{'Run' if mover.ran else 'Walk'} {way.cost:g}"
    perils = [Peril(f"takes {person.name} from the work", ruinous_from=None)] if person.working else []
    if not table.ledger.alarm:
        marks = route_marks(way.path, mover.facing, "hurry" if mover.ran else "route")
        shown = extended(risk_preview(table, person, plan), marks=marks, perils=perils)
        return tagged(endangered(shown, shown.danger), tag)

    def chance(shooter: Person, target: Person) -> Fraction:
        # Whether he shoots this turn or next, an enemy is taken to start his go fresh.
        shooter = shooter if shooter is mover else shooter._replace(actions=0)
        return check_to_hit(after, shooter, target, chosen_mode(after, shooter, target, "")).chance(bool)

    shots = exposure(mover, foes(after, mover) if mover.standing else (), chance)
    rows = [Row("Later checks, after a run", "−20")] if mover.ran else []
    if person.working:
        rows.append(Row("The work is left"))
    marks = (Line(way.path, "hurry" if mover.ran else "route"), Ghost(mover.at, mover.facing, "route"))
    shown = extended(Preview(tag, tone="plain", tag=tag), rows, marks, perils)
    return shots.onto(shown, out_of_fire(table) if mover.standing else "leaves the table", "Before dodges")


_GRAMMAR = Grammar("move 10.5,5.5 12.5,8.5", points=(1, MOST_WAYPOINTS))
MOVE = walking_verb(_GRAMMAR, _offers, _accept, _preview, free=True)
_DOOR_HINTS = ("Open a door without going through. It is not an action.", "Close a door. It is not an action.")
DOOR_VERBS = door_verbs(_DOOR_HINTS)
