"""Where a figure is needed, and what he is to do there."""

from math import dist
from typing import NamedTuple

from skirmish.engine.dice import derive
from skirmish.engine.questions import Order
from skirmish.engine.values import Id, Point
from skirmish.rules.mission.file import Objective
from skirmish.rules.mission.objectives import KEPT, met, ready, required
from skirmish.rules.mission.state import Thing, active, foes, shut_in, thing_named
from skirmish.systems.covert_ops.firefight.state import Fight, friends
from skirmish.systems.covert_ops.firefight.tasks import can_help
from skirmish.systems.covert_ops.people import Person

GUARDING, SEARCH_TURNS = 4, 5


class Errand(NamedTuple):
    """To come within `near` of a place. `urge` is the worth of each space gained, against that of a sure hit."""

    at: Point
    near: float
    urge: float
    order: Order | None = None
    zone: Id = ""


def errand_of(table: Fight, person: Person) -> Errand:
    for goal in required(table, person.side):
        wanted = goal.kind not in KEPT and not met(table, goal) and ready(table, goal)
        if wanted and (errand := _towards(table, person, goal)):
            return errand
    post, enemies = table.setting.posts.get(person.id), foes(table, person)
    if post and not any(thing.holder for thing in table.ledger.things):
        return Errand(post, 3, 0.1)
    leads = [lead.at for lead in table.ledger.sightings if lead.side == person.side]
    carriers = [foe.at for foe in enemies if any(thing.holder == foe.id for thing in table.ledger.things)]
    if places := carriers or [foe.at for foe in enemies] or leads:
        can_shoot = any(left for _, left in person.guns) or (person.guns and person.reloads)
        at = min(places, key=lambda place: dist(place, person.at))
        return Errand(at, 3, 0.03) if can_shoot else Errand(at, 1.5, 0.5)
    return _search(table, person)


def _search(table: Fight, person: Person) -> Errand:
    """Somewhere new every few turns, the same for the whole side so that it keeps together."""
    squares = table.setting.board.squares
    number = derive(person.side, table.turn // SEARCH_TURNS) % len(squares.points)
    return Errand(squares.nearest_stand(squares.points[number]), 2, 0.05)


def _towards(table: Fight, person: Person, goal: Objective) -> Errand | None:
    board, target = table.setting.board, table.pieces.get(goal.target)
    if goal.kind == "use":
        return _to_work(table, person, thing_named(table, goal.target, "terminal"))
    if goal.kind == "take":
        item = thing_named(table, goal.target, "item")
        if task := shut_in(table, item):
            return _to_work(table, person, task)
        if item.holder:
            return Errand(table[item.holder].at, 3, 0.05) if item.holder in table.pieces else None
        return Errand(item.at, 1.5, 0.2, Order("take", (item.id,)))
    if goal.kind in ("reach", "escape", "escort"):
        zone = goal.to or goal.target
        if goal.kind == "escort" and target and target.id != person.id:
            return Errand(target.at, GUARDING, 0.05)
        middle = board.zone_shapes[zone].point_on_surface()
        at, holders = board.squares.nearest_stand((middle.x, middle.y)), {t.holder for t in table.ledger.things}
        carrier = next((friend for friend in friends(table, person) if friend.id in holders), None)
        # Nobody leaves before the prize does, in case it has to be picked up again.
        if goal.kind == "escape" and carrier and person.id not in holders:
            return Errand(at, max(GUARDING, dist(at, carrier.at) - 2 * GUARDING), 0.1)
        return Errand(at, 0, 0.2, zone=zone)
    if goal.kind == "defeat":
        leads = [lead.at for lead in table.ledger.sightings if lead.figure == goal.target]
        seen = target.at if target and target.standing else next(iter(leads), None)
        return Errand(seen, 3, 0.04) if seen else None
    return None


def _to_work(table: Fight, person: Person, thing: Thing) -> Errand | None:
    """The best man for it goes, with whoever is good enough to help him. The rest keep guard."""
    task = table.setting.tasks[thing.id]
    able = [p for p in active(table, person.side) if thing.id not in p.botched]
    able = [p for p in able if p.scores[task.skill] or not task.points]
    if not able:
        return None
    best = max(able, key=lambda p: p.scores[task.skill] if task.points else -dist(p.at, thing.at))
    if person.id == best.id or (task.points and person in able and can_help(person, best, task.skill)):
        return Errand(thing.at, 1.5, 0.09, Order("work", (thing.id,)))
    return Errand(thing.at, GUARDING + 2, 0.06)
