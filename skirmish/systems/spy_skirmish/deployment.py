"""Free deployment, before the first turn: building the Agents, posting Guards and mounting cameras."""

from collections.abc import Iterable
from functools import partial
from itertools import islice

import shapely

from skirmish.engine.forms import Draft, Field, PickForm, Review, amount, picked
from skirmish.engine.questions import Option, Order, PickPath, PickPoint, PickTarget, Rule, Target, roll
from skirmish.engine.scene import Ghost, Line, Preview, Ring
from skirmish.engine.values import Id, Path, Point, Refused, counted, inches
from skirmish.geometry.facing import open_facing
from skirmish.geometry.plane import BASE, bearing, length, point_along, samples
from skirmish.rules import homemade
from skirmish.rules.builders import dressing, fill_in, look_in
from skirmish.rules.dice import die_of
from skirmish.rules.mission.gadgets import CRICKET, GADGETS, gadgets_of, hand_out
from skirmish.rules.mission.inches import no_room
from skirmish.rules.mission.moving import MOST_WAYPOINTS
from skirmish.rules.mission.patrols import Duty, patrol_through
from skirmish.rules.mission.state import Thing, active, distance, things
from skirmish.rules.mission.vigil import reacting
from skirmish.rules.rosters import numbered_ids
from skirmish.rules.schema import title_of
from skirmish.rules.verbs import Asked, Grammar, ask, by_word, first_word, one_named
from . import book
from .book import AGENTS, ANTAGONISTS
from .guards import camera_cone, cone_of
from .state import STEPS, Figure, Spy, change, record

DEPLOYMENT_GRAMMAR = by_word(
    Grammar("build cool=6 brains=3 brawn=4 abilities=ruthless+crackshot", "entries"),
    Grammar("nominate gate", "id"),
    Grammar("post 20,13 25,13", points=(2, 2)),
    Grammar("patrol 20,13 35,13", points=(2, MOST_WAYPOINTS)),
    Grammar("camera 36,10 30,10", points=(2, 2)),
    Grammar("suggested"),
)
ARMOURY = book.TABLES.read("armoury", dict[str, str])
DEPLOYERS = Asked(ANTAGONISTS, ANTAGONISTS)
LEAST_GAP = 0.2
"""Whatever the scenario allows, no Guard starts in contact with an Agent."""


@STEPS.add("deploy")
def deploy(table: Spy) -> None:
    wanted = table.setting.deployment
    if wanted.team:
        table.then(*(build(agent.id) for agent in active(table, AGENTS)))
    if wanted.guards:
        table.then(muster())
    if wanted.cameras:
        table.then(order_cameras())


# The team.


def _gadget_fields(table: Spy, agent: Figure) -> list[Field]:
    """With no allowance he keeps any that the scenario gave him."""
    most, own = table.setting.deployment.gadgets, gadgets_of(table, agent.id)
    kinds = (kind for kind in GADGETS if kind != CRICKET or kind in own or reacting(table))
    choices = tuple((kind, GADGETS[kind].does) for kind in kinds)
    return [Field("gadgets", "Gadgets", max(most, len(own)), choices=choices)] if most else []


def _agent_form(table: Spy, agent: Figure) -> PickForm:
    points = table.setting.deployment.points
    abilities = tuple((name, ability.effect) for name, ability in book.ABILITIES.items() if "agent" in ability.ranks)
    armoury = ARMOURY | {each.name: each.about for each in homemade.on_sale(agent.arsenal, agent.weapons)}
    own = tuple((weapon, "His own.") for weapon in dict.fromkeys(agent.weapons) if weapon not in armoury)
    radius = table.setting.blast_radius
    grenades = tuple((kind, f"Within {inches(radius(kind))}: each {book.EFFECTS[kind]}.") for kind in book.GRENADES)
    fields = (
        *(Field(stat, stat.title(), book.RANKS["agent"].cap, 1) for stat in book.STATS),
        Field("abilities", "Abilities", book.RANKS["agent"].abilities, choices=abilities),
        Field("weapons", "Weapons", book.MOST_WEAPONS, choices=(*armoury.items(), *own)),
        Field("grenades", "Grenade", 1, choices=grenades),
        *_gadget_fields(table, agent),
    )

    def review(draft: Draft) -> Review:
        spent = sum(amount(draft, stat) for stat in book.STATS)
        problems = []
        if spent > points:
            problems.append(f"That is {counted(spent - points, 'point')} too many")
        if {"sex appeal", "debonair"} <= set(picked(draft, "abilities")):
            problems.append("Sex Appeal is a woman’s ability and Debonair a man’s: choose one")
        return Review(f"{spent} of {points} points spent", tuple(problems))

    draft: Draft = {stat: getattr(agent, stat) for stat in book.STATS}
    kit = {"abilities": agent.abilities, "weapons": agent.weapons, "grenades": agent.grenades[:1]}
    if table.setting.deployment.gadgets:
        kit["gadgets"] = tuple(gadgets_of(table, agent.id))
    return PickForm(fields, {**draft, **kit}, review, dressing(agent, _built))


def _built(agent: Figure, draft: Draft) -> Figure:
    abilities = picked(draft, "abilities")
    female = "sex appeal" in abilities or (agent.female and "debonair" not in abilities)
    cool, brains, brawn = (amount(draft, stat) for stat in book.STATS)
    agent = agent._replace(cool=cool, brains=brains, brawn=brawn, full_brawn=brawn, abilities=abilities, female=female)
    weapons, grenades = picked(draft, "weapons"), picked(draft, "grenades")
    return agent._replace(weapons=weapons, grenades=grenades, look=look_in(draft, agent))


@STEPS.add("build")
def build(table: Spy, who: Id) -> Rule[None]:
    agent = table[who]
    form = homemade.offering(_agent_form(table, agent), agent, table.setting.abilities)
    option = Option("build", "Build", "user", pick=form)
    if draft := (yield from fill_in(agent, f"Build {agent.name}", option, "Take as written")):
        table.put(homemade.with_chosen(_built(agent, draft), draft, table.setting.abilities))
        if table.setting.deployment.gadgets:
            hand_out(table, who, picked(draft, "gadgets"))


# Guards.


def _unposted(table: Spy) -> list[Figure]:
    """The Goons who could still be made Guards, those whom the scenario suggests first."""
    goons = [f for f in active(table, ANTAGONISTS) if f.rank == "goon" and f.duty is None]
    return sorted(goons, key=lambda goon: goon.id not in table.setting.suggested_duties)


@STEPS.add("muster")
def muster(table: Spy) -> Rule[None]:
    counts = [min(len(_unposted(table)), 2 + face) for face in range(1, 7)]
    prompt, how = "How many Goons are Guards: 2 + d6", "2 + d6, up to the number of Goons."
    die = die_of(
        counts, "guards", ANTAGONISTS, prompt, lambda n: f"The Antagonists post {counted(n, 'Guard')}", detail=how
    )
    count = yield from roll(die)
    table.then(*(nominate(count - done) for done in range(count)))


@STEPS.add("nominate")
def nominate(table: Spy, left: int) -> Rule[None]:
    goons = _unposted(table)

    def accept(order: Order) -> Id:
        return one_named(goons, first_word(order, "a Goon"), "Only a Goon who is not yet a Guard can be nominated").id

    pick = PickTarget(tuple(Target(goon.id, goon.at) for goon in goons))
    option = Option("nominate", "Nominate", "shield", "Click a Goon to make him a Guard.", pick)
    prompt, all_needed = f"Nominate a Guard: {left} to go", left >= len(goons)
    who = yield from ask(DEPLOYERS, prompt, option, accept=accept, otherwise="Next Goon", forced=all_needed)
    table.then(post(who or goons[0].id))


def _check_ground(table: Spy, points: Path) -> None:
    wanted, board = table.setting.deployment, table.setting.board
    for p in points:
        if not (0 <= p[0] <= board.plan.size[0] and 0 <= p[1] <= board.plan.size[1]):
            raise Refused("That is off the table")
        if wanted.zones and not set(wanted.zones) & set(board.zones_at(p)):
            raise Refused("That is outside the ground that may be guarded")


def _duty(table: Spy, goon: Figure, order: Order) -> Duty:
    """Where everyone starts is no secret from those who post the Guards, for they must keep clear of it."""
    board, keep_away = table.setting.board, max(table.setting.deployment.keep_away, LEAST_GAP)
    if len(order.points) < 2 or order.points[0] == order.points[1]:
        raise Refused("Give a second point, for him to face" if order.verb == "post" else "Give at least two points")
    at = order.points[0]
    if obstacle := board.footing.obstacle(at, table.ledger.doors.shut):
        raise Refused(f"He cannot stand {obstacle}")
    if reason := no_room(table, goon, at):
        raise Refused(reason.replace("A move cannot end", "He cannot stand"))
    facing = bearing(at, order.points[1])
    duty = Duty(at, open_facing(board, at, facing) if reacting(table) else facing)
    if order.verb == "patrol":
        try:
            duty = patrol_through(board, at, order.points, book.LONGEST_PATROL)
        except ValueError as error:
            raise Refused(str(error).capitalize()) from None
        duty = duty._replace(along=0.0, outward=point_along(duty.patrol, 0)[1])
    ground = tuple(samples(duty.patrol or (at,), 0.5))
    _check_ground(table, ground)
    if any(table.setting.space.gap(p, agent.at) < keep_away for p in ground for agent in active(table, AGENTS)):
        raise Refused(f"Guards must keep {inches(keep_away)} from where the Agents start")
    return duty


@STEPS.add("post")
def post(table: Spy, who: Id) -> Rule[None]:
    goon, footing = table[who], table.setting.board.footing

    def snap(points: Path) -> Path:
        return (*points[:-1], footing.nearest_stand(points[-1], table.ledger.doors.shut))

    static = Option("post", "Static", "map-pin", "Click his post, then where he faces.", PickPoint(facing=True))
    hint = "Click where he starts and ends, up to 15″. Space adds a bend."
    mobile, accept = Option("patrol", "Mobile", "route", hint, PickPath(None, snap)), partial(_duty, table, goon)
    duty = yield from ask(goon, f"Post {goon.name}", static, mobile, accept=accept, otherwise="As suggested")
    if duty is None:
        duty = table.setting.suggested_duties.get(who, Duty(goon.at, goon.facing))
        change(table, who, duty=duty)
    else:
        change(table, who, duty=duty, at=duty.post, facing=duty.outward)
    table.note(who, f"{goon.name} is a {'Mobile' if duty.patrol else 'Static'} Guard")


def post_preview(table: Spy, goon: Figure, duty: Duty) -> Preview:
    ghost = Ghost(duty.post, duty.outward, "route", cone=cone_of(table.setting, goon._replace(duty=duty)))
    marks = (ghost, Ring(duty.post, book.HEARING + BASE, "heard"), Line(duty.patrol, "route"))
    return Preview(marks=marks, tag=inches(round(length(duty.patrol), 1)) if duty.patrol else "")


# Cameras.


@STEPS.add("order_cameras")
def order_cameras(table: Spy) -> Rule[None]:
    def text(count: int) -> str:
        return f"The Antagonists have up to {counted(count, 'camera')}"

    die = die_of((2, 3, 4), "cameras", ANTAGONISTS, "How many cameras: d3 + 1", text, detail="d3 + 1.")
    table.then(mount((yield from roll(die))))


def camera_ids(taken: Iterable[Id]) -> list[Id]:
    """Ids for as many cameras as can be placed freely, unlike any that the scenario uses."""
    return list(islice(numbered_ids("camera", taken, first=1), book.MOST_CAMERAS))


def _covers_start(table: Spy, at: Point, facing: float) -> bool:
    """Whichever doors are open."""
    board, cone, start = table.setting.board, camera_cone(table.setting), table.setting.deployment.start
    field = board.sight.field(at, facing, cone.arc, cone.reach, 0)
    agents = [agent.at for agent in active(table, AGENTS)]
    over_the_zone = bool(start and shapely.intersects(field.shape, board.zone_shapes[start]))
    return over_the_zone or any(board.sight.touches(field, (p,), 0) for p in agents)


def _camera(table: Spy, at: Point, facing: float) -> Thing:
    if _covers_start(table, at, facing):
        raise Refused("No camera may cover where the Agents start")
    others = (thing.id for thing in (*table.ledger.things, *table.setting.suggested_cameras))
    which = camera_ids((*table.pieces, *table.setting.board.door_index, *others))[0]
    return Thing(which, "camera", title_of(which), "cctv", at, facing)


@STEPS.add("mount")
def mount(table: Spy, left: int) -> Rule[None]:
    mounted = things(table, "camera")
    spare = [
        camera
        for camera in table.setting.suggested_cameras
        if all(distance(table, camera.at, other.at) > 0.5 for other in mounted)
        and not _covers_start(table, camera.at, camera.facing)
    ]

    def accept(order: Order) -> Thing:
        if order.verb == "suggested":
            if not spare:
                raise Refused("The scenario suggests no more")
            return spare[0]
        if len(order.points) != 2 or order.points[0] == order.points[1]:
            raise Refused("Give a second point, for it to face")
        _check_ground(table, order.points[:1])
        return _camera(table, order.points[0], bearing(*order.points))

    hint = "Click where it hangs, then where it points."
    options = [Option("camera", "Camera", "cctv", hint, PickPoint(facing=True))]
    if spare:
        options.append(Option("suggested", "Suggested", "check", "Put it where the scenario suggests."))
    prompt, enough = f"Place a camera: {left} left", "Place no more cameras"
    camera = yield from ask(DEPLOYERS, prompt, *options, accept=accept, otherwise=enough, verbs=["suggested"])
    if camera:
        record(table, things=(*table.ledger.things, camera))
        if left > 1:
            table.then(mount(left - 1))


def camera_preview(table: Spy, camera: Thing) -> Preview:
    return Preview(marks=(Ghost(camera.at, camera.facing, "shot", cone=camera_cone(table.setting)),))
