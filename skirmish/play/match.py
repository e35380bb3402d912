"""A game with its seats and dice: it plays on by itself until a person is needed."""

import secrets
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from skirmish.engine.dice import Dice, SeededDice
from skirmish.engine.events import Achieved, Alerted, Hurt, Rolled
from skirmish.engine.game import Game, Given, Position
from skirmish.engine.questions import PASS, Answer, Choose, Order, Question
from skirmish.engine.rolls import Roll
from skirmish.engine.values import Id
from skirmish.engine.world import NEXT_TURN, AnyWorld
from skirmish.files.saves.party import OPEN, Party, Player
from skirmish.files.saves.stakes import OVERRULED, Stakes
from skirmish.files.scenarios.loading import Loaded
from skirmish.play.overruling import fixed_faces, is_reshaped, ruled
from skirmish.play.seats import DEFAULT_BOT, HUMAN, ORDERS, Dropped, Orders, bot_order
from skirmish.rules.system import EXPERT

if TYPE_CHECKING:
    from skirmish.ai.expert.expert import Plan


def fresh_seed() -> int:
    return secrets.randbelow(1_000_000)


class Match:
    """`dice` is None where people roll their own and type the faces in."""

    def __init__(
        self,
        loaded: Loaded,
        seats: Mapping[str, str],
        seed: int,
        orders: Orders | None = None,
        game: Game | None = None,
    ) -> None:
        self.loaded, self.scenario = loaded, loaded.scenario
        self.seats, self.seed = dict(seats), seed
        self.game = game or Game(self.scenario, self.scenario.start)
        self.dice: Dice | None = SeededDice(seed)
        self.plan: Plan | None = None
        """For an expert on the first side, who otherwise makes his own."""
        self.opposing_plan: Plan | None = None
        """The same for one on the second."""
        self.number = 0
        """Drawn at its first save in the window. Its seed will not do, since a new game may be given the same."""
        self.trial = False
        """Whether it was begun from the editor, to try a scenario out."""
        self.stakes = Stakes()
        self.party = Party()
        self.dropped: list[Dropped] = []
        """The written orders that could not be carried out."""
        self.prompts: set[str] = set()
        """The optional prompts that the players have switched on."""
        self.marks: list[Position] = []
        """Where people made their choices, for undo."""
        self.queued: dict[tuple[Id, str], Order] = {}
        """Answers given ahead of time, by figure and question. One that no longer fits is asked again."""
        self.delegated: set[tuple[str, str]] = set()
        """The sides and questions that players have left to a bot."""
        self.standing_by: set[Id] = set()
        """Figures whose turns are passed, until something happens or a whole turn goes by with nobody asked."""
        self._last_asked = 0
        self._orders = orders or Orders()
        self._used: frozenset[int] = frozenset()
        self._undone: list[Order] = []
        self._undo: tuple[object, str] = (None, "")

    def restarted(self) -> "Match":
        """A new game with the same set-up, and other dice."""
        match = Match(self.loaded, self.seats, fresh_seed())
        match.trial, match.stakes = self.trial, self.stakes.afresh()
        match.party = self.party
        if self.dice is None:
            match.dice = None
        return match

    @property
    def humans(self) -> list[str]:
        return [side for side, seat in self.seats.items() if seat == HUMAN]

    def player_of(self, side: str, figure: Id) -> Player | None:
        """Who plays a figure or a vehicle, if it is someone with a name."""
        return self.party.holder(side, self._person(figure)) if self.party.players else None

    def is_left_to_a_bot(self, figure: Id) -> bool:
        return bool(self.party.bots) and self.party.is_left_to_a_bot(self._person(figure))

    def _person(self, figure: Id) -> Id:
        """A vehicle goes with its driver."""
        world = self.game.world
        return self.scenario.at(world).rulings.person_at(world, figure) or figure

    def _is_delegated(self, question: Choose[Any]) -> bool:
        return (question.seat, question.key) in self.delegated or self.is_left_to_a_bot(question.figure)

    @property
    def waiting(self) -> Question | None:
        """The question that a person must answer before the game can go on."""
        question = self.game.question
        if isinstance(question, Choose):
            if self.seats[question.seat] != HUMAN:
                return None
            skipped = (
                question.forced or question.idle() or (question.optional and question.optional not in self.prompts)
            )
            passing = question.routine and question.figure in self.standing_by
            skipped = skipped or self._stand_in(question) is not None or self._is_delegated(question)
            return question if not skipped and not passing else None
        return question if question and self.dice is None and not fixed_faces(self.game, question) else None

    @property
    def for_the_expert(self) -> Choose[Any] | None:
        """The question that an expert must answer before the game can go on, which may take him a long while."""
        question = self.game.question
        if isinstance(question, Choose) and self.seats[question.seat] == EXPERT and not question.forced:
            return question
        return None

    def tick(self, order: Order | None = None) -> bool:
        """Do one thing that needs no person. False if there is none.

        `order` was worked out elsewhere: a bot's, or one given on a person's behalf, which undo passes over.
        """
        game, question = self.game, self.game.question
        if question is None:
            if not game.world.agenda:
                return False
            beginning = not game.journal
            game.advance()
            if beginning:  # Orders for turn 0, in a game that has no set-up.
                self._drop(self._orders.lapsed(self.scenario, game.start, self._used)[1])
        elif self.waiting and not order:
            return False
        else:
            if order and order.verb != PASS and self.waiting:
                self._last_asked = game.world.turn
            game.answer(order or self.answer_to(question))
        if self.standing_by and game.question is None:
            stirred = any(isinstance(event, Alerted | Achieved | Hurt) for event in game.journal[-1].events)
            if stirred or game.world.turn > self._last_asked + 1:
                self.standing_by.clear()
        agenda = game.world.agenda
        if (not agenda or agenda[0] == NEXT_TURN) and game.question is None:
            self.queued.clear()
            self._used, dropped = self._orders.lapsed(self.scenario, game.world, self._used)
            self._drop(dropped)
        return True

    def _drop(self, orders: list[Dropped]) -> None:
        self.dropped += orders
        for order in orders:
            self.game.note(order.note)

    def hand_over(self, side: str, seat: str) -> None:
        """Give a side that has followed the written orders to another seat. What is left of them is forgotten."""
        self.seats[side], self._orders = seat, Orders()

    def play(self, turns: int | None = None) -> None:
        """Play on until a person is needed, the game is over, or so many more turns have ended."""
        self.play_until(self.last_of(turns))

    def last_of(self, turns: int | None) -> int | None:
        """The number of the last of so many more turns."""
        world = self.game.world
        ended = world.turn if world.has_ended(world.turn) else max(0, world.turn - 1)
        return None if turns is None else ended + turns

    def has_played(self, turn: int | None) -> bool:
        return turn is not None and self.game.world.has_ended(turn) and not self.game.question

    def play_until(self, turn: int | None) -> None:
        while not self.has_played(turn):
            if not self.tick():
                return

    def answer_to(self, question: Question) -> Answer:
        """That of the dice, or of a seat for which no person is to be asked."""
        game = self.game
        if isinstance(question, Roll):
            if game.rulings and (faces := fixed_faces(game, question)):
                return faces
            assert self.dice is not None
            return self.dice(game, question)
        seat = self.seats[question.seat]
        if seat == ORDERS and not self.is_left_to_a_bot(question.figure):
            order, self._used, dropped = self._orders.answer(game.world.turn, question, self._used)
            self._drop(dropped)
            return order
        if (queued := self._stand_in(question)) is not None:
            del self.queued[question.figure, question.key]
            return queued
        if question.forced or (seat == HUMAN and not self._is_delegated(question)):
            return Order(PASS)
        seats = {question.seat: DEFAULT_BOT} if seat in (HUMAN, ORDERS) else self.seats
        asked = game.times_asked(question)
        return bot_order(
            self.scenario,
            seats,
            self.seed,
            game.world,
            question,
            asked,
            plan=self.plan,
            opposing=self.opposing_plan,
            overruled=is_reshaped(game),
        )

    def _stand_in(self, question: Choose[Any]) -> Order | None:
        order = self.queued.get((question.figure, question.key))
        return None if order is None or question.refusal(order) else order

    def ahead(self, side: str) -> list[Choose[Any]]:
        """The questions that a side could answer now, to save a handover later in the turn."""
        questions = self.scenario.commands.questions_ahead(self.game.world, side)
        own = (question for question in questions if not self.is_left_to_a_bot(question.figure))
        return [question for question in own if (question.figure, question.key) not in self.queued]

    def give(self, answer: Answer) -> None:
        """A person's answer. A refusal changes nothing."""
        position = self.game.position
        self.game.answer(answer)
        if isinstance(answer, Order):
            self._last_asked = self.game.world.turn
            self.marks.append(position)
            self._undone = self._undone[:-1] if self._undone[-1:] == [answer] else []

    def rule(self, ruling: Order) -> None:
        """A game master's ruling. A refusal changes nothing."""
        entry = ruled(self.game, ruling)
        self.marks.append(self.game.position)
        self.game.overrule(entry)
        self.stakes, self._undone = self.stakes.forfeited(OVERRULED), []
        if entry.world != self.game.world_after(len(self.game.journal) - 1):
            self.standing_by.clear()
            self.queued.clear()

    @property
    def was_last_overruled(self) -> bool:
        """Whether the last thing that a person did was to make a ruling."""
        return bool(self.marks) and self.marks[-1].steps in self.game.rulings

    @property
    def undo_kind(self) -> str:
        """ "undo" until a die is rolled or something is revealed; then "rewind", if solo with one left; or nothing."""
        # The window asks every frame, and under fog the answer takes a view of each step since.
        place = (len(self.marks), self.game.world, self.game.question)
        if self._undo[0] != place:
            self._undo = (place, self._kind_of_undo() if self.marks else "")
        return "" if self._undo[1] == "rewind" and self.stakes.rewinds_left == 0 else self._undo[1]

    def _kind_of_undo(self) -> str:
        game, in_the_open = self.game, self.party.master == OPEN
        if self.was_last_overruled and not in_the_open:
            return ""
        since = game.journal[self.marks[-1].steps :]
        rolled = any(isinstance(event, Rolled) for entry in since for event in entry.events)
        rolled = rolled or any(not isinstance(given.answer, Order) for given in game.position.answers)
        if not rolled and (self.was_last_overruled or not self._revealed(self.marks[-1].steps)):
            return "undo"
        return "rewind" if len(self.humans) == 1 or in_the_open else ""

    def _revealed(self, steps: int) -> bool:
        """Whether anyone has come into view since, or under fog the other player has been asked anything."""
        if not self.scenario.fog:
            return False
        fork = Game(self.scenario, self.game.start, self.game.journal[:steps])
        fork.go_to(self.marks[-1])
        fork.advance()
        asked, now = fork.question, self.waiting
        if not isinstance(asked, Choose) or (isinstance(now, Choose) and now.seat != asked.seat):
            return True
        known = set(self.scenario.view(fork.world, asked.seat).pieces)
        if any(set(self.scenario.view(e.world, asked.seat).pieces) - known for e in self.game.journal[steps:]):
            return True
        return self._has_learnt(fork.world, asked.seat)

    def _has_learnt(self, before: AnyWorld, side: str) -> bool:
        """Whether a side has since found out about a door or a thing that it had wrong."""
        scenario = self.scenario
        really = scenario.presenter.scene(before)
        then, now = (scenario.presenter.scene(scenario.view(world, side)) for world in (before, self.game.world))
        doors = (then.shut ^ really.shut) & (then.shut ^ now.shut)
        locks = (then.locked ^ really.locked) & (then.locked ^ now.locked)
        was, true, seen = ({t for t in s.tokens if t.shape in ("thing", "vehicle")} for s in (then, really, now))
        return bool(doors or locks or (true - was) & seen or was - true - seen)

    def undo(self) -> None:
        if not self.undo_kind:
            return
        if self.undo_kind == "rewind":
            self.stakes = self.stakes.after_a_rewind()
        self.take_back()

    def take_back(self) -> None:
        """Go back to before the last thing that a person did, whatever has happened since."""
        overruled, position = self.was_last_overruled, self.marks.pop()
        given: tuple[Given, ...] = self.game.position.answers
        if position.steps < len(self.game.journal):
            given = self.game.journal[position.steps].answers
        if overruled:
            self._undone = []
        elif isinstance(order := given[len(position.answers)].answer, Order):
            self._undone.append(order)
        self.standing_by.clear()
        self.queued.clear()
        self.game.go_to(position)
        self.game.advance()

    @property
    def can_redo(self) -> bool:
        question = self.waiting
        return bool(self._undone) and isinstance(question, Choose) and not question.refusal(self._undone[-1])

    def redo(self) -> None:
        if self.can_redo:
            self.give(self._undone[-1])
