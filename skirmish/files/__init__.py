"""Reading and writing what users keep: maps, scenarios, orders and saves."""
