"""Five small games of different genres, each with a rule of thumb, as a blind test for bots."""

from .canal_traders import CanalTraders
from .fashion_week import FashionWeek
from .honey_run import HoneyRun
from .ram_hill import RamHill
from .soup_kitchen import SoupKitchen

GAMES = (CanalTraders, FashionWeek, HoneyRun, RamHill, SoupKitchen)
