"""Stocking any map with a mission, for every book that is played on one."""

from skirmish.generator.missions.books import SYSTEMS
from skirmish.generator.missions.drafting import Mission, Story, Wishes, draft_mission, shapes_of
from skirmish.generator.missions.people import Foe, Person, draft_foe

__all__ = ["SYSTEMS", "Foe", "Mission", "Person", "Story", "Wishes", "draft_foe", "draft_mission", "shapes_of"]
