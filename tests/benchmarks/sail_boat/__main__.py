"""The Sail Boat study, in three parts. docs/sail-boat-study.md has their figures.

python -m tests.benchmarks.sail_boat [doubts | search | confirm ...] [--jobs N]

Each part has seeds of its own, and its figures do not depend on the number of jobs.
"""

import argparse

from tests.benchmarks.sail_boat import confirm, doubts, search

PARTS = {"doubts": doubts.main, "search": search.main, "confirm": confirm.main}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
parser.add_argument("--jobs", type=int, default=-1)
arguments = parser.parse_args()
if unknown := set(arguments.parts) - set(PARTS):
    parser.error(f"there is no part {min(unknown)!r}. Choose from: {', '.join(PARTS)}.")
for part in arguments.parts or PARTS:
    PARTS[part](arguments.jobs)
