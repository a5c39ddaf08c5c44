"""Small games of many genres, each with a rule of thumb, which the learner was built on."""

from .belfry import Belfry
from .clockwork_yard import ClockworkYard
from .ford_raiders import FordRaiders
from .herbarium import Herbarium
from .night_bakery import NightBakery
from .oasis import Oasis
from .pearl_divers import PearlDivers
from .small_games import Banquet, Quarry, Refusals, Sowing, Trumps
from .soup_kitchen import SoupKitchen
from .spice_wharf import SpiceWharf
from .whisper_wards import WhisperWards
from .wreck_sale import WreckSale

GAMES = (
    Belfry,
    ClockworkYard,
    FordRaiders,
    Herbarium,
    NightBakery,
    Oasis,
    PearlDivers,
    SoupKitchen,
    SpiceWharf,
    WhisperWards,
    WreckSale,
    Banquet,
    Quarry,
    Refusals,
    Sowing,
    Trumps,
)
