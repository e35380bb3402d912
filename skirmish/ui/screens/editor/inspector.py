"""The form of whatever is selected, made from its model, and the buttons under it."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from math import isfinite
from typing import Any

from pygame import FRect

from skirmish.draw.palette import CARD, CREAM, DIM, FAINT, RAISED
from skirmish.draw.walls import BUILDS
from skirmish.editing.adding import added, aims_for, converted, copied, placeless_lists, walled, with_objective
from skirmish.editing.fields import Spec, blank, fields_of, spec_at, top_fields
from skirmish.editing.references import ids_of, place_of, referents, renamed
from skirmish.editing.shapes import AREAS, LINES, reshaped, shape_at
from skirmish.editing.tree import MAP, entries, get, number, put
from skirmish.engine.values import sentence
from skirmish.files.diagnostics import unit_advice
from skirmish.files.document import key_of
from skirmish.rules import homemade
from skirmish.rules.schema import Place, an_id, fold
from skirmish.ui.dialogs.pickers import Ask, Page, Picker
from skirmish.ui.screens.editor.dressing import draw_look
from skirmish.ui.screens.editor.wording import key_at, meaning, name_at, plain, printable, spoken
from skirmish.ui.screens.editor.workspace import Workspace
from skirmish.ui.widgets.canvas import Action
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import REST, Stack, padded, row

LABEL = 118
"""The width of a field's label."""
_HIDDEN = ("format", "system", "image", "rect", "circle", "look", "picture")
_FIRST = (
    "name", "id", "side", "rank", "role", "npc", "kind", "like", "blurb", "briefing", "objectives", "rules", MAP,
    "turn_limit",
)  # fmt: skip
_LAST = ("pause", "look_about", "loop", "icon", "par", "order", "players", "tutorial", "plans", "coach")
_ARROWS = {
    **dict.fromkeys(("model", "list", "table"), "chevron-right"),
    **dict.fromkeys(("choice", "reference"), "chevron-down"),
}
_MOST_LISTED = 200
_NEWCOMER = "+"


class Inspector:
    """`draw_points` hands the board over to clicking the points of a place."""

    def __init__(self, work: Workspace, draw_points: Callable[[Place], object]) -> None:
        self.work, self.draw_points, self.app = work, draw_points, work.app

    def draw(self, ui: Ui, stack: Stack) -> None:
        if self.work.group:
            self._draw_group(ui, stack)
            return
        draw_look(ui, stack, self.work)
        for place, spec in self._rows():
            area = stack.take(29, gap=4)
            if not isinstance(place[-1], int):
                label, area = row(area, LABEL, REST)
                own = get(self.work.tree, place) is not None
                ui.label(padded(label, right=6), spoken(place[-1]), 13, CREAM if own else DIM)
                ui.hot(label, f"About {place[-1]}", tip=meaning(place))
            self._value(ui, area, place, spec)
        place = self.work.selected
        if place and (listed := spec_at(self.work.system, place)) and listed.inner:
            add = partial(self._add, place, listed, listed.inner)
            ui.button(padded(stack.take(37), top=6, bottom=-1), "Add", add, icon="plus", size=13)
        stack.skip(10)

    def _draw_group(self, ui: Ui, stack: Stack) -> None:
        """How many of each kind there are. A box takes all kinds, so each can be let go, or kept alone."""
        work = self.work
        for where, count in Counter(place[:-1] for place in work.group).items():
            kind, these = spoken(where[-1]), [place for place in work.group if place[:-1] == where]
            area, clear = row(stack.take(29, gap=4), REST, 26, gap=2)
            over = ui.hot(area, f"Only {kind}", partial(work.select_all, these), "Keep only these selected")
            ui.plate(area, RAISED if over else CARD, 7)
            ui.label(padded(area, x=10), kind, 13, CREAM, "medium")
            ui.label(padded(area, x=10), str(count), 13, DIM, anchor="right")
            rest = [place for place in work.group if place[:-1] != where]
            over = ui.hot(clear, f"Without {kind}", partial(work.select_all, rest), "Leave these out")
            ui.icon("x", *clear.center, 14, CREAM if over else FAINT)
        stack.skip(6)
        ui.write(stack, "Drag any of them to move all. Shift and a click adds one, or leaves it out.", 13, DIM)

    def _rows(self) -> Iterator[tuple[Place, Spec]]:
        place, tree = self.work.selected, self.work.tree
        spec, value = spec_at(self.work.system, place) if place else None, get(tree, place)
        if spec and spec.inner:
            if isinstance(value, list):
                yield from (((*place, n), spec.inner) for n in range(min(_MOST_LISTED, len(value))))
            elif isinstance(value, dict):
                yield from (((*place, key), spec.inner) for key in value)
            return
        fields = fields_of(spec.model) if spec and spec.model else {} if place else top_fields(self.work.system)
        for key in sorted(fields, key=lambda key: (key in _LAST, (*_FIRST, key).index(key), not fields[key].required)):
            drawn = (place == (MAP,) and key in (*LINES, *AREAS) and key != "zones") or (
                key == "polygon" and not get(value, (key,))
            )
            if key not in _HIDDEN and not drawn:
                yield (*place, key), fields[key]
        # So that a key that the format does not have can be taken out.
        yield from (
            ((*place, key), Spec("line"))
            for key in (value if isinstance(value, dict) else ())
            if key not in fields and key not in (*LINES, *AREAS)
        )

    def _value(self, ui: Ui, area: FRect, place: Place, spec: Spec) -> None:
        work, name = self.work, spoken(place[-1]) if isinstance(place[-1], str) else f"Item {place[-1] + 1}"
        own = get(work.tree, place)
        value = self._usual(place, spec) if own is None else own
        area, clear = row(area, REST, 26, gap=2)
        if own is not None and not spec.required and not (spec.inner and spec.inner.model) and place != (MAP,):
            over = ui.hot(
                clear,
                f"Clear {name}",
                partial(work.set, place, None),
                "Remove it" if isinstance(place[-1], int) else "Back to the usual",
            )
            ui.icon("x", *clear.center, 14, CREAM if over else FAINT)
        if spec.kind == "truth":
            ui.choice(area, name, ((False, "No"), (True, "Yes")), value, partial(work.set, place))
            return
        few = [(choice, sentence(choice)) for choice in spec.choices] if spec.kind == "choice" else []
        if few and all((ui.measure(label, 13, "bold") + 8) * len(few) <= area.width for _, label in few):
            now = next((choice for choice in spec.choices if fold(choice) == fold(plain(value))), None)
            ui.choice(area, name, few, now, partial(work.set, place))
            return
        if spec.kind in ("number", "bearing"):
            less, area, more = row(area, 30, REST, 30, gap=3)
            ui.button(less, f"Less {name}", partial(self._step, place, spec, value, -1), icon="minus")
            ui.button(more, f"More {name}", partial(self._step, place, spec, value, 1), icon="plus")
        ui.plate(area, RAISED if ui.hot(area, name, partial(self._edit, place, spec, value)) else CARD, 7)
        arrow = _ARROWS.get("choice" if place[-1] == "material" else spec.kind)
        words, room = printable(self._summary(place, spec, value)), area.width - (32 if arrow else 16)
        if ui.measure(words, 12, "medium") > room:  # The whole is a click away.
            words = f"{ui.lines(words[:80], room - 12, 13, 'medium')[0]}…"
        ui.text(words, area.x + 10, area.centery, 13, CREAM if own is not None else DIM, face="medium", room=room)
        if arrow:
            ui.icon(arrow, area.right - 13, area.centery, 14, DIM)

    def _usual(self, place: Place, spec: Spec) -> Any:
        """A number that a figure's entry leaves to the rules is read from the figure that they made of it."""
        scenario = self.work.build.built.scenario
        if spec.kind == "number" and spec.default is None and scenario:
            piece = scenario.start.pieces.get(str(get(self.work.tree, (*place[:-1], "id"))))
            return made if type(made := getattr(piece, str(place[-1]), None)) is int else None
        return spec.default

    def _summary(self, place: Place, spec: Spec, value: Any) -> str:
        if spec.kind == "model":
            return (name_at(self.work.tree, place) if isinstance(place[-1], int) else "") or "Open"
        if value is None:
            return "–" if spec.required or spec.kind in ("id", "line", "text", "spot") else "Usual"
        if isinstance(value, list | tuple | dict) and spec.inner and spec.inner.kind in ("model", "spot"):
            return str(len(value) or "None")
        if isinstance(value, dict):
            return sentence(", ".join(f"{key} {plain(item)}" for key, item in value.items())) or "None"
        if spec.inner:
            return sentence(plain(value)) or "None"
        return (sentence(plain(value)) if spec.kind == "choice" else plain(value)) or "–"

    def _step(self, place: Place, spec: Spec, value: Any, way: int) -> None:
        now = value if type(value) in (int, float) else (spec.least or 0) - way
        self.work.set(
            place, (now + 15 * way) % 360 if spec.kind == "bearing" else _within(spec, now + way), ("step", place)
        )

    def _options(self, place: Place, spec: Spec) -> list[tuple[str, str, str]]:
        if place[-1] == "material":
            return [(name, sentence(name), "") for name in BUILDS]
        if spec.choices or key_at(place) in homemade.TABLES:
            own = referents(self.work.system, self.work.tree, place) if key_at(place) in homemade.TABLES else []
            return [(name, sentence(name), kind) for name, kind in (*own, *((choice, "") for choice in spec.choices))]
        return [(name, name, kind) for name, kind in referents(self.work.system, self.work.tree, place)]

    def _pick(self, place: Place, spec: Spec, now: Any = None) -> None:
        """A seat may go to someone new, who would otherwise have to be added first and seated afterwards."""
        work, options = self.work, self._options(place, spec)
        like = place_of(work.tree, get(work.tree, (*place[:2], "driver")))
        if key_at(place) == "passengers" and like and like[0] in placeless_lists(work.system):
            options.insert(0, (_NEWCOMER, "Someone new", "like the driver"))

        def choose(name: str) -> None:
            tree = work.tree
            if name == _NEWCOMER:
                tree, made = copied(tree, like, "passenger")
                name = get(tree, (*made, "id"))
            work.draft.change(put(tree, place, name))

        self.app.open(Picker(self.app, spoken(key_at(place)), options, choose, now))

    def _edit(self, place: Place, spec: Spec, value: Any) -> None:
        work, title = self.work, spoken(key_at(place))
        if spec.kind in ("model", "list", "table"):
            work.select(place)
        elif spec.kind == "spot":
            self.draw_points(place)
        elif spec.kind in ("choice", "reference") or place[-1] == "material":
            self._pick(place, spec, value)
        else:
            about = "Letters, digits and hyphens." if spec.kind == "id" else ""
            if spec.kind == "number" and None not in (spec.least, spec.most):
                about = f"From {spec.least:g} to {spec.most:g}."
            dialog, most = (Page, 4000) if spec.kind == "text" else (Ask, 120)
            self.app.open(dialog(self.app, title, about, plain(value), partial(self._typed, place, spec), most=most))

    def _typed(self, place: Place, spec: Spec, text: str) -> None:
        work = self.work
        if not text and not spec.required:
            work.set(place, None)
        elif spec.kind == "id":
            name, old = an_id(text), fold(str(get(work.tree, place)))
            if fold(name) != old and fold(name) in [
                fold(other) for kind, other in ids_of(work.tree) if f"{kind}s" == place[-3]
            ]:
                raise ValueError("Something else has that id")
            work.draft.change(renamed(work.system, work.tree, place, name))
        elif spec.kind == "numbers":
            if len(parts := text.replace("×", ",").replace("x", ",").split(",")) != spec.least:
                raise ValueError(f"Type {spec.least} numbers, with commas between them")
            work.set(place, [_number(part) for part in parts])
        elif spec.kind in ("number", "bearing"):
            if _within(spec, value := _number(text)) != value or (spec.whole and value != int(value)):
                kind = "whole number" if spec.whole else "number"
                raise ValueError(f"It must be a {kind} from {spec.least or 0:g} to {spec.most or 10**9:g}")
            work.set(place, value)
        else:
            work.set(place, text)

    def _define(self, place: Place, entry: Spec, name: str) -> None:
        """A weapon or an ability of the scenario's own."""
        new = (*place, key_of(an_id(name)))
        if get(self.work.tree, new) is not None:
            raise ValueError("There is one of that name already")
        self.work.set(new, blank(entry) or {"offered": True})
        self.work.select(new)

    def _add(self, place: Place, spec: Spec, inner: Spec) -> None:
        work, title = self.work, spoken(place[-1])
        end = (*place, len(entries(work.tree, place)))
        if spec.kind == "table" and place[0] in homemade.TABLES:
            about = "What it is called, such as “dart gun” or “steady hands”."
            self.app.open(Ask(self.app, title, about, "", partial(self._define, place, inner), most=40))
        elif spec.kind == "table":
            self.app.open(
                Picker(
                    self.app,
                    title,
                    self._options(place, spec),
                    lambda key: work.set((*place, key_of(key)), blank(inner)),
                )
            )
        elif inner.kind == "spot":
            self.draw_points(place)
        elif inner.kind in ("choice", "reference"):
            self._pick(end, inner)
        else:
            work.add(added(work.system, work.tree, place, title.removesuffix("s"), {}))


def _number(text: str) -> float:
    try:
        if isfinite(value := float(text)):
            return number(value)
    except ValueError:
        pass
    raise ValueError(unit_advice(text).removesuffix(".") or f"“{text.strip()}” is not a number")


def _within(spec: Spec, value: float) -> float:
    return number(
        min(value if spec.most is None else spec.most, max(value, value if spec.least is None else spec.least))
    )


_AIMS = {
    "take": "Goal: take this", "use": "Goal: use this", "reach": "Goal: reach here", "escape": "Goal: leave by here",
    "defeat": "Goal: defeat", "protect": "Goal: keep alive", "escort": "Goal: get out",
    "hold": "Goal: hold this", "deliver": "Goal: bring home",
}  # fmt: skip
_OUTLINES = {"rect": "Make it square", "circle": "Make it round", "polygon": "Free corners"}


def commands(work: Workspace) -> Iterator[tuple[str, str, Action]]:
    """What can be done to the selected entry as a whole, each with its label and icon."""
    system, tree, place = work.system, work.tree, work.selected
    if work.group:
        yield "Copy (Ctrl+D)", "copy", work.duplicate
        yield "Delete", "trash-2", work.delete
    if not place or not isinstance(place[-1], int):
        return

    def aim(kind: str) -> None:
        work.add(with_objective(system, tree, place, kind))

    def convert(kind: str) -> None:
        work.add(converted(tree, place, kind))

    for kind in aims_for(system, tree, place):
        yield _AIMS[kind], "flag", partial(aim, kind)
    shape = shape_at(tree, place)
    if shape and place[:-2] == (MAP,) and place[1] in LINES:
        for kind in LINES:
            if kind != place[1] and (kind != "doors" or len(shape.points) == 2):
                yield f"Make it a {kind[:-1]}", "arrow-left-right", partial(convert, kind)
    if shape and shape.closed:
        for key, label in _OUTLINES.items():
            if get(tree, (*place, key)) is None:
                yield label, "square-dashed", partial(work.draft.change, reshaped(tree, shape, key))
        if place[:2] == (MAP, "zones"):
            yield "Wall it in", "brick-wall", lambda: work.draft.change(walled(tree, work.finder, shape))
    if shape and (freed := work.settled(tree, (place,))) is not tree:
        yield "Find him room", "footprints", partial(work.draft.change, freed)
    if shape:
        yield "Copy (Ctrl+D)", "copy", work.duplicate
    yield "Delete", "trash-2", work.delete
