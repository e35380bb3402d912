"""The form of whatever is selected, made from its model."""

from collections.abc import Callable, Iterator
from functools import partial
from math import isfinite
from typing import Any

from pygame import FRect

from skirmish.draw.palette import CARD, CREAM, DIM, FAINT, RAISED
from skirmish.draw.walls import BUILDS
from skirmish.editing.adding import added, aims_for, converted, with_objective
from skirmish.editing.data import MAP, entries, get, number
from skirmish.editing.fields import Spec, blank, fields_of, spec_at, top_fields
from skirmish.editing.references import ids_of, referents, renamed
from skirmish.editing.shapes import AREAS, LINES, shape_at
from skirmish.engine.values import sentence
from skirmish.files.document import key_of
from skirmish.systems.schema import Place, an_id, fold
from skirmish.ui.editor.bench import Workbench
from skirmish.ui.editor.pickers import Ask, Page, Picker
from skirmish.ui.kit import Action, Ui

ROW, LABEL = 33, 112
_HIDDEN = ("format", "system", "image", "rect", "circle")
_FIRST = ("name", "id", "blurb", "briefing", "objectives", "rules", MAP, "turn_limit")
_AIMS = {
    "take": "Goal: take this", "use": "Goal: use this", "reach": "Goal: reach here", "escape": "Goal: leave by here",
    "defeat": "Goal: defeat", "protect": "Goal: keep alive", "escort": "Goal: get out",
}  # fmt: skip
_MOST_LISTED = 200


def spoken(key: object) -> str:
    return sentence(str(key).replace("_", " "))


def title_at(bench: Workbench, place: Place) -> str:
    if not place:
        return "The scenario"
    entry, kind = get(bench.tree, place), spoken(next(key for key in reversed(place) if isinstance(key, str)))
    if not isinstance(place[-1], int):
        return kind
    name = get(entry, ("name",)) or get(entry, ("text",)) or get(entry, ("id",))
    return f"{kind.removesuffix('s')}: {name}" if name else f"{kind.removesuffix('s')} {place[-1] + 1}"


class Inspector:
    """`draw_points` hands the board over to clicking the points of a place."""

    def __init__(self, bench: Workbench, draw_points: Callable[[Place], object]) -> None:
        self.bench, self.draw_points, self.app = bench, draw_points, bench.app

    def draw(self, ui: Ui, x: float, y: float, width: float) -> float:
        for place, spec in self._rows():
            row = FRect(x, y, width, ROW - 4)
            if not isinstance(place[-1], int):
                own = get(self.bench.tree, place) is not None
                ui.text(spoken(place[-1]), x, row.centery, 13, CREAM if own else DIM, room=LABEL - 6)
                row = FRect(x + LABEL, y, width - LABEL, ROW - 4)
            self._value(ui, row, place, spec)
            y += ROW
        for label, icon, action in self._commands():
            ui.button(FRect(x, y + 6, width, 32), label, action, icon=icon, size=13)
            y += 37
        return y + 10

    def _rows(self) -> Iterator[tuple[Place, Spec]]:
        place, tree = self.bench.selected, self.bench.tree
        spec, value = spec_at(self.bench.system, place) if place else None, get(tree, place)
        if spec and spec.inner:
            keys = (
                range(min(_MOST_LISTED, len(value)))
                if isinstance(value, list)
                else value
                if isinstance(value, dict)
                else ()
            )
            yield from (((*place, key), spec.inner) for key in keys)
            return
        fields = fields_of(spec.model) if spec and spec.model else {} if place else top_fields(self.bench.system)
        for key in sorted(fields, key=lambda key: ((*_FIRST, key).index(key), not fields[key].required)):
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

    def _value(self, ui: Ui, row: FRect, place: Place, spec: Spec) -> None:
        bench, name = self.bench, spoken(place[-1]) if isinstance(place[-1], str) else f"Item {place[-1] + 1}"
        own = get(bench.tree, place)
        value = spec.default if own is None else own
        if own is not None and not spec.required and not (spec.inner and spec.inner.model) and place != (MAP,):
            clear = FRect(row.right - 26, row.y, 26, row.height)
            over = ui.hot(
                clear,
                f"Clear {name}",
                partial(self._clear, place),
                "Remove it" if isinstance(place[-1], int) else "Back to the usual",
            )
            ui.icon("x", *clear.center, 14, CREAM if over else FAINT)
        row.width -= 28
        if spec.kind == "truth":
            ui.choice(row, name, ((False, "No"), (True, "Yes")), value, partial(bench.set, place))
            return
        if spec.kind in ("number", "bearing"):
            for way, edge in ((-1, row.x), (1, row.right - 30)):
                step = partial(self._step, place, spec, value, way)
                ui.button(
                    FRect(edge, row.y, 30, row.height),
                    f"{'More' if way > 0 else 'Less'} {name}",
                    step,
                    icon="plus" if way > 0 else "minus",
                )
            row = row.inflate(-66, 0)
        ui.plate(row, RAISED if ui.hot(row, name, partial(self._edit, place, spec, value)) else CARD, 7)
        words, deeper = self._summary(place, spec, value), spec.kind in ("model", "list", "table")
        ui.text(
            words,
            row.x + 10,
            row.centery,
            13,
            CREAM if own is not None else DIM,
            "medium",
            room=row.width - 16 - 16 * deeper,
        )
        ui.cut.discard(words)  # The whole is a click away.
        if deeper:
            ui.icon("chevron-right", row.right - 13, row.centery, 14, DIM)

    def _summary(self, place: Place, spec: Spec, value: Any) -> str:
        if spec.kind == "model":
            return title_at(self.bench, place).partition(": ")[2] or "Open" if isinstance(place[-1], int) else "Open"
        if isinstance(value, list | tuple | dict):
            if spec.inner and spec.inner.kind in ("model", "spot"):
                return str(len(value) or "None")
            return (
                ", ".join(f"{k} {v}" for k, v in value.items()) or "None"
                if isinstance(value, dict)
                else ", ".join(map(_plain, value)) or "None"
            )
        return " ".join(_plain(value).split())[:60] or "–"

    def _clear(self, place: Place) -> None:
        self.bench.set(place, None)

    def _step(self, place: Place, spec: Spec, value: Any, way: int) -> None:
        now = value if type(value) in (int, float) else (spec.least or 0) - way
        self.bench.set(
            place, (now + 15 * way) % 360 if spec.kind == "bearing" else _within(spec, now + way), ("step", place)
        )

    def _options(self, place: Place, spec: Spec) -> list[tuple[str, str, str]]:
        if place[-1] == "material":
            return [(name, sentence(name), "") for name in BUILDS]
        if spec.choices:
            return [(choice, sentence(choice), "") for choice in spec.choices]
        return [(name, name, kind) for name, kind in referents(self.bench.system, self.bench.tree, place)]

    def _edit(self, place: Place, spec: Spec, value: Any) -> None:
        bench, title = self.bench, spoken(next(key for key in reversed(place) if isinstance(key, str)))
        if spec.kind in ("model", "list", "table"):
            bench.select(place)
        elif spec.kind == "spot":
            self.draw_points(place)
        elif spec.kind in ("choice", "reference") or place[-1] == "material":
            self.app.open(Picker(self.app, title, self._options(place, spec), partial(bench.set, place), value))
        else:
            dialog, limits = (
                Page if spec.kind == "text" else Ask,
                spec.kind == "number" and None not in (spec.least, spec.most),
            )
            about = (
                f"From {spec.least:g} to {spec.most:g}."
                if limits
                else "Letters, digits and hyphens." * (spec.kind == "id")
            )
            now = ", ".join(map(_plain, value)) if isinstance(value, list) else _plain(value)
            self.app.open(
                dialog(
                    self.app, title, about, now, partial(self._typed, place, spec), 4000 if spec.kind == "text" else 120
                )
            )

    def _typed(self, place: Place, spec: Spec, text: str) -> None:
        bench = self.bench
        if not text and not spec.required:
            bench.set(place, None)
        elif spec.kind == "id":
            name, old = an_id(text), fold(str(get(bench.tree, place)))
            if fold(name) != old and fold(name) in [
                fold(other) for kind, other in ids_of(bench.tree) if f"{kind}s" == place[-3]
            ]:
                raise ValueError("Something else has that id")
            bench.draft.change(renamed(bench.system, bench.tree, place, name))
        elif spec.kind == "numbers":
            if len(parts := text.replace("×", ",").replace("x", ",").split(",")) != spec.least:
                raise ValueError(f"Type {spec.least} numbers, with commas between them")
            bench.set(place, [_number(part) for part in parts])
        elif spec.kind in ("number", "bearing"):
            if _within(spec, value := _number(text)) != value or (spec.whole and value != int(value)):
                raise ValueError(
                    f"It must be a {'whole ' * spec.whole}number from {spec.least or 0:g} to {spec.most or 10**9:g}"
                )
            bench.set(place, value)
        else:
            bench.set(place, text)

    def _commands(self) -> Iterator[tuple[str, str, Action]]:
        bench, place = self.bench, self.bench.selected
        spec = spec_at(bench.system, place) if place else None
        if spec and spec.inner:
            yield "Add", "plus", partial(self._add, place, spec, spec.inner)
        if not place or not isinstance(place[-1], int):
            return
        for kind in aims_for(bench.system, place):
            yield _AIMS.get(kind, kind), "flag", partial(self._aim, kind)
        shape = shape_at(bench.tree, place)
        for kind in LINES if place[:-2] == (MAP,) and place[1] in LINES and shape else ():
            if kind != place[1] and shape and (kind != "doors" or len(shape.points) == 2):
                yield f"Make it a {kind[:-1]}", "arrow-left-right", partial(self._convert, kind)
        if shape and shape.closed:
            for key, label in (
                ("rect", "Make it square"),
                ("circle", "Make it round"),
                ("polygon", "Give it free corners"),
            ):
                yield from [(label, "square-dashed", partial(self._reshape, key))] * (
                    get(bench.tree, (*place, key)) is None
                )
        yield "Delete", "trash-2", bench.delete

    def _aim(self, kind: str) -> None:
        tree = with_objective(self.bench.system, self.bench.tree, self.bench.selected, kind)
        self.bench.add((tree, ("objectives", len(entries(tree, ("objectives",))) - 1)))

    def _convert(self, kind: str) -> None:
        self.bench.add(converted(self.bench.tree, self.bench.selected, kind))

    def _reshape(self, key: str) -> None:
        bench, place = self.bench, self.bench.selected
        if shape := shape_at(bench.tree, place):
            left, top, right, bottom = shape.geometry.bounds
            wide, deep = right - left, bottom - top
            forms = {
                "rect": [number(n) for n in (left, top, wide, deep)],
                "circle": [number(n) for n in (*shape.middle, min(wide, deep) / 2)],
                "polygon": [[number(x), number(y)] for x, y in shape.points[:: 3 if len(shape.points) > 4 else 1]],
            }
            bench.set(place, {k: v for k, v in get(bench.tree, place).items() if k not in forms} | {key: forms[key]})

    def _add(self, place: Place, spec: Spec, inner: Spec) -> None:
        bench, title = self.bench, spoken(place[-1])
        end = (*place, len(entries(bench.tree, place)))
        if spec.kind == "table":
            self.app.open(
                Picker(
                    self.app,
                    title,
                    self._options(place, spec),
                    lambda key: bench.set((*place, key_of(key)), blank(inner)),
                )
            )
        elif inner.kind == "spot":
            self.draw_points(place)
        elif inner.kind in ("choice", "reference"):
            self.app.open(Picker(self.app, title, self._options(end, inner), partial(bench.set, end)))
        else:
            bench.add(added(bench.system, bench.tree, place, title.removesuffix("s"), {}))


def _plain(value: Any) -> str:
    return (
        ""
        if value is None
        else f"{value:g}"
        if isinstance(value, float)
        else ", ".join(map(_plain, value))
        if isinstance(value, list)
        else str(value)
    )


def _number(text: str) -> float:
    try:
        if isfinite(value := float(text)):
            return number(value)
    except ValueError:
        pass
    raise ValueError(f"“{text.strip()}” is not a number")


def _within(spec: Spec, value: float) -> float:
    return number(
        min(value if spec.most is None else spec.most, max(value, value if spec.least is None else spec.least))
    )
