import pytest

from skirmish.campaign.changes import change_member, change_sheet
from skirmish.campaign.choices import errands_of, run_errand
from skirmish.campaign.sorties import loaded_for
from skirmish.campaign.state import FINALE
from skirmish.engine.values import Refused
from tests.campaign.staging import begun, ended, offering


def table(campaign):
    return loaded_for(campaign, campaign.chosen).scenario


def piece(campaign, who):
    return next(each for each in table(campaign).start.pieces.values() if each.name == campaign.member(who).name)


def on_shelf(campaign, shelf):
    return next(errand for errand in errands_of(campaign) if errand.shelf == shelf)


def test_an_advance_is_earned_spent_once_and_seen_on_the_table():
    campaign, who = begun(), begun().party[0]
    assert not [errand for errand in errands_of(campaign) if errand.counter == "advances"]
    campaign = run_errand(change_member(campaign, who, merit=5), f"advance {who} softly softly")
    assert piece(campaign, who).abilities == ("crackshot", "softly softly")
    assert campaign.member(who).merit == 1
    with pytest.raises(Refused):
        run_errand(campaign, f"advance {who} cool")


def test_wares_cost_money_and_go_to_whoever_is_named():
    campaign, who = begun()._replace(money=20_000), begun().party[1]
    gear, gadget = on_shelf(campaign, "Gear"), on_shelf(campaign, "Gadgets")
    for errand in (gear, gadget):
        campaign = run_errand(campaign, errand.id, {"for": (campaign.member(who).name,)})
    assert campaign.money == 20_000 - gear.cost - gadget.cost
    assert [own.name.lower() for own in piece(campaign, who).own_abilities] == [gear.title.lower()]
    assert table(campaign).start.ledger.gadgets == ((piece(campaign, who).id, gadget.id.removeprefix("buy ")),)
    with pytest.raises(Refused, match="no more this week"):
        run_errand(campaign, gadget.id)
    with pytest.raises(Refused, match="short"):
        run_errand(begun()._replace(money=0), gadget.id)


@pytest.mark.usefixtures("undrafted")
def test_only_what_was_not_used_comes_home():
    who = begun().party[0]
    campaign = change_sheet(begun(), who, gadgets=["dart", "laser"], grenades={"gas": 2})
    own = piece(campaign, who)
    sheet = (
        ended(campaign, pieces={own.name: {"grenades": ("gas", "frag")}}, gadgets=((own.id, "laser"),))
        .member(who)
        .sheet
    )
    assert (sheet["gadgets"], sheet["grenades"]) == (["laser"], {"gas": 1})


def test_a_bribe_takes_one_guard_off_the_table():
    campaign = offering(with_lieutenants(begun()), FINALE)
    bribed = run_errand(campaign, f"bribe {campaign.chosen}")
    assert len(table(bribed).start.pieces) == len(table(campaign).start.pieces) - 1


def with_lieutenants(campaign, *traits):
    lieutenants = (
        each._replace(trait=trait) for each, trait in zip(campaign.villain.lieutenants, traits, strict=False)
    )
    return campaign._replace(villain=campaign.villain._replace(lieutenants=tuple(lieutenants)))


def test_lieutenants_at_large_harden_every_target():
    campaign = offering(begun(), "setback")
    slack, hard = table(with_lieutenants(campaign)), table(with_lieutenants(campaign, "drill", "lamps", "ears"))
    assert hard.file.rules.guard_sight == slack.file.rules.guard_sight + 1
    assert hard.file.turn_limit == slack.file.turn_limit - 2
    assert {
        each.cool - slack.start.pieces[who].cool for who, each in hard.start.pieces.items() if each.rank == "goon"
    } == {1}


def test_the_lair_is_shaped_by_what_was_done():
    campaign = offering(begun(), FINALE)
    grim = table(campaign._replace(steps=3, heat=4)).start.pieces.values()
    (boss,) = (each for each in grim if each.rank == "boss")
    assert (boss.name, boss.cool) == (campaign.villain.person.name, 6)
    assert boss.abilities == ("monologue", "human shield", "paranoid")
    guarding = {each.name for each in grim if each.rank == "lieutenant"}
    assert guarding == {each.person.name for each in campaign.villain.lieutenants}
    eased = table(with_lieutenants(campaign)._replace(stock={"plans": 1, "insider": 1}))
    pieces, locked = eased.start.pieces.values(), {d.id for d in eased.board.plan.doors if d.state == "locked"}
    assert not [each for each in pieces if each.rank == "lieutenant"]
    assert "reinforcements" in [each.id for each in table(campaign).file.triggers]
    assert "reinforcements" not in [each.id for each in eased.file.triggers]
    assert not eased.file.cameras
    assert all(set(each.keys) == locked for each in pieces if each.side == "agents")
