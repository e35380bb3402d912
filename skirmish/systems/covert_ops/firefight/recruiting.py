"""The builder before a firefight, less what this scenario gives no use for."""

from skirmish.engine.questions import Rule
from skirmish.engine.values import Id
from skirmish.rules.mission.state import active
from skirmish.systems.covert_ops.firefight.model import AGENTS
from skirmish.systems.covert_ops.firefight.state import STEPS, Fight
from skirmish.systems.covert_ops.maneuvers import IN_THE_DARK, MANEUVERS, MASTER_KEY
from skirmish.systems.covert_ops.operatives.builder import build_operative
from skirmish.systems.covert_ops.operatives.building import Wares


def _wares(table: Fight) -> Wares:
    setting = table.setting
    effects = (*(trigger.do for trigger in setting.triggers), *setting.terminals.values())
    locks = table.ledger.doors.locked or any(effect.lock for effect in effects)
    needs = {IN_THE_DARK: bool(setting.dark), MASTER_KEY: bool(locks)}
    # A lifestyle pays for bribes, which only minor NPCs take.
    bribable = any(entry.present and entry.side != AGENTS and entry.score is not None for entry in setting.file.figures)
    return Wares(maneuvers=tuple(name for name in MANEUVERS if needs.get(name, True)), lifestyle=bribable)


@STEPS.add("build_operative")
def build(table: Fight, who: Id) -> Rule[None]:
    return build_operative(table, who, _wares(table))


@STEPS.add("recruit")
def recruit(table: Fight) -> None:
    if table.setting.file.build.wanted:
        table.then(*(build(person.id) for person in active(table, AGENTS) if not person.dossier.minor))
