"""A mission's rules as the window shows them."""

from skirmish.rules.system import Topic

TOPICS = (
    Topic(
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
    ),
    Topic(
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
    ),
    Topic(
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
    ),
)
