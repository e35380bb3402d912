"""Answers for a person what he need not be asked, and tells him when he is wanted again."""

from typing import Any

from skirmish.engine.events import Alerted, Event, Fell, Fired, Hurt, Suspected
from skirmish.engine.questions import PASS, Choose, Order
from skirmish.engine.values import Id, listed
from skirmish.engine.world import AnyWorld
from skirmish.files.saves.party import Player
from skirmish.play.coach import card_for
from skirmish.play.endings import is_left_to_one_side
from skirmish.play.judging import SHOOTING, Asked
from skirmish.play.marches import Halt, Marches
from skirmish.play.match import Match
from skirmish.rules.mission.activation import LOUD_ATTACKS

EVERY_GO = "Ask again after every move"
"""The optional prompt that keeps a go open, however little is left to do in it."""
_HOW_TO_BE_ASKED = "To be asked, tick “{}” behind the cog."


class _Lookout:
    """What a side has to take in since it last looked."""

    def __init__(self, match: Match, side: str) -> None:
        self._match, self._side = match, side
        self._steps = len(match.game.journal)
        self._seen: set[Id] | None = None

    def news(self, view: AnyWorld, *, remember: bool) -> str:
        """Unless it is to `remember` them, those who have gone out of sight are new again when they come back."""
        game, steps = self._match.game, self._steps
        self._steps = len(game.journal)
        others = (piece for piece in view.pieces.values() if piece.side != self._side)
        names = {piece.id: piece.name for piece in others if piece.standing and not piece.hidden}
        leads = (lead for lead in view.ledger.sightings if lead.side == self._side and lead.turn >= view.turn - 1)
        names |= {lead.figure: lead.name for lead in leads}
        before, self._seen = self._seen, set(names).union(self._seen or () if remember else ())
        for step in range(steps, self._steps):
            _, events, after = game.journal[step]
            for event in (event for event in events if self._is_alarming(event, after)):
                if seen := self._match.scenario.witnessed(game.world_after(step), after, event, self._side):
                    return seen.text.rstrip("!.") or "There is shooting"
        new = [name for who, name in names.items() if before is not None and who not in before]
        return f"{listed(new)} {'have' if new[1:] else 'has'} come into view" if new else ""

    def _is_alarming(self, event: Event, world: AnyWorld) -> bool:
        if isinstance(event, Hurt | Fell | Fired):
            victim = world.pieces.get(event.target if isinstance(event, Fired) else event.figure)
            return victim is not None and victim.side == self._side
        return isinstance(event, Alerted | Suspected)


class Steward:
    def __init__(self, match: Match) -> None:
        self._match = match
        self.marches = Marches()
        self.notices: dict[str, list[str]] = {side: [] for side in match.humans}
        """What each side has yet to be told."""
        self._lookouts: dict[str, _Lookout] = {}
        self._still: dict[tuple[str, Player | None], int] = {}
        """The turn in which each player of a side last had everyone else stand still."""
        self._explained: dict[str, str] = {}
        """The words in which each optional prompt has been explained."""
        self._judged: tuple[Asked, Order | None] | None = None
        self._stage = match.game.world.stage
        self._must_ask = bool(match.game.journal)
        """A game that is taken up again, or taken back, stops at the question that it was left at."""

    def forget(self) -> None:
        """After an undo or a ruling."""
        self.marches, self._lookouts, self._still, self._must_ask = Marches(), {}, {}, True
        self.notices = {side: [] for side in self.notices}

    def asked(self, question: Choose[Any]) -> Asked:
        if self._judged and self._judged[0].question is question:
            return self._judged[0]
        view = self._match.scenario.view(self._match.game.world, question.seat)
        return Asked(self._match.scenario.at(self._match.game.world), view, question)

    def answer(self, question: Choose[Any]) -> Order | None:
        """None if the person is to be asked. That is settled once, so no question is taken from under him."""
        if not (self._judged and self._judged[0].question is question):
            asked = self.asked(question)
            self._judged, self._must_ask = (asked, self._judge(asked)), False
        return self._judged[1]

    # Standing still.

    def stand_still(self, question: Choose[Any]) -> None:
        """For the figures of whoever is asked. Nobody stands still for a friend."""
        self._still[self._player(question)] = self._match.game.world.turn

    def is_standing_still(self, question: Choose[Any]) -> bool:
        return self._still.get(self._player(question)) == self._match.game.world.turn

    def _player(self, question: Choose[Any]) -> tuple[str, Player | None]:
        return question.seat, self._match.player_of(question.seat, question.figure)

    def can_stand_still(self, asked: Asked) -> bool:
        """Whether a question is one of those that standing still is for: a move, a go, or a set-up's."""
        if asked.question.weighty or not asked.stage.system.mapped:
            return False
        return asked.question.key != SHOOTING and (asked.is_a_go or asked.view.turn == asked.view.ledger.began)

    def keeps_a_shot(self, asked: Asked) -> bool:
        return asked.question.routine and asked.has_a_shot(loud=LOUD_ATTACKS in self._match.prompts)

    # Judging.

    def _judge(self, asked: Asked) -> Order | None:
        question, world = asked.question, self._match.game.world
        if world.stage != self._stage:
            self._stage, self.marches, self._lookouts = world.stage, Marches(), {}
        news = self._look(asked) if asked.stage.system.mapped else ""
        if question.weighty or self._must_ask:
            return None
        if is_left_to_one_side(asked.stage, world):
            return Order(PASS)
        if asked.is_a_go and question.key != SHOOTING and question.figure in self.marches.of:
            return self._march(asked)
        if self.is_standing_still(question) and self.can_stand_still(asked):
            return None if self.keeps_a_shot(asked) else Order(PASS)
        return self._pass_if_needless(asked) if question.key == SHOOTING or (question.routine and not news) else None

    def _look(self, asked: Asked) -> str:
        """Any news stops every march of the side."""
        side = asked.question.seat
        for who in [who for who in self.marches.of if self._has_left(who)]:
            self.marches.stop(who)
        marching = [who for who, march in self.marches.of.items() if march.side == side]
        if side not in self._lookouts:
            self._lookouts[side] = _Lookout(self._match, side)
        news = self._lookouts[side].news(asked.view, remember=bool(marching))
        if news and marching:
            self._halt(side, marching, news)
        return news

    def _has_left(self, who: Id) -> bool:
        return bool(self._match.game.world.pieces[who].status == "escaped")

    def _halt(self, side: str, figures: list[Id], reason: str) -> None:
        names = listed(self.marches.of.pop(who).name for who in figures)
        # An explanation that has yet to be read would bury the news, and can wait for its next occasion.
        for prompt, words in list(self._explained.items()):
            if words in self.notices[side]:
                self.notices[side].remove(self._explained.pop(prompt))
        self.notices[side].append(f"{names} {'stop' if figures[1:] else 'stops'}. {reason}.")
        self._still = {player: turn for player, turn in self._still.items() if player[0] != side}

    def _march(self, asked: Asked) -> Order | None:
        question = asked.question
        if self.marches.of[question.figure].turn == asked.view.turn:
            return None if not asked.is_quiet and self.keeps_a_shot(asked) else Order(PASS)
        try:
            order = self.marches.next_leg(asked)
        except Halt as reason:
            self._halt(question.seat, [question.figure], str(reason))
            return None
        return None if order.verb == PASS and not asked.is_quiet and self.keeps_a_shot(asked) else order

    def _pass_if_needless(self, asked: Asked) -> Order | None:
        question, prompts = asked.question, self._match.prompts
        if (question.routine and EVERY_GO in prompts) or asked.has_a_use(loud=LOUD_ATTACKS in prompts):
            return None
        lesson = card_for(self._match.scenario, asked.view, question)
        if lesson and lesson.order and lesson.order.verb != PASS:
            return None
        name = asked.view.pieces[question.figure].name
        if question.routine and any(not option.barred for option in question.options()):
            self._explain(question.seat, f"{name} has nothing more to do here, so the go ends.", EVERY_GO)
        elif LOUD_ATTACKS not in self._explained and asked.is_quiet and asked.has_a_use(loud=True):
            self._explain(question.seat, f"{name} holds fire, since any shot would raise the Alarm.", LOUD_ATTACKS)
        return Order(PASS)

    def _explain(self, side: str, what: str, prompt: str) -> None:
        """Only the first time."""
        if prompt not in self._explained:
            self._explained[prompt] = f"{what} {_HOW_TO_BE_ASKED.format(prompt)}"
            self.notices[side].append(self._explained[prompt])
