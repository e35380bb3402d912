"""Job files and crew files: what is read, what is refused, and a crew kept from one job to the next."""

from pathlib import Path

import pytest

from skirmish.files.scenarios.loading import load_scenario
from tests.cli.running import document, invoke
from tests.heist.positions import Position, crook, npc, partition, robbery
from tests.heist.samples import CREW, JOB
from tests.positions import wall


@pytest.fixture(autouse=True)
def folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name, text in (("job.toml", JOB), ("crew.toml", CREW), ("plan.txt", "")):
        Path(name).write_text(text, encoding="utf-8")


def crew_in(name):
    pieces = load_scenario("job.toml", [f"crew={name}"]).scenario.start.pieces
    # A kept crew has its looks written out, so that they stay the same from job to job.
    return [(f._replace(look=""), f.appearance) for f in pieces.values() if f.side == "crew"]


def test_the_samples_are_sound():
    assert [(file["ok"], file["warnings"]) for file in document("check job.toml crew.toml")] == [(True, [])] * 2


def test_a_crew_carries_its_take_points_and_kit_to_the_next_job():
    Path("plan.txt").write_text("zoë take cash\nbig al move 1,1\nturn 2\nzoë move 1,3\n", encoding="utf-8")
    for source, money in (("crew.toml", 500), ("kept.toml", 9500)):
        facts = document(f"run job.toml --set crew={source} --orders plan.txt --keep kept.toml")["facts"]
        assert (facts["result"], facts["money"], facts["take"]) == ("crew", money, 9000)
    assert invoke("check kept.toml").exit_code == 0
    assert crew_in("kept.toml") == [
        (f._replace(character=f.character._replace(points=20, jobs=2)), look) for f, look in crew_in("crew.toml")
    ]


@pytest.mark.parametrize("name", ["Clerk", "Crew", "turn", "---", "Recruit", "李", "x" * 120, "O'Neil, Jr."])
def test_any_name_gets_an_id_of_its_own_that_can_be_kept(name):
    Path("crew.toml").write_text(CREW.replace("Zoë", name).replace("Big Al", name), encoding="utf-8")
    assert (
        invoke("run job.toml --set crew=crew.toml --set turn_limit=1 --orders plan.txt --keep kept.toml").exit_code == 0
    )
    ids = [figure.id for figure, _ in crew_in("kept.toml")]
    assert len({*ids, "clerk", "crew", "turn"}) == 5


def test_a_large_crew_starts_on_the_ready_crews_side_of_the_wall():
    members = [{"name": f"M{number}"} for number in range(7)]
    pieces = Position(crook(9), crew={"members": members}, spare=False, **partition("locked")).play().world.pieces
    assert len({f.at for f in pieces.values() if f.at[0] < 10}) == 7


def test_a_roles_profile_fills_in_what_a_figure_leaves_out():
    roles = {"guard": {"mind": 14, "weapons": ["P220"], "wears": ["Combat Boots"]}}
    game = Position(crook(), npc(9, role="guard"), npc(10, name="own", role="guard", mind=8), roles=roles).play()
    assert (game.facts["mark.reaction"], game.facts["own.reaction"], game.own.armor) == (19.5, 13.5, 2)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("S&W Model 29", "s&w  model-29"),
        ("Surgeon's Kit", "SURGEONS_KIT"),
        ("Daddy's", "Daddy’s"),
        ("Well-Worn Sneakers", "well worn sneaker"),
        ('"5.56" = 5', "5.56 = 5"),
        ('".45 ACP" = 18', "45-acp = 18.0"),
    ],
)
def test_names_are_read_however_they_are_typed(old, new):
    Path("typed.toml").write_text(CREW.replace(old, new), encoding="utf-8")
    assert crew_in("typed.toml") == crew_in("crew.toml")


@pytest.mark.parametrize(
    ("name", "old", "new", "told"),
    [
        ("job", "body = 12", "body = 21", "line 24: figures.ada.body: it must be at most 20"),
        ("job", "body = 12", "bdy = 12", 'Did you mean "body"'),
        ("job", '"Lockpicker"', '"Lokpicker"', 'Did you mean "Lockpicker"'),
        ("job", '"Lockpicker", "Wallflower"', '"Big Guy", "Small Fry"', "cannot be combined"),
        ("job", '"Jeans"', '"Sunglasses"', "two things are worn on the head"),
        ("job", '"Jeans"', '"Jeens"', 'Did you mean "Jeans"'),
        ("job", 'side = "crew"', "", "nobody is in the crew"),
        ("job", "body = 12", 'role = "guard"', "only for NPCs"),
        ("job", "[14.5, 6.5]", "[3.2, 3.9]", '"ada" is on that square already'),
        ("job", "[14.5, 6.5]", "[24.5, 6.5]", "off the table"),
        ("job", '"employee"', '"employe"', 'Did you mean "employee"'),
        ("job", 'keys = ["office-door"]', 'keys = ["ofice-door"]', 'Did you mean "office-door"'),
        ("job", 'office-door = "manual"', 'office-door = "padlock"', "manual, electronic or safe"),
        ("job", 'office-door = "manual"', 'gate = "manual"', 'there is no door "gate"'),
        ("job", '"plywood"', '"plywod"', 'Did you mean "plywood"'),
        ("job", '"tripwire"', '"trip wires"', 'Did you mean "tripwire"'),
        ("job", 'dark = ["office"]', 'dark = ["attic"]', 'there is no zone "attic"'),
        ("job", 'id = "wire"', 'id = "cash"', "used twice"),
        (
            "job",
            '[[traps]]\nid = "wire"',
            '[[terminals]]\nid = "a"\nat = [1, 1]\nvalue = 1\n[[traps]]\nid = "a-cash"',
            "taken",
        ),
        ("job", "value = 9000", "value = -1", "at least 0"),
        ("crew", '"Big Al"', '"  "', "line 19: members[2].name: give the member a name"),
        ("crew", 'name = "Big Al"', "", "the key name is missing"),
        ("crew", '["sense", "con"]', '["con", "con"]', "two different stats"),
        ("crew", '"Frag Grenade"', '"Glok 17"', 'Did you mean "Glock 17"'),
        ("crew", '"5.56"', '"5.57"', 'Did you mean "5.56"'),
        ("crew", "money = 500", "money = nan", "line 4: money"),
        ("crew", 'name = "Big Al"', 'name = "Al"\n[[members]]\n' * 99 + 'name = "Al"', "at most 100"),
        ("crew", 'name = "Big Al"', 'name = "Al"\narmor_lost = { "Combat Boots" = 1 }', "not in wears"),
    ],
)
def test_a_bad_file_is_told_by_its_place_and_cause(name, old, new, told):
    path = Path(f"{name}.toml")
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    for command in (f"check {path}", "run job.toml --set crew=crew.toml"):
        result = invoke(command)
        assert (result.exit_code, f"{path}, line" in result.stderr, told in result.stderr) == (1, True, True), (
            result.stderr
        )


def test_check_warns_of_goals_that_cannot_be_met():
    job = robbery()
    job["objectives"].append({"id": "rich", "kind": "take", "value": 1001})
    warnings = Position(crook(3), walls=[wall((4, 0), (4, 16))], **job).scenario.warnings()
    assert [problem.message for problem in warnings] == [
        'nobody on its side can walk to "gem" without a breach',
        "all the loot together is worth $1,000",
    ]


def test_a_saved_job_goes_on_as_it_would_have():
    whole = document("run job.toml --set crew=crew.toml --seed 3 --bot crew=random")
    invoke("run job.toml --set crew=crew.toml --seed 3 --bot crew=random --turns 2 --save game.json")
    assert document("run game.json")["facts"] == whole["facts"]
