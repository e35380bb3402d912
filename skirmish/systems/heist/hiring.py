"""Choosing the crew: building, hiring and dismissing."""

from collections.abc import Callable

from skirmish.engine.events import Noted
from skirmish.engine.forms import Draft, Field, PickForm, Review, sole
from skirmish.engine.questions import Choose, Option, Order, Rule, choose
from skirmish.engine.values import Refused
from skirmish.rules.mission.state import active, room_near
from skirmish.rules.verbs import first_word
from skirmish.systems.heist.builder import builder, built
from skirmish.systems.heist.model import Person
from skirmish.systems.heist.people import figure_of
from skirmish.systems.heist.state import STEPS, Figure, Heist
from skirmish.systems.heist.tables import CREW, CREW_SIZE

_STARTER = Person(perks=("Cool Head", "Wallflower"), wears=("T-Shirt", "Jeans", "Sneakers"))


def member_named(table: Heist, order: Order) -> Figure:
    figure = table.pieces.get(first_word(order, "one of the crew"))
    if figure is None or figure.side != CREW or not figure.standing:
        raise Refused("Nobody of that name is in the crew")
    return figure


def first_name(figure: Figure) -> str:
    return figure.name.split()[0][:10]


def _recruit(table: Heist) -> Figure:
    crew, free = active(table, CREW), [who for who in table.setting.recruits if who not in table.pieces]
    if len(crew) >= CREW_SIZE[1] or not free:
        raise Refused(f"A crew has at most {CREW_SIZE[1]}" if free else "Nobody else will work with you")
    person = _STARTER.model_copy(update={"points": table.setting.file.plan.points})
    return figure_of(free[0], f"Recruit {len(crew) + 1}", room_near(table, crew[0].at), person)


def _at_home(table: Heist) -> list[Figure]:
    """Not those who wait for a trigger to bring them on."""
    effects = (*(trigger.do for trigger in table.setting.triggers), *table.setting.terminals.values())
    awaited = {who for effect in effects for who in effect.arrive}
    return [f for f in table.pieces.values() if f.side == CREW and f.status == "reserve" and f.id not in awaited]


def _recalled(table: Heist, who: str) -> Figure:
    figure = next((figure for figure in _at_home(table) if figure.id == who), None)
    if figure is None:
        raise Refused("Nobody of that name is at home")
    if len(active(table, CREW)) >= CREW_SIZE[1]:
        raise Refused(f"A crew has at most {CREW_SIZE[1]}")
    return figure._replace(status="active", at=room_near(table, figure.at))


def refusal_of(attempted: Callable[[], object]) -> str:
    try:
        attempted()
    except Refused as reason:
        return str(reason)
    return ""


def _dismissal(table: Heist, crew: list[Figure]) -> PickForm:
    def review(draft: Draft) -> Review:
        needed = any(goal.target == sole(draft, "who") for goal in table.setting.objectives)
        return Review("Their kit stays with them", ("The job needs this member",) if needed else ())

    field = Field("who", "Who stays at home", 1, 1, tuple((f.id, f.name) for f in crew))
    return PickForm((field,), {"who": (crew[-1].id,)}, review)


def _recall(home: list[Figure]) -> PickForm:
    field = Field("who", "Who comes along", 1, 1, tuple((f.id, f.name) for f in home))
    return PickForm(
        (field,), {"who": tuple(f.id for f in home[:1])}, lambda _: Review("With the kit that they have", ())
    )


@STEPS.add("pick_crew")
def pick_crew(table: Heist) -> Rule[None]:
    crew = active(table, CREW)
    home = _at_home(table)
    dismissal, recall = _dismissal(table, crew), _recall(home)

    def accept(order: Order) -> Figure:
        if order.verb == "hire":
            return built(recruit := _recruit(table), builder(table, recruit).filled(order.words))
        if order.verb == "build":
            return built(figure := member_named(table, order), builder(table, figure).filled(order.words[1:]))
        if order.verb == "recall":
            return _recalled(table, sole(recall.filled(order.words), "who"))
        if len(crew) <= CREW_SIZE[0]:
            raise Refused(f"A crew has at least {CREW_SIZE[0]}")
        return table[sole(dismissal.filled(order.words), "who")]._replace(status="reserve")

    def options() -> tuple[Option, ...]:
        full, few = refusal_of(lambda: _recruit(table)), refusal_of(lambda: accept(Order("dismiss")))
        form = None if full else builder(table, _recruit(table))
        offered = [
            *(Option("build", first_name(f), f.icon, f"Build {f.name}", builder(table, f), (f.id,)) for f in crew),
            Option("hire", "Hire", "user-plus", "Build a new character", form, barred=full),
            Option("dismiss", "Dismiss", "user-minus", "Leave someone out", dismissal, barred=few),
        ]
        if home:
            crowded = refusal_of(lambda: accept(Order("recall")))
            offered.append(Option("recall", "Recall", "user-plus", "Bring someone from home", recall, barred=crowded))
        return tuple(offered)

    figure = yield from choose(
        Choose(
            key="crew",
            seat=CREW,
            figure=CREW,
            prompt="Choose the crew: click a name to rebuild that character",
            verbs=frozenset({"build", "hire", "dismiss", "recall"}),
            options=options,
            accept=accept,
            pass_label="Take this crew",
        )
    )
    if figure:
        done = "is ready" if figure.standing else "stays at home"
        if figure.id not in table.pieces:
            done = "joins the crew"
        table.put(figure)
        table.emit(Noted(figure=figure.id, text=f"{figure.name} {done}"))
        table.then(pick_crew())
