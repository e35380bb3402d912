"""The book's tables for people and places. What it lacks is marked as a house value."""

from typing import NamedTuple

CREW, SECURITY = "crew", "security"
STATS = ("body", "mind", "sense", "con")
BASE_STAT = 10
HIGHEST_STAT = 20
_POINTS = (0, 1, 3, 6, 10, 15, 21, 29, 37, 46, 56)
"""What a stat costs, by how far it is above the base."""
CAP = 50
"""No condition goes higher."""
CREW_SIZE = (2, 7)
PERK_COUNT = (2, 6)
"""Each of these two is the fewest and the most."""
CHECK = (10, 10)
"""The dice of a check."""
METRES_A_SQUARE = 1.524
HOUR = 3600
DAY = 24 * HOUR
"""In seconds."""

STEP_NAMES = ("Checks", "Free", "Move", "Item", "General", "Attack", "End")
FREE, MOVE, ITEM, GENERAL, ATTACK, END = range(1, len(STEP_NAMES))


def points_for(stat: int) -> int:
    """The whole cost of a stat from 10. A lower one gives points back."""
    return _POINTS[abs(stat - BASE_STAT)] * (1 if stat > BASE_STAT else -1)


class Skill(NamedTuple):
    """Its dice are derived from its `id`, so that they do not depend on what it is called."""

    id: str
    stat: str


SKILLS = {
    "Light Tool": Skill("light-tool", "body"),
    "Heavy Tool": Skill("heavy-tool", "body"),
    "Technology": Skill("technology", "body"),
    "Sneak": Skill("sneak", "body"),
    "Driving": Skill("driving", "body"),
    "Handgun": Skill("handgun", "mind"),
    "SMG": Skill("smg", "mind"),
    "Rifle": Skill("rifle", "mind"),
    "Heavy Weapons": Skill("heavy-weapons", "mind"),
    "Melee": Skill("melee", "mind"),
    "Impromptu": Skill("impromptu", "mind"),
    "Speech": Skill("speech", "sense"),
    "Intimidation": Skill("intimidation", "sense"),
    "Clothing": Skill("clothing", "sense"),
    "Barter": Skill("barter", "con"),
    "Distraction": Skill("distraction", "con"),
    "Trap": Skill("trap", "con"),
    "Hacking": Skill("hacking", "con"),
    "Luck": Skill("luck", "con"),
}


class Perk(NamedTuple):
    """`flat` and `percent` raise the checks in `on`: skills, or purposes such as "lockpicking"."""

    effect: str
    on: tuple[str, ...] = ()
    flat: int = 0
    percent: int = 0


PERKS = {
    "Lockpicker": Perk("+30% to pick a lock.", ("lockpicking",), percent=30),
    "Hot-Wired": Perk("+30% to Driving.", ("Driving",), percent=30),
    "CQC": Perk("+50% melee damage."),
    "Martial Arts": Perk("+100% unarmed damage."),
    "Plastic Surgery": Perk("Slips raise half the suspicion."),
    "Adrenaline": Perk("Rerolls one missed attack every 12 hours."),
    "Saving Grace": Perk("Rerolls one failed Speech, Intimidation or Clothing check a day."),
    "Weapons Training": Perk("+20% damage with one calibre."),
    "I Know a Guy": Perk("30% off on the black market."),
    "Demolition Training": Perk("+20% to pry, drill or breach, and to blast damage.", ("destruction",), percent=20),
    "Veteran": Perk("+2 to two stats."),
    "Daddy’s Money": Perk("30% more starting money."),
    "Big Guy": Perk("+2 Body and +5 to Intimidation.", ("Intimidation",), 5),
    "Small Fry": Perk("+5 Reaction."),
    "Akimbo": Perk("+30% to attack with a weapon, if carrying any two.", ("akimbo",), percent=30),
    "Sharp Dresser": Perk("+5 to Barter and Clothing.", ("Barter", "Clothing"), 5),
    "Bullet Sponge": Perk("+20% Endurance."),
    "Wallflower": Perk("+5 to Sneak and Clothing.", ("Sneak", "Clothing"), 5),
    "Quick Learner": Perk("+10% points from each job."),
    "Card Counting": Perk("+20% to Luck.", ("Luck",), percent=20),
    "Smooth Voice": Perk("+30% to Speech.", ("Speech",), percent=30),
    "Professional Resume": Perk("+20% points from each job."),
    "Cool Head": Perk("No stress from attacking, or while anyone is hostile."),
    "Tech Junkie": Perk("+30% to Hacking and Technology.", ("Hacking", "Technology"), percent=30),
    "Night Owl": Perk("No stress at night."),
    "Pack Rat": Perk("Carries 20% more."),
    "Meditation": Perk("Resting halves stress."),
}
CONFLICTS = (("Big Guy", "Small Fry"),)

WOUNDED_SPEED = ((0.1, 0.2), (0.25, 0.4), (0.5, 0.6), (0.75, 0.8))
"""At or under this share of Health, this share of Speed."""
LADEN_SPEED = ((10, 0.8), (25, 0.6), (50, 0.4), (100, 0.15))
"""Less than this many pounds too much, this share of Speed."""
AWAKE = 4
"""With less Health than this, a figure is unconscious."""

MATERIALS = {
    "air": 0, "plywood": 10, "hardwood": 20, "drywall": 20, "sheet metal": 30, "steel": 50, "glass": 2,
    "bulletproof glass": 25, "marble": 5, "reinforced steel": 80,
}  # fmt: skip
PROOF_AGAINST_SHOT = ("steel", "reinforced steel")


class TrapKind(NamedTuple):
    """`shown_by` is the gear of which one is needed to locate it, and `defused_by` the tool needed to defuse it."""

    die: int
    icon: str
    shown_by: tuple[str, ...] = ()
    defused_by: str = ""
    resets: bool = False
    loud: bool = False


TRAPS = {
    "tripwire": TrapKind(6, "spline"),
    "bear trap": TrapKind(6, "paw-print"),
    "land mine": TrapKind(6, "bomb", defused_by="Defuse Kit", loud=True),
    "pressure plate": TrapKind(6, "square-dot", ("Thermal Goggles",), resets=True),
    "laser tripwire": TrapKind(10, "zap", ("Thermal Goggles", "Smoke"), resets=True),
}

SUSPICION = ("Oblivious", "Asks questions", "Concerned: may call the police", "Very suspicious", "Hostile")
CONCERNED = 2
PUSHED = 3
HOSTILE = 4


class Role(NamedTuple):
    stats: tuple[int, int, int, int]
    icon: str


ROLES = {
    "civilian": Role((10, 10, 10, 10), "user"),
    "employee": Role((12, 15, 12, 10), "briefcase"),
    # House values: the book has no block for these two.
    "guard": Role((11, 11, 10, 10), "shield"),
    "police": Role((12, 12, 11, 10), "siren"),
}
ARMED_ROLES = ("guard", "police")

# All below are house values.


class Stance(NamedTuple):
    speed: float
    sneak: int
    to_be_shot: int


STANCES = {"standing": Stance(1, 0, 0), "crouched": Stance(0.75, 1, -1), "prone": Stance(0.25, 2, -2)}
LOCKS = ("manual", "electronic", "safe")
NEAR = 2
"""Squares within which an NPC notices a sneak, and can be spoken to."""
THREAT = 3  # Squares within which an NPC can be threatened, or hand over his keys.
SHOUT = 6  # Squares within which he can be distracted.
JAMMED = 6  # Squares round a Cell Jammer in which nobody can call.
CONVINCED = 5  # Rounds for which a bluff lasts.
DISTRACTED = 2  # Rounds for which a distraction does.
COWED = 5  # Rounds for which a threat does.
DARK = -4  # What it costs a skill to work, or attack, in the dark.
