"""Writing TOML: afresh, or into the text of a file so that its comments, order and layout stay.

tomlkit is slow to import, so modules that mostly read import this one only when they come to write.
"""

import tomllib
from collections.abc import Iterator
from contextlib import suppress
from difflib import SequenceMatcher
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array, Comment, InlineTable, Table, Whitespace

from skirmish.files.document import MAP_LISTS, Data, Document, key_of, with_slashes

_LONG = 100
"""A text or list of more characters than this is spread over several lines."""


def fresh_text(data: Data) -> str:
    """A whole file. A key whose value is None is left out.

    It is laid out as text, since building a large map of tomlkit's objects would take many seconds.
    """
    return "\n".join(_section(data, ())).lstrip("\n") + "\n"


def merged_text(text: str, old: Data, new: Data) -> str | None:
    """The text that says `old`, changed only as far as is needed to say `new`.

    None if the result would not read back as `new`, as when one list is written under two spellings.
    """
    with suppress(TOMLKitError, LookupError, ValueError, TypeError, AttributeError):
        document = tomlkit.parse(with_slashes(text))
        _merge_table(document, old, new, depth=0)
        result = tomlkit.dumps(document)
        if Document("", {}).folded(tomllib.loads(result)) == new:
            return result
    return None


def _is_entries(value: Any) -> bool:
    """Whether it is a list of tables."""
    return isinstance(value, list | tuple) and bool(value) and all(isinstance(item, dict) for item in value)


def _holds_entries(value: Any) -> bool:
    return _is_entries(value) or (isinstance(value, dict) and any(map(_holds_entries, value.values())))


def _takes_header(key: str, value: Any, *, outermost: bool) -> bool:
    """A scenario's entries get [[headers]], and a map's have a line each. A small inner table stays on one line."""
    if isinstance(value, dict):
        return outermost or _holds_entries(value)
    return _is_entries(value) and key not in MAP_LISTS


def _section(table: Data, path: tuple[str, ...]) -> Iterator[str]:
    """The lines of a table: its header, its plain keys, and then the tables within it."""
    # A table of nothing but tables, such as [doors.vault] and [doors.gate], needs no header of its own.
    only_tables = bool(table) and all(isinstance(value, dict) for value in table.values())
    headed = {
        key: value for key, value in table.items() if _takes_header(key, value, outermost=only_tables or not path)
    }
    if path and not only_tables:
        yield f"\n[{_dotted(path)}]"
    yield from _pairs({key: value for key, value in table.items() if key not in headed})
    for key, value in headed.items():
        if isinstance(value, dict):
            yield from _section(value, (*path, key))
        else:
            for entry in value:
                yield f"\n[[{_dotted((*path, key))}]]"
                yield from _pairs(entry)


def _dotted(path: tuple[str, ...]) -> str:
    return ".".join(tomlkit.key(key).as_string() for key in path)


def _pairs(table: Data) -> Iterator[str]:
    return (f"{_dotted((key,))} = {_spread(key, value)}" for key, value in table.items() if value is not None)


def _spread(key: str, value: Any) -> str:
    """A value that stands after its own key, and so may take several lines."""
    if isinstance(value, str) and ("\n" in value or len(value) > _LONG):
        # Between triple quotes, a line break at the start and a carriage return would not be read back.
        return tomlkit.string(value, multiline=not value.startswith("\n") and "\r" not in value).as_string()
    if not isinstance(value, list | tuple):
        return _one_line(value)
    items = [_one_line(item) for item in value]
    line = f"[{', '.join(items)}]"
    if len(line) > _LONG or (key in MAP_LISTS and _is_entries(value)):
        return "[\n" + "".join(f"    {item},\n" for item in items) + "]"
    return line


def _one_line(value: Any) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(f"{_dotted((key,))} = {_one_line(item)}" for key, item in value.items() if item is not None)
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_one_line, value))}]"
    return str(tomlkit.item(value).as_string())


def _entry(data: Data) -> Table:
    """One of a list's [[entries]]."""
    table = tomlkit.table()
    for key, value in data.items():
        table[key] = tomlkit.value(_spread(key, value))
    return table


def _take_tail(table: Any) -> list[Any]:
    """Take off the comments at a table's end, which tomlkit keeps there though they head what follows."""
    body, tail = table.value.body, list[Any]()
    while body and isinstance(body[-1][1], Comment | Whitespace):
        tail.insert(0, body.pop()[1])
    return tail


def _merge_table(table: Any, old: Data, new: Data, *, depth: int | None) -> None:
    """Change one of tomlkit's tables in place. `depth` is None within an [[entry]], where no more headers are made."""
    spellings: dict[str, list[str]] = {}
    for spelt in table:
        spellings.setdefault(key_of(spelt), []).append(spelt)
    tail = _take_tail(table) if isinstance(table, Table) and new.keys() - old.keys() else []
    for key in old.keys() - new.keys():
        for spelt in spellings[key]:
            del table[spelt]
    for key, value in new.items():
        before = old.get(key)
        if repr(before) == repr(value):  # Compared as text, since to Python 1 equals true.
            continue
        spelt = spellings.get(key, [key])[0]
        here = table.get(spelt)
        is_spread = isinstance(here, AoT) or (isinstance(here, Array) and "\n" in here.as_string())
        if isinstance(before, dict) and isinstance(value, dict) and not isinstance(here, InlineTable):
            parts = [table[each] for each in spellings[key]]
            _merge_parts(parts, before, value, depth=None if depth is None else depth + 1)
        elif is_spread and isinstance(value, list) and value:
            _merge_list(here, list(before or ()), value)
        else:
            if key in old and isinstance(before, dict) != isinstance(value, dict):
                del table[spelt]
            may_head = depth is not None and not isinstance(here, InlineTable | Array)
            if may_head and _takes_header(key, value, outermost=depth == 0):
                table[spelt] = tomlkit.parse(fresh_text({key: value}))[key]
            else:
                table[spelt] = tomlkit.value(_spread(key, value))
    for item in tail:
        table.add(item)


def _merge_parts(parts: list[Any], old: Data, new: Data, *, depth: int | None) -> None:
    """A table may be written in parts under several spellings, as [Map] and [[map.walls]]. New keys join the first."""
    added = new.keys() - old.keys()
    for part in parts:
        own = {key_of(spelt) for spelt in part} | added
        before, after = ({key: value for key, value in data.items() if key in own} for data in (old, new))
        _merge_table(part, before, after, depth=depth)
        added = set()


def _merge_list(items: Any, old: list[Any], new: list[Any]) -> None:
    """Change one of tomlkit's lists in place. It goes from the end, so that the places still to be changed hold."""
    matcher = SequenceMatcher(None, [*map(repr, old)], [*map(repr, new)], autojunk=False)
    for tag, start, end, first, last in reversed(matcher.get_opcodes()):
        if tag == "equal":
            continue
        paired = min(end - start, last - first)
        for n in range(paired):
            if isinstance(items, AoT):
                _merge_table(items[start + n], old[start + n], new[first + n], depth=None)
            else:
                items[start + n] = tomlkit.value(_one_line(new[first + n]))
        for place in reversed(range(start + paired, end)):
            _remove(items, place)
        for n in range(paired, last - first):
            _insert(items, start + n, new[first + n])


def _remove(items: Any, place: int) -> None:
    """Comments that follow an [[entry]] outlast it."""
    tail = _take_tail(items[place]) if isinstance(items, AoT) else []
    del items[place]
    if items and any(isinstance(item, Comment) for item in tail):
        for item in tail:
            items[max(0, place - 1)].add(item)


def _insert(items: Any, place: int, value: Any) -> None:
    """Comments that followed the [[entry]] before it now follow it."""
    if not isinstance(items, AoT):
        items.insert(place, tomlkit.value(_one_line(value)))
        return
    entry = _entry(value)
    if place:
        for item in _take_tail(items[place - 1]):
            entry.add(item)
        entry.trivia.indent = "\n"
    items.insert(place, entry)
