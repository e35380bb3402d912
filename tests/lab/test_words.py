"""The lab speaks of each system in that system's words."""

import re

import pytest

from skirmish.lab.report import write_report
from skirmish.lab.session import LabSession
from skirmish.ui.routes import ToLab
from skirmish.ui.widgets.controls import Ui
from tests.cli.running import invoke
from tests.lab.samples import begun, finished


@pytest.fixture
def said(window, folder, monkeypatch):
    """All that the command, the report and the window say of a few careless games."""

    def everywhere(name, side):
        study = finished(begun(name, 3, bots=[f"{side}=random"], heat=True))
        assert study.base.causes
        write_report(study, folder / "a.html")
        page = re.sub(r'data:[^")]*|<style>.*</style>', "", (folder / "a.html").read_text("utf-8"), flags=re.DOTALL)
        session, drawn, text = LabSession(study.loaded, study.seats, jobs=1), [], Ui.text
        session.cancel()
        session.study = study
        monkeypatch.setattr(Ui, "text", lambda ui, words, *a, **k: drawn.append(words) or text(ui, words, *a, **k))
        opened = window(ToLab(session))
        opened.frames()
        printed = invoke(f"balance {name} --games 3 --jobs 1 --bot {side}=random").stdout
        return [each.lower() for each in (printed, page, " ".join([*drawn, *opened.names]))]

    return everywhere


def test_heist_has_rounds(said):
    for text in said("first-mercantile", "crew"):
        assert re.search(r"\bround (of|\d)", text) and not re.search(r"\bturns?\b", text)


def test_the_psirarchy_has_notices(said):
    for text in said("cold-reading", "cell"):
        assert "the first notice" in text and "alarm" not in text
