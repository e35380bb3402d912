import json

import pytest
from click.testing import CliRunner

from skirmish.campaign.file import CampaignFile
from skirmish.campaign.showing import epilogue, overview
from skirmish.campaign.sorties import loaded_for
from skirmish.campaign.written import begin_written, written_campaigns
from skirmish.cli import skirmish
from skirmish.cli.campaign_command import command
from tests.campaign.staging import ended

JOB = """
format = 1
system = "spy-skirmish"
map = { size = [12, 8], zones = [{ id = "out", rect = [8, 0, 4, 8] }] }
abilities = { steady-hands = { locks = 1 } }
figures = [{ id = "ada", rank = "Agent", at = [2, 2], abilities = ["Steady-Hands"], gadgets = ["Watch laser"] }]
objectives = [{ id = "away", kind = "escape", target = "out" }]
"""
STORY = """
format = 1
system = "spy-skirmish"

[[chapters]]
id = "one"
scenario = "job.toml"
pay = 100
won = { to = ["two", "three"], say = "On we go." }
silent = "glory"
lost = "two"

[[chapters]]
id = "two"
scenario = "job"
won = "glory"
lost = "ruin"

[[chapters]]
id = "three"
scenario = "job"
set = "turn_limit=3"
won = "glory"
lost = "three"

[[endings]]
id = "glory"
won = true
text = "Well done."

[[endings]]
id = "ruin"
won = false
text = "Oh dear."
"""


@pytest.fixture
def story(tmp_path):
    (tmp_path / "job.toml").write_text(JOB)
    (path := tmp_path / "story.toml").write_text(STORY)
    return path


def test_results_choose_the_branch_and_the_designers_files_may_go(story):
    kept = CampaignFile.create(begin_written(story, 1))
    story.with_name("job.toml").unlink()
    campaign = CampaignFile.open(kept.path).campaign
    assert epilogue(ended(campaign)).paragraphs[0] == "Well done."
    loud = ended(campaign, loud=True)
    assert ([card.id for card in overview(loud).offers], loud.money - campaign.money) == (["two", "three"], 100)
    assert "On we go." in [news.text for news in loud.reports[0].news]
    assert loaded_for(loud, "three").scenario.file.turn_limit == 3
    assert ended(ended(campaign, won=False), won=False).result == "lost"


def test_a_stand_in_takes_the_part_of_the_dead_and_is_lent_its_gadgets(story):
    campaign = ended(begin_written(story, 1), won=False, pieces={"Ada": {"status": "dead"}})
    scenario, (stand_in,) = loaded_for(campaign, "two").scenario, campaign.team
    assert (scenario.start.pieces["ada"].name, scenario.start.ledger.gadgets) == (stand_in.name, (("ada", "laser"),))
    assert scenario.file.briefing.endswith(f"{stand_in.name} goes in place of Ada.")


@pytest.mark.parametrize(
    ("old", "new", "status", "words"),
    [
        ("", "", 0, "ok"),
        ('lost = "ruin"', "", 1, "line 13: chapters.two.lost: this is a dead end"),
        ('won = "glory"\nlost = "three"', 'won = "three"\nlost = "three"', 1, "no ending can be reached from it"),
        ('"job.toml"', '"jab.toml"', 1, 'line 7: chapters.one.scenario: There is no file "jab.toml"'),
        ('lost = "two"', 'lost = "twoo"', 1, 'Did you mean "two"?'),
        ('["two", "three"]', '["two", "ruin"]', 1, "an ending cannot be one of a choice"),
        ('["two", "three"]', '"two"', 0, "chapters.three.id: nothing leads here"),
        ("turn_limit=3", "turn_limit=0", 1, "job.toml has faults, as it is set here"),
        ('"spy-skirmish"', '"spy-skirmish"\nteam = "mine"', 1, "the team is the scenarios’ own people"),
    ],
)
def test_check_names_the_place_and_the_cause(story, old, new, status, words):
    story.write_text(STORY.replace(old, new))
    done = CliRunner().invoke(skirmish, ["check", str(story)], catch_exceptions=False)
    assert (done.exit_code, words in done.output) == (status, True), done.output


def test_every_chapter_of_the_shipped_campaign_can_be_set_out_on():
    ((path, *_),) = written_campaigns()
    campaign = begin_written(path, 1)
    for won in (True, False, True, True, False, True):
        campaign = ended(campaign, won=won, loud=True)
    assert {report.title for report in campaign.reports} == {
        each["name"] for each in campaign.written["chapters"].values()
    }
    assert campaign.result == "won"


def run(*words):
    return CliRunner().invoke(command, [*map(str, words)])


def test_bots_play_one_out_and_its_file_is_sound(story):
    done = run(story, "--auto", "--json", "--seed", 3, "--save", kept := story.with_name("run.campaign"))
    told = json.loads(done.output)
    assert (told["result"], [(each["result"], each["grade"]) for each in told["missions"]]) == (
        "won",
        [("agents", "silent")],
    )
    assert CliRunner().invoke(skirmish, ["check", str(kept)]).exit_code == 0
    assert "Well done." in run(kept, "--auto").output
    assert "already" in str(run(story, "--auto", "--save", kept).exception)


def test_bots_leave_a_players_own_campaign_alone_and_a_damaged_one_can_be_recovered(story):
    kept = CampaignFile.create(begin_written(story, 1))
    kept.keep(kept.campaign._replace(money=1))
    before = kept.path.read_bytes()
    assert (run(kept.path, "--auto").exit_code, kept.path.read_bytes()) == (0, before)
    kept.path.write_bytes(before[:200])
    assert "add --recover" in str(run(kept.path, "--auto").exception)
    assert run(kept.path, "--auto", "--recover").exit_code == 0
