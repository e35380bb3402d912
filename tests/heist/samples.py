"""A small job and a crew, as files."""

JOB = """\
format = 1
system = "heist"
name = "The Back Office"
turn_limit = 8
dark = ["office"]

[locks]
office-door = "manual"

[map]
size = [16, 8]
walls = [{ points = [[8, 0], [8, 3]], material = "plywood" }, { points = [[8, 4], [8, 8]] }]
doors = [{ id = "office-door", points = [[8, 3], [8, 4]], state = "locked" }]
zones = [{ id = "van", rect = [0, 0, 2, 8] }, { id = "office", rect = [8, 0, 8, 8] }]

[[restricted]]
zones = ["office"]
dress = ["Dress Shirt"]

[[figures]]
id = "ada"
side = "crew"
at = [3.5, 3.5]
body = 12
perks = ["Lockpicker", "Wallflower"]
wears = ["Lucky Cap", "Jeans"]
tools = ["Lockpick"]

[[figures]]
id = "clerk"
role = "employee"
at = [14.5, 6.5]
keys = ["office-door"]

[[items]]
id = "cash"
at = [4.5, 3.5]
value = 9000

[[traps]]
id = "wire"
kind = "tripwire"
at = [11.5, 3.5]

[[objectives]]
id = "steal"
kind = "take"
target = "cash"

[[objectives]]
id = "away"
kind = "escape"
target = "van"
"""

CREW = """\
format = 1
system = "heist"
name = "The Regulars"
money = 500

[[members]]
name = "Zoë"
female = true
sense = 13
perks = ["Veteran", "Weapons Training", "Daddy's Money"]
veteran = ["sense", "con"]
trained = ".45 ACP"
wears = ["Well-Worn Sneakers", "Bulletproof Vest"]
weapons = ["S&W Model 29", "S&W Model 29", "Frag Grenade"]
tools = ["Surgeon's Kit", "Rope", "Rope"]
ammo = { ".45 ACP" = 18, "5.56" = 5 }

[[members]]
name = "Big Al"
"""
