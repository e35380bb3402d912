"""A game master's rulings in any game on a map. A system says how its figures are hurt, and what its Alarm sets."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any, ClassVar

from skirmish.engine.events import Alerted
from skirmish.engine.questions import Order
from skirmish.engine.values import Id, Point, Refused
from skirmish.engine.world import AnyWorld, Table
from skirmish.geometry.plane import bearing
from skirmish.rules.mission.doors import set_door
from skirmish.rules.mission.fog import observe
from skirmish.rules.mission.inches import no_room
from skirmish.rules.mission.memory import Look, eyes_of, recalled
from skirmish.rules.mission.objectives import review_objectives
from skirmish.rules.mission.patrols import Duty
from skirmish.rules.mission.reposting import forget_errands, post_here, send_back
from skirmish.rules.mission.state import (
    AWAY,
    NOWHERE,
    Sighting,
    active,
    change,
    doorway_blocked,
    record,
    room_near,
    space_of,
    standing,
    whereabouts,
)
from skirmish.rules.mission.things import let_fall, put_out
from skirmish.rules.mission.varying import PLACE, objectives_of
from skirmish.rules.mission.vigil import keep, vigil_of
from skirmish.rules.phrases import to_place
from skirmish.rules.rulings import (
    ADD,
    ALARM,
    DOOR,
    HEAL,
    MASTER,
    MOST_HARM,
    MOVE,
    OFF,
    ON,
    REMOVE,
    REVEAL,
    WOUND,
    AnyTable,
    Handler,
    Rulings,
    copy_id,
    meant,
    original_of,
    reset,
)

DOOR_STATES = {"open": "opens", "closed": "shuts", "locked": "locks"}
MOST_FIGURES = 500


class MissionRulings(Rulings):
    ties: ClassVar[tuple[str, ...]] = ()
    """The fields of a figure that hold him to a place, or to someone beside him. A move by a ruling clears them."""

    @property
    def handlers(self) -> Mapping[str, Handler]:
        figures = {MOVE: self._move, WOUND: self._wound, HEAL: self._heal, ADD: self._add, REMOVE: self._remove}
        alarm = {ALARM: self._alarm} if self.scenario.stealthy else {}
        return {**figures, DOOR: self._door, REVEAL: self._reveal, **alarm, **super().handlers}

    def is_a_lull(self, world: AnyWorld) -> bool:
        return world.turn > world.ledger.began and world.agenda[0].name in self.scenario.setting.open_steps

    def place_near(self, world: AnyWorld, at: Point, who: Id = "") -> Point:
        table = Table(self.scenario.setting, world)
        board, taken = space_of(table).board, tuple(figure.at for figure in standing(table) if figure.id != who)
        if self.scenario.system.squared:
            return board.squares.nearest_stand(at, taken)
        return board.footing.nearest_stand((round(at[0], 1), round(at[1], 1)), world.ledger.doors.shut, taken)

    def waiting_off_table(self, world: AnyWorld) -> dict[Id, str]:
        return {figure.id: figure.name for figure in world.pieces.values() if figure.status == "reserve"}

    # What a book has its say in.

    def wound(self, table: AnyTable, who: Id, amount: int) -> None:
        put_out(table, who, "unconscious", f"{table[who].name} is out")

    def sentry(self, at: Point, facing: float) -> Duty | None:
        """The duty of someone who stands guard with no patrol."""
        return Duty(at, facing)

    def calm(self, table: AnyTable) -> None:
        """Take back all that the book's Alarm sets, besides the ledger's `alarm`."""

    def disclose(self, table: AnyTable, side: str, which: Iterable[Id]) -> None:
        """Let a side know of those among some ids that are the book's own secrets."""

    def secrets(self, table: AnyTable) -> dict[Id, str]:
        """The names of all that can be revealed, by id."""
        figures = {figure.id: figure.name for figure in standing(table)}
        return figures | {thing.id: f"the {thing.name}" for thing in table.ledger.things}

    def roster_changed(self, table: AnyTable, arrivals: list[Id]) -> None:
        """Someone has come on, got up or been taken off."""
        table.setting.after_effects(table, arrivals)

    # Figures.

    def _move(self, table: AnyTable, order: Order) -> None:
        figure = self.present_in(table, order)
        saw = self._sides_seeing(table, figure.id)
        self._untie(table, figure.id)
        at = self._put(table, table[figure.id], order).at
        self._take_stock(table)
        see = saw & self._sides_seeing(table, figure.id)
        place = table.setting.board.place_name(at)
        did = f"moves {figure.name} {to_place(place)}" if place else f"moves {figure.name}"
        self.report(table, order, did, about=figure.id, to=see)

    def _wound(self, table: AnyTable, order: Order) -> None:
        figure, amount = self.harm_in(table, order)
        see = self._sides_seeing(table, figure.id)
        self.wound(table, figure.id, amount)
        if not table[figure.id].standing:
            self._untie(table, figure.id)
            table.call_off(figure.id)
        self._take_stock(table)
        self.report(table, order, f"wounds {figure.name}", about=figure.id, to=see)

    def _heal(self, table: AnyTable, order: Order) -> None:
        figure = self.healed_by(table, order)
        was_down, saw = not table[figure.id].standing, self._sides_seeing(table, figure.id)
        if was_down:
            table.put(figure._replace(at=room_near(table, figure.at)))
            send_back(table, figure.id, self.sentry)
            self.roster_changed(table, [])
        else:
            table.put(figure)
        self._take_stock(table)
        did = f"puts {figure.name} back in the fight" if was_down else f"heals {figure.name}"
        self.report(table, order, did, about=figure.id, to=saw & self._sides_seeing(table, figure.id))

    def _add(self, table: AnyTable, order: Order) -> None:
        """Someone who is off the table comes on. Of anyone else, a copy does."""
        figure = self.figure_in(table, order)
        name = figure.name
        if figure.status != "reserve":
            figure, name = self._copy_of(table, figure), f"another {table[original_of(figure.id)].name}"
        at = self._put(table, self.restored(figure, MOST_HARM), order).at
        self.roster_changed(table, [figure.id])
        self._take_stock(table)
        see = self._sides_seeing(table, figure.id)
        self.report(table, order, f"brings on {name}{whereabouts(table, at)}", about=figure.id, to=see)

    def _copy_of(self, table: AnyTable, figure: Any) -> Any:
        if len(table.pieces) >= MOST_FIGURES:
            raise Refused(f"A game has room for {MOST_FIGURES} figures")
        number = next(number for number in count(2) if copy_id(figure.id, number) not in table.pieces)
        name = table[original_of(figure.id)].name
        # The defenders are numbered as they are met, and a number of his own would tell of any copy still unseen.
        if figure.side != table.setting.sides[1]:
            name = f"{name} {number}"
        return reset(figure, self.ties)._replace(id=copy_id(figure.id, number), name=name, keys=())

    def _remove(self, table: AnyTable, order: Order) -> None:
        figure = self.present_in(table, order)
        for goal in objectives_of(table):
            if goal.target == figure.id and goal.kind in ("defeat", "escort") and goal.id not in table.ledger.met:
                raise Refused(f"An objective needs {figure.name}: “{goal.text}”")
        saw = self._sides_seeing(table, figure.id)
        let_fall(table, figure.id)
        self._untie(table, figure.id)
        forget_errands(table, figure.id, self.sentry)
        change(table, figure.id, status="reserve")
        table.call_off(figure.id)
        leads = (lead for lead in table.ledger.sightings if lead.figure != figure.id or lead.side not in saw)
        record(table, sightings=tuple(leads), acting="" if table.ledger.acting == figure.id else table.ledger.acting)
        self.roster_changed(table, [])
        self._take_stock(table)
        self.report(table, order, f"takes {figure.name} off the table", about=figure.id, to=saw)

    def _put(self, table: AnyTable, figure: Any, order: Order) -> Any:
        """At an order's first point, and facing its second."""
        at, *towards = order.points
        board = space_of(table).board
        if not all(0 <= at[axis] <= board.plan.size[axis] for axis in (0, 1)):
            raise Refused("That is off the table")
        if self.scenario.system.squared:
            at = board.squares.place(at)
            obstacle = board.squares.obstacle(at)
            other = next((other for other in standing(table) if other.at == at and other.id != figure.id), None)
            reason = f"{other.name} is standing there" if other else ""
        else:
            obstacle = board.footing.obstacle(at, table.ledger.doors.shut)
            reason = no_room(table, figure, at).replace("A move cannot end", "Nobody can stand")
        if obstacle or reason:
            x, y = self.place_near(table.frozen(), at, figure.id)
            reason = f"Nobody can stand {obstacle}" if obstacle else reason
            raise Refused(f"{reason}. The nearest free place is {x:g},{y:g}")
        facing = bearing(at, towards[0]) if towards and towards[0] != at else figure.facing
        table.put(figure._replace(at=at, facing=facing))
        post_here(table, figure.id, self.sentry)
        return table[figure.id]

    def _untie(self, table: AnyTable, who: Id) -> None:
        """He lets go of whatever he was at, and anyone who had hold of him lets go too."""
        for figure in table.pieces.values():
            if ties := [tie for tie in self.ties if figure.id == who or _names(getattr(figure, tie), who)]:
                table.put(reset(figure, ties))

    def _take_stock(self, table: AnyTable) -> None:
        observe(table)
        review_objectives(table)

    def _sides_seeing(self, table: AnyTable, who: Id) -> set[str]:
        if not table.setting.fog:
            return set(table.setting.sides)
        world = table.frozen()
        seen = {side: self.scenario.view(world, side).pieces.get(who) for side in table.setting.sides}
        return {side for side, figure in seen.items() if figure and not figure.hidden and figure.at == table[who].at}

    # Doors, secrets and the Alarm.

    def _door(self, table: AnyTable, order: Order) -> None:
        setting = table.setting
        number = setting.board.door_index[meant(order.words[0], setting.board.door_index, "door")]
        name, state = setting.board.plan.doors[number].name, meant(order.words[1], DOOR_STATES, "state")
        was = table.ledger.doors.state(number)
        if setting.is_broken(table, number):
            raise Refused(f"The {name} is broken")
        if was == state:
            raise Refused(f"The {name} is {state} already")
        if was == "open" and doorway_blocked(table, number, (figure.at for figure in standing(table))):
            raise Refused("Someone is in the doorway")
        set_door(table, number, state)
        self._take_stock(table)
        setting.door_swung(table, state)
        see = (side for side in setting.sides if not setting.fog or Look(table, eyes_of(table, side)).door(number))
        did = "unlocks" if (was, state) == ("locked", "closed") else DOOR_STATES[state]
        self.report(table, order, f"{did} the {name}", to=list(see))

    def _reveal(self, table: AnyTable, order: Order) -> None:
        """A side learns where someone or something is now, or with no name, how the whole table stands."""
        side, names = meant(order.words[0], self.scenario.sides, "side"), self.secrets(table)
        which = [meant(word, names, "figure or thing") for word in order.words[1:]]
        before = self.scenario.presenter.scene(self.scenario.view(table.frozen(), side))
        if table.setting.fog:
            _learn(table, side, which)
            others = (figure for figure in standing(table) if figure.side != side and figure.id in (which or names))
            leads = {(side, f.id): Sighting(side, f.id, f.at, table.turn, f.name) for f in others}
            older = (lead for lead in table.ledger.sightings if (lead.side, lead.figure) not in leads)
            record(table, sightings=tuple(sorted((*older, *leads.values()))))
        self.disclose(table, side, which or names)
        what, whom = names[which[0]] if which else "everything", f"the {self.scenario.sides[side]}"
        if self.scenario.presenter.scene(self.scenario.view(table.frozen(), side)) == before:
            raise Refused(f"That would tell {whom} nothing new")
        self.report(table, order, f"reveals {what} to {whom}", about=which[0] if which else "", to=[side])

    def _alarm(self, table: AnyTable, order: Order) -> None:
        if meant(order.words[0], (ON, OFF), "word") == OFF:
            self._cancel_alarm(table)
            self.report(table, order, "calls off the Alarm", to=None)
            return
        # As with a trigger, the defenders make for the intruders unless they are given a place.
        at = next(iter((*order.points, *(figure.at for figure in active(table, table.setting.sides[0])))), NOWHERE)
        if not all(0 <= at[axis] <= table.setting.board.plan.size[axis] for axis in (0, 1)):
            raise Refused("That is off the table")
        table.setting.set_off_alarm(table, "", at)
        if not any(isinstance(event, Alerted) for event in table.events):
            raise Refused("The Alarm is up already")
        table.events[:] = (
            replace(event, cause="A ruling", detail=f"{MASTER} wills it.") if isinstance(event, Alerted) else event
            for event in table.events
        )
        self.report(table, order, "raises the Alarm", to=None)

    def _cancel_alarm(self, table: AnyTable) -> None:
        """Whatever it had set off and has yet to happen waits for the next Alarm."""
        setting, ledger = table.setting, table.ledger
        if not ledger.alarm:
            raise Refused("There is no Alarm to call off")
        waiting = {number for _, number in ledger.due if setting.triggers[number].when.event == "alarm"}
        record(
            table,
            alarm=False,
            due=tuple(entry for entry in ledger.due if entry[1] not in waiting),
            sprung=tuple(number for number in ledger.sprung if number not in waiting),
            sightings=ledger.sightings if setting.fog else (),
        )
        if vigil := vigil_of(table):
            keep(table, vigil._replace(unease=0, level=0))
        self.calm(table)
        for figure in table.pieces.values():
            if figure.side == setting.sides[1] and figure.status not in AWAY:
                send_back(table, figure.id, self.sentry)


def _learn(table: AnyTable, side: str, things: Sequence[Id]) -> None:
    """A side is told how some things stand. With none named, it is told of them all, and of the doors and walls."""
    ledger, setting = table.ledger, table.setting
    memory = recalled(table, side, Look(table, eyes_of(table, side)))
    if things:
        known = {thing.id: thing for thing in memory.things} | {t.id: t for t in ledger.things if t.id in things}
        draws = zip(setting.variations, memory.drawn, ledger.drawn, strict=False)
        drawn = tuple(real if each.kind == PLACE and each.target in things else old for each, old, real in draws)
        memory = memory._replace(things=tuple(known[t.id] for t in ledger.things if t.id in known), drawn=drawn)
    else:
        doors, jammed, holes = ledger.doors, setting.jammed(ledger), setting.holes(ledger)
        memory = memory._replace(doors=doors, jammed=jammed, holes=holes, things=ledger.things, drawn=ledger.drawn)
    others = (each for each in ledger.memories if each.side != side)
    record(table, memories=tuple(sorted((*others, memory), key=lambda each: each.side)))


def _names(value: object, who: Id) -> bool:
    return value == who or (isinstance(value, tuple) and any(_names(part, who) for part in value))
