"""A killed process, a full disk and a read-only folder lose nothing that was saved before."""

import errno
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from skirmish.editing import recovery, saving
from skirmish.editing.draft import open_draft
from skirmish.files.errors import BadInput
from skirmish.files.saves.file import write_save
from skirmish.files.scenarios.rosters import write_roster
from skirmish.files.storage import write_atomically
from skirmish.play.autosaves import KEPT_PER_GAME, keep, saved
from tests.games import bots, shipped

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals, links, pipes and file modes")


def writers():
    """Each writes something new, over what it wrote the time before."""
    match, draft = bots(shipped("ring-road"), 1), open_draft("job.toml")

    def save(number):
        match.seed = number
        write_save(Path("game.json"), saved(match))

    def edit(number):
        draft.tree = draft.tree | {"name": f"Job {number}", "map": draft.tree["map"] | {"name": f"Yard {number}"}}
        saving.save(draft)

    return {
        "save": save,
        "autosave": lambda _: keep(match, automatic=True),
        "roster": lambda number: write_roster(Path("team.toml"), match.scenario.system, {"name": f"Team {number}"}),
        "editor": edit,
        "unsaved work": lambda number: recovery.keep_unsaved(draft, Path("unsaved.json")),
    }


def contents(folder):
    return {path: path.read_bytes() for path in folder.parent.rglob("*") if path.is_file()}


@pytest.fixture(params=["save", "autosave", "roster", "editor", "unsaved work"])
def write(request):
    writer = writers()[request.param]
    for number in range(KEPT_PER_GAME):
        writer(number)
    return writer


def fill_the_disk(monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)


def make_it_read_only(monkeypatch):
    """File modes would not do, since they do not bind root."""
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK)


@pytest.mark.parametrize(("fault", "cause"), [(fill_the_disk, "No space left"), (make_it_read_only, "read-only")])
def test_a_write_that_fails_is_told_and_changes_nothing(write, fault, cause, folder, monkeypatch):
    before = contents(folder)
    with monkeypatch.context() as patch:
        fault(patch)
        with pytest.raises(BadInput, match=cause):
            write(9)
    assert contents(folder) == before
    write(9)


@posix
def test_a_process_killed_while_writing_changes_nothing(folder):
    program = """
import os, signal
from tests.files.test_storage import writers
for write in writers().values():
    if not os.fork():
        os.fsync = lambda _: os.kill(os.getpid(), signal.SIGKILL)
        write(9)
        os._exit(0)
    print(os.waitstatus_to_exitcode(os.wait()[1]), flush=True)
"""
    for write in writers().values():
        write(1)
    before, root = contents(folder), str(Path(__file__).parents[2])
    ends = subprocess.check_output([sys.executable, "-c", program], env=os.environ | {"PYTHONPATH": root})
    assert list(map(int, ends.split())) == [-signal.SIGKILL] * 5
    assert {path: data for path, data in contents(folder).items() if path.suffix != ".part"} == before


def test_an_autosave_sweeps_up_after_a_process_killed_long_ago():
    autosave = writers()["autosave"]
    old, recent = (autosave(0).with_name(f".skirmish-{name}.part") for name in "ab")
    old.touch()
    recent.touch()
    os.utime(old, (0, 0))
    autosave(0)
    assert (old.exists(), recent.exists()) == (False, True)


@posix
def test_a_link_stays_a_link_and_a_file_keeps_its_mode(folder):
    (folder / "link.toml").symlink_to("yard.toml")
    (folder / "yard.toml").chmod(0o600)
    write_atomically(folder / "link.toml", b"new")
    assert ((folder / "yard.toml").read_bytes(), (folder / "yard.toml").stat().st_mode & 0o777) == (b"new", 0o600)


@posix
def test_a_pipe_is_never_replaced_by_a_file(folder):
    os.mkfifo(folder / "pipe")
    with pytest.raises(BadInput, match="a device or pipe"):
        write_atomically(folder / "pipe", b"new")
    assert (folder / "pipe").is_fifo()
