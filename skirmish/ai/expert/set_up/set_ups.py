"""A set-up is the orders that a side gives before the first turn. This rehearses one, and follows one."""

from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple

from skirmish.ai.expert.briefing import Briefing, Dice, imagine
from skirmish.ai.expert.practice import kind_dice
from skirmish.ai.expert.ways import Preparation, SetUp
from skirmish.engine.forms import Draft, PickForm
from skirmish.engine.questions import Choose, Option, Order
from skirmish.engine.rolls import Roll
from skirmish.engine.values import Faces
from skirmish.engine.world import NEXT_TURN, AnyWorld
from skirmish.rules.mission import views
from skirmish.rules.system import Bot

HOPELESS = 0.005  # What a roll that cannot go well counts as, or it would seem as good as one that cannot go ill.

Signs = dict[Hashable, object]
"""Some of a view's values, by where they lie in it."""


class KindDice:
    """Dice that favour a side whenever they can. `chance` is that of their having been so kind."""

    def __init__(self, side: str) -> None:
        self.side, self.chance = side, 1.0

    def __call__(self, world: AnyWorld, roll: Roll[Any]) -> Faces:
        faces, chance = kind_dice(roll, self.side, kind=True)
        is_hopeless = chance == 1 and roll.side and bool(roll.good(roll.reading(faces))) != (roll.side == self.side)
        self.chance *= HOPELESS if is_hopeless else chance
        return faces


class Asked(NamedTuple):
    """One question of a set-up, and its answer."""

    view: AnyWorld
    question: Choose[Any]
    order: Order
    place: int | None
    """That of the order in the set-up. With none, it was careful's."""
    refused: tuple[int, ...]
    """The places of those that came before it, and were not accepted."""

    def draft_on(self, option: Option) -> Draft | None:
        """An option's form as the order fills it in, if the order is for that option."""
        verb, words, _ = self.order
        if isinstance(option.pick, PickForm) and (verb, words[: len(option.words)]) == (option.verb, option.words):
            return option.pick.filled(words[len(option.words) :])
        return None


class Rehearsed(NamedTuple):
    asked: tuple[Asked, ...]
    briefing: Briefing
    """One that starts from the end of the set-up."""
    steps: int
    is_whole: bool
    """Whether every order was given."""
    chance: float
    """That of its dice, if they were kind."""


def rehearse_set_up(briefing: Briefing, set_up: SetUp, dice: Dice | None = None) -> Rehearsed:
    """Play up to the first turn, giving each order once. The dice are kind unless others are given."""
    side, start, kind = briefing.side, briefing.start, KindDice(briefing.side)
    asked, left = list[Asked](), list(range(len(set_up)))

    def answer(setting: Any, view: AnyWorld, question: Choose[Any], key: int) -> Order:
        refused: list[int] = []
        for place in [place for place in left if _answers(set_up[place], question)]:
            left.remove(place)
            if not question.refusal(set_up[place].order):
                asked.append(Asked(view, question, set_up[place].order, place, tuple(refused)))
                break
            refused.append(place)
        else:
            order = briefing.careful[side](setting, view, question, key)
            asked.append(Asked(view, question, order, None, tuple(refused)))
        return asked[-1].order

    first_turn = start.agenda.index(NEXT_TURN)
    opening = briefing._replace(start=start._replace(agenda=start.agenda[:first_turn]))
    end, steps = imagine(opening, 0, {**briefing.careful, side: answer}, dice=dice or kind)
    ready = views.view(briefing.setting, end, side)._replace(agenda=start.agenda[first_turn:])
    given = sum(each.place is not None for each in asked)
    return Rehearsed(tuple(asked), briefing._replace(start=ready), steps, given == len(set_up), kind.chance)


def _answers(preparation: Preparation, question: Choose[Any]) -> bool:
    return (preparation.figure, preparation.key) == (question.figure, question.key)


class Outfitted:
    """A bot that gives a set-up's orders where they are legal, and leaves all else to another.

    It remembers nothing, and some questions are put again after each answer. So an order is given only while the view
    shows its signs: the values that it always finds, and always changes for good, with the best dice and the worst.
    """

    def __init__(self, briefing: Briefing, set_up: SetUp, bot: Bot) -> None:
        self.bot, self._careful = bot, briefing.careful[briefing.side]

        def unkind(world: AnyWorld, roll: Roll[Any]) -> Faces:
            return kind_dice(roll, briefing.side, kind=False)[0] if roll.side else (roll.lowest,) * len(roll.dice)

        games = [rehearse_set_up(briefing, set_up, dice).asked for dice in (None, unkind)]
        found = ((each, _signs_of(place, each, games)) for place, each in enumerate(set_up))
        self._due = [(each, signs) for each, signs in found if signs is not None]

    def __call__(self, setting: Any, view: AnyWorld, question: Choose[Any], key: int) -> Order:
        if view.turn > view.ledger.began:
            return self.bot(setting, view, question, key)
        values = _values_in(view)
        for preparation, signs in self._due:
            shown = all(values.get(where) == value for where, value in signs.items())
            if shown and _answers(preparation, question) and not question.refusal(preparation.order):
                return preparation.order
        return self._careful(setting, view, question, key)


def _signs_of(place: int, preparation: Preparation, games: list[tuple[Asked, ...]]) -> Signs | None:
    """None for an order that is never accepted, or that leaves no sign and so would be given for ever."""
    found: list[Signs] = []
    later: list[Signs] = []
    is_given = False
    for game in games:
        askings = [each for each in game if _answers(preparation, each.question)]
        for number, each in enumerate(askings):
            if place == each.place or place in each.refused:
                found.append(_values_in(each.view))
            if place == each.place:
                is_given = True
                later += (_values_in(again.view) for again in askings[number + 1 :])
    if not later:
        return {} if is_given else None
    signs = {
        where: value
        for where, value in found[0].items()
        if all(values.get(where) == value for values in found) and all(values.get(where) != value for values in later)
    }
    return signs or None


def _values_in(view: AnyWorld) -> Signs:
    """Of other sides it has nothing, for what is made up of them in a rehearsal is not so in a real game."""
    ours = {who: figure for who, figure in view.pieces.items() if figure.side == view.viewer}
    records = (("", view.ledger._replace(memories=(), sightings=())), *ours.items())
    return {"team": tuple(ours), **dict(leaf for who, record in records for leaf in _leaves((who,), record))}


def _leaves(where: tuple[str, ...], value: Any) -> Iterator[tuple[Hashable, object]]:
    if hasattr(value, "_fields"):
        for field, part in zip(value._fields, value, strict=True):
            yield from _leaves((*where, field), part)
    else:
        yield where, value
