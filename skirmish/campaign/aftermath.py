"""What comes of a mission."""

from typing import Any

from skirmish.campaign.book import Outcome
from skirmish.campaign.books import book_of
from skirmish.campaign.changes import (
    add_heat,
    announce,
    can_advance,
    line,
    turn_clock,
    with_lieutenant,
    with_member,
)
from skirmish.campaign.chapters import branch_of, followed
from skirmish.campaign.effects import bring_about, free, take
from skirmish.campaign.parties import is_last_chance
from skirmish.campaign.state import FINALE, Campaign, Report
from skirmish.campaign.weeks import forfeit, next_week
from skirmish.engine.values import Id, counted
from skirmish.engine.world import NONE, TIMEOUT, AnyWorld
from skirmish.generator.missions.casting import facts_of
from skirmish.rules.mission.state import DOWN
from skirmish.rules.stages import Operation, is_getaway
from skirmish.rules.system import Scenario

LOUD, SILENT = 2, -1
"""What a mission adds to the heat."""
FLIGHT = 3
"""The hours that the villain gains by winning a finale that is not the last."""


def outcome_of(campaign: Campaign, scenario: Scenario, last: AnyWorld) -> Outcome:
    """Of the mission under way, from its last world."""
    assert campaign.sortie
    side, world = next(iter(scenario.sides)), last
    if isinstance(scenario, Operation) and is_getaway(scenario, last.stage):
        world = scenario.joins[last.stage - 1].settled(last)
    by_name, loud, stage_end = dict[str, Any](), False, world
    while stage_end:  # Whoever fell in an earlier stage may be missing from a later.
        by_name = {piece.name: piece for piece in stage_end.pieces.values() if piece.side == side} | by_name
        loud, stage_end = loud or bool(stage_end.ledger.alarm), stage_end.prior
    party = campaign.sortie.party
    pieces = {who: by_name[campaign.member(who).name] for who in party}
    offer, won = campaign.offer(campaign.sortie.offer), last.result == side
    return Outcome(
        offer, party, scenario, last, scenario.at(world), world, won, loud, pieces, scenario.kept(last) or {}
    )


def finish(campaign: Campaign, scenario: Scenario, last: AnyWorld) -> Campaign:
    """The campaign after the mission under way, and the week in which it was. One that is not over is called off."""
    called_off = last.result == NONE
    if called_off:
        last = last._replace(agenda=(), result=TIMEOUT, grade=TIMEOUT)
    outcome, told = outcome_of(campaign, scenario, last), len(campaign.news)
    offer, verdict = outcome.offer, scenario.presenter.verdict(last)
    report = Report(
        week=campaign.week,
        kind=offer.kind,
        title=offer.title,
        place=offer.place,
        party=outcome.party,
        won=outcome.won,
        result=last.result,
        grade=str(scenario.facts(last)["grade"]),
        verdict="Called off" if called_off else verdict.title,
        rows=tuple((row.label, row.value, row.strong) for row in verdict.rows),
    )
    after = _applied(announce(campaign, "called_off") if called_off else campaign, outcome)
    return after._replace(reports=(*after.reports, report._replace(news=after.news[told:])))


def _applied(campaign: Campaign, outcome: Outcome) -> Campaign:
    offer, decisive = outcome.offer, is_last_chance(campaign)
    campaign = campaign._replace(sortie=None, offers=tuple(each for each in campaign.offers if each.id != offer.id))
    if not campaign.written:
        campaign = announce(campaign, *(("won", "ours") if outcome.won else ("lost", "theirs")), place=offer.place)
    held = [member.id for member in campaign.members if member.status == "captured"]
    for who in outcome.party:
        campaign = _returned(campaign, who, outcome)
    campaign = _lieutenants(campaign, outcome)
    campaign = bring_about(campaign, offer.prize, offer.about) if outcome.won else forfeit(campaign, offer)
    campaign = book_of(campaign.system).settle(campaign, outcome)
    if outcome.won and (campaign.written or offer.kind == FINALE):
        for who in held:
            campaign = free(campaign, who)
    if campaign.written:
        branch = branch_of(campaign, offer.id, won=outcome.won, loud=outcome.loud)
        campaign = followed(campaign, branch)
        return campaign if campaign.result else next_week(campaign, outcome.party, branch.to)
    if offer.kind == FINALE and (outcome.won or decisive):
        return campaign._replace(result="won" if outcome.won else "lost", offers=(), chosen="", party=())
    if offer.kind == FINALE:
        villain = campaign.villain._replace(escapes=campaign.villain.escapes + 1)
        campaign = announce(turn_clock(campaign._replace(villain=villain), FLIGHT), "villain_flees", "theirs")
    if outcome.loud:
        campaign = announce(add_heat(campaign, LOUD), "loud", "theirs", place=offer.place)
    elif campaign.heat:
        campaign = announce(add_heat(campaign, SILENT), "quiet", "ours")
    return next_week(campaign, outcome.party)


def _returned(campaign: Campaign, who: Id, outcome: Outcome) -> Campaign:
    book, before, place = book_of(campaign.system), campaign.member(who), outcome.offer.place
    member = book.returned(campaign, before, outcome)
    earned = {"went": True, "won": outcome.won, "silent": outcome.won and not outcome.loud, "bonus": outcome.bonus}
    merit = member.merit + sum(amount for deed, amount in book.terms.merit.items() if earned[deed])
    member = member._replace(merit=merit, missions=member.missions + 1, wins=member.wins + outcome.won)
    if member.status != "free":
        member = member._replace(fate=member.fate or line(campaign, f"fate_{member.status}", place=place))
        return announce(with_member(campaign, member), member.status, "theirs", name=member.name, place=place)
    campaign = with_member(campaign, member)
    if outcome.won and outcome.offer.kind == FINALE:
        return campaign
    if member.wounds > before.wounds:
        campaign = announce(campaign, "hurt", "attention", name=member.name, weeks=counted(member.wounds, "week"))
    if can_advance(campaign, member) and not can_advance(campaign, before):
        campaign = announce(campaign, "advance", "ours", name=member.name)
    return campaign


def _lieutenants(campaign: Campaign, outcome: Outcome) -> Campaign:
    """Any who were on the table are dead, taken or away. So is the one whom a lost mission was after."""
    pieces = {piece.name: piece for piece in outcome.world.pieces.values()}
    for lieutenant in campaign.villain.lieutenants:
        piece = pieces.get(lieutenant.person.name)
        sought = outcome.offer.about == lieutenant.id and outcome.offer.prize.does == "take"
        if piece and (piece.status == "dead" or (outcome.won and piece.status in DOWN)):
            campaign = take(campaign, lieutenant.id, dead=piece.status == "dead")
        elif sought and not outcome.won and lieutenant.at_large:
            campaign = with_lieutenant(campaign, lieutenant._replace(escapes=lieutenant.escapes + 1))
            campaign = announce(campaign, "lieutenant_escapes", "theirs", **facts_of(lieutenant.person, "target"))
    return campaign
