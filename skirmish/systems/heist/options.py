"""The house rules and the levels of difficulty, as the set-up screen offers them."""

from collections.abc import Iterator

from skirmish.engine.values import Fact, counted
from skirmish.rules.system import Dial
from skirmish.systems.heist.model import HeistFile, HouseRules


def _squares(none: str, *lengths: int) -> tuple[tuple[Fact, str], ...]:
    return tuple((length, str(length) if length else none) for length in lengths)


_DIALS: dict[str, tuple[str, tuple[tuple[Fact, str], ...]]] = {
    "fog": ("Fog of war", ((False, "Off"), (True, "On"))),
    "sight": ("Squares that NPCs see", _squares("All", 6, 8, 12, 0)),
    "arc": ("Width of their view", ((90, "90°"), (120, "120°"), (360, "All round"))),
    "earshot": ("Gunfire carries", _squares("None", 0, 12, 18, 24)),
    "roll_equal_succeeds": ("A roll equal to the skill", ((False, "Fails"), (True, "Passes"))),
    "wake_health": ("Health on waking", ((0.9, "90%"), (0.25, "25%"))),
}


def dials(file: HeistFile) -> tuple[Dial, ...]:
    book = HouseRules()
    rules = (
        Dial(f"rules.{key}", label, getattr(file.rules, key), choices, getattr(book, key))
        for key, (label, choices) in _DIALS.items()
    )
    crew = Dial("plan.crew", "Characters", file.plan.crew, ((False, "As written"), (True, "Build them")))
    return (crew, Dial("plan.market", "Shopping", file.plan.market, ((False, "Skip"), (True, "Shop"))), *rules)


def handicap(file: HeistFile, level: int) -> list[str]:
    """Each level against the crew is two squares more of sight, and the police two rounds sooner."""
    sight = [f"rules.sight={min(400, max(1, file.rules.sight + 2 * level)):g}"] * bool(file.rules.sight)
    return [f"police_delay={min(1000, max(1, file.police_delay - 2 * level))}", *sight] if level else []


def house_rules(rules: HouseRules) -> Iterator[str]:
    usual = HouseRules()
    carries = f"Gunfire carries {rules.earshot:g} squares, and tools {rules.earshot / 3:.3g}"
    words = {
        "turn_seconds": f"A turn is {rules.turn_seconds:g} seconds",
        "roll_equal_succeeds": "A roll equal to the skill passes",
        "wake_health": f"The unconscious wake at {rules.wake_health:.0%} Health",
        "sight": f"NPCs see {rules.sight:g} squares",
        "arc": f"Their view is {rules.arc:g}° wide",
        "earshot": carries if rules.earshot else "Nobody hears gunfire, blasts or tools",
        "patrol_speed": f"Patrols walk {counted(int(rules.patrol_speed), 'square')} a round",
        "fog": "Fog: you see only what your figures see",
    }
    return (text for key, text in words.items() if getattr(rules, key) != getattr(usual, key))
