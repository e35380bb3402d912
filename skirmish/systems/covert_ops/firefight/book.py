"""The numbers of a firefight. Distances are in spaces."""

MOST_ACTIONS = 5
"""A roll of 05 always passes, so without a limit every turn would empty every gun."""

REACHES = (10, 25, 60, 120)
"""In spaces: Short, Medium, Long, and the band beyond that Extended Range gives a rifle."""
HINDERED = -20
"""For each of cover, darkness, an enemy beside the shooter and a friend beside the target."""
AIMED = 10
CLOSE = 2
"""The reach of a Point Blank Shot, and of a bullet that goes astray."""
EARSHOT = 5
"""The reach of a Shot in the Dark."""

THROW = REACHES[0]
BLAST = 3
SCATTER = 3
"""How far a badly thrown grenade rolls."""
FRAG_DICE = 4

HELP = 10
"""For each helper whose skill is `NEAR_ENOUGH` to that of the one who rolls."""
NEAR_ENOUGH = 20
SECRET = 20
"""On a task whose secret a captive has given up."""

WORK = "work"
"""The kind of an extended action's check."""
BINDING = 5
"""The BP that binding a wound restores."""
AT_GUNPOINT = 10
"""On a threat made with a loaded gun."""

EXPOSED = 20
"""For an unwary guard who looks at someone in the open or close by. In the open it counts against Thief too."""
FURTHER_WEAPON = -10
"""On the check to conceal weapons, for each after the first."""
SILENCED = REACHES[0]
"""How far a silenced shot may be heard."""

SKIP, WILD = 0, 11
DECK = (SKIP, *(number for number in range(1, 11) for _ in range(2)), WILD)
