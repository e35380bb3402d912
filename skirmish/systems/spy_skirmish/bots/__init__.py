"""The bots."""

from collections.abc import Hashable, Iterable
from functools import partial
from typing import Any

from skirmish.ai.caching import kept
from skirmish.ai.choosing import first_legal
from skirmish.ai.jams import doors_first
from skirmish.ai.random_bot import random_bot
from skirmish.engine.questions import Choose, Order
from skirmish.engine.world import Table
from skirmish.rules.system import Bot
from ..book import AGENTS, ANTAGONISTS
from ..state import Setting, SpyWorld
from .tactics import CAREFUL, STYLES, Style, agent_move, antagonist_move, attacks, is_bold, looting


def scripted(setting: Setting, view: SpyWorld, question: Choose[Any], key: int, style: Style = CAREFUL) -> Order:
    if view.ledger.alarm or question.seat != AGENTS:
        return _decide(setting, view, question, key, style)
    # Few dice are rolled before the Alarm, so the games of a batch keep coming to the same positions.
    position = (question.figure, question.key, view.turn, view.ledger, *view.pieces.values())
    chosen = _chosen_in(setting, position, style, is_bold(key))
    if not chosen or not question.allows(chosen[0]):
        chosen[:] = [_decide(setting, view, question, key, style)]
    return chosen[0]


@kept(16_000)
def _chosen_in(setting: Setting, position: Hashable, style: Style, bold: bool) -> list[Order]:
    """Where the Agents' answer in a position is kept. It is empty until they have met it."""
    return []


def _decide(setting: Setting, view: SpyWorld, question: Choose[Any], key: int, style: Style) -> Order:
    table = Table(setting, view)
    ideas: Iterable[Order] = ()
    if question.key == "move":
        figure = table[question.figure]
        moves = agent_move(table, figure, key, style) if figure.side == AGENTS else antagonist_move(table, figure, key)
        ideas = doors_first(table, figure, moves)
    elif question.key == "shoot":
        ideas = attacks(table, table[question.figure], style)
    elif question.key == "loot":
        ideas = looting(table[question.figure])
    elif question.key == "camera":
        ideas = [Order("suggested")]
    return first_legal(question, ideas)


_USUAL: dict[str, Bot] = {"careful": scripted, "random": random_bot}
BOTS = {AGENTS: _USUAL | {name: partial(scripted, style=style) for name, style in STYLES.items()}, ANTAGONISTS: _USUAL}
