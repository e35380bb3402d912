"""The debrief: the result, the team and its medals, the story, and how much of it was luck."""

from collections.abc import Sequence
from functools import partial
from math import ceil, dist

import pygame
from pygame import FRect

from skirmish.draw.camera import Camera
from skirmish.draw.cast import portrait
from skirmish.draw.ground import Ground, board_under
from skirmish.draw.marks import strokes_of
from skirmish.draw.palette import CARD, CREAM, DIM, GOLD, INK, PANEL, RAISED, TEAL, TONES, VERMILION
from skirmish.draw.pen import Pen, Stroke
from skirmish.draw.tabletop import paint
from skirmish.engine.events import Alerted, Ended, Event, Moved, TurnBegan
from skirmish.engine.scene import JUNCTION, Goal, Line, Ring, Sheet
from skirmish.engine.values import counted, percent
from skirmish.engine.world import AnyWorld
from skirmish.files.errors import BadInput
from skirmish.files.scenarios.loading import load_scenario
from skirmish.generator.recent import recent_of
from skirmish.play.autosaves import branched, saved
from skirmish.play.experts import Experts
from skirmish.play.match import Match
from skirmish.play.medals import medals_of, remember, result_of
from skirmish.play.plans import keep_as_plan
from skirmish.play.review import Crux
from skirmish.play.series import rematch, score_after
from skirmish.play.story import Luck, luck_of, turning_points
from skirmish.play.terms import glossary_of
from skirmish.rules.phrases import the
from skirmish.rules.stages import is_getaway, is_mission
from skirmish.rules.system import Scenario, Verdict
from skirmish.ui.app import App, Screen
from skirmish.ui.dialogs.messages import Message, guarded
from skirmish.ui.dialogs.missions import keep_recent
from skirmish.ui.dialogs.rosters import KeepRoster
from skirmish.ui.dialogs.sharing import offer_report
from skirmish.ui.hud.buttons import Button, gold
from skirmish.ui.routes import Engagement, ToBriefing, ToNewMission, ToQuickSkirmish, ToReplay, ToTable
from skirmish.ui.shelf import Shelf, without_folders
from skirmish.ui.widgets import dossier, readouts
from skirmish.ui.widgets.account import account_depth, draw_account
from skirmish.ui.widgets.canvas import Action
from skirmish.ui.widgets.chances import draw_chances
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import REST, Stack, aligned, column, equal, padded, row
from skirmish.ui.widgets.log import log_entry
from skirmish.ui.widgets.medals import WITH_REWINDS, draw_medal, result_words

STORY = 400
"""The width of the panel that tells what happened."""
CHANCES = 262
"""The height of the chart and the decisions beside it."""
WITH_THE_TABLE = 2
"""The screens that leaving the game takes off: this one, and the table under it."""
STRAY_CLICKS = 3.0
"""The gold button lies where the table's did. For so many seconds it ignores a pointer that has not moved."""
_TREMBLE = 8
MOST_PORTRAITS = 7
FIT, OUT = "Fit", "Out"
_PORTRAIT = (78, 90)
_HEADING = 26
_GAP = 8


class Part:
    """A stage of the game as it ended, with the routes that were taken."""

    def __init__(self, stage: Scenario, world: AnyWorld, events: Sequence[Event], ground: Ground) -> None:
        scene, self.title, self._ground = stage.presenter.scene(world), stage.title, ground
        self.scene = scene._replace(marks=(), tokens=tuple(token._replace(cone=None) for token in scene.tokens))
        self.board = board_under(stage.board, scene)
        self.escaped = {who for who, piece in world.pieces.items() if getattr(piece, "status", "") == "escaped"}
        ours = [sheet.id for sheet in scene.sheets if sheet.side == next(iter(stage.sides))]
        moves = [event for event in events if isinstance(event, Moved)]
        self.routes = [stroke for e in moves if e.figure in ours for stroke in strokes_of(Line(e.path, "route"))]
        # On a map the other side's patrols would bury the story; on a chart its routes are half of it.
        self.routes += [Stroke(e.path, VERMILION, 2, (7, 5)) for e in moves if scene.chart and e.figure not in ours]
        self.marks = [Ring(e.at, 1.2, "heard", e.text) for e in events if isinstance(e, Alerted)]
        self.marks += [Ring(e.at, JUNCTION + 0.3, "band", e.text) for e in events if isinstance(e, Ended) and e.at]

    def fitted(self, room: FRect) -> float:
        """The units to the inch at which it would fill some room."""
        return min(room.size[n] / self.board.plan.size[n] for n in (0, 1))

    def atop(self, room: FRect) -> FRect:
        width, height = (side * self.fitted(room) for side in self.board.plan.size)
        return aligned(room, width, height, down="start")

    def draw(self, ui: Ui, area: FRect) -> None:
        pen = Pen(ui.surface, Camera(self.board.plan.size, ui.px(area), 6 * ui.scale), ui.scale * 0.8)
        paint(pen, self.board, self.scene, self.marks, self._ground, kept=self.routes)


class Debrief(Screen):
    in_a_game = True

    def __init__(self, app: App, match: Match, experts: Experts | None = None) -> None:
        super().__init__(app)
        self.match, scenario = match, match.scenario
        self._pointer_was, self._wary = app.ui.mouse, STRAY_CLICKS
        self._experts, self._borrowed = experts or Experts(match.loaded), experts is not None
        self.sides = {side: scenario.sides[side] for side in match.humans or scenario.sides}
        """Those whose game may be reviewed."""
        self.review(next(iter(self.sides)))
        world, events = match.game.world, list(match.game.events())
        self.verdict, self.story = scenario.presenter.verdict(world), turning_points(events)
        self.luck = {name: luck_of(events, side) for side, name in scenario.sides.items()}
        self.kept, self.turn_word = scenario.kept(world), scenario.at(world).system.words.turn
        self.turns = {event.turn: event.text for event in events if isinstance(event, TurnBegan)}
        """Each as the log heads it."""
        self.parts = [
            Part(
                scenario.at(end),
                end,
                [e for step in match.game.journal if step.world.stage == n for e in step.events],
                Ground(app.clock),
            )
            for n, end in enumerate(world.stage_ends())
        ]
        self.goals: dict[str, list[Goal]] = {}
        """By their heading. A getaway's go with those of its job."""
        for side, name in scenario.sides.items():
            for number, part in enumerate(self.parts):
                job = self.parts[number - 1] if is_getaway(scenario, number) else part
                heading = f"{name} · {job.title if is_mission(scenario) else 'mission'}"
                for goal in (goal for goal in part.scene.goals if goal.side == side):
                    self.goals.setdefault(heading, []).append(goal)
        glossaries = [glossary_of(stage, part.scene) for stage, part in zip(scenario.stages, self.parts, strict=False)]
        self._glossary = glossaries[0]._replace(names=frozenset().union(*(each.names for each in glossaries)))
        self._drawn = False
        self.team = self._team(next(iter(self.sides)))
        self.result, self.medals, self.fault = result_of(match), medals_of(scenario), ""
        try:
            remember(match)
        except BadInput as error:
            self.fault = without_folders(error)
        shelf = Shelf()
        self.holders, self.best = shelf.record.holders(match.stakes.edition), shelf.record.best(match.stakes.edition)
        self.next = None if match.trial else shelf.next_for(scenario.system.id, but=shelf.named(match.loaded.name))
        self._unkept = None if match.trial else recent_of(match.loaded)
        self._generated = self._unkept is not None

    def _team(self, side: str) -> list[tuple[Sheet, str]]:
        """Each of a side's people, with a word for how the game left him."""
        world, last = self.match.game.world, self.parts[-1]
        job = self.parts[-2] if is_getaway(self.match.scenario, world.stage) else last
        wounded = {sheet.name for sheet in (*job.scene.sheets, *last.scene.sheets) if sheet.health[0] < sheet.health[1]}

        def fate(sheet: Sheet) -> str:
            if sheet.id in job.escaped and job is not last and world.result != side:
                return "Caught"
            if sheet.out and sheet.id not in job.escaped:
                return OUT
            return "Hurt" if sheet.name in wounded else FIT

        people = [sheet for sheet in job.scene.sheets if sheet.side == side and sheet.look]
        return [(sheet, fate(sheet)) for sheet in people[:MOST_PORTRAITS]]

    def review(self, side: str) -> None:
        self.reviewing = self._experts.review(self.match, side)

    def update(self, seconds: float) -> None:
        self.review(self.reviewing.side)
        moved = dist(self.app.ui.mouse, self._pointer_was) > _TREMBLE * self.app.ui.scale
        self._wary = 0 if moved else self._wary - seconds

    def _gold(self, ui: Ui, area: FRect, button: Button) -> None:
        gold(ui, area, button._replace(action=lambda: None) if self._wary > 0 else button)

    def leave(self) -> str:
        if not self._borrowed:
            self._experts.close()
        return ""

    def _replay_from(self, crux: Crux) -> None:
        match = branched(saved(self.match), crux.position, self.match.humans or [self.reviewing.side])
        self.app.replace(ToTable(match, advised=True), screens=WITH_THE_TABLE)

    def _restart(self) -> None:
        self.app.replace(ToTable(self.match.restarted()), screens=WITH_THE_TABLE)

    def _go_on(self, path: str) -> None:
        self.app.replace(ToBriefing(load_scenario(path)), screens=WITH_THE_TABLE)

    def _watch(self) -> None:
        self.app.replace(ToReplay(saved(self.match)), screens=WITH_THE_TABLE)

    def _report(self) -> None:
        offer = partial(offer_report, self.app, saved(self.match), self.reviewing.side, self.reviewing.review)
        guarded(self.app, "The report was not made", offer)

    def _keep(self) -> None:
        scenario = self.match.scenario
        if scenario.system.carry_over.roster and self.kept:
            self.app.open(KeepRoster(self.app, scenario, scenario.system.carry_over.roster, self.kept))

    def _keep_mission(self) -> None:
        if self._unkept:
            keep_recent(self.app, self._unkept)
            self._unkept = None

    def _keep_as_plan(self) -> None:
        path = keep_as_plan(self.match)
        text = (
            f"It is among the plans in {path.name}, and the balance lab will race it against its own ways in. "
            "Where its orders run out, a bot takes over."
        )
        self.app.open(Message(self.app, "Kept as a plan", text, icon="circle-check"))

    def key(self, key: int, mods: int) -> None:
        if key == pygame.K_ESCAPE:
            self.app.pop()

    def draw(self, ui: Ui) -> None:
        ui.surface.fill(INK)
        ui.glossary = self._glossary
        page, side = row(padded(ui.area, left=32, right=20, y=20), REST, STORY, gap=22)
        head, body, chances, foot = column(page, 128, REST, CHANCES, 44, gap=14)
        title, team = row(head, REST, len(self.team) * (_PORTRAIT[0] + _GAP) - _GAP, gap=20)
        self._title(ui, title)
        _draw_team(ui, self.team, team)
        boards, outcome = row(body, REST, 276, gap=14)
        ui.plate(boards, PANEL, 12)
        if self._drawn:  # All the words are work enough for the first frame.
            _draw_parts(ui, self.parts, padded(boards, x=8, y=6))
        self._drawn = True
        with ui.scrolling("outcome", outcome, gutter=12) as stack, ui.explaining():
            if self.verdict.rows:
                _account(ui, self.verdict, stack)
            for heading, goals in self.goals.items():
                ui.section(stack, heading, 12, 20)
                readouts.goals(ui, goals, stack)
                stack.skip(8)
        draw_chances(
            ui, chances, self.reviewing, self.sides, self.turn_word, choose=self.review, replay=self._replay_from
        )
        self._buttons(ui, foot)
        medals, story, onward = column(side, 232, REST, 56, gap=14)
        self._medals(ui, medals)
        self._story(ui, story)
        self._onward(ui, onward)

    def _title(self, ui: Ui, area: FRect) -> None:
        stack, title = Stack(area), self.verdict.title.upper()
        turns = counted(self.match.game.world.turn, self.turn_word)
        ui.label(stack.take(18, gap=6), f"Debrief · {self.match.loaded.title} · {turns}", 13, TEAL, "caps")
        size = next((size for size in (58, 46) if ui.measure(title, size, "title") <= area.width), 36)
        ui.label(stack.take(58, gap=2), title, size, TONES[self.verdict.tone], "title")
        ui.write(stack, self.verdict.detail, 16 if ui.depth(self.verdict.detail, area.width, 16) < 50 else 13)

    def _medals(self, ui: Ui, area: FRect) -> None:
        """Those of this game are shown, and one that the record did not have is stamped as new."""
        stack, result = Stack(dossier.draw_dossier(ui, area, "Medals")), self.result
        dossier.heading(ui, stack, "This game", WITH_REWINDS[result.rewinds].capitalize() if result.medals else "")
        for cell, medal in zip(row(stack.take(104, gap=6), *equal(len(self.medals))), self.medals, strict=True):
            earned, holder = medal.id in result.medals, self.holders.get(medal.id)
            at = (cell.centerx, cell.y + 30)
            draw_medal(ui, medal, result if earned else None, at, 54, hollow=dossier.FADED, earlier=holder)
            ink = INK if earned else dossier.PENCIL
            ui.text(medal.id, cell.centerx, cell.y + 85, 12, ink, face="caps", anchor="centre")
            if holder:
                note, ink = ("New!", dossier.STAMP) if holder == result else ("Earned before", dossier.PENCIL)
                ui.text(note, cell.centerx, cell.y + 100, 11, ink, face="bold", anchor="centre")
        ui.fill(stack.take(1.5, gap=5), dossier.SHADED)
        if self.fault:
            label = "This game could not be recorded"
            tell = Message(self.app, label, self.fault, icon="triangle-alert")
            ui.button(stack.take(34), label, partial(self.app.open, tell), icon="triangle-alert", size=14)
        else:
            ui.write(stack, self._note, 13, dossier.PENCIL)

    @property
    def _note(self) -> str:
        if why_not := self.match.stakes.no_medals:
            return f"This game earns none: {why_not}."
        if self.best and self.best.won and self.best != self.result:
            return f"Your best: {result_words(self.best, self.match.scenario.system.words.turn)}."
        return "Your best game of it so far." if self.result.won else "Medals are for winning. Point at one to see how."

    def _onward(self, ui: Ui, area: FRect) -> None:
        """The gold button is Next after a win, and otherwise Restart."""
        tip = "The same set-up, with new dice"
        restart = Button("Restart", "rotate-cw", self._restart, tip)
        go_on: Action
        if self._generated:
            title = "Another mission"
            go_on = partial(self.app.replace, ToNewMission(self.match.scenario.system.id), WITH_THE_TABLE)
        elif self.next:
            title = self.next.title
            go_on = partial(guarded, self.app, "That scenario has faults", partial(self._go_on, self.next.path))
        else:
            self._gold(ui, area, restart)
            return
        left, right = row(area, 116, REST, gap=10)
        if self.match.game.world.result in self.sides:
            ui.button(left, "Restart", self._restart, icon="rotate-cw", tip=tip)
            self._gold(ui, right, Button(f"Next: {title}", "chevron-right", go_on, name="Next"))
        else:
            ui.button(left, "Next", go_on, icon="arrow-right", tip=title)
            self._gold(ui, right, restart)

    def _buttons(self, ui: Ui, area: FRect) -> None:
        app, roster = self.app, self.match.scenario.system.carry_over.roster
        leave, table, replay, plan, *keep = row(area, *equal(5 if roster else 4), gap=10)
        if roster:
            barred = "" if self.kept else "Nobody is left to keep"
            ui.button(keep[0], f"Keep the {roster.key}", self._keep, "on", "users", barred=barred)
        ui.button(replay, "Watch the replay", self._watch, icon="play")
        attempt = partial(guarded, app, "It could not be kept")
        if self._unkept:  # A plan would go with its file, so that must be kept first.
            tip = "Put it on the menu, among your own scenarios"
            ui.button(plan, "Keep the mission", partial(attempt, self._keep_mission), icon="save", tip=tip)
        else:
            ui.button(
                plan,
                "Keep as a plan",
                partial(attempt, self._keep_as_plan),
                icon="route",
                barred="Play the saved scenario, to add a plan to it" if self.match.trial else "",
                tip="Add the first side’s orders to the scenario, for the balance lab",
            )
        ui.button(table, "Back to the table", app.pop, icon="eye")
        ui.button(leave, app.behind(WITH_THE_TABLE).capitalize(), partial(app.pop, WITH_THE_TABLE), icon="menu")

    def _story(self, ui: Ui, panel: FRect) -> None:
        ui.plate(panel, PANEL, 12, RAISED)
        head, area, foot = column(padded(panel, x=20, top=6, bottom=12), 36, REST, 46)
        tip = "One page to send, with pictures, and a GIF to post"
        ui.button(padded(foot, top=10), "Battle report", self._report, icon="share-2", tip=tip, size=14)
        ui.label(head, "What happened", 12, DIM, "caps")
        ui.label(head, f"Seed {self.match.seed}", 12, DIM, anchor="right")
        with ui.scrolling("story", area, gutter=16) as stack, ui.explaining(marked=False):
            entries = Stack(padded(stack.take(0), left=58, right=-2))
            for place, (turn, event) in enumerate(self.story):
                if not place or self.story[place - 1][0] != turn:
                    ui.text(self.turns.get(turn, "Set-up"), area.x, entries.y + 16, 12, DIM, face="bold")
                log_entry(ui, event, entries, area)
            stack.y = entries.y + 10
            for name, luck in self.luck.items():
                if luck.rolls:
                    _luck(ui, name, luck, stack)


class SortieDebrief(Debrief):
    """That of a campaign's mission. Its result is taken in once the player is back at the campaign."""

    def __init__(self, app: App, match: Match, experts: Experts | None, engagement: Engagement) -> None:
        super().__init__(app, match, experts)
        self._engagement = engagement

    def _replay_from(self, crux: Crux) -> None:
        super()._replay_from(crux)
        self.app.toast("This is practice. The campaign keeps the result that you had.")

    def _medals(self, ui: Ui, area: FRect) -> None:
        """It earns none, and shows what it was played for in their place."""
        won = self.match.game.world.result in self.sides
        lines = self._engagement.prize if won else self._engagement.price
        with ui.scrolling("engagement", dossier.draw_dossier(ui, area, "The campaign"), gutter=10) as stack:
            dossier.heading(ui, stack, "The prize" if won else "The price", self._engagement.campaign)
            for line in lines or ("Nothing but the week",):
                ui.icon("check" if won else "x", stack.x + 9, stack.y + 12, 17, INK if won else dossier.STAMP)
                stack.y = ui.paragraph(line, stack.x + 26, stack.y, stack.width - 26, 17, colour=INK, face="bold") + 4
            stack.skip(6)
            ui.write(stack, "Report in, to hear what else has come of it.", 13, dossier.PENCIL)

    def _onward(self, ui: Ui, area: FRect) -> None:
        self._gold(ui, area, Button("Report in", "chevron-right", partial(self.app.pop, WITH_THE_TABLE)))

    def _buttons(self, ui: Ui, area: FRect) -> None:
        table, replay, *_ = row(area, *equal(4), gap=10)
        ui.button(table, "Back to the table", self.app.pop, icon="eye")
        ui.button(replay, "Watch the replay", self._watch, icon="play")


class BattleDebrief(Debrief):
    """That of a battle, which has the score of its series in place of medals, and leads to a rematch."""

    def __init__(self, app: App, match: Match, experts: Experts | None) -> None:
        super().__init__(app, match, experts)
        self.score = score_after(match)

    def _buttons(self, ui: Ui, area: FRect) -> None:
        """A battle leaves no team to keep, and no plan that would serve against another deployment."""
        leave, table, replay = row(area, *equal(3), gap=10)
        ui.button(
            leave, self.app.behind(WITH_THE_TABLE).capitalize(), partial(self.app.pop, WITH_THE_TABLE), icon="menu"
        )
        ui.button(table, "Back to the table", self.app.pop, icon="eye")
        ui.button(replay, "Watch the replay", self._watch, icon="play")

    def _medals(self, ui: Ui, area: FRect) -> None:
        stack, score = Stack(dossier.draw_dossier(ui, area, "The score")), self.score
        draws = counted(score.draws, "draw") if score.draws else ""
        dossier.heading(ui, stack, f"After {counted(score.games, 'game')}", draws)
        for cell, (player, side, wins) in zip(row(stack.take(112, gap=6), REST, REST), score.standings, strict=True):
            number, name, played = column(cell, 64, 24, 20)
            ink = dossier.STAMP if side == self.match.game.world.result else INK
            ui.label(number, str(wins), 58, ink, "title", anchor="centre")
            ui.label(name, player, 17, INK, "bold", anchor="centre")
            ui.label(played, f"played {the(self.match.scenario.sides[side])}", 13, dossier.PENCIL, anchor="centre")
        ui.fill(stack.take(1.5, gap=5), dossier.SHADED)
        ui.write(stack, "In a rematch each takes the other’s force and ground.", 13, dossier.PENCIL)

    def _onward(self, ui: Ui, area: FRect) -> None:
        def again() -> None:
            self.app.replace(ToTable(rematch(self.match)), screens=WITH_THE_TABLE)

        another = partial(self.app.replace, ToQuickSkirmish(self.match.scenario.system.id), WITH_THE_TABLE)
        left, right = row(area, 150, REST, gap=10)
        ui.button(left, "New skirmish", another, icon="swords", tip="Another map, fight or force", size=14)
        self._gold(ui, right, Button("Rematch", "arrow-left-right", again, "Change sides, and keep the score"))


def _draw_team(ui: Ui, team: Sequence[tuple[Sheet, str]], area: FRect) -> None:
    for cell, (sheet, fate) in zip(row(area, *equal(len(team), _PORTRAIT[0]), gap=_GAP), team, strict=True):
        picture, name, state = column(cell, _PORTRAIT[1], 22, 14)
        ui.hot(cell, f"portrait {sheet.id}", tip=sheet.name)
        if sheet.look:
            box = ui.px(picture)
            ui.surface.blit(portrait(sheet.look, box.size, sheet.tone, out=fate == OUT, radius=box.width // 9), box)
        called = sheet.name if ui.measure(sheet.name, 11, "bold") <= cell.width else sheet.name.split()[-1]
        ui.label(name, called, 12, CREAM, "bold", anchor="centre")
        ui.label(state, fate, 11, DIM if fate == FIT else VERMILION, anchor="centre")


def _account(ui: Ui, verdict: Verdict, stack: Stack) -> None:
    """The last total is the figure that people want, so it is set large at the top."""
    total = next((line for line in reversed(verdict.rows) if line.strong and line.value), None)
    area = stack.take((90 if total else 38) + account_depth(ui, verdict.rows, stack.width - 32) + 12, gap=10)
    ui.plate(area, CARD, 10, GOLD)
    inner = Stack(padded(area, x=16))
    ui.section(inner, verdict.account, 22, 16)
    if total:
        ui.label(inner.take(42, gap=10), total.value, 44, GOLD, "title")
    draw_account(ui, verdict.rows, inner)


def _luck(ui: Ui, name: str, luck: Luck, stack: Stack) -> None:
    lines = [f"{luck.good} of {counted(luck.rolls, 'roll')} went their way; the odds said {luck.expected:.1f}."]
    if luck.kindest:
        lines.append(f"Best: {luck.kindest.text} ({percent(luck.kindest.chance)} chance).")
    if luck.cruellest:
        lines.append(f"Worst: {luck.cruellest.text} ({percent(1 - luck.cruellest.chance)} chance).")
    text = "\n\n".join(lines)
    area = stack.take(80 + ui.depth(text, stack.width - 32, 13), gap=10)
    ui.plate(area, CARD)
    inner = Stack(padded(area, x=16))
    ui.section(inner, f"{name} · luck", 20, 6)
    ui.label(inner.take(40), luck.verdict, 24, GOLD, "title")
    ui.write(inner, text, 13, DIM)


def _rooms(area: FRect, count: int, across: int) -> list[FRect]:
    height = (area.height + _GAP) / ceil(count / across) - _GAP
    return [padded(cell, top=_HEADING) for cell in Stack(area).grid(count, across, height, _GAP)]


def _draw_parts(ui: Ui, parts: Sequence[Part], area: FRect) -> None:
    """Several stand in as many columns as shows them largest."""
    if len(parts) == 1:
        parts[0].draw(ui, area)
        return
    layouts = (_rooms(area, len(parts), across) for across in range(len(parts), 0, -1))
    rooms = max(layouts, key=lambda rooms: min(part.fitted(rooms[0]) for part in parts))
    for number, (part, room) in enumerate(zip(parts, rooms, strict=True), 1):
        box = part.atop(room)
        ui.heading(f"{number} · {part.title}", box.x + 6, box.y - _HEADING / 2, room.right - box.x - 6)
        part.draw(ui, box)
