"""Five small games of different genres, each with a rule of thumb, as a blind test for bots."""

from .canal_shares import CanalShares
from .cider_lane import CiderLane
from .deep_dive import DeepDive
from .hill_rams import HillRams
from .pressed_flowers import PressedFlowers

GAMES = (CanalShares, CiderLane, DeepDive, HillRams, PressedFlowers)
