"""The pages of rules that the window shows."""

from skirmish.rules.system import Topic
from skirmish.systems.pointman.book import TALENTS, title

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
SNEAKING = Topic(
    "Sneaking",
    (
        "Each figure moves 5″ and takes one action, in either order. Until the Alarm the agents go first, and then "
        "the guards walk their patrols and look before them.",
        "Cones | Once a turn, an agent in a guard’s cone must beat the guard’s Hacker and Perception with his own "
        "Thief and Stealth.",
        "Helps | +2 behind cover, and +2 in the dark. −2 in the open, and −2 within 5″.",
        "Cameras | Stealth 9, in each turn that he is in its cone. Being filmed raises the Alarm.",
        "Takedowns | A blow or a suppressed pistol stays quiet if the victim cannot cry out and nobody sees it. A "
        "body in a cone raises the Alarm.",
        "Found out | The turn ends, and a die for each side settles who acts first from then on. If you strike "
        "first, you keep the initiative.",
        "Exposure | 1 for each camera that films him, and 1 for each turn of espionage in a civilian’s sight. At "
        "twice his best attribute he is disavowed.",
    ),
)
FIGHTING = Topic(
    "Fighting",
    (
        "An attack is a check against the target’s Defense. A weapon reaches its own band and any nearer.",
        "Range | Melee is contact, Close 5″, Medium 15″, Long 50″ and Far 150″.",
        "Cover | Soft cover adds 2 to Defense and hard cover 4. Both, or a wall over half the base, add 6.",
        "Two targets | A pistol takes two at −2. A burst takes three at −3.",
        "Spray | An Uzi takes everyone in a 45° arc, at a further −2 for each after the nearest.",
        "Parry | With a hand weapon, equal the attack on Pointman. It costs his next action.",
        "Dodge | Beat the attack on Thief, or on Hacker if it was thrown. It costs his next action.",
        "Garrotte | Only on someone unaware. He takes its damage each turn until he wins on Pointman.",
    ),
)
HACKING = Topic(
    "Hacking",
    (
        "Stand beside a System and attack its Net Defense with Hacker and Hacking. Each hit deals your computer’s "
        "Rating plus the margin. A System has three wounds for each point of its own Rating.",
        "ICE | The first miss brings it online, and usually raises the Alarm. It then attacks with the opposition.",
        "Your computer | Its Net Defense is 4 + Rating, and it has as many wounds as its Rating. If it crashes, "
        "restart it with Computers 7.",
        "Programs | They wake with the ICE, and can be hacked from the same place. A computer that one defeats is "
        "fried for good.",
        "Locks | Security 9, unless the scenario says otherwise. The opposition has keys.",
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
