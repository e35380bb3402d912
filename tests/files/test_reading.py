import re
import unicodedata

import pytest

from skirmish.files.errors import BadInput
from skirmish.files.opening import open_any
from skirmish.files.scenarios.listings import listings
from skirmish.files.scenarios.loading import load_scenario
from tests.files.samples import MAP, SCENARIO, load_map, png, write


def essence(name):
    scenario = load_scenario(name).scenario
    return scenario.board.plan, scenario.facts(scenario.start), scenario.start.pieces, scenario.file.name


def refusal(name):
    with pytest.raises(BadInput) as caught:
        open_any(name)
    return str(caught.value)


FORMS = {
    "UTF-8 with a BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16, big end first": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "capital keys": lambda text: re.sub(r"(?m)^\[*\w+", lambda key: key[0].upper(), text).encode(),
    "hyphens in keys": lambda text: text.replace("_", "-").encode(),
    "capital names": lambda text: re.sub(r'"[a-z][^"]*"', lambda name: name[0].upper(), text).encode(),
    "stray spaces": lambda text: re.sub(r'"([^"]*)"', r'" \1 "', text).replace("\n", " \n\t").encode(),
    "decimals": lambda text: re.sub(r"(?<![\d.])\d+(?![\d.])", r"\g<0>.0", text).encode(),
    "full-width letters": lambda text: text.replace('"vale"', '"\uff56\uff41\uff4c\uff45"').encode(),
    "spaces in ids": lambda text: text.replace("gate-guard", "gate guard").replace("y s", "y_s").encode(),
}


@pytest.mark.parametrize("form", FORMS)
def test_files_saved_in_other_ways_are_read_alike(folder, form):
    expected = essence("job")
    (folder / "job.toml").write_bytes(FORMS[form](SCENARIO))
    (folder / "yard.toml").write_bytes(FORMS[form](MAP))
    assert essence("job") == expected


@pytest.mark.parametrize(
    "spelt",
    [
        '"cafés/tower.toml"',
        r'"cafés\tower.toml"',
        r'"cafés\\tower.toml"',
        r"'cafés\tower.toml'",
        r'"cafés\tower"',
        r'"caf\u00e9s/tower.toml"',
        '"CAFÉS/Tower"',
        unicodedata.normalize("NFD", '"cafés/tower.toml"'),
    ],
)
def test_a_path_may_be_written_as_on_any_system(folder, spelt):
    write(folder / "cafés" / "tower.toml", MAP.replace("The Café Yard", "Tower"))
    write(folder / "job.toml", SCENARIO.replace('"yard.toml"', spelt))
    assert load_scenario("job").scenario.board.plan.name == "Tower"


def test_a_map_may_be_held_in_the_scenario(folder):
    expected = essence("job")
    held = MAP.replace("[[", "[[map.").replace("= [[map.", "= [[").replace("format = 1\n", "")
    write(folder / "job.toml", SCENARIO.replace('map = "yard.toml"\n', "") + "\n[map]\n" + held)
    assert essence("job") == expected


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("job", "guard_sight", "gaurd_sight", 'line 8: rules.gaurd_sight: unknown key. Did you mean "guard_sight"?'),
        ("job", '"goon"', '"gon"', 'line 19: figures.gate-guard.rank: there is no rank "gon". Did you mean "goon"?'),
        ("job", "format = 1", "format = 2", "line 1: format: this is format 2, and this Skirmish reads format 1"),
        ("job", "format = 1", 'format = "1"', "line 1: format: it is a number, without quotes"),
        ("job", "format = 1", "", "the key format is missing"),
        ("job", "[2, 8]", "[nan, 8]", "line 13: figures.vale.at[1]: expected an ordinary number"),
        ("job", "[2, 8]", "[12, 3]", "in a wall. The nearest free spot is"),
        ("job", "[2, 8]", "[30, 3]", "30,3 is off the table"),
        ("job", "turn_limit = 6", "turn_limit = 1001", "at most 1000"),
        ("job", "turn_limit = 6", "turn_limit = 6.5", "expected a whole number"),
        ("job", "turn_limit = 6", "alarm = True", "Write true or false, in lower case."),
        ("job", "turn_limit = 6", "turn_limit = 6\nTurn-Limit = 7", "given twice"),
        ("job", "turn_limit =", "turn_limit\xa0=", "an invisible character here, U+00A0"),
        ("job", "format = 1", "```toml\nformat = 1", "Delete the lines of backticks"),
        ("job", '"vale"', "“vale”", "Use straight quotes"),
        ("job", '"gate-guard"', '"Vale"', 'the id "vale" is used twice'),
        ("job", "yard.toml", "yrad.toml", 'line 4: map: There is no file "yrad.toml"'),
        ("job", "yard.toml", "yrad.toml", 'Did you mean "yard.toml"?'),
        ("job", '"yard.toml"', '"villa-volkov"', "no map of that name"),
        ("job", "[rules]", '[[doors]]\nid = "x"\n[rules]', "line 7: doors: these belong in the map"),
        ("job", "[rules]", '[doors.bak-door]\nstate = "open"\n[rules]', 'Did you mean "back-door"?'),
        ("job", "[rules]", '[doors.back-door]\nstate = "ajar"\n[rules]', "line 8: doors.back_door.state: there is no"),
        ("yard", "[24, 16]", "[401, 16]", "line 3: size[1]: it must be at most 400"),
        ("yard", "[24, 16]", "[24, inf]", "expected an ordinary number"),
        ("yard", "[12, 7], [12, 9]", "[12, 7], [12, 7]", "its two ends are the same point"),
        ("yard", "rect = [6, 2, 1.5, 3]", "", "give exactly one of rect, circle and polygon"),
        ("yard", "rect = [6, 2, 1.5, 3]", "polygon = [[0, 0], [2, 2], [2, 0], [0, 2]]", "crosses itself"),
        ("yard", "[[walls]]", '[[walls]]\nid = "w"', 'the id "w" is used twice'),
        ("yard", "size", 'image = "none.png"\nsize', "line 3: image: none.png: it cannot be read"),
        ("yard", "size", 'image = "job.toml"\nsize', "not a PNG, JPEG or WEBP"),
    ],
)
def test_a_fault_is_told_with_its_file_place_and_cause(folder, file, old, new, message):
    write(folder / f"{file}.toml", {"job": SCENARIO, "yard": MAP}[file].replace(old, new))
    told = refusal("job")
    assert told.startswith(f"{file}.toml")
    assert message in told


@pytest.mark.parametrize("map_name", ["yard.toml", "lost.toml"])
def test_every_fault_is_told_at_once(folder, map_name):
    write(
        folder / "job.toml", SCENARIO.replace("goon", "gon").replace("facing", "fcing").replace("yard.toml", map_name)
    )
    write(folder / "yard.toml", MAP.replace("hard", "hrad"))
    assert len(refusal("job").split("\n")) == 3


def test_a_scenario_is_not_a_map(folder):
    write(folder / "yard.toml", SCENARIO)
    assert "yard.toml is a scenario, not a map" in refusal("job")


def test_a_message_never_acts_on_the_terminal(folder):
    write(folder / "job.toml", SCENARIO.replace('"goon"', '"\\u001b[2J' + "x" * 5000 + '"'))
    told = refusal("job")
    assert told.isprintable()
    assert len(told) < 1100


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("#" * 10_000_001, "the limit is 10 MB"),
        (MAP + "[[walls]]\npoints = [" + "[1, 1]," * 50_000 + "]", "the limit is 50,000"),
        (SCENARIO + '[[figures]]\nid = "x"\nrank = "goon"\nat = [1, 1]\n' * 499, "at most 500"),
        ("format = " + "[" * 5000, "nested far too deeply"),
        ("format = 1\0", "not a text file"),
        ("", "there is nothing in it"),
    ],
    ids=["bytes", "segments", "figures", "depth", "binary", "empty"],
)
def test_the_limits_are_held(folder, text, message):
    write(folder / "big.toml", text)
    assert message in refusal("big")


def test_a_picture_is_measured_before_it_is_decoded(folder):
    write(folder / "yard.toml", 'image = "yard.png"\n' + MAP)
    (folder / "yard.png").write_bytes(png())
    assert load_map(folder / "yard.toml").plan.image == png()
    (folder / "yard.png").write_bytes(png(20_000, 20_000))
    assert "the limit is 150 megapixels" in refusal("yard")


@pytest.mark.parametrize("data", [png()[:40], png(0, 0)], ids=["cut short", "no pixels"])
def test_a_damaged_picture_is_named(folder, data):
    write(folder / "yard.toml", 'image = "yard.png"\n' + MAP)
    (folder / "yard.png").write_bytes(data)
    assert "yard.png is damaged" in refusal("yard")


def test_a_users_own_files_are_found_by_name(folder):
    home = folder.parent / "home"
    write(home / "scenarios" / "Night Job.toml", SCENARIO)
    write(home / "scenarios" / "._Night Job.toml", "\0")
    write(home / "scenarios" / "broken.toml", "[")
    write(home / "maps" / "yard.toml", MAP)
    assert load_scenario("night_job").title == "The Café Job"
    own = {listing.name: listing.system for listing in listings() if listing.path.startswith(str(home))}
    assert own == {"night-job": "spy-skirmish", "broken": "unreadable"}
