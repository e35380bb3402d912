"""Writing changed data into a TOML file's text, so that its comments, order and layout stay."""

import tomllib
from contextlib import suppress
from difflib import SequenceMatcher
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array, Comment, InlineTable, Table, Whitespace

from skirmish.files.document import Data, Document, key_of, with_slashes
from skirmish.files.scenarios.loading import MAP_LISTS

_LONG_TEXT = 100


def _inline(value: Any) -> Any:
    if isinstance(value, dict):
        pairs = ", ".join(
            f"{tomlkit.key(key).as_string()} = {_inline(item).as_string()}" for key, item in value.items()
        )
        return tomlkit.value(f"{{ {pairs} }}")
    if isinstance(value, list):
        return tomlkit.value(f"[{', '.join(_inline(item).as_string() for item in value)}]")
    return tomlkit.item(value)


def _table(data: Data, *, nested: bool = False) -> Table:
    table = tomlkit.table()
    for key, value in data.items():
        table[key] = _item(key, value, top=nested)
    return table


def _item(key: str, value: Any, *, top: bool) -> Any:
    """A scenario's entries get [[headers]], and a map's have a line each."""
    if isinstance(value, list) and value and all(isinstance(item, dict) for item in value):
        if top and key not in MAP_LISTS:
            return AoT([_table(item) for item in value])
        return tomlkit.value("[\n" + "".join(f"    {_inline(item).as_string()},\n" for item in value) + "]")
    if isinstance(value, str) and ("\n" in value or len(value) > _LONG_TEXT):
        return tomlkit.string(value, multiline=not value.startswith("\n"))
    return _table(value) if top and isinstance(value, dict) else _inline(value)


def _tail(table: Any) -> list[Any]:
    """Takes off the comments at a table's end, which tomlkit keeps there though they head what follows."""
    body, tail = table.value.body, list[Any]()
    while body and isinstance(body[-1][1], Comment | Whitespace):
        tail.insert(0, body.pop()[1])
    return tail


def _merge_table(holder: Any, old: Data, new: Data, *, top: bool) -> None:
    spelt = {key_of(key): key for key in holder}
    tail = _tail(holder) if isinstance(holder, Table) and new.keys() - old.keys() else []
    for key in old.keys() - new.keys():
        del holder[spelt[key]]
    for key, value in new.items():
        if key in old and repr(old[key]) == repr(value):
            continue
        here, before = holder.get(spelt.get(key)) if key in old else None, old.get(key)
        if isinstance(before, dict) and isinstance(value, dict) and not isinstance(here, InlineTable):
            _merge_table(here, before, value, top=False)
        elif (
            isinstance(value, list)
            and value
            and (isinstance(here, AoT) or (isinstance(here, Array) and "\n" in here.as_string()))
        ):
            _merge_list(here, list(before or ()), value)
        else:
            if isinstance(before, dict) != isinstance(value, dict) and key in old:
                del holder[spelt[key]]
            holder[spelt.get(key, key)] = _item(key, value, top=top and not isinstance(here, InlineTable | Array))
    for item in tail:
        holder.add(item)


def _merge_list(holder: Any, old: list[Any], new: list[Any]) -> None:
    headed, matcher = (
        isinstance(holder, AoT),
        SequenceMatcher(None, [*map(repr, old)], [*map(repr, new)], autojunk=False),
    )
    for tag, start, end, first, last in reversed(matcher.get_opcodes()):
        paired = min(end - start, last - first)
        for n in range(paired) if tag == "replace" else ():
            if headed:
                _merge_table(holder[start + n], old[start + n], new[first + n], top=False)
            else:
                holder[start + n] = _inline(new[first + n])
        for n in reversed(range(start + paired, end)):
            tail = _tail(holder[n]) if headed else []
            del holder[n]
            for item in tail if holder and any(isinstance(each, Comment) for each in tail) else ():
                holder[max(0, n - 1)].add(item)
        for n in range(paired, last - first):
            entry = _table(new[first + n]) if headed else _inline(new[first + n])
            if headed and start + n:
                for item in _tail(holder[start + n - 1]):
                    entry.add(item)
                entry.trivia.indent = "\n"
            holder.insert(start + n, entry)


def _says(text: str, data: Data) -> bool:
    try:
        return bool(Document("", {}).folded(tomllib.loads(text)) == data)
    except tomllib.TOMLDecodeError:
        return False


def fresh_text(data: Data) -> str:
    document = tomlkit.document()
    items = {key: _item(key, value, top=True) for key, value in data.items()}
    for key, item in sorted(items.items(), key=lambda pair: isinstance(pair[1], Table | AoT)):
        document[key] = item
    return tomlkit.dumps(document)


def merged_text(text: str, old: Data, new: Data) -> str | None:
    """None if the result would not read back as `new`, as when one list is written under two spellings."""
    with suppress(TOMLKitError, LookupError, ValueError, TypeError, AttributeError):
        document = tomlkit.parse(with_slashes(text))
        _merge_table(document, old, new, top=True)
        if _says(result := tomlkit.dumps(document), new):
            return result
    return None
