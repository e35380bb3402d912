"""The debrief: the result, the story, and luck set against the odds."""

from functools import partial

import pygame
from pygame import FRect

from skirmish.draw.palette import CARD, DIM, GOLD, INK, PANEL, TONES
from skirmish.engine.events import TurnBegan
from skirmish.engine.scene import Goal
from skirmish.engine.values import counted, percent
from skirmish.play.autosaves import saved
from skirmish.play.match import Match, fresh_seed
from skirmish.play.story import Luck, luck_of, turning_points
from skirmish.rules.stages import is_getaway, is_mission
from skirmish.rules.system import Verdict
from skirmish.ui import panels
from skirmish.ui.app import App, Screen
from skirmish.ui.debrief_boards import Part, draw_parts
from skirmish.ui.dialogs import to_menu
from skirmish.ui.kit import Action, Ui
from skirmish.ui.ledger import ledger, ledger_depth
from skirmish.ui.log import log_entry
from skirmish.ui.replay import Replay
from skirmish.ui.rosters import KeepRoster

STORY = 400


class Debrief(Screen):
    def __init__(self, app: App, match: Match, table: Screen) -> None:
        super().__init__(app)
        self.match, self.table, scenario = match, table, match.scenario
        world, events = match.game.world, list(match.game.events())
        self.verdict, self.story = scenario.presenter.verdict(world), turning_points(events)
        self.luck = {name: luck_of(events, side) for side, name in scenario.sides.items()}
        self.kept, self.turn_word = scenario.kept(world), scenario.at(world).system.words.turn
        self.turns = {event.turn: event.text for event in events if isinstance(event, TurnBegan)}
        """Each as the log heads it."""
        self.parts = [
            Part(
                scenario.at(end), end, [e for step in match.game.journal if step.world.stage == n for e in step.events]
            )
            for n, end in enumerate(world.stage_ends())
        ]
        self.goals: dict[str, list[Goal]] = {}
        """By their heading. A getaway's go with those of its job."""
        for side, name in scenario.sides.items():
            for number, part in enumerate(self.parts):
                job = self.parts[number - is_getaway(scenario, number)]
                heading = f"{name} · {job.title if is_mission(scenario) else 'mission'}"
                for goal in (goal for goal in part.scene.goals if goal.side == side):
                    self.goals.setdefault(heading, []).append(goal)

    def _again(self) -> None:
        from skirmish.ui.table import TableScreen  # It is the table that opens this screen.

        match = Match(self.match.loaded, self.match.seats, fresh_seed())
        match.trial = self.match.trial
        if self.match.dice is None:
            match.dice = None
        self.app.show(TableScreen(self.app, match))

    def _keep(self) -> None:
        scenario = self.match.scenario
        if scenario.system.carry_over.roster and self.kept:
            self.app.open(KeepRoster(self.app, scenario, scenario.system.carry_over.roster, self.kept))

    def key(self, key: int, mods: int) -> None:
        if key == pygame.K_ESCAPE:
            self.app.show(self.table)

    def draw(self, ui: Ui) -> None:
        ui.surface.fill(INK)
        match, x, wide = self.match, 48, ui.width - STORY - 96
        ui.text(
            f"Debrief · {match.loaded.title} · {counted(match.game.world.turn, self.turn_word)}",
            x,
            48,
            13,
            GOLD,
            "caps",
            room=wide,
        )
        width = ui.text(self.verdict.title.upper(), x, 98, 60, TONES[self.verdict.tone], "title", room=wide * 0.62)
        room = wide - width - 40
        ui.paragraph(self.verdict.detail, x + width + 24, 100 - ui.depth(self.verdict.detail, room, 17) / 2, room, 17)
        draw_parts(ui, self.parts, FRect(x - 6, 142, wide - 290, ui.height - 234))
        left = x + wide - 276
        with ui.scrolling("outcome", FRect(left, 142, 288, ui.height - 234)) as y:
            if self.verdict.rows:
                y[0] = _account(ui, self.verdict, left, y[0], 276)
            for heading, goals in self.goals.items():
                ui.heading(heading, left, y[0] + 12, 276)
                y[0] = panels.goals(ui, goals, left, y[0] + 32, 276) + 8
        roster = match.scenario.system.carry_over.roster
        buttons: tuple[tuple[str, Action, str, str], ...] = (
            *([(f"Keep the {roster.key}", self._keep, "main", "users")] if roster else []),
            ("Play again", self._again, "plain" if self.kept else "main", "rotate-cw"),
            ("Watch the replay", lambda: self.app.show(Replay(self.app, saved(match))), "plain", "play"),
            ("Back to the table", partial(self.app.show, self.table), "plain", "eye"),
            ("Editor" if self.app.workshop else "Menu", partial(to_menu, self.app), "plain", "menu"),
        )
        each = min(212.0, (wide + 10) / len(buttons))
        for place, (label, action, kind, icon) in enumerate(buttons):
            barred = "Nobody is left to keep" * (action == self._keep and not self.kept)
            ui.button(FRect(x + each * place, ui.height - 72, each - 10, 48), label, action, kind, icon, barred)
        self._story(ui, FRect(ui.width - STORY, 0, STORY, ui.height))

    def _story(self, ui: Ui, panel: FRect) -> None:
        ui.fill(panel, PANEL)
        ui.heading("What happened", panel.x + 24, 48)
        area = FRect(panel.x + 24, 72, panel.width - 32, panel.height - 120)
        with ui.scrolling("story", area) as y:
            for place, (turn, event) in enumerate(self.story):
                if not place or self.story[place - 1][0] != turn:
                    ui.text(self.turns.get(turn, "Set-up"), area.x, y[0] + 16, 12, DIM, "bold")
                y[0] = log_entry(ui, event, area.x + 58, y[0], area.width - 72, area)
            y[0] += 10
            for name, luck in self.luck.items():
                y[0] = _luck(ui, name, luck, area.x, y[0], area.width - 16)
        ui.text(f"Seed {self.match.seed}", area.x, panel.bottom - 28, 12, DIM)


def _account(ui: Ui, verdict: Verdict, x: float, y: float, width: float) -> float:
    """The last total is the figure that people want, so it is set large at the top."""
    total = next((row for row in reversed(verdict.rows) if row.strong and row.value), None)
    inner, head = width - 32, 38 + 52 * bool(total)
    area = FRect(x, y, width, head + ledger_depth(ui, verdict.rows, inner) + 12)
    ui.plate(area, CARD, 10, GOLD)
    ui.heading(verdict.account, x + 16, y + 22, inner)
    if total:
        ui.text(total.value, x + 16, y + 59, 44, GOLD, "title", room=inner)
    ledger(ui, verdict.rows, x + 16, y + head, inner)
    return area.bottom + 10


def _luck(ui: Ui, name: str, luck: Luck, x: float, y: float, width: float) -> float:
    if not luck.rolls:
        return y
    lines = [f"{luck.good} of {counted(luck.rolls, 'roll')} went their way; the odds said {luck.expected:.1f}."]
    if luck.kindest:
        lines.append(f"Best: {luck.kindest.text} ({percent(luck.kindest.chance)} chance).")
    if luck.cruellest:
        lines.append(f"Worst: {luck.cruellest.text} ({percent(1 - luck.cruellest.chance)} chance).")
    text = "\n\n".join(lines)
    area = FRect(x, y, width, 80 + ui.depth(text, width - 32, 13))
    ui.plate(area, CARD)
    ui.heading(f"{name} · luck", x + 16, y + 20, width - 32)
    ui.text(luck.verdict, x + 16, y + 46, 24, GOLD, "title")
    ui.paragraph(text, x + 16, y + 66, width - 32, 13, DIM)
    return area.bottom + 10
