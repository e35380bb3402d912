"""The rules as the window shows them."""

from skirmish.rules.system import Topic
from skirmish.systems.psirarchy.book import ASSETS, ORDINARY, POWERS, uses_of

TOPICS = (
    Topic(
        "The operation",
        (
            "Each agent in turn may move 5″ and use one power, in either order. Then the opposition moves. A turn is "
            "ten seconds.",
            "Cones | Watchers and cameras see 10″, across 90°. Only walls and shut doors hide you.",
            "Notices | Each watcher or camera notices each agent once. A watcher found out cold counts too. With "
            "three standing as a turn ends, the operation fails.",
            "Roused | A watcher who sees an agent hunts for three turns, and strikes for one hit. An agent takes two.",
            "Fog | You see what your agents see. Patrols, cameras and the goal’s place must be found out.",
            "Free | Doors, codes, terminals, Assets and ordinary Talents take neither the move nor the power.",
            "Stalkers | Psychics of the other side. While one is active, every agent is at −1 to all three stats.",
            "Nulls | No power touches, shows or lures one. Use an Asset or an ordinary Talent, or keep out of sight.",
        ),
    ),
    Topic(
        "Points and pushing",
        (
            "The dice show 0, 1 or 2. Each agent rolls four as an operation begins, and those points must last it.",
            "The price | 1, and 1 for each tenfold step of each measure, less the stat, and 1 less with the Talent.",
            "Distance | 10 cm is touch, 1 m is 0.5″, 10 m is 5.5″ and 100 m is 55″.",
            "Time | 10 s is one turn, 100 s is ten and 1,000 s is a hundred.",
            "The dial | It takes the least that reaches your target. Click a step to fix it, and again to free it.",
            "Pushing | Roll more dice for this one power. They are spent first, and each blank is a stress.",
            "Burning out | At the sixth stress, after the power has worked. The agent is out of the operation. A "
            "second burn-out is also −1 to every stat for good, and a third is the end.",
        ),
    ),
    Topic(
        "The powers",
        tuple(
            f"{power.name} | {power.stat.upper()}; {', '.join(each.name for each in power.measures)}. {power.effect}"
            for power in POWERS.values()
        ),
    ),
    Topic(
        "Assets and Talents",
        (
            "An Asset overcomes one obstacle in each operation, anywhere that the cell can see. An ordinary Talent "
            "overcomes one in a whole mission, within 5.5″ and in sight.",
            *(f"{name} | {uses_of(tags)}." for name, tags in (ASSETS | ORDINARY).items()),
        ),
    ),
    Topic(
        "The mission",
        (
            "A mission is one or more operations. Stress, burn-outs and used Talents go on to the next; points and "
            "hits do not. To fail one is to fail the mission.",
            "The prize | The last operation wins the cell an Asset.",
            "Advancement | Each agent then gains a psi Talent, gains an ordinary one (three at most), or removes a "
            "burn-out.",
            "Keeping the cell | Keep it from the debrief, and choose it in a later briefing. Stress is not kept.",
        ),
    ),
)
