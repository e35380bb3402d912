"""Before the job: choosing the crew, rolling the money, shopping and casing the place."""

from collections.abc import Callable

from skirmish.engine.events import Noted
from skirmish.engine.questions import Choose, Field, Option, Order, PickForm, Refused, Review, Roll, Rule, choose, roll
from skirmish.engine.values import Id, counted
from skirmish.systems.common.forms import sole
from skirmish.systems.common.squares import free_square
from skirmish.systems.common.state import active, change, first_word, record
from skirmish.systems.heist.builder import builder, built
from skirmish.systems.heist.character import rating
from skirmish.systems.heist.checks import Check, attempt, check_of
from skirmish.systems.heist.market import BLACK, OPEN, bill, outfitted, shop
from skirmish.systems.heist.model import Person
from skirmish.systems.heist.people import figure_of
from skirmish.systems.heist.state import STEPS, Figure, Heist, Plan
from skirmish.systems.heist.suspicion import suspect
from skirmish.systems.heist.tables import CHECK, CREW, CREW_SIZE, SECURITY
from skirmish.systems.heist.traps import can_spot, reveal, spend_smoke

BARGAIN, INSULT = 80, 110
"""Prices in per cent, after a Barter check is passed or failed."""
WINNINGS, LOSSES = 2000, 500
A_DAY = 6
"""The fatigue of casing the place once."""
_STARTER = Person(perks=("Cool Head", "Wallflower"), wears=("T-Shirt", "Jeans", "Sneakers"))


@STEPS.add
def prepare(table: Heist) -> None:
    wanted = table.setting.file.plan
    table.then(*[pick_crew()] * wanted.crew, *[pool_money()] * wanted.market)
    table.then(*[plan_job()] * bool(wanted.market or wanted.days))


def _member(table: Heist, order: Order) -> Figure:
    figure = table.pieces.get(first_word(order, "one of the crew"))
    if figure is None or figure.side != CREW or not figure.standing:
        raise Refused("Nobody of that name is in the crew")
    return figure


def _first_name(figure: Figure) -> str:
    return figure.name.split()[0][:10]


def _recruit(table: Heist) -> Figure:
    crew, free = active(table, CREW), [who for who in table.setting.recruits if who not in table.pieces]
    if len(crew) >= CREW_SIZE[1] or not free:
        raise Refused(f"A crew has at most {CREW_SIZE[1]}" if free else "Nobody else will work with you")
    person = _STARTER.model_copy(update={"points": table.setting.file.plan.points})
    return figure_of(free[0], f"Recruit {len(crew) + 1}", free_square(table, crew[0].at), person)


def _refusal(attempted: Callable[[], object]) -> str:
    try:
        attempted()
    except Refused as reason:
        return str(reason)
    return ""


@STEPS.add
def pick_crew(table: Heist) -> Rule[None]:
    crew = active(table, CREW)
    needed = {goal.target for goal in table.setting.objectives}
    spare = Field("who", "Who stays at home", 1, 1, tuple((f.id, f.name) for f in crew))
    dismissal = PickForm(
        (spare,),
        {"who": (crew[-1].id,)},
        lambda draft: Review(
            "Their kit stays with them", ("The job needs this member",) * (sole(draft, "who") in needed)
        ),
    )

    def accept(order: Order) -> Figure:
        if order.verb == "hire":
            return built(recruit := _recruit(table), builder(table, recruit).filled(order.words))
        if order.verb == "build":
            return built(figure := _member(table, order), builder(table, figure).filled(order.words[1:]))
        if len(crew) <= CREW_SIZE[0]:
            raise Refused(f"A crew has at least {CREW_SIZE[0]}")
        return table[sole(dismissal.filled(order.words), "who")]._replace(status="reserve")

    def options() -> tuple[Option, ...]:
        full, few = _refusal(lambda: _recruit(table)), _refusal(lambda: accept(Order("dismiss")))
        form = None if full else builder(table, _recruit(table))
        return (
            *(Option("build", _first_name(f), f.icon, f"Build {f.name}", builder(table, f), (f.id,)) for f in crew),
            Option("hire", "Hire", "user-plus", "Build a new character", form, barred=full),
            Option("dismiss", "Dismiss", "user-minus", "Leave someone out", dismissal, barred=few),
        )

    figure = yield from choose(
        Choose(
            key="crew",
            seat=CREW,
            figure=CREW,
            prompt="Choose the crew: click a name to rebuild that character",
            verbs=frozenset({"build", "hire", "dismiss"}),
            options=options,
            accept=accept,
            pass_label="Take this crew",
        )
    )
    if figure:
        done = "joins the crew" if figure.id not in table.pieces else "is ready" if figure.standing else "stays at home"
        table.put(figure)
        table.emit(Noted(figure=figure.id, text=f"{figure.name} {done}"))
        table.then(pick_crew())


@STEPS.add
def pool_money(table: Heist) -> None:
    """Those who have pulled a job before live on what it left them."""
    table.then(*(roll_money(figure.id) for figure in active(table, CREW) if not figure.character.jobs))


@STEPS.add
def roll_money(table: Heist, who: Id) -> Rule[None]:
    figure = table[who]
    each = 1300 if "Daddy’s Money" in figure.character.perks else 1000
    money = yield from roll(
        Roll(
            key="money",
            figure=who,
            prompt=f"{figure.name}’s starting money",
            dice=CHECK,
            read=lambda total, _: total * each,
            tell=lambda money: (f"{figure.name} brings ${money:,}", f"2d10 × ${each:,}."),
            summed=True,
        )
    )
    record(table, money=table.ledger.money + money)


def _best(figures: list[Figure], skill: str) -> Figure:
    return max(figures, key=lambda figure: rating(figure.character, skill).value)


def _errand(table: Heist, order: Order) -> Plan:
    """With nobody named, whoever is best at it goes, and of those who case the place, one who can bear it."""
    crew, ledger, what = active(table, CREW), table.ledger, "".join(order.words[:1])
    if order.words[1:]:
        crew = [_member(table, order._replace(words=order.words[1:]))]
    if order.verb == "case":
        if what not in ("traps", "patrols") or not ledger.days or (what == "patrols" and ledger.cased):
            raise Refused("The patrols are known" if ledger.days else "There are no days left")
        fresh = [f for f in crew if f.fatigue + A_DAY < f.conditions.endurance] or crew
        goggled = [f for f in fresh if what == "traps" and "Thermal Goggles" in f.conditions.garments] or fresh
        return (case_the_place(_best(goggled, "Trap" if what == "traps" else "Clothing").id, what),)
    if order.verb == "haggle":
        if what not in (OPEN, BLACK) or what in dict(ledger.prices):
            raise Refused("Those prices are settled")
        return (haggle(_best(crew, "Barter").id, what),)
    sharps = [figure for figure in crew if figure.has("Loaded Die")]
    if ledger.gambled or not sharps:
        raise Refused("Nobody will play you twice" if sharps else "It takes a Loaded Die")
    return (gamble(_best(sharps, "Luck").id),)


_ERRANDS = (
    ("haggle", OPEN, "Haggle", "handshake", "Barter check in the open market: 20% off, or 10% dearer."),
    ("haggle", BLACK, "Fence", "handshake", "Barter check on the black market: 20% off, or 10% dearer."),
    ("gamble", "", "Gamble", "dices", f"Luck check: win ${WINNINGS:,} or lose ${LOSSES}."),
    (
        "case",
        "traps",
        "Case traps",
        "search",
        "A day, and a Trap check: find every trap that the caser’s gear can show.",
    ),
    ("case", "patrols", "Case beats", "route", "A day, and a Clothing check: learn the patrols, or be remembered."),
)


@STEPS.add
def plan_job(table: Heist) -> Rule[None]:
    crew, wanted, ledger = active(table, CREW), table.setting.file.plan, table.ledger
    verbs = frozenset(("shop", "haggle", "gamble") * wanted.market + ("case",) * bool(wanted.days))

    def accept(order: Order) -> Figure | Plan:
        if order.verb != "shop":
            return _errand(table, order)
        figure = _member(table, order)
        return outfitted(table, figure, shop(table, figure).filled(order.words[1:]))

    def options() -> tuple[Option, ...]:
        shops = (
            Option("shop", _first_name(f), "shopping-bag", f"Shop for {f.name}", shop(table, f), (f.id,)) for f in crew
        )
        errands = (
            Option(verb, label, icon, hint, words=words, barred=_refusal(lambda: accept(Order(verb, words))))  # noqa: B023
            for verb, what, label, icon, hint in _ERRANDS
            for words in [(what,) * bool(what)]
        )
        return tuple(option for option in (*shops, *errands) if option.verb in verbs)

    means = [f"${ledger.money:,} to spend"] * wanted.market + [
        f"{counted(ledger.days, 'day')} to case the place"
    ] * bool(wanted.days)
    chosen = yield from choose(
        Choose(
            key="plan",
            seat=CREW,
            figure=CREW,
            prompt=f"Plan the job: {', '.join(means)}",
            verbs=verbs,
            options=options,
            accept=accept,
            pass_label="Start the job",
        )
    )
    if isinstance(chosen, Figure):
        cost = bill(table, table[chosen.id], chosen)
        table.put(chosen)
        record(table, money=ledger.money - cost)
        table.emit(
            Noted(figure=chosen.id, text=f"{chosen.name} {'spends' if cost >= 0 else 'gets back'} ${abs(cost):,}")
        )
        table.then(plan_job())
    elif chosen:
        table.then(*chosen, plan_job())


def _check(table: Heist, who: Id, skill: str, prompt: str, words: tuple[str, str]) -> Check:
    return check_of(table, table[who], skill, prompt, words)


@STEPS.add
def haggle(table: Heist, who: Id, market: str) -> Rule[None]:
    words = (f"puts {market} market prices up 10%", f"gets 20% off on the {market} market")
    passed = yield from attempt(table, _check(table, who, "Barter", "haggles", words))
    record(table, prices=(*table.ledger.prices, (market, BARGAIN if passed else INSULT)))


@STEPS.add
def gamble(table: Heist, who: Id) -> Rule[None]:
    won = yield from attempt(table, _check(table, who, "Luck", "gambles", (f"loses ${LOSSES}", f"wins ${WINNINGS:,}")))
    record(table, gambled=True, money=max(0, table.ledger.money + (WINNINGS if won else -LOSSES)))


@STEPS.add
def case_the_place(table: Heist, who: Id, what: str) -> Rule[None]:
    figure = change(table, who, fatigue=min(table[who].conditions.endurance, table[who].fatigue + A_DAY))
    record(table, days=table.ledger.days - 1)
    if what == "traps":
        check = _check(table, who, "Trap", "looks for traps", ("wastes a day", "has a good look"))
        if (yield from attempt(table, check)):
            reveal(table, figure, [trap for trap in table.ledger.traps if not trap.located and can_spot(figure, trap)])
        spend_smoke(table, figure)
        return
    check = _check(table, who, "Clothing", "watches", ("is seen loitering", "learns the patrols"))
    if (yield from attempt(table, check)):
        record(table, cased=True)
    elif guards := [npc for npc in active(table, SECURITY) if npc.role == "guard" and not npc.suspicion]:
        suspect(table, guards[0].id, who, 1, "A face remembered", guards[0].at)
