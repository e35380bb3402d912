"""The one place that knows every screen. Each is imported when it is first wanted, so that the menu opens quickly."""

from skirmish.ui import routes
from skirmish.ui.app import App, Screen


def screen_for(app: App, route: routes.Route) -> Screen:
    match route:
        case routes.ToMenu(watch):
            from skirmish.ui.screens.menu import Menu

            return Menu(app, watch)
        case routes.ToInstall(path):
            from skirmish.ui.dialogs.sharing import Installing

            return Installing(app, path)
        case routes.ToNewMission(system):
            from skirmish.ui.screens.new_mission import NewMission

            return NewMission(app, system)
        case routes.ToQuickSkirmish(system):
            from skirmish.ui.screens.quick_skirmish import QuickSkirmish

            return QuickSkirmish(app, system)
        case routes.ToCampaigns(system):
            from skirmish.ui.screens.campaigns import Campaigns

            return Campaigns(app, system)
        case routes.ToCampaign(file):
            from skirmish.ui.screens.campaign.screen import Headquarters

            return Headquarters(app, file)
        case routes.ToBriefing(loaded, seats, seed, party):
            from skirmish.ui.screens.briefing import Briefing

            return Briefing(app, loaded, seats, seed, party)
        case routes.ToSortie():
            from skirmish.ui.screens.briefing import SortieBriefing

            return SortieBriefing(app, route)
        case routes.ToTable(match, notice, advised, engagement, overruling):
            from skirmish.play.keeping import KeptSession
            from skirmish.play.session import Session
            from skirmish.ui.screens.table import TableScreen

            session = KeptSession(match, engagement.keep) if engagement else Session(match)
            return TableScreen(app, session, notice, advised=advised, overruling=overruling, engagement=engagement)
        case routes.ToMaster():
            from skirmish.ui.screens.master import MasterScreen

            return MasterScreen(app, route)
        case routes.ToDebrief(match, experts, engagement):
            from skirmish.play.series import battle_in
            from skirmish.ui.screens.debrief import BattleDebrief, Debrief, SortieDebrief

            if battle_in(match.scenario) and not engagement:
                return BattleDebrief(app, match, experts)
            return SortieDebrief(app, match, experts, engagement) if engagement else Debrief(app, match, experts)
        case routes.ToReplay(save):
            from skirmish.ui.screens.replay import Replay

            return Replay(app, save)
        case routes.ToLabReplay():
            from skirmish.ui.screens.replay import LabReplay

            return LabReplay(app, route)
        case routes.ToLab() | routes.ToNewLab():
            return _lab(app, route)
        case _:
            return _editor(app, route)


def _lab(app: App, route: routes.ToLab | routes.ToNewLab) -> Screen:
    from skirmish.lab.session import LabSession
    from skirmish.ui.screens.lab.screen import Lab

    if isinstance(route, routes.ToLab):
        return Lab(app, route.session)
    session = LabSession(route.loaded)
    if route.changes:
        session.change("The briefing’s set-up", route.changes)
    return Lab(app, session)


def _editor(app: App, route: routes.ToEditor | routes.ToNewScenario | routes.ToEditFile | routes.ToDraft) -> Screen:
    from skirmish.editing.draft import new_draft, open_draft
    from skirmish.systems import SYSTEMS
    from skirmish.ui.screens.editor.screen import Editor

    match route:
        case routes.ToEditor(draft):
            return Editor(app, draft or new_draft(next(iter(SYSTEMS))), offers_unsaved=True)
        case routes.ToNewScenario(system):
            return Editor(app, new_draft(system), offers_unsaved=True)
        case routes.ToEditFile(path):
            return Editor(app, open_draft(path), offers_unsaved=True)
        case routes.ToDraft(draft, claim):
            return Editor(app, draft, claim)
