"""Valid files, spoilt at random: each is either played or refused by name, and never gives a traceback."""

import os
import re
from random import Random

import pytest

from tests.cli.running import invoke
from tests.files.samples import MAP, ORDERS, SCENARIO, write

FULL_MAP = f"""{MAP}
[[windows]]
points = [[20, 8], [24, 8]]
[[decor]]
circle = [3, 3, 1]
facing = 45
[[zones]]
id = "pond"
polygon = [[7, 12], [9, 12], [8, 14]]
passable = false
label = [8, 13]
"""
FULL_SCENARIO = f"""{SCENARIO}
[ranks.goon]
cool = 3
grenades = {{ gas = 1 }}
[doors.back-door]
state = "open"
[deployment]
guards = false
zones = ["exit"]
[[figures]]
id = "rover"
rank = "henchman"
at = [14, 2]
guard = "mobile"
patrol = [[14, 2], [18, 2]]
[[cameras]]
id = "eye"
at = [23, 15]
facing = 300
[[vehicles]]
id = "car"
at = [20, 12]
[[terminals]]
id = "desk"
at = [9, 2]
do = {{ disable = ["eye"], lock = ["back-door"] }}
[[triggers]]
when = {{ event = "start", delay = 1 }}
do = {{ arrive = ["rover"], say = "Hello" }}
"""
VALUES = (
    "0", "-1", "0.001", "1", "12", "400", "1e308", "9" * 400, "nan", "-inf", "true", "1979-05-27", '""', '" "',
    '"vale"', '"exit"', '"film"', '"back-door"', '"boss"', '"escort"', '"turn"', '"\\u0000"', '"İ/é"', "[]", "[[]]",
    "[1]", "[0, 0]", "[24, 16]", "[12, 8]", '["vale"]', "[[1, 1], [1, 1]]", "{}", "[{}]", "{ id = 1 }", "[{ id = [] }]",
)  # fmt: skip
WORDS = (
    "vale", "gate-guard", "film", "car", "agents", "back-door", "turn", "pass", "move", "shoot", "throw", "gas", "drag",
    "charge", "approach", "pick", "open", "use", "board", "face", "search", "0", "2,8", "0,0", "-5,1e5", "12,8",
    ",", "²",
)  # fmt: skip
KEYS = (
    "format", "system", "map", "figures", "vale", "at", "doors", "back-door", "state", "rules", "ranks", "goon",
    "size", "id", "walls", "triggers", "points", "grenades", "",
)  # fmt: skip
ROUNDS = int(os.environ.get("MUTANTS", "40"))


def spoilt(text, random, values, token):
    lines = text.split("\n")
    at, other = (random.choice([n for n, line in enumerate(lines) if line]) for _ in "ab")
    match random.randrange(8):
        case 0:
            del lines[at]
        case 1:
            lines.insert(at, lines[other])
        case 2:
            lines[at] = lines[at][: random.randrange(len(lines[at]))]
        case 3:
            lines[at] = f"{lines[at].partition(' ')[0]} {'= ' * ('=' in text)}{random.choice(values)}"
        case _:
            found = random.choice(list(re.finditer(token, text)))
            # Most often a value of the same type, which gets past the first checks and on to the later ones.
            alike = [value for value in values if re.sub(r"\d", "0", value[0]) == re.sub(r"\d", "0", found[0][0])]
            values = alike if alike and random.random() < 0.8 else values
            return text[: found.start()] + random.choice(values) + text[found.end() :]
    return "\n".join(lines)


def check(line, *culprits):
    result = invoke(line)
    assert result.exit_code in (0, 1), result.output
    errors = [told for told in result.stderr.split("\n") if told.startswith("error: ")]
    assert bool(errors) == bool(result.exit_code)
    assert all(told.removeprefix("error: ").startswith(culprits) for told in errors), result.stderr
    return result.exit_code == 0


@pytest.fixture(autouse=True)
def full_files(folder):
    write(folder / "job.toml", FULL_SCENARIO)
    write(folder / "yard.toml", FULL_MAP)
    assert invoke("check job").exit_code == 0


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(("name", "text"), [("job.toml", FULL_SCENARIO), ("yard.toml", FULL_MAP)], ids=["job", "yard"])
def test_a_spoilt_scenario_or_map(folder, name, text, seed):
    random, passed = Random(seed), 0
    for _ in range(ROUNDS):
        write(folder / name, spoilt(text, random, VALUES, r'"[^"]*"|\[[\d., ]+\]|[\d.]+|false'))
        if check("check job.toml", "job.toml", "yard.toml"):
            passed += check("run job.toml --orders plan.txt --turns 2 --seed 1 --save game.json", "plan.txt")
    assert 0 < passed < ROUNDS


@pytest.mark.parametrize("seed", range(3))
def test_spoilt_orders(folder, seed):
    random, passed = Random(seed), 0
    for _ in range(ROUNDS):
        write(folder / "plan.txt", spoilt(ORDERS, random, WORDS, r"\S+"))
        passed += check("run job.toml --orders plan.txt --turns 2 --seed 1", "plan.txt")
    assert 0 < passed < ROUNDS


@pytest.mark.parametrize("seed", range(3))
def test_changes_made_at_random(seed):
    random = Random(seed)
    for _ in range(ROUNDS):
        changes = [f"{'.'.join(random.choices(KEYS, k=random.randint(1, 3)))}={random.choice(VALUES)}" for _ in "ab"]
        flags = " ".join(f"--set '{change}'" for change in changes[: random.randint(1, 2)])
        check(f"run job.toml --turns 0 {flags}", "--set", "job.toml", "yard.toml")


def test_a_save_with_a_byte_changed_or_cut_short(folder):
    assert check("run job.toml --orders plan.txt --turns 1 --seed 1 --save game.json")
    random, data = Random(0), (folder / "game.json").read_bytes()
    for _ in range(ROUNDS):
        at = random.randrange(len(data))
        rest = random.choice([b"", bytes([data[at] ^ 1 << random.randrange(8)]) + data[at + 1 :]])
        (folder / "game.json").write_bytes(data[:at] + rest)
        assert not check("check game.json", "game.json")
