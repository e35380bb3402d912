"""The form of whatever is selected, made from its model."""

from collections.abc import Callable, Iterator
from functools import partial
from math import isfinite
from typing import Any

from pygame import FRect

from skirmish.draw.palette import CARD, CREAM, DIM, FAINT, RAISED
from skirmish.draw.walls import BUILDS
from skirmish.editing.adding import added, copied, placeless_lists
from skirmish.editing.fields import Spec, blank, fields_of, spec_at, top_fields
from skirmish.editing.references import ids_of, place_of, referents, renamed
from skirmish.editing.shapes import AREAS, LINES
from skirmish.editing.tree import MAP, entries, get, number, put
from skirmish.engine.values import sentence
from skirmish.files.diagnostics import unit_advice
from skirmish.files.document import key_of
from skirmish.rules.schema import Place, an_id, fold
from skirmish.ui.editor.bench import Workbench
from skirmish.ui.editor.pickers import Ask, Page, Picker
from skirmish.ui.editor.wording import key_at, meaning, name_at, plain, printable, spoken
from skirmish.ui.kit import Ui

ROW, LABEL = 33, 118
_HIDDEN = ("format", "system", "image", "rect", "circle")
_FIRST = (
    "name", "id", "side", "rank", "role", "npc", "kind", "blurb", "briefing", "objectives", "rules", MAP, "turn_limit",
)  # fmt: skip
_LAST = ("icon", "order", "players")
_ARROWS = {
    **dict.fromkeys(("model", "list", "table"), "chevron-right"),
    **dict.fromkeys(("choice", "reference"), "chevron-down"),
}
_MOST_LISTED = 200
_NEWCOMER = "+"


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
                ui.hot(FRect(x, y, LABEL, ROW - 4), f"About {place[-1]}", tip=meaning(place))
                row = FRect(x + LABEL, y, width - LABEL, ROW - 4)
            self._value(ui, row, place, spec)
            y += ROW
        place = self.bench.selected
        if place and (listed := spec_at(self.bench.system, place)) and listed.inner:
            add = partial(self._add, place, listed, listed.inner)
            ui.button(FRect(x, y + 6, width, 32), "Add", add, icon="plus", size=13)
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

    def _value(self, ui: Ui, row: FRect, place: Place, spec: Spec) -> None:
        bench, name = self.bench, spoken(place[-1]) if isinstance(place[-1], str) else f"Item {place[-1] + 1}"
        own = get(bench.tree, place)
        value = self._usual(place, spec) if own is None else own
        if own is not None and not spec.required and not (spec.inner and spec.inner.model) and place != (MAP,):
            clear = FRect(row.right - 26, row.y, 26, row.height)
            over = ui.hot(
                clear,
                f"Clear {name}",
                partial(bench.set, place, None),
                "Remove it" if isinstance(place[-1], int) else "Back to the usual",
            )
            ui.icon("x", *clear.center, 14, CREAM if over else FAINT)
        row.width -= 28
        if spec.kind == "truth":
            ui.choice(row, name, ((False, "No"), (True, "Yes")), value, partial(bench.set, place))
            return
        few = [(choice, sentence(choice)) for choice in spec.choices] if spec.kind == "choice" else []
        if few and all((ui.measure(label, 13, "bold") + 8) * len(few) <= row.width for _, label in few):
            now = next((choice for choice in spec.choices if fold(choice) == fold(plain(value))), None)
            ui.choice(row, name, few, now, partial(bench.set, place))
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
        arrow = _ARROWS.get("choice" if place[-1] == "material" else spec.kind)
        words, room = printable(self._summary(place, spec, value)), row.width - 16 - 16 * bool(arrow)
        if ui.measure(words, 12, "medium") > room:  # The whole is a click away.
            words = f"{ui.lines(words[:80], room - 12, 13, 'medium')[0]}…"
        ui.text(words, row.x + 10, row.centery, 13, CREAM if own is not None else DIM, "medium", room=room)
        if arrow:
            ui.icon(arrow, row.right - 13, row.centery, 14, DIM)

    def _usual(self, place: Place, spec: Spec) -> Any:
        """A number that a figure's entry leaves to the rules is read from the figure that they made of it."""
        scenario = self.bench.watch.built.scenario
        if spec.kind == "number" and spec.default is None and scenario:
            piece = scenario.start.pieces.get(str(get(self.bench.tree, (*place[:-1], "id"))))
            return made if type(made := getattr(piece, str(place[-1]), None)) is int else None
        return spec.default

    def _summary(self, place: Place, spec: Spec, value: Any) -> str:
        if spec.kind == "model":
            return (name_at(self.bench.tree, place) if isinstance(place[-1], int) else "") or "Open"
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
        self.bench.set(
            place, (now + 15 * way) % 360 if spec.kind == "bearing" else _within(spec, now + way), ("step", place)
        )

    def _options(self, place: Place, spec: Spec) -> list[tuple[str, str, str]]:
        if place[-1] == "material":
            return [(name, sentence(name), "") for name in BUILDS]
        if spec.choices:
            return [(choice, sentence(choice), "") for choice in spec.choices]
        return [(name, name, kind) for name, kind in referents(self.bench.system, self.bench.tree, place)]

    def _pick(self, place: Place, spec: Spec, now: Any = None) -> None:
        """A seat may go to someone new, who would otherwise have to be added first and seated afterwards."""
        bench, options = self.bench, self._options(place, spec)
        like = place_of(bench.tree, get(bench.tree, (*place[:2], "driver")))
        if key_at(place) == "passengers" and like and like[0] in placeless_lists(bench.system):
            options.insert(0, (_NEWCOMER, "Someone new", "like the driver"))

        def choose(name: str) -> None:
            tree = bench.tree
            if name == _NEWCOMER:
                tree, made = copied(tree, like, "passenger")
                name = get(tree, (*made, "id"))
            bench.draft.change(put(tree, place, name))

        self.app.open(Picker(self.app, spoken(key_at(place)), options, choose, now))

    def _edit(self, place: Place, spec: Spec, value: Any) -> None:
        bench, title = self.bench, spoken(key_at(place))
        if spec.kind in ("model", "list", "table"):
            bench.select(place)
        elif spec.kind == "spot":
            self.draw_points(place)
        elif spec.kind in ("choice", "reference") or place[-1] == "material":
            self._pick(place, spec, value)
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
            now = plain(value)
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
            self._pick(end, inner)
        else:
            bench.add(added(bench.system, bench.tree, place, title.removesuffix("s"), {}))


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
