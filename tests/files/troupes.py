"""A system with a roster that is not a crew, to show that nothing shared knows whose roster it is."""

from dataclasses import replace

from skirmish.files.library import SHIPPED
from skirmish.rules.schema import Invalid, Label, Model, Problem, Whole
from skirmish.rules.system import Roster
from skirmish.systems.spy_skirmish import system

TROUPE = 'format = 1\nsystem = "spy-skirmish"\nname = "The Regulars"\n\n[[members]]\nname = "Eve"\ngames = 1\n'


class Member(Model):
    name: Label
    games: Whole = 0


class TroupeFile(Model):
    format: Whole
    system: str
    name: Label = ""
    members: tuple[Member, ...]


class ShowFile(system.SYSTEM.authoring.model):
    troupe: TroupeFile | None = None


class Show(system.SYSTEM.scenario):
    def __init__(self, rules, file, board):
        if file.troupe and file.troupe.members[0].games > 99:
            raise Invalid([Problem(("troupe", "members", 0, "games"), "that is too many for this show")])
        super().__init__(rules, file, board)


def _kept(scenario, world):
    data = scenario.file.troupe and scenario.file.troupe.model_dump()
    return data and data | {"members": [member | {"games": member["games"] + 1} for member in data["members"]]}


TROUPES = replace(
    system.SYSTEM,
    scenario=Show,
    authoring=replace(system.SYSTEM.authoring, model=ShowFile),
    carry_over=replace(system.SYSTEM.carry_over, roster=Roster("troupe", TroupeFile), kept=_kept),
)


def stage(monkeypatch, folder):
    """Writes show.toml, which takes regulars.toml from beside it."""
    monkeypatch.setattr(system, "SYSTEM", TROUPES)
    folder.mkdir(exist_ok=True)
    (folder / "regulars.toml").write_text(TROUPE)
    text = (SHIPPED / "scenarios" / "first-night.toml").read_text(encoding="utf-8")
    (folder / "show.toml").write_text(f'troupe = "regulars"\n{text}', encoding="utf-8")
    return folder / "show.toml"
