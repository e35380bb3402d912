"""Any keyboard's keys, as the ones that the screens know."""

import sys
from string import ascii_lowercase

import pygame

COMMAND = pygame.KMOD_CTRL | pygame.KMOD_GUI

_BY_PLACE = {
    **{pygame.KSCAN_A + n: ord(letter) for n, letter in enumerate(ascii_lowercase)},
    **{pygame.KSCAN_1 + n: ord(digit) for n, digit in enumerate("1234567890")},
    pygame.KSCAN_MINUS: pygame.K_MINUS, pygame.KSCAN_EQUALS: pygame.K_EQUALS,
    pygame.KSCAN_COMMA: pygame.K_COMMA, pygame.KSCAN_PERIOD: pygame.K_PERIOD,
}  # fmt: skip
"""The keys of a US keyboard that shortcuts use."""
_NUMPAD = {
    **{pygame.K_KP1 + n: ord(digit) for n, digit in enumerate("1234567890")},
    pygame.K_KP_ENTER: pygame.K_RETURN, pygame.K_KP_PLUS: pygame.K_PLUS, pygame.K_KP_MINUS: pygame.K_MINUS,
    pygame.K_KP_EQUALS: pygame.K_EQUALS, pygame.K_KP_PERIOD: pygame.K_PERIOD,
}  # fmt: skip
_WITHOUT_NUM_LOCK = {
    pygame.K_KP4: pygame.K_LEFT, pygame.K_KP6: pygame.K_RIGHT, pygame.K_KP8: pygame.K_UP, pygame.K_KP2: pygame.K_DOWN,
    pygame.K_KP7: pygame.K_HOME, pygame.K_KP1: pygame.K_END, pygame.K_KP_PERIOD: pygame.K_DELETE,
}  # fmt: skip
_PLACES = pygame.key.ScancodeWrapper(range(512))  # type: ignore[arg-type]
"""Indexed by a key, this gives its scancode in the layout of the moment, or 0."""


def is_command(mods: int) -> bool:
    """Windows reports AltGr, which types letters, as Ctrl and Alt."""
    return bool(mods & COMMAND) and not mods & pygame.KMOD_ALT


def layout_has(key: int) -> bool:
    """Whether some key gives it without Shift."""
    return bool(_PLACES[key])


def usual_key(event: pygame.Event, *, typing: bool, digits: bool) -> int:
    """A key means what is written on it. What a layout lacks, such as S in Russian, is where a US keyboard has it."""
    key, place, shifted = int(event.key), getattr(event, "scancode", 0), event.mod & pygame.KMOD_SHIFT
    # A Mac has no Num Lock, and its numpad always types digits.
    if typing and key in _WITHOUT_NUM_LOCK and not (event.mod & pygame.KMOD_NUM or shifted or sys.platform == "darwin"):
        return _WITHOUT_NUM_LOCK[key]
    if key in _NUMPAD:
        return _NUMPAD[key]
    # SDL calls AZERTY's top row digits, though they need Shift. Without it, the 6 is that layout's only minus.
    if key == pygame.K_6 and place and not (shifted or digits) and _is_french():
        return pygame.K_MINUS
    if key == pygame.K_SEMICOLON and shifted and not layout_has(pygame.K_PERIOD):
        return pygame.K_PERIOD
    if place in _BY_PLACE and (not 0 < key < 128 or not layout_has(_BY_PLACE[place])):
        return key if 0 < key < 128 and chr(key).isalnum() else _BY_PLACE[place]
    return key


def _is_french() -> bool:
    return layout_has(pygame.K_RIGHTPAREN) and layout_has(pygame.K_a) and not layout_has(pygame.K_MINUS)
