"""A book's rules name rows of its TOML tables by constants, which nothing else would catch if they drifted apart."""

from typing import NamedTuple

import pytest
from pydantic import ValidationError

from skirmish.rules.tables import Tables
from skirmish.systems.covert_ops import book as covert_ops
from skirmish.systems.covert_ops.chase import book as chase
from skirmish.systems.heist import book as heist
from skirmish.systems.pointman import book as pointman
from skirmish.systems.psirarchy import book as psirarchy


class Gun(NamedTuple):
    rounds: int
    calibres: tuple[str, ...] = ()


def guns_of(tmp_path, row):
    (tmp_path / "book.toml").write_text(f"[guns]\nLuger = {row}\n", "utf-8")
    return Tables(str(tmp_path / "book.py")).read("guns", dict[str, Gun])


def test_a_row_becomes_its_record(tmp_path):
    assert guns_of(tmp_path, '{ calibres = ["9mm"], rounds = 8 }') == {"Luger": Gun(8, ("9mm",))}


@pytest.mark.parametrize("row", ["{}", '{ rounds = "many" }', '{ rounds = 8, calibre = ["9mm"] }'])
def test_a_row_that_does_not_fit_is_named(tmp_path, row):
    with pytest.raises(ValidationError, match="Luger"):
        guns_of(tmp_path, row)


@pytest.mark.parametrize(
    ("book", "table"), [(covert_ops, covert_ops.MANEUVERS), (pointman, pointman.TALENTS), (chase, chase.GADGETS)]
)
def test_each_row_whose_effect_is_in_the_rules_has_its_constant(book, table):
    assert set(table) <= {value for value in vars(book).values() if isinstance(value, str)}


def test_what_the_tables_refer_to_is_there():
    assert set(chase.KINDS) == set(chase.HOLDS)
    assert {heist.C4, heist.FRAG, heist.CLAYMORE} == set(heist.EXPLOSIVES)
    assert {calibre for gun in heist.GUNS.values() for calibre in gun.calibres} <= set(heist.AMMO)
    assert {tool.store for tool in heist.GOODS.values()} == {"", *heist.STORES}
    assert {skill for weapon in pointman.WEAPONS.values() for skill in weapon.skills} <= set(pointman.SKILLS)
    assert {tag for tags in (psirarchy.ASSETS | psirarchy.ORDINARY).values() for tag in tags} == set(psirarchy.TAGS)
