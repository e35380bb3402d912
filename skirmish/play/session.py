"""People at one screen: whose eyes it shows, when the curtain falls, what is asked next, and when to save."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from skirmish.engine.questions import PASS, Choose, Order, Question
from skirmish.engine.rolls import Roll
from skirmish.engine.scene import Mark, Sheet
from skirmish.engine.values import Id, Refused
from skirmish.engine.world import NONE, AnyWorld
from skirmish.files.saves.file import Save
from skirmish.files.saves.party import Party, Player
from skirmish.files.saves.stakes import Stakes
from skirmish.play.autosaves import give_up, keep, sandbox, saved
from skirmish.play.endings import is_decided, is_uneventful
from skirmish.play.experts import Consultation, Experts
from skirmish.play.journeys import Journey
from skirmish.play.judging import SHOOTING
from skirmish.play.marches import March
from skirmish.play.master_seat import MasterSeat
from skirmish.play.match import Match
from skirmish.play.parties import figures_to_seat, reseat
from skirmish.play.seats import DEFAULT_BOT
from skirmish.play.steward import EVERY_GO, Steward
from skirmish.play.viewpoint import Viewpoint
from skirmish.rules.stages import is_getaway

T = TypeVar("T")

LONGEST_RECAP = 400
"""In steps. A player who comes back to a saved game is shown the end of it, not the whole."""


class Switch(NamedTuple):
    """Something that a player can tick, to be asked more or less."""

    label: str
    on: bool
    toggle: Callable[[], object]
    tip: str = ""


def _switch(label: str, chosen: set[T], member: T, tip: str = "") -> Switch:
    return Switch(label, member in chosen, partial(chosen.symmetric_difference_update, {member}), tip)


class Session:
    """A match as the people at one screen may know it. It gives out no world until the game is over.

    Two people in fog take turns at the screen, with a curtain between them. Each has a `Viewpoint` of his own, so
    that lifting the curtain can show what his side saw meanwhile.
    """

    def __init__(self, match: Match) -> None:
        self._match, self._game = match, match.game
        self.loaded, self.scenario, self.humans = match.loaded, match.scenario, match.humans
        self.experts = Experts(match.loaded)
        first = next(iter(self.scenario.sides))
        # Someone who plays the defenders might otherwise never be asked anything, nor see the switch.
        prompts = self.scenario.commands.optional_prompts().items()
        match.prompts |= {name for name, side in prompts if side in self.humans and side != first}
        self.viewpoint = self._from_now(self.humans[0] if len(self.humans) == 1 else None)
        """What the screen may show, unless the curtain is down."""
        self.curtain = False
        self.sent_for = ""
        """The side that is to lift the curtain. It is empty until the game has a question for somebody."""
        self._own_viewpoints: dict[str, Viewpoint] = {}
        self._queueing = set(self.humans)
        self._last_asked = self.humans[0] if self.humans else first
        self._briefed = dict.fromkeys((None, *self.humans), self._game.world.stage)
        """For each viewer, the last stage that he has been told of."""
        self._saved_turn = self._game.world.turn
        self._saved_stakes = match.stakes
        self._saved_ending: tuple[AnyWorld, Path] | None = None
        self._steward = Steward(match)
        self._decided_at: int | None = None
        """The step after which the stage has been decided, with nothing shown or asked since."""
        self._begin_turns()

    # Whose eyes.

    @property
    def side(self) -> str:
        """Whose cards and objectives are shown."""
        return self.viewpoint.side or self._last_asked

    @property
    def taking_turns(self) -> bool:
        """Whether the players must not look over each other's shoulders."""
        return bool(self._own_viewpoints)

    def lift_curtain(self) -> None:
        if self.sent_for:
            self.viewpoint = self._own_viewpoints[self.sent_for]
            self.curtain, self.sent_for = False, ""

    @property
    def _foggy(self) -> bool:
        return bool(self.scenario.at(self._game.world).fog)

    def _from_now(self, side: str | None) -> Viewpoint:
        return Viewpoint(self.scenario, self._game, side, len(self._game.journal))

    def _begin_turns(self) -> None:
        """As soon as a game of two people is in a stage with fog, before any of that stage is shown."""
        if self.taking_turns or len(self.humans) < 2 or not self._foggy:
            return
        journal, last_turn = self._game.journal, self._game.world.turn - 1
        began = next((n for n in range(len(journal), 0, -1) if journal[n - 1].world.turn < last_turn), 0)
        start = max(began, len(journal) - LONGEST_RECAP)
        self._own_viewpoints = {side: Viewpoint(self.scenario, self._game, side, start) for side in self.humans}
        self.viewpoint, self.curtain = self._own_viewpoints[self.humans[0]], True

    def _end_turns(self) -> None:
        if self.taking_turns:
            self._own_viewpoints, self.viewpoint = {}, self._from_now(None)
            self.curtain, self.sent_for = False, ""

    # The people.

    @property
    def party(self) -> Party:
        return self._match.party

    @property
    def seats(self) -> dict[str, str]:
        return dict(self._match.seats)

    def player_of(self, side: str, figure: Id) -> Player | None:
        return self._match.player_of(side, figure)

    def is_left_to_a_bot(self, figure: Id) -> bool:
        return self._match.is_left_to_a_bot(figure)

    def _is_played_with(self, question: Choose[Any], figure: Id) -> bool:
        """Whether a figure of the side that is asked is played by whoever is asked."""
        same = self.player_of(question.seat, figure) == self.player_of(question.seat, question.figure)
        return same and not self.is_left_to_a_bot(figure)

    def has_others(self, question: Choose[Any]) -> bool:
        """Whether whoever is asked has another figure on his feet."""
        asked = self._steward.asked(question)
        return any(asked.is_friend(who) and self._is_played_with(question, who) for who in asked.view.pieces)

    def figures_to_seat(self) -> list[Sheet]:
        return figures_to_seat(self.scenario, self._game.world)

    def reseated(self, seats: Mapping[str, str], party: Party) -> Match:
        """The same game in other hands, for another session. This one is done with."""
        match = self._match
        if seats != match.seats:
            match.marks, match.stakes = [], match.stakes.forfeited("it changed hands")
        match.seats = dict(seats)
        reseat(match, party)
        return match

    # The game master.

    def master_seat(self) -> MasterSeat:
        if not self.party.has_master:
            raise Refused("This game has no game master")
        return MasterSeat(self._match, self.tick, self._start_afresh)

    @property
    def keeps_secrets(self) -> bool:
        """Whether a game master sees more than the players do."""
        return saved(self._match).keeps_secrets

    @property
    def is_a_sandbox(self) -> bool:
        return self._match.trial and self.party.has_master

    @property
    def was_last_overruled(self) -> bool:
        return self._match.was_last_overruled

    def sandbox(self) -> Match:
        """A copy of the game to try things in. Whoever has seen this one's secrets there earns no medals by it."""
        if self.keeps_secrets:
            self._match.stakes = self.stakes.after_looking_into()
        return sandbox(saved(self._match), self._game.position)

    # Questions and answers.

    def tick(self) -> bool:
        """Do one thing that needs no person. False if there is none, or an expert is still thinking."""
        question = self._match.for_the_expert
        order = self.experts.order(self._match, question) if question else self._given_unasked()
        if question and not order:
            self._decided_at = None
            return False
        moved = self._match.tick(order)
        self._note_ending(waiting=not moved)
        self._begin_turns()
        return moved

    def _given_unasked(self) -> Order | None:
        """The answer to a person's question, if he need not give it himself."""
        question = self._match.waiting
        return self._steward.answer(question) if isinstance(question, Choose) else None

    @property
    def winding_up(self) -> bool:
        """Whether the rest of a decided stage is being played, to find out if any of it is worth showing."""
        return self._decided_at is not None

    def _note_ending(self, *, waiting: bool) -> None:
        world, since = self._game.world, self._decided_at
        decided = bool(self.humans) and is_decided(self.scenario.at(world), world)
        if since is None:
            self._decided_at = len(self._game.journal) if decided and not waiting else None
        elif waiting or not decided:
            self._decided_at, asked = None, self._game.question
            # What follows a win, such as a choice of reward, is asked before the world says that it is over.
            ended = world.result != NONE or (decided and isinstance(asked, Choose) and asked.weighty)
            if ended and is_uneventful(self._game.journal[since:]):
                for viewpoint in (self.viewpoint, *self._own_viewpoints.values()):
                    viewpoint.hushed.setdefault(world.stage, since)

    def next_question(self) -> Question | None:
        """What to ask whoever is at the screen. If the game waits for the other player, the curtain comes down."""
        question = None if self._given_unasked() else self._match.waiting
        if not self._foggy:
            self._end_turns()
        elif isinstance(question, Roll):
            return replace(question, figure="", key="", modifiers=(), prompt="The rules call for a roll")
        elif question and self.taking_turns:
            question = self._for_the_viewer(question)
        if isinstance(question, Choose):
            self._last_asked = question.seat
        return question

    def _for_the_viewer(self, question: Choose[Any]) -> Choose[Any] | None:
        if not self.curtain:
            if question.seat == self.side:
                return question
            if self.side in self._queueing:
                for ahead in self._match.ahead(self.side):
                    if ahead.figure not in self._steward.marches.of and not self._steward.is_standing_still(ahead):
                        return ahead
        self.curtain, self.sent_for = True, question.seat
        return None

    def view_for(self, question: Choose[Any]) -> AnyWorld:
        """The view on which an answer is previewed."""
        return self.scenario.view(self._game.world, question.seat)

    def is_ahead(self, question: Choose[Any]) -> bool:
        """Whether the game has yet to come to it, so that its answer will be queued."""
        return question is not self._game.question

    def give(self, question: Choose[Any], order: Order, journey: Journey | None = None) -> None:
        """A person's order, and the rest of the walk if it is the first leg of one. A refusal changes nothing."""
        question.plan(order)
        self._steward.marches.given(self._steward.asked(question), order, journey)
        if self.is_ahead(question):
            self._match.queued[question.figure, question.key] = order
        else:
            self._match.give(order)
            self._begin_turns()

    def give_dice(self, faces: tuple[int, ...]) -> None:
        self._match.give(faces)
        self._begin_turns()

    def can_stand_still(self, question: Choose[Any]) -> bool:
        return self._steward.can_stand_still(self._steward.asked(question))

    def stand_still(self, question: Choose[Any]) -> bool:
        """The player's figures who have no orders stay put. False if this one is still asked, for his shot."""
        self._steward.stand_still(question)
        if self._steward.keeps_a_shot(self._steward.asked(question)):
            return False
        self.give(question, Order(PASS))
        return True

    def stand_by(self, question: Choose[Any]) -> None:
        """Pass, and go on passing this figure's turns until something happens."""
        self.give(question, Order(PASS))
        self._match.standing_by.add(question.figure)

    def take_notices(self) -> list[str]:
        """What whoever is looking has yet to be told: why a march has stopped, or a question was not put."""
        if self.curtain or self.side not in self.humans:
            return []
        notices, self._steward.notices[self.side] = self._steward.notices[self.side], []
        return notices

    # Marches.

    def _marching(self) -> dict[Id, March]:
        return {who: march for who, march in self._steward.marches.of.items() if march.side == self.side}

    def follow_switch(self, question: Choose[Any]) -> Switch | None:
        """For the figure who is asked, if he can walk and has anyone to lead."""
        asked, marches = self._steward.asked(question), self._steward.marches
        if not asked.walks or not self.has_others(question):
            return None
        followers = [who for who, march in marches.of.items() if march.leader == question.figure]
        toggle = (
            partial(self._stop, followers)
            if followers
            else partial(marches.follow, asked, partial(self._is_played_with, question))
        )
        tip = "They keep up by themselves, turn after turn, and stop as soon as anything changes."
        return Switch("The others follow", bool(followers), toggle, tip)

    def march_switches(self, names: dict[Id, str]) -> list[Switch]:
        tip = "Untick it to give the orders yourself. While they are moving, a right click or Esc stops them all."
        label = self._steward.marches.label
        return [Switch(label(who, names), True, partial(self._stop, [who]), tip) for who in self._marching()]

    def march_marks(self) -> list[Mark]:
        """The legs that are still to be walked."""
        return [mark for march in self._marching().values() if march.journey for mark in march.journey.marks(1)]

    def stop_marching(self) -> bool:
        """False if nobody was."""
        self._stop(marching := list(self._marching()))
        return bool(marching)

    def _stop(self, figures: list[Id]) -> None:
        for who in figures:
            self._steward.marches.stop(who)

    # The experts, who think in other processes until `experts` is closed.

    def start_planning(self) -> None:
        self.experts.prepare(self._match)

    @property
    def thinking(self) -> str:
        """What an expert is doing, if the game is waiting for him: "planning" or "thinking"."""
        if not (question := self._match.for_the_expert):
            return ""
        return "planning" if self.experts.is_planning(self._match, question) else "thinking"

    @property
    def experts_fault(self) -> str:
        """Why the game would wait for him for ever."""
        question = self._match.for_the_expert
        return self.experts.ordering_fault(self._match, question) if question else ""

    def dismiss_the_expert(self) -> None:
        """The ordinary bot takes over the side that the game is waiting for."""
        if question := self._match.for_the_expert:
            self._match.seats[question.seat] = DEFAULT_BOT

    def consult(self, question: Choose[Any]) -> Consultation:
        return self.experts.consult(self._game, question)

    # Undo.

    @property
    def has_history(self) -> bool:
        """Whether a person has chosen anything yet."""
        return bool(self._match.marks)

    @property
    def undo_kind(self) -> str:
        return self._match.undo_kind

    @property
    def stakes(self) -> Stakes:
        return self._match.stakes

    @property
    def can_redo(self) -> bool:
        return self._match.can_redo

    def undo(self) -> None:
        self._match.undo()
        self._start_afresh()

    def _start_afresh(self) -> None:
        """The game is not as it was left: it has been taken back, or overruled."""
        self._steward.forget()
        self._decided_at = None
        for viewpoint in (self.viewpoint, *self._own_viewpoints.values()):
            viewpoint.hushed = {stage: at for stage, at in viewpoint.hushed.items() if at < viewpoint.steps}
        self._begin_turns()

    def redo(self) -> None:
        self._match.redo()
        self._begin_turns()

    # Switches.

    def prompt_switches(self, stage: int) -> list[Switch]:
        """For the questions that this side is asked only on request."""
        if self.side not in self.humans:
            return []
        played = self.scenario.stages[stage]
        names = [name for name, side in played.commands.optional_prompts().items() if side == self.side]
        if played.system.mapped and SHOOTING not in played.setting.activation.keys:
            names.append(EVERY_GO)
        return [_switch(name, self._match.prompts, name) for name in names]

    def stand_by_switches(self, names: dict[Id, str]) -> list[Switch]:
        """For those of some figures who are standing by."""
        waiting = self._match.standing_by
        return [_switch(f"{name} waits till needed", waiting, who) for who, name in names.items() if who in waiting]

    def handover_switches(self) -> list[Switch]:
        """For the ways to need the curtain less often."""
        if not self.taking_turns:
            return []
        tip = "Order all your figures before the curtain. An order that no longer fits is asked again."
        switches = [_switch("Queue my moves", self._queueing, self.side, tip)]
        for key, label in self.scenario.commands.standing_orders().items():
            tip = "A bot makes these choices for you."
            switches.append(_switch(label, self._match.delegated, (self.side, key), tip))
        return switches

    # Briefings.

    def needs_briefing(self, stage: int) -> bool:
        """Whether whoever is looking has yet to be told of a stage. A getaway has none, lest it lose the pace."""
        if self.curtain or not self.humans:
            return False
        return stage > self._briefed[self.viewpoint.side] and not is_getaway(self.scenario, stage)

    def mark_briefed(self, stage: int) -> None:
        # Without fog there is no curtain, and both players read it together.
        viewers = [self.viewpoint.side] if self.scenario.stages[stage].fog else list(self._briefed)
        self._briefed |= dict.fromkeys(viewers, stage)

    # Saving, and the end.

    @property
    def autosave_due(self) -> bool:
        """It is at the first question of each turn, and after a rewind, so that its count is never lost."""
        changed = self._game.world.turn != self._saved_turn or self.stakes is not self._saved_stakes
        return changed and self._match.waiting is not None

    def autosave(self) -> Path | None:
        """Gives where the game is kept. One in which nobody has chosen anything is not worth a file."""
        world = self._game.world
        self._saved_turn, self._saved_stakes = world.turn, self.stakes
        if not self.has_history and not self.stakes.rewound:
            return None
        # A finished game is left more than once, and each copy would push out an earlier turn's.
        if self._saved_ending and self._saved_ending[0] is world:
            return self._saved_ending[1]
        path = keep(self._match, automatic=True)
        if world.over:
            self._saved_ending = (world, path)
        return path

    def to_send(self) -> Save:
        """The autosave gives the game its number, by which it is known when it comes back."""
        self.autosave()
        return saved(self._match)

    def save(self) -> Path:
        return keep(self._match, automatic=False)

    def restarted(self) -> Match:
        return self._match.restarted()

    def give_up(self) -> None:
        give_up(self._match)

    @property
    def over(self) -> bool:
        return self._game.world.over

    def reveal(self) -> Match:
        """The whole match, for its debrief. From now on the screen hides nothing from either player."""
        if not self.over:
            raise Refused("The game is not over")
        self._end_turns()
        return self._match
