"""The rules as the window shows them."""

from skirmish.rules.system import Topic
from skirmish.systems.heist.book.tables import MATERIALS, PERKS

TOPICS = (
    Topic(
        "The turn",
        (
            "Everyone takes one turn a round, highest Reaction first. Its steps come in a fixed order, so using one "
            "closes those before it.",
            "Checks | A suspicious NPC asks his question, or thinks of calling the police.",
            "Free | Stance, doors, styles and handing things over, at any time in the turn, after the attack too.",
            "Move | Walk, or sneak at half speed. A diagonal costs 1½ squares. Wounds and load slow you.",
            "Item | Start on a lock, use a kit, plant a charge or reload.",
            "General | Talk, take loot, search for traps, defuse, aim, detonate or lie low.",
            "Attack | Shoot, strike, throw a grenade or batter a wall.",
            "End | Work on a lock goes on by a turn.",
            "A check passes if 2d10 come to less than the skill. Each failure is 1 stress, as is each slip that "
            "leaves an NPC at suspicion 2 or more. At his limit a character loses a turn.",
        ),
    ),
    Topic(
        "Suspicion",
        (
            "Walk openly on public ground and nobody minds. On restricted ground, which is hatched, each NPC who sees "
            "you takes a Clothing check. A sneak takes only a Sneak check, within 2 squares. Each "
            "failure, and any tampering that is seen or heard, is a slip: +1, at most once a round "
            "for each NPC.",
            "1 | He questions you if you are within 2 squares: Speech, for −1 or +1.",
            "2 | Each round he calls the police on a d6 roll of 1.",
            "3 | He calls at the next slip. Seeing a restricted gun, even on a sneak, brings him straight here.",
            "4 | Hostile, and he calls at once. Violence, gunfire or a body brings him straight here.",
            "Bluff to lower it, or lie low out of his sight. Distract him to work unwatched. Con or threaten him "
            "for his keys.",
        ),
    ),
    Topic(
        "Locks and traps",
        (
            "A key opens a lock as you pass. Otherwise work takes its turns and then a check, repeated each turn.",
            "Manual lock | Lockpick, 2 turns. Crowbar, 1 turn, noisy.",
            "Electronic lock | Code Breaker, 3 turns. You may step away while it runs.",
            "Safe | Safe Drill, 4 turns, noisy.",
            "Terminal | Hacking, 2 turns.",
            "A trap that nobody has located always fires. Case the place beforehand, or Search. Pressure plates show "
            "only to Thermal Goggles, and lasers to those or Smoke. Crossing or defusing one is a Trap check.",
            "Walls and doors give way after this much damage: "
            + ", ".join(f"{name} {strength}" for name, strength in MATERIALS.items() if strength)
            + ". Only tools and explosives harm steel.",
        ),
    ),
    Topic(
        "Fighting",
        (
            "An attack is a check on the weapon’s skill: −2 for cover, −4 into the dark, +2 if you aim without "
            "moving. A burst is three attacks at −2, and some guns fire nothing else. Changing a gun’s rate takes "
            "the General step. Pistols and shotguns reach 10 squares, and SMGs 20. "
            "Bulletproof glass stops shots, throws and blasts.",
            "Damage | By the ammunition. Each point of Armor soaks 2, and is lost for good.",
            "Under 4 Health | Unconscious for 3 to 18 rounds. He drops his loot.",
            "0 Health | Dying, for 2 to 12 rounds. Only a Surgeon’s Kit helps.",
            "The Alarm | Every guard turns hostile, and the police arrive on a clock.",
            "Once the police are there, getting away takes a Driving check, or half the take is ditched.",
        ),
    ),
    Topic("Perks", tuple(f"{name} | {perk.effect}" for name, perk in PERKS.items())),
)
