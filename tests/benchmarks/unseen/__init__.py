"""Five small games of different genres, written without sight of the learner."""

from .clockwork_yard import ClockworkYard
from .ford_raiders import FordRaiders
from .pearl_divers import PearlDivers
from .spice_wharf import SpiceWharf
from .whisper_wards import WhisperWards

GAMES = (SpiceWharf, FordRaiders, PearlDivers, WhisperWards, ClockworkYard)
