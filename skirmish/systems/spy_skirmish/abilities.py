"""The abilities that are acts of their own: Sex Appeal, Debonair and Monologue."""

from collections.abc import Iterator

from skirmish.engine.events import Noted
from skirmish.engine.questions import Order, Rule, roll
from skirmish.engine.rolls import Roll
from skirmish.engine.values import Id, Refused
from skirmish.geometry.plane import SLACK, bearing, gap
from skirmish.rules.mission.state import active, figure_named, sees
from skirmish.rules.verbs import Action, Offer, Plan, first_word, placed
from skirmish.systems.spy_skirmish.state import STEPS, Figure, Spy, change
from skirmish.systems.spy_skirmish.tables import AGENTS, ANTAGONISTS, PRESENCE


def _accept_charm(table: Spy, figure: Figure, order: Order) -> Plan:
    guard = figure_named(table, first_word(order, "a Guard"))
    if "sex appeal" not in figure.abilities or figure.side != AGENTS:
        raise Refused(f"{figure.name} does not have Sex Appeal")
    if table.ledger.alarm:
        raise Refused("It is too late for that: the Alarm is up")
    if not guard.duty or guard.status != "active":
        raise Refused("It works only on Guards")
    if guard.id in dict(figure.charmed):
        raise Refused(f"{guard.name} is already charmed")
    return (charm(figure.id, guard.id),)


def _offer_charm(table: Spy, figure: Figure) -> Iterator[Offer]:
    if "sex appeal" in figure.abilities and figure.side == AGENTS and not table.ledger.alarm:
        guards = placed(g for g in active(table, ANTAGONISTS) if g.duty and g.id not in dict(figure.charmed))
        hint = "A Guard ignores her until she attacks, but will not let her past. It costs no movement."
        yield Offer("Charm", "heart", hint, guards, none="No Guard is left to charm")


CHARM = Action(_offer_charm, _accept_charm, free=True)


@STEPS.add("charm")
def charm(table: Spy, who: Id, guard: Id) -> None:
    figure = table[who]
    change(table, who, charmed=(*figure.charmed, (guard, bearing(table[guard].at, figure.at))))
    detail = "He ignores her, but will not let her past."
    table.emit(Noted(figure=who, text=f"{figure.name} charms {table[guard].name}", detail=detail))


def smitten(attacker: Figure, target: Figure) -> bool:
    """Whether Debonair stands between a Lieutenant and her target, unless she has already steeled herself."""
    return (
        attacker.rank == "lieutenant"
        and attacker.female
        and target.side != attacker.side
        and "debonair" in target.abilities
        and attacker.nerve != "held"
    )


def refuse_if_smitten(attacker: Figure, target: Figure) -> None:
    if smitten(attacker, target) and attacker.nerve == "lost":
        raise Refused(f"{attacker.name} cannot bring herself to attack {target.name} this turn")


def nerve_roll(attacker: Figure, target: Figure) -> Roll[bool]:
    return Roll(
        key="debonair",
        figure=attacker.id,
        prompt=f"{attacker.name} steels herself against {target.name}",
        read=lambda total, _: total <= attacker.cool,
        tell=lambda held: (
            f"{attacker.name} {'resists' if held else 'cannot attack'} {target.name}",
            f"Debonair: she needed {attacker.cool} or less.",
        ),
        side=attacker.side,
    )


def keeps_nerve(table: Spy, who: Id, target: Id) -> Rule[bool]:
    """She rolls once a turn, when she first tries."""
    attacker = table[who]
    if target not in table.pieces or not smitten(attacker, table[target]):
        return True
    held = yield from roll(nerve_roll(attacker, table[target]))
    change(table, who, nerve="held" if held else "lost")
    return held


def audience(table: Spy, boss: Figure) -> list[Figure]:
    if "monologue" not in boss.abilities or "monologue" in boss.spent:
        return []
    near = [f for f in active(table, AGENTS) if f.rank == "agent" and gap(f.at, boss.at) <= PRESENCE + SLACK]
    return [agent for agent in near if sees(table, boss.at, agent.at)]


@STEPS.add("monologue")
def monologue(table: Spy, who: Id) -> None:
    boss = table[who]
    table.then(*(endure(agent.id) for agent in audience(table, boss)))
    change(table, who, spent=(*boss.spent, "monologue"))
    table.emit(Noted(figure=who, text=f"{boss.name} explains the whole plan"))


@STEPS.add("endure")
def endure(table: Spy, who: Id) -> Rule[None]:
    agent = table[who]
    unmoved = yield from roll(
        Roll(
            key="monologue",
            figure=who,
            prompt=f"{agent.name} endures the Monologue",
            dice=(6, 6),
            read=lambda total, _: total <= agent.cool,
            tell=lambda did: (
                f"{agent.name} {'is not impressed' if did else 'is spellbound, and cannot move next turn'}",
                f"Needed {agent.cool} or less.",
            ),
            side=agent.side,
        )
    )
    if not unmoved:
        change(table, who, spellbound=table.turn + 1)
