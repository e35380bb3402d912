"""Forms, typed text and typed-in dice, on questions made for the purpose."""

import pygame
import pytest

from skirmish.engine.forms import Field, PickForm, Review
from skirmish.engine.questions import PASS, Choose, Option, Order
from skirmish.engine.rolls import Roll
from skirmish.engine.scene import Row
from skirmish.engine.values import Refused
from skirmish.play.terms import Glossary
from skirmish.ui.app import Screen
from skirmish.ui.dialogs.dice import DiceEntry
from skirmish.ui.dialogs.forms import FormDialog, spoken
from tests.window.driver import match_of

STATS = ("Strength", "Speed", "Reaction", "Intelligence")
EFFECT = "Add 2 to every check to locate or defuse a trap, and take one turn less over any lock that is not electronic."
PERKS = tuple((f"steady hands {n}", EFFECT[: 40 + 35 * (n % 3)]) for n in range(27))
SHELVES = ("Tools", "Clothing", "Styles", "Armour", "Weapons", "Ammunition", "Black market")


def builder():
    fields = (
        Field("name", "Name", 12, 1, page="Who", text=True),
        *(Field(stat.lower(), stat, 10, 1, page="Who", note=EFFECT, price="3 points") for stat in STATS),
        Field("build", "Build", 1, 1, (("slight", ""), ("average", ""), ("heavy", "")), "Who"),
        Field("perks", "Perks", 6, 2, PERKS, "Perks"),
    )
    draft = {"name": "Eve", **{stat.lower(): 5 for stat in STATS}, "build": ("average",), "perks": ()}

    def review(draft):
        spent = sum(draft[stat.lower()] for stat in STATS)
        rows = [Row(f"Carrying {n}", f"{spent} lb") if n % 8 else Row("Secondary", strong=True) for n in range(24)]
        problems = ("That is too many points",) * (spent > 22)
        return Review(f"{spent} of 22 points spent", problems, (*rows, Row("Points left", str(22 - spent), True)))

    return PickForm(fields, draft, review)


def shop():
    fields = tuple(
        Field(f"{p}-{n}", f"{page} {n}", 0 if n == 2 else 200, 0, (), page, EFFECT[: 30 + n * 25], "$12,500", 10)
        for p, page in enumerate(SHELVES)
        for n in range(45)
    )

    def review(draft):
        rows = [Row(field.label, str(draft[field.key])) for field in fields if draft[field.key]]
        return Review("$4,000 left", (), (Row("Basket", strong=True), *rows))

    return PickForm(fields, {field.key: 0 for field in fields}, review)


def tiny():
    field = Field("stance", "Stance", 1, 1, (("standing", "Full speed."), ("prone", "Hard to hit, and slow.")))
    return PickForm((field,), {"stance": ("standing",)}, lambda draft: Review("It takes no time", ()))


class Blank(Screen):
    def draw(self, ui):
        ui.surface.fill((40, 60, 50))


def show(window, form, *, cancel=None, accept=None):
    given = []
    option = Option("fill", "Fill", "user", "Fill it in", form, ("first",))
    question = Choose(
        key="form",
        seat="a",
        figure="a",
        prompt="A question",
        verbs=frozenset({"fill"}),
        options=lambda: (option,),
        accept=accept or (lambda order: form.filled(order.words[1:])),
        pass_label="Leave it",
    )
    window.app.open(FormDialog(window.app, question, option, given.append, cancel))
    window.frames(2)
    return given


def greyed(window, name):
    return not next(hot for hot in window.app.ui.hots if hot.name == name).action


def test_a_builder_takes_text_numbers_and_choices_over_several_pages(window):
    window, form = window(Blank), builder()
    given = show(window, form)
    window.type("unheard")
    window.click("Name")
    window.key(pygame.K_BACKSPACE)
    window.type("a  Noël of Arc")
    window.key(pygame.K_HOME)
    window.key(pygame.K_DELETE)
    window.type("Y\n")
    for name in ("More Speed", "Heavy", "Heavy"):
        window.click(name)
    window.type("unheard")
    assert greyed(window, "Done")
    for name in ("Page: Perks", "Steady Hands 26", "Steady Hands 0", "Done"):
        window.click(name)
    assert given[0].words[0] == "first"
    changed = {"name": "Yva Noël of", "speed": 6, "build": ("heavy",), "perks": ("steady hands 26", "steady hands 0")}
    assert form.filled(given[0].words[1:]) == {**form.draft, **changed}
    assert (window.app.dialog, pygame.key.get_repeat()[0]) == (None, 0)


def test_one_choice_too_many_is_refused_with_a_hint(window):
    window = window(Blank)
    show(window, builder())
    window.key(pygame.K_TAB)
    for n in range(7):
        window.click(f"Steady Hands {n}")
    assert window.app.dialog.draft["perks"] == tuple(name for name, _ in PERKS[:6])
    assert "6 at most" in window.app.dialog.hint


def test_a_shop_steps_hurries_and_stops_at_its_bounds_and_reviews_only_changes(window):
    window, form, reviews = window(Blank), shop(), []
    given = show(window, form._replace(review=lambda draft: reviews.append(1) or form.review(draft)))
    assert greyed(window, "Less Tools 0")
    assert "More Tools 2" not in window.names
    window.click("More Tools 0")
    pygame.key.set_mods(pygame.KMOD_LSHIFT)
    for _ in range(4):
        window.click("More Tools 0")
    pygame.key.set_mods(0)
    assert greyed(window, "More Tools 0")
    for name in ("Page: Black market", "More Black market 12"):
        window.click(name)
    assert len(reviews) == 7
    window.click("Done")
    assert given == [Order("fill", ("first", "0-0=200", "6-12=10"))]


def test_a_form_is_cancelled_if_there_are_other_options_and_otherwise_passed(window):
    window, cancelled = window(Blank), []
    for leave in (lambda: window.click("Cancel"), lambda: window.key(pygame.K_ESCAPE)):
        given = show(window, tiny(), cancel=lambda: cancelled.append(1))
        leave()
        assert (given, window.app.dialog) == ([], None)
    given = show(window, tiny())
    window.key(pygame.K_ESCAPE)
    window.click("Leave it")
    assert (given, len(cancelled)) == ([Order(PASS)], 2)


def test_an_order_that_the_rules_refuse_leaves_the_form_open(window):
    def refuse(order):
        raise Refused("Not here")

    window = window(Blank)
    given = show(window, tiny(), accept=refuse)
    window.click("Done")
    assert (given, window.app.dialog.problems) == ([], ("Not here",))


@pytest.mark.parametrize("form", [builder, shop, tiny])
def test_no_text_is_cut_on_any_page(window, form):
    window = window(Blank)
    show(window, form())
    for _ in window.app.dialog.pages:
        window.key(pygame.K_TAB)
    assert window.app.ui.cut == set()


def test_names_are_shown_as_given_if_they_hold_a_capital():
    names = ("softly softly", "silenced smg", "thief’s eye", "9mm", "Code breaker")
    said = [spoken(name, Glossary("covert-ops")) for name in (*names, "dex")]
    assert said == ["Softly Softly", "Silenced SMG", "Thief’s Eye", "9mm", "Code breaker", "DEX"]


def ask(window, dice):
    given = []
    roll = Roll(key="k", figure="a", prompt="A roll", dice=dice, read=lambda total, _: total, tell=lambda _: ("", ""))
    window.app.open(DiceEntry(window.app, roll, given.append, lambda: None, None))
    window.frames()
    return given


@pytest.mark.parametrize(
    ("dice", "keys", "faces"),
    [((10, 10), "10", (1, 10)), ((20,), "17", (17,)), ((20, 20), "1\r3", (1, 3)), ((52,), "5352", (52,))],
)
def test_any_die_can_be_typed_or_clicked(window, dice, keys, faces):
    window = window(Blank)
    given = ask(window, dice)
    assert all(hot.area.width == pytest.approx(53, abs=1) for hot in window.app.ui.hots if "face" in hot.name)
    for key in keys:
        window.key(ord(key))
    clicked = ask(window, dice)
    for face in faces:
        window.click(f"face {face}")
    assert given == clicked == [faces]


def test_the_box_fits_each_page_and_the_tabs_stay_put(window):
    window = window(Blank)
    show(window, builder())
    tabs, feet = set(), set()
    for page in [name for name in window.names if name.startswith("Page: ")]:
        window.click(page)
        tabs.add(next(hot.area.y for hot in window.app.ui.hots if hot.name == page))
        feet.add(next(hot.area.y for hot in window.app.ui.hots if hot.name == "Done"))
    assert len(tabs) == 1 < len(feet)


def test_a_builder_outlasts_a_look_at_the_rules_and_enter_finishes_it(table):
    window = table("deployment.team=true", name="first-night")
    if "Go on" in window.names:
        window.click("Go on")
        window.settle()
    form = window.app.dialog
    for key, button in ((pygame.K_F1, "Close"), (pygame.K_ESCAPE, "Back to the table")):
        window.key(key)
        window.click(button)
        window.settle()
        assert window.app.dialog is form
    window.key(pygame.K_RETURN)
    assert match_of(window.screen).marks
