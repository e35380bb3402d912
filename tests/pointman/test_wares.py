"""Whatever the builder sells changes a roll, or opens an order, in a shipped mission."""

import pytest

from skirmish.engine.world import Table
from skirmish.files.errors import BadInput
from skirmish.rules.mission.darkness import has_darkness
from skirmish.systems.pointman import book
from skirmish.systems.pointman.mission.hazards import FALL
from skirmish.systems.pointman.mission.verbs.tasks import task_check
from skirmish.systems.pointman.team import agent_form
from tests.games import scenarios_of, shipped
from tests.pointman.missions import agent, enemy, fight

MISSIONS = [shipped(name).scenario for name in scenarios_of("pointman")]


def best_bonuses(scenario, **dossier):
    """Those of a plain agent at each task."""
    table, plain = Table(scenario.setting, scenario.start), scenario.start.pieces[scenario.setting.campaign.team[0]]
    plain = plain._replace(dossier=type(plain.dossier)(3, 3, 3, **dossier))
    tasks = (thing for thing in table.ledger.things if thing.kind == "terminal")
    return [check.bonus for thing in tasks if (check := task_check(table, plain, thing))]


@pytest.mark.parametrize("skill", [name for name, skill in book.SKILLS.items() if not skill.use])
def test_each_skill_for_tasks_helps_with_one(skill):
    assert any(best_bonuses(each, skills=(skill,)) > best_bonuses(each) for each in MISSIONS)


def has_a_use(gear, scenario):
    tasks, falls = scenario.setting.tasks.values(), any(each.kind == FALL for each in scenario.setting.hazards)
    uses = dict.fromkeys((book.CLIMBING_GEAR, book.GRAPNEL_BELT, book.JETPACK), falls) | {
        book.SAFE_CRACKER: best_bonuses(scenario, gear=(gear,)) > best_bonuses(scenario),
        book.GOGGLES: has_darkness(Table(scenario.setting, scenario.start)),
        book.ADVANCED_COMPUTER: any(task.rating for task in tasks),
        book.DISGUISE_KIT: scenario.setting.campaign.genre.exposure,
    }
    return uses.get(gear) or any(task.needs == gear for task in tasks)


def test_all_gear_on_sale_can_be_afforded_somewhere_that_has_a_use_for_it():
    sold, useful = set(), set()
    for scenario in MISSIONS:
        campaign = scenario.setting.campaign
        form = agent_form(scenario.start.pieces[campaign.team[0]], campaign.money, campaign.needed)
        here = [name for field in form.fields if field.key == "gear" for name, _ in field.choices]
        sold.update(here)
        useful.update(name for name in here if book.GEAR[name].cost <= campaign.money and has_a_use(name, scenario))
    assert sold == useful
    assert "camera glasses" in sold and "poison ring" not in sold


def test_other_skills_are_besides_a_tasks_own():
    with pytest.raises(BadInput, match="besides its skill"):
        fight(agent(), enemy(), terminals=[{"id": "pc", "at": [1, 1], "other_skills": ["cypher"]}])
