"""Aiming, measuring and confirming, on a mission whose true chances are known."""

import tomllib
from itertools import islice

import pytest

from skirmish.ai.expert.expert import StageExpert
from skirmish.ai.expert.ways import IMPROVISED
from skirmish.files.errors import BadInput
from skirmish.generator import measuring, searches
from skirmish.generator.aiming import Aim, risk_for
from skirmish.generator.commissions import NOTCHES, Commission
from skirmish.generator.difficulties import BANDS, claim_in
from skirmish.generator.generating import Generation
from skirmish.lab import findings, work
from skirmish.lab.batch import Share
from skirmish.lab.workers import Workers
from tests.generator.stand_ins import draft_with, one_lock

FAIR = Commission("spy-skirmish", 1)


def made(commission, jobs=1, notes=None):
    generation = Generation(commission, notes)
    for _ in generation.work(jobs):
        pass
    return generation.result


@pytest.mark.parametrize("difficulty", ["fair", "hard"])
def test_a_mission_is_adjusted_into_its_band_and_its_briefing_says_so(difficulty, monkeypatch):
    draft_with(monkeypatch, few_games=False)
    result, band = made(FAIR._replace(difficulty=difficulty)), BANDS[difficulty]
    claim, truth = result.ticket.claim, 1 - 0.5 ** (result.data["turn_limit"] - 2)
    assert band.low <= claim.expert <= band.high
    assert abs(claim.expert - truth) < 0.1
    briefing = tomllib.loads(result.text())["briefing"]
    assert claim_in(briefing) == f"{difficulty.capitalize()}: the expert won {claim.expert:.0%}"
    assert f"of {band.games} games" in briefing


def test_the_mission_is_the_same_whichever_search_is_quicker(monkeypatch):
    class Dawdling(Workers):
        def play(self, batches):
            yield from [True] * self.delay
            yield from super().play(batches)

    def workers_with(*delays):
        waiting = iter(delays)

        def workers(size, **manners):
            (hands := Dawdling(1)).delay = next(waiting)
            return hands

        monkeypatch.setattr(searches, "Workers", workers)
        return made(FAIR, jobs=2)

    draft_with(monkeypatch)
    assert made(FAIR) == workers_with(300, 0) == workers_with(0, 300)


def test_work_that_is_stopped_goes_on_from_its_notes(monkeypatch):
    draft_with(monkeypatch)
    first = Generation(FAIR)
    for _ in (steps := first.work(1)):
        if "careful play" in first.progress.words:
            steps.close()
    assert first.result is None
    seats, play = set(), work.played
    monkeypatch.setattr(work, "played", lambda loaded, *how: seats.add(how[0]["agents"]) or play(loaded, *how))
    assert made(FAIR, notes=first.notes).ticket.claim.difficulty == "fair"
    assert seats == {"careful"}


def test_a_mission_with_a_cheap_trick_is_thrown_away(monkeypatch):
    tricky = []

    def tricks(scenario, ways):
        tricky[:] = tricky or [scenario.file.name]
        return ["a trick"] * (scenario.file.name in tricky)

    draft_with(monkeypatch)
    monkeypatch.setattr(findings, "tricks", tricks)
    generation = Generation(FAIR)
    list(generation.work(1))
    assert generation.result.title not in tricky
    assert "but it has a cheap trick" in generation.progress.found[0]


def test_where_none_can_be_made_hard_the_nearest_is_told(monkeypatch):
    draft_with(monkeypatch, lambda system, seed, **how: one_lock(system, seed, pressure=0))
    monkeypatch.setattr(measuring, "MOST_PLANS", 1)
    with pytest.raises(BadInput, match=r"No hard mission was found.* of 2 tried was Lock \d+: won .* too easy"):
        made(FAIR._replace(difficulty="hard"))


def test_the_aim_closes_in_and_gives_up_at_a_cliff_or_the_end_of_the_dial():
    def tried(wins_at):
        aim = Aim(BANDS["fair"], 20)
        while aim.notch is not None:
            yield aim.notch
            aim.missed(wins_at(aim.notch), 20)

    at_a_cliff = list(islice(tried(lambda notch: 20 * (notch < 27)), 12))
    assert {26, 27} <= set(at_a_cliff) and len(set(at_a_cliff)) == len(at_a_cliff) < 9
    assert list(tried(lambda notch: 20))[-1] == NOTCHES
    assert list(tried(lambda notch: 0))[-1] == 0


def test_one_that_is_too_easy_is_given_a_risk_and_not_planned_again(monkeypatch):
    def wired(system, seed, *, risk, **others):
        mission = one_lock(system, seed, pressure=0)
        wire = {"when": {"event": "unlock", "target": "vault", "chance": risk}, "do": {"alarm": True}}
        objectives = [*mission.data["objectives"], {"id": "unseen", "kind": "quiet"}]
        return mission._replace(data=mission.data | {"objectives": objectives, "triggers": [wire] if risk else []})

    plans = []
    draft_with(monkeypatch, wired, few_games=False)
    monkeypatch.setattr(StageExpert, "find_ways", lambda self, budget=0: plans.append(self) or (IMPROVISED,))
    ticket = made(FAIR._replace(difficulty="hard")).ticket
    assert ticket.risk and BANDS["hard"].miss(ticket.claim.expert) == 0
    assert len(plans) == 1


def test_the_aim_creeps_up_until_it_has_once_been_too_hard():
    aim = Aim(BANDS["fair"], 20)
    aim.creep()
    assert aim.notch == 23 and aim.may_creep
    aim.missed(0, 16)
    assert aim.notch < 20 and not aim.may_creep


def test_the_risk_is_aimed_by_what_the_wire_has_cost_so_far():
    fair = BANDS["fair"]
    assert risk_for(fair, 1.0, {}) == 40
    assert risk_for(fair, 1.0, {40: Share(120, 200)}) == 30
    assert risk_for(fair, 1.0, {40: Share(195, 200)}) is None
