"""Other keyboards, trackpads, input methods and text boxes."""

import os

import pygame
import pytest
from pygame import KMOD_CTRL, KMOD_GUI, KMOD_SHIFT, FRect

from skirmish.draw.palette import INK
from skirmish.ui.app import Screen
from skirmish.ui.routes import ToMenu
from skirmish.ui.widgets import keys
from skirmish.ui.widgets.text_box import TextBox

RUSSIAN, HEBREW, FRENCH = "1234567890-=.", "1234567890-=/',.", "1234567890)=,;:!abcdefghijklmnopqrstuvwxyz"


class Boxes(Screen):
    def __init__(self, app):
        super().__init__(app)
        self.line, self.page, self.keys = TextBox("one two three", 20), TextBox("first\nsecond", 4000), []

    def key(self, key, mods):
        self.keys.append(key)

    def draw(self, ui):
        ui.surface.fill(INK)
        ui.entry(FRect(100, 100, 400, 44), "line", self.line)
        ui.page(FRect(100, 200, 400, 200), "page", self.page)


@pytest.fixture
def boxes(window):
    opened = window(Boxes)
    opened.click("line")
    return opened


@pytest.fixture
def layout(monkeypatch):
    return lambda letters: monkeypatch.setattr(keys, "layout_has", lambda key: chr(key) in letters)


def press(window, letter, place, mod=0):
    window.send(pygame.KEYDOWN, key=ord(letter), scancode=getattr(pygame, f"KSCAN_{place}"), mod=mod)
    window.send(pygame.KEYUP, key=ord(letter))


def selected(box):
    return box.text[slice(*box.selection)]


@pytest.mark.parametrize(
    ("letters", "letter", "place", "mod", "meant"),
    [
        (RUSSIAN, "ы", "S", KMOD_CTRL, "s"),
        (RUSSIAN, "ю", "PERIOD", 0, "."),
        (HEBREW, "'", "W", 0, "w"),
        (FRENCH, "z", "W", KMOD_CTRL, "z"),
        (FRENCH, "6", "6", 0, "-"),
        (FRENCH, "-", "6", 0, "-"),
        (FRENCH, "6", "6", KMOD_SHIFT, "6"),
        (FRENCH, "é", "2", 0, "2"),
        (FRENCH, ",", "M", 0, ","),
        (FRENCH, ";", "COMMA", KMOD_SHIFT, "."),
        (RUSSIAN, "6", "6", 0, "6"),
    ],
)
def test_screens_are_given_the_usual_key(window, layout, letters, letter, place, mod, meant):
    opened = window(Boxes)
    layout(letters)
    press(opened, letter, place, mod)
    assert opened.screen.keys == [ord(meant)]


def test_the_layout_is_read_from_the_system(window):
    window(Boxes)
    assert keys.layout_has(pygame.K_s) and not keys.layout_has(ord("ы"))


def test_a_russian_keyboard_measures_and_pans(table, layout, monkeypatch):
    window = table()
    layout(RUSSIAN)
    press(window, "ь", "M")
    assert window.screen.ruler
    window.screen.camera.zoom_by(3, window.screen.camera.viewport.center)
    before = window.screen.camera.pixel((0, 0))
    monkeypatch.setattr(pygame.key, "get_pressed", lambda: {ord("ь"): False, ord("ф"): True})
    press(window, "ф", "A")
    after = window.screen.camera.pixel((0, 0))
    assert after[0] > before[0] and after[1] == before[1]


def test_the_numpad_zooms_and_enters(table):
    window = table()
    zoom, asked = window.screen.camera.zoom, window.screen.ordering
    window.key(pygame.K_KP_PLUS)
    window.key(pygame.K_KP_PLUS)
    window.key(pygame.K_KP_MINUS)
    assert window.screen.camera.zoom == pytest.approx(1.25 * zoom, rel=0.02)
    window.key(pygame.K_KP_ENTER)
    assert window.screen.ordering is not asked


def test_part_of_a_notch_zooms(table):
    window = table()
    zoom = window.screen.camera.zoom
    window.hover(window.screen.camera.viewport.center)
    for _ in range(4):
        window.send(pygame.MOUSEWHEEL, y=0, precise_y=0.25)
    assert window.screen.camera.zoom == pytest.approx(1.2 * zoom, rel=0.02)


def test_text_input_is_on_only_in_a_box(window, monkeypatch):
    calls = []
    for name in ("start_text_input", "stop_text_input"):
        monkeypatch.setattr(pygame.key, name, lambda name=name: calls.append(name))
    opened = window(Boxes)
    assert calls == ["stop_text_input"] and os.environ["SDL_WINDOWS_DPI_AWARENESS"] == "permonitorv2"
    opened.click("line")
    opened.app.replace(ToMenu())
    opened.frames()
    assert calls == ["stop_text_input", "start_text_input", "stop_text_input"]


def test_a_composition_shows_and_keeps_its_keys_until_it_is_text(boxes):
    box, caret = boxes.screen.line, boxes.app.ui.caret
    boxes.send(pygame.TEXTEDITING, text="kyo", start=3, length=0)
    boxes.key(pygame.K_BACKSPACE)
    boxes.key(pygame.K_RETURN)
    assert boxes.app.ui.caret.x > caret.x and (box.text, boxes.screen.keys) == ("one two three", [])
    boxes.type("京\u3000\u200c")
    assert (box.text, box.composing) == ("one two three京\u3000\u200c", "")


@pytest.mark.parametrize("command", [KMOD_CTRL, KMOD_GUI])
def test_the_clipboard(boxes, command):
    box = boxes.screen.line
    boxes.key(pygame.K_a, command)
    boxes.key(pygame.K_x, command)
    assert (box.text, pygame.scrap.get_text()) == ("", "one two three")
    pygame.scrap.put_text("Łódź\r\nin Tokyo\n")
    boxes.key(pygame.K_v, command)
    boxes.key(pygame.K_v, command)
    assert box.text == "Łódź in TokyoŁódź in"
    boxes.key(pygame.K_LEFT, KMOD_SHIFT)
    boxes.key(pygame.K_c, command)
    assert pygame.scrap.get_text() == "n"
    for _ in range(3):
        boxes.key(pygame.K_z, command)
    assert (box.text, boxes.screen.keys) == ("one two three", [])


def test_a_shortcut_types_no_letter_but_alt_gr_does(boxes):
    for mod, text in ((KMOD_CTRL, "one two three"), (KMOD_CTRL | pygame.KMOD_RALT, "ф")):
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=ord("ф"), scancode=pygame.KSCAN_A, mod=mod))
        boxes.type("ф")
        assert boxes.screen.line.text == text


def test_keys_select_by_words_and_to_the_ends(boxes):
    box = boxes.screen.line
    boxes.key(pygame.K_LEFT, KMOD_CTRL)
    boxes.key(pygame.K_LEFT, KMOD_CTRL | KMOD_SHIFT)
    assert selected(box) == "two "
    boxes.key(pygame.K_END, KMOD_SHIFT)
    assert selected(box) == "three"
    boxes.type("e\u0301")
    boxes.key(pygame.K_BACKSPACE)
    boxes.key(pygame.K_KP7)
    boxes.key(pygame.K_DELETE, KMOD_CTRL)
    assert box.text == " two "


def test_the_mouse_selects(boxes):
    ui, box = boxes.app.ui, boxes.screen.line

    def after(text):
        return ((114 + ui.measure(text, 17, "medium")) * ui.scale, 122 * ui.scale)

    boxes.click_pixel(after("on"), release=after("one tw"))
    assert selected(box) == "e tw" and ui.focus is box
    boxes.send(pygame.MOUSEBUTTONDOWN, pos=after("one two th"), button=1, clicks=2)
    boxes.send(pygame.MOUSEBUTTONUP, pos=after("one two th"), button=1, clicks=2)
    assert selected(box) == "three"


def test_a_page_moves_by_lines_keeps_pasted_ones_and_follows_the_caret(boxes):
    box, ui = boxes.screen.page, boxes.app.ui
    boxes.click("page")
    boxes.key(pygame.K_HOME)
    boxes.key(pygame.K_UP, KMOD_SHIFT)
    assert selected(box) == "first\n"
    pygame.scrap.put_text("line\n" * 30 + "last ")
    boxes.key(pygame.K_v, KMOD_CTRL)
    assert box.text == "line\n" * 30 + "last second"
    boxes.click_pixel((ui.caret.x + 200, ui.caret.centery))
    assert box.caret == len(box.text)
    offset = ui._scrolled["page"][0]
    boxes.send(pygame.MOUSEWHEEL, y=0, precise_y=0.5)
    assert ui._scrolled["page"][0] == pytest.approx(offset - 24)


def test_heist_has_rounds_in_its_help_and_tips(table):
    window = table(name="luckys-loans")
    if window.app.dialog:
        window.app.dialog.close()
    window.key(pygame.K_F1)
    controls = " ".join(window.app.dialog.topics[-1].paragraphs)
    assert "from round to round" in controls and "turn" not in controls
