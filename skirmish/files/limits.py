"""How much a map or scenario may hold, and a count of it that is far quicker than parsing."""

import re
from collections import Counter
from collections.abc import Iterator

MOST_SEGMENTS = 50_000
"""Of walls and windows together."""
MOST = {"doors": 2000, "zones": 2000, "cover": 5000, "decor": 5000, "lamps": 500, "figures": 500}
MOST |= {"storeys": 12, "stairs": 40}
_QUICKLY_PARSED = 200_000
"""Text of fewer characters than this is not worth counting first."""
_DEEPEST = 50
"""Brackets nested deeper than this are left for the parser to refuse."""
_TOKEN = re.compile(
    r'''\#.* | """[\s\S]*?""" | \'\'\'[\s\S]*?\'\'\' | "(?:\\.|[^"\\\n])*+"? | '[^'\n]*'?
    | ^[ \t]*+\[(?P<twice>\[)?[ \t]*+(?P<header>[A-Za-z][\w. \t-]*+)\]\]?
    | (?P<word>[A-Za-z][\w.-]*+)[ \t]*+(?P<equals>=)?
    | (?P<pair>\[[\d\s.,+-]*+\]) | (?P<opens>[\[{]) | (?P<closes>[\]}])''',
    re.MULTILINE | re.VERBOSE,
)

Keys = tuple[str, ...]


def excess_in(text: str) -> str:
    """Where TOML passes a limit, if a look at its brackets can tell. What this misses is found after parsing."""
    if len(text) < _QUICKLY_PARSED:
        return ""
    entries, segments = Counter[Keys](), Counter[Keys]()
    for keys, at in _items(text):
        entries[keys] += 1
        kind, over = keys[-1], ""
        if kind in ("walls", "windows"):
            segments[keys[:-1]] -= 1  # A line has one more point than it has segments.
        elif keys[-2:] in (("walls", "points"), ("windows", "points")):
            segments[keys[:-2]] += 1
            if segments[keys[:-2]] > MOST_SEGMENTS:
                over = f"{'.'.join(keys[:-1])}: the limit is {MOST_SEGMENTS:,} segments"
        elif kind in MOST and entries[keys] > MOST[kind]:
            over = f"{'.'.join(keys)}: it must hold at most {MOST[kind]}"
        if over:
            line = text.count("\n", 0, at) + 1
            return f"line {line}: {over}, and here is one more."
    return ""


def _items(text: str) -> Iterator[tuple[Keys, int]]:
    """Each table or list that is an item of a list: the keys of that list, and its own place in the text."""
    table: Keys = ()
    keys: Keys = ()
    within: list[tuple[Keys, str]] = []
    for token in _TOKEN.finditer(text):
        kind = token.lastgroup
        if kind == "header" and not within:
            keys = table = _keys(token["header"])
            if token["twice"]:
                yield table, token.start()
        elif kind == "equals":
            keys = (*(within[-1][0] if within else table), *_keys(token["word"]))
        elif kind in ("pair", "opens"):
            if within and within[-1][1] == "[" and (keys := within[-1][0]):
                yield keys, token.start()
            if kind == "opens":
                within.append((keys, token[0]))
            if len(within) > _DEEPEST:
                return
        elif kind == "closes" and within:
            within.pop()


def _keys(dotted: str) -> Keys:
    return tuple(map(str.strip, dotted.lower().split(".")))
