"""Scenarios, and the maps, rosters and orders that go with them."""
