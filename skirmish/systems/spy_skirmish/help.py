"""The rules as the window shows them."""

from skirmish.rules.system import Topic
from skirmish.systems.spy_skirmish.book import ABILITIES

TOPICS = (
    Topic(
        "The turn",
        (
            "Each turn has four phases. Victory is checked at the end of the last.",
            "Movement | Highest Brains first. Before the Alarm the Agents move, then the Guards follow their "
            "scripts. From the turn after the Alarm, everyone moves freely.",
            "Shooting | Lowest Cool first. Figures of equal Cool fire together.",
            "Melee | Every pair of enemies in contact fights one round.",
            "End | Locks and terminals are rolled for, and sleepers wake.",
            "A figure walks 15″ or runs 20″. Crossing furniture costs 2″ more. Unlocked doors open as you "
            "pass. A lock takes a whole turn, begun touching the door: roll Brains or less, and a 6 always "
            "fails. After a failure, a further roll of 1 raises the Alarm.",
        ),
    ),
    Topic(
        "Guards",
        (
            "A Guard hears any move within 5″ of him, through walls too, and rolls a d6: −1 if you moved "
            "over 5″, −1 if he is listening, +1 against Softly Softly. Standing still makes no noise.",
            "1 or less | The Alarm.",
            "2 | He turns. If he can see you at all, the Alarm.",
            "3 or 4 | He stops for this turn and the next, and listens.",
            "5 | He stops for this turn and the next.",
            "6 or more | It was nothing.",
            "Where cones are in play, stepping into one in the open raises the Alarm, and stepping into one "
            "behind cover forces that roll. Sentries have paler cones: they never move or hear, and miss "
            "anyone behind cover.",
            "A Mobile Guard walks his dotted line; the dashed circle is where he stops next. A Static Guard "
            "rolls to move within 5″ of his post. Point at him to see where each roll takes him. Under fog none of "
            "this shows: watch him to learn his ways.",
        ),
    ),
    Topic(
        "The Alarm",
        (
            "It never ends. Until it sounds, Antagonists neither shoot nor charge. It is raised by:",
            "Noise | A bad Disturbed roll, an unsilenced shot, any grenade or vehicle, or a fumbled lock.",
            "A botch | A miss, a silenced hit that does not kill, or a melee not won by 4 or more.",
            "Eyes | A cone, a civilian, or ending a move in a camera’s view.",
            "A witness | Anyone with a line of sight to a killing, at any distance and facing any way.",
            "A body | An Antagonist who sees one reports it next turn, unless he is silenced first. Drag "
            "bodies 5″ a turn out of sight, or into a hiding place. A sleeper who wakes raises it too.",
        ),
    ),
    Topic(
        "Shooting",
        (
            "Roll a d6 and add Cool to reach the score needed. A 1 always misses.",
            "Pistol | 4 to 2″, 6 to 4″, 8 to 5″.",
            "SMG | 3 to 10″, 5 to 30″, 9 to 50″.",
            "Rifle or MG | 4 to 20″, 5 to 100″, 7 to 200″.",
            "Harder | Hard cover +2, soft cover +1, either of you running +1, the target firing at you +2, "
            "anyone else firing at you +2.",
            "Easier | A scope −2, standing still −1.",
            "Wounds | One hit kills a Goon, and two a Henchman. Anyone else loses 1 Brawn.",
            "Grenades | Thrown 10″, round one corner if need be. All within 10″ are hit, or gassed for d6 "
            "turns, unless they roll a 6. A stun grenade blinds within 5″ for d3 turns. Walls stop the blast; "
            "nothing else does, and the thrower is not spared.",
        ),
    ),
    Topic(
        "Melee",
        (
            "Each fighter rolls a d6 and adds Brawn, +1 for a melee weapon and +1 for Ruthless. Compare:",
            "A draw | The Alarm, and the fight goes on.",
            "By 1 to 3 | Unh! The loser takes a hit, and the Alarm is raised.",
            "By 4 to 6 | Oof! The loser is silently knocked out for d6 turns.",
            "By 7 or more | Argh! The loser is silently killed.",
            "A Guard who is charged still makes his move before the fight, and may walk out of it. Sentries "
            "and Guards who have stopped to listen stay put.",
            "The winner may take the loser’s weapons, up to two in all. A whole turn spent touching a body "
            "searches it, or finishes off a sleeper.",
        ),
    ),
    Topic("Abilities", tuple(f"{name.title()} | {ability.effect}" for name, ability in ABILITIES.items())),
)
