"""Telling the distinct ways in from all that raced, and naming them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from skirmish.ai.expert.briefing import Briefing
from skirmish.ai.expert.chases.chaser import courses_of
from skirmish.ai.expert.telling import name_of, steps_of
from skirmish.ai.expert.ways import Way
from skirmish.engine.questions import PASS, Order
from skirmish.play.plans import Strategy
from skirmish.rules.stages import is_mission
from skirmish.rules.system import Scenario, WrittenPlan

_ALIKE = 0.6
"""Two ways that have this share of their deeds in common are much the same."""


class Entrant(NamedTuple):
    """One distinct way in. `stage` is the one in which it differs from the best."""

    name: str
    steps: tuple[str, ...]
    strategy: Strategy
    stage: int = 0


def orders_in(way: Way, *, goals: bool = True) -> list[Order]:
    """Without `goals`, not those of the jobs that only meet an objective."""
    orders = [order for job in way.jobs if goals or not job.goal for _, order in job.orders]
    orders += [*(cue.order for cue in way.drill), *(move.order for move in way.line)]
    return [order for order in orders if order.verb != PASS]


def entrants_of(
    scenario: Scenario,
    briefings: Sequence[Briefing],
    plans: Sequence[WrittenPlan],
    strategies: Sequence[Strategy],
    standings: Sequence[Sequence[Way]],
) -> tuple[Entrant, ...]:
    """The best of each name: the `strategies` that raced last, and then the others of each stage's `standings`."""
    best = tuple(ways[0] for ways in standings)
    names = {plan.orders: plan.name or f"Plan {number}" for number, plan in enumerate(plans, 1)}

    def told(stage: int, way: Way) -> str:
        name = name_of(briefings[stage], way)
        return f"{scenario.stages[stage].title}: {name}" if is_mission(scenario) else name

    def entrant(name: str, stage: int, plan: tuple[Way, ...]) -> Entrant:
        steps = (step for briefing, way in zip(briefings, plan, strict=True) for step in steps_of(briefing, way))
        return Entrant(name, tuple(steps), Strategy(plan), stage)

    whole = ". ".join(told(stage, way) for stage, way in enumerate(best) if way.planned or not stage)
    found = [Entrant(names[each.orders], (), each) if each.orders else entrant(whole, 0, best) for each in strategies]
    others = [
        (place, stage, way)
        for stage, ways in enumerate(standings)
        for place, way in enumerate(_unlike_first(briefings[stage], ways))
    ]
    for _, stage, way in sorted(others, key=lambda other: other[:2]):
        if told(stage, way) != told(stage, best[stage]):
            # Only the winner was tried looking ahead in its fights. If that paid, the rest are to be measured so too.
            alike = way._replace(sharp=True) if best[stage].sharp and way.jobs else way
            found.append(entrant(told(stage, way), stage, (*best[:stage], alike, *best[stage + 1 :])))
    # A search that is free to take any road can do no worse, so these have not raced it.
    for course in courses_of(briefings[0]):
        found.append(Entrant(course.name, (course.words,), Strategy((best[0]._replace(course=course.name),))))
    distinct: dict[tuple[str, str], Entrant] = {}
    for each in found:
        distinct.setdefault((each.name, each.strategy.orders), each)
    return tuple(distinct.values())


def _unlike_first(briefing: Briefing, ways: Sequence[Way]) -> Iterator[Way]:
    """Only a few are measured, so one that is no plan or is much like a better one comes last.

    One that is just like a better one, and meets the objectives by the same means, is left out.
    """
    known: list[frozenset[object]] = []
    later, wholes = [], set[object]()
    for way in ways:
        deeds, whole = (_deeds(briefing, way, goals=goals) for goals in (False, True))
        likeness = max((len(deeds & other) / len(deeds | other) for other in known), default=0)
        known.append(deeds)
        if likeness < _ALIKE and (way.planned or way is ways[0]):
            yield way
        elif whole not in wholes:
            later.append(way)
        wholes.add(whole)
    yield from later


def _deeds(briefing: Briefing, way: Way, *, goals: bool) -> frozenset[object]:
    """What is done to what, by whomever and in whatever order."""
    orders = (order for order in orders_in(way, goals=goals) if order.verb not in briefing.setting.activation.walks)
    # An order may name its means before its subject, as a power does.
    subjects = {order: job.subject for job in way.jobs for _, order in job.orders if job.subject in order.words[1:]}
    return frozenset((order.verb, order.words[:1], subjects.get(order)) for order in orders) or frozenset([way.planned])
