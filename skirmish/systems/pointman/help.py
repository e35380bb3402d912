"""The pages of rules that missions and chases both show."""

from skirmish.rules.system import Topic
from skirmish.systems.pointman.tables import TALENTS, title

CHECKS = Topic(
    "Checks",
    (
        "Roll a die, and add an attribute, and 2 for a skill that fits. Reaching the number succeeds. With the skill a "
        "6 explodes: roll again, and add that too.",
        "Opposed | The other rolls first, and you must beat his total.",
        "Group points | Before a check, press Group to add points from the team’s template. Each is used up.",
        "Fate | A point adds 2 to a failed check, or rolls it again, or turns a killing attack into a miss.",
        "Damage | The weapon’s dice, which always explode, plus the margin by which the attack hit. The margin adds "
        "no more than those dice could show.",
        "Wounds | Below half his hit points a figure is at −3 on every check. At 0 he is dead.",
        "Concealment | Reveal as many hidden items as his Thief. It takes no action.",
    ),
)
CHARACTERS = Topic(
    "Talents",
    (
        "Hit points are 6 + Pointman, and Fate is Thief. Defense is 4, plus half of Pointman and Thief together, plus "
        "armor. A kept team’s survivors each take an advancement after a win.",
        *(f"{title(name)} | {effect}" for name, effect in TALENTS.items()),
    ),
)
CHASES = Topic(
    "Chases",
    (
        "Each turn every driver rolls Pointman, Drive and his vehicle’s Maneuver. The faster kind of vehicle adds the "
        "difference in speed. The quarry’s roll is set against each pursuer’s.",
        "By 2 or less | The gap stays as it is.",
        "By 3 or 4 | It opens or closes by one band.",
        "By 5 or 6 | It opens or closes by two.",
        "By 7 or more | That pursuer is lost at once, or catches the quarry at once.",
        "The end | A pursuer at Melee has caught the quarry, and one beyond Far is lost.",
        "Shooting | People are a band further apart than their cars, but a mounted gun is not. A driver shoots at −2.",
        "Vehicles | Defense is 7 + Maneuver, and Armor comes off the damage. At half Body, Maneuver is 2 less.",
        "Riders | They have Medium cover. If the driver falls, a passenger takes the wheel.",
    ),
)
