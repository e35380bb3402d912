"""The Melee Phase. Each figure rolls once, and every touching pair of enemies compares scores."""

from skirmish.engine.events import Fought
from skirmish.engine.questions import Rule, roll
from skirmish.engine.rolls import Modifier, Roll
from skirmish.engine.values import Id
from skirmish.engine.world import Step
from skirmish.rules.mission.state import DOWN, standing, touching
from skirmish.systems.spy_skirmish.alarm import check_witnesses, raise_alarm
from skirmish.systems.spy_skirmish.loot import spoils
from skirmish.systems.spy_skirmish.state import STEPS, Figure, Spy, change, hostile
from skirmish.systems.spy_skirmish.tables import AGENTS, CIVILIANS, WEAPONS, kit_name
from skirmish.systems.spy_skirmish.wounds import hit, kill, knock_out, use_escape_hatches

Pairs = tuple[tuple[Id, Id], ...]
OOF, ARGH = 4, 7


def melee_pairs(table: Spy) -> Pairs:
    """Enemies in contact fight; a civilian fights only someone who charged him. Agents come first."""
    fighters = sorted((f for f in standing(table) if not f.riding), key=lambda f: (f.side != AGENTS, f.side))
    return tuple(
        (first.id, second.id)
        for place, first in enumerate(fighters)
        if first.side == AGENTS or first.charged
        for second in fighters[place + 1 :]
        if (hostile(first, second) or first.charged == second.id) and touching(table, first.at, second.at)
    )


def melees(pairs: Pairs) -> list[Step]:
    """Separate brawls are settled one after another, which keeps their odds small, and judged together."""
    brawls: list[Pairs] = []
    for pair in pairs:
        joined = [brawl for brawl in brawls if any(who in other for other in brawl for who in pair)]
        brawls = [brawl for brawl in brawls if brawl not in joined] + [(*sum(joined, ()), pair)]
    steps = []
    for brawl in brawls:
        steps += [*(strike(who) for who in dict.fromkeys(sum(brawl, ()))), clash(brawl)]
    return [*steps, dust_settles(pairs)] if pairs else []


def melee_modifiers(figure: Figure) -> tuple[Modifier, ...]:
    """Current Brawn. Ruthless and one melee weapon stack; a second weapon adds nothing."""
    weapons = [Modifier(kit_name(weapon), 1) for weapon in figure.weapons if not WEAPONS[weapon].ranges]
    ruthless = [Modifier("Ruthless", 1)] if "ruthless" in figure.abilities else []
    return (Modifier("Brawn", figure.brawn), *ruthless, *weapons[:1])


@STEPS.add("strike")
def strike(table: Spy, who: Id) -> Rule[None]:
    figure = table[who]
    modifiers = melee_modifiers(figure)
    bonus = sum(modifier.amount for modifier in modifiers)
    score = yield from roll(
        Roll(
            key="melee",
            figure=who,
            prompt=f"{figure.name} fights",
            modifiers=modifiers,
            read=lambda total, _: total,
            tell=lambda score: (f"{figure.name} fights, scoring {score}", ""),
            side=figure.side,
            good=lambda score: score - bonus > 3,
        )
    )
    change(table, who, score=score, task=None, charmed=())


@STEPS.add("clash")
def clash(table: Spy, pairs: Pairs) -> Rule[None]:
    results = []
    for pair in pairs:
        winner, loser = sorted((table[who] for who in pair), key=lambda figure: -figure.score)
        margin = winner.score - loser.score
        word = "Argh!" if margin >= ARGH else "Oof!" if margin >= OOF else "Unh!"
        text = f"{word} {winner.name} beats {loser.name} by {margin}" if margin else "A draw: the melee goes on"
        table.emit(Fought(figure=winner.id, other=loser.id, at=loser.at, text=text))
        results.append((margin, winner, loser))
    for who in dict.fromkeys(sum(pairs, ())):
        change(table, who, score=0)
    for margin, winner, loser in sorted(results, key=lambda result: result[0]):
        deliberate = winner.side == AGENTS and winner.charged == loser.id
        if not margin or table[loser.id].status == "dead":
            pass
        elif margin < OOF:
            yield from hit(table, loser.id, deliberate=deliberate)
        elif margin < ARGH:
            knock_out(table, loser.id)
        else:
            kill(table, loser.id, deliberate=deliberate)
    # Every result applies, so one Agent's clean blow does not hush another's clumsy one.
    for margin, winner, loser in results:
        foe = loser if winner.side == AGENTS else winner
        dead = table[foe.id].status == "dead"
        if foe is winner or margin < OOF or not (dead or table.setting.rules.silent_knockouts):
            cried = "cries out as he dies" if dead else "is not put down quietly"
            raise_alarm(table, "A noisy melee", foe.id, foe.at, f"{foe.name} {cried}.")


@STEPS.add("dust_settles")
def dust_settles(table: Spy, pairs: Pairs) -> None:
    check_witnesses(table, pairs)
    use_escape_hatches(table)
    for pair in pairs:
        for winner, loser in (pair, pair[::-1]):
            if table[loser].status in DOWN and table[winner].side != CIVILIANS:
                table.then(spoils(winner, loser))
