"""Forms: builders, shops and short lists of choices, with what follows from them shown as they are filled in."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

import pygame
from pygame import FRect

from skirmish.draw.palette import CARD, CREAM, DIM, FAINT, GOLD, INK, PANEL, RAISED, TEAL, VERMILION, mix
from skirmish.engine.forms import LOOK, Dressing, Entry, Field, PickForm
from skirmish.engine.questions import PASS, Choose, Option, Order
from skirmish.engine.scene import Row
from skirmish.engine.values import counted
from skirmish.play.experts import Consultation
from skirmish.play.terms import Glossary
from skirmish.play.wording import option_for
from skirmish.ui.app import App, Dialog
from skirmish.ui.dialogs.looks import LookDialog, look_card
from skirmish.ui.widgets.account import MOST_AT_FIRST, abridged, account_depth, draw_account
from skirmish.ui.widgets.canvas import Action
from skirmish.ui.widgets.controls import Ui
from skirmish.ui.widgets.layout import REST, aligned, column, equal, padded, row, square_at
from skirmish.ui.widgets.text_box import TextBox

NARROW = 560
"""The width of a short form's fields."""
WIDE = 860
"""The width of a long form's."""
BESIDE = 330
"""The width of the column of what follows from them."""
HURRY = 5
"""How many steps a click takes while Shift is held."""
TABS = 52
FOLD = 40
GAP = 5
GUTTER = 14
STEPPER = 142
PRICE = 104
LOOK_CARD = 96
PICKED = mix(CARD, TEAL, 0.2)


class Strip(NamedTuple):
    """A band across a page, and how to draw it there."""

    height: float
    draw: Callable[[Ui, FRect], object]


def spoken(name: str, glossary: Glossary) -> str:
    """A choice's name for the screen. A word with no vowel, such as smg, is taken for initials."""
    if glossary.is_initials(name):
        return name.upper()
    if name != name.lower():
        return name
    return re.sub(
        r"(?<![\w'’])[^\W\d]+", lambda w: w[0].capitalize() if set(w[0]) & set("aeiouy") else w[0].upper(), name
    )


def _is_number(field: Field) -> bool:
    return not field.text and not field.choices


class FormDialog(Dialog):
    """`cancel` goes back to the question. Without it the form is the only option, and may be passed instead.

    `consult` asks the expert, who then fills it in.
    """

    player = ""
    """Who is to fill it in, where players have names."""
    guided = True

    def __init__(
        self,
        app: App,
        question: Choose[Any],
        option: Option,
        give: Callable[[Order], None],
        cancel: Action | None,
        *,
        consult: Callable[[], Consultation] | None = None,
    ) -> None:
        super().__init__(app)
        assert isinstance(option.pick, PickForm)
        self.question, self.option, self.form, self.give, self.cancel = question, option, option.pick, give, cancel
        self.draft = dict(self.form.draft)
        self.pages: dict[str, list[Field]] = {}
        for field in self.form.fields:
            self.pages.setdefault(field.page, []).append(field)
        self.page = next(iter(self.pages), "")
        self.boxes = self._text_boxes()
        self.hint = ""
        self._consult = consult
        self._consultation: Consultation | None = None
        self._laid: tuple[float, dict[str, list[Strip]]] = (0.0, {})
        # The review only ever grows, so that buttons do not move about under the pointer.
        self._review_depth, self._beside = 0.0, bool(self.form.dressing)
        self._reviewed()
        self._opening, self.all_numbers = self.review.rows, False
        app.ui.forget_scrolling("form ")

    def _text_boxes(self) -> dict[str, TextBox]:
        return {
            field.key: TextBox(str(self.draft[field.key]), field.most, partial(self._typed, field))
            for field in self.form.fields
            if field.text
        }

    def _number(self, field: Field) -> int:
        value = self.draft[field.key]
        return value if isinstance(value, int) else 0

    def _picked(self, field: Field) -> tuple[str, ...]:
        value = self.draft[field.key]
        return value if isinstance(value, tuple) else ()

    def _reviewed(self) -> None:
        self.review = self.form.review(self.draft)
        self.problems = self.review.problems or tuple(self._lacking())
        self._beside = self._beside or bool(self.review.rows)

    def _lacking(self) -> Iterator[str]:
        for field in self.form.fields:
            if field.text and len(str(self.draft[field.key])) < field.least:
                yield f"{field.label}: type at least {counted(field.least, 'letter')}"
            elif field.choices and len(self._picked(field)) < field.least:
                wanted = f"at least {field.least}" if field.most > field.least else field.least
                yield f"{field.label}: choose {wanted}"

    def _set(self, field: Field, value: Entry) -> None:
        self.hint = ""
        if value != self.draft[field.key]:
            self.draft[field.key] = value
            self._reviewed()

    def _typed(self, field: Field, text: str) -> None:
        self._set(field, " ".join(text.split()))

    def _step(self, field: Field, way: int) -> None:
        steps = way * (HURRY if pygame.key.get_mods() & pygame.KMOD_SHIFT else 1)
        self._set(field, min(field.most, max(field.least, self._number(field) + steps * field.step)))

    def _pick(self, field: Field, name: str) -> None:
        picked = self._picked(field)
        if name in picked:
            self._set(field, picked if field.least == field.most == 1 else tuple(p for p in picked if p != name))
        elif field.most == 1:
            self._set(field, (name,))
        elif len(picked) < field.most:
            self._set(field, (*picked, name))
        else:
            self.hint = f"{field.label}: {field.most} at most. Drop one to take {spoken(name, self.app.ui.glossary)}"

    def _dress(self, dressing: Dressing) -> None:
        self.app.open(
            LookDialog(
                self.app,
                str(self.draft.get("name") or dressing.name),
                str(self.draft.get(LOOK, dressing.text)),
                lambda text: dressing.shown(self.draft | {LOOK: text}),
                partial(self.draft.__setitem__, LOOK),
                "ours",
            )
        )

    def ask_advice(self) -> None:
        if self._consult:
            self._consultation, self.hint = self._consult(), "The expert is thinking…"

    def _hear_advice(self, consultation: Consultation) -> None:
        advice = consultation.advice
        if not consultation.thought.done:
            return
        self._consultation = None
        if advice is None:
            self.hint = consultation.thought.fault
        elif (option := option_for(self.question, advice.order)) and option.label == self.option.label:
            self.draft |= dict(self.form.filled(tuple(word for word in advice.order.words if word not in option.words)))
            self.boxes = self._text_boxes()
            self._reviewed()
            self.hint = "This is the expert’s choice"
        else:
            self.hint = f"The expert would choose “{option.label if option else self.question.pass_label}”"
        if advice and consultation.early:
            self.hint += ", but he is still planning"

    def _done(self) -> None:
        order = Order(self.option.verb, (*self.option.words, *self.form.words(self.draft)))
        if refusal := self.question.refusal(order):
            self.problems = (refusal,)
        else:
            self._leave(partial(self.give, order))

    def _leave(self, then: Action) -> None:
        self.close()
        then()

    def key(self, key: int, mods: int) -> None:
        if key == pygame.K_ESCAPE and self.cancel:
            self._leave(self.cancel)
        elif key in (pygame.K_ESCAPE, pygame.K_F1):
            self.app.screen.key(key, mods)
        elif key == pygame.K_RETURN and self.app.ui.focus:
            self.app.ui.focus = None
        elif key == pygame.K_RETURN and not self.problems:
            self._done()
        elif key == pygame.K_TAB and self.pages:
            pages = list(self.pages)
            self.page = pages[(pages.index(self.page) + (-1 if mods & pygame.KMOD_SHIFT else 1)) % len(pages)]

    @property
    def _width(self) -> float:
        short = len(self.pages) < 2 and len(self.form.fields) < 3 and sum(len(f.choices) for f in self.form.fields) < 15
        return NARROW if short else WIDE

    def _strips(self, ui: Ui, fields: Sequence[Field], width: float) -> Iterator[Strip]:
        # Numbers with nothing to say of themselves stand side by side, so that they leave room for the rest.
        for bare, run in groupby(fields, lambda field: _is_number(field) and not field.note and not field.price):
            group, across = list(run), int(width // 270)
            if bare:
                for first in range(0, len(group), across):
                    parts = [partial(self._number_row, field) for field in group[first : first + across]]
                    yield Strip(50 + GAP, partial(_side_by_side, parts, across))
                continue
            for field in group:
                if field.choices:
                    yield from self._choice_strips(ui, field, width)
                elif field.text:
                    yield Strip(78, partial(self._text_row, field))
                else:
                    depth = ui.depth(field.note, _note_room(field, width), 13)
                    yield Strip(max(50, 34 + depth) + GAP, partial(self._number_row, field))

    def _choice_strips(self, ui: Ui, field: Field, width: float) -> Iterator[Strip]:
        yield Strip(
            38 + ui.depth(field.note, width, 13) + (6 if field.note else 0), partial(self._choice_heading, field)
        )
        names = min(
            width * 0.42, 62 + max(ui.measure(spoken(name, ui.glossary), 14, "bold") for name, _ in field.choices)
        )
        if any(effect for _, effect in field.choices):
            names = max(names, width * 0.22)  # So that the effects of several lists line up.
            for name, effect in field.choices:
                depth = max(
                    ui.depth(effect, width - names - 12, 13),
                    ui.depth(spoken(name, ui.glossary), names - 52, 14, "bold"),
                )
                yield Strip(depth + 10 + GAP, partial(self._choice_row, field, name, effect, names))
            return
        across = max(1, min(4, int(width // (names + GAP))))
        for first in range(0, len(field.choices), across):
            line = field.choices[first : first + across]
            parts = [partial(self._choice_row, field, name, "", width / across) for name, _ in line]
            depth = max(ui.depth(spoken(name, ui.glossary), width / across - 52, 14, "bold") for name, _ in line)
            yield Strip(depth + 16 + GAP, partial(_side_by_side, parts, across))

    def _text_row(self, field: Field, ui: Ui, area: FRect) -> None:
        head, entry = column(area, 24, 42, gap=2)
        label, note = row(head, REST, REST)
        ui.heading(field.label, label.x, label.centery, label.width)
        ui.label(note, field.note, 13, DIM, anchor="right")
        ui.entry(entry, field.label, self.boxes[field.key])

    def _number_row(self, field: Field, ui: Ui, area: FRect) -> None:
        value = self._number(field)
        shut, held = not field.most and not value, not field.least and value > 0
        ui.plate(area, mix(CARD, PANEL, 0.6) if shut else PICKED if held else CARD, 9, TEAL if held else None)
        room = _note_room(field, area.width)
        middle = area.y + 16 if field.note else area.centery
        ui.text(field.label, area.x + 16, middle, 15, DIM if shut else CREAM, face="bold", room=room)
        ui.paragraph(field.note, area.x + 16, area.y + 27, room, 13, colour=DIM)
        left = area.right - STEPPER
        ui.text(
            field.price, left - 14, area.centery, 14, FAINT if shut else GOLD, face="bold", anchor="right", room=PRICE
        )
        if shut:
            label = "Not for sale" if field.price else "Not to be had"
            ui.text(label, left + STEPPER / 2 - 4, area.centery, 13, DIM, anchor="centre")
            return
        less, number, more = row(aligned(padded(area, right=8), STEPPER - 8, 34, "end"), 34, REST, 34, gap=2)
        for way, word, icon, button, barred in (
            (-1, "Less", "minus", less, f"The least is {field.least:,}" if value <= field.least else ""),
            (1, "More", "plus", more, f"The most is {field.most:,}" if value >= field.most else ""),
        ):
            step = None if barred else partial(self._step, field, way)
            over = ui.hot(button, f"{word} {field.label}", step, barred)
            ui.plate(button, mix(CARD, INK, 0.3) if barred else TEAL if over else RAISED, 8)
            ui.icon(icon, *button.center, 17, FAINT if barred else INK if over else CREAM)
        ui.label(number, f"{value:,}", 23, CREAM if value else DIM, "title", anchor="centre")

    def _choice_heading(self, field: Field, ui: Ui, area: FRect) -> None:
        count = len(self._picked(field))
        if field.most == 1:
            wanted = "Choose one" if field.least else "One, or none"
        else:
            span = f"{field.least} to " if 0 < field.least < field.most else "" if field.least else "up to "
            wanted = f"Choose {span}{field.most} · {count} chosen"
        wide = ui.text(wanted, area.right, area.y + 22, 13, GOLD if count < field.least else DIM, anchor="right")
        ui.heading(field.label, area.x, area.y + 22, area.width - wide - 12)
        ui.paragraph(field.note, area.x, area.y + 36, area.width, 13, colour=DIM)

    def _choice_row(self, field: Field, name: str, effect: str, names: float, ui: Ui, area: FRect) -> None:
        on, label = name in self._picked(field), spoken(name, ui.glossary)
        over = ui.hot(area, label, partial(self._pick, field, name))
        ui.plate(area, PICKED if on else RAISED if over else CARD, 8, TEAL if on else None)
        mark = aligned(padded(area, left=12), 18, 18, "start")
        ui.plate(mark, TEAL if on else INK, 9 if field.most == 1 else 5, None if on else FAINT)
        if on and field.most == 1:
            ui.plate(mark.inflate(-10, -10), INK, 4)
        elif on:
            ui.icon("check", *mark.center, 14, INK)
        top = area.centery - ui.depth(label, names - 52, 14, "bold") / 2
        ui.paragraph(label, area.x + 42, top, names - 52, 14, colour=CREAM, face="bold")
        room = area.width - names - 12
        ui.paragraph(
            effect, area.x + names, area.centery - ui.depth(effect, room, 13) / 2, room, 13, colour=CREAM if on else DIM
        )

    def _count(self, page: str) -> int:
        """How many things are taken on a page, so that none is forgotten behind its tab."""
        count = 0
        for field in self.pages[page]:
            if field.choices and field.most > 1:
                count += len(self._picked(field))
            elif not field.least and self._number(field) > 0:
                count += 1
        return count

    def _tabs(self, ui: Ui, area: FRect) -> None:
        labels = {page: spoken(page, ui.glossary) or "General" for page in self.pages}
        needs = {page: ui.measure(label, 14, "bold") + 52 for page, label in labels.items()}
        stretch = min(1.6, (area.width + GAP) / sum(needs.values()))
        tabs = row(area, *(need * stretch - GAP for need in needs.values()), gap=GAP)
        for tab, (page, label) in zip(tabs, labels.items(), strict=True):
            on, count = page == self.page, self._count(page)
            over = ui.hot(tab, f"Page: {label}", partial(setattr, self, "page", page))
            ui.plate(tab, TEAL if on else RAISED if over else CARD, 9)
            lead = 24 if count else 0
            ink = INK if on else CREAM
            wide = ui.text(
                label,
                tab.centerx - lead / 2,
                tab.centery,
                14,
                ink,
                face="bold",
                anchor="centre",
                room=tab.width - 12 - lead,
            )
            if count:
                badge = square_at(tab.centerx + wide / 2 + 3, tab.centery, 20)
                ui.plate(badge, INK if on else GOLD, 10)
                ui.text(str(count), *badge.center, 11, CREAM if on else INK, face="bold", anchor="centre")

    def draw(self, ui: Ui) -> None:
        if self._consultation:
            self._hear_advice(self._consultation)
        width = whole = self._width
        tabs, foot = TABS if len(self.pages) > 1 else 0, 62 if width == WIDE else 112
        if self._laid[0] != ui.scale:
            self._laid = ui.scale, {page: list(self._strips(ui, self.pages[page], width)) for page in self.pages}
        pages = self._laid[1]
        dressing = self.form.dressing
        card = LOOK_CARD + GAP if dressing else 0
        rows = self.review.rows if self.all_numbers else abridged(self.review.rows, self._opening)
        fold = FOLD if len(self.review.rows) > MOST_AT_FIRST else 0
        if self._beside:
            whole += GUTTER + 10 + BESIDE
            self._review_depth = max(self._review_depth, card + account_depth(ui, rows, BESIDE - 36) + 24 + fold)
        depths = {page: tabs + sum(strip.height for strip in strips) for page, strips in pages.items()}
        height = max(depths.get(self.page, 0), self._review_depth) + foot
        tallest = max([*depths.values(), self._review_depth]) + foot
        title = self.option.hint or self.question.prompt
        title = f"{self.player}’s go: {title}" if self.player else title
        room = ui.frame(title.removesuffix("."), whole + 56, height, self.option.icon, tallest)
        fields, review = row(padded(room, bottom=foot), width, REST, gap=GUTTER + 10)
        if tabs:
            self._tabs(ui, column(fields, 40)[0])
        with ui.scrolling(f"form page {self.page}", padded(fields, top=tabs), gutter=GUTTER) as stack, ui.explaining():
            for strip in pages.get(self.page, ()):
                strip.draw(ui, stack.take(strip.height - GAP, gap=GAP))
        if dressing:
            look_card(
                ui, column(review, LOOK_CARD)[0], dressing.shown(self.draft), "ours", partial(self._dress, dressing)
            )
        if self.review.rows:
            self._numbers(ui, padded(review, top=card), rows, fold)
        self._foot(ui, room, stacked=width < WIDE)

    def _numbers(self, ui: Ui, area: FRect, rows: Sequence[Row], fold: float) -> None:
        ui.plate(area, INK, 12)
        account, foot = column(padded(area, x=18, y=10), REST, fold)
        typed = {box.text.strip() for box in self.boxes.values()}
        ui.glossary = ui.glossary._replace(names=ui.glossary.names | typed)
        with ui.scrolling("form review", account, margin=14, gutter=14) as stack:
            draw_account(ui, rows, stack)
        if fold:
            label = "Show fewer numbers" if self.all_numbers else "Show all the numbers"
            toggle = partial(setattr, self, "all_numbers", not self.all_numbers)
            ui.button(padded(foot, x=-8, top=8), label, toggle, size=13)

    def _foot(self, ui: Ui, room: FRect, *, stacked: bool) -> None:
        label = "Cancel" if self.cancel else self.question.pass_label
        wide = max(130.0, min(260.0, ui.measure(label, 15, "bold") + 44))
        above, foot = column(room, 44, 44, gap=10, align="end")
        beside, second, done = row(foot, REST, wide, 170, gap=10)
        if self._consult:
            beside, advice = row(beside, REST, 104, gap=10)
            ui.button(advice, "Advice", self.ask_advice, icon="compass", tip="Have the expert fill it in", size=14)
        ui.button(done, "Done", self._done, "main", barred="\n".join(self.problems))
        ui.button(second, label, partial(self._leave, self.cancel or partial(self.give, Order(PASS))))
        with ui.explaining(marked=False):
            self._summary(ui, above if stacked else padded(beside, right=6))

    def _summary(self, ui: Ui, area: FRect) -> None:
        more = f" (and {len(self.problems) - 1} more)" if len(self.problems) > 1 else ""
        warning = self.hint or "".join(self.problems[:1]) + more
        summary = self.review.summary
        if not warning and any(_is_number(f) and f.most - f.least > 9 * f.step for f in self.pages.get(self.page, ())):
            ui.text(summary, area.x, area.y + 11, 15, TEAL, face="bold", room=area.width)
            ui.text(f"Hold Shift to add or take away {HURRY} times as much.", area.x, area.y + 34, 13, DIM)
        elif not warning:
            top = area.centery - ui.depth(summary, area.width, 15, "bold") / 2
            ui.paragraph(summary, area.x, top, area.width, 15, colour=TEAL, face="bold")
        else:
            colour, depth = GOLD if self.hint else VERMILION, ui.depth(warning, area.width - 24, 14, "bold")
            top = area.centery - depth / 2 + (11 if summary else 0)
            ui.text(summary, area.x, top - 12, 15, CREAM, face="bold", room=area.width)
            ui.icon("info" if self.hint else "circle-x", area.x + 8, top + 10, 16, colour)
            ui.paragraph(warning, area.x + 24, top, area.width - 24, 14, colour=colour, face="bold")


def _note_room(field: Field, width: float) -> float:
    return width - STEPPER - 26 - (PRICE + 14 if field.price else 0)


def _side_by_side(parts: Sequence[Callable[[Ui, FRect], object]], across: int, ui: Ui, area: FRect) -> None:
    for part, cell in zip(parts, row(area, *equal(across), gap=GAP), strict=False):
        part(ui, cell)
