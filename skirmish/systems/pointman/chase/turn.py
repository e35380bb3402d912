"""A round of a chase: the drivers roll, the gaps change, and then everyone shoots."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from math import prod

from skirmish.engine.events import Ended, Moved
from skirmish.engine.questions import Rule, choose, roll
from skirmish.engine.rolls import Modifier, Roll
from skirmish.engine.scene import Preview, Row, Share, Tone
from skirmish.engine.values import Id, counted, percent, signed
from skirmish.engine.world import NEXT_TURN, TIMEOUT
from skirmish.rules.chases import finish_chase, in_pursuit, quarry_of, question_over, rivals, vehicle_named, vehicle_of
from skirmish.rules.mission.previews import chance_preview
from skirmish.rules.mission.state import stage_turn
from skirmish.rules.mission.turns import begin_turn
from skirmish.rules.schema import fold
from skirmish.rules.verbs import options_of
from ..book import AGENTS, BANDS, FAR, FOOT, MELEE, OPPOSITION
from ..checks import UNBOUNDED, Check, attempt, check_of, initiative
from ..state import change, forget_the_turn
from ..verbs import BORROW
from .roads import HURTING_FACES, MOST_LOOKOUTS, PUSHED, ROADS, SHAKEN
from .state import LOST, STEPS, TRACK, Ride, Track, aboard, change_ride, record, road_of
from .verbs import DRIVER, ROAD, SHOOTER, SHOTS, guns_of

DRIVING, SHOOTING = PHASES = ("Driving", "Shooting")
HOLDS = 2  # The greatest difference between two rolls that leaves the gap as it is.
AT_ONCE = 7  # The difference at which a pursuer is lost, or catches the quarry, from any band.


def _in_the_chase(table: Track, first: str) -> list[Ride]:
    return sorted((quarry_of(table), *in_pursuit(table)), key=lambda ride: ride.side != first)


@STEPS.add("turn")
def turn(table: Track) -> None:
    begin_turn(table)
    record(table, phase=DRIVING)
    rides = _in_the_chase(table, OPPOSITION)
    if table.setting.rules.routes:
        table.then(choose_road())
    table.then(*(take_the_wheel(ride.id) for ride in rides), *(drive(ride.id) for ride in rides), close_up(), judge())


@STEPS.add("judge")
def judge(table: Track) -> None:
    """Only a roll can bring a pursuer near enough to catch the quarry."""
    if any(ride.gap == MELEE for ride in in_pursuit(table)):
        finish(table, escaped=False)
    elif not in_pursuit(table):
        finish(table, escaped=True)
    elif (road := road_of(table)) and road.crowded:
        table.then(cross_the_crowd(), travel())
    elif road:
        table.then(travel())
    else:
        _draw_guns(table)


def _draw_guns(table: Track) -> None:
    if not table.ledger.first:
        table.then(initiative())
    table.then(open_fire())


@STEPS.add("cross_the_crowd")
def cross_the_crowd(table: Track) -> Rule[None]:
    quarry = quarry_of(table)
    driver = aboard(table, quarry)[0]
    exposed = table.setting.campaign.genre.exposure and driver.side == AGENTS
    price = f"{signed(SHAKEN)} to {quarry.name}’s rolls from now on{', and a point of Exposure' if exposed else ''}."
    crowd = Roll(
        key="crowd",
        figure=driver.id,
        prompt=f"{driver.name} drives through the crowd, and hurts someone on {HURTING_FACES} or less",
        read=lambda face, _: face <= HURTING_FACES,
        tell=lambda hurt: (f"{driver.name} hits a bystander", price) if hurt else ("The crowd scatters in time", ""),
        side=driver.side,
        good=lambda hurt: not hurt,
    )
    if (yield from roll(crowd)):
        change_ride(table, quarry.id, harmed=quarry.harmed + 1)
        if exposed:
            change(table, driver.id, exposure=driver.exposure + 1)


@STEPS.add("travel")
def travel(table: Track) -> None:
    road, quarry, place = road_of(table), quarry_of(table), table.setting.destination.name
    record(table, miles=max(0, table.ledger.miles - (road.miles if road else 0)))
    if table.ledger.miles:
        table.note(quarry.id, f"{counted(table.ledger.miles, 'mile')} to {place}")
        _draw_guns(table)
    else:
        table.note(quarry.id, f"{quarry.name} reaches {place}")
        finish(table, escaped=True)


@STEPS.add("open_fire")
def open_fire(table: Track) -> None:
    record(table, phase=SHOOTING)
    table.then(*(take_aim(who) for ride in _in_the_chase(table, table.ledger.first) for who in ride.crew), end_turn())


@STEPS.add("end_turn")
def end_turn(table: Track) -> None:
    forget_the_turn(table)
    for ride in table.ledger.rides:
        change_ride(table, ride.id, fired=())
    if quarry_of(table).status == "stopped" or not in_pursuit(table):
        finish(table, escaped=quarry_of(table).status != "stopped")
    elif stage_turn(table) >= table.setting.turn_limit:
        finish_chase(table, Ended(result=TIMEOUT, grade=TIMEOUT))
    table.then(NEXT_TURN)


def finish(table: Track, *, escaped: bool) -> None:
    result = table.ledger.rides[0 if escaped else 1].side
    grade = ("escaped" if escaped else "caught") if result == AGENTS else "loss"
    finish_chase(table, Ended(result=result, grade=grade), captives="surrendered")


# The questions.


@STEPS.add("choose_road")
def choose_road(table: Track) -> Rule[None]:
    driver, road = aboard(table, quarry_of(table))[0], ROADS[table.ledger.road]
    prompt = f"{counted(table.ledger.miles, 'mile')} to {table.setting.destination.name}: which road?"
    keep = f"Keep to the {road.title.lower()}"
    question = question_over(table, driver, {ROAD.word: ROAD}, key=ROAD.word, prompt=prompt, pass_label=keep)
    table.then(*(yield from choose(question)) or ())


@STEPS.add("take_the_wheel")
def take_the_wheel(table: Track, which: Id) -> Rule[None]:
    ride = vehicle_named(table, which)
    driver = aboard(table, ride)[0]
    prompt = f"{driver.name} is about to roll"
    question = question_over(table, driver, DRIVER, key="drive", prompt=prompt, pass_label="Roll")
    question.forced = not (question.options() or driver.borrowed or ride.boost or ride.pushed)
    if plan := (yield from choose(question)):
        table.then(*plan, take_the_wheel(which))


@STEPS.add("take_aim")
def take_aim(table: Track, who: Id) -> Rule[None]:
    agent, ride = table[who], vehicle_of(table, who)
    if not agent.standing or "stopped" in (ride.status, quarry_of(table).status) or ride.status == "lost":
        return
    guns = [fold(gun.weapon) for gun in guns_of(table, agent)]
    shots = [option for verb in SHOTS for option in options_of(table, agent, verb)]
    shots.sort(key=lambda option: guns.index(option.words[0]))  # So that each gun's buttons are side by side.
    points = list(options_of(table, agent, BORROW)) if shots else []
    items = list(options_of(table, agent, SHOOTER["reveal"]))
    question = question_over(table, agent, SHOOTER, key="shoot", prompt=f"{agent.name} shoots", pass_label="Hold fire")
    question.options = lambda: (*shots, *points, *items)
    question.forced = not shots and bool(guns or not items)
    if plan := (yield from choose(question)):
        table.then(*plan)
        if SHOOTER[question.accepted.verb].free:
            table.then(take_aim(who))


# The drivers' rolls, and what they do to the gap.


def bands_gained(lead: int) -> int:
    """By the quarry, for its roll less a pursuer's."""
    size = LOST if abs(lead) >= AT_ONCE else max(0, (abs(lead) - 1) // 2)
    return size if lead > 0 else -size


def gap_after(table: Track, pursuer: Ride, lead: int) -> int:
    """Where the quarry has somewhere to get to, the radio keeps a pursuer from being lost."""
    gained, road = bands_gained(lead), road_of(table)
    if road and road.sure:
        gained = max(-1, min(1, gained))
    return max(MELEE, min(FAR if road else LOST, pursuer.gap + gained))


def lookouts_in(table: Track, ride: Ride) -> int:
    if not table.setting.rules.lookouts:
        return 0
    return min(MOST_LOOKOUTS, sum(agent.id not in ride.gunners for agent in aboard(table, ride)[1:]))


def _house_modifiers(table: Track, ride: Ride) -> Iterator[Modifier]:
    if (road := road_of(table)) and ride.id == quarry_of(table).id:
        yield Modifier(road.title, road.bonus)
    if ride.pushed:
        yield Modifier("Pushed", PUSHED)
    if ride.harmed:
        yield Modifier("Shaken", SHAKEN * ride.harmed)
    if lookouts := lookouts_in(table, ride):
        yield Modifier("Lookouts" if lookouts > 1 else "Lookout", lookouts)


def drive_check(table: Track, ride: Ride) -> Check:
    """Speed is left out, since it is between one vehicle and another."""
    parts = (
        Modifier("Maneuver", ride.make.maneuver),
        Modifier("Severe damage", ride.maneuver - ride.make.maneuver),
        Modifier("A gadget", ride.boost),
        *_house_modifiers(table, ride),
    )
    skill = "athletics" if ride.kind == FOOT else "drive"
    return check_of(table, aboard(table, ride)[0], skill, *parts).first("runs" if ride.kind == FOOT else "drives")


def lead_over(quarry: Ride, pursuer: Ride, totals: Mapping[Id, int]) -> int:
    return totals[quarry.id] - totals[pursuer.id] + quarry.speed - pursuer.speed


def _to_hold(ride: Ride, others: list[Ride]) -> Iterator[int]:
    """The totals at which it would lose no ground to those who have rolled."""
    return (other.rolled + other.speed - ride.speed - HOLDS for other in others if other.rolled is not None)


@STEPS.add("drive")
def drive(table: Track, which: Id) -> Rule[None]:
    """Whoever rolls second knows the number, and so can spend Fate on it."""
    ride = vehicle_named(table, which)
    check = drive_check(table, ride)
    if (need := max(_to_hold(ride, rivals(table, ride)), default=0)) > 0:
        check = check.against(need, "loses ground", "holds the pace", UNBOUNDED)
    change_ride(table, which, rolled=(yield from attempt(table, check)))


@STEPS.add("close_up")
def close_up(table: Track) -> None:
    quarry, rides = quarry_of(table), table.ledger.rides
    totals = {ride.id: ride.rolled for ride in rides if ride.rolled is not None}
    for ride in in_pursuit(table):
        lead = lead_over(quarry, ride, totals)
        gap = gap_after(table, ride, lead)
        change_ride(table, ride.id, gap=gap, status="lost" if gap == LOST else "active")
        detail = f"{quarry.name if lead > 0 else ride.name} wins the roll by {abs(lead)}." if lead else "The rolls tie."
        if gap == ride.gap:
            table.note(ride.id, f"{ride.name} stays at {BANDS[gap]} range", detail)
            continue
        how = f"{'drops back' if gap > ride.gap else 'closes'} {counted(abs(gap - ride.gap), 'band')}"
        text = f"{ride.name} is left behind" if gap == LOST else f"{ride.name} {how}, to {BANDS[gap]}"
        path = TRACK.way_between(ride.gap, gap, rides.index(ride) - 1, len(rides) - 1)
        table.emit(Moved(figure=ride.id, path=path, text=text, detail=detail))
    for ride in rides:
        change_ride(table, ride.id, rolled=None, boost=0, pushed=False, gunners=())


def gaps_after(table: Track, pursuer: Ride) -> dict[int, Fraction]:
    """The chance of each band that the coming rolls may leave it at, if nobody spends Fate."""
    quarry, found = quarry_of(table), defaultdict[int, Fraction](Fraction)
    theirs = drive_check(table, pursuer).totals()
    for fleeing, share in drive_check(table, quarry).totals().items():
        gaps = defaultdict[int, Fraction](Fraction)
        for chasing, other in theirs.items():
            gaps[gap_after(table, pursuer, lead_over(quarry, pursuer, {quarry.id: fleeing, pursuer.id: chasing}))] += (
                other
            )
        for gap, other in gaps.items():
            found[gap] += share * other
    return found


def drive_preview(table: Track, ride: Ride) -> Preview:
    """The headline is for the nearest pursuer."""
    fleeing = ride.id == quarry_of(table).id
    chasers = sorted(rivals(table, ride), key=lambda r: r.gap) if fleeing else [ride]
    rows = drive_check(table, ride).itemised()
    spreads = [gaps_after(table, chaser) for chaser in chasers]
    for chaser, gaps in zip(chasers, spreads, strict=True):
        rows.append(Row(f"{chaser.name}, at {BANDS[chaser.gap]}", strong=True))
        if faster := quarry_of(table).speed - chaser.speed:
            rows.append(Row(f"The {'quarry' if faster > 0 else 'pursuer'} is faster", f"+{abs(faster)}"))
        if road_of(table):
            rows.append(Row("Catches the quarry", percent(gaps[MELEE])))
        else:
            rows.append(Row("Catches / is lost", f"{percent(gaps[MELEE])} / {percent(gaps[LOST])}"))
    if fleeing and road_of(table):
        return _road_preview(table, rows)
    wider = sum((share for gap, share in spreads[0].items() if gap > chasers[0].gap), Fraction(0))
    nearer = sum((share for gap, share in spreads[0].items() if gap < chasers[0].gap), Fraction(0))
    gain, loss = (wider, nearer) if fleeing else (nearer, wider)
    bar = (Share("Gains", gain, "ours"), Share("Holds", 1 - gain - loss, "plain"), Share("Loses", loss, "theirs"))
    tone: Tone = "ours" if gain > loss else "theirs" if gain < loss else "attention"
    return Preview(percent(gain), f"to gain ground, and {percent(loss)} to lose it", tone, bar, tuple(rows))


def _chance_against_all(table: Track, wanted: Callable[[Ride, int], bool]) -> Fraction:
    """That every pursuer comes to a band that is `wanted`. They are all set against the quarry's one roll."""
    quarry, total = quarry_of(table), Fraction(0)
    pursuers = [(ride, drive_check(table, ride).totals()) for ride in in_pursuit(table)]
    for fleeing, share in drive_check(table, quarry).totals().items():
        chances = []
        for ride, totals in pursuers:
            leads = ((lead_over(quarry, ride, {quarry.id: fleeing, ride.id: own}), p) for own, p in totals.items())
            chances.append(sum((p for lead, p in leads if wanted(ride, gap_after(table, ride, lead))), Fraction(0)))
        total += share * prod(chances)
    return total


def _road_preview(table: Track, rolls: list[Row]) -> Preview:
    """For a quarry on a route, with all its pursuers counted."""
    road = ROADS[table.ledger.road]
    holds = _chance_against_all(table, lambda ride, gap: gap >= ride.gap)
    caught = 1 - _chance_against_all(table, lambda ride, gap: gap > MELEE)
    rows = [Row("Caught this turn, before any Fate", percent(caught), True)]
    if hurts := (1 - caught) * HURTING_FACES / 6 if road.crowded else 0:
        rows.append(Row(f"Hurts a bystander: {signed(SHAKEN)} from then on", percent(hurts), True))
    if road.sure:
        rows.append(Row("A gap changes by at most", "1 band", True))
    rows.append(Row("Miles to go after it", str(max(0, table.ledger.miles - road.miles)), True))
    bar = (
        Share("Holds", holds, "ours"),
        Share("Loses", 1 - holds - caught, "attention"),
        Share("Caught", caught, "theirs"),
    )
    shown = chance_preview(holds, "to lose no ground", (*rows, *rolls), bar)
    risks = (f"{percent(chance)} {what}" for chance, what in ((caught, "caught"), (hurts, "bystander")) if chance)
    return shown._replace(brief=" · ".join((shown.brief, *risks)))
