"""The Psirarchy: a cell of psychic agents, whose powers are bought by the tenfold step."""
