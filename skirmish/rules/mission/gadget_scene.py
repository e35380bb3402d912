"""Gadgets on the table, which show alike in every book: on cards, on tokens, and on the ground."""

from skirmish.engine.scene import Area, Ring, Scene, Sheet, Token
from skirmish.engine.values import Id, counted
from skirmish.rules.mission import gadgets as kit
from skirmish.rules.mission.gadgets import CRICKET, GADGETS, SMOKE, UNIFORM, Deployed
from skirmish.rules.mission.state import MissionTable, area_round


def _left(table: MissionTable, use: Deployed) -> str:
    return counted(use.ends - table.turn + 1, "turn")


def _cricket(table: MissionTable, use: Deployed) -> Token:
    wait = use.begins - table.turn
    note = f"It starts to chirp in {counted(wait, 'turn')}." if wait > 0 else f"It chirps for {_left(table, use)}."
    name, icon, _ = GADGETS[CRICKET]
    return Token(
        use.id, use.at, 0, name, icon, "ours", "thing", note=note, gauge=None if wait > 0 else _gauge(table, use)
    )


def _gauge(table: MissionTable, use: Deployed) -> tuple[int, int]:
    return use.ends - table.turn + 1, use.ends - use.begins + 1


def with_gadgets(table: MissionTable, scene: Scene) -> Scene:
    calm = table.setting.is_unwary(table)
    clouds, worn = (kit.at_work(table, kind) if calm else [] for kind in (SMOKE, UNIFORM))
    crickets = [each for each in kit.deployed(table) if calm and each.kind == CRICKET and table.turn <= each.ends]
    blinded = {who: cloud for cloud in clouds for who in cloud.caught}
    disguised = {each.owner: each for each in worn}

    def state(who: Id) -> str:
        if who in blinded:
            return f"Smoke in his eyes: {_left(table, blinded[who])}"
        return f"In uniform: {_left(table, disguised[who])}" if who in disguised else ""

    def card(sheet: Sheet) -> Sheet:
        names = (GADGETS[kind].name for kind in kit.gadgets_of(table, sheet.id))
        sheet = sheet._replace(kit=" · ".join(filter(None, (sheet.kit, *names))))
        return sheet if sheet.out else sheet._replace(state=state(sheet.id) or sheet.state)

    def marked(token: Token) -> Token:
        if token.id in blinded and token.shape in ("figure", "thing"):
            return token._replace(badge=GADGETS[SMOKE].icon, cone=None, mood="dazed" if token.look else "")
        if token.id in disguised and token.shape == "figure":
            return token._replace(badge=GADGETS[UNIFORM].icon, mood="disguised")
        return token

    smoke = (Area(area_round(table, each.at, kit.CLOUD), "smoke") for each in clouds)
    wearers = (table[who] for who in disguised if table[who].standing)
    return scene._replace(
        tokens=(*(_cricket(table, each) for each in crickets), *map(marked, scene.tokens)),
        sheets=tuple(map(card, scene.sheets)),
        marks=(*scene.marks, *smoke, *(Ring(each.at, kit.CLOSE_LOOK, "band") for each in wearers)),
        details=(*scene.details, *((each.id, Ring(each.at, kit.CHIRP_CARRIES, "hearing")) for each in crickets)),
    )
