"""A real scheduler and two real workers, each a process of its own on loopback."""

import json
import socket
import subprocess
import sys
import time

import pytest
from distributed import Client

from skirmish.files.errors import BadInput
from skirmish.lab import executors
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
        yield address, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_worker_killed_halfway_loses_nothing_but_losing_all_ends_the_run(cluster, monkeypatch):
    address, (doomed, last) = cluster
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
        monkeypatch.setattr(executors, "GATHERING_SECONDS", 0.2)
        last.kill()
        with pytest.raises(BadInput, match="it has no workers"):
            list(work)


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    result = invoke("balance duel --cluster unused")
    assert result.exit_code == 1 and "[cluster]" in result.stderr


def test_a_scheduler_that_does_not_answer_is_told_plainly(monkeypatch):
    monkeypatch.setattr(executors, "CONNECTING_SECONDS", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        result = invoke(f"balance duel --cluster tcp://127.0.0.1:{deaf.getsockname()[1]}")
    assert result.exit_code == 1 and "no scheduler answers" in result.stderr
