"""The medals, alike for every system: which a scenario offers, which games may earn them, and which a game did."""

from collections.abc import Collection, Mapping
from math import ceil
from typing import NamedTuple

from skirmish.engine.events import Fell, Hurt
from skirmish.engine.game import Game
from skirmish.engine.values import Id, counted
from skirmish.engine.world import AnyWorld
from skirmish.files.record import SILENT, SWIFT, UNHURT, WON, Record, Result, add_to_record
from skirmish.files.saves.party import Party
from skirmish.files.saves.stakes import UNLIMITED, Stakes
from skirmish.files.scenarios.editions import edition_of
from skirmish.files.scenarios.loading import Loaded
from skirmish.play.match import Match
from skirmish.play.parties import why_no_medals_for
from skirmish.play.seats import DEFAULT_BOT, HUMAN
from skirmish.rules.mission.file import ALWAYS
from skirmish.rules.mission.state import MissionSetting
from skirmish.rules.stages import is_getaway
from skirmish.rules.system import EXPERT, Scenario

STEALTHY_PAR = 2 / 3
"""The share of its turn limit that is a scenario's par, unless it states one."""
OPEN_PAR = 1 / 4
"""The same for a fight or a chase, which is settled long before its limit."""
HARD = 1
"""The level of difficulty at which medals can be earned, besides the usual one."""


class Medal(NamedTuple):
    """One that a scenario offers. `asks` is a sentence in its book's words."""

    id: str
    asks: str


def _jobs(scenario: Scenario) -> list[Scenario]:
    """Its stages, but for any getaway: only a loud escape meets one, and its length is luck."""
    return [stage for number, stage in enumerate(scenario.stages) if not is_getaway(scenario, number)]


def _begins_quiet(stage: Scenario) -> bool:
    return stage.stealthy and not stage.facts(stage.start)["alarm"]


def _must_end_loud(stage: Scenario) -> bool:
    """Whether an objective that has to be met sets off the Alarm there and then."""
    if not isinstance(setting := stage.setting, MissionSetting):
        return False
    side = next(iter(stage.sides))
    needed = {goal.id for goal in setting.objectives if goal.side == side and not goal.optional}
    alarms = (trigger.when for trigger in setting.triggers if trigger.do.alarm and trigger.when.chance == ALWAYS)
    return any(when.event == "objective" and when.target in needed and not when.delay for when in alarms)


def _must_be_waited_out(stage: Scenario) -> bool:
    goals = stage.setting.objectives if isinstance(stage.setting, MissionSetting) else ()
    side = next(iter(stage.sides))
    return any(goal.kind == "survive" and goal.side == side and not goal.optional for goal in goals)


def _par_of_stage(stage: Scenario) -> int:
    limit = stage.file.turn_limit
    if stage.file.par:
        return min(stage.file.par, limit)
    if _must_be_waited_out(stage):
        return limit
    return ceil(limit * (STEALTHY_PAR if stage.stealthy else OPEN_PAR))


def par_of(scenario: Scenario) -> int:
    """The most turns in which a win is swift. It is 0 if every win would be."""
    jobs = _jobs(scenario)
    par = sum(map(_par_of_stage, jobs))
    return par if par < sum(stage.file.turn_limit for stage in jobs) else 0


def medals_of(scenario: Scenario) -> tuple[Medal, ...]:
    words, jobs = scenario.system.words, _jobs(scenario)
    found = [Medal(WON, f"Win as the {next(iter(scenario.sides.values()))}.")]
    if any(map(_begins_quiet, jobs)) and not any(map(_must_end_loud, jobs)):
        found.append(Medal(SILENT, f"Win {words.alarm.avoided}."))
    found.append(Medal(UNHURT, "Win with nobody of yours hurt or brought down."))
    if par := par_of(scenario):
        getaway = ", not counting any getaway" if len(jobs) < len(scenario.stages) else ""
        found.append(Medal(SWIFT, f"Win within {counted(par, words.turn)}{getaway}."))
    return tuple(found)


# Which games count.


def why_no_medals(
    written: Loaded, seats: Mapping[str, str], changes: Collection[str], *, own_dice: bool, party: Party | None = None
) -> str:
    """What keeps a set-up from earning medals, if anything does. `changes` are `--set`s of the scenario."""
    if why_not := (party and why_no_medals_for(party)) or _why_not_remembered(written, seats):
        return why_not
    if any(seat not in (HUMAN, DEFAULT_BOT, EXPERT) for seat in seats.values()):
        return "the opponent is not the usual bot or the expert"
    if own_dice:
        return "the dice are your own"
    scenario = written.scenario
    # The switches that are no house rules are those of the builders, which keep to the book's budgets.
    builders = [each for each in scenario.tuning.choices() if each.by_the_book is None and each.value is False]
    allowed = {*(f"{each.key}=true" for each in builders), *_harder(scenario)}
    return "" if allowed.issuperset(changes) else "the scenario is not played as written"


def _why_not_remembered(written: Loaded, seats: Mapping[str, str]) -> str:
    if written.sets:
        return "the scenario was changed on the command line"
    first, name = next(iter(written.scenario.sides.items()))
    people = [side for side, seat in seats.items() if seat == HUMAN]
    if len(people) != 1:
        return "two people play" if people else "bots play it"
    return "" if people == [first] else f"they are for playing the {name}"


def _harder(scenario: Scenario) -> list[str]:
    return scenario.tuning.handicap(next(iter(scenario.sides)), HARD)


def stakes_of(match: Match, written: Loaded, rewinds: str) -> Stakes:
    """Those of a match that has just been set up, from a scenario as it was `written`."""
    changes, scenario = match.loaded.sets, written.scenario
    stakes = Stakes(rewinds=rewinds)
    if why_not := why_no_medals_for(match.party) or _why_not_remembered(written, match.seats):
        return stakes.forfeited(why_not)
    return Stakes(
        edition=edition_of(written),
        no_medals=why_no_medals(written, match.seats, changes, own_dice=match.dice is None),
        hard=bool(harder := _harder(scenario)) and set(harder) <= set(changes),
        rewinds=rewinds,
    )


# What a game earned.


def _wounds(scenario: Scenario, world: AnyWorld) -> dict[Id, float]:
    """How far each of the first side is below his best."""
    side = next(iter(scenario.sides))
    return {s.id: s.health[1] - s.health[0] for s in scenario.presenter.scene(world).sheets if s.side == side}


def _was_unhurt(scenario: Scenario, game: Game) -> bool:
    """Health tells, since a hit that armour stops is a `Hurt` too. A wound counts even if it is healed."""
    known = _wounds(scenario, game.start)
    for number, entry in enumerate(game.journal):
        harms = [event for event in entry.events if isinstance(event, Hurt | Fell)]
        if harms or entry.world.result != game.world_after(number).result:
            before, after = _wounds(scenario, game.world_after(number)), _wounds(scenario, entry.world)
            known = before | known
            if any(isinstance(event, Fell) and event.figure in before for event in harms):
                return False
            if any(wound > min(known.get(who, 0), before.get(who, 0)) for who, wound in after.items()):
                return False
    return True


def result_of(match: Match) -> Result:
    """Of a finished match."""
    scenario, world, stakes = match.scenario, match.game.world, match.stakes
    jobs = list(zip(_jobs(scenario), world.stage_ends(), strict=False))
    won, turns = world.result == next(iter(scenario.sides)), jobs[-1][1].turn
    medals: list[str] = []
    if won and not stakes.no_medals:
        earned = {
            WON: True,
            SILENT: not any(stage.facts(end)["alarm"] for stage, end in jobs if _begins_quiet(stage)),
            UNHURT: _was_unhurt(scenario, match.game),
            SWIFT: turns <= par_of(scenario),
        }
        medals = [medal.id for medal in medals_of(scenario) if earned[medal.id]]
    return Result(
        scenario=match.loaded.name.encode(errors="replace").decode(),  # A file's name need not be valid text.
        edition=stakes.edition,
        verdict=scenario.presenter.verdict(world).title,
        won=won,
        turns=turns,
        medals=tuple(medals),
        rewinds=UNLIMITED if stakes.went_back else stakes.rewinds,
        hard=stakes.hard,
        seed=match.seed,
    )


def remember(match: Match) -> Record | None:
    """Put a finished match in the record, if it belongs there, and give the record. Twice is the same as once."""
    if match.game.world.over and match.stakes.edition:
        return add_to_record(result_of(match))
    return None
