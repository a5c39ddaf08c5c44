"""Questions over many games: simulate one, compare two, or sweep an option."""

from explorer.analysis.simulation.comparison import Comparison
from explorer.analysis.simulation.results import Simulation
from explorer.analysis.simulation.study import SimulationError, Study
from explorer.analysis.simulation.sweeps import Sweep

__all__ = ["Comparison", "Simulation", "SimulationError", "Study", "Sweep"]
