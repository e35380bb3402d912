"""Nominating Guards, and giving each a post or a patrol."""

from skirmish.engine.events import Noted
from skirmish.engine.questions import Choose, Option, Order, PickPath, PickPoint, Rule, Target, choose, offer, roll
from skirmish.engine.rolls import Roll
from skirmish.engine.values import Id, Path, Refused, counted, inches
from skirmish.geometry.plane import bearing, gap, point_along, samples
from skirmish.rules.mission.inches import no_room
from skirmish.rules.mission.patrols import Duty, patrol_through
from skirmish.rules.mission.state import active
from skirmish.rules.verbs import first_word
from skirmish.systems.spy_skirmish.state import STEPS, Figure, Spy, change
from skirmish.systems.spy_skirmish.tables import (
    AGENTS,
    ANTAGONISTS,
    LONGEST_PATROL,
)


def _unposted(table: Spy) -> list[Figure]:
    """The Goons who could still be made Guards, those whom the scenario suggests first."""
    goons = [f for f in active(table, ANTAGONISTS) if f.rank == "goon" and f.duty is None]
    return sorted(goons, key=lambda goon: goon.id not in table.setting.suggested_duties)


@STEPS.add("muster")
def muster(table: Spy) -> Rule[None]:
    goons = len(_unposted(table))
    count = yield from roll(
        Roll(
            key="guards",
            figure=ANTAGONISTS,
            prompt="How many Goons are Guards: 2 + d6",
            read=lambda total, _: min(goons, 2 + total),
            tell=lambda count: (
                f"The Antagonists post {counted(count, 'Guard')}",
                "2 + d6, up to the number of Goons.",
            ),
        )
    )
    table.then(*(nominate(count - done) for done in range(count)))


@STEPS.add("nominate")
def nominate(table: Spy, left: int) -> Rule[None]:
    goons = _unposted(table)

    def accept(order: Order) -> Id:
        if first_word(order, "a Goon") not in [goon.id for goon in goons]:
            raise Refused("Only a Goon who is not yet a Guard can be nominated")
        return order.words[0]

    targets = [Target(goon.id, goon.at) for goon in goons]
    who = yield from choose(
        Choose(
            key="nominate",
            seat=ANTAGONISTS,
            figure=ANTAGONISTS,
            prompt=f"Nominate a Guard: {left} to go",
            verbs=frozenset({"nominate"}),
            options=lambda: (
                offer("nominate", "Nominate", "shield", "Click a Goon to make him a Guard.", targets, ""),
            ),
            accept=accept,
            pass_label="Next Goon",
            forced=left >= len(goons),
        )
    )
    table.then(post(who or goons[0].id))


def check_ground(table: Spy, points: Path) -> None:
    wanted, board = table.setting.deployment, table.setting.board
    for p in points:
        if not (0 <= p[0] <= board.plan.size[0] and 0 <= p[1] <= board.plan.size[1]):
            raise Refused("That is off the table")
        if wanted.zones and not set(wanted.zones) & set(board.zones_at(p)):
            raise Refused("That is outside the ground that may be guarded")


def _duty(table: Spy, goon: Figure, order: Order) -> Duty:
    board, keep_away = table.setting.board, table.setting.deployment.keep_away
    if len(order.points) < 2 or order.points[0] == order.points[1]:
        raise Refused("Give a second point, for him to face" if order.verb == "post" else "Give at least two points")
    at = order.points[0]
    if reason := no_room(table, goon, at) or board.footing.obstacle(at, table.ledger.doors.shut):
        raise Refused(
            reason.replace("A move cannot end", "He cannot stand").replace("in a shut", "He cannot stand in a shut")
        )
    duty = Duty(at, bearing(at, order.points[1]))
    if order.verb == "patrol":
        try:
            duty = patrol_through(board, at, order.points, LONGEST_PATROL)
        except ValueError as error:
            raise Refused(str(error).capitalize()) from None
        duty = duty._replace(along=0.0, outward=point_along(duty.patrol, 0)[1])
    ground = tuple(samples(duty.patrol or (at,), 0.5))
    check_ground(table, ground)
    if any(gap(p, agent.at) < max(keep_away, 0.2) for p in ground for agent in active(table, AGENTS)):
        raise Refused(f"Guards must keep {inches(max(keep_away, 0.2))} from where the Agents start")
    return duty


@STEPS.add("post")
def post(table: Spy, who: Id) -> Rule[None]:
    goon, footing = table[who], table.setting.board.footing

    def snap(points: Path) -> Path:
        return (*points[:-1], footing.nearest_stand(points[-1], table.ledger.doors.shut))

    duty = yield from choose(
        Choose(
            key="post",
            seat=ANTAGONISTS,
            figure=who,
            prompt=f"Post {goon.name}",
            verbs=frozenset({"post", "patrol"}),
            options=lambda: (
                Option("post", "Static", "map-pin", "Click his post, then where he faces.", PickPoint(facing=True)),
                Option(
                    "patrol",
                    "Mobile",
                    "route",
                    "Click where he starts and ends, up to 15″. Space adds a bend.",
                    PickPath(None, snap),
                ),
            ),
            accept=lambda order: _duty(table, goon, order),
            pass_label="As suggested",
        )
    )
    if duty is None:
        goon = change(table, who, duty=table.setting.suggested_duties.get(who, Duty(goon.at, goon.facing)))
    else:
        goon = change(table, who, duty=duty, at=duty.post, facing=duty.outward)
    table.emit(
        Noted(figure=who, text=f"{goon.name} is a {'Mobile' if goon.duty and goon.duty.patrol else 'Static'} Guard")
    )
