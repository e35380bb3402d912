"""The firearm maneuvers that have an effect at the table."""

MASTER_KEY, CASTING, DEAD_TO_RIGHTS, EXTENDED_RANGE = "9mm Master Key", "Casting", "Dead-to-Rights", "Extended Range"
FROM_MELEE, INTO_MELEE, ON_THE_RUN, AKIMBO = "Fire from Melee", "Fire into Melee", "Fire-on-the-run", "Guns Akimbo"
POINT_BLANK, QUICK_DRAW, RAPID_FIRE, IN_THE_DARK = "Point Blank Shot", "Quick Draw", "Rapid-fire", "Shot in the Dark"
SIGNATURE, SNAP_SHOT, SWIFT_LOAD, SHOULDER = "Signature Weapon", "Snap Shot", "Swift Load", "Take it in the Shoulder"
TRICK_SHOT, WELL_MAINTAINED = "Trick Shot", "Well-Maintained Firearm"

MANEUVERS = {
    MASTER_KEY: "Shoot a lock open with a Soldier check. A failure jams the door.",
    CASTING: "One more reload.",
    DEAD_TO_RIGHTS: "Roll to hit and hold the shot. Fire it when you like; at his go he must surrender or take it.",
    EXTENDED_RANGE: "After aiming, a gun reaches one band further.",
    FROM_MELEE: "No −20 for shooting with an enemy beside you.",
    INTO_MELEE: "No −20 for shooting at an enemy who is beside a friend.",
    ON_THE_RUN: "A run does not count against your shots.",
    AKIMBO: "Pistols come in pairs: twice the rounds between reloads.",
    POINT_BLANK: "+10 within 2 spaces.",
    QUICK_DRAW: "Pass a Soldier check, and a first shot in turn 1 cannot be dodged.",
    RAPID_FIRE: "Spend two rounds for +10. One of them hits.",
    IN_THE_DARK: "No −20 for darkness within 5 spaces.",
    SIGNATURE: "+5 with your first gun.",
    SNAP_SHOT: "One more die or card for initiative, at −10 to shoot that turn.",
    SWIFT_LOAD: "Reload with no DEX check.",
    SHOULDER: "In place of a dodge, pass a Soldier check to take a bullet in the shoulder.",
    TRICK_SHOT: "Ignore cover, for half damage.",
    WELL_MAINTAINED: "Once a mission, roll a critically failed shot again.",
}


def maneuvers_allowed(level: int, *, primary: bool, secondary: bool) -> int:
    """By an operative's level in Soldier, and its rank among his skills."""
    return 2 * level if primary else level if secondary else level // 2
