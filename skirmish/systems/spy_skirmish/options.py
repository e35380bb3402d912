"""The house rules and the levels of difficulty, as the set-up screen offers them."""

from collections.abc import Iterator

from skirmish.engine.values import Fact, inches
from skirmish.rules.system import Dial
from skirmish.systems.spy_skirmish.model import HouseRules
from skirmish.systems.spy_skirmish.state import Setting, SpyWorld
from skirmish.systems.spy_skirmish.tables import ANTAGONISTS, CIVILIAN_SIGHT, RANKS


def _lengths(*lengths: int) -> tuple[tuple[Fact, str], ...]:
    return tuple((length, inches(length) if length else "None") for length in lengths)


_DIALS: dict[str, tuple[str, tuple[tuple[Fact, str], ...]]] = {
    "fog": ("Fog of war", ((False, "Off"), (True, "On"))),
    "guard_sight": ("Guards’ cones", _lengths(0, 6, 10, 14)),
    "guard_arc": ("Width of a cone", ((60, "60°"), (90, "90°"), (120, "120°"))),
    "patrol_speed": ("Patrol speed", _lengths(3, 5, 8)),
    "premeasure": ("Measure a shot", ((True, "Before"), (False, "After"))),
    "shooting_order": ("First to shoot", (("lowest-cool", "Lowest Cool"), ("highest-cool", "Highest Cool"))),
    "under_fire": ("Under fire from", (("others", "Others"), ("anyone", "Anyone"))),
    "silent_knockouts": ("Knock-outs", ((True, "Silent"), (False, "Loud"))),
    "civilians_see_far": ("Civilians see", ((False, inches(CIVILIAN_SIGHT)), (True, "Any distance"))),
    "walls_stop_blast": ("Walls stop a blast", ((True, "Yes"), (False, "No"))),
    "grenade_radius": ("Grenade radius", _lengths(5, 10)),
}
BY_THE_BOOK = HouseRules(guard_sight=0, premeasure=False, silent_knockouts=False, civilians_see_far=True)


def dials(setting: Setting) -> tuple[Dial, ...]:
    team = Dial("deployment.team", "The team", setting.deployment.team, ((False, "As written"), (True, "Build it")))
    rules = (
        Dial(f"rules.{key}", label, getattr(setting.rules, key), choices, getattr(BY_THE_BOOK, key))
        for key, (label, choices) in _DIALS.items()
    )
    return (team, *rules)


def handicap(setting: Setting, world: SpyWorld, level: int) -> list[str]:
    """Each level against the Agents is −1 Brawn for them, and +1 Cool and 2" of sight for the Antagonists."""
    if not level:
        return []
    sight = setting.rules.guard_sight
    changes = [f"rules.guard_sight={min(400, max(1, sight + 2 * level))}"] if sight else []
    for figure in world.pieces.values():
        cap = RANKS[figure.rank].cap
        if figure.rank == "agent":
            changes.append(f"figures.{figure.id}.brawn={min(cap, max(1, figure.brawn - level))}")
        elif figure.side == ANTAGONISTS:
            changes.append(f"figures.{figure.id}.cool={min(cap, max(1, figure.cool + level))}")
    return changes


def house_rules(rules: HouseRules) -> Iterator[str]:
    usual = HouseRules()
    words = {
        "guard_sight": f"Guards’ cones reach {inches(rules.guard_sight)}",
        "guard_arc": f"Cones are {rules.guard_arc:g}° wide",
        "patrol_speed": f"Patrols walk {inches(rules.patrol_speed)} a turn",
        "shooting_order": "Highest Cool shoots first",
        "under_fire": "A target who fires back counts twice",
        "silent_knockouts": "Knock-outs are loud",
        "civilians_see_far": "Civilians see any distance",
        "walls_stop_blast": "Blasts pass through walls",
        "grenade_radius": f"Grenades reach {inches(rules.grenade_radius)}",
        "premeasure": "No measuring before a shot",
        "fog": "Fog: you see only what your figures see",
    }
    return (text for key, text in words.items() if getattr(rules, key) != getattr(usual, key))
