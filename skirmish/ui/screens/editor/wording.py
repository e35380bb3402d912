"""A file's keys and values, as the editor's forms say them."""

from typing import Any

from skirmish.editing.tree import get
from skirmish.engine.values import sentence
from skirmish.files.document import Data
from skirmish.rules.schema import Place, title_of

_INITIALS = ("npc", "hp", "bp", "dr", "str", "dex", "log", "wil", "init", "mov", "tp", "esp", "pk")
_MEANINGS = {
    "id": "What objectives, triggers and orders call it",
    "blurb": "One line for the menu",
    "briefing": "What the player reads before the game",
    "objectives": "What a side must do to win. With none, the last side standing wins.",
    "rules": "House rules",
    "map": "The table’s size and floor",
    "ignored_gaps": "Gaps between walls that are meant, and so are not listed as problems",
    "order": "Its place in the menu, lowest first",
    "par": "The most turns in which a win earns the Swift medal. With 0, it is worked out from the turn limit.",
    "players": "How many sides the briefing gives to people at first",
    "plans": "Your own ways to win it, which the balance lab races against its own",
    "plans.orders": "As in an orders file: a line such as “turn 1”, and then one for each order",
    "tutorial": "With Yes it is a first scenario, which the menu puts first",
    "coach": "Someone who teaches the scenario as it is played, on a card at the top of the table",
    "lessons": "What he teaches, in order",
    "asides": "What he says whenever it applies, before any lesson",
    "cues": "What he may say in this lesson. He says the first that applies.",
    "until": "The lesson is over when all these are so, such as “vale in yard” or “gate.state = open”",
    **dict.fromkeys(("cues.when", "asides.when"), "It applies only while all these are so, such as “alarm = true”"),
    **dict.fromkeys(("cues.order", "asides.order"), "What he points out, such as “vale move 10,4”, if it can be done"),
    "triggers": "What happens when the Alarm is raised, a room is entered, and so on",
    "alarm": "Whether the Alarm is raised",
    "battle": "For an open fight on equal terms, with no sneaking",
    "battle.deploy": "The zone in which each side places its figures",
    "battle.wins": "The games that each side’s player has won so far. A rematch sets it.",
    "battle.draws": "The games that have been drawn so far",
    "deployment": "What the players build and post before the first turn",
    "dark": "The zones that are unlit, where people are harder to see and to hit",
    ".weapons": "Weapons of your own, each made from one of the book’s",
    ".abilities": "Abilities of your own, each made of a few modifiers. Give them to figures in their own forms.",
    "like": "The book’s weapon that it is made from. Whatever you leave is as that one has it.",
    "offered": "With No, builders and shops do not list it",
    "ranges": "Where Short, Medium and Long range end, in inches",
    "scores": "The score that hits at Short, Medium and Long range",
    "shooting": "Added to his shots",
    "melee": "Added in melee",
    "evasion": "Taken off shots at him",
    "sneaking": "Added to rolls to get by unnoticed",
    "watching": "Taken off rolls to get by him unnoticed",
    "variations": "What the dice settle as each game begins: posts, a key, an item’s place, locks or the exit",
    "variations.target": "For Key: the door that it opens. For Place: the item.",
    "among": "What is drawn from: figures for Posts and Key, locked doors for Doors, and zones for Exit",
    "variations.places": "For Place: where else the item may lie",
    "variations.count": "How many are drawn: to be on duty, to have the key, to be unlocked, or to be open",
    "darken": "The zones whose lights it turns off",
    "light": "The zones whose lights it turns on",
    "pickable": "With No, only a key, a terminal or force opens it while it is locked",
    "figures.keys": "The doors that he can unlock. His keys can be taken once he is down.",
    "items.keys": "The doors that it unlocks for whoever carries it",
    "when.turn": "For the event Turn: the turn that it waits for",
    "next": "A later stage, such as a getaway",
    "rules.routes": "Roads are fast or slow, and the quarry has somewhere to get to",
    "rules.pushing": "A driver may push his car, at the risk of damaging it",
    "rules.bystanders": "A driver who hurts a bystander drives worse from then on",
    "rules.lookouts": "A passenger who holds his fire helps the driver",
    "roads.kind": "A fast road is harder but takes no time, and a slow one is easier. It needs the rule Routes.",
    "circles.destination": "With Yes the quarry wins by getting here. It needs the rule Routes.",
    "circles.known": "With Yes what it holds is on the chart from the start. It needs the rule Routes.",
    "destination": "Where the quarry is going, under the rule Routes",
    "handling": "What the car adds to its driver’s Pilot",
    "facing": "Degrees clockwise from north",
    "present": "With No it is left out of the game",
    "patrol": "The points that he walks between",
    "loop": "His patrol closes on its first point, and he walks on round it",
    "pause": "The turns that he stands at each point of his patrol",
    "look_about": "He looks left and right: at his post, or while he pauses on his patrol",
    "guards_react": "Watchers go to look at noises and things amiss, and the intruders may knock, toss and hide",
    "things_to_toss": "The coins that each intruder has, where Guards react",
    "unease": "The turns that a step of Unease takes, if nothing is noticed. With 0 there is none.",
    "unease_steps": "What each step of Unease brings, in order",
    "public": "The zones in which someone who shows no weapon draws no notice, before the Alarm",
    "checkpoint": "The zone in which he searches whoever comes, before the Alarm",
    "silencer": "Before the Alarm, his shots may go unheard",
    "gadgets": "A dart, laser, grapple line, smoke pen, uniform or clockwork cricket. For the first side only.",
    "deployment.gadgets": "How many gadgets each Agent who is built may choose",
    "captive": "He stays put until he is freed",
    "figures.holds": "A bot keeps him at his post",
    "figures.guard": "Static watches from his post, and mobile walks a patrol. With neither he is a sentry.",
    "hatch": "Where the ability Escape Hatch takes him",
    "inside": "The safe or terminal that must be dealt with to get it",
    "do": "What it brings about",
    "say": "A message for the players",
    "arrive": "Figures who are kept off the table until then",
    "delay": "Turns to wait",
    "when.chance": "The chance in a hundred that it goes off. It is rolled for once.",
    "passable": "With No, nobody can enter: water, or a drop",
    "time": "Night or day, whatever the map says. It changes no rule.",
    "map.time": "By night only the lamps give light. It changes no rule.",
    "lamps.radius": "How far its light reaches, in inches",
    "lamps.brightness": "From 1 to 10",
    "lamps.fitting": "With No there is only a glow, as from a screen or a pool",
    "storeys.level": "Which is above which. Left empty, it is one above the last in the list. A cellar may be −1.",
    "stairs.length": "The inches or squares of movement that they cost. They are taken whole, in one move.",
    "stairs.facing": "The way that they are drawn running, in degrees clockwise from north",
    "stairs.colour": "That of their carpet",
    "zones.label": "Where its name is lettered",
    "objectives.side": "Whose it is. Usually the player’s.",
    "objectives.to": "For an escort: the zone to leave by. For deliver: the zone to bring it to.",
    "objectives.turns": "For survive, hold or deliver: how many turns",
    "objectives.value": "For a take with no target: the dollars wanted, in any loot",
    "objectives.after": "Objectives that must be met first",
    "objectives.optional": "With Yes it is a bonus, and not needed to win",
    "objectives.text": "Its words on the screen",
}
"""Keys that do not explain themselves. One with a dot has that meaning only in that list."""


def key_at(place: Place) -> str:
    return next(key for key in reversed(place) if isinstance(key, str))


def spoken(key: object) -> str:
    return str(key).upper() if key in _INITIALS else sentence(str(key).replace("_", " "))


def meaning(place: Place) -> str:
    outer = key_at(("", *place[:-1]))
    return _MEANINGS.get(f"{outer}.{place[-1]}") or _MEANINGS.get(str(place[-1]), "")


def printable(text: object) -> str:
    return "".join(filter(str.isprintable, " ".join(str(text).split())))


def name_at(tree: Data, place: Place) -> str:
    """Empty for an entry that has nothing to be called by."""
    entry = get(tree, place)
    written = (get(entry, (key,)) for key in ("name", "text", "title", "say"))
    return printable(next(filter(None, written), "") or title_of(str(get(entry, ("id",), ""))))


def title_at(tree: Data, place: Place) -> str:
    if not place:
        return "The scenario"
    kind = spoken(key_at(place))
    if not isinstance(place[-1], int):
        return printable(kind)
    kind, name = kind if kind == "Stairs" else kind.removesuffix("s"), name_at(tree, place)
    return name if name.startswith(kind) else f"{kind}: {name}" if name else f"{kind} {place[-1] + 1}"


def plain(value: Any) -> str:
    """As it would be typed."""
    if isinstance(value, list | tuple):
        return ", ".join(map(plain, value))
    return "" if value is None else f"{value:g}" if isinstance(value, float) else str(value)
