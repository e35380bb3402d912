"""A force for a quick skirmish: choosing one, building one to points, and keeping it."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from skirmish.draw.palette import CARD, CREAM, DIM, GOLD, INK, TEAL
from skirmish.engine.values import counted
from skirmish.generator.skirmishes.books import book_of
from skirmish.generator.skirmishes.forces import (
    MOST_FIGURES,
    Change,
    Force,
    keep_force,
    kept_forces,
    place_for,
    points_of,
    ready_forces,
)
from skirmish.rules.schema import title_of
from skirmish.ui.app import App, Dialog
from skirmish.ui.dialogs.messages import Message, guarded
from skirmish.ui.dialogs.pickers import Ask, Picker
from skirmish.ui.widgets.canvas import Action
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import REST, Stack, aligned, column, padded, row

OWN = "Your own force"
_ROW = 56


def pick_force(app: App, system: str, points: int, now: Force, take: Callable[[Force], object]) -> None:
    """The ready-made ones, and then those that are kept."""
    listed = [(force, "") for force in ready_forces(system, points)]
    ready = len(listed)
    listed += [(kept.force, kept.error) for kept in kept_forces(system)]

    def chosen(number: str) -> None:
        force, error = listed[int(number)]
        if error:
            app.open(Message(app, "That force cannot be read", error, icon="circle-x"))
        else:
            take(force)

    choices = []
    for number, (force, error) in enumerate(listed):
        note = f"{counted(len(force.troops), 'figure')} · {points_of(system, force.troops)} points"
        choices.append((str(number), force.name, "faulty" if error else note if number < ready else f"kept · {note}"))
    app.open(
        Picker(app, "Choose a force", choices, chosen, next((str(n) for n, e in enumerate(listed) if e[0] == now), ""))
    )


class ForceBuilder(Dialog):
    def __init__(self, app: App, system: str, points: int, force: Force, take: Callable[[Force], object]) -> None:
        super().__init__(app)
        self.system, self.points, self.force, self._take = system, points, force, take

    def _change(self, change: Change) -> None:
        """A ready-made force that is changed is no longer that force."""
        name = OWN if self.force.name in book_of(self.system).ready else self.force.name
        self.force = Force(name, change.made_to(self.system, self.force.troops))

    def _done(self) -> None:
        self.close()
        self._take(self.force)

    def _ask_for_a_name(self) -> None:
        about = "It will be among the forces that you can choose, in this game."
        self.app.open(Ask(self.app, "Keep this force", about, self.force.name, self._named, 40))

    def _named(self, name: str) -> None:
        if not name:
            raise ValueError("Give it a name")
        keep = partial(guarded, self.app, "It could not be kept", partial(self._keep, name))
        if place_for(name).exists():
            text = "A kept force has that name already. If you replace it, its file stays as a backup."
            buttons: list[tuple[str, Action]] = [("Choose another name", self._ask_for_a_name), ("Replace it", keep)]
            self.app.open(Message(self.app, "Replace that force?", text, buttons, "triangle-alert"))
        else:
            keep()

    def _keep(self, name: str) -> None:
        path = keep_force(self.system, force := self.force._replace(name=name))
        self.force = force
        self._done()
        self.app.toast(f"It is kept as {path.name}, among your forces.")

    def draw(self, ui: Ui) -> None:
        kinds, spent = book_of(self.system).troops, points_of(self.system, self.force.troops)
        room = ui.frame(self.force.name, 620, (_ROW + 6) * len(kinds) + 116, "users")
        troops, total, foot = column(room, REST, 46, 44, gap=10)
        with ui.scrolling("troops", troops) as stack:
            for kind in kinds:
                self._troop(ui, stack.take(_ROW, gap=6), kind, self.points - spent)
        words, bar = column(total, 28, 8)
        colour = GOLD if spent > self.points else TEAL
        ui.label(words, f"{spent} of {self.points} points", 16, colour, "bold")
        ui.label(words, counted(len(self.force.troops), "figure"), 14, DIM, anchor="right")
        ui.plate(bar, INK, 4)
        if spent:
            ui.plate(padded(bar, right=bar.width * max(0, 1 - spent / self.points)), colour, 4)
        keep, _, cancel, done = row(foot, 130, REST, 110, 130, gap=10)
        empty = "" if self.force.troops else "A force needs at least one figure"
        ui.button(keep, "Keep it", self._ask_for_a_name, icon="save", barred=empty, tip="Save it, to use again")
        ui.button(cancel, "Cancel", self.close)
        ui.button(done, "Done", self._done, "main", barred=empty)

    def _troop(self, ui: Ui, area: FRect, kind: str, left: int) -> None:
        book, count, name = book_of(self.system), self.force.troops.count(kind), title_of(kind)
        ui.plate(area, CARD, 9)
        words, cost, fewer, number, more = row(padded(area, left=14, right=10, y=9), REST, 86, 38, 40, 38, gap=4)
        stack = Stack(words)
        ui.label(stack.take(20), name, 16, CREAM, "bold")
        ui.label(stack.take(18), book.troops[kind].about, 13, DIM)
        ui.label(cost, counted(book.points[kind], "point"), 14, GOLD, "medium")
        ui.label(number, str(count), 22, CREAM if count else DIM, "title", anchor="centre")
        full = f"A force has at most {MOST_FIGURES} figures" if len(self.force.troops) >= MOST_FIGURES else ""
        dear = f"That leaves too few of your {self.points} points" if book.points[kind] > left else ""
        less, add = partial(self._change, Change((kind,), ())), partial(self._change, Change((), (kind,)))
        ui.button(
            aligned(fewer, 38, 38), f"One {name} fewer", less, "on", "minus", barred="" if count else "It has none"
        )
        ui.button(aligned(more, 38, 38), f"One {name} more", add, "on", "plus", barred=full or dear)
