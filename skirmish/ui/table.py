"""The table: playing a game."""

from functools import partial
from time import perf_counter

import pygame
from pygame import FRect

from skirmish.draw.palette import CREAM, DIM, GOLD
from skirmish.draw.pen import Pen, Stroke
from skirmish.engine.events import Event, Told
from skirmish.engine.questions import (
    PASS,
    Answer,
    Choose,
    Option,
    Order,
    PickForm,
    PickPath,
    PickPoint,
    PickTarget,
    Refused,
    Roll,
)
from skirmish.engine.scene import Ghost, Mark, Preview
from skirmish.engine.values import Id, Point
from skirmish.files.errors import BadInput
from skirmish.play.keeping import keep
from skirmish.play.match import Match
from skirmish.systems.joins import is_getaway
from skirmish.ui import panels
from skirmish.ui.app import App
from skirmish.ui.board_screen import COMMAND, BoardScreen
from skirmish.ui.debrief import Debrief
from skirmish.ui.dialogs import DiceEntry, game_menu
from skirmish.ui.forms import FormDialog
from skirmish.ui.handover import Handover
from skirmish.ui.kit import Ui
from skirmish.ui.options import draw_tiles, label_reach, pointed_option, reach_strokes
from skirmish.ui.ordering import ON_SQUARE, ON_TARGET, Ordering, reach_of
from skirmish.ui.radio import Radio
from skirmish.ui.stage_briefing import StageBriefing

THINKING = 0.004
"""The seconds of a frame after which no further step is begun."""

_HINTS: dict[type, str] = {
    PickPath: "Click where the path ends · Space or Ctrl+click adds a waypoint",
    PickTarget: "Point at a target, and click it",
    PickPoint: "Click a point on the board",
}


class TableScreen(BoardScreen):
    def __init__(self, app: App, match: Match, notice: str = "") -> None:
        humans = match.humans
        super().__init__(app, match.loaded, match.game, humans[0] if len(humans) == 1 else None)
        self.match, self.flags = match, set[str]()
        # Someone who plays the defenders might otherwise never be asked anything, nor see the switch.
        first = next(iter(self.scenario.sides))
        prompts = (prompt for stage in self.scenario.stages for prompt in stage.optional_prompts.items())
        match.prompts |= {name for name, side in prompts if side in humans and side != first}
        self.mode = ("watching", "solo", "hot-seat")[min(2, len(humans))]
        self.ordering: Ordering | None = None
        self.handover: Handover | None = None
        self._begin_handover()
        self.playback.go_to(len(match.game.journal))
        self._prepare_board()
        self._briefed = dict.fromkeys((None, *humans), match.game.world.stage)
        """For each viewer, the last stage that he has been told of."""
        self._side = humans[0] if humans else next(iter(self.scenario.sides))
        self._last_look: tuple[object, object] = (None, None)
        self._kept_turn = match.game.world.turn
        self._messages = [notice] * bool(notice)
        self._debriefed, self._paused = False, False

    def _prepare_board(self) -> None:
        """Built behind a change of screen or a briefing, and not under the player's first move of the mouse."""
        self.set_scene(self.playback.scene(), self.playback.world.stage)
        if self.scene.squares:
            self.board.squares.graph(0)
        elif not self.scene.chart:
            self.board.paths.prepare()
            reach_of(self.board)

    @property
    def acting(self) -> Id:
        return self.ordering.question.figure if self.ordering else ""

    @property
    def side(self) -> str:
        return self.playback.viewer or self._side

    def happened(self, event: Event) -> None:
        super().happened(event)
        if isinstance(event, Told) and self.match.humans:
            self._messages.append(event.text)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self._paused:
            return
        deadline = perf_counter() + THINKING
        if not self._blind:
            self.playback.advance(self.hurried(seconds))
        while (
            self._ready and not (self._messages or self._unbriefed) and perf_counter() < deadline and self.match.tick()
        ):
            self._begin_handover()
            if not self._blind:
                self.playback.advance(0)
        if self._unbriefed:
            self._brief()
        elif self._messages:
            self.app.open(Radio(self.app, self._messages.pop(0)))
        elif self._ready:
            self._ask()

    @property
    def _blind(self) -> bool:
        return bool(self.handover and self.handover.drawn)

    @property
    def _ready(self) -> bool:
        """Whether all that is to be shown has been."""
        return self._blind or not self.playback.busy

    @property
    def _unbriefed(self) -> bool:
        """A getaway has only its message, since it must not lose the pace."""
        number = self.playback.world.stage
        new = number > self._briefed[self.playback.viewer] and not is_getaway(self.scenario, number)
        return new and bool(self.match.humans) and not self._blind

    def _brief(self) -> None:
        playback, said, self._messages = self.playback, self._messages, []
        # Without fog there is no curtain, and both players read it together.
        self._briefed |= dict.fromkeys([playback.viewer] if playback.stage.fog else self._briefed, playback.world.stage)
        self._prepare_board()
        self.app.open(StageBriefing(self.app, self.scenario, playback.view(playback.world), self.side, said))

    def _ask(self) -> None:
        match, question = self.match, self.match.waiting
        if match.game.world.over and not self._debriefed:
            self.debrief()
        elif question and match.game.world.turn != self._kept_turn:
            self.leave()
        foggy = bool(self.scenario.at(match.game.world).fog)
        if not foggy:
            self._end_handover()
        if self.handover and question and not self.ordering:
            question = self.handover.next_question(question)
        if isinstance(question, Roll):
            undo = self.undo if match.undo_kind else None
            self.app.open(DiceEntry(self.app, question, self.give, self.pause, undo, secret=foggy))
        elif isinstance(question, Choose) and not self.ordering:
            self._side = question.seat
            view = self.scenario.view(match.game.world, question.seat)
            grip = ON_SQUARE if self.playback.scene().squares else ON_TARGET
            self.ordering = Ordering(self.scenario.at(view), view, question, self.flags, grip)
            if self.ordering.origin:
                self.camera.keep_in_view(self.ordering.origin)
        if (ordering := self.ordering) and ordering.option and isinstance(ordering.option.pick, PickForm):
            cancel = partial(ordering.select, ordering.default) if len(ordering.options) > 1 else None
            self.app.open(FormDialog(self.app, ordering.question, ordering.option, self.give, cancel))

    def give(self, answer: Answer) -> None:
        asked = self.ordering.question if self.ordering else None
        try:
            if asked and asked is not self.match.game.question and isinstance(answer, Order):
                asked.plan(answer)
                self.match.queued[asked.figure, asked.key] = answer
            else:
                self.match.give(answer)
        except Refused as reason:
            self.app.toast(f"{reason}.")
        else:
            self.ordering, self.chosen = None, ""

    def end_turn(self) -> None:
        if self.ordering:
            self.match.pass_the_rest(self.ordering.question)
            self.ordering = None

    def _stand_by(self) -> None:
        who = self.acting
        self.give(Order(PASS))
        self.match.standing_by.add(who)

    def undo(self) -> None:
        if self.match.undo_kind and not self._blind:
            self.match.undo()
            for playback in self.handover.playbacks.values() if self.handover else (self.playback,):
                playback.go_to(min(playback.steps, len(self.match.game.journal)))
            self.ordering, self._debriefed = None, False
            self._begin_handover()

    def redo(self) -> None:
        if self.ordering and self.match.can_redo:
            self.match.redo()
            self.ordering = None

    def save(self) -> None:
        try:
            self.app.toast(f"Saved to {keep(self.match, automatic=False)}")
        except BadInput as error:
            self.app.toast(str(error))

    def leave(self) -> str:
        """Autosave. It is also done at the first question of each turn."""
        self._kept_turn = self.match.game.world.turn
        if not self.match.marks:
            return ""
        try:
            return str(keep(self.match, automatic=True))
        except BadInput as error:
            self.app.toast(f"The autosave failed. {error}")
            return ""

    def _begin_handover(self) -> None:
        """As soon as a game of two people is in a stage with fog, before any of that stage is shown."""
        match = self.match
        if not self.handover and len(match.humans) > 1 and self.scenario.at(match.game.world).fog:
            self.handover = Handover(match, self.happened)

    def _end_handover(self) -> None:
        if self.handover:
            self.handover = None
            self.playback = type(self.playback)(self.scenario, self.match.game, None, self.happened)
            self.playback.go_to(len(self.match.game.journal))

    def debrief(self) -> None:
        self._debriefed = True
        self._end_handover()
        self.app.show(Debrief(self.app, self.match, self))

    def pause(self) -> None:
        self.app.open(game_menu(self.app, self.playback.stage, self.save))

    def cancel(self) -> bool:
        return (not self.ruler and self.ordering is not None and self.ordering.cancel()) or super().cancel()

    def _on_himself(self, ordering: Ordering, p: Point) -> bool:
        """Pointing at the figure who acts gives no order, unless the chosen option can be aimed there."""
        token, pick = self.pointed_token, ordering.option.pick if ordering.option else None
        return bool(token and token.id == self.acting and not isinstance(pick, PickPoint) and not ordering.aims_at(p))

    def click(self, p: Point) -> None:
        ordering = self.ordering
        if ordering is None or self._on_himself(ordering, p):
            super().click(p)
        elif pygame.key.get_mods() & COMMAND:
            ordering.add_waypoint(p)
        elif order := ordering.click(p):
            self.give(order)
        elif not ordering.waypoints:
            super().click(p)

    def key(self, key: int, mods: int) -> None:
        ordering = self.ordering
        if self._blind:
            if key == pygame.K_ESCAPE:
                self.pause()
        elif mods & COMMAND:
            redo = key == pygame.K_y or (key == pygame.K_z and mods & pygame.KMOD_SHIFT)
            (self.redo if redo else {pygame.K_z: self.undo, pygame.K_s: self.save}.get(key, lambda: None))()
        elif ordering and key in (pygame.K_RETURN, pygame.K_KP_ENTER):
            self.end_turn() if mods & pygame.KMOD_SHIFT else self.give(ordering.usual)
        elif ordering and key == pygame.K_SPACE and (p := self.pointer):
            ordering.add_waypoint(p)
        elif ordering and key == pygame.K_BACKSPACE:
            ordering.waypoints = ordering.waypoints[:-1]
        elif ordering and pygame.K_1 <= key < pygame.K_1 + min(9, len(ordering.options)):
            self._press(ordering.options[key - pygame.K_1])
        else:
            super().key(key, mods)

    def _press(self, option: Option) -> None:
        if self.ordering and not option.barred:
            self.ruler = None
            dialled = self.ordering.order if option == self.ordering.option and not option.pick else None
            if order := dialled or self.ordering.at_once(option):
                self.give(order)
            else:
                self.ordering.select(option)

    def _lift_curtain(self) -> None:
        if self.handover:
            self.playback, self.ruler, self.chosen = self.handover.lift(), None, ""
            self.camera.fit()

    def draw(self, ui: Ui) -> None:
        if self.handover and self.handover.drawn:
            self.handover.draw(ui, self._lift_curtain, self.pause)
            return
        self.hint = "Shift hurries the animation · Right-drag pans · The wheel zooms"
        if ordering := self.ordering:
            over = pointed_option(ui, ordering)
            if (p := self.pointer) and not self.ruler and not self._on_himself(ordering, p):
                # While the board slides under a still pointer, a new preview each frame would make it stutter.
                if self._last_look[0] == self.camera.centre or self._last_look[1] != ui.mouse:
                    ordering.point_at(p)
            else:
                ordering.consider(over and ordering.at_once(over))
            self.hint = _HINTS.get(type(ordering.option.pick) if ordering.option else type(None), "Choose on the right")
            if self.scene.chart and ordering.goes_places:
                self.hint = "Point at a gold circle, and click to drive there"
            self.hint += " · Right-drag pans" + " · Enter passes" * (not ordering.advised)
        self._last_look = (self.camera.centre, ui.mouse)
        super().draw(ui)

    def marks(self) -> list[Mark]:
        return self.ordering.marks() if self.ordering and not self.ruler else []

    @property
    def _reaching(self) -> Ordering | None:
        return self.ordering if self.ordering and not self.ordering.waypoints and not self.ruler else None

    def strokes(self) -> list[Stroke]:
        return list(reach_strokes(self._reaching, self.scene)) if self._reaching else []

    def underlay(self, pen: Pen) -> None:
        if self._reaching:
            label_reach(pen, self._reaching, self.scene, self.pointer)

    def overlay(self, pen: Pen) -> None:
        ordering = self.ordering
        if self.ruler or not (p := self.pointer):
            return
        token = self.pointed_token
        # A tag must clear the gauge of the figure that it names.
        lift = 1.0 + (20 * pen.scale / self.camera.zoom if token and token.gauge else 0)
        if ordering and ordering.tag:
            ends = [mark.at for mark in ordering.preview.marks if isinstance(mark, Ghost)]
            pen.label(ordering.tag, ends[-1] if ends else p, GOLD if ordering.preview.refusal else CREAM, lift=lift)
        elif token and token.name:
            pen.label(token.name, p, lift=lift)

    def switched(self) -> tuple[object, ...]:
        match, queueing = self.match, self.handover and set(self.handover.queueing)
        return (set(match.prompts), set(match.standing_by), set(match.delegated), queueing)

    def switches(self, ui: Ui, x: float, y: float, width: float) -> float:
        prompts = self.match.prompts
        for prompt, side in self.playback.stage.optional_prompts.items():
            if side == self.side and side in self.match.humans:
                toggle = partial(prompts.symmetric_difference_update, {prompt})
                ui.tick(FRect(x, y, width, 26), prompt, prompt in prompts, toggle)
                y += 28
        for sheet in self.scene.sheets:
            if sheet.id in self.match.standing_by and sheet.side == self.side and not sheet.out:
                wake = partial(self.match.standing_by.discard, sheet.id)
                ui.tick(FRect(x, y, width, 26), f"{sheet.name} stands by", True, wake)
                y += 28
        return self.handover.switches(ui, x, y, width) if self.handover else y

    def controls(self) -> tuple[object, ...]:
        match, ordering, game = self.match, self.ordering, self.match.game
        asked = ordering and (ordering, ordering.option, ordering.order, ordering.preview, set(ordering.flags))
        knobs = ordering and ordering.dialling.knobs
        history = (match.undo_kind, match.can_redo, bool(match.marks), game.world.over and not self.playback.busy)
        return (asked, knobs, history, self.ruler and self.ruler.preview, self._paused)

    def side_panel(self, ui: Ui, area: FRect) -> FRect:
        y, ordering = area.y, self.ordering
        if ordering:
            queued = "Ahead: " * (ordering.question is not self.match.game.question)
            y = ui.paragraph(queued + ordering.question.prompt, area.x, y, area.width, 16, CREAM, "bold") + 8
            y = draw_tiles(ui, ordering, self._press, area.x, y, area.width)
        shown = self.ruler.preview if self.ruler else ordering.preview if ordering else None
        if ordering and shown and not self.ruler and ordering.order is None:
            passing = f"{shown.caption} if you {ordering.question.pass_label.lower()}"
            hint = ordering.option.hint if ordering.option else ""
            shown = shown._replace(caption=passing) if shown.bar else Preview(caption=hint)
        if ordering and ordering.option and shown and not (shown.headline or shown.caption or shown.refusal):
            shown = Preview(caption=ordering.option.hint)
        if shown and (shown.headline or shown.caption or shown.refusal):
            y = max(panels.preview(ui, shown, area.x, y, area.width), y + 150)
        return FRect(area.x, y, area.width, self._buttons(ui, area) - 10 - y)

    def _buttons(self, ui: Ui, area: FRect) -> float:
        match, ordering, kind = self.match, self.ordering, self.match.undo_kind
        main = FRect(area.x, area.bottom - 44, area.width, 44)
        if match.game.world.over and not self.playback.busy:
            ui.button(main, "Debrief", self.debrief, "main")
        elif not match.humans:
            ui.button(
                main, "Go on" if self._paused else "Pause", self._toggle_pause, icon="play" if self._paused else "pause"
            )
        elif ordering:
            label, small = ordering.question.pass_label, FRect(main.x, main.y, 104, main.height)
            if ordering.advised:
                ui.button(small, label, partial(self.give, Order(PASS)), size=13)
                label = ordering.advised.label
            elif ordering.question.routine:
                tip = "Pass this figure’s turns until something happens, or until it is unticked on the left"
                ui.button(small, "Stand by", self._stand_by, tip=tip, size=13)
            if ordering.advised or ordering.question.routine:
                main = FRect(main.x + 110, main.y, main.width - 110, main.height)
            ui.button(main, label, partial(self.give, ordering.usual), "main")
        else:
            ui.text("Hold Shift to hurry", *main.center, 13, DIM, anchor="centre")
        if not match.humans:
            return main.y
        y = main.y - 44
        tip = "Dice have been rolled, and the same choices will meet the same dice" if kind == "rewind" else "Ctrl+Z"
        barred = "" if kind else "Dice have been rolled or something seen since" if match.marks else "Nothing to undo"
        ui.button(FRect(area.x, y, 104, 36), (kind or "undo").title(), self.undo, "plain", "undo-2", barred, tip, 13)
        ui.button(
            FRect(area.x + 110, y, 38, 36),
            "Redo (Ctrl+Shift+Z)",
            self.redo,
            "plain",
            "redo-2",
            "" if ordering and match.can_redo else "Nothing to redo",
        )
        tip = "Pass this and everything else this turn, shots too (Shift+Enter)"
        ui.button(
            FRect(area.x + 154, y, area.width - 154, 36),
            "Pass the rest",
            self.end_turn,
            barred="" if ordering else "Not your go",
            tip=tip,
            size=13,
        )
        return y

    def _toggle_pause(self) -> None:
        self._paused = not self._paused
