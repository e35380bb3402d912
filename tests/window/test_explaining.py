"""Terms in text explain themselves when pointed at."""

from pygame import FRect

from skirmish.play.terms import Glossary, glossary_of
from skirmish.ui.app import Screen
from skirmish.ui.routes import ToDebrief
from skirmish.ui.widgets.terms import with_footnotes
from tests.games import bots, shipped


class Page(Screen):
    text, width, named, clicks = "", 600, True, 0

    def draw(self, ui):
        ui.surface.fill((0, 0, 0))
        ui.glossary = Glossary("spy-skirmish", frozenset({"Cool Hand Luke", "Brains"}))
        ui.text("Cool, but not explained", 100, 50)
        with ui.explaining(named=self.named):
            ui.paragraph(self.text, 100, 200, self.width)
            ui.button(FRect(100, 400, 200, 40), "More Brawn", lambda: setattr(self, "clicks", self.clicks + 1))


def terms_on(page, **changes):
    vars(page.screen).update(changes)
    page.frames()
    return [hot for hot in page.app.ui.hots if hot.term][:-1]


def test_names_are_not_taken_for_terms(window):
    page, text = window(Page), "Cool Hand Luke and Brains test their Cool in the cooler, which is cool"
    assert [hot.name for hot in terms_on(page, text=text)] == ["term Cool"]
    assert [hot.name for hot in terms_on(page, text="Brains 4", named=False)] == ["term Brains"]


def test_a_term_that_runs_on_to_the_next_line_is_pointable_on_both(window):
    first, second = terms_on(window(Page), text="She has Softly Softly", width=110)
    assert first.tip == second.tip == "Guards add 1 to their Disturbed rolls."
    assert second.area.top > first.area.top


def test_pointing_shows_the_meaning_and_a_click_passes_through(window):
    page = window(Page)
    word, above = page.app.ui.hots[-1], page.app.ui.px(FRect(100, 330, 200, 60))
    assert not any(page.app.surface.get_at(above.center)[:3])
    page.click_pixel(word.area.center)
    assert (word.name, page.screen.clicks) == ("term Brawn", 1)
    assert any(page.app.surface.get_at(above.center)[:3])


def test_a_tip_spells_out_its_own_initials_and_dice():
    tip = with_footnotes("Soldier check: 2D+3, less DR. Rook’s DR is 5.", Glossary("covert-ops"))
    assert [note.partition(":")[0] for note in tip.split("\n\n")] == ["Soldier check", "2D+3", "DR"]


def test_a_builder_opens_with_its_main_numbers_and_adds_those_that_change(table):
    window = table(name="first-mercantile")
    window.click("Hire")
    window.frames()

    def numbers():
        right = window.hot("Show all the numbers") or window.hot("Show fewer numbers")
        return {hot.name.removeprefix("term ") for hot in window.app.ui.hots if hot.term and hot.area.x >= right.area.x}

    assert numbers() == {"Points spent", "Body", "Mind", "Sense", "Con"}
    window.click("More Mind")
    assert {"Reaction", "Handgun"} <= numbers()
    assert "Strength" not in numbers()
    window.click("Show all the numbers")
    assert "Strength" in numbers()


def test_the_debrief_and_the_names_of_things(window):
    match = bots(shipped("slack-water", "items.list.name=Soldier manual", "figures.lookout.name=DR Feelgood"), 1)
    match.play()
    ui = window(ToDebrief(match)).app.ui
    assert "term BP" in {hot.name for hot in ui.hots}
    glossary = glossary_of(match.scenario, match.scenario.presenter.scene(match.scenario.start))
    assert [term.start for term in glossary.find("DR 5: DR Feelgood has the Soldier manual")] == [0]
