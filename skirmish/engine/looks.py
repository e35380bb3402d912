"""How a person looks: one recipe, from which both his miniature and his portrait are drawn. No rule reads it.

A piece keeps only the parts that were written or chosen, as one short text such as `hat:beret,extras:scar+patch`.
"""

import re
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

Pose = Literal["standing", "crouching", "prone", "surrendered", "tied", "unconscious", "dying", "dead"]
Mood = Literal["", "suspicious", "alerted", "dazed", "disguised"]

COLOURS = {
    "black": "#2b2d38", "charcoal": "#4a5064", "grey": "#8d95a6", "silver": "#c9cfdb", "white": "#f6f1e4",
    "sand": "#dcbd88", "khaki": "#a89a66", "brown": "#7d5136", "wine": "#8e2440", "red": "#de3f33",
    "orange": "#f07c26", "gold": "#f2b632", "lime": "#96d14f", "olive": "#74844a", "green": "#2f8f5b",
    "teal": "#1c9c9a", "sky": "#78c2f0", "blue": "#3a6fd6", "navy": "#2b3f7c", "violet": "#8760d8",
    "plum": "#8c2f73", "pink": "#f48bb0",
}  # fmt: skip
SKINS = {
    "pale": "#f8dcc4", "fair": "#f2c39c", "olive": "#dcab78", "tan": "#c88d5c", "brown": "#9c6540", "dark": "#6f452d",
}  # fmt: skip
HAIR_COLOURS = {
    "black": "#2a2430", "brown": "#66402a", "auburn": "#9a3d22", "ginger": "#dd5f20", "blond": "#ebc565",
    "grey": "#9da3b0", "white": "#e9e8ee", "pink": "#ee549f", "blue": "#3f8fe6", "violet": "#a98be8",
}  # fmt: skip

SWATCHES: Mapping[str, Mapping[str, str]] = {
    "skin": SKINS,
    "colour": COLOURS,
    "trim": COLOURS,
    "hair_colour": HAIR_COLOURS,
    "hat_colour": COLOURS,
}
"""The parts that are colours, with the names that each may have. Any may be written as #rrggbb instead."""

SHAPES: Mapping[str, tuple[str, ...]] = {
    "body": ("slim", "average", "broad", "huge"),
    "face": ("square", "lean", "round", "heavy", "oval", "heart", "sharp"),
    "coat": (
        "suit", "tuxedo", "trench", "poloneck", "catsuit", "jacket", "shirt", "waistcoat", "cardigan", "stripes",
        "hoodie", "parka", "overalls", "apron", "lab", "uniform", "police", "armour", "sailor", "livery", "gown",
        "fur", "cape",
    ),
    "hair": (
        "bald", "balding", "crop", "parted", "slick", "quiff", "wild", "curls", "mohawk", "pixie", "bob", "flip",
        "long", "ponytail", "bun", "beehive",
    ),
    "hat": (
        "none", "fedora", "bowler", "beret", "peaked", "helmet", "hardhat", "cap", "flatcap", "beanie", "fur",
        "sailor", "pillbox", "chef", "hood", "scarf", "band", "headphones",
    ),
    "extras": (
        "wrinkles", "freckles", "scar", "stubble", "lipstick", "moustache", "goatee", "beard", "earrings", "gem",
        "mask", "patch", "monocle", "glasses", "shades", "goggles", "cigar",
    ),
    "held": (
        "nothing", "pistol", "silenced", "smg", "rifle", "shotgun", "knife", "sword", "club", "crowbar", "spanner",
        "cane", "torch", "sack", "briefcase", "handbag", "clipboard", "laptop", "tray", "glass", "mop", "cat", "mind",
    ),
}  # fmt: skip
"""The other parts, with all that each may be. `extras` are in the order in which they are put on."""


class Look(NamedTuple):
    body: str = "average"
    face: str = "square"
    skin: str = "fair"
    coat: str = "suit"
    colour: str = "grey"
    trim: str = "black"
    hair: str = "crop"
    hair_colour: str = "brown"
    hat: str = "none"
    hat_colour: str = "charcoal"
    extras: tuple[str, ...] = ()
    held: str = "nothing"
    picture: str = ""
    """The key of a user's own picture, which is shown in place of all the rest."""

    def code(self, part: str) -> str:
        """A part that is a colour, as #rrggbb."""
        name: str = getattr(self, part)
        return SWATCHES[part].get(name, name)


def is_fit(part: str, value: Any) -> bool:
    """Whether a look has such a part, and it may be that."""
    if part in SWATCHES:
        return value in SWATCHES[part] or bool(re.fullmatch("#[0-9a-f]{6}", value))
    if part == "picture":
        return bool(re.fullmatch("[0-9a-f]{16}", value))
    return set(value if part == "extras" else (value,)) <= set(SHAPES.get(part, ()))


def text_of(parts: Mapping[str, Any]) -> str:
    given = ((part, value) for part, value in parts.items() if value is not None)
    return ",".join(f"{part}:{value if isinstance(value, str) else '+'.join(value)}" for part, value in given)


def parts_in(text: str) -> dict[str, Any]:
    parts: dict[str, Any] = {
        part: value for part, _, value in (word.partition(":") for word in text.split(",")) if part
    }
    if "extras" in parts:
        parts["extras"] = tuple(filter(None, parts["extras"].split("+")))
    return parts


def settled(text: str, look: Look) -> str:
    """A look spelt out, for someone who goes on under another id or by another book. His kit still fills his hand."""
    given = parts_in(text)
    return text_of(
        {"like": given.get("like")} | look._asdict() | {part: given.get(part) for part in ("held", "picture")}
    )
