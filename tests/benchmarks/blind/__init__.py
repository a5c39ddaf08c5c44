"""Five small games of different genres, each with a rule of thumb, as a blind test for bots."""

from .belfry import Belfry
from .herbarium import Herbarium
from .night_bakery import NightBakery
from .oasis import Oasis
from .wreck_sale import WreckSale

GAMES = (WreckSale, Herbarium, Oasis, NightBakery, Belfry)
