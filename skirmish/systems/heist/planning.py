"""Before the job: rolling the money, shopping in the open and black markets, and casing the place."""

from collections import Counter
from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from skirmish.engine.forms import Draft, Field, PickForm, Review, amount, sole
from skirmish.engine.questions import Option, Order, Rule, roll
from skirmish.engine.scene import Preview, Row
from skirmish.engine.values import Id, Refused, counted, listed, signed
from skirmish.rules import homemade
from skirmish.rules.builders import ask_side, tried
from skirmish.rules.dice import total_of
from skirmish.rules.kit import stocked
from skirmish.rules.mission.state import active
from skirmish.rules.mission.views import known
from skirmish.rules.names import squashed
from skirmish.rules.verbs import Grammar, Plan
from . import book
from .book import CREW, SECURITY
from .checks import attempt, best_at, check_of, first_check_preview, passing, renew_rerolls
from .combat import kit_weight
from .crew import CrewOrder, condition_rows, first_name, member_named, pick_crew, refitted
from .state import STEPS, Figure, Heist, change, record
from .suspicion import flaunted, is_restricted, suspect
from .verbs.traps import reveal, search_preview, spend_smoke, spottable, threats, unaccounted

OPEN, BLACK = "open", "black"
RESALE = 0.5  # The share of its price that something fetches when sold.
HEAVY_ARMOR = 10  # Armour this good is sold only on the black market.
BARGAIN = 80  # Prices in per cent, after a Barter check is passed.
INSULT = 110  # And after one is failed.
WINNINGS = 2000  # What a Loaded Die wins.
LOSSES = 500  # And what it loses.
A_DAY = 6  # The fatigue of casing the place once.


@STEPS.add("prepare")
def prepare(table: Heist) -> None:
    wanted = table.setting.plan
    if wanted.crew:
        table.then(pick_crew())
    if wanted.market:
        table.then(pool_money())
    if wanted.market or wanted.days:
        table.then(plan_job())


@STEPS.add("pool_money")
def pool_money(table: Heist) -> None:
    """Those who have pulled a job before live on what it left them."""
    table.then(*(roll_money(figure.id) for figure in active(table, CREW) if not figure.character.jobs))


def dollars_a_pip(figure: Figure) -> int:
    """Of the dice for his starting money."""
    return 1300 if "Daddy’s Money" in figure.character.perks else 1000


@STEPS.add("roll_money")
def roll_money(table: Heist, who: Id) -> Rule[None]:
    figure = table[who]
    each = dollars_a_pip(figure)
    prompt, how = f"{figure.name}’s starting money", f"2d10 × ${each:,}."
    purse = total_of(
        book.CHECK, "money", who, prompt, lambda total: f"{figure.name} brings ${total * each:,}", detail=how
    )
    total = yield from roll(purse)
    record(table, money=table.ledger.money + total * each)


# Shopping: one form for each member of the crew.


class Ware(NamedTuple):
    name: str
    store: str
    price: float
    note: str
    most: int = 1
    step: int = 1


def _wares(table: Heist) -> Iterator[Ware]:
    for name, tool in book.GOODS.items():
        if tool.store:
            yield Ware(name, tool.store, tool.price, f"{tool.effect} {tool.pounds:g} lb.", 9 if tool.spent else 1)
    held = (gun for member in active(table, CREW) for gun, _ in member.guns)
    own = {each.name: each for each in homemade.on_sale(table.setting.arsenal, held)}
    for name, gun in (book.GUNS | {name: each.values for name, each in own.items()}).items():
        banned = is_restricted(table.setting, gun)
        kind = gun.kind.upper() if gun.kind in ("smg", "lmg") else gun.kind
        rates = listed(gun.rates, "or")
        note = f"{gun.size.title()} {kind}, {rates}, holds {gun.magazine} of {listed(gun.calibres, 'or')}"
        note = f"{note.removesuffix('.')}."  # A gauge brings its own full stop.
        note = own[name].about if name in own else note
        note += f" {gun.pounds} lb.{' Restricted here.' if banned else ''}"
        store = book.BLACK_MARKET if banned or gun.kind == "heavy" else book.GUN_STORE
        yield Ware(name, store, gun.price, note, 2)
    for name, ammo in book.AMMO.items():
        heavy = name in (book.ROCKET, ".70 mm")
        note = f"A round does {ammo.damage}, and weighs {ammo.ounces} oz."
        yield Ware(name, book.BLACK_MARKET if heavy else book.GUN_STORE, ammo.price, note, 600, 1 if heavy else 6)


def rate(table: Heist, figure: Figure, store: str) -> float:
    """What haggling and connections make of a price."""
    black = store == book.BLACK_MARKET
    haggled = dict(table.ledger.prices).get(BLACK if black else OPEN, 100)
    return haggled / 100 * (0.7 if black and "I Know a Guy" in figure.character.perks else 1)


def _store_of(garment: book.Garment) -> str:
    return book.BLACK_MARKET if garment.armor >= HEAVY_ARMOR else book.GENERAL_STORE


def _holdings(figure: Figure) -> dict[str, int]:
    worn = [part for garment in figure.character.wears for part in book.style_and_garment(garment) if part]
    return {**dict(figure.stock), **Counter(gun for gun, _ in figure.guns), **Counter(worn)}


def bill(table: Heist, before: Figure, after: Figure) -> int:
    """What he sells fetches half, and armour less for what it has lost."""
    lists = {ware.name: (ware.price, ware.store) for ware in _wares(table)}
    lists |= {name: (garment.price, _store_of(garment)) for name, garment in book.GARMENTS.items()}
    lists |= {name: (style.price, book.BLACK_MARKET) for name, style in book.STYLES.items()}
    for name, lost in before.character.armor_lost:
        if whole := book.armor_of(before.character, name):
            lists[name] = (lists[name][0] * max(0, 1 - lost / whole), lists[name][1])
    had, has, total = _holdings(before), _holdings(after), 0.0
    for name, (price, store) in lists.items():
        more = has.get(name, 0) - had.get(name, 0)
        total += more * price * (rate(table, before, store) if more > 0 else RESALE)
    return ceil(total - 1e-6)


def outfitted(table: Heist, figure: Figure, draft: Draft) -> Figure:
    counts = {**dict(figure.stock), **{ware.name: amount(draft, squashed(ware.name)) for ware in _wares(table)}}
    # Guns keep their order, since an attack uses the first that can reach.
    kinds = dict.fromkeys((*(gun for gun, _ in figure.guns), *filter(figure.is_gun, counts)))
    guns = [gun for gun in kinds for _ in range(counts.pop(gun))]
    wears = (f"{sole(draft, f'{area}-style')} {sole(draft, area)}".strip() for area in book.AREAS if sole(draft, area))
    figure = figure._replace(guns=tuple((gun, figure.gun(gun).magazine) for gun in guns), stock=stocked(counts))
    return refitted(figure, figure.character._replace(wears=tuple(wears)))


def _dollars(price: float) -> str:
    return f"${price:.2f}" if price < 5 else f"${price:,.0f}"


def _described(table: Heist, figure: Figure, name: str) -> str:
    garment = book.GARMENTS[name]
    gains = [f"{signed(n)} {key.title()}" for key in book.Garment._fields[3:8] if (n := getattr(garment, key))]
    if lost := dict(figure.character.armor_lost).get(name):
        gains.append(f"yours has lost {lost:g}: sell it, then buy anew")
    parts = [*gains, garment.effect]
    if any(name in dress for dress in table.setting.restricted.values()):
        parts.append("passes for staff here")
    if _store_of(garment) == book.BLACK_MARKET:
        parts.append("black market")
    return " · ".join(filter(None, (_dollars(garment.price * rate(table, figure, _store_of(garment))), *parts)))


def shop(table: Heist, figure: Figure) -> PickForm:
    held, fields = _holdings(figure), []
    draft: dict[str, int | str | tuple[str, ...]] = {}
    for ware in sorted(_wares(table), key=lambda ware: book.STORES.index(ware.store)):
        key, price = squashed(ware.name), _dollars(ware.price * rate(table, figure, ware.store))
        draft[key] = have = held.get(ware.name, 0)
        fields.append(Field(key, ware.name, max(ware.most, have), 0, (), ware.store, ware.note, price, ware.step))
    outfit = map(book.style_and_garment, figure.character.wears)
    dressed = {book.GARMENTS[garment].area: (style, garment) for style, garment in outfit}
    black = rate(table, figure, book.BLACK_MARKET)
    styles = tuple((name, f"{_dollars(style.price * black)} · {style.effect}") for name, style in book.STYLES.items())
    for area, label in book.AREAS.items():
        style, worn = dressed.get(area, ("", ""))
        names = [
            name for name, garment in book.GARMENTS.items() if garment.area == area and (garment.price or name == worn)
        ]
        fields.append(Field(area, label, 1, 0, tuple((n, _described(table, figure, n)) for n in names), "Clothes"))
        fields.append(Field(f"{area}-style", label, 1, 0, styles, "Styles"))
        draft |= {area: (worn,) if worn else (), f"{area}-style": (style,) if style else ()}

    def review(draft: Draft) -> Review:
        after = outfitted(table, figure, draft)
        cost, pounds = bill(table, figure, after), kit_weight(after)
        left = table.ledger.money - cost
        problems = [f"That is ${-left:,} more than the crew has"] if left < 0 else []
        bare = [label for area, label in book.AREAS.items() if sole(draft, f"{area}-style") and not sole(draft, area)]
        problems += [f"A style needs a garment on the {label.lower()}" for label in bare]
        empty = [gun for gun, _ in after.guns if not any(map(after.has, after.gun(gun).calibres))]
        rows = [Row("Kit", strong=True), Row("Bill", f"${cost:,}".replace("$-", "−$"))]
        rows.append(Row("Load", f"{pounds:.1f} of {after.conditions.carry:g} lb"))
        rows += [Row(gun, "no rounds") for gun in empty]
        if gun := flaunted(table, after):
            rows.append(Row(gun, "cannot be hidden"))
        return Review(f"${left:,} left", tuple(problems), (*rows, *condition_rows(table, after)))

    return PickForm(tuple(fields), draft, review)


def _shop_offers(table: Heist) -> Iterator[Option]:
    for member in active(table, CREW):
        hint = f"Shop for {member.name}"
        yield Option("shop", first_name(member), "shopping-bag", hint, shop(table, member), (member.id,))


def _accept_shop(table: Heist, order: Order) -> Figure:
    member = member_named(table, order)
    return outfitted(table, member, shop(table, member).filled(order.words[1:]))


# Haggling and gambling.


def _volunteers(table: Heist, order: Order) -> list[Figure]:
    """Whoever an order's second word names. With nobody named it is all the crew, and the best at it goes."""
    return [member_named(table, order._replace(words=order.words[1:]))] if order.words[1:] else active(table, CREW)


def _errand_preview(table: Heist, order: Order, plan: Plan) -> Preview:
    return first_check_preview(passing(table, *plan))


def _haggle_offers(table: Heist) -> Iterator[Option]:
    for market, label, where in ((OPEN, "Haggle", "in the open"), (BLACK, "Fence", "on the black")):
        hint = f"Barter check {where} market: 20% off, or 10% dearer."
        yield tried(table, Option("haggle", label, "handshake", hint, words=(market,)), _accept_haggle)


def _accept_haggle(table: Heist, order: Order) -> Plan:
    crew, market = _volunteers(table, order), "".join(order.words[:1])
    if market not in (OPEN, BLACK) or market in dict(table.ledger.prices):
        raise Refused("Those prices are settled")
    return (haggle(best_at(crew, "Barter").id, market),)


@STEPS.add("haggle")
def haggle(table: Heist, who: Id, market: str) -> Rule[None]:
    words = (f"puts {market} market prices up 10%", f"gets 20% off on the {market} market")
    passed = yield from attempt(table, check_of(table, table[who], "Barter", "haggles", words))
    record(table, prices=(*table.ledger.prices, (market, BARGAIN if passed else INSULT)))


def _gamble_offers(table: Heist) -> Iterator[Option]:
    hint = f"Luck check: win ${WINNINGS:,} or lose ${LOSSES}."
    yield tried(table, Option("gamble", "Gamble", "dices", hint), _accept_gamble)


def _accept_gamble(table: Heist, order: Order) -> Plan:
    sharps = [figure for figure in active(table, CREW) if figure.has("Loaded Die")]
    if table.ledger.gambled or not sharps:
        raise Refused("Nobody will play you twice" if sharps else "It takes a Loaded Die")
    return (gamble(best_at(sharps, "Luck").id),)


@STEPS.add("gamble")
def gamble(table: Heist, who: Id) -> Rule[None]:
    words = (f"loses ${LOSSES}", f"wins ${WINNINGS:,}")
    won = yield from attempt(table, check_of(table, table[who], "Luck", "gambles", words))
    record(table, gambled=True, money=max(0, table.ledger.money + (WINNINGS if won else -LOSSES)))


# Casing the place.


def _case_offers(table: Heist) -> Iterator[Option]:
    traps = "A day, and a Trap check: find every trap that the caser’s gear can show."
    patrols = "A day, and a Clothing check: learn the patrols, or be remembered."
    yield tried(table, Option("case", "Case traps", "search", traps, words=("traps",)), _accept_case)
    yield tried(table, Option("case", "Case beats", "route", patrols, words=("patrols",)), _accept_case)


def _accept_case(table: Heist, order: Order) -> Plan:
    """Someone goes who can bear the fatigue, and for traps, whose gear shows the most that is still unknown."""
    crew, ledger, what = _volunteers(table, order), table.ledger, "".join(order.words[:1])
    if what not in ("traps", "patrols") or not ledger.days or (what == "patrols" and ledger.cased):
        raise Refused("The patrols are known" if ledger.days else "There are no days left")
    fresh = [f for f in crew if f.fatigue + A_DAY < f.conditions.endurance] or crew
    if what == "patrols":
        return (case_the_place(best_at(fresh, "Clothing").id, what),)
    news = {f.id: len(set(spottable(f)).intersection(unaccounted(table))) for f in fresh}
    equipped = [f for f in fresh if news[f.id] == max(news.values())]
    return (case_the_place(best_at(equipped, "Trap").id, what),)


@STEPS.add("case_the_place")
def case_the_place(table: Heist, who: Id, what: str) -> Rule[None]:
    figure = change(table, who, fatigue=min(table[who].conditions.endurance, table[who].fatigue + A_DAY))
    record(table, days=table.ledger.days - 1)
    yield from (_case_traps if what == "traps" else _case_patrols)(table, figure)
    renew_rerolls(table, 0, book.DAY)


def _case_traps(table: Heist, figure: Figure) -> Rule[None]:
    check = check_of(table, figure, "Trap", "looks for traps", ("wastes a day", "has a good look"))
    if (yield from attempt(table, check)):
        reveal(table, figure, threats(table, figure), "on the premises")
        known = {*table.ledger.ruled_out, *spottable(figure)}
        record(table, ruled_out=tuple(kind for kind in book.TRAPS if kind in known))
    spend_smoke(table, figure)


def _case_patrols(table: Heist, figure: Figure) -> Rule[None]:
    who = figure.id
    check = check_of(table, table[who], "Clothing", "watches", ("is seen loitering", "learns the patrols"))
    if (yield from attempt(table, check)):
        record(table, cased=True)
    elif guards := [npc for npc in active(table, SECURITY) if npc.role == "guard" and not npc.suspicion]:
        suspect(table, guards[0].id, who, 1, "A face remembered", guards[0].at)


def _case_preview(table: Heist, order: Order, plan: Plan) -> Preview:
    return search_preview(table, plan) if order.words[0] == "traps" else _errand_preview(table, order, plan)


# The question.

_HAGGLE = Grammar("haggle black", "open|black", "id?")
_CASE = Grammar("case traps", "traps|patrols", "id?")

_MARKET = {
    "shop": CrewOrder(Grammar("shop ada lockpick=1 head=cap", "id", "entries?"), _shop_offers, _accept_shop),
    "haggle": CrewOrder(_HAGGLE, _haggle_offers, _accept_haggle, _errand_preview),
    "gamble": CrewOrder(Grammar("gamble"), _gamble_offers, _accept_gamble, _errand_preview),
}
_CASING = {"case": CrewOrder(_CASE, _case_offers, _accept_case, _case_preview)}
PLANNING = _MARKET | _CASING


@STEPS.add("plan_job")
def plan_job(table: Heist) -> Rule[None]:
    ledger, orders, means = table.ledger, dict[str, CrewOrder](), []
    if table.setting.plan.market:
        orders |= _MARKET
        means.append(f"${ledger.money:,} to spend")
    if table.setting.plan.days:
        orders |= _CASING
        means.append(f"{counted(ledger.days, 'day')} to case the place")
    prompt = f"Plan the job: {', '.join(means)}"
    chosen = yield from ask_side(known(table, CREW), CREW, orders, "plan", prompt, otherwise="Start the job")
    if isinstance(chosen, Figure):
        cost = bill(table, table[chosen.id], chosen)
        table.put(chosen)
        record(table, money=ledger.money - cost)
        paid = f"{'spends' if cost > 0 else 'gets back'} ${abs(cost):,}" if cost else "spends nothing"
        table.note(chosen.id, f"{chosen.name} {paid}")
        table.then(plan_job())
    elif chosen:
        table.then(*chosen, plan_job())
