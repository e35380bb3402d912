"""Quick skirmishes: two forces and a kind of fight on any map, written as an ordinary battle."""
