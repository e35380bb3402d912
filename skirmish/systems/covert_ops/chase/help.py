"""The rules as the window shows them."""

from skirmish.rules.system import Topic
from skirmish.systems.covert_ops.chase.book import CLEAR, GADGETS, KINDS

TOPICS = (
    Topic(
        "The chase",
        (
            "A check passes if d00 comes to the score or less. 00 to 05 always pass and 95 to 99 always fail. Doubles "
            "are critical. Each earlier action in the turn is −20.",
            "Quarry | A Pilot check takes the car one circle. If it fails, try another road, or stay put.",
            "Pursuers | Each does the same.",
            "Shooting | In order of initiative, anyone with an enemy in range.",
            "End | A pursuer in the quarry’s circle makes a Pilot contest: if he passes and the quarry fails, it is "
            "caught. A pursuer more than 2 circles away is lost. With all of them lost, the quarry escapes.",
            "An operative has three bones. One buys a reroll, or a dodge with no roll.",
        ),
    ),
    Topic(
        "Circles",
        (
            "What a circle holds is shown to both sides when a car enters it. Until then the odds are the table’s.",
            *(f"{kind.title} | {kind.effect}" for name, kind in KINDS.items() if name != CLEAR),
            "A critical failure at a Hazard does 1D to everyone aboard. Villains drive straight through Innocents.",
        ),
    ),
    Topic(
        "Guns and gadgets",
        (
            "Range is Short in one circle, Medium at one, and Long at two. Shots hit people, less the DR of the car "
            "and their own armor. A car whose driver is out is finished. Anyone hit may dodge, on half DEX, "
            "but only a bone dodges a critical hit. Reloading takes a DEX check and spare ammunition.",
            *(f"{name} | {effect}" for name, effect in GADGETS.items()),
            "Each of these works once, before the car moves, and is not an action.",
        ),
    ),
)
