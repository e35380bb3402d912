"""Where this book has its say in the shared rules."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from typing import Self

from skirmish.engine.events import Noted
from skirmish.engine.values import Id, Point, listed
from skirmish.engine.world import AnyWorld, Step
from skirmish.geometry.paths import Route
from skirmish.rules.mission.fog import searched
from skirmish.rules.mission.patrols import Duty
from skirmish.rules.mission.state import Thing, Trail, active, change_thing, things
from skirmish.systems.spy_skirmish.alarm import notices, raise_alarm
from skirmish.systems.spy_skirmish.book import AGENTS, ANTAGONISTS
from skirmish.systems.spy_skirmish.guards import charmed_after
from skirmish.systems.spy_skirmish.state import STEPS, Figure, Setting, Spy, change, record
from skirmish.systems.spy_skirmish.turn import GO, take_aim


@dataclass(frozen=True, eq=False, kw_only=True)
class Rules(Setting):
    own_steps = (STEPS,)
    activation = GO
    open_steps = frozenset(
        {"deploy", "set_up", "turn", "movement_phase", "move", "at_the_door", "scripted_moves", "guard_move", "wander"}
        | {"find_bodies", "shooting_phase", "take_aim", "declare", "volley", "melee_phase", "end_phase"}
        | {"complete_task", "wake_up", "judge"}
    )

    def leads(self, figure: Figure) -> bool:
        return figure.rank != "civilian"

    def moved(self, table: Spy, who: Id, route: Route) -> None:
        if route.cost:
            charmed = charmed_after(table, table[who], route.points)
            change(table, who, moved=max(route.cost, table[who].moved), riding="", charmed=charmed)

    def watch(self, table: Spy, who: Id, trail: Trail) -> None:
        table.then(*notices(table, table[who], trail))

    def set_off_alarm(self, table: Spy, who: Id, at: Point) -> None:
        raise_alarm(table, "The scenario", "", at, "It could not be helped.")

    def switch_off(self, table: Spy, names: tuple[Id, ...], who: Id) -> None:
        """A camera that was placed freely has no id in the scenario, and goes with any that has."""
        own = {camera.id for camera in self.suggested_cameras}
        live = (camera for camera in things(table, "camera") if not camera.done)
        cameras = [camera for camera in live if camera.id in names or (own and camera.id not in own)]
        for camera in cameras:
            change_thing(table, camera.id, done=True)
        if cameras:
            table.emit(Noted(text=f"{listed(c.name for c in cameras)} {'go' if cameras[1:] else 'goes'} dark"))

    def trackers(self, table: Spy) -> tuple[str, ...]:
        """Without fog, the hunting Antagonists still act only on what they have seen."""
        if self.fog:
            return self.sides
        return (ANTAGONISTS,) if table.ledger.alarm else ()

    def after_looking(self, table: Spy) -> None:
        trouble = table.ledger.trouble
        if trouble and searched(table, active(table, ANTAGONISTS), trouble):
            record(table, trouble=None)

    def shown_by(self, table: Spy, thing: Thing) -> Iterable[Figure | Thing]:
        return (*(figure for figure in table.pieces.values() if figure.riding == thing.id), thing)

    def outwardly(self, figure: Figure) -> Figure:
        """That he is a Guard shows, and whether he has stopped to listen. Where he goes next does not."""
        duty = figure.duty
        if duty:
            bare = Duty(figure.at, figure.facing, veiled=True)
            duty = bare._replace(paused=duty.paused, listening=duty.listening, heard=duty.heard)
        return figure._replace(duty=duty, holds=False, hatch=None)

    def without_secrets(self, side: str) -> Self:
        told = super().without_secrets(side)
        return replace(told, suggested_duties={}, suggested_cameras=()) if self.fog and side == AGENTS else told

    def known_agenda(self, world: AnyWorld, view: AnyWorld) -> tuple[Step, ...]:
        """Of those who are to shoot together, the ones in view."""
        steps = []
        for step in world.agenda:
            if step.name == "take_aim":
                if equals := tuple(who for who in step.args[0] if who in view.pieces):
                    steps.append(take_aim(equals))
            elif step.name in self.open_steps and all(who in view.pieces for who in step.args):
                steps.append(step)
        return tuple(steps)

    def as_remembered(self, body: Figure, at: Point, *, missing: bool) -> Figure:
        return body._replace(at=at, hidden=missing)

    def conceal(self, table: Spy, side: str, view: AnyWorld) -> AnyWorld:
        """Shots that are declared and not yet fired are secret with or without fog."""
        ledger, pieces = view.ledger, view.pieces
        if any(owner != side for owner, _ in ledger.declared):
            ledger = ledger._replace(declared=tuple(entry for entry in ledger.declared if entry[0] == side))
        if self.fog:
            finders = tuple(pair for pair in ledger.finders if pair[0] in pieces)
            ledger = ledger._replace(finders=finders, trouble=ledger.trouble if side == ANTAGONISTS else None)
            pieces = {who: _naming_only(figure, pieces) for who, figure in pieces.items()}
        return view if ledger is view.ledger else view._replace(pieces=pieces, ledger=ledger)


def _naming_only(figure: Figure, seen: Container[Id]) -> Figure:
    """A Guard does not know whom he heard."""
    if figure.duty and figure.duty.heard:
        return figure._replace(duty=figure.duty._replace(heard=tuple(who for who in figure.duty.heard if who in seen)))
    return figure
