"""The game master's seat: the whole table with nothing hidden, and the game held still while he rules."""

from functools import lru_cache, partial
from time import perf_counter
from typing import NamedTuple

import pygame
from pygame import FRect

from skirmish.draw.palette import CREAM, GOLD, TONES, VERMILION
from skirmish.draw.pen import Pen
from skirmish.engine.events import Overruled
from skirmish.engine.questions import Order
from skirmish.engine.scene import Ghost, Mark, Ring, Style
from skirmish.engine.values import Id, Point, Refused, sentence
from skirmish.files.saves.party import CURTAINED
from skirmish.geometry.plane import bearing
from skirmish.rules.rulings import ALARM, DOOR, MASTER, SAY, fix_in_words
from skirmish.ui.app import App
from skirmish.ui.board.bench import Bench
from skirmish.ui.board.gavel import Gavel, Held
from skirmish.ui.board.screen import THINKING, BoardScreen
from skirmish.ui.dialogs.messages import Message
from skirmish.ui.dialogs.speech import SpeechDialog
from skirmish.ui.hud.curtain import draw_curtain
from skirmish.ui.hud.places import GAP, Places
from skirmish.ui.hud.seats import draw_plate
from skirmish.ui.routes import ToMaster
from skirmish.ui.sound.music import CALM
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.floating import Glass
from skirmish.ui.widgets.keys import COMMAND

COMING, GOING = "coming", "going"


class Tried(NamedTuple):
    """What a ruling would be logged as, or why it would be refused."""

    words: str = ""
    refusal: str = ""


class MasterScreen(BoardScreen):
    """It is pushed over the table, whose camera it leaves alone: where he looked would tell the players too much."""

    mode = "game master"

    def __init__(self, app: App, route: ToMaster) -> None:
        self.session, self.seat, self._back = route.session, route.session.master_seat(), route.back
        super().__init__(app, self.session.loaded, self.seat.viewpoint)
        self.party = self.session.party
        self.gavel, self.bench = Gavel(self.seat, list(self.scenario.sides.items())), Bench(self)
        self._side, self._fewest_steps = self.session.side, self.seat.viewpoint.steps
        self._is_private = self.party.master == CURTAINED and self.session.viewpoint.side is not None
        self.curtain = COMING if self._is_private else ""
        self.tried = lru_cache(8)(self._try)
        self._tried_at = self.seat.world
        self._aimed: Order | None = None
        """The ruling that a click would make."""

    @property
    def side(self) -> str:
        return self._side

    @property
    def tension(self) -> int:
        return CALM if self.curtain else super().tension

    @property
    def barred(self) -> str:
        """Why the tool in hand cannot be used. Nothing is said while the game is only on its way to a lull."""
        return self.seat.barred(self.gavel.tool.verb) if self.seat.needs_a_person or self.seat.world.over else ""

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.session.experts.listen()
        if self.curtain or not self.is_laid_out:
            return
        deadline = perf_counter() + THINKING
        self.playback.advance(self.hurried(seconds))
        while not self.playback.busy and perf_counter() < deadline and self.seat.tick():
            self.playback.advance(0)
        if self.gavel.tool.verb not in self.seat.rulings.handlers:  # A chase has begun, and has fewer.
            self.gavel.take(next(iter(self.seat.rulings.handlers)))

    # Ruling.

    def _try(self, ruling: Order) -> Tried:
        events, refusal = self.seat.tried(ruling)
        told = next((event for event in events if isinstance(event, Overruled)), None)
        numbers = self.seat.viewpoint.numbers_after(self.seat.viewpoint.steps)
        if told is None:
            return Tried(refusal=numbers.in_text(refusal, ruling.words))
        return Tried(sentence(numbers.in_event(told).text.removeprefix(MASTER).strip()))

    def rule(self, ruling: Order) -> None:
        try:
            self.seat.rule(ruling)
        except Refused:
            self.tried.cache_clear()
            self.app.toast(f"{self.tried(ruling).refusal}.")
        else:
            self.gavel.held, self.chosen = None, ""

    def take(self, verb: str) -> None:
        self.ruler = None
        if verb != SAY:
            self.gavel.take(verb)
        elif barred := self.seat.barred(SAY):
            self.app.toast(f"{barred}.")
        else:
            self.app.open(SpeechDialog(self.app, self.scenario.sides if self.session.taking_turns else {}, self.rule))

    def watches(self, piece: Id) -> bool:
        """Whether it matters which way he faces."""
        token = next((token for token in self.scene.tokens if token.id == piece), None)
        return bool(token.cone) if token else any(token.cone for token in self.scene.tokens)

    def hold(self, held: Held) -> None:
        self.gavel.held = held

    def pick_out(self, piece: Id) -> None:
        if self.gavel.picks_up(piece):
            names = {sheet.id: sheet.name for sheet in self.scene.sheets} | {t.id: t.name for t in self.scene.tokens}
            self.hold(Held(piece, names.get(piece, piece), self.watches(piece)))
        elif ruling := self.gavel.about(piece):
            self.rule(ruling)
        else:
            self.choose(piece)

    def click(self, p: Point) -> None:
        token, held = self.pointed_token, self.gavel.held
        if token and self.gavel.picks_up(token.id):
            self.pick_out(token.id)
        elif not (ruling := self.gavel.at(p, token, self.board.plan.doors)):
            super().click(p)
        elif held and held.watches and not held.at and not self.tried(ruling).refusal:
            self.hold(held._replace(at=ruling.points[0]))
        else:
            self.rule(ruling)

    def undo(self) -> None:
        self.seat.undo()
        self._fewest_steps = min(self._fewest_steps, self.seat.steps_kept)
        self.playback.go_to(min(self.playback.steps, self.seat.steps_kept))
        self.gavel.held = None

    def cancel(self) -> bool:
        return (not self.ruler and self.gavel.let_go()) or super().cancel()

    def key(self, key: int, mods: int) -> None:
        if self.curtain:
            if key == pygame.K_ESCAPE and self.curtain == COMING:
                self.app.pop()
        elif key == pygame.K_z and mods & COMMAND:
            self.undo()
        elif key == pygame.K_g:
            self.stand_up()
        else:
            super().key(key, mods)

    def mouse(self, event: pygame.Event) -> None:
        if not self.curtain:
            super().mouse(event)

    # Coming and going.

    def pause(self) -> None:
        buttons = [("Back to the game", self.stand_up), ("Stay in the seat", lambda: None)]
        self.app.open(Message(self.app, "Game master", "", buttons, "crown"))

    def open_on_the_team(self) -> None:
        """He is shown the whole board."""
        self.camera.fit()

    def stand_up(self) -> None:
        """A table that has its own curtain down needs no other."""
        if self._is_private and not self.session.curtain:
            self.curtain = GOING
        else:
            self.app.pop()

    def leave(self) -> str:
        self._back(self._fewest_steps)
        return super().leave()

    # Drawing.

    def draw(self, ui: Ui) -> None:
        if self.curtain:
            self._draw_curtain(ui)
            return
        if self._tried_at is not self.seat.world:
            self._tried_at = self.seat.world
            self.tried.cache_clear()
        p = None if self.ruler or self.barred or self.playback.busy else self.pointer
        self._aimed = p and self.gavel.at(p, self.pointed_token, self.board.plan.doors)
        super().draw(ui)

    def _draw_curtain(self, ui: Ui) -> None:
        if self.curtain == COMING:
            words = "Hand the screen to the game master, who will be shown everything."
            lift = partial(setattr, self, "curtain", "")
            draw_curtain(ui, "Game master", GOLD, words, lift=lift, others=[("Back", self.app.pop)])
            return
        side, sides = self.session.side, self.scenario.sides
        colour = TONES["ours" if side == next(iter(sides)) else "theirs"]
        words = "Hand the screen back. They will be shown as much of the rulings as their side could see."
        draw_curtain(ui, sides[side], colour, words, players=self.party.of_side(side), lift=self.app.pop)

    def marks(self) -> list[Mark]:
        held, aimed, marks = self.gavel.held, self._aimed, list[Mark]()
        if self.gavel.tool.verb == DOOR:
            marks += [Ring(door.at, 0.8, "goal") for door in self.board.plan.doors]
        if aimed and aimed.verb == ALARM:
            marks.append(Ring(aimed.points[0], 1.2, "heard"))
        if held and aimed:
            at, *towards = aimed.points
            token = next((token for token in self.scene.tokens if token.id == held.id), None)
            facing = bearing(at, towards[0]) if towards and towards[0] != at else token.facing if token else 0
            cone = token.cone if token and token.cone else None
            style: Style = "barred" if self.tried(aimed).refusal else "route"
            marks.append(Ghost(at, facing, style, cone=cone and cone._replace(style="next")))
        return marks

    @property
    def acting(self) -> Id:
        return self.gavel.held.id if self.gavel.held else ""

    def overlay(self, pen: Pen) -> None:
        fixes, world = self.seat.fixes, self.seat.world
        for token in self.scene.tokens if fixes else ():
            if fix := fixes.get(self.seat.rulings.person_at(world, token.id)):
                pen.tag(sentence(fix_in_words(fix)), (token.at[0], token.at[1] + 1), GOLD, 11, icon="dices")
        p, pointed = self.pointer, self.pointed_token
        if p and self._aimed:
            words, refusal = self.tried(self._aimed)
            pen.tag(refusal or words, (p[0], p[1] - 1), VERMILION if refusal else CREAM)
        elif pointed and pointed.name:
            pen.tag(pointed.name, (pointed.at[0], pointed.at[1] - 1))

    def above_team(self, ui: Ui, room: FRect) -> float:
        top = draw_plate(ui, room, "Game master", "You see everything. The game waits.", GOLD, solid=False)
        area, sides = FRect(room.x, top, room.width, 34), list(self.scenario.sides.items())

        def draw() -> FRect:
            ui.choice(area, "Cards of the", sides, self._side, partial(setattr, self, "_side"))
            return area

        return ui.floating("sides", (self, self._side), draw, look=Glass(8)).bottom + GAP

    def controls(self, ui: Ui, places: Places) -> float:
        return self.bench.draw(ui, places)
