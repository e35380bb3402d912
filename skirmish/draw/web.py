"""HTML pages that hold their own pictures and fonts."""

import base64
import io
from importlib.resources import files

import pygame
from jinja2 import Environment, StrictUndefined

from skirmish import __version__
from skirmish.draw.fonts import OWN


def address(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


def address_of(surface: pygame.Surface, kind: str) -> str:
    """`kind` is png or jpeg."""
    data = io.BytesIO()
    pygame.image.save(surface, data, f"picture.{kind}")
    return address(f"image/{kind}", data.getvalue())


def page_from(package: str, template: str, **values: object) -> bytes:
    """Whatever is put in the page is escaped. Every page has the `version`, and the `font` of its titles."""
    pages = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    page = pages.from_string(files(package).joinpath(template).read_text(encoding="utf-8"))
    font = address("font/otf", OWN["title"].read_bytes())
    return page.render(version=__version__, font=font, **values).encode(errors="replace")
