"""What the set-up screen and the lab may change, in a mission or a chase."""

from collections.abc import Iterator

from skirmish.engine.values import Fact, listed, signed
from skirmish.rules.system import Dial, Lever
from skirmish.rules.verbs import Grammar
from skirmish.systems.pointman.checks import BOOST, LUCKY, REROLL
from skirmish.systems.pointman.damage import CHEAT
from skirmish.systems.pointman.model import Campaign, Rules
from skirmish.systems.pointman.tables import GENRES

BONUS = "rules.opposition_bonus"
SWITCH: tuple[tuple[Fact, str], ...] = ((False, "Off"), (True, "On"))
STANDING_ORDERS = {"fate": "Spend Fate on checks for me", "death": "Cheat death for me", "press": "Use talents for me"}
FORMS = {
    "borrow": Grammar(("name?",), (0, 0), "borrow 2"),
    "reveal": Grammar(("entries",), (0, 0), "reveal pistol"),
    "build": Grammar(("entries?",), (0, 0), "build pointman=5 hacker=2 thief=3 skills=pistols+drive+stealth"),
    "template": Grammar(("entries?",), (0, 0), "template pointman=1 hacker=8 thief=1"),
    "advance": Grammar(("entries?",), (0, 0), "advance attribute=thief"),
    **{verb: Grammar((), (0, 0), verb) for verb in (REROLL, BOOST, LUCKY, CHEAT, "press")},
}


def team_dials(campaign: Campaign) -> tuple[Dial, ...]:
    return (
        Dial("build", "The agents", campaign.build, ((False, "As written"), (True, "Build them"))),
        Dial("genre", "Genre", campaign.genre, tuple((name, genre.title) for name, genre in GENRES.items())),
    )


def shared_rules(campaign: Campaign, rules: Rules) -> Iterator[str]:
    genre = GENRES[campaign.genre]
    uses: dict[str, object] = {
        "a group template": genre.template,
        "Concealment": genre.concealment,
        "Exposure": genre.exposure,
    }
    uses[f"{genre.advances} advancements to start with"] = genre.advances
    yield f"{genre.title}: {listed(rule for rule, used in uses.items() if used)}"
    if rules.opposition_bonus:
        yield f"The opposition’s checks are at {signed(rules.opposition_bonus)}"


def handicap(rules: Rules, level: int) -> list[str]:
    """Each level against the agents is +1 on every check of the opposition's."""
    return [f"{BONUS}={max(-10, min(10, rules.opposition_bonus + level))}"] * bool(level)


def bonus_lever(rules: Rules) -> Lever:
    return Lever(BONUS, "The opposition’s checks", rules.opposition_bonus, -4, 4)
