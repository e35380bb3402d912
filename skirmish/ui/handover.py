"""Hot-seat under fog: the curtain between two players, and each one's own view of what happened."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from skirmish.draw.palette import CREAM, DIM, INK, TONES
from skirmish.engine.events import Event
from skirmish.engine.questions import Choose, Question
from skirmish.play.match import Match
from skirmish.ui.kit import Action, Ui
from skirmish.ui.menu_art import backdrop
from skirmish.ui.playback import Playback

LONGEST_RECAP = 400
"""In steps. A player who comes back to a saved game is shown the end of it, not the whole."""


class Handover:
    """Each side has its own playback, so lifting the curtain replays what that side saw meanwhile."""

    def __init__(self, match: Match, on_event: Callable[[Event], None]) -> None:
        self.match = match
        self.playbacks = {side: Playback(match.scenario, match.game, side, on_event) for side in match.humans}
        self.holder, self.wanted = "", ""
        """Who is at the screen, and who is being sent for."""
        self.queueing = set(match.humans)
        journal = match.game.journal
        turn_began = next(
            (n for n in range(len(journal), 0, -1) if journal[n - 1].world.turn < match.game.world.turn - 1), 0
        )
        for playback in self.playbacks.values():
            playback.go_to(max(turn_began, len(journal) - LONGEST_RECAP))

    @property
    def drawn(self) -> bool:
        return not self.holder

    def next_question(self, question: Question) -> Question | None:
        """What to ask whoever is at the screen. If that is nothing, the curtain comes down."""
        if not isinstance(question, Choose) or question.seat == self.holder:
            return question
        if self.holder in self.queueing and (ahead := self.match.ahead(self.holder)):
            return ahead
        self.holder, self.wanted = "", question.seat
        return None

    def lift(self) -> Playback:
        self.holder, self.wanted = self.wanted, ""
        return self.playbacks[self.holder]

    def switches(self, ui: Ui, x: float, y: float, width: float) -> float:
        side, delegated = self.holder, self.match.delegated
        ui.heading("Fewer handovers", x, y + 14)
        tip = "Order all your figures before the curtain. An order that no longer fits is asked again."
        ui.tick(
            FRect(x, y + 28, width, 26),
            "Queue my moves",
            side in self.queueing,
            partial(self.queueing.symmetric_difference_update, {side}),
            tip,
        )
        y += 56
        for key, label in self.match.scenario.commands.standing_orders().items():
            toggle = partial(delegated.symmetric_difference_update, {(side, key)})
            ui.tick(
                FRect(x, y, width, 26), label, (side, key) in delegated, toggle, "A bot makes these choices for you."
            )
            y += 28
        return y

    def draw(self, ui: Ui, lift: Action, menu: Action) -> None:
        """Nothing here may depend on the state of the game, but for whose go it is."""
        sides = self.match.scenario.sides
        ui.surface.fill(INK)
        if not self.wanted:
            return
        colour, name = TONES["ours" if self.wanted == next(iter(sides)) else "theirs"], sides[self.wanted]
        ui.surface.blit(backdrop(ui.surface.size))
        x, y = 110, ui.height / 2
        ui.text("Eyes only", x, y - 130, 16, DIM, "caps")
        ui.text(name.upper(), x, y - 66, 84, colour, "title")
        ui.paragraph(
            "Hand the screen to whoever plays this side. They will first be shown what their side has seen "
            "since they last looked.",
            x,
            y - 8,
            480,
            18,
            CREAM,
        )
        ui.button(FRect(x, y + 100, 300, 52), "Lift the curtain", lift, "main", "eye", size=17)
        ui.button(FRect(x + 312, y + 100, 120, 52), "Menu", menu)
