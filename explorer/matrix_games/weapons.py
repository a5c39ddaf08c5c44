"""Heavy weapons, a light pair and a rare one. The idea is the essay's; the numbers are ours."""

import math
from typing import NamedTuple

import numpy as np

from explorer.matrix_games.matrix import Array

FIGHT = 10  # seconds
PACK = 2  # ground enemies come in pairs
UNSHIELDED = 0.75  # of the blows begun among ground enemies are finished without a shield
CROWDED = 0.2  # of the shots can be loaded among ground enemies
HEIGHT = 10  # metres at which a flier circles
SWOOPING = 0.3  # of the time it is within any weapon's range
DODGE = 10  # metres a second: it dodges half the shots that fly at this speed


class Weapon(NamedTuple):
    damage: float
    range: float
    wind_up: float = 2
    burst: int = 1
    area: int = 1
    shot_speed: float | None = None
    ammunition: float = math.inf
    shield: bool = False

    def dealt(self, seconds: float = FIGHT, speed: float = 1) -> Array:
        """Damage in one fight against ground enemies, and in one against a flier."""
        blows = min(self.ammunition, self.burst * seconds * speed / self.wind_up)
        ground = min(self.area, PACK) * (1 if self.shield else UNSHIELDED)
        air = 1 if self.range >= HEIGHT else SWOOPING
        if self.shot_speed:
            ground *= CROWDED
            air *= self.shot_speed / (self.shot_speed + DODGE)
        return np.array([self.damage * blows * share for share in (ground, air)], dtype=float)


AXE = Weapon(8, 2, area=2)
CROSSBOW = Weapon(16, 30, shot_speed=30, ammunition=5)
SWORD = Weapon(7, 1, shield=True)
BOW = Weapon(7, 15, burst=2, shot_speed=10, ammunition=16)
LANCE = Weapon(16, 10, shield=True)
KNIFE = Weapon(2, 1, shield=True)
LOADOUTS = ("Battle axe", "Crossbow", "Sword and bow", "Storm lance")
ENEMIES = ("Ground", "Air")


def damage(speed: float, swap: float, rarity: float, wear: float) -> Array:
    """Average damage a fight. Half the time, the light pair starts with the wrong one in hand."""
    right = np.maximum(SWORD.dealt(speed=speed), BOW.dealt(speed=speed))
    swapped = np.maximum(SWORD.dealt(FIGHT - swap, speed), BOW.dealt(FIGHT - swap, speed))
    made_do = np.minimum(SWORD.dealt(speed=speed), BOW.dealt(speed=speed))
    pair = (right + np.maximum(swapped, made_do)) / 2
    lance = np.maximum((1 - wear) * LANCE.dealt(), KNIFE.dealt())
    rare = (1 - rarity) * lance + rarity * KNIFE.dealt()
    return np.array([AXE.dealt(), CROSSBOW.dealt(), pair, rare]).round(10)
