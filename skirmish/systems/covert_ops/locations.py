"""The nine hit locations. A body is the BP left in each, in the order of `AREAS`."""

from skirmish.engine.rolls import Modifier

AREAS = ("head", "chest", "abdomen", "right arm", "left arm", "right hand", "left hand", "right leg", "left leg")
HEAD, CHEST, ABDOMEN, RIGHT_ARM, LEFT_ARM, RIGHT_HAND, LEFT_HAND, RIGHT_LEG, LEFT_LEG = range(9)
VITAL, LEGS = (HEAD, CHEST, ABDOMEN), (RIGHT_LEG, LEFT_LEG)
WOUNDED = -10

_HANDS = (RIGHT_HAND, LEFT_HAND)
_USED_BY = {
    "soldier": (RIGHT_ARM, RIGHT_HAND), "martial arts": (CHEST, RIGHT_ARM, LEFT_ARM),
    "dex": (ABDOMEN, *LEGS), "thief": _HANDS, "technician": _HANDS, "medic": _HANDS, "pilot": _HANDS,
}  # fmt: skip

Body = tuple[int, ...]


def area_at(ones: int) -> int:
    """The chest has two digits."""
    return ones - (ones > 1)


def within_bump(ones: int, level: int) -> list[int]:
    return sorted({area_at(digit) for digit in range(max(0, ones - level), min(9, ones + level) + 1)})


def called_shot(area: int) -> Modifier:
    return Modifier(f"Called shot: {AREAS[area]}", -20 if area in (CHEST, ABDOMEN) else -40)


def vitality(body: Body) -> int:
    """He is out when any vital area is, so the weakest stands for his BP."""
    return min(body[area] for area in VITAL)


def adjusted(body: Body, area: int, amount: int) -> Body:
    return (*body[:area], max(0, body[area] + amount), *body[area + 1 :])


def hampered(body: Body, full: int, skill: str) -> list[Modifier]:
    """Any check that is not made with the body is made with the head."""
    used = _USED_BY.get(skill, (HEAD,)) if body else ()
    return [Modifier(f"Wounded {AREAS[area]}", WOUNDED) for area in used if 2 * body[area] <= full]
