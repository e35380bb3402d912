"""A look from above, as a stack of flat layers from the base up."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from skirmish.draw.cast.parts import Inks, drawings, inks_of, stretched, svg_of
from skirmish.draw.palette import code, mix, rgb
from skirmish.draw.vector import placed
from skirmish.engine.looks import Look, Pose

BASED: tuple[Pose, ...] = ("standing", "crouching", "prone", "surrendered")
"""Bodies lie without a base."""
_WIDTHS = {"slim": 0.86, "average": 0.97, "broad": 1.07, "huge": 1.22}
_SLEEVES = {"waistcoat": "white", "gown": "skin"}
_SHOES = "#2b2a36"
_BLOOD = "#7d1420"
_LAMP = (255, 250, 236)
_STATURE = 0.97
"""Of someone on his feet, so that the rim of his base shows all round him."""
_PALLOR = (123, 128, 140)


class Layer(NamedTuple):
    """`relief` is how rounded it is, from 0 for flat to 1."""

    svg: str
    relief: float = 1.0


class Model(NamedTuple):
    """All that decides a miniature's shape and colours. `stride` is 1 or -1 with a foot forward, and else 0."""

    look: Look
    pose: Pose
    stride: int
    base: str
    colour: str


def _svg(drawing: str, inks: Inks) -> str:
    return svg_of("miniatures", drawing, inks)


def ground_of(model: Model) -> Layer:
    """What he stands or lies on."""
    if model.pose in BASED:
        return Layer(_svg(drawings("miniatures")["base"][model.base], inks_of(Look(colour=model.colour))), 0.45)
    pools = {"dead": f"oval {_BLOOD} -8 -18 42 33\noval {_BLOOD} 22 -44 23 18", "dying": f"oval {_BLOOD} -18 4 26 21"}
    return Layer(_svg(pools.get(model.pose, ""), {}), 0.2)


def layers_of(model: Model) -> list[Layer]:
    look, inks = model.look, inks_of(model.look)
    # Under a lamp, and with shade still to be added, dark cloth would be lost on a dark base.
    inks |= {ink: code(mix(rgb(inks[ink]), _LAMP, 0.08)) for ink in ("coat", "trim", "hair", "hat")}
    if model.pose == "dead":
        inks |= {ink: code(mix(rgb(inks[ink]), _PALLOR, 0.5)) for ink in ("coat", "trim", "skin", "hat")}
    stance = drawings("miniatures")["pose"].get(model.pose)
    if stance and "legs" in stance:
        return _lying(model, stance, inks)
    layers = _upright(model, stance or drawings("miniatures")["held"][look.held], inks)
    if model.pose == "crouching":
        knees = _svg(f"line coat-- 17 M-15 0L-21 -30M15 6L24 28\noval {_SHOES} 25 40 7 10", inks)
        return [Layer(knees), *(Layer(placed(svg, 0, 3, 0, 0.78), relief) for svg, relief in layers[1:])]
    return [Layer(stretched(svg, _STATURE, _STATURE), relief) for svg, relief in layers]


def _head(look: Look, inks: Inks) -> tuple[str, str]:
    """The head with its hair, and the hat."""
    art = drawings("miniatures")
    face = "oval skin 0 -4 16 19\noval skin 0 -23 3.6 4.5\npair oval skin 16 -3 3.5 5"
    if {"shades", "mask", "goggles", "glasses"} & set(look.extras):
        face += "\nline ink 4.5 M-13 -16Q0 -25 13 -16"
    hair = "" if look.hat in ("hood", "scarf", "helmet") else art["hair"][look.hair]
    return _svg(f"{face}\n{hair}", inks), _svg(art["hat"][look.hat], inks)


def _limb(ink: str, width: float, start: tuple[float, float], joints: Sequence[float]) -> str:
    return f"line {ink} {width:.1f} M{start[0]:.1f} {start[1]:.1f}L" + " ".join(map(str, joints))


def _upright(model: Model, grip: dict[str, Any], inks: Inks) -> list[Layer]:
    look, stride, wide = model.look, model.stride, _WIDTHS[model.look.body]
    feet = f"oval {_SHOES} -13 -20 6.5 12\noval {_SHOES} 15 22 6.5 11"
    if stride:
        steps = ((-12, -32 * stride), (12, 32 * stride))
        feet = "\n".join(f"line coat-- 14 M{x} 4V{y * 0.7}\noval {_SHOES} {x} {y + 2} 6.5 12" for x, y in steps)
    arms, hands = [], []
    for side, way in (("left", -1), ("right", 1)):
        elbow_x, elbow_y, x, y = grip[side]
        if stride and side in grip.get("swings", ()):
            elbow_y, y = 3 - 10 * stride * way, 2 - 27 * stride * way
        joints = (round(elbow_x * wide), elbow_y, x, y)
        arms.append(_limb(_SLEEVES.get(look.coat, "coat"), 14.5 * wide, (33 * wide * way, 3), joints))
        hands.append(f"oval skin {x} {y} {6.8 * wide:.1f}")
    torso = stretched(_svg(drawings("miniatures")["coat"][look.coat], inks), wide, max(1, wide))
    thing = placed(_svg(grip.get("thing", ""), inks), grip["right"][2], grip["right"][3], grip.get("turn", 0))
    head, hat = _head(look, inks)
    return [
        Layer(_svg(feet, inks), 0.7),
        Layer(_svg("\n".join(arms), inks) + placed(torso, 0, 0, 5 * stride)),
        Layer(thing + _svg("\n".join(hands), inks), 0.7),
        Layer(head + hat),
    ]


def _lying(model: Model, stance: dict[str, Any], inks: Inks) -> list[Layer]:
    look, wide = model.look, _WIDTHS[model.look.body]
    legs = (
        f"{_limb('coat--', 16 * wide, (x, 14), joints)}\noval {_SHOES} {joints[2]} {joints[3] + 6} 7.5 9.5"
        for x, joints in zip((-9, 9), stance["legs"], strict=True)
    )
    sleeve = _SLEEVES.get(look.coat, "coat")
    arms = (
        f"{_limb(sleeve, 12.5 * wide, (x, -22), joints)}\noval skin {joints[2]} {joints[3]} 6.3"
        for x, joints in ((-18, stance["left"]), (18, stance["right"]))
    )
    back = stretched(_svg("fill coat M-24 -26Q0 -38 24 -26L19 20H-19Z\nband trim 5 M-19 13H19", inks), wide)
    x, y, turn = stance["head"]
    head = placed("".join(_head(look, inks)), x, y, turn, 0.86)
    over = _svg(stance.get("over", ""), inks)
    if model.pose == "prone":
        over += placed(_svg(drawings("miniatures")["shared"]["pistol"], inks), 0, -56) if _is_gun(look.held) else ""
    return [Layer(_svg("\n".join(legs), inks)), Layer(back + _svg("\n".join(arms), inks)), Layer(over + head)]


def _is_gun(held: str) -> bool:
    return held in ("pistol", "silenced", "smg", "rifle", "shotgun")
