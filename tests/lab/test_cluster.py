"""A real scheduler and two real workers, each a process of its own on loopback."""

import json
import signal
import socket
import subprocess
import sys
import time

import dask
import distributed.versions
import pytest
from distributed import Client

from skirmish.files.errors import BadInput
from skirmish.lab import cluster as clusters
from skirmish.lab.batch import Batch
from skirmish.lab.workers import Workers
from tests.cli.running import document, invoke
from tests.lab.samples import begun, finished, timeless


@pytest.fixture
def cluster(tmp_path):
    """They run in an empty folder, so they cannot find the scenario's files."""
    empty, processes = tmp_path / "elsewhere", []
    empty.mkdir()

    def start(part, *flags):
        line = [sys.executable, "-m", f"distributed.cli.dask_{part}", *flags, "--host", "127.0.0.1", "--no-dashboard"]
        line += ["--dashboard-address", "127.0.0.1:0"]
        processes.append(subprocess.Popen(line, cwd=empty, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL))

    try:
        card = empty / "scheduler.json"
        start("scheduler", "--port", "0", "--scheduler-file", str(card))
        while not (card.exists() and card.read_text().rstrip().endswith("}")):
            assert processes[0].poll() is None
            time.sleep(0.05)
        address = json.loads(card.read_text())["address"]
        for _ in range(2):
            start("worker", address, "--nthreads", "1", "--no-nanny", "--local-directory", str(empty))
        with Client(address) as client:
            client.wait_for_workers(2, timeout=120)
        yield address, *processes
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_worker_killed_halfway_loses_nothing_but_losing_all_ends_the_run(cluster, monkeypatch):
    address, _, doomed, last = cluster
    study = begun(games=1200, heat=True)
    with Workers(cluster=address) as workers:
        for _ in study.work(workers):
            if study.base.played >= 600 and doomed.poll() is None:
                doomed.kill()
                doomed.wait()
                killed_at = study.base.played
    alone = finished(begun(games=1200, heat=True))
    assert killed_at < 1200 == study.base.results.total()
    assert timeless(study.document()) == timeless(alone.document())
    assert study.base.layers["fire"].spots() == alone.base.layers["fire"].spots()

    line = "balance job --games 4 --vary turn_limit=2"
    assert timeless(document(f"{line} --cluster {address}")) == timeless(document(f"{line} --jobs 1"))

    study = begun(games=1200)
    with Workers(cluster=address) as workers:
        next(work := study.work(workers))
        monkeypatch.setattr(clusters, "PATIENCE_SECONDS", 3)
        last.kill()
        with pytest.raises(BadInput, match="every worker was lost") as caught:
            list(work)
    assert caught.value.results["games"] == study.base.played


def after_some_games(monkeypatch, act):
    add = Batch.add

    def adding(batch, game):
        add(batch, game)
        if batch.played == 20:
            monkeypatch.setattr(clusters, "PATIENCE_SECONDS", 3)
            act()

    monkeypatch.setattr(Batch, "add", adding)


@pytest.mark.skipif(sys.platform == "win32", reason="A process cannot be frozen by a signal there")
@pytest.mark.parametrize(
    ("lost", "how", "cause"),
    [
        ("workers", "SIGKILL", "every worker was lost"),
        ("workers", "SIGSTOP", "its workers have stopped answering"),
        ("scheduler", "SIGKILL", "the connection to the scheduler was lost"),
        ("scheduler", "SIGSTOP", "the connection to the scheduler was lost"),
    ],
)
def test_the_games_played_outlive_the_cluster(cluster, monkeypatch, folder, lost, how, cause):
    address, scheduler, *workers = cluster
    victims = workers if lost == "workers" else [scheduler]
    after_some_games(monkeypatch, lambda: [victim.send_signal(getattr(signal, how)) for victim in victims])
    result = invoke(f"balance duel --games 9000000 --bot agents=careful --cluster {address} --csv games.csv --json")
    found = json.loads(result.stdout)
    assert result.exit_code == 1 and cause in result.stderr and "versions differ" not in result.stderr
    assert not found["complete"] and found["games"] == sum(found["results"].values()) >= 20
    assert len((folder / "games.csv").read_bytes().splitlines()) == 1 + found["games"]


def test_versions_that_differ_are_named_when_the_games_stop(cluster, monkeypatch):
    address, scheduler, *_ = cluster
    ours = distributed.versions.get_versions()
    ours["packages"]["dask"] = "2020.1.0"
    monkeypatch.setattr(distributed.versions, "get_versions", lambda: ours)
    after_some_games(monkeypatch, scheduler.kill)
    result = invoke(
        f"tune duel --target agents=0.5 --tolerance 1 --vary turn_limit=2 --games 99999 --cluster {address}"
    )
    assert result.exit_code == 1 and "No change" in result.stdout
    assert (
        f"the scheduler has Python {sys.version_info[0]}.{sys.version_info[1]}, dask {dask.__version__}"
        in result.stderr
    )
    assert "dask 2020.1.0" in result.stderr


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    result = invoke("balance duel --cluster unused")
    assert result.exit_code == 1 and "[cluster]" in result.stderr


def test_a_scheduler_that_does_not_answer_is_told_plainly(monkeypatch):
    monkeypatch.setattr(clusters, "CONNECTING_SECONDS", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        result = invoke(f"balance duel --cluster tcp://127.0.0.1:{deaf.getsockname()[1]}")
    assert result.exit_code == 1 and "no scheduler answers" in result.stderr


def test_a_scheduler_too_old_to_connect_to_has_its_versions_named(cluster, monkeypatch):
    async def refused(client):
        raise TypeError("an unexpected keyword argument")

    ours = distributed.versions.get_versions()
    ours["packages"]["distributed"] = "2099.1.0"
    monkeypatch.setattr(distributed.versions, "get_versions", lambda: ours)
    monkeypatch.setattr(Client, "_update_scheduler_info", refused)
    result = invoke(f"balance duel --cluster {cluster[0]}")
    assert result.exit_code == 1 and "the scheduler cannot be used" in result.stderr
    assert f"distributed {distributed.__version__}, and this machine" in result.stderr and "2099.1.0" in result.stderr
