"""A backdrop is drawn as a picture viewer shows it, and one that cannot be is refused by `check`."""

import io
import random
from pathlib import Path

import pytest
from PIL import Image, ImageCms, PngImagePlugin

from skirmish.draw.tabletop import picture
from skirmish.files.errors import BadInput
from skirmish.files.opening import open_any
from skirmish.files.pictures import size_of
from tests.files.samples import load_map, png, write

RED, BLUE = (255, 0, 0), (0, 0, 255)


def halves(mode="RGB", left=RED, right=BLUE):
    image = Image.new(mode, (64, 32), left)
    image.paste(Image.new(mode, (32, 32), right), (32, 0))
    return image


def encoded(image, kind, **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def put_under(data):
    Path("art.bin").write_bytes(data)
    write(Path("art.toml"), 'format = 1\nsize = [10, 10]\nimage = "art.bin"\n')


def quarters(name="art.toml"):
    """The colours drawn at the top left and the bottom right."""
    surface = picture(load_map(name), None, (200, 200))
    return [*surface.get_at((50, 50))[:3], *surface.get_at((150, 150))[:3]]


def shown(data):
    put_under(data)
    return quarters()


def like(one, other):
    return pytest.approx([*one, *other], abs=8)


@pytest.mark.parametrize("kind", ["WEBP", "PNG", "MPO"])
def test_an_animation_shows_its_first_frame(kind):
    assert shown(encoded(halves(), kind, save_all=True, append_images=[halves(left=BLUE, right=RED)])) == like(
        RED, BLUE
    )


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize(
    ("orientation", "size", "colours"),
    [(6, (32, 64), (RED, BLUE)), (8, (32, 64), (BLUE, RED)), (3, (64, 32), (BLUE, RED))],
)
def test_it_is_turned_the_right_way_up(kind, orientation, size, colours):
    exif = Image.Exif()
    exif[0x0112] = orientation
    data = encoded(halves(), kind, exif=exif)
    assert (size_of(data), shown(data)) == (size, like(*colours))


@pytest.mark.parametrize(
    ("image", "kind", "colours"),
    [
        (halves().convert("CMYK"), "JPEG", (RED, BLUE)),
        (halves().convert("P"), "PNG", (RED, BLUE)),
        (halves("I;16", 0x4000, 0xC000), "PNG", ([64] * 3, [192] * 3)),
        (halves("L", 64, 192), "JPEG", ([64] * 3, [192] * 3)),
        (halves("1", 0, 255), "PNG", ([0] * 3, [255] * 3)),
        (halves().convert("RGBA"), "PNG", (RED, BLUE)),
    ],
)
def test_every_way_of_holding_colour(image, kind, colours):
    assert shown(encoded(image, kind)) == like(*colours)


@pytest.mark.parametrize(
    "data",
    [
        encoded(halves("RGBA", (0, 0, 0, 0), (*BLUE, 255)), "PNG"),
        encoded(halves("RGBA", (*RED, 0), (*BLUE, 255)), "WEBP", lossless=True, exact=True),
        encoded(halves(), "PNG", transparency=RED),
        encoded(flat := halves().convert("P"), "PNG", transparency=flat.getpixel((0, 0))),
    ],
    ids=["alpha", "hidden colour", "one clear colour", "palette"],
)
def test_the_floor_shows_through_a_clear_ground(data):
    write(Path("bare.toml"), "format = 1\nsize = [10, 10]\n")
    assert shown(data) == like(quarters("bare.toml")[:3], BLUE)


def test_what_is_wrong_only_with_its_notes_is_overlooked():
    notes = PngImagePlugin.PngInfo()
    notes.add_text("history", "x" * 3_000_000, zip=True)
    notes.add_text("author", "Somebody")
    unfit = ImageCms.ImageCmsProfile(ImageCms.createProfile("LAB")).tobytes()
    for data in (
        encoded(halves(), "PNG", pnginfo=notes).replace(b"Somebody", b"Somebodx"),
        encoded(halves(), "JPEG", exif=b"Exif\0\0nonsense", icc_profile=b"nonsense"),
        encoded(halves(), "JPEG", icc_profile=unfit),
    ):
        assert shown(data) == like(RED, BLUE)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_one_that_is_cut_short_is_refused_and_whatever_passes_can_be_drawn(kind):
    dice = random.Random(kind)
    data = encoded(Image.frombytes("RGB", (32, 32), dice.randbytes(3072)), kind)
    put_under(data[: len(data) * 2 // 3])
    with pytest.raises(BadInput, match=r"art\.bin is damaged"):
        open_any("art.toml")
    for at in dice.sample(range(200), 25):
        put_under(data[:at] + dice.randbytes(3) + data[at + 3 :])
        try:
            open_any("art.toml")
        except BadInput as error:
            assert "art.bin is" in str(error)
        else:
            assert len(quarters()) == 6


def test_one_with_too_few_pixels_behind_sound_checksums_is_refused():
    put_under(png(50, 50))
    with pytest.raises(BadInput, match="damaged"):
        open_any("art.toml")
