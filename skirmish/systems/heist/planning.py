"""Before the job: rolling the money, shopping and casing the place."""

from skirmish.engine.events import Noted
from skirmish.engine.questions import Choose, Option, Order, Rule, choose, roll
from skirmish.engine.rolls import Roll
from skirmish.engine.values import Id, Refused, counted
from skirmish.rules.mission.state import active
from skirmish.rules.verbs import Plan
from skirmish.systems.heist.character import rating
from skirmish.systems.heist.checks import Check, attempt, check_of, renew_rerolls
from skirmish.systems.heist.hiring import first_name, member_named, pick_crew, refusal_of
from skirmish.systems.heist.market import BLACK, OPEN, bill, outfitted, shop
from skirmish.systems.heist.state import STEPS, Figure, Heist, change, record
from skirmish.systems.heist.suspicion import suspect
from skirmish.systems.heist.tables import CHECK, CREW, DAY, SECURITY, TRAPS
from skirmish.systems.heist.traps import reveal, spend_smoke, spottable, threats, unaccounted

BARGAIN, INSULT = 80, 110
"""Prices in per cent, after a Barter check is passed or failed."""
WINNINGS, LOSSES = 2000, 500
A_DAY = 6
"""The fatigue of casing the place once."""


@STEPS.add("prepare")
def prepare(table: Heist) -> None:
    wanted = table.setting.file.plan
    table.then(*[pick_crew()] * wanted.crew, *[pool_money()] * wanted.market)
    table.then(*[plan_job()] * bool(wanted.market or wanted.days))


@STEPS.add("pool_money")
def pool_money(table: Heist) -> None:
    """Those who have pulled a job before live on what it left them."""
    table.then(*(roll_money(figure.id) for figure in active(table, CREW) if not figure.character.jobs))


@STEPS.add("roll_money")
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
        crew = [member_named(table, order._replace(words=order.words[1:]))]
    if order.verb == "case":
        if what not in ("traps", "patrols") or not ledger.days or (what == "patrols" and ledger.cased):
            raise Refused("The patrols are known" if ledger.days else "There are no days left")
        fresh = [f for f in crew if f.fatigue + A_DAY < f.conditions.endurance] or crew
        if what == "patrols":
            return (case_the_place(_best(fresh, "Clothing").id, what),)
        news = {f.id: len(set(spottable(f)).intersection(unaccounted(table))) for f in fresh}
        equipped = [f for f in fresh if news[f.id] == max(news.values())]
        return (case_the_place(_best(equipped, "Trap").id, what),)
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


@STEPS.add("plan_job")
def plan_job(table: Heist) -> Rule[None]:
    crew, wanted, ledger = active(table, CREW), table.setting.file.plan, table.ledger
    verbs = frozenset(("shop", "haggle", "gamble") * wanted.market + ("case",) * bool(wanted.days))

    def accept(order: Order) -> Figure | Plan:
        if order.verb != "shop":
            return _errand(table, order)
        figure = member_named(table, order)
        return outfitted(table, figure, shop(table, figure).filled(order.words[1:]))

    def options() -> tuple[Option, ...]:
        shops = (
            Option("shop", first_name(f), "shopping-bag", f"Shop for {f.name}", shop(table, f), (f.id,)) for f in crew
        )
        errands = (
            Option(verb, label, icon, hint, words=words, barred=refusal_of(lambda: accept(Order(verb, words))))  # noqa: B023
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


@STEPS.add("haggle")
def haggle(table: Heist, who: Id, market: str) -> Rule[None]:
    words = (f"puts {market} market prices up 10%", f"gets 20% off on the {market} market")
    passed = yield from attempt(table, _check(table, who, "Barter", "haggles", words))
    record(table, prices=(*table.ledger.prices, (market, BARGAIN if passed else INSULT)))


@STEPS.add("gamble")
def gamble(table: Heist, who: Id) -> Rule[None]:
    won = yield from attempt(table, _check(table, who, "Luck", "gambles", (f"loses ${LOSSES}", f"wins ${WINNINGS:,}")))
    record(table, gambled=True, money=max(0, table.ledger.money + (WINNINGS if won else -LOSSES)))


@STEPS.add("case_the_place")
def case_the_place(table: Heist, who: Id, what: str) -> Rule[None]:
    figure = change(table, who, fatigue=min(table[who].conditions.endurance, table[who].fatigue + A_DAY))
    record(table, days=table.ledger.days - 1)
    yield from (_case_traps if what == "traps" else _case_patrols)(table, figure)
    renew_rerolls(table, 0, DAY)


def _case_traps(table: Heist, figure: Figure) -> Rule[None]:
    check = _check(table, figure.id, "Trap", "looks for traps", ("wastes a day", "has a good look"))
    if (yield from attempt(table, check)):
        reveal(table, figure, threats(table, figure), "on the premises")
        known = {*table.ledger.ruled_out, *spottable(figure)}
        record(table, ruled_out=tuple(kind for kind in TRAPS if kind in known))
    spend_smoke(table, figure)


def _case_patrols(table: Heist, figure: Figure) -> Rule[None]:
    who = figure.id
    check = _check(table, who, "Clothing", "watches", ("is seen loitering", "learns the patrols"))
    if (yield from attempt(table, check)):
        record(table, cased=True)
    elif guards := [npc for npc in active(table, SECURITY) if npc.role == "guard" and not npc.suspicion]:
        suspect(table, guards[0].id, who, 1, "A face remembered", guards[0].at)
