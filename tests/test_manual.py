"""The manual's examples are valid, its commands run, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from skirmish.cli import skirmish
from skirmish.draw.render_queue import finish_all
from skirmish.files.scenarios.loading import load_scenario
from skirmish.ui.app import App

ROOT = Path(__file__).parent.parent
PAGES = {page.name: page for page in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")))}
TEXTS = {name: page.read_text("utf-8") for name, page in PAGES.items()}
BLOCK = re.compile(r"(?:`([\w-]+\.\w+)`[^`\n]*:\n\n)?^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
NEEDS_MORE = ("--cluster", ".dd2vtt", "SCENARIO")
"""Commands that name a machine or a file that only the reader has."""


def blocks(page):
    return BLOCK.findall(TEXTS[page])


def commands():
    for page in PAGES:
        for _, kind, text in blocks(page):
            for line, shown in re.findall(
                r"^(?:\$ )?(skirmish .*)\n(error)?", text * (kind in ("sh", "console")), re.M
            ):
                if not any(word in line for word in NEEDS_MORE):
                    yield pytest.param(shlex.split(line, comments=True)[1:], bool(shown), id=line.split("  ")[0])


@pytest.fixture
def examples(tmp_path, monkeypatch):
    """A folder with every file that the manual names and shows, in which a window shows one frame and closes."""

    def one_frame(app, first):
        app.push(first)
        app.frame(0)
        app.screen.leave()
        finish_all()
        app.window.destroy()

    for name, _, text in (block for page in PAGES for block in blocks(page) if block[0]):
        (tmp_path / name).write_text(text, "utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(App, "run", one_frame)
    return tmp_path


@pytest.mark.parametrize(("words", "refused"), list(commands()))
def test_a_command_runs(examples, words, refused):
    few = []
    if words[0] in ("balance", "solve", "tune", "lab"):  # Planning for a shipped scenario would take too long.
        side = next(iter(load_scenario(words[1]).scenario.sides))
        few = ["--games", "2", "--jobs", "1", *([] if "--orders" in words else ["--bot", f"{side}=careful"])]
    if words[0] == "quick":
        few = ["--games", "1", "--jobs", "1"]
    if words[0] == "generate":
        few = ["--unmeasured"]
    done = CliRunner().invoke(skirmish, [*words, *few], catch_exceptions=False)
    assert done.exit_code == refused, done.output


@pytest.mark.parametrize("page", PAGES)
def test_whole_files_are_valid(examples, page):
    for _, kind, text in blocks(page):
        if kind == "toml" and text.startswith("format =") and "[[games]]" not in text:  # The record is not checked.
            (examples / "example.toml").write_text(text, "utf-8")
            done = CliRunner().invoke(skirmish, ["check", "example.toml"])
            assert (done.exit_code, "warning" in done.output) == (0, False), done.output


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", TEXTS[page]):
        target = PAGES[page].parent / file if file else PAGES[page]
        assert target.is_file(), file
        headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M) if anchor else []
        assert not anchor or anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings], anchor
