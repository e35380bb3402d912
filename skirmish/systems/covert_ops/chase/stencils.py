"""What the editor offers for a chase."""

from skirmish.rules.system import Stencil

STENCILS = (
    Stencil("Circle", "circle", "circles", {}),
    Stencil("Pursuer", "car", "cars", {"side": "pursuers"}, brings=(("driver", "figures", {"score": 55}),)),
)

STARTER = {
    "figures": [{"id": "driver", "dex": 65, "primary": "pilot", "levels": {"pilot": 1}}, {"id": "cop", "score": 55}],
    "circles": [{"id": "1", "at": [4, 14]}, {"id": "2", "at": [12, 14]}, {"id": "3", "at": [38, 26]}],
    "roads": [{"between": ["1", "2"]}, {"between": ["2", "3"]}],
    "cars": [
        {"id": "quarry-car", "side": "quarry", "at": "2", "driver": "driver"},
        {"id": "patrol-car", "side": "pursuers", "at": "1", "driver": "cop"},
    ],
}
