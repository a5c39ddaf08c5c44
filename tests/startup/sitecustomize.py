"""Runs first in each process that the tests start, such as a kernel: see tests/conftest.py."""

import gc
import os
import sys

# A timeline is many small objects that all stay alive. At Python's usual thresholds, looking
# for garbage among them takes half of the time of a long game.
gc.set_threshold(50_000, 20, 100)

# jsonschema, and so all of Jupyter, imports this if it can. It spends two seconds on a grammar
# for international addresses, which nothing here checks.
sys.modules["rfc3987_syntax"] = None

# No test cuts the power, so none need wait for the disk at each autosave.
os.fsync = lambda _: None
