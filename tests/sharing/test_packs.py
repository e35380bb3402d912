import shutil
import zipfile
from pathlib import Path

import pytest

from skirmish.editing.draft import open_draft
from skirmish.editing.saving import needs_a_name, own_path, save
from skirmish.files.errors import BadInput
from skirmish.files.likenesses import likeness
from skirmish.files.packs import read_pack
from skirmish.files.pictures import as_shown
from skirmish.files.saves.file import read_save
from skirmish.files.scenarios.copying import write_changed
from skirmish.files.scenarios.editions import edition_of
from skirmish.files.scenarios.listings import listings
from skirmish.files.scenarios.loading import load_scenario
from skirmish.files.scenarios.packing import arrival_of, packed
from tests.cli.running import document, invoke

PACK = Path("job.skirmish")


@pytest.fixture
def pack(sources):
    """The pack, with its sources gone. Gives what they held."""
    original = load_scenario(str(sources / "job.toml"))
    assert document(f"pack {sources / 'job.toml'} -o {PACK}")["path"] == str(PACK)
    shutil.rmtree(sources)
    return original


def members(path=PACK):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rewrite(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(PACK, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)


def looks(loaded):
    faces = [likeness(sitting.key) for sitting in loaded.sittings.values()]
    return [as_shown(picture, "").tobytes() for picture in (*loaded.pictures, *faces)]


def test_a_pack_and_a_save_of_it_play_with_the_sources_gone(pack, own_home):
    loaded = load_scenario(str(PACK))
    assert (loaded.title, edition_of(loaded), looks(loaded)) == ("Job", edition_of(pack), looks(pack))
    assert document(f"run {PACK} --seed 1 --turns 0 --save game.json --set turn_limit=2")["facts"]["turn"] == 0
    PACK.unlink()
    assert looks(read_save(Path("game.json")).loaded) == looks(pack)
    assert not list(own_home.iterdir())


@pytest.mark.parametrize("name", ["cold-reading", "night-city"])
def test_later_stages_and_charts_are_packed_whole(tmp_path, name):
    original = load_scenario(name)
    (path := tmp_path / "renamed.zip").write_bytes(packed(original))
    assert edition_of(again := load_scenario(str(path))) == edition_of(original)
    assert (again.title, set(again.sources)) == (original.title, {str(path)})


def test_a_crew_goes_with_its_pictures(sources):
    crew = 'format = 1\nsystem = "heist"\nname = "Us"\n[[members]]\nname = "Eve"\npicture = "art/vale.png"\n'
    (sources / "us.toml").write_text(crew)
    document(f"pack luckys-loans --set crew={sources / 'us.toml'} -o {PACK}")
    shutil.rmtree(sources)
    member = load_scenario(str(PACK)).scenario.file.crew.members[0]
    assert member.name == "Eve"
    assert as_shown(likeness(member.picture), "").getpixel((0, 0)) == (255, 0, 0)


def test_nothing_of_the_senders_paths_is_packed(pack):
    assert list(files := members()) == ["pack.toml", "scenario.toml", "pictures/1.png", "pictures/2.png"]
    assert not any(word in data for data in files.values() for word in (b"senders-desk", b"art/", b"yard.toml"))


@pytest.mark.parametrize("file", ["art/floor.png", "art/vale.png", "yard.toml"])
def test_what_is_not_really_a_picture_or_map_is_not_packed(sources, file):
    (sources / file).write_text('password = "swordfish"\n')
    assert invoke(f"pack {sources / 'job.toml'} -o {PACK}").exit_code == 1
    assert not PACK.exists()


@pytest.mark.parametrize("naming", ["backdrop", "figure", "map", "stage"])
def test_a_packs_scenario_reads_nothing_outside_it(pack, naming):
    files = members()
    Path("outside.png").write_bytes(files["pictures/2.png"])
    text = files["scenario.toml"].decode()
    files["scenario.toml"] = {
        "backdrop": text.replace("pictures/1.png", "outside.png"),
        "figure": text.replace("pictures/2.png", "outside.png"),
        "map": 'format = 1\nsystem = "spy-skirmish"\nmap = "villa"\n',
        "stage": f'{text}\n[next]\nscenario = "border-run"\n',
    }[naming]
    rewrite(files)
    for opening in (load_scenario, open_draft):
        with pytest.raises(BadInput, match=r"job\.skirmish, line \d+: .* may not name"):
            opening(str(PACK))


SPOILT = {
    "damaged or cut short": lambda: PACK.write_bytes(PACK.read_bytes()[:-30]),
    "is damaged": lambda: PACK.write_bytes(PACK.read_bytes().replace(b"IDAT", b"IDAX")),
    "holds only a scenario": lambda: rewrite(members() | {"../escaped.toml": ""}),
    "limit is 10 MB": lambda: rewrite(members() | {"scenario.toml": bytes(10_000_001)}),
    "far more files": lambda: rewrite({f"{n}{'x' * 50_000}": "" for n in range(25)}),
    "Upgrade Skirmish": lambda: rewrite(members() | {"pack.toml": "format = 2"}),
    "some other ZIP": lambda: rewrite({"holiday.jpg": ""}),
    "compressed in a way": lambda: rewrite(members(), zipfile.ZIP_BZIP2),
    "not a scenario": lambda: rewrite(members() | {"scenario.toml": "format = 1\nsize = [9, 9]"}),
}


@pytest.mark.parametrize("cause", SPOILT)
def test_a_bad_pack_is_refused_with_nothing_installed(pack, own_home, cause):
    SPOILT[cause]()
    with pytest.raises(BadInput, match=cause):
        arrival_of(PACK)
    assert not list(own_home.iterdir())


def test_one_too_large_when_unpacked_is_refused_unread(pack, monkeypatch):
    rewrite(members() | {"pictures/9.png": bytes(3_000_000)})
    monkeypatch.setattr("skirmish.files.packs.MOST_BYTES", 2_000_000)
    monkeypatch.delattr(zipfile.ZipFile, "open")
    with pytest.raises(BadInput, match=r"3\.0 MB unpacked, and the limit is 2 MB"):
        read_pack(PACK)


def test_installing_replaces_and_hides_nothing_unasked(pack, own_home):
    first = arrival_of(PACK).install()
    assert [each.title for each in listings() if each.path == str(first)] == ["Job"]
    assert arrival_of(PACK).installed
    PACK.write_bytes(packed(load_scenario(str(PACK), ["turn_limit=9"])))
    newer = arrival_of(PACK)
    assert (newer.installed, newer.earlier, newer.path.name) == (False, first, "job-2.skirmish")
    newer.install(replacing=True)
    assert load_scenario("job").scenario.file.turn_limit == 9
    assert load_scenario(str(first.with_suffix(".bak"))).scenario.file.turn_limit == 3
    Path("villa-volkov.skirmish").write_bytes(packed(pack))
    clashing = arrival_of(Path("villa-volkov.skirmish"))
    assert (clashing.earlier, clashing.path.name) == (None, "villa-volkov-2.skirmish")


def test_the_editor_and_tuning_make_copies_that_outlast_the_pack(pack, own_home):
    installed, draft = arrival_of(PACK).install(), open_draft("job")
    assert needs_a_name(draft)
    save(draft, edited := own_path("scenarios", "Job"))
    write_changed(load_scenario("job", ["turn_limit=7"]), Path("tuned.toml"))
    installed.unlink()
    shutil.rmtree(own_home / "drafts")
    assert edited.name == "my-job.toml"
    assert looks(load_scenario(str(edited))) == looks(tuned := load_scenario("tuned.toml")) == looks(pack)
    assert tuned.scenario.file.turn_limit == 7
