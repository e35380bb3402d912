"""Conducting a game at the table: moving it on, whom to ask and when, and what may be done to it."""

from functools import partial
from time import perf_counter

from skirmish.engine.events import Event, Told
from skirmish.engine.forms import PickForm
from skirmish.engine.questions import PASS, Answer, Choose, Option, Order
from skirmish.engine.rolls import Roll
from skirmish.engine.values import Id, Refused
from skirmish.files.errors import BadInput
from skirmish.play.autosaves import keep
from skirmish.play.match import Match
from skirmish.rules.stages import is_getaway
from skirmish.ui.app import App
from skirmish.ui.board_screen import BoardScreen
from skirmish.ui.debrief import Debrief
from skirmish.ui.dialogs import DiceEntry, game_menu
from skirmish.ui.forms import FormDialog
from skirmish.ui.handover import Handover
from skirmish.ui.ordering import ON_SQUARE, ON_TARGET, Ordering, reach_of
from skirmish.ui.playback import Playback
from skirmish.ui.radio import Radio
from skirmish.ui.stage_briefing import StageBriefing

THINKING = 0.004
"""The seconds of a frame after which no further step is begun."""


class GameScreen(BoardScreen):
    def __init__(self, app: App, match: Match, notice: str = "") -> None:
        humans = match.humans
        super().__init__(app, match.loaded, match.game, humans[0] if len(humans) == 1 else None)
        self.match, self.flags = match, set[str]()
        # Someone who plays the defenders might otherwise never be asked anything, nor see the switch.
        first = next(iter(self.scenario.sides))
        prompts = self.scenario.commands.optional_prompts().items()
        match.prompts |= {name for name, side in prompts if side in humans and side != first}
        self.mode = ("watching", "solo", "hot-seat")[min(2, len(humans))]
        self.ordering: Ordering | None = None
        self.handover: Handover | None = None
        self._form: FormDialog | None = None
        self._begin_handover()
        self.playback.go_to(len(match.game.journal))
        self._prepare_board()
        self._briefed = dict.fromkeys((None, *humans), match.game.world.stage)
        """For each viewer, the last stage that he has been told of."""
        self._side = humans[0] if humans else next(iter(self.scenario.sides))
        self._kept_turn = match.game.world.turn
        self._messages = [notice] * bool(notice)
        self._debriefed, self.paused = False, False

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
        if self.paused:
            return
        deadline = perf_counter() + THINKING
        if not self.blind:
            self.playback.advance(self.hurried(seconds))
        while (
            self._ready and not (self._messages or self._unbriefed) and perf_counter() < deadline and self.match.tick()
        ):
            self._begin_handover()
            if not self.blind:
                self.playback.advance(0)
        if self._unbriefed:
            self._brief()
        elif self._messages:
            self.app.open(Radio(self.app, self._messages.pop(0)))
        elif self._ready:
            self._ask()

    @property
    def blind(self) -> bool:
        return bool(self.handover and self.handover.drawn)

    @property
    def _ready(self) -> bool:
        """Whether all that is to be shown has been."""
        return self.blind or not self.playback.busy

    @property
    def _unbriefed(self) -> bool:
        """A getaway has only its message, since it must not lose the pace."""
        number = self.playback.world.stage
        new = number > self._briefed[self.playback.viewer] and not is_getaway(self.scenario, number)
        return new and bool(self.match.humans) and not self.blind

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
            self._open_form(ordering, ordering.option)

    def _open_form(self, ordering: Ordering, option: Option) -> None:
        """One that was left for the rules or the menu comes back as it was filled in."""
        if not (self._form and self._form.question is ordering.question and self._form.option is option):
            cancel = partial(ordering.select, ordering.default) if len(ordering.options) > 1 else None
            self._form = FormDialog(self.app, ordering.question, option, self.give, cancel)
        self.app.open(self._form)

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

    def stand_by(self) -> None:
        who = self.acting
        self.give(Order(PASS))
        self.match.standing_by.add(who)

    def undo(self) -> None:
        if self.match.undo_kind and not self.blind:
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
            self.playback = Playback(self.scenario, self.match.game, None, self.happened)
            self.playback.go_to(len(self.match.game.journal))

    def debrief(self) -> None:
        self._debriefed = True
        self._end_handover()
        self.app.show(Debrief(self.app, self.match, self))

    def pause(self) -> None:
        self.app.open(game_menu(self.app, self.playback.stage, self.save))

    def press(self, option: Option) -> None:
        if self.ordering and not option.barred:
            self.ruler = self._form = None
            dialled = self.ordering.order if option == self.ordering.option and not option.pick else None
            if order := dialled or self.ordering.at_once(option):
                self.give(order)
            else:
                self.ordering.select(option)

    def lift_curtain(self) -> None:
        if self.handover:
            self.playback, self.ruler, self.chosen = self.handover.lift(), None, ""
            self.camera.fit()

    def toggle_pause(self) -> None:
        self.paused = not self.paused
