"""Data spoilt at random, most often in a way that gets past the first checks."""

from copy import deepcopy

from skirmish.files.diagnostics import model_at

ODD = (
    0, 1, 2, -1, 0.001, 12.5, 99, 400, 1e308, 10**30, float("nan"), True, False, "", " ", "turn", "İ/é", "\0",
    [], [[]], [0, 0], [3, 3], [[1, 1], [1, 1]], {}, [{}], {"id": 1},
)  # fmt: skip


def places(value, place=()):
    """Each place in a tree, with what is there."""
    inner = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, item in inner:
        yield (*place, key), item
        yield from places(item, (*place, key))


def mutant(data, random, model=None):
    """With a `model`, it may also gain a key that the model knows."""
    data = deepcopy(data)
    found = [(place, value) for place, value in places(data) if "map" not in place[:-1]]
    (*path, key), old = random.choice(found)
    holder = data
    for step in path:
        holder = holder[step]
    how = random.randrange(8)
    if how == 0:
        del holder[key]
    elif how == 1 and isinstance(holder, list):
        holder.append(deepcopy(old))
    else:
        if how < 4 and model and isinstance(holder, dict):
            key, field = random.choice(list(model_at(model, path).model_fields.items()))
            old = holder.get(key, field.default)
        values = [*(value for _, value in found), *ODD * 3]
        namesakes = [value for place, value in found if place[-1] == key]
        alike = [value for value in values if type(value) is type(old)]
        holder[key] = deepcopy(random.choice(random.choice([ODD, namesakes, alike, alike]) or values))
    return data
