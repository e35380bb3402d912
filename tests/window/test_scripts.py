"""Text in any script. The system's fonts are replaced by small ones made here, whose letters are plain blocks."""

import subprocess
import sys

import pygame
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

from skirmish.draw import fonts, lettering, runs
from skirmish.draw.lettering import caret_at, place_at, set_in, shortened, stretches, width_of, wrapped

WHITE, SIZE = (255, 255, 255), 20
ALEF, BET, BEH = "\u05d0", "\u05d1", "\u0628"


def make_font(path, heights, features=""):
    """Each glyph is an em wide. `heights` are by letter, or by name for a glyph that only a feature reaches."""
    names = {key: f"uni{ord(key):04X}" if len(key) == 1 else key for key in heights}
    glyphs = {".notdef": TTGlyphPen(None).glyph()}
    for key, height in heights.items():
        pen = TTGlyphPen(None)
        pen.moveTo((100, 0))
        for corner in ((100, height), (900, height), (900, 0)):
            pen.lineTo(corner)
        pen.closePath()
        glyphs[names[key]] = pen.glyph()
    font = FontBuilder(1000, isTTF=True)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({ord(key): name for key, name in names.items() if len(key) == 1})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 100)))
    font.setupHorizontalHeader(ascent=1400, descent=-300)
    font.setupNameTable({"familyName": path.stem, "styleName": "Regular"})
    font.setupOS2()
    font.setupPost()
    if features:
        font.addOpenTypeFeatures(features)
    font.save(path)
    return path


def forget():
    for module in (fonts, runs, lettering):
        for function in vars(module).values():
            getattr(function, "cache_clear", lambda: None)()


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    joining = "languagesystem arab dflt;" + "".join(
        f"feature {form} {{ sub uni0628 by beh.{form}; }} {form};" for form in ("init", "fina")
    )
    (tmp_path / "damaged.ttf").write_bytes(b"no font")
    files = {
        "sans": tmp_path / "damaged.ttf",
        "east": make_font(tmp_path / "east.ttf", dict.fromkeys("東京の夜。서울", 800)),
        "west": make_font(
            tmp_path / "west.ttf", {ALEF: 200, BET: 600, BEH: 100, "beh.init": 400, "beh.fina": 800}, joining
        ),
        "south": make_font(tmp_path / "south.ttf", {"क": 400, "\u093f": 800, "ส": 500, "\u0e35": 100}),
    }
    monkeypatch.setattr(pygame.font, "get_fonts", lambda: list(files))
    monkeypatch.setattr(pygame.font, "match_font", lambda name, bold=False: str(files[name]))
    forget()
    yield files
    forget()


def blots(text, face="text"):
    """The bounds of each piece of ink, from the left."""
    return sorted(pygame.mask.from_surface(set_in(text, face, SIZE, WHITE)).get_bounding_rects(), key=lambda r: r.x)


def heights(text):
    return [blot.height for blot in blots(text)]


@pytest.mark.parametrize("face", ["text", "medium", "bold", "title", "caps"])
def test_a_system_font_draws_what_ours_lack(face):
    assert [blot.size for blot in blots("東京서", face)] == [(16, 16)] * 3
    assert width_of("東京서", face, SIZE) == set_in("東京서", face, SIZE, WHITE).width == 3 * SIZE


def test_fonts_in_one_line_share_the_baseline_of_latin_text():
    def below_the_middle(text):
        return {blot.bottom - set_in(text, "text", SIZE, WHITE).height / 2 for blot in blots(text)}

    assert below_the_middle(f"H東{BET}H") == below_the_middle("H")


def test_hebrew_runs_from_the_right_within_an_english_sentence_and_around_a_number():
    (tall,) = heights("H")
    assert heights(ALEF + BET) == [12, 4]
    assert heights(f"{ALEF}{BET} HHH") == [12, 4, tall, tall, tall]
    assert heights(f"{ALEF}{ALEF} H {BET}") == [12, tall, 4, 4]
    assert not runs.runs_backwards(f"{ALEF * 8} {BET * 4} moves")
    assert [run.text for run in runs.runs_of(f"{ALEF} 12 {BET}", "text")] == [BET, " ", "12", " ", ALEF]


def test_arabic_letters_join_and_a_hindi_vowel_goes_before_its_consonant():
    assert (heights(BEH), heights(BEH * 2)) == ([2], [16, 8])
    assert heights("क\u093f") == [16, 8]


def test_a_letter_that_no_font_has_is_a_box_and_is_reported():
    assert fonts.missing(["Łódź Ночь 5″", "東京 大阪\n大\u200d\ufe0f", ALEF]) == "大阪"
    (warning,) = fonts.font_warnings("job.toml", {"name": "東京", "figures": [{"name": "大", "at": [1, 2]}]})
    assert warning.startswith("job.toml: no font on this machine has 大 (U+5927).")
    assert fonts.font_warnings("job.toml", {"name": "東京"}) == []
    first, _ = blots("大阪")
    picture = set_in("大阪", "text", SIZE, WHITE)
    assert picture.get_at(first.topleft).a and not picture.get_at(first.center).a


def test_with_no_fonts_at_all_every_script_shows(installed):
    installed.clear()
    assert len(blots(f"東서{ALEF}{BEH}कส")) == len(fonts.missing([f"東서{ALEF}{BEH}कส"])) == 6


def test_text_without_spaces_wraps_whole_and_no_line_starts_with_a_full_stop():
    assert wrapped("東京の夜。東京", "text", SIZE, 4 * SIZE) == ("東京の", "夜。東京")
    thai = "ส\u0e35" * 9
    lines = wrapped(thai, "text", SIZE, 5 * SIZE)
    assert "".join(lines) == thai and lines[1:] and all(line[0] == "ส" for line in lines)
    assert wrapped("\u0e40ส" * 2, "text", SIZE, 3 * SIZE) == ("\u0e40ส",) * 2
    lines = wrapped("a/long/path/" * 9, "text", SIZE, 100)
    assert "".join(lines) == "a/long/path/" * 9 and max(width_of(line, "text", SIZE) for line in lines) <= 100


def test_each_line_runs_the_way_of_its_paragraph():
    lines = wrapped(f"{ALEF * 5} {BET * 5} Hotel {BET}", "text", SIZE, 5 * SIZE)
    assert [runs.runs_backwards(line) for line in lines] == [True] * 3


def test_shortening_keeps_marks_with_their_letters():
    room = 3 * SIZE + width_of("…", "text", SIZE)
    assert shortened("東京の夜東京", "text", SIZE, room) == "東京の…"
    assert shortened("क\u093f" * 4, "text", SIZE, room) == "क\u093f…"


def test_the_caret_and_the_selection_follow_the_direction():
    text = ALEF + BET + ALEF
    assert [caret_at(text, "text", SIZE, place) for place in range(4)] == [60, 40, 20, 0]
    assert place_at(text, "text", SIZE, 37) == 1
    assert stretches(text, "text", SIZE, 0, 2) == [(20, 60)]


@pytest.mark.parametrize("odd", ["a\0b", "\u200f", "a\u2067b\u2029c", "\u0301", "\ud800", "\U0001f600\u200d"])
def test_controls_and_strays_are_drawn_as_wide_as_they_measure(odd):
    assert set_in(odd, "text", SIZE, WHITE).width == width_of(odd, "text", SIZE)


def test_our_fonts_have_all_that_is_taken_for_latin():
    latin = "".join(letter for letter in map(chr, range(0x3000)) if fonts.is_latin(letter))
    assert all(fonts.has(fonts.OWN[face], latin) for face in ("text", "medium", "bold"))


def test_latin_text_loads_no_library_for_other_scripts():
    program = (
        "import sys; from skirmish.draw import fonts; assert not fonts.missing(['Café 5″']);"
        "assert 'pygame' not in sys.modules; from skirmish.draw.lettering import set_in, wrapped;"
        "[set_in(line, 'caps', 14, (0, 0, 0)) for line in wrapped('Café · 5″ → −1', 'text', 14, 30)];"
        "print(sorted({'bidi', 'uniseg', 'fontTools'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "[]\n"
