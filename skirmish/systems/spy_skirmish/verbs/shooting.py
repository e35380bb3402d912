"""The orders of the Shooting Phase. Figures of equal Cool declare them one by one, and then all fire together."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from math import dist, inf

from skirmish.engine.events import Burst, Fired
from skirmish.engine.odds import Spread
from skirmish.engine.questions import Order, PickPoint, Rule, roll
from skirmish.engine.rehearsal import outcomes, table_at
from skirmish.engine.rolls import Roll
from skirmish.engine.scene import Area, Line, Mark, Peril, Preview, Ring, Row
from skirmish.engine.values import Id, Path, Point, Refused, inches, percent, sentence, signed
from skirmish.engine.world import Step
from skirmish.geometry.plane import BASE, SLACK, ahead, bearing
from skirmish.rules.dice import mishap, trial
from skirmish.rules.kit import without
from skirmish.rules.mission import previews
from skirmish.rules.mission.fog import observe
from skirmish.rules.mission.inches import until_shut
from skirmish.rules.mission.state import Thing, active, change_thing, foes, sees, whereabouts
from skirmish.rules.mission.storeys import check_storey
from skirmish.rules.mission.subjects import blast_aims
from skirmish.rules.mission.things import finish_terminal
from skirmish.rules.mission.views import known
from skirmish.rules.schema import fold
from skirmish.rules.verbs import Grammar, Offer, Plan, Verb, first_word, refusal, simple_verb
from .. import book, combat
from ..book import AGENTS, kit_name
from ..combat import OutOfRange
from ..guards import check_witnesses, give_away, raise_alarm
from ..risk import as_known, innocent_perils, witnessing
from ..state import LIVING, STEPS, Figure, Spy, change, record, within

_GRENADE_ICONS = {"frag": "bomb", "gas": "wind", "stun": "zap"}


def holding_fire(table: Spy, figure: Figure, word: str) -> str:
    """Why he may not attack in that way now; empty if he may. He may fire one weapon, and throw one grenade."""
    if figure.side != AGENTS and not table.ledger.alarm:
        return "Antagonists hold their fire until the Alarm"
    if figure.task:
        return f"{figure.name} is busy this turn"
    if not table.ledger.declared:
        return ""
    declared = [step.name for _, step in table.ledger.declared if step.args[0] == figure.id]
    if word == "throw":
        return "Only one grenade may be thrown in a turn" if "burst" in declared else ""
    return "Only one weapon may be fired in a turn" if set(declared) - {"burst"} else ""


def attacked(table: Spy, step: Step) -> Id:
    """Whom an attack is made on, as far as Debonair is concerned."""
    if step.name == "burst":
        who, kind, path = step.args
        charmer = _spared(known(table, table[who].side), table[who], kind, path[-1])
        return charmer.id if charmer else ""
    return str(step.args[1]) if step.name == "fire" else ""


@STEPS.add("volley")
def volley(table: Spy) -> None:
    """Grenades burst first, and then the guns fire."""
    declared = table.ledger.declared
    if bursts := [step for _, step in declared if step.name == "burst"]:
        record(table, declared=tuple(entry for entry in declared if entry[1].name != "burst"))
        table.then(*bursts, gunfire(tuple(step.args[0] for step in bursts)))
    elif declared:
        table.then(gunfire(()))


@STEPS.add("gunfire")
def gunfire(table: Spy, throwers: tuple[Id, ...]) -> None:
    """One who falls in a volley still fires in it, except a thrower: his shot comes after the blast."""
    stopped = [who for who in throwers if table[who].status != "active"]
    steps = [step for _, step in table.ledger.declared if step.args[0] not in stopped]
    record(table, declared=())
    table.then(*steps, aftermath(tuple(step.args[:2] for step in steps if step.name == "fire")))


@STEPS.add("aftermath")
def aftermath(table: Spy, shots: tuple[tuple[Id, Id], ...]) -> None:
    """A silenced shot is silent only if its target is dead once all have fired, and nobody saw."""
    at_figures = [(who, target) for who, target in shots if target in table.pieces]
    for who, target in at_figures:
        if table[target].status != "dead":
            raise_alarm(table, "A survivor", target, table[who].at, f"{table[target].name} survives the shot.")
    check_witnesses(table, at_figures)
    combat.use_escape_hatches(table)


# Shoot.


def _offer_shoot(table: Spy, figure: Figure) -> Iterator[Offer]:
    carried = list(dict.fromkeys(combat.guns(figure)))
    for gun in carried:
        label = (
            "Shoot" if len(carried) == 1 else sentence(kit_name(book.WEAPONS[gun].kind if gun in book.WEAPONS else gun))
        )
        hint, none = f"Fire the {kit_name(gun)}.", "Nothing is in sight and range"
        yield Offer(label, "crosshair", hint, combat.targets(table, figure), (fold(gun),), none=none)


def _accept_shoot(table: Spy, figure: Figure, order: Order) -> Plan:
    try:
        shot = combat.aim(table, figure, first_word(order, "a target"), "-".join(order.words[1:]))
    except OutOfRange as reason:
        if table.setting.rules.premeasure:
            raise
        return (misjudge(figure.id, "", order.words[0], reason.apart, reason.gun),)
    return (fire(figure.id, shot.target, shot.weapon, shot.need, "", book.BANDS.index(shot.band), shot.situations),)


def has_a_shot(table: Spy, figure: Figure) -> bool:
    """Or a Monologue, which takes a shot's place. The cheap tests come first, since this is asked of everyone."""
    reach = max([combat.ranges(figure, gun)[-1] for gun in combat.guns(figure)], default=0)
    furthest = reach + SLACK if table.setting.rules.premeasure else inf
    for which, at in combat.targets(table, figure) if reach else ():
        in_shot = dist(figure.at, at) - 2 * BASE <= furthest and sees(table, figure.at, at)
        if in_shot and not refusal(combat.mark_named, table, figure, which):
            return True
    return bool(_audience(table, figure))


@STEPS.add("fire")
def fire(
    table: Spy, who: Id, which: Id, weapon: str, need: int, sums: str, band: int = 0, situations: tuple[str, ...] = ()
) -> Rule[None]:
    """Only a save from an earlier release has its `sums` in words."""
    shooter, figure = table[who], table.pieces.get(which)
    sums = sums or combat.sums_of(shooter, figure, weapon, band, situations)
    target = figure or combat.object_named(table, which) or shooter
    change(table, who, charmed=(), facing=bearing(shooter.at, target.at))
    if figure and who not in figure.shot_by:
        change(table, which, shot_by=(*figure.shot_by, who))
    hits = yield from roll(combat.to_hit_roll(shooter, which, target.name, need, sums))
    table.emit(Fired(figure=who, target=which, start=shooter.at, end=target.at, hit=hits))
    if not shooter.weapon(weapon).silenced:
        raise_alarm(table, "A gunshot", who, shooter.at, f"{shooter.name}’s {kit_name(weapon)} is not silenced.")
        give_away(table, who)
    if figure is None:
        if hits and isinstance(target, Thing) and combat.breakable(table, target):
            _shatter(table, target)
    elif hits:
        yield from combat.hit(table, which, deliberate=shooter.side == AGENTS)
    else:
        raise_alarm(table, "A missed shot", who, shooter.at, f"{shooter.name} misses {target.name}.")


def _shatter(table: Spy, thing: Thing) -> None:
    text = f"{sentence(thing.name)} goes dark"
    if thing.kind == "terminal":
        finish_terminal(table, "", thing, text)
    else:
        change_thing(table, thing.id, done=True)
        table.note("", text)
        observe(table)


@STEPS.add("misjudge")
def misjudge(table: Spy, who: Id, reason: str, which: Id = "", apart: float = 0.0, gun: str = "") -> Rule[None]:
    """The target was out of range. The shot is lost, and a jumpy Agent may loose it off anyway.

    Only a save from an earlier release has its `reason` in words.
    """
    figure = table[who]
    if target := table.pieces.get(which) or combat.object_named(table, which):
        reason = f"{combat.out_of_range(figure, target.name, apart, gun)}."
    table.note(who, f"{figure.name} is out of range", reason)
    if figure.rank == "agent" and figure.cool < book.JUMPY_BELOW:
        prompt = f"Does {figure.name} fire anyway?"
        words = (f"{figure.name} fires anyway", f"{figure.name} holds fire")
        if (yield from roll(mishap(figure.side, "jumpy", who, prompt, words, "A 1 fires."))):
            raise_alarm(table, "A jumpy shot", who, figure.at, f"{figure.name} fires from out of range.")


def _volley(table: Spy, declared: Iterable[tuple[str, Step]]) -> Spread:
    """What comes of some shots that land together."""
    firing = table_at(table, table.frozen())
    firing.ledger = table.ledger._replace(declared=tuple(declared))
    return outcomes(firing, volley())


def _shot_preview(table: Spy, shooter: Figure, order: Order, plan: Plan) -> Preview:
    _, which, weapon, need, *_ = plan[0].args
    shot = combat.aim(table, shooter, which, weapon)
    hits, target = combat.chance_to_hit(table, shooter, shot), table.pieces.get(which)
    dares, steeling = combat.nerve(shooter, target)
    apart = table.setting.space.gap(shooter.at, shot.at)
    rows = [Row(f"{sentence(kit_name(weapon))}, {shot.band} ({inches(apart)})", str(shot.score))]
    rows += [Row(sentence(m.reason), signed(m.amount)) for m in shot.modifiers]
    face = max(2, need - shooter.cool)
    roll = f"{face}+ on a d6" if face <= 6 else "impossible"
    rows.append(Row(f"Needs {need}, less Cool {shooter.cool}", roll, True, range(face, 7)))
    if need - shooter.cool < 2:
        rows.append(Row("A 1 always misses"))
    rows += [*steeling, *combat.unshielded(table, target)[1]]
    marks: list[Mark] = [
        Ring(shooter.at, reach + BASE, "band", band)
        for band, reach in zip(book.BANDS, combat.ranges(shooter, weapon), strict=True)
    ]
    marks.append(Line((shooter.at, shot.at), "shot"))
    warning, perils = "", innocent_perils(shooter, [target] if target else [])
    # Shots that friends have already declared land together with this one.
    others = [
        d for d in table.ledger.declared if d[1].name == "fire" and (not table.ledger.alarm or d[1].args[1] == which)
    ]
    after = _volley(table, (*others, (shooter.side, plan[0])))
    if which in table.pieces:
        dies = dares * after.chance(lambda w: w.pieces[which].status == "dead")
        if dares < 1:
            without = _volley(table, others)
            dies += (1 - dares) * without.chance(lambda w: w.pieces[which].status == "dead")
        rows.append(Row("Dies, with the others’ shots" if others else "Dies of it", percent(dies)))
        seen, lines = witnessing(table, shot.at, [which])
        rows, marks = rows + seen, marks + lines
    if not table.ledger.alarm:
        thrown = any(declared.name == "burst" for _, declared in table.ledger.declared)
        risk = Fraction(1) if thrown else after.chance(previews.alarmed)
        if not shooter.weapon(weapon).silenced or thrown:
            rows.append(Row("A grenade is declared" if thrown else f"The {kit_name(weapon)} is not silenced"))
        elif target:
            rows.append(Row("Only a kill is silent"))
        perils.append(Peril(previews.RAISES_THE_ALARM, risk))
        rows.append(Row(f"Chance of the Alarm{as_known(table)}", percent(risk), True))
        warning = " · Alarm!" if risk == 1 else f" · Alarm {percent(risk)}"
        if table.setting.fog and risk < 1:
            warning = f"{warning} or more" if risk else " · no known risk"
    shown = previews.extended(previews.chance_preview(hits, f"to hit {shot.name}", rows, bar="Hit"), (), marks, perils)
    return shown._replace(tag=f"{shown.headline} to hit{warning}", brief=shown.headline + warning)


SHOOT = Verb(Grammar("shoot gate", "id", "kit?"), _offer_shoot, _accept_shoot, preview=_shot_preview)

# Throw.


def blast(table: Spy, kind: str, at: Point) -> tuple[Path, list[Figure]]:
    """The ground that a burst reaches, and who is on it."""
    radius, caught = table.setting.blast_radius(kind), caught_by(table, kind, at)
    if not table.setting.rules.walls_stop_blast:
        return tuple(ahead(at, turn, radius) for turn in range(0, 360, 3)), caught
    return table.setting.board.sight.field(at, 0, 360, radius, table.ledger.doors.shut).outline, caught


def caught_by(table: Spy, kind: str, at: Point) -> list[Figure]:
    """Everyone with any part of a base in a burst, the thrower included."""
    radius, sight = table.setting.blast_radius(kind), table.setting.board.sight
    apart = table.setting.space.distance
    near = [f for f in table.pieces.values() if apart(f.at, at) <= radius + BASE + SLACK and f.status in LIVING]
    if not table.setting.rules.walls_stop_blast:
        return near
    shut = table.ledger.doors.shut & sight.doors_near(at, radius + 1)
    return [figure for figure in near if sight.blasts(at, radius, figure.at, shut)]


def _spared(table: Spy, thrower: Figure, kind: str, at: Point) -> Figure | None:
    """Someone in a blast whose Debonair stays the thrower's hand."""
    if not any(combat.smitten(thrower, figure) for figure in table.pieces.values()):
        return None
    return next((victim for victim in caught_by(table, kind, at) if combat.smitten(thrower, victim)), None)


def _offer_throw(table: Spy, figure: Figure) -> Iterator[Offer]:
    for kind in dict.fromkeys(figure.grenades):
        label = f"{kind.title()} ×{figure.grenades.count(kind)}"
        hint = f"Everyone in the blast {book.EFFECTS[kind]}, unless he rolls a 6. You may still shoot."
        yield Offer(label, _GRENADE_ICONS[kind], hint, words=(kind,), pick=PickPoint())


def _accept_throw(table: Spy, thrower: Figure, order: Order) -> Plan:
    """It lands where it is aimed, by an open path from the edge of his base that may bend once."""
    kind, (width, height) = first_word(order, "frag, gas or stun"), table.setting.board.plan.size
    if kind not in thrower.grenades:
        raise Refused(f"{thrower.name} has no {book.GRENADES.get(kind, 'such grenade')}")
    if not order.points or not (0 <= order.points[0][0] <= width and 0 <= order.points[0][1] <= height):
        raise Refused("Aim at a point on the table")
    check_storey(table, thrower.at, order.points[0])
    far = table.setting.space.distance(thrower.at, order.points[0]) - BASE
    if far > book.THROW + SLACK:
        raise Refused(f"That is {inches(far)}, and a grenade goes {inches(book.THROW)}")
    path = table.setting.board.sight.throw(thrower.at, order.points[0], table.ledger.doors.shut, book.THROW + BASE)
    if path is None:
        raise Refused(f"No open path of {inches(book.THROW)} with one bend leads there")
    if charmer := _spared(table, thrower, kind, path[-1]):
        combat.refuse_if_smitten(thrower, charmer)
    return (burst(thrower.id, kind, path),)


def _throws(table: Spy, figure: Figure) -> Iterator[Order]:
    for kind in dict.fromkeys(figure.grenades):
        aims = blast_aims(table, figure, table.setting.blast_radius(kind))
        yield from (Order("throw", (kind,), (aim,)) for aim in aims)


def has_a_throw(table: Spy, figure: Figure) -> bool:
    """Under fog anyone might be round the corner."""
    if not figure.grenades or holding_fire(table, figure, "throw"):
        return False
    reach = book.THROW + table.setting.blast_radius("frag")
    return table.setting.fog or any(within(table, figure, foe, reach) for foe in foes(table, figure))


@STEPS.add("burst")
def burst(table: Spy, who: Id, kind: str, path: Path) -> None:
    path = until_shut(table, path)
    thrower, at = table[who], path[-1]
    change(table, who, grenades=without(thrower.grenades, kind), charmed=())
    area, caught = blast(table, kind, at)
    table.emit(
        Burst(figure=who, kind=kind, path=path, area=area, text=f"{thrower.name} throws a {book.GRENADES[kind]}")
    )
    raise_alarm(table, "A grenade", who, at, f"A grenade bursts{whereabouts(table, at)}.")
    give_away(table, who)
    for victim in caught:
        bystander = victim.rank == "civilian" and not victim.hidden
        meant = bystander and thrower.side == AGENTS and sees(table, thrower.at, victim.at)
        table.then(take_cover(victim.id, kind, meant))


def saving_roll(victim: Figure, kind: str) -> Roll[bool]:
    prompt, words = f"{victim.name} is in the blast", ("is caught in the blast", "escapes the blast")
    return trial(victim, f"save:{kind}", prompt, words, passes=lambda total: total == 6, detail="A 6 saves.")


@STEPS.add("take_cover")
def take_cover(table: Spy, who: Id, kind: str, deliberate: bool) -> Rule[None]:
    if table[who].status == "dead" or (yield from roll(saving_roll(table[who], kind))):
        return
    if kind == "frag":
        yield from combat.hit(table, who, deliberate=deliberate)
    elif kind == "gas":
        combat.knock_out(table, who)
    else:
        combat.blind(table, who)


def _throw_preview(table: Spy, thrower: Figure, order: Order, plan: Plan) -> Preview:
    _, kind, path = plan[0].args
    area, caught = blast(table, kind, path[-1])
    rows = [Row(f"Each {book.EFFECTS[kind]}", strong=True)] if caught else []
    dares, steeling = combat.nerve(thrower, _spared(table, thrower, kind, path[-1]))
    rows += steeling
    marks: list[Mark] = [Area(area, "blast"), *previews.route_marks(path, 0, "shot")]
    for victim in caught:
        chance = dares * (1 - saving_roll(victim, kind).chance(bool))
        if kind == "frag":
            chance *= combat.unshielded(table, victim)[0]
        rows.append(Row(previews.name_for(victim, thrower.side), percent(chance), strong=victim.side == thrower.side))
        marks.append(previews.witness_ring(victim.at))
    innocents = [f for f in caught if f.rank == "civilian" and sees(table, thrower.at, f.at)]
    if perils := innocent_perils(thrower, innocents if kind == "frag" else ()):
        rows.append(Row("A civilian’s death loses the game", strong=True))
    if not table.ledger.alarm:
        rows.append(Row("Any grenade raises the Alarm", "100%", True))
        perils.append(Peril(previews.RAISES_THE_ALARM))
    caption = "seen in the blast" if table.setting.fog else "in the blast"
    return previews.extended(previews.blast_preview(thrower.side, caught, rows, marks, caption), perils=perils)


_THROW = Grammar("throw frag 15,12", "|".join(book.GRENADES), points=(1, 1))
THROW_GRENADE = Verb(_THROW, _offer_throw, _accept_throw, preview=_throw_preview, candidates=_throws)

# Monologue.


def _audience(table: Spy, boss: Figure) -> list[Figure]:
    if "monologue" not in boss.abilities or "monologue" in boss.spent:
        return []
    near = [f for f in active(table, AGENTS) if f.rank == "agent" and within(table, f, boss, book.PRESENCE)]
    return [agent for agent in near if sees(table, boss.at, agent.at)]


def _accept_monologue(table: Spy, figure: Figure, order: Order) -> Plan:
    if not _audience(table, figure):
        raise Refused("A Monologue needs its Boss, once a game, and an Agent in sight within 10″")
    return (monologue(figure.id),)


@STEPS.add("monologue")
def monologue(table: Spy, who: Id) -> None:
    boss = table[who]
    table.then(*(endure(agent.id) for agent in _audience(table, boss)))
    change(table, who, spent=(*boss.spent, "monologue"))
    table.note(who, f"{boss.name} explains the whole plan")


@STEPS.add("endure")
def endure(table: Spy, who: Id) -> Rule[None]:
    agent, words = table[who], ("is spellbound, and cannot move next turn", "is not impressed")
    prompt, detail = f"{agent.name} endures the Monologue", f"Needed {agent.cool} or less."
    dice = trial(agent, "monologue", prompt, words, passes=lambda n: n <= agent.cool, detail=detail, dice=(6, 6))
    if not (yield from roll(dice)):
        change(table, who, spellbound=table.turn + 1)


_HOLD_FORTH = "Once a game: Agents in sight within 10″ must pass Cool on 2d6, or lose their next move."


MONOLOGUE = simple_verb(Grammar("monologue"), Offer("Monologue", "message-circle", _HOLD_FORTH), _accept_monologue)
