"""A mission whose set-up is rolled is planned case by case. Under fog he follows the plan for his best guess."""

from collections.abc import Callable, Iterable
from itertools import islice, product
from typing import Any

from skirmish.ai.expert.briefing import Briefing
from skirmish.ai.expert.ways import Case, Way
from skirmish.engine.questions import Choose, Order
from skirmish.engine.world import AnyWorld, Table
from skirmish.rules.mission.file import Variation
from skirmish.rules.mission.state import Pick, record
from skirmish.rules.mission.varying import OF_FIGURES, arrange, pick_words, picks_of, vary
from skirmish.rules.system import Bot

MOST_CASES = 8
"""In any other he follows the way of the case that is most like it, with routes of its own."""


def is_varied(briefing: Briefing) -> bool:
    return briefing.is_first_side and briefing.start.agenda[:1] == (vary(),)


def _is_planned_for(setting: Any, variation: Variation) -> bool:
    """Under fog he makes up who is where in any case."""
    return not (setting.fog and variation.kind in OF_FIGURES)


def cases_of(briefing: Briefing) -> list[Case]:
    """If there are too many, some in which each pick comes up as early as it can."""
    setting = briefing.setting
    every: list[tuple[Pick, ...]] = [picks_of(v) if _is_planned_for(setting, v) else ((),) for v in setting.variations]
    spread = (tuple(picks[n % len(picks)] for picks in every) for n in range(max(map(len, every))))
    return sorted(list(dict.fromkeys((*spread, *islice(product(*every), MOST_CASES))))[:MOST_CASES])


def case_in(setting: Any, view: AnyWorld) -> Case:
    pairs = zip(setting.variations, view.ledger.drawn or map(picks_of, setting.variations), strict=True)
    return tuple(picks[0] if _is_planned_for(setting, variation) else () for variation, picks in pairs)


def briefing_for(briefing: Briefing, case: Case) -> Briefing:
    """One that starts after the dice have fallen so."""
    table = Table(briefing.setting, briefing.start)
    pairs = list(zip(briefing.setting.variations, case, strict=True))
    for variation, pick in pairs:
        if pick:
            arrange(table, variation, pick)
    drawn = tuple((pick,) if pick else picks_of(variation) for variation, pick in pairs)
    ledger = table.ledger
    memories = tuple(each._replace(doors=ledger.doors, things=ledger.things, drawn=drawn) for each in ledger.memories)
    record(table, drawn=drawn, memories=memories)
    start = briefing.start._replace(pieces=table.pieces, ledger=table.ledger, agenda=briefing.start.agenda[1:])
    return briefing._replace(start=start)


def case_words(briefing: Briefing, case: Case) -> str:
    table, pairs = Table(briefing.setting, briefing.start), zip(briefing.setting.variations, case, strict=True)
    return "; ".join(pick_words(table, variation, pick) for variation, pick in pairs if pick)


def way_for(cases: Iterable[tuple[Case, Way]], case: Case) -> Way:
    return max(cases, key=lambda each: sum(a == b for a, b in zip(each[0], case, strict=False)))[1]


class CaseByCase:
    """A bot. `bot_for` gives the one that follows some way in some case."""

    def __init__(self, way: Way, bot_for: Callable[[Case, Way], Bot]) -> None:
        self._cases, self._bot_for = way.cases, bot_for

    def __call__(self, setting: Any, view: AnyWorld, question: Choose[Any], key: int) -> Order:
        case = case_in(setting, view)
        return self._bot_for(case, way_for(self._cases, case))(setting, view, question, key)
