"""What takes a whole turn: locks, terminals, searching bodies and finishing off the unconscious."""

from collections.abc import Iterator

from skirmish.engine.events import Noted
from skirmish.engine.questions import Order, Rule, roll
from skirmish.engine.rolls import Roll
from skirmish.engine.values import Id, Point, Refused
from skirmish.rules.mission.doors import set_door
from skirmish.rules.mission.fog import observe
from skirmish.rules.mission.state import THING_RADIUS, figure_named, thing_named, things, touching
from skirmish.rules.mission.things import finish_terminal
from skirmish.rules.verbs import Action, Offer, Plan, first_word, placed
from skirmish.systems.spy_skirmish.abilities import refuse_if_smitten
from skirmish.systems.spy_skirmish.alarm import bodies, check_witnesses, raise_alarm
from skirmish.systems.spy_skirmish.doors import door_in_hand
from skirmish.systems.spy_skirmish.loot import spoils, spoils_of
from skirmish.systems.spy_skirmish.state import STEPS, Figure, Spy, change
from skirmish.systems.spy_skirmish.tables import AGENTS
from skirmish.systems.spy_skirmish.walking import arrive
from skirmish.systems.spy_skirmish.wounds import kill

DOING = {"pick": "picking a lock", "use": "at a terminal", "search": "searching", "finish": "finishing off"}


def _check(table: Spy, figure: Figure, order: Order) -> None:
    """Every task starts in contact."""
    if order.verb in ("pick", "use") and figure.rank != "agent":
        raise Refused("Only Agents do that")
    if order.verb == "pick":
        if table.ledger.doors.state(door_in_hand(table, figure, order)) != "locked":
            raise Refused("It is not locked")
    elif order.verb == "use":
        terminal = thing_named(table, first_word(order, "a terminal"), "terminal")
        if terminal.done:
            raise Refused("That is already done")
        if not touching(table, figure.at, terminal.at, THING_RADIUS):
            raise Refused(f"{figure.name} must start the turn at the {terminal.name}")
    else:
        body = figure_named(table, first_word(order, "a figure"))
        if order.verb == "finish" and (body.status != "unconscious" or body.side == figure.side):
            raise Refused("Only an unconscious enemy can be finished off")
        if order.verb == "finish":
            refuse_if_smitten(figure, body)
        if order.verb == "search" and (body.standing or not spoils_of(figure, body)):
            raise Refused("There is nothing to take")
        if body.moved or not touching(table, figure.at, body.at):
            raise Refused(f"{figure.name} must start the turn touching {body.name}")


def _accept(table: Spy, figure: Figure, order: Order) -> Plan:
    if figure.riding:
        raise Refused(f"{figure.name} is in a vehicle")
    _check(table, figure, order)
    return (set_to_work(figure.id, order.verb, order.words[0]), arrive(figure.id))


def task_targets(table: Spy, figure: Figure, verb: str) -> list[tuple[Id, Point]]:
    if verb == "pick":
        locked = table.ledger.doors.locked if figure.rank == "agent" else 0
        return [(door.id, door.at) for n, door in enumerate(table.setting.board.plan.doors) if locked >> n & 1]
    if verb == "use":
        return placed(t for t in things(table, "terminal") if not t.done and figure.rank == "agent")
    if verb == "search":
        return placed(f for f in bodies(table) if spoils_of(figure, f))
    return placed(f for f in bodies(table) if f.status == "unconscious" and f.side != figure.side)


def _task(verb: str, label: str, icon: str, hint: str, out_of_reach: str) -> Action:
    def offers(table: Spy, figure: Figure) -> Iterator[Offer]:
        if targets := task_targets(table, figure, verb):
            yield Offer(label, icon, hint, targets, none=out_of_reach)

    return Action(offers, _accept)


PICK = _task("pick", "Pick lock", "key-round", "Spend the turn on the lock.", "Start the turn touching a locked door")
USE = _task("use", "Use", "monitor", "Spend the turn at the terminal.", "Start the turn touching a terminal")
SEARCH = _task("search", "Search", "search", "Spend the turn taking weapons.", "Start the turn touching a body")
FINISH = _task("finish", "Finish off", "skull", "Spend the turn: a silent kill.", "Start the turn touching a sleeper")


@STEPS.add("set_to_work")
def set_to_work(table: Spy, who: Id, verb: str, target: Id) -> None:
    figure = change(table, who, task=(verb, target))
    table.emit(Noted(figure=who, text=f"{figure.name} spends the turn {DOING[verb]}"))


def brains_roll(figure: Figure, verb: str, name: str) -> Roll[bool]:
    need = min(5, figure.brains)
    return Roll(
        key=verb,
        figure=figure.id,
        prompt=f"{figure.name} works on the {name}",
        read=lambda total, _: total <= need,
        tell=lambda did: (
            f"{figure.name} {('picks' if verb == 'pick' else 'works') if did else 'fails at'} the {name}",
            f"Needed {need} or less.",
        ),
        side=figure.side,
    )


@STEPS.add("complete_task")
def complete_task(table: Spy, who: Id) -> Rule[None]:
    """In the End Phase, if no melee broke in."""
    figure, board = table[who], table.setting.board
    if figure.task is None or figure.status != "active":
        return
    verb, target = figure.task
    if verb in ("search", "finish") and (table[target].hidden or not touching(table, figure.at, table[target].at)):
        return
    if verb == "search":
        table.then(spoils(who, target))
    elif verb == "finish":
        if table[target].status == "unconscious":
            kill(table, target, deliberate=figure.side == AGENTS)
            check_witnesses(table, [(who, target)])
    elif verb == "pick":
        door = board.door_index[target]
        if table.ledger.doors.state(door) == "locked" and (
            yield from _work(table, figure, board.plan.doors[door].name)
        ):
            set_door(table, door, "closed", who)
            observe(table)
    elif not (terminal := thing_named(table, target, "terminal")).done and (
        yield from _work(table, figure, terminal.name)
    ):
        finish_terminal(table, who, terminal)


def _work(table: Spy, figure: Figure, name: str) -> Rule[bool]:
    if (yield from roll(brains_roll(figure, figure.task[0] if figure.task else "", name))):
        return True
    if not table.ledger.alarm:
        tripped = yield from roll(
            Roll(
                key="fumble",
                figure=figure.id,
                prompt=f"Does {figure.name}’s slip trip the Alarm?",
                read=lambda total, _: total == 1,
                tell=lambda did: ("A bell rings" if did else "Nobody notices", "A 1 raises the Alarm."),
                side=figure.side,
                good=lambda did: not did,
            )
        )
        if tripped:
            raise_alarm(table, "A fumble", figure.id, figure.at, f"{figure.name} trips the {name}.")
    return False
