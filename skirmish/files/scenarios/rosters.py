"""Rosters: people who are kept in a file of their own from one scenario to the next, such as a crew."""

from collections.abc import Iterable
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from typing import Any, NamedTuple

from skirmish.files.document import FORMAT, Data, Document, key_of
from skirmish.files.errors import BadInput
from skirmish.files.library import home, library_files, locate
from skirmish.files.likenesses import likeness, write_likeness
from skirmish.files.scenarios.sitters import sittings_of
from skirmish.files.storage import made, stem_for, write_with_backup
from skirmish.rules.schema import Problem, fold, named, title_of
from skirmish.rules.system import Roster, System
from skirmish.systems import SYSTEMS, system_named


class KeptRoster(NamedTuple):
    """A kept roster. One that cannot be read has an `error`, and is listed so that it is not lost."""

    path: Path
    name: str
    members: tuple[str, ...] = ()
    error: str = ""


def is_roster(data: Data) -> bool:
    return "members" in data and "map" not in data


def library_kind(roster: Roster) -> str:
    """The folder of the library in which such rosters are kept, such as "crews"."""
    return f"{roster.key}s"


def library_kinds() -> list[str]:
    return list(
        dict.fromkeys(library_kind(roster) for name in SYSTEMS if (roster := system_named(name).carry_over.roster))
    )


def _system_of(document: Document) -> System:
    if "system" not in document.data:
        keeping = next((name for name in SYSTEMS if system_named(name).carry_over.roster), "NAME")
        raise document.error([Problem((), f'the key system is missing. Write: system = "{keeping}"')])
    try:
        return system_named(named(str(document.data["system"]), SYSTEMS, "system"))
    except ValueError as error:
        raise document.error([Problem(("system",), str(error))]) from None


def not_a_scenario(document: Document) -> BadInput:
    """What to tell someone who gave a roster where a scenario was wanted."""
    roster = None
    with suppress(BadInput):
        roster = _system_of(document).carry_over.roster
    if roster is None:
        return BadInput(f"{document.source}: this is a list of members, not a scenario.")
    return BadInput(
        f"{document.source}: this is a {roster.key}, not a scenario. Take it into one with: "
        f"skirmish play SCENARIO --set {roster.key}={document.source}"
    )


def check_roster(document: Document, wanted: System | None = None) -> None:
    """Raise any faults in a roster's file, which must suit the system that is `wanted`."""
    document.check_format()
    system = _system_of(document)
    if wanted and system.carry_over.roster != wanted.carry_over.roster:
        message = f"this file is for {system.id}, and the scenario is for {wanted.id}"
        raise document.error([Problem(("system",), message)])
    if system.carry_over.roster is None:
        raise document.error([Problem(("system",), f"{system.title} keeps no members in a file of their own")])
    document.validated(system.carry_over.roster.model)
    sittings_of(document, 0, "", {})


def find_roster(given: str, roster: Roster, folders: Iterable[Path], but: Path) -> Path:
    """A roster's file.

    It is in the first of `folders` that has it, or else in the library. A scenario of the same name does not hide it.
    """
    found, folder = [], Path()
    for folder in folders:
        with suppress(BadInput):
            found.append(locate(given, folder=folder, but=but))
    if kept := library_files(library_kind(roster)).get(fold(given).removesuffix(".toml")):
        found.append(kept)
    for path in found:
        if "members" in Document.read(path).data:
            return path
    return found[0] if found else locate(given, library_kind(roster), folder=folder, but=but)


def take_roster(document: Document, system: System) -> None:
    """Put the data of the roster that a scenario names in its place, so that saves and lab workers carry it."""
    if system.carry_over.roster is None:
        return
    key, source = system.carry_over.roster.key, Path(document.source)
    given, typed = document.data.get(key), bool(document.origin_of((key,)))
    if isinstance(given, dict):
        document.data[key] = {"format": FORMAT, "system": system.id} | given
        return
    if given is None or not document.may_open((key,)):
        return
    if not isinstance(given, str) and not (typed and type(given) is int):
        raise document.error([Problem((key,), f'give a [{key}] table, or name a file with: {key} = "mine.toml"')])
    # A name that was typed on the command line is sought first in the folder where it was typed.
    folders = [Path(), source.parent] if typed else [source.parent]
    try:
        path = find_roster(str(given), system.carry_over.roster, folders, source)
        part = Document.read(path)
    except BadInput as error:
        raise document.error([Problem((key,), str(error))]) from None
    if "members" not in part.data:
        raise document.error([Problem((key,), f"{path} is not a {key}: it has no [[members]]")])
    check_roster(part, system)
    document.overrides.pop((key,), None)
    document.data[key], document.parts[key] = deepcopy(part.data), part


def summary_of(data: Any, otherwise: str) -> tuple[str, tuple[str, ...]]:
    """A roster's name and its members' names, fit to show."""
    if not isinstance(data, dict):
        return otherwise, ()
    names = [data.get("name") or otherwise, *(member.get("name", "") for member in data.get("members", ()))]
    name, *members = ("".join(filter(str.isprintable, str(each))) for each in names)
    return name, tuple(members)


def kept_rosters(system: System) -> list[KeptRoster]:
    """The kept rosters that a system could take. Another system's, in the same folder, are left out."""
    roster = system.carry_over.roster
    if roster is None:
        return []
    found = []
    others = {key_of(name) for name in SYSTEMS if system_named(name).carry_over.roster != roster}
    for name, path in library_files(library_kind(roster)).items():
        try:
            document = Document.read(path)
            if key_of(str(document.data.get("system"))) not in others:
                check_roster(document, system)
                found.append(KeptRoster(path, *summary_of(document.data, title_of(name))))
        except BadInput as error:
            found.append(KeptRoster(path, summary_of({}, title_of(name))[0], error=error.messages[0]))
    return found


def place_for(roster: Roster, name: str) -> Path:
    """The file in the user's library for a roster of this name, which may be there already."""
    stem = stem_for(name, roster.key)
    folder, there = home() / library_kind(roster), library_files(library_kind(roster)).get(stem)
    return there if there and there.parent == folder else folder / f"{stem}.toml"


def _with_picture(member: Data, folder: Path) -> Data:
    """A member's own picture is written beside the roster, so that it lasts as long."""
    member = dict(member)
    if likeness(key := member.pop("picture", "")):
        member["picture"] = write_likeness(key, folder, member["name"]).relative_to(folder).as_posix()
    return member


def write_roster(path: Path, system: System, data: Data) -> Path | None:
    """Write a roster's file. Gives the backup that was made, if a different file was there."""
    from skirmish.files.toml_writer import fresh_text

    members = [_with_picture(member, path.parent) for member in data.get("members", ())]
    text = fresh_text({"format": FORMAT, "system": system.id} | data | {"members": members})
    return write_with_backup(path, text.encode(errors="replace"))


def keep_roster(system: System, data: Data, name: str) -> tuple[Path, Path | None]:
    """Keep a roster in the user's library under a name. Gives its file, and any backup."""
    assert system.carry_over.roster
    path = place_for(system.carry_over.roster, name)
    made(path.parent)
    return path, write_roster(path, system, data | {"name": name})
