"""Whether an attack is made and lands: range bands, cover, the score needed, and Debonair."""

from fractions import Fraction
from typing import NamedTuple

from skirmish.engine.questions import Rule, roll
from skirmish.engine.rolls import Modifier, Roll
from skirmish.engine.scene import Row
from skirmish.engine.values import Id, Point, Refused, inches, percent
from skirmish.geometry.plane import SLACK
from skirmish.geometry.sight import Cover
from skirmish.rules.mission.state import STANDING, Thing, figure_named
from skirmish.rules.schema import fold
from skirmish.systems.spy_skirmish.book import BANDS, CRACKSHOT_RANGE, SITUATIONS, WEAPONS, kit_name
from skirmish.systems.spy_skirmish.combat import shield_of, shield_roll
from skirmish.systems.spy_skirmish.state import LIVING, Figure, Spy, change

FOLDED = {weapon: fold(weapon) for weapon in WEAPONS}
"""Each weapon as an order names it."""


class OutOfRange(Refused):
    """Without premeasuring this is found out only after the target is declared."""

    def __init__(self, words: str, apart: float = 0.0, gun: str = "") -> None:
        super().__init__(words)
        self.apart, self.gun = apart, gun


class Aim(NamedTuple):
    """`score` is the range band's own, before the modifiers."""

    target: Id
    name: str
    at: Point
    weapon: str
    band: str
    score: int
    situations: tuple[str, ...]

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        return tuple(SITUATIONS[each] for each in self.situations)

    @property
    def need(self) -> int:
        return self.score + sum([SITUATIONS[each].amount for each in self.situations])


def sums_of(weapon: str, band: int, situations: tuple[str, ...]) -> str:
    modifiers = (str(SITUATIONS[each]) for each in situations)
    return ", ".join((f"{BANDS[band]} range {WEAPONS[weapon].scores[band]}", *modifiers))


def guns(figure: Figure) -> list[str]:
    return [weapon for weapon in figure.weapons if WEAPONS[weapon].ranges]


def ranges(figure: Figure, weapon: str) -> tuple[float, ...]:
    return ranges_with(weapon, figure.abilities)


def ranges_with(weapon: str, abilities: tuple[str, ...]) -> tuple[float, ...]:
    gun = WEAPONS[weapon]
    if gun.kind == "pistol" and "crackshot" in abilities:
        return (*gun.ranges[:2], CRACKSHOT_RANGE)
    return gun.ranges


def targets(table: Spy, shooter: Figure) -> list[tuple[Id, Point]]:
    """Everything that a figure might want to shoot, in sight or not."""
    found = [
        (f.id, f.at) for f in table.pieces.values() if f.side != shooter.side and f.status in LIVING and not f.hidden
    ]
    if shooter.rank == "agent":
        found += [(thing.id, thing.at) for thing in table.ledger.things if breakable(table, thing)]
    return found


def breakable(table: Spy, thing: Thing) -> bool:
    """Anything may be shot at, but only a camera, or what the scenario calls fragile, is the worse for it."""
    return not thing.done and (thing.kind == "camera" or thing.id in table.setting.fragile)


def object_named(table: Spy, which: Id) -> Thing | None:
    board = table.setting.board
    if which in board.door_index:
        door = board.plan.doors[board.door_index[which]]
        return Thing(which, "door", f"the {door.name}", "", door.at)
    found = next((thing for thing in table.ledger.things if thing.id == which and not thing.holder), None)
    return found if found is None or found.kind == "camera" else found._replace(name=f"the {found.name}")


def mark_named(table: Spy, shooter: Figure, which: Id) -> Figure | Thing:
    """Someone or something that he may shoot at, given sight and range."""
    if which not in table.pieces and (thing := object_named(table, which)):
        return thing
    target = figure_named(table, which)
    if target.side == shooter.side or target.status == "dead":
        raise Refused(f"{target.name} is {'already dead' if target.status == 'dead' else 'a friend'}")
    refuse_if_smitten(shooter, target)
    return target


def aim(table: Spy, shooter: Figure, which: Id, weapon: str = "") -> Aim:
    """With no weapon named, the first that can reach."""
    carried = [gun for gun in guns(shooter) if weapon in ("", gun, FOLDED[gun]) or FOLDED[gun] == fold(weapon)]
    if not carried:
        raise Refused(f"{shooter.name} has no {'such ' if weapon else ''}gun")
    mark = mark_named(table, shooter, which)
    target = mark if isinstance(mark, Figure) else None
    others = (
        other.at
        for other in table.pieces.values()
        if other.status in STANDING and other.id != shooter.id and other.id != which
        if not (other.riding and other.riding == shooter.riding)
    )
    own_door = 1 << table.setting.board.door_index[which] if isinstance(mark, Thing) and mark.kind == "door" else 0
    cover = table.setting.board.sight.cover(shooter.at, mark.at, table.ledger.doors.shut & ~own_door, others)
    if cover is None:
        raise Refused(f"{mark.name} is out of sight")
    apart = table.setting.space.gap(shooter.at, mark.at)
    for gun in carried:
        for band, reach, score in zip(BANDS, ranges(shooter, gun), WEAPONS[gun].scores, strict=True):
            if apart <= reach + SLACK:
                situations = _situations(table, shooter, gun, target, cover)
                return Aim(which, mark.name, mark.at, gun, band, score, situations)
    furthest = max(carried, key=lambda gun: ranges(shooter, gun)[-1])
    raise OutOfRange(out_of_range(shooter, mark.name, apart, furthest), apart, furthest)


def out_of_range(shooter: Figure, name: str, apart: float, gun: str) -> str:
    return f"{name} is {inches(apart)} away, and the {kit_name(gun)} reaches {inches(ranges(shooter, gun)[-1])}"


def _situations(table: Spy, shooter: Figure, gun: str, target: Figure | None, cover: Cover) -> tuple[str, ...]:
    firers = {*shooter.shot_by, *shooter.shot_by_before}
    fired_back = target is not None and target.id in firers
    if target and table.setting.rules.under_fire == "others":
        firers.discard(target.id)
    applies = (
        ("hard_cover", cover.hard or (target and target.riding)),
        ("soft_cover", cover.soft),
        ("target_running", target and target.running),
        ("firing_back", fired_back),
        ("scope", WEAPONS[gun].scoped),
        ("running", shooter.running),
        ("still", not shooter.moved),
        ("under_fire", firers),
    )
    return tuple(situation for situation, holds in applies if holds)


def to_hit_roll(shooter: Figure, target: Id, name: str, need: int, sums: str) -> Roll[bool]:
    """A natural 1 always misses. Nothing always hits."""
    return Roll(
        key=f"shoot:{target}",
        figure=shooter.id,
        prompt=f"{shooter.name} shoots at {name}, needing {max(2, need - shooter.cool)} or more on the die",
        modifiers=(Modifier("Cool", shooter.cool),),
        read=lambda total, faces: faces[0] > 1 and total >= need,
        tell=lambda hit: (f"{shooter.name} {'hits' if hit else 'misses'} {name}", f"Needed {need}: {sums}."),
        side=shooter.side,
    )


def chance_to_hit(table: Spy, shooter: Figure, shot: Aim) -> Fraction:
    """With all that could come between the order and the wound."""
    target = table.pieces.get(shot.target)
    hits = to_hit_roll(shooter, shot.target, shot.name, shot.need, "").chance(bool)
    return nerve(shooter, target)[0] * hits * unshielded(table, target)[0]


def unshielded(table: Spy, target: Figure | None) -> tuple[Fraction, list[Row]]:
    """The chance that a hit stays with the one who was hit, and a row to say why it may not."""
    if target is None or (goon := shield_of(table, target)) is None:
        return Fraction(1), []
    ducks = shield_roll(target, goon).chance(bool)
    return 1 - ducks, [Row(f"{goon.name} takes a hit in his place", percent(ducks))]


# Debonair.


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


def nerve(attacker: Figure, target: Figure | None) -> tuple[Fraction, list[Row]]:
    """The chance that an attack is made at all, and a row to say why it may not be."""
    if target is None or not smitten(attacker, target):
        return Fraction(1), []
    chance = Fraction(0) if attacker.nerve == "lost" else nerve_roll(attacker, target).chance(bool)
    return chance, [Row(f"She resists {target.name}’s Debonair", percent(chance))]
