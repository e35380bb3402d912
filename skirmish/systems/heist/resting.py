"""Lying low, which eases stress and suspicion."""

from collections.abc import Iterator
from math import floor

from skirmish.engine.events import Noted
from skirmish.engine.questions import Order
from skirmish.engine.values import Id, Refused
from skirmish.rules.mission.state import active
from skirmish.rules.verbs import Offer, Plan
from skirmish.systems.heist.noticing import watched
from skirmish.systems.heist.state import STEPS, Action, Figure, Heist, change
from skirmish.systems.heist.suspicion import PUSHED, reassure
from skirmish.systems.heist.tables import CREW, END, GENERAL, SECURITY

RESTED = 0.5


def _doubters(table: Heist, figure: Figure) -> list[Figure]:
    """Those who would forget about him: not yet sure, and not looking at him."""
    npcs = active(table, SECURITY)
    return [n for n in npcs if n.suspect == figure.id and n.suspicion < PUSHED and figure.at not in watched(table, n)]


def _rest_offers(table: Heist, figure: Figure) -> Iterator[Offer]:
    if figure.side == CREW and not figure.moved and not figure.task and (figure.stress or _doubters(table, figure)):
        yield Offer("Lie low", "moon", "Rest for the turn: −1 stress, and NPCs who cannot see you lose half a level.")


def _accept_rest(table: Heist, figure: Figure, order: Order) -> Plan:
    if figure.moved or figure.task:
        raise Refused("Resting takes the whole turn")
    return (rest(figure.id),)


@STEPS.add("rest")
def rest(table: Heist, who: Id) -> None:
    figure = table[who]
    stress = min(
        figure.stress - 1, floor(figure.stress / 2) if "Meditation" in figure.character.perks else figure.stress
    )
    change(table, who, stress=max(0, stress), drawn="", step=END)
    table.emit(Noted(figure=who, text=f"{figure.name} lies low"))
    for npc in _doubters(table, figure):
        reassure(table, npc.id, RESTED * (1 + 0.5 * figure.conditions.styles.count("Scrappy")))


ACTIONS = {"rest": Action(GENERAL, _rest_offers, _accept_rest)}
