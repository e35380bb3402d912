"""What is left of a scheme in some position, with other means in place of any that have failed."""

from typing import NamedTuple

from skirmish.ai.caching import kept
from skirmish.ai.goals import pressing, unmet
from skirmish.ai.ground import LatticeGround, Spots
from skirmish.ai.lookahead import LOCK
from skirmish.engine.values import Id
from skirmish.rules.mission.file import Objective
from skirmish.rules.mission.schemes import Deed, Scheme
from skirmish.rules.mission.state import active, keys_held
from skirmish.rules.mission.subjects import thing_of
from .. import book
from ..book import CELL
from ..errands import Job, cheapest, for_the_code, for_the_goal, jobs, nodes_of, spots_by, with_doors
from ..powers import lacks_code
from ..state import Figure, Op
from ..verbs.mundane import means_of


class Left(NamedTuple):
    """`jobs` are those that someone must walk to, and `afar` those that he need not."""

    jobs: list[Job]
    afar: list[Job]


def _is_done(table: Op, deed: Deed) -> bool:
    ledger, number = table.ledger, table.setting.board.door_index.get(deed.serves)
    if number is not None and not ledger.doors.locked >> number & 1:
        return True
    if deed.order.verb == "take":
        return any(deed.serves in keys_held(table, agent) for agent in active(table, CELL))
    if deed.order.words[0] in (book.MENTAL_PROBE.word, book.PSYCHOMETRY.word) or deed.serves in table.setting.coded:
        return deed.serves in ledger.codes
    return any(thing.id == deed.subject and thing.done for thing in ledger.things)


def _can_be_done(table: Op, deed: Deed, before: list[Job]) -> bool:
    agent = table.pieces.get(deed.who)
    if agent is None or not agent.standing:
        return False
    if deed.order.verb == "call":
        return any(means.word == deed.order.words[1] and not means.spent for means in means_of(table, agent))
    if deed.order.verb == "use" and deed.subject == deed.serves:
        return deed.serves in table.ledger.codes or any(_reads(table, job, deed.serves) for job in before)
    if deed.subject in table.setting.cast:
        return deed.subject not in table.pieces or table[deed.subject].standing
    return deed.subject not in table.setting.props or not getattr(thing_of(table, deed.subject), "done", True)


def _reads(table: Op, job: Job, code: Id) -> bool:
    is_reading = job.power in (book.MENTAL_PROBE, book.PSYCHOMETRY)
    return code in table.setting.codes[job.target] if is_reading else bool(job.means) and job.target == code


def _job(table: Op, ground: LatticeGround, deed: Deed) -> Job:
    verb, words, _ = deed.order
    power, means = book.POWERS[words[0]] if verb == "psi" else None, words[1] if verb == "call" else ""
    return Job(deed.who, deed.subject, spots_by(table, ground, deed.subject), power, means)


@kept(2048)
def _is_barred(ground: LatticeGround, spot: int, goals: Spots, locked: int) -> bool:
    return bool(next(ground.towards(goals, locked, LOCK).doors(ground.point(spot), locked), None))


def to_be_opened(table: Op, scheme: Scheme, planned: list[Job]) -> int:
    """The mask of doors that some jobs see to."""
    targets = {job.target for job in planned}
    served = (deed.serves for deed in scheme if deed.subject in targets and deed.order.verb in ("use", "psi"))
    by_switch = (door for door in served if any(door in does.unlock for does in table.setting.terminals.values()))
    return table.setting.door_mask((*targets, *by_switch))


def _for_goal(table: Op, ground: LatticeGround, scheme: Scheme, goal: Objective, planned: list[Job]) -> list[Job]:
    """Its own job, after whatever that needs and the scheme no longer provides."""
    if not (nodes := nodes_of(table, ground, goal)):
        return []
    walker: Figure | None = next((table.pieces.get(deed.who) for deed in scheme if deed.goal == goal.id), None)
    if walker and walker.standing:
        own = [Job(walker.id, goal.target, nodes)]
        if lacks_code(table, goal.target) and not any(_reads(table, job, goal.target) for job in planned):
            own = [
                *(
                    cheapest(for_the_code(table, ground, goal.target))
                    or for_the_goal(table, ground, goal, nodes, set())[:-1]
                ),
                *own,
            ]
    else:
        own = for_the_goal(table, ground, goal, nodes, set())
    locked, found = table.ledger.doors.locked & ~to_be_opened(table, scheme, planned), []
    for job in own:
        is_barred = _is_barred(ground, ground.spot(table[job.who].at), job.nodes, locked)
        found += with_doors(table, ground, job) if is_barred else [job]
    return found


def left_of(table: Op, ground: LatticeGround, scheme: Scheme) -> Left:
    goals = {goal.id: goal for goal in unmet(table, CELL) if goal.kind != "escape"}
    if not goals:
        return Left(jobs(table, ground), [])
    every, afar = list[Job](), list[Job]()
    for deed in scheme:
        if deed.goal in goals:
            every += _for_goal(table, ground, scheme, goals.pop(deed.goal), every)
        elif not (deed.goal or _is_done(table, deed)) and _can_be_done(table, deed, every):
            every.append(_job(table, ground, deed))
            afar += every[-1:] if deed.afar else ()
    for goal in pressing(table, CELL):
        every += _for_goal(table, ground, scheme, goal, every) if goal.id in goals else ()
    return Left([job for job in every if job not in afar and job.nodes], afar)
