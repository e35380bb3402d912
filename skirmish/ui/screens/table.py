"""The table: a game played with the mouse and keys. It knows only what its session shows it."""

from functools import partial
from time import perf_counter

import pygame

from skirmish.draw.items import Item
from skirmish.draw.palette import CREAM, GOLD
from skirmish.draw.pen import Pen
from skirmish.draw.regions import Key
from skirmish.draw.stairs import stairs_at, with_gaps
from skirmish.engine.events import Event, Overruled, Told
from skirmish.engine.forms import PickForm
from skirmish.engine.questions import PASS, Choose, Option, Order, PickPath, PickPoint, PickTarget
from skirmish.engine.rolls import Roll
from skirmish.engine.scene import Ghost, Mark
from skirmish.engine.values import Id, Point, Refused
from skirmish.files.errors import BadInput
from skirmish.files.saves.party import Party
from skirmish.play.journeys import Journey
from skirmish.play.session import Session, Switch
from skirmish.rules.rulings import SAY
from skirmish.ui.app import App
from skirmish.ui.board.advising import Advising
from skirmish.ui.board.coaching import CoachCard
from skirmish.ui.board.desk import Desk
from skirmish.ui.board.ordering import ON_SQUARE, ON_TARGET, Ordering
from skirmish.ui.board.playback import Playback
from skirmish.ui.board.reaching import Reaching
from skirmish.ui.board.screen import THINKING, BoardScreen
from skirmish.ui.dialogs.dice import DiceEntry
from skirmish.ui.dialogs.forms import FormDialog
from skirmish.ui.dialogs.messages import Message, Radio, StageBriefing, game_menu, guarded
from skirmish.ui.dialogs.seats import SeatsDialog
from skirmish.ui.dialogs.sharing import offer_to_save
from skirmish.ui.hud.buttons import Button
from skirmish.ui.hud.odds import Odds, says_something
from skirmish.ui.hud.places import Places
from skirmish.ui.hud.seats import draw_button, draw_whose_go
from skirmish.ui.routes import Engagement, ToDebrief, ToMaster, ToTable
from skirmish.ui.sound.music import CALM
from skirmish.ui.warming import prepare
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.keys import COMMAND
from skirmish.ui.widgets.layout import padded

_MODES = {0: "watching", 1: "solo"}
_HINTS: dict[type, str] = {
    PickPath: "Click where to go, however far · Space or Ctrl+click adds a waypoint",
    PickTarget: "Point at a target, and click it",
    PickPoint: "Click a point on the board",
}


class TableScreen(BoardScreen):
    name = "game"

    def __init__(
        self,
        app: App,
        session: Session,
        notice: str = "",
        *,
        advised: bool = False,
        overruling: bool = False,
        engagement: Engagement | None = None,
    ) -> None:
        super().__init__(app, session.loaded, session.viewpoint)
        self.session, self.mode = session, _MODES.get(len(session.humans), "hot-seat")
        self._engagement, self._overruling = engagement, overruling
        self.party = session.party
        if self.party.players[1:]:
            self.mode = f"{len(self.party.players)} players"
        if session.is_a_sandbox:
            self.mode = "what if"
        self.ordering: Ordering | None = None
        self._advising: Advising | None = None
        self._advise_unasked = advised
        self.reaching = Reaching()
        self.waited = 0.0
        """The seconds for which an expert has held the game up."""
        self.flags: set[str] = set()
        self.paused = False
        self._playbacks = {session.viewpoint: self.playback}
        """Each player finds his own where he left it."""
        self._messages = [notice] if notice else []
        self.notice = ""
        """Why the player has been handed a question, or was spared one. It shows until his next order."""
        self._debriefed = self._just_asked = self._has_asked = False
        self._last_look: tuple[object, object] = (None, None)
        """The camera's centre and the mouse, in the last frame."""
        self.desk, self.coach = Desk(self), CoachCard(self)
        self._prepare_board()

    def opened(self) -> None:
        self.session.start_planning()
        if self._overruling:
            self.overrule()

    def _prepare_board(self) -> None:
        """Built behind a change of screen or a briefing, and not under the player's first move of the mouse."""
        self.set_scene(self.playback.scene(), self.playback.stage_number)
        list(prepare(self.board, self.scene))

    @property
    def acting(self) -> Id:
        return self.ordering.question.figure if self.ordering else ""

    @property
    def side(self) -> str:
        return self.session.side

    # Moving the game on.

    def happened(self, event: Event) -> None:
        if isinstance(event, Told) and self.session.humans:
            self._messages.append(event.text)
        elif isinstance(event, Overruled) and event.ruling == SAY and self.session.humans:
            self._messages.append(f"{event.text}\n\n{event.detail}")

    @property
    def tension(self) -> int:
        """The music must tell the next player nothing of what the last one saw."""
        return CALM if self.session.curtain else super().tension

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.session.experts.listen()
        if self.advising:
            self.advising.listen(self.camera)
        self.waited = self.waited + seconds if self.session.thinking else 0.0
        if self.paused or not (self.is_laid_out or self.session.curtain):
            return
        deadline, stepped = perf_counter() + THINKING, False
        self._show(self.hurried(seconds))
        while self._caught_up and not (self._messages or self._unbriefed) and perf_counter() < deadline:
            if not self.session.tick():
                break
            self.waited, stepped = 0.0, True
            self._show(0)
        if self._unbriefed:
            self._brief()
        elif self._messages:
            self.app.open(Radio(self.app, self._messages.pop(0)))
        elif fault := self.session.experts_fault:
            self._tell_fault(fault)
        elif self._caught_up and not (self.session.winding_up or (stepped and perf_counter() > deadline)):
            self._ask()
        self.coach.update(seconds)

    def _tell_fault(self, fault: str) -> None:
        """However the message is closed, he is asked again unless he has been dismissed."""
        self.session.experts.try_again()
        buttons = [("Try again", lambda: None), ("Let the ordinary bot take over", self.session.dismiss_the_expert)]
        self.app.open(Message(self.app, "The expert cannot go on", fault, buttons, "circle-x"))

    def _show(self, seconds: float) -> None:
        self._follow_viewpoint()
        if not (self.session.curtain or self.session.winding_up):
            self.playback.advance(seconds)

    def _follow_viewpoint(self) -> None:
        viewpoint = self.session.viewpoint
        if viewpoint not in self._playbacks:
            self._playbacks[viewpoint] = Playback(viewpoint, self.happened)
        self.playback = self._playbacks[viewpoint]

    @property
    def _caught_up(self) -> bool:
        """Whether all that is to be shown has been."""
        return self.session.curtain or self.session.winding_up or not self.playback.busy

    @property
    def _unbriefed(self) -> bool:
        return self.session.needs_briefing(self.playback.stage_number)

    def _brief(self) -> None:
        said, self._messages = self._messages, []
        self.session.mark_briefed(self.playback.stage_number)
        self._prepare_board()
        view = self.playback.viewpoint.view_after(self.playback.steps)
        self.app.open(StageBriefing(self.app, self.scenario, view, self.side, said))

    def _ask(self) -> None:
        session = self.session
        if session.over and not self._debriefed:
            self.debrief()
        elif session.autosave_due:
            self._autosave()
            return  # A save, a question and its first preview are each work enough for a frame.
        question = None if self.ordering else session.next_question()
        self._follow_viewpoint()
        if isinstance(question, Choose) and not self._has_asked:
            # The first question's options need paths that nothing has found yet, which is work enough for a frame.
            self._has_asked = True
            question.options()
        elif isinstance(question, Roll):
            undo = self.undo if session.undo_kind else None
            self.app.open(DiceEntry(self.app, question, session.give_dice, self.pause, undo))
        elif question:
            grip = ON_SQUARE if self.playback.scene().squares else ON_TARGET
            self.notice = " ".join(session.take_notices())
            view = session.view_for(question)
            self.ordering = Ordering(self.scenario.at(view), view, question, self.flags, grip)
            self._just_asked = True
            self.ordering.numbers = session.viewpoint.numbers_after(session.viewpoint.steps)
            if self.ordering.origin:
                self.camera.keep_in_view(self.ordering.origin, *self.ordering.nearest_target())
            if self._advise_unasked:
                self._advise_unasked = False
                self.toggle_advice()
        if (ordering := self.ordering) and ordering.option and isinstance(ordering.option.pick, PickForm):
            cancel = partial(ordering.select, ordering.default) if len(ordering.options) > 1 else None
            consult = partial(session.consult, ordering.question)
            form = FormDialog(self.app, ordering.question, ordering.option, self.give, cancel, consult=consult)
            if player := session.player_of(ordering.question.seat, ordering.question.figure):
                form.player = player.name
            self.app.open(form)

    # What a player can do.

    def press(self, option: Option) -> None:
        if self.ordering and not option.barred:
            self.ruler = None
            dialled = self.ordering.order if option == self.ordering.option and not option.pick else None
            if order := dialled or self.ordering.at_once(option):
                self.try_to(order)
            else:
                self.ordering.select(option)

    def try_to(self, order: Order, journey: Journey | None = None) -> None:
        """Give an order, unless it is a ruinous one that has been asked for only once."""
        if self.ordering and self.ordering.confirms(order):
            self.give(order, journey)

    def give(self, order: Order, journey: Journey | None = None) -> None:
        if not self.ordering:
            return
        try:
            self.session.give(self.ordering.question, order, journey)
        except Refused as reason:
            self.app.toast(f"{reason}.")
        else:
            self._answered()

    def _answered(self) -> None:
        self.ordering, self.chosen, self.notice = None, "", ""

    def carry_on(self) -> None:
        """What Enter and the gold button do."""
        if self.ordering and self.ordering.must_choose:
            self.notice = "Enter does not answer this. Click an answer, or press its number."
        elif self.ordering:
            self.try_to(self.ordering.usual)

    def pick_out(self, piece: Id) -> None:
        """A click on a figure or his card selects him, and gives him the go if he is a friend who may have it."""
        order = self.ordering.handing_over(piece) if self.ordering else None
        if order:
            self.give(order)
        else:
            self.choose(piece)
            self.notice = self.ordering.why_not_his_go(piece) if self.ordering else ""

    @property
    def advising(self) -> Advising | None:
        """Advice lasts as long as the question that it is about."""
        return self._advising if self._advising and self._advising.ordering is self.ordering else None

    def toggle_advice(self) -> None:
        if self.advising or not self.ordering:
            self._advising = None
        else:
            self._advising = Advising(self.ordering, self.session.consult(self.ordering.question))

    def take_advice(self) -> None:
        if self.advising and self.advising.order:
            self.give(self.advising.order)

    def stand_still(self) -> None:
        ordering = self.ordering
        if not ordering or not self.session.can_stand_still(ordering.question) or not ordering.confirms(Order(PASS)):
            return
        if self.session.stand_still(ordering.question):
            self._answered()
        else:
            self.notice = "The others will stand still. This one has an attack to make, or to pass up."

    def stand_by(self) -> None:
        if self.ordering and self.ordering.confirms(Order(PASS)):
            self.session.stand_by(self.ordering.question)
            self._answered()

    def undo(self) -> None:
        if self.session.undo_kind and not self.session.curtain:
            self.session.undo()
            self._ask_afresh(self.session.viewpoint.steps)

    def _ask_afresh(self, steps: int) -> None:
        """The game is as it was for only so many steps."""
        for playback in self._playbacks.values():
            playback.go_to(min(playback.steps, steps))
        self.ordering, self._debriefed, self.notice = None, self._debriefed and self.session.over, ""

    def redo(self) -> None:
        if self.ordering and self.session.can_redo:
            self.session.redo()
            self.ordering = None

    def lift_curtain(self) -> None:
        self.session.lift_curtain()
        self._follow_viewpoint()
        self.ruler, self.chosen, self.notice = None, "", ""
        self.open_on_the_team()

    def toggle_pause(self) -> None:
        self.paused = not self.paused

    def pause(self) -> None:
        stage, over = self.playback.stage, self.session.over
        if self._engagement:  # A campaign's mission is not restarted, and is always saved already.
            call_off = [] if over else [("Call the mission off", self._engagement.call_off)]
            self.app.open(game_menu(self.app, stage, more=call_off))
            return
        more = [] if over else [("Players", self._seat), ("What if…", self._ask_what_if)]
        self.app.open(game_menu(self.app, stage, self.save, self.session, more, self._save_as))

    def _save_as(self) -> None:
        guarded(self.app, "It was not saved", lambda: offer_to_save(self.app, self.session.to_send()))

    def overrule(self) -> None:
        self.app.push(ToMaster(self.session, self._ask_afresh))

    def _seat(self) -> None:
        def reseat(seats: dict[str, str], party: Party) -> None:
            self.app.replace(ToTable(self.session.reseated(seats, party)))

        sides, figures = self.scenario.sides, self.session.figures_to_seat()
        self.app.open(SeatsDialog(self.app, sides, figures, seats=self.session.seats, party=self.party, done=reseat))

    def _ask_what_if(self) -> None:
        def open_sandbox() -> None:
            self.app.push(ToTable(self.session.sandbox(), overruling=True))

        text = (
            "You get a copy of this game, with other dice and the game master’s seat. The game itself waits as it is."
        )
        if self.session.keeps_secrets:
            medals = "" if self.session.stakes.no_medals else ", so it will earn no medals"
            text += f"\n\nThat seat shows all of this game’s secrets{medals}."
        self.app.open(
            Message(self.app, "What if…", text, [("Try it", open_sandbox), ("Play on", lambda: None)], "crown")
        )

    def debrief(self) -> None:
        self._debriefed = True
        self._autosave()
        self.app.push(ToDebrief(self.session.reveal(), self.session.experts, self._engagement))
        self._follow_viewpoint()

    def save(self) -> None:
        try:
            self.session.save()
        except BadInput as error:
            self.app.toast(str(error))
        else:
            where = "with the campaign" if self._engagement else "under “Saves and replays” in the menu"
            self.app.toast(f"Saved. It is {where}.")

    def _autosave(self) -> str:
        try:
            return str(self.session.autosave() or "")
        except BadInput as error:
            self.app.toast(f"The autosave failed. {error}")
            return ""

    def leave(self) -> str:
        super().leave()
        self.session.experts.close()
        kept = self._autosave()
        return "" if self._engagement else kept  # `skirmish resume` does not open a campaign.

    # The mouse and keys.

    def cancel(self) -> bool:
        if self.ruler:
            return super().cancel()
        return (self.ordering.cancel() if self.ordering else self.session.stop_marching()) or super().cancel()

    def _on_himself(self, ordering: Ordering, p: Point) -> bool:
        """Pointing at the figure who acts gives no order, unless the chosen option can be aimed there."""
        token, pick = self.pointed_token, ordering.option.pick if ordering.option else None
        return bool(token and token.id == self.acting and not isinstance(pick, PickPoint) and not ordering.aims_at(p))

    def _meant(self, ordering: Ordering, p: Point) -> Point:
        """To point a walk at stairs is to take them, unless he has to come by them to get there."""
        storeys, pick = self.board.storeys, ordering.option.pick if ordering.option else None
        end = stairs_at(storeys, p) if isinstance(pick, PickPath) and not self.pointed_token else None
        start = ordering.waypoints[-1] if ordering.waypoints else ordering.origin
        if end is None or start is None or storeys.least_walk(start, end.leads_to) < storeys.least_walk(start, end.at):
            return p
        return end.leads_to

    def click(self, p: Point) -> None:
        ordering = self.ordering
        if ordering is None or self._on_himself(ordering, p):
            super().click(p)
        elif pygame.key.get_mods() & COMMAND:
            ordering.add_waypoint(self._meant(ordering, p))
        elif friend := ordering.friend_at(p):
            self.pick_out(friend)
        elif order := ordering.click(self._meant(ordering, p)):
            self.try_to(order, ordering.journey)
        elif not ordering.waypoints:
            super().click(p)

    def key(self, key: int, mods: int) -> None:
        ordering = self.ordering
        if self.session.curtain:
            if key == pygame.K_ESCAPE:
                self.pause()
        elif mods & COMMAND:
            self._shortcut(key, mods)
        elif ordering and key in (pygame.K_RETURN, pygame.K_SPACE) and self.director.just_skipped:
            return
        elif ordering and key == pygame.K_RETURN and mods & pygame.KMOD_SHIFT:
            self.stand_still()
        elif ordering and key == pygame.K_RETURN:
            self.carry_on()
        elif ordering and key == pygame.K_SPACE and (p := self.pointer):
            ordering.add_waypoint(self._meant(ordering, p))
        elif key == pygame.K_g and self.party.has_master:
            self.overrule()
        elif key == pygame.K_h and mods & pygame.KMOD_SHIFT:
            self.take_advice()
        elif key == pygame.K_h:
            self.toggle_advice()
        elif ordering and key == pygame.K_BACKSPACE:
            ordering.waypoints = ordering.waypoints[:-1]
        elif ordering and pygame.K_1 <= key <= pygame.K_9:
            self.desk.press_number(key - pygame.K_1)
        else:
            super().key(key, mods)

    def _shortcut(self, key: int, mods: int) -> None:
        if key == pygame.K_y or (key == pygame.K_z and mods & pygame.KMOD_SHIFT):
            self.redo()
        elif key == pygame.K_z:
            self.undo()
        elif key == pygame.K_s:
            self.save()

    # The board.

    def draw(self, ui: Ui) -> None:
        if self.session.curtain:
            self.desk.draw_curtain(ui)
            return
        ordering, just_asked, self._just_asked = self.ordering, self._just_asked, False
        if ordering and not just_asked:
            over = self.desk.pointed_option
            if (p := self.pointer) and not self.ruler and not (self._on_himself(ordering, p) or ordering.friend_at(p)):
                # While the board slides under a still pointer, a new preview each frame would make it stutter.
                if self._last_look[0] == self.camera.centre or self._last_look[1] != ui.mouse:
                    ordering.point_at(self._meant(ordering, p))
            else:
                ordering.consider(over and ordering.at_once(over))
            self.hint = _HINTS.get(type(ordering.option.pick) if ordering.option else type(None), "")
            if self.scene.chart and ordering.goes_places:
                self.hint = "Point at a gold circle, and click to drive there"
        self._last_look = (self.camera.centre, ui.mouse)
        self.reaching.follow(ordering if ordering and not ordering.waypoints and not self.ruler else None)
        super().draw(ui)
        self.coach.point(ui)
        self.reaching.work(self.app.clock)

    def marks(self) -> list[Mark]:
        if self.ruler:
            return []
        ordered = (
            self.reaching.shaded(with_gaps(self.board, self.scene, self.ordering.marks())) if self.ordering else ()
        )
        return [*self.session.march_marks(), *ordered, *(self.advising.marks if self.advising else ())]

    @property
    def settled(self) -> bool:
        return self.session.curtain or (super().settled and self.reaching.settled)

    def kept(self) -> tuple[Item, ...]:
        return self.reaching.items

    @property
    def legend(self) -> tuple[Key, ...]:
        return self.reaching.legend

    def overlay(self, pen: Pen) -> None:
        ordering = self.ordering
        self.coach.mark_the_place(pen)
        self.reaching.label_paces(pen)
        if self.advising and not self.ruler:
            self.advising.point_out(pen)
        if self.ruler or not (p := self.pointer):
            return
        token = self.pointed_token
        if ordering and ordering.tag and not says_something(ordering.preview):
            ends = [mark.at for mark in ordering.preview.marks if isinstance(mark, Ghost)]
            x, y = self.stand_in(ends[-1]) if ends else p
            pen.tag(ordering.tag, (x, y - 1), GOLD if ordering.preview.refusal else CREAM)
        elif ordering and token and ordering.friend_at(p) and ordering.handing_over(token.id):
            pen.tag(f"Give {token.name} the go", (token.at[0], token.at[1] - 1))
        elif token and token.name:
            pen.tag(token.name, (token.at[0], token.at[1] - 1))

    # The panels.

    @property
    def guidance(self) -> pygame.FRect | None:
        return None if self.session.curtain else self.coach.area

    def above_team(self, ui: Ui, room: pygame.FRect) -> float:
        top, question = room.y, self.ordering.question if self.ordering else None
        if self.party.players:
            player = self.session.player_of(question.seat, question.figure) if question else None
            idle = "The game is over" if self.session.over and not self.playback.busy else "The game is playing on"
            doing = self.ordering.numbers.in_text(self.ordering.question.prompt) if self.ordering else idle
            top = draw_whose_go(ui, room, player, doing)
        if self.party.has_master:
            button = Button("Game master (G)", "crown", self.overrule, "See everything, and overrule the rules")
            top = draw_button(ui, padded(room, top=top - room.y), self, button)
        if self.session.is_a_sandbox:
            leave = Button("End this “what if”", "arrow-left", self.app.pop, "Nothing that happens here counts")
            top = draw_button(ui, padded(room, top=top - room.y), self, leave)
        return top

    def beneath_team(self, ui: Ui, room: pygame.FRect) -> float:
        return self.coach.draw(ui, room)

    def controls(self, ui: Ui, places: Places) -> float:
        return self.desk.draw(ui, places)

    def odds(self, ui: Ui) -> tuple[Odds, pygame.Rect] | None:
        return super().odds(ui) if self.ruler else self.desk.odds(ui)

    def switches(self) -> list[tuple[str, list[Switch]]]:
        return self.desk.switches()

    def standing_orders(self) -> list[Switch]:
        return self.desk.standing_orders()
