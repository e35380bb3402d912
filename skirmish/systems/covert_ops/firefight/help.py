"""The rules as the window shows them."""

from skirmish.rules.system import Topic
from skirmish.systems.covert_ops.book import MANEUVERS
from skirmish.systems.covert_ops.firefight.verbs.talk import TALKS

TOPICS = (
    Topic(
        "The turn",
        (
            "Initiative is found afresh each turn: the best of INIT ten-sided dice, or 5 for a minor NPC. The highest "
            "goes first, and does all that he means to before the next.",
            "Checks | Roll 00 to 99, at or under the score. 00 to 05 always passes, and 95 to 99 always fails.",
            "Actions | Each one after the first is at a further −20, dodges included. Five is the most.",
            "Moving | Once a turn, MOV spaces for nothing, or twice as far as an action. A diagonal costs 1½.",
            "Bones | One buys a failed roll again, or a dodge with no roll. They do not come back.",
            "Cards | With initiative cards, Skip loses the turn. Wild goes when he likes, or is traded to jam a gun.",
        ),
    ),
    Topic(
        "Fighting",
        (
            "A shot is a Soldier check and a blow is Martial Arts. Armor takes its DR off the damage, and at 0 BP a "
            "figure is out.",
            "Range | Short is 10 spaces, Medium 25 and Long 60.",
            "Hindrances | −20 each for cover, darkness, an enemy beside you and a friend beside the target.",
            "Dodging | Half DEX against a bullet, and all of it against a blow or a grenade.",
            "Criticals | Doubles. Only a bone dodges a critical hit. A critical miss hits anyone within 2 spaces of "
            "the target.",
            "Grenades | Thrown 10 spaces, and felt within 3. A bad throw rolls 3 spaces. A dodge halves the damage.",
            "Binding | 5 BP back, once each. In an enemy’s sight it takes a Medic check.",
            "Hit locations | If they are on, the ones die says where. A part at half is −10 to use; a limb at 0 "
            "takes a WIL check each turn, or he cannot act, work or dodge in it.",
        ),
    ),
    Topic(
        "Safes and locks",
        (
            "A safe or a console wants so many success points. Stand beside it and choose Work. The check is made as "
            "each turn begins, and is that turn’s first action.",
            "Pass | One point, or two on a critical.",
            "Fail | One point is lost. On a critical all are, and he may not try again.",
            "Helping | The best worker rolls. Each other whose skill is within 20 of his adds +10.",
            "Captives | One who knows its secret, and gives it up, adds +20.",
            "Doors | A closed one opens as you pass. A locked one takes a Thief check.",
        ),
    ),
    Topic(
        "Talking",
        (
            "Both sides roll. You win if you pass and he fails; if both pass or both fail it is a tie. Talk carries 10 "
            "spaces, and each kind works once on each man. Questioning is for someone beside you who has surrendered.",
            *(f"{talk.label} | {talk.win}. On a tie: {talk.tie.lower()}." for talk in TALKS.values()),
            "A loaded gun adds +10 to a threat, and a lifestyle pays for a bribe that adds +10 or +20 to persuasion. "
            "Hesitating counts as the first action of his next go.",
        ),
    ),
    Topic("Maneuvers", tuple(f"{name} | {effect}" for name, effect in MANEUVERS.items())),
)
