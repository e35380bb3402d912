"""Shooting, striking, aiming and reloading, and attacking a wall, window or door."""

from collections.abc import Iterator

from skirmish.engine.events import Fired, Fought, Noted
from skirmish.engine.questions import Order, Rule
from skirmish.engine.rehearsal import outcomes, table_at
from skirmish.engine.rolls import Modifier
from skirmish.engine.scene import Line, Mark, Preview, Row
from skirmish.engine.values import Id, Refused, listed, percent
from skirmish.geometry.plane import bearing
from skirmish.rules.mission.previews import extended, witness_ring
from skirmish.rules.mission.state import distance, figure_named, foes, sees
from skirmish.rules.names import squashed
from skirmish.rules.verbs import Grammar, Offer, Plan, Verb, first_word, placed, refusal, simple_verb
from skirmish.systems.heist.book.kit import AMMO, GUNS, ROCKET
from skirmish.systems.heist.book.tables import ATTACK, END, GENERAL, ITEM, PROOF_AGAINST_SHOT, STANCES
from skirmish.systems.heist.checks import (
    Check,
    attempt,
    check_of,
    check_preview,
    checks_in,
    damage_words,
    darkness,
    passing,
    rerolling,
)
from skirmish.systems.heist.state import STEPS, Figure, Heist, HeistWorld, board_of, change
from skirmish.systems.heist.structures import (
    SIDE_WORDS,
    batter,
    chance_to_breach,
    shielded,
    strength_left,
    structure_at,
    structure_named,
    structure_targets,
)
from skirmish.systems.heist.suspicion import din, observe, onlookers, outrage, tampering
from skirmish.systems.heist.verbs.explosives import explode, launch_preview
from skirmish.systems.heist.verbs.parts import check_beside, with_risk
from skirmish.systems.heist.weapons import (
    FISTS,
    HANDS,
    Mode,
    akimbo,
    check_rate,
    damage_of,
    gun_modes,
    gunnery,
    hand_modes,
    in_range,
    loaded,
    modes_named,
    reloadable,
    roll_damage,
    shots_of,
    spend_round,
    with_load,
)
from skirmish.systems.heist.wounds import hurt


def _victim(table: Heist, figure: Figure, order: Order) -> Figure:
    target = figure_named(table, first_word(order, "a target"))
    if target.side == figure.side or target.status == "dead":
        raise Refused(f"{target.name} is no target")
    return target


def _shoot_offers(table: Heist, figure: Figure) -> Iterator[Offer]:
    modes = gun_modes(figure)
    for mode in modes:
        several = sum(m.weapon == mode.weapon and m.usual for m in modes) > 1
        short = mode.calibre if several else mode.weapon.split()[0] if figure.guns[1:] else "Shoot"
        label = ("Burst" if short == "Shoot" else f"{short} ×3") if mode.burst else short
        rate = "three shots at −2" if mode.burst else "one shot"
        hint = f"{mode.weapon}, {mode.calibre}: {rate}, for {AMMO[mode.calibre].damage}."
        none = "Nobody is in sight and range" if loaded(figure, mode) else "It must be reloaded"
        none = refusal(check_rate, figure, mode) or none
        yield Offer(label, "crosshair", hint, placed(foes(table, figure)), (mode.word,), none=none)


def _accept_shoot(table: Heist, figure: Figure, order: Order) -> Plan:
    target, modes = _victim(table, figure, order), modes_named(gun_modes(figure), order, figure)
    if not sees(table, figure.at, target.at):
        raise Refused(f"{target.name} is out of sight")
    if shielded(table, figure.at, target.at):
        raise Refused(f"{target.name} is behind bulletproof glass")
    reaching = [mode for mode in modes if in_range(table, figure, target, mode)]
    if not reaching:
        raise Refused(f"{target.name} is {distance(table, figure.at, target.at):g} squares away, out of range")
    mode = next((mode for mode in reaching if loaded(figure, mode)), None)
    if mode is None:
        raise Refused(f"The {reaching[0].weapon} must be reloaded")
    check_rate(figure, mode)
    shots = (attack(figure.id, target.id, *mode) for _ in range(shots_of(figure, mode)))
    return (*shots, be_seen_fighting(figure.id, target.id, mode.weapon))


def _strike_offers(table: Heist, figure: Figure) -> Iterator[Offer]:
    for mode in hand_modes(figure):
        label = "Punch" if mode.weapon == FISTS else mode.weapon
        hint = f"Hit someone on the next square for {damage_words(*damage_of(figure, mode))}."
        yield Offer(label, "swords", hint, placed(foes(table, figure)), (mode.word,))


def _accept_strike(table: Heist, figure: Figure, order: Order) -> Plan:
    target, mode = _victim(table, figure, order), modes_named(hand_modes(figure), order, figure)[0]
    check_beside(table, figure, target)
    return (attack(figure.id, target.id, *mode), be_seen_fighting(figure.id, target.id, mode.weapon))


def attack_check(table: Heist, figure: Figure, target: Figure, mode: Mode) -> Check:
    dark, words = darkness(table, figure, target.at), (f"misses {target.name}", f"hits {target.name}")
    if mode.calibre:
        skill, purpose, extra = gunnery(figure, mode)
        cover = board_of(table).sight.cover(figure.at, target.at, table.ledger.doors.shut)
        extra += (
            Modifier("Partial cover", -2 if cover and (cover.hard or cover.soft) else 0),
            Modifier(f"Target {target.stance}", STANCES[target.stance].to_be_shot),
        )
    else:
        skill, purpose, extra = HANDS[mode.weapon].skill, "" if mode.weapon == FISTS else akimbo(figure), ()
    prompt = f"attacks {target.name}"
    return check_of(table, figure, skill, prompt, words, extra=(*extra, *dark), purpose=purpose, against=target.id)


@STEPS.add("attack")
def attack(table: Heist, who: Id, whom: Id, weapon: str, calibre: str, burst: bool) -> Rule[None]:
    mode, target = Mode(weapon, calibre, burst), table[whom]
    if table[who].at != target.at:
        change(table, who, facing=bearing(table[who].at, target.at))
    figure = spend_round(table, who, mode)
    hit = yield from attempt(table, attack_check(table, figure, target, mode))
    if calibre == ROCKET and hit:
        table.then(explode(who, ROCKET, figure.at, target.at, 0, None))
        return
    if calibre:
        table.emit(Fired(figure=who, target=whom, start=figure.at, end=target.at, hit=hit))
    elif hit:
        table.emit(Fought(figure=who, other=whom, at=target.at))
    if hit:
        hurt(table, whom, (yield from roll_damage(figure, mode)), who)


@STEPS.add("be_seen_fighting")
def be_seen_fighting(table: Heist, who: Id, whom: Id, weapon: str) -> None:
    """Only after the damage, so that whoever is felled at once calls nobody."""
    outrage(table, who, (table[who].at, table[whom].at), loud=weapon in GUNS)
    if weapon == "Chainsaw":
        din(table, who, table[who].at)
    observe(table)


def _attack_preview(table: Heist, figure: Figure, order: Order, plan: Plan) -> Preview:
    *shots, aftermath = plan
    _, whom, *how = shots[0].args
    target, mode = table[whom], Mode(*how)
    if mode.calibre == ROCKET:
        return launch_preview(table, figure, shots[0], ROCKET, target.at)

    def felled(world: HeistWorld) -> bool:
        return world.pieces[whom].status != target.status

    def fate(world: HeistWorld) -> tuple[bool, bool]:
        """All that the dice decide of who can call the police."""
        return felled(world), world.pieces[whom].stunned

    after = outcomes(table, *shots, decide=rerolling, until=felled)
    caption, damage = f"to hit {target.name}", "Damage"
    if len(shots) > 1:
        caption, damage = f"{caption} at least once", f"Damage, each of {len(shots)} shots"
    down, shown = percent(after.chance(felled)), check_preview(checks_in(passing(table, *plan))[0], caption, len(shots))
    rows = [
        Row(damage, damage_words(*damage_of(figure, mode))),
        Row(f"Health {target.health:g}, Armor {target.armor:g}: falls", down, True),
    ]
    marks: list[Mark] = [Line((figure.at, target.at), "shot")]
    tag = f"{shown.headline} to hit · {down} to fell"
    if not table.ledger.alarm:
        examples = {fate(world): table_at(table, world) for world, _ in after.worlds}
        loud = {case: passing(example, aftermath).table.ledger.alarm for case, example in examples.items()}
        alarm = after.chance(lambda world: loud[fate(world)])
        if seen := [npc for npc in onlookers(table, figure.at, target.at) if npc.id not in (figure.id, whom)]:
            rows.append(Row(f"Seen by {listed(npc.name for npc in seen)}"))
            marks += [witness_ring(npc.at) for npc in seen]
        rows.append(Row("The Alarm, as far as you know" if table.setting.fog else "The Alarm", percent(alarm), True))
        if alarm:
            tag += f" · Alarm {percent(alarm)}"
    return extended(shown, rows, marks)._replace(tag=tag)


# Aiming and reloading.


def _aim_offers(table: Heist, figure: Figure) -> Iterator[Offer]:
    if gun_modes(figure) and not figure.moved and any(sees(table, figure.at, f.at) for f in foes(table, figure)):
        yield Offer("Aim", "locate-fixed", "+2 to shoot this turn, for a figure that has not moved.")


def _accept_aim(table: Heist, figure: Figure, order: Order) -> Plan:
    if figure.moved:
        raise Refused(f"{figure.name} has moved, and cannot aim")
    return (aim(figure.id),)


@STEPS.add("aim")
def aim(table: Heist, who: Id) -> None:
    table.emit(Noted(figure=who, text=f"{change(table, who, aimed=True).name} takes aim"))


def _accept_reload(table: Heist, figure: Figure, order: Order) -> Plan:
    name = squashed("".join(order.words))
    guns = [gun for gun in reloadable(figure) if name in ("", squashed(gun))]
    if not guns:
        raise Refused(f"{figure.name} has nothing to reload, or no rounds for it")
    return (reload(figure.id, min((left, gun) for gun, left in figure.guns if gun in guns)[1]),)


@STEPS.add("reload")
def reload(table: Heist, who: Id, gun: str) -> None:
    guns = with_load(table[who], min(held for held in table[who].guns if held[0] == gun), GUNS[gun].magazine)
    table.emit(Noted(figure=who, text=f"{change(table, who, guns=guns, step=END).name} reloads the {gun}"))


# Breaching.


def _wreckers(figure: Figure) -> list[Mode]:
    """Tools first, then guns, then fists."""
    *tools, fists = hand_modes(figure)
    return [*tools, *(m for m in gun_modes(figure) if m.calibre != ROCKET), fists]


def _breach_offers(table: Heist, figure: Figure) -> Iterator[Offer]:
    # A gun that is set for bursts stays so, since changing it may no longer be allowed.
    rates = dict(figure.rates)
    mode = next(m for m in _wreckers(figure) if loaded(figure, m) and rates.get(m.weapon, m.burst) == m.burst)
    hint = f"Attack the wall, window or door beside {figure.name}, with the {mode.weapon}. Noisy."
    yield Offer("Breach", "hammer", hint, structure_targets(table, figure), (mode.word,) if mode.burst else ())


def _accept_breach(table: Heist, figure: Figure, order: Order) -> Plan:
    wall = structure_named(table, figure, order)
    modes = [mode for mode in modes_named(_wreckers(figure), order, figure) if loaded(figure, mode)]
    if not modes:
        raise Refused("It must be reloaded")
    if wall.material in PROOF_AGAINST_SHOT and (modes[0].calibre or modes[0].weapon == FISTS):
        raise Refused(f"Only explosives and tools harm {wall.material}")
    check_rate(figure, modes[0])
    blows = (wreck(figure.id, order.words[0], *modes[0]) for _ in range(shots_of(figure, modes[0])))
    return (*blows, *tampering(table, figure))


@STEPS.add("wreck")
def wreck(table: Heist, who: Id, side: str, weapon: str, calibre: str, burst: bool = False) -> Rule[None]:
    mode, wall = Mode(weapon, calibre, burst), structure_at(table, table[who].at, side)
    if wall is None:
        return
    figure, words = spend_round(table, who, mode), (f"makes no mark on the {wall.name}", f"damages the {wall.name}")
    skill, purpose, extra = gunnery(figure, mode) if calibre else (HANDS[weapon].wrecking, "", ())
    extra += darkness(table, figure, figure.at)
    prompt = f"attacks the {wall.name}"
    check = check_of(table, figure, skill, prompt, words, extra=extra, purpose=f"{purpose} destruction")
    if (yield from attempt(table, check)):
        batter(table, who, wall, (yield from roll_damage(figure, mode)))
    if calibre:
        outrage(table, who, (figure.at,), loud=True)
    else:
        din(table, who, figure.at)


def _breach_preview(table: Heist, figure: Figure, order: Order, plan: Plan) -> Preview:
    made, wall = passing(table, *plan), structure_named(table, figure, order)
    blows = [step for step in plan if step == plan[0]]
    rows = (
        Row(f"{plan[0].args[2]}: {damage_words(*damage_of(figure, Mode(*plan[0].args[2:])))}"),
        Row(f"The {wall.name} can take", str(strength_left(table, wall))),
        Row("It gives way now", percent(chance_to_breach(table, *blows)), True),
    )
    shown = check_preview(checks_in(made)[0], f"to damage the {wall.name}", len(blows))
    return with_risk(table, figure, plan, extended(shown, rows))


_RELOAD = Offer("Reload", "rotate-cw", "Fill the emptiest gun. It takes the rest of the turn.")

_BREACH = Grammar("breach north chainsaw", SIDE_WORDS, "kit?")

VERBS = (
    simple_verb(Grammar("reload", "kit?"), _RELOAD, _accept_reload, rank=ITEM),
    Verb(Grammar("aim"), _aim_offers, _accept_aim, rank=GENERAL),
    Verb(Grammar("shoot mark", "id", "kit?"), _shoot_offers, _accept_shoot, preview=_attack_preview, rank=ATTACK),
    Verb(Grammar("strike mark", "id", "kit?"), _strike_offers, _accept_strike, preview=_attack_preview, rank=ATTACK),
    Verb(_BREACH, _breach_offers, _accept_breach, preview=_breach_preview, rank=ATTACK),
)
